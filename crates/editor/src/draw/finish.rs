//! Turns a draft back into a map: walls are opened and closed, and what is unused is taken out.

use std::sync::Arc;

use noisebox_map::{Line, LineFlag, LineId, Map, SectorId, Side, VertexId};

use super::draft::Draft;
use super::{DrawError, Edit};

/// Runs an operation on a draft, and keeps the result only if it succeeds. The operation's `Edit` is in
/// the draft's numbers.
pub fn edit(
    map: &mut Map,
    operation: impl FnOnce(&mut Draft) -> Result<Edit, DrawError>,
) -> Result<Edit, DrawError> {
    let mut draft = Draft::new(map);
    let made = operation(&mut draft)?;
    draft.settle();
    let (mut after, edit) = draft.compact(made);
    let shape = |line: &Line| (line.from, line.to, line.front, line.back);
    if after.vertices != map.vertices || !after.lines.iter().map(shape).eq(map.lines.iter().map(shape)) {
        after.built = None;
    }
    after.validate()?;
    *map = after;
    Ok(edit)
}

impl Draft<'_> {
    /// Writes each line's ground into it, turning walls to face their floor.
    pub fn settle(&mut self) {
        let textures = wall_textures(self.before);
        for id in self.map.line_ids() {
            let was_wall = self.map[id].back.is_none();
            if self.sides(id)[0].is_none() {
                self.flip(id);
            }
            let [Some(front), back] = self.sides(id) else {
                self.remove(id);
                continue;
            };
            let model = self.models.get(&front).unwrap_or(&front);
            let usual = textures.get(model.index()).copied().unwrap_or_default();
            let is_new = self.origin(id).is_none() && *self.map[id].front_side == Side::default();
            let line = &mut self.map[id];
            (line.front, line.back) = (front, back);
            match back {
                Some(_) if was_wall => open(line, usual),
                None if !was_wall || is_new => close(line, usual),
                _ => {}
            }
        }
    }

    /// Takes out removed lines, and the vertices and sectors that the edit left unused.
    fn compact(mut self, made: Edit) -> (Map, Edit) {
        let before = self.before;
        let kept_lines: Vec<_> = self.map.line_ids().map(|line| self.has(line)).collect();
        let lines = close_gaps(&mut self.map.lines, &kept_lines);

        let mut kept_vertices = vec![true; before.vertices.len()];
        let mut kept_sectors = vec![true; before.sectors.len()];
        kept_vertices.resize(self.map.vertices.len(), false);
        kept_sectors.resize(self.map.sectors.len(), false);
        self.heirs.keys().for_each(|merged| kept_sectors[merged.index()] = false);
        for (lines, kept) in [(&before.lines, false), (&self.map.lines, true)] {
            for line in lines {
                [line.from, line.to].iter().for_each(|vertex| kept_vertices[vertex.index()] = kept);
                line.sectors().for_each(|sector| kept_sectors[sector.index()] = kept);
            }
        }
        let vertices = close_gaps(&mut self.map.vertices, &kept_vertices);
        let sectors = close_gaps(&mut self.map.sectors, &kept_sectors);

        let vertex = |old: VertexId| vertices[old.index()].map_or(old, VertexId);
        let sector = |old: SectorId| {
            sectors[old.index()].or_else(|| sectors[self.heirs.get(&old)?.index()]).map(SectorId)
        };
        let line = |old: LineId| lines[old.index()].map(LineId);
        for line in &mut self.map.lines {
            (line.from, line.to) = (vertex(line.from), vertex(line.to));
            (line.front, line.back) = (sector(line.front).unwrap_or(line.front), line.back.and_then(sector));
        }
        let mut edit = Edit {
            sectors: made.sectors.into_iter().filter_map(sector).collect(),
            lines: made.lines.into_iter().filter_map(line).collect(),
            things: made.things,
            moved_sectors: moves(before.sector_ids(), sector),
            moved_lines: moves(before.line_ids(), line),
        };
        edit.sectors.sort_unstable();
        edit.sectors.dedup();
        (self.map, edit)
    }
}

/// For each sector, the texture of one of its walls or steps.
fn wall_textures(map: &Map) -> Vec<&str> {
    let mut textures = vec![""; map.sectors.len()];
    for line in map.lines.iter().filter(|line| line.special == 0) {
        let texture = &mut textures[line.front.index()];
        if line.back.is_none() && !line.front_side.middle.is_empty() {
            *texture = &line.front_side.middle;
        } else if texture.is_empty() {
            *texture = &line.front_side.lower;
        }
    }
    textures
}

fn moves<Id: Copy + Eq>(
    ids: impl Iterator<Item = Id>,
    now: impl Fn(Id) -> Option<Id>,
) -> Vec<(Id, Option<Id>)> {
    ids.map(|old| (old, now(old))).filter(|&(old, new)| new != Some(old)).collect()
}

/// Fills each gap with the last item kept, and returns every item's new place.
fn close_gaps<T>(items: &mut Vec<T>, kept: &[bool]) -> Vec<Option<u32>> {
    let count = kept.iter().filter(|&&kept| kept).count();
    let mut places: Vec<_> = kept.iter().zip(0..).map(|(kept, place)| kept.then_some(place)).collect();
    let gaps = (0..count).filter(|&place| !kept[place]);
    for (gap, last) in gaps.zip((count..kept.len()).rev().filter(|&place| kept[place])) {
        items.swap(gap, last);
        places[last] = Some(gap as u32);
    }
    items.truncate(count);
    places
}

/// Makes a wall passable. Its texture goes to the steps that may now show.
fn open(line: &mut Line, usual: &str) {
    line.two_sided = None;
    line.flags.remove(LineFlag::Impassable);
    let texture = first_of([&line.front_side.middle, &line.back_side.middle, usual]);
    if texture.is_empty() {
        return;
    }
    for side in [&mut line.front_side, &mut line.back_side].map(Arc::make_mut) {
        side.middle.clear();
        side.upper = first_of([&side.upper, &texture]);
        side.lower = first_of([&side.lower, &texture]);
    }
}

/// Makes a line a wall, with a texture if the map has any.
fn close(line: &mut Line, usual: &str) {
    line.two_sided = None;
    line.back_side = Arc::default();
    let side = &line.front_side;
    let texture = first_of([&side.lower, &side.upper, usual, &side.middle]);
    if texture != side.middle {
        Arc::make_mut(&mut line.front_side).middle = texture;
    }
}

fn first_of<const N: usize>(names: [&str; N]) -> String {
    names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().to_owned()
}
