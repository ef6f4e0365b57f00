//! Drawing polygons of floor or void, and open lines.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Map, Point, SectorId};

use super::divide::{Cover, Covered};
use super::draft::{Draft, Ground, Half};
use super::faces::Faces;
use super::finish::edit;
use super::{DrawError, Edit, MAX_POINTS, plane};

/// What [`sector`] does with void inside its polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// It becomes part of the sector.
    Polygon,
    /// It stays void, so a door dragged loosely across a corridor fits the corridor.
    Floor,
}

/// Makes a polygon floor, opening the walls that it covers or shares. Each stretch of void in it becomes a
/// sector like one that it touches, and the parts of sectors in it are split off.
///
/// [`Edit::sectors`] make up the polygon.
pub fn room(map: &mut Map, polygon: &[Point]) -> Result<Edit, DrawError> {
    edit(map, |draft| {
        let cover = draft.cover(&[limited(polygon)?.to_vec()])?;
        draft.divide(&cover, Covered::Stays);
        let covered = cover.covered(draft);
        for halves in stretches_of_void(draft, &covered) {
            let sector = draft.add_plain_sector(neighbour(draft, &halves));
            halves.into_iter().for_each(|half| draft.set(half, Some(sector)));
        }
        Ok(Edit {
            sectors: covered.into_iter().filter_map(|half| draft.ground(half)).collect(),
            ..Edit::default()
        })
    })
}

/// Makes a polygon one new sector, like the one that it mostly covers but without a type or tag. Lines
/// inside it go, unless they have a special.
///
/// [`Edit::sectors`] holds the sector, and [`Edit::lines`] its two-sided border, which faces outward.
pub fn sector(map: &mut Map, polygon: &[Point], fit: Fit) -> Result<Edit, DrawError> {
    edit(map, |draft| {
        let cover = draft.cover(&[limited(polygon)?.to_vec()])?;
        draft.divide(&cover, Covered::Goes);
        let mut halves = cover.covered(draft);
        halves.retain(|&half| fit == Fit::Polygon || draft.ground(half).is_some());
        if halves.is_empty() {
            return Err(DrawError::NoFloor);
        }
        let mut areas = BTreeMap::new();
        for &half in &halves {
            if let Some(sector) = draft.ground(half) {
                *areas.entry(sector).or_insert(0) += plane::swept(half.ends(&draft.map));
            }
        }
        let largest = areas.iter().max_by_key(|&(_, area)| area).map(|(&sector, _)| sector);
        let sector = draft.add_plain_sector(largest.or_else(|| neighbour(draft, &halves)));
        draft.heirs.extend(areas.into_keys().map(|covered| (covered, sector)));
        halves.iter().for_each(|&half| draft.set(half, Some(sector)));

        // Among stray lines, a polygon can cover some floor and yet have none along its border.
        if halves.iter().all(|half| draft.ground(half.twin()) == Some(sector)) {
            return Err(DrawError::NoFloor);
        }

        let mut lines = Vec::new();
        for half in halves {
            let line = half.line();
            if draft.sides(line) == [Some(sector); 2] {
                if draft.map[line].special == 0 || draft.map[line].back.is_none() {
                    draft.remove(line);
                }
            } else if !draft.sides(line).contains(&None) {
                if half.is_front() {
                    draft.flip(line);
                }
                lines.push(line);
            }
        }
        Ok(Edit { sectors: vec![sector], lines, ..Edit::default() })
    })
}

/// Makes a polygon void. The parts of a sector that this cuts apart become separate sectors.
///
/// [`Edit::lines`] are the walls around it.
pub fn solid(map: &mut Map, polygon: &[Point]) -> Result<Edit, DrawError> {
    edit(map, |draft| carve(draft, &[limited(polygon)?.to_vec()]))
}

pub(super) fn carve(draft: &mut Draft, rings: &[Vec<Point>]) -> Result<Edit, DrawError> {
    let cover = draft.cover(rings)?;
    let covered = cover.covered(draft);
    if covered.iter().all(|&half| draft.ground(half).is_none()) {
        return Err(DrawError::NoFloor);
    }
    draft.divide(&cover, Covered::Goes);
    covered.into_iter().for_each(|half| draft.set(half, None));
    Ok(Edit { lines: draft.lines().filter(|&line| cover.borders(line)).collect(), ..Edit::default() })
}

/// Draws open lines wherever a path is on floor. The parts of a sector that they divide become separate
/// sectors.
///
/// [`Edit::lines`] are all the lines along the path, in order. Those already there keep their direction,
/// and may be walls.
pub fn line(map: &mut Map, polyline: &[Point]) -> Result<Edit, DrawError> {
    edit(map, |draft| {
        let strokes: Vec<_> = limited(polyline)?.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let mut path = draft.cut(&strokes)?.concat();
        if path.is_empty() {
            return Err(DrawError::NoLength);
        }
        let mut seen = BTreeSet::new();
        path.retain(|half| draft.sides(half.line()) != [None, None] && seen.insert(half.line()));
        if path.is_empty() {
            return Err(DrawError::NoFloor);
        }
        draft.divide(&Cover::along(draft, path.iter().copied()), Covered::Stays);
        Ok(Edit { lines: path.into_iter().map(Half::line).collect(), ..Edit::default() })
    })
}

pub(super) fn limited(points: &[Point]) -> Result<&[Point], DrawError> {
    if points.len() > MAX_POINTS { Err(DrawError::TooIntricate) } else { Ok(points) }
}

/// Those of the halves that face void, grouped by the face that they bound.
pub(super) fn stretches_of_void(draft: &Draft, halves: &[Half]) -> Vec<Vec<Half>> {
    let void = || halves.iter().copied().filter(|&half| draft.ground(half).is_none());
    let mut faces = Faces::trace(&draft.map, void().map(|half| ((), half)).collect()).sets;
    let mut stretches: BTreeMap<Half, Vec<Half>> = BTreeMap::new();
    void().for_each(|half| stretches.entry(faces.find(half)).or_default().push(half));
    stretches.into_values().collect()
}

/// The sector behind the longest of some halves; a shut one only if there is no other.
pub(super) fn neighbour(draft: &Draft, halves: &[Half]) -> Ground {
    let behind = halves.iter().filter_map(|&half| Some((draft.ground(half.twin())?, half)));
    let rank = |&(sector, half): &(SectorId, Half)| {
        let is_open = !draft.map[sector].heights().is_shut();
        (is_open, plane::length(half.ends(&draft.map)) as u32)
    };
    behind.max_by_key(rank).map(|(sector, _)| sector)
}
