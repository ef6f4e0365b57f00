//! ZDoom's linked portals, which join sectors that do not touch.

use std::collections::BTreeMap;

use super::Space;
use crate::{Angle, ExtraValue, Fixed, Line, LineId, Map, Point, SectorId};

const SECTOR_PORTAL: i32 = 57;
const LINE_PORTAL: i32 = 156;
const QUICK_PORTAL: i32 = 301;
/// The kinds of sector portal.
const COPIED: i32 = 1;
const LINKED: i32 = 6;
/// UDMF's switches that shut a floor's portal to sound, and a ceiling's.
const SHUT_KEYS: [[&str; 2]; 2] = [
    ["portal_floor_blocksound", "portal_floor_disabled"],
    ["portal_ceil_blocksound", "portal_ceil_disabled"],
];

/// One way from a sector to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Portal {
    pub from: SectorId,
    pub to: SectorId,
    /// The line that is the portal, or that makes a floor or ceiling one.
    pub line: LineId,
    /// Where it is entered, and where that comes out.
    pub entry: Point,
    pub exit: Point,
}

impl Line {
    /// Whether it makes a portal that can be passed, and not only looked through.
    #[doc(hidden)]
    pub fn is_passable_portal(&self) -> bool {
        self.activation.is_some()
            && match self.special {
                SECTOR_PORTAL => matches!(self.args[1], COPIED | LINKED),
                LINE_PORTAL => self.args[2] != 0,
                QUICK_PORTAL => self.args[0] == 0,
                _ => false,
            }
    }
}

pub(super) fn find(map: &Map, space: &Space) -> Vec<Portal> {
    let lines: Vec<_> = map.line_ids().filter(|&line| map[line].is_passable_portal()).collect();
    if lines.is_empty() {
        return Vec::new();
    }
    let mut portals = through_lines(map, &lines);
    portals.extend(through_planes(map, space, &lines));
    portals.retain(|portal| portal.from != portal.to);
    portals.sort_unstable();
    portals.dedup_by_key(|portal| (portal.from, portal.to));
    portals
}

fn middle(map: &Map, line: LineId) -> Point {
    let [from, to] = map.ends(line);
    (from >> 1) + (to >> 1)
}

fn through_lines(map: &Map, lines: &[LineId]) -> Vec<Portal> {
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for line in map.line_ids() {
        map[line].ids().for_each(|id| by_id.entry(id).or_default().push(line));
    }
    let portal = |&line: &LineId| {
        let far_id = match map[line].special {
            // Kind 1 only teleports.
            LINE_PORTAL if map[line].args[2] >= 2 => map[line].args[0],
            QUICK_PORTAL => map[line].tag,
            _ => return None,
        };
        let far = *by_id.get(&far_id)?.iter().find(|&&far| far != line)?;
        let (entry, exit) = (middle(map, line), middle(map, far));
        Some(Portal { from: map[line].front, to: map[far].front, line, entry, exit })
    };
    lines.iter().filter_map(portal).collect()
}

/// A pair of lines with one tag and plane gives the distance to the other side. The sectors there are found
/// from just inside each line of the near one.
fn through_planes(map: &Map, space: &Space, lines: &[LineId]) -> Vec<Portal> {
    let of_kind = |kind| {
        let lines = lines
            .iter()
            .filter(move |&&line| (map[line].special, map[line].args[1]) == (SECTOR_PORTAL, kind));
        lines.flat_map(|&line| {
            let [tag, _, planes, last, _] = map[line].args;
            [0, 1]
                .into_iter()
                .filter(move |&plane| planes == plane || planes == 2)
                .map(move |plane| (line, tag, plane, last))
        })
    };
    let far_lines: BTreeMap<_, _> =
        of_kind(LINKED).filter(|row| row.3 == 1).map(|(line, tag, plane, _)| ((tag, plane), line)).collect();
    let mut shifts = BTreeMap::new();
    for (line, tag, plane, _) in of_kind(LINKED).filter(|row| row.3 == 0) {
        let shift = far_lines.get(&(tag, plane)).map(|&far| middle(map, far) - middle(map, line));
        shifts.extend(shift.map(|shift| ((tag, plane), (line, shift))));
    }
    for (_, tag, plane, original) in of_kind(COPIED) {
        let copy = shifts.get(&(original, plane)).copied();
        shifts.extend(copy.map(|copy| ((tag, plane), copy)));
    }
    let mut portals = Vec::new();
    for (from, plane) in map.sector_ids().flat_map(|sector| [(sector, 0), (sector, 1)]) {
        let is_shut = SHUT_KEYS[plane as usize]
            .iter()
            .any(|key| map[from].extra.get(key) == Some(&ExtraValue::Bool(true)));
        let found = map[from].tags().find_map(|tag| shifts.get(&(tag, plane)));
        let Some(&(line, shift)) = found.filter(|_| !is_shut) else { continue };
        for &side in space.lines_of(from) {
            let [start, end] = map.ends(side);
            let inward =
                (end - start).bearing() + if map[side].front == from { Angle::SOUTH } else { Angle::NORTH };
            let entry = middle(map, side) + inward.times(Fixed::ONE);
            let exit = entry + shift;
            portals.extend(space.sector_containing(map, exit).map(|to| Portal {
                from,
                to,
                line,
                entry,
                exit,
            }));
        }
    }
    portals
}
