//! Taking parts out of a map and putting them into one.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Bounds, Fixed, Line, LineId, Map, Point, SectorId, ThingId, VertexId};

use super::cut::leftness;
use super::divide::{Cover, Covered};
use super::draft::{Draft, Half};
use super::finish::edit;
use super::plane::{self, Segment};
use super::{DrawError, Edit, exist, moved, moved_thing};

/// A part of a map, with the old numbers of its sectors and things, ascending.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cropped {
    pub map: Map,
    pub sectors: Vec<SectorId>,
    pub things: Vec<ThingId>,
}

/// Some sectors and things as a map of their own, where they stood, closed off with walls.
pub fn copy(map: &Map, sectors: &[SectorId], things: &[ThingId]) -> Result<Map, DrawError> {
    exist("sector", sectors.iter().map(|sector| sector.0), map.sectors.len())?;
    exist("thing", things.iter().map(|thing| thing.0), map.things.len())?;
    let sectors: BTreeSet<_> = sectors.iter().copied().collect();
    let things: BTreeSet<_> = things.iter().copied().collect();
    let mut draft = Draft::new(map);
    for half in map.line_ids().flat_map(Half::both) {
        draft.set(half, draft.ground(half).filter(|sector| sectors.contains(sector)));
    }
    Ok(extract(draft, things.into_iter().collect()).map)
}

/// The part of a map inside a box, closed off with walls. A sector that the box cuts apart stays one, as
/// sound still reaches all of it in the whole map.
pub fn crop(map: &Map, bounds: Bounds) -> Result<Cropped, DrawError> {
    let inward = |at: Fixed| at.min(Fixed::units(32767));
    let [min, max] = [bounds.min, bounds.max].map(|at| Point::new(inward(at.x), inward(at.y)));
    let mut draft = Draft::new(map);
    let cover = draft.cover(&[vec![min, Point::new(min.x, max.y), max, Point::new(max.x, min.y)]])?;
    for half in draft.map.line_ids().flat_map(Half::both).filter(|&half| !cover.covers(half)) {
        draft.set(half, None);
    }
    let bounds = Bounds::of([min, max]);
    let mut part = extract(draft, map.thing_ids().filter(|&thing| bounds.contains(map[thing].at)).collect());
    (part.map.name, part.map.extra) = (map.name.clone(), map.extra.clone());
    if part.map.lines.is_empty() { Err(DrawError::NoFloor) } else { Ok(part) }
}

/// What is left of a draft, renumbered in order.
fn extract(mut draft: Draft, things: Vec<ThingId>) -> Cropped {
    draft.settle();
    let lines = || draft.lines().map(|line| &draft.map[line]);
    let vertices = Vec::from_iter(lines().flat_map(|line| [line.from, line.to]).collect::<BTreeSet<_>>());
    let sectors = Vec::from_iter(lines().flat_map(Line::sectors).collect::<BTreeSet<_>>());
    let vertex = |old| VertexId::new(vertices.partition_point(|&other| other < old));
    let sector = |old| SectorId::new(sectors.partition_point(|&other| other < old));
    let renumbered = |line: &Line| Line {
        from: vertex(line.from),
        to: vertex(line.to),
        front: sector(line.front),
        back: line.back.map(sector),
        ..line.clone()
    };
    let map = Map {
        vertices: vertices.iter().map(|&vertex| draft.map[vertex]).collect(),
        lines: lines().map(renumbered).collect(),
        sectors: sectors.iter().map(|&sector| draft.map[sector].clone()).collect(),
        things: things.iter().map(|&thing| draft.map[thing].clone()).collect(),
        ..Map::default()
    };
    Cropped { map, sectors, things }
}

/// Adds a fragment, moved by a whole number of units, in place of whatever its sectors cover. Its walls
/// open where they meet floor, and then face outward, as a door's do. Tags are kept.
///
/// [`Edit::sectors`], [`Edit::lines`] and [`Edit::things`] are the fragment's.
pub fn paste(map: &mut Map, fragment: &Map, offset: Point) -> Result<Edit, DrawError> {
    fragment.validate()?;
    let offset = plane::whole(offset)?;
    let moved = |point| moved(point, offset);
    let strokes =
        fragment.line_ids().map(|line| fragment.ends(line)).map(|[a, b]| Ok([moved(a)?, moved(b)?]));
    let strokes = strokes.collect::<Result<Vec<_>, DrawError>>()?;
    edit(map, |draft| {
        let paths = draft.cut(&strokes)?;
        let mut made = overlay(draft, fragment, &strokes, &paths);
        for thing in &fragment.things {
            made.things.push(ThingId::new(draft.map.things.len()));
            draft.map.things.push(moved_thing(thing, offset)?);
        }
        Ok(made)
    })
}

/// Gives the fragment's sectors and lines to the paths that were cut for its lines.
fn overlay(draft: &mut Draft, fragment: &Map, strokes: &[Segment], paths: &[Vec<Half>]) -> Edit {
    let walls = fragment.lines.iter().zip(paths).filter(|(line, _)| line.back.is_none());
    let cover = Cover::within(draft, &walls.flat_map(|(_, path)| path).copied().collect::<Vec<_>>());
    draft.divide(&cover, Covered::Goes);
    cover.covered(draft).into_iter().for_each(|half| draft.set(half, None));

    let sectors: Vec<_> =
        fragment.sectors.iter().map(|sector| draft.add_sector(sector.clone(), None)).collect();
    let mut claims: BTreeMap<LineId, Vec<(Half, LineId)>> = BTreeMap::new();
    for (model, path) in fragment.line_ids().zip(paths) {
        path.iter().for_each(|&half| claims.entry(half.line()).or_default().push((half, model)));
    }
    for (&line, claims) in &claims {
        // Rounding can lay several of the fragment's lines on one, and the outermost give its sides.
        let (half, model) = claims[0];
        let part = half.ends(&draft.map);
        let mut stack = claims.clone();
        stack.sort_by(|a, b| {
            leftness(strokes[a.1.index()], part).total_cmp(&leftness(strokes[b.1.index()], part))
        });
        let sides =
            [(half, stack[0]), (half.twin(), stack[stack.len() - 1])].map(|(side, (along, model))| {
                let sector = if side == along { Some(fragment[model].front) } else { fragment[model].back };
                sector.map(|sector| sectors[sector.index()]).or(draft.ground(side))
            });
        if !half.is_front() {
            draft.flip(line);
        }
        let Line { from, to, .. } = draft.map[line];
        draft.map[line] = Line { from, to, ..fragment[model].clone() };
        draft.align(line, strokes[model.index()]);
        Half::both(line).into_iter().zip(sides).for_each(|(half, ground)| draft.set(half, ground));
        if fragment[model].back.is_none() && sides[1].is_some() {
            draft.flip(line);
        }
    }
    Edit { sectors, lines: claims.into_keys().collect(), ..Edit::default() }
}
