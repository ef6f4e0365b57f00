//! Changing what is already drawn: moving vertices and things, flipping lines and joining sectors.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Blocks, Bounds, Fixed, LineId, Map, Point, SectorId, Thing, VertexId};

use super::cut::put_in_order;
use super::draft::Draft;
use super::faults::{Fault, faults_within};
use super::finish::edit;
use super::{DrawError, Edit, exist, plane};

/// A point moved by an offset, unless that is past the edge of the map.
pub fn moved(point: Point, by: Point) -> Result<Point, DrawError> {
    plane::shifted(point, plane::vector(Point::ZERO, by))
}

/// A thing moved by an offset, with its route.
pub fn moved_thing(thing: &Thing, by: Point) -> Result<Thing, DrawError> {
    let mut thing = Thing { at: moved(thing.at, by)?, ..thing.clone() };
    let patrol = thing.guard.iter_mut().flat_map(|guard| &mut guard.patrol);
    for point in thing.runs.iter_mut().flat_map(|run| &mut run.path).chain(patrol) {
        *point = moved(*point, by)?;
    }
    Ok(thing)
}

/// Moves vertices by a whole number of units. One dropped on a vertex or a line merges with it, and so do
/// lines that come to lie on each other. A move that would add a [`Fault`] is refused.
pub fn move_vertices(map: &mut Map, vertices: &[VertexId], delta: Point) -> Result<Edit, DrawError> {
    exist("vertex", vertices.iter().map(|vertex| vertex.0), map.vertices.len())?;
    let delta = plane::vector(Point::default(), plane::whole(delta)?);
    if delta == [0, 0] {
        return Ok(Edit::default());
    }
    // A map may have several vertices at one place, and leaving one behind would tear it.
    let places: BTreeSet<_> = vertices.iter().map(|&vertex| map[vertex]).collect();
    let moves: Vec<_> = map.vertices.iter().map(|place| places.contains(place)).collect();
    let mut lines: Vec<_> = map.line_ids().collect();
    lines.retain(|&line| moves[map[line].from.index()] || moves[map[line].to.index()]);

    let mut after = map.clone();
    let mut area = Bounds::of(lines.iter().flat_map(|&line| map.ends(line)));
    let made = edit(&mut after, |draft| {
        for (place, _) in draft.map.vertices.iter_mut().zip(&moves).filter(|(_, moves)| **moves) {
            *place = plane::shifted(*place, delta)?;
        }
        area = area.union(Bounds::of(lines.iter().flat_map(|&line| draft.map.ends(line))));
        let changed = land(draft, &lines, &moves);
        area = changed.iter().fold(area, |area, &line| area.union(Bounds::of(draft.map.ends(line))));
        Ok(Edit::default())
    })?;
    refuse_new_faults(map, &after, area)?;
    *map = after;
    Ok(made)
}

/// Merges the moved lines with what they landed on, and returns all that changed.
fn land(draft: &mut Draft, moved: &[LineId], moves: &[bool]) -> Vec<LineId> {
    let blocks = Blocks::generate(&draft.map);
    let ends = |draft: &Draft, line: LineId| [draft.map[line].from, draft.map[line].to];
    let mut near = BTreeSet::new();
    let mut stops: BTreeMap<LineId, Vec<Point>> = BTreeMap::new();
    for &line in moved {
        for other in plane::lines_beside(&blocks, draft.map.ends(line)) {
            near.insert(other);
            for (line, other) in [(line, other), (other, line)] {
                for vertex in ends(draft, other) {
                    let together =
                        ends(draft, line).iter().all(|end| moves[end.index()] == moves[vertex.index()]);
                    if !together && plane::grazes(draft.map.ends(line), draft.map[vertex]) {
                        stops.entry(line).or_default().push(draft.map[vertex]);
                    }
                }
            }
        }
    }
    // The vertex that stands at each place: one that did not move, if there is any.
    let mut vertices: Vec<_> = near.iter().flat_map(|&line| ends(draft, line)).collect();
    vertices.sort_by_key(|vertex| moves[vertex.index()]);
    let mut at = BTreeMap::new();
    for vertex in vertices {
        at.entry(draft.map[vertex]).or_insert(vertex);
    }

    let mut changed = moved.to_vec();
    for &line in moved {
        let [from, to] =
            ends(draft, line).map(|end| if moves[end.index()] { at[&draft.map[end]] } else { end });
        (draft.map[line].from, draft.map[line].to) = (from, to);
        if draft.map[from] == draft.map[to] {
            draft.remove(line);
        }
    }
    for (line, mut stops) in stops {
        put_in_order(draft.map.ends(line), &mut stops);
        changed.extend(draft.split(line, &stops.iter().map(|stop| at[stop]).collect::<Vec<_>>()));
    }
    let near: Vec<_> = near.into_iter().collect();
    draft.fuse(&changed, &near, |draft, line, part| {
        plane::side(part, plane::middle(draft.original(line))) as f64
    });
    changed
}

fn refuse_new_faults(before: &Map, after: &Map, area: Bounds) -> Result<(), DrawError> {
    let area = Bounds::around(area.min, Fixed::ONE).union(Bounds::around(area.max, Fixed::ONE));
    let new = faults_within(after, area);
    let old = if new.is_empty() { Vec::new() } else { faults_within(before, area) };
    let old_places: BTreeSet<_> = old.iter().map(|fault| fault.at()).collect();
    // An existing fault may move with the vertices, so faults are counted, not matched.
    let added = |is_kind: &dyn Fn(&&Fault) -> bool| {
        let places = new.iter().filter(is_kind).map(|fault| fault.at());
        let more = places.clone().count() > old.iter().filter(is_kind).count();
        places.min_by_key(|place| old_places.contains(place)).filter(|_| more)
    };
    let is_crossing = |fault: &&Fault| matches!(fault, Fault::Crossing { .. } | Fault::Duplicate { .. });
    added(&is_crossing)
        .map(DrawError::WouldCross)
        .or_else(|| added(&|fault| !is_crossing(fault)).map(DrawError::InsideOut))
        .map_or(Ok(()), Err)
}

/// Swaps the front and back of two-sided lines. Walls stay, and are an error if there is nothing else.
///
/// [`Edit::lines`] are the lines flipped.
pub fn flip_lines(map: &mut Map, lines: &[LineId]) -> Result<Edit, DrawError> {
    exist("line", lines.iter().map(|line| line.0), map.lines.len())?;
    let open: BTreeSet<_> = lines.iter().copied().filter(|&line| map[line].back.is_some()).collect();
    if let Some(&wall) = lines.first().filter(|_| open.is_empty()) {
        return Err(DrawError::FlippedWall(wall));
    }
    edit(map, |draft| {
        open.iter().for_each(|&line| draft.flip(line));
        Ok(Edit { lines: open.into_iter().collect(), ..Edit::default() })
    })
}

/// Makes sectors one, with the properties of the first. Their lines stay.
///
/// [`Edit::sectors`] holds the joined sector.
pub fn join_sectors(map: &mut Map, sectors: &[SectorId]) -> Result<Edit, DrawError> {
    exist("sector", sectors.iter().map(|sector| sector.0), map.sectors.len())?;
    if sectors.iter().all(|&sector| sector == sectors[0]) {
        return Err(DrawError::NothingToJoin);
    }
    edit(map, |draft| {
        let joined: BTreeSet<_> = sectors.iter().collect();
        draft.merge(|sector| if joined.contains(&sector) { sectors[0] } else { sector });
        Ok(Edit { sectors: vec![sectors[0]], ..Edit::default() })
    })
}
