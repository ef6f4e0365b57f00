//! Erasing lines and sectors.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{LineId, Map, Point, SectorId};

use super::draft::{Draft, Ground, Half};
use super::faces::Faces;
use super::finish::edit;
use super::paint::{neighbour, stretches_of_void};
use super::{DrawError, Edit, exist, solids};

/// Erases lines. Erasing one between two sectors merges the smaller into the larger. Erasing a face of a pillar or a
/// drawn wall fills that solid with floor, and matching sectors that only it separated become one again.
///
/// Outer walls stay, and are an error if nothing else was erased.
pub fn erase_lines(map: &mut Map, lines: &[LineId]) -> Result<Edit, DrawError> {
    exist("line", lines.iter().map(|line| line.0), map.lines.len())?;
    let lines: BTreeSet<_> = lines.iter().copied().collect();
    let (walls, open): (Vec<_>, Vec<_>) = lines.into_iter().partition(|&line| map[line].back.is_none());
    let rings = solids::behind(map, &walls);
    if let (Some(&wall), true) = (walls.first(), rings.is_empty() && open.is_empty()) {
        return Err(DrawError::OuterWall(wall));
    }
    edit(map, |draft| {
        let pairs: Vec<_> =
            open.iter().filter_map(|&line| Some([draft.map[line].front, draft.map[line].back?])).collect();
        merge_smaller(draft, &pairs);
        open.into_iter().for_each(|line| draft.remove(line));
        if !rings.is_empty() {
            fill(draft, &rings)?;
        }
        heal_ends(draft);
        Ok(Edit::default())
    })
}

/// Merges the smaller sector of each pair into the larger, in turn.
fn merge_smaller(draft: &mut Draft, pairs: &[[SectorId; 2]]) {
    fn last_heir(heirs: &mut [SectorId], mut sector: SectorId) -> SectorId {
        while heirs[sector.index()] != sector {
            heirs[sector.index()] = heirs[heirs[sector.index()].index()];
            sector = heirs[sector.index()];
        }
        sector
    }
    let (mut areas, mut heirs) = (draft.areas(), Vec::from_iter(draft.map.sector_ids()));
    for pair in pairs {
        let [a, b] = pair.map(|sector| last_heir(&mut heirs, sector));
        let (low, high) = (a.min(b), a.max(b));
        // If the sectors match, the only choice is which number to keep.
        let keeps_low = draft.map[low] == draft.map[high] || areas[low.index()] >= areas[high.index()];
        let (heir, merged) = if keeps_low { (low, high) } else { (high, low) };
        heirs[merged.index()] = heir;
        let area = std::mem::take(&mut areas[merged.index()]);
        areas[heir.index()] += area;
    }
    draft.merge(|sector| last_heir(&mut heirs, sector));
}

/// Gives each stretch of void in the rings to the sector with the longest wall on it.
fn fill(draft: &mut Draft, rings: &[Vec<Point>]) -> Result<(), DrawError> {
    let covered = draft.cover(rings)?.covered(draft);
    for halves in stretches_of_void(draft, &covered) {
        let Some(first) = neighbour(draft, &halves) else { continue };
        let heir = |draft: &Draft| *draft.heirs.get(&first).unwrap_or(&first);
        let others: BTreeSet<_> = halves.iter().filter_map(|half| draft.ground(half.twin())).collect();
        for other in others {
            let sector = heir(draft);
            // A line between matching sectors was drawn to separate them.
            let parted =
                |half: Half| [half, half.twin()].map(|at| draft.ground(at)) == [Some(sector), Some(other)];
            if draft.map[other] == draft.map[sector] && !draft.halves().any(parted) {
                draft.merge(|each| if each == sector.max(other) { sector.min(other) } else { each });
            }
        }
        let sector = Some(heir(draft));
        for half in halves {
            draft.set(half, sector);
            if draft.ground(half.twin()) == sector {
                draft.remove(half.line());
            }
        }
    }
    Ok(())
}

/// Erases sectors. What lies wholly inside one other sector goes to it, and the rest becomes void.
pub fn erase_sectors(map: &mut Map, sectors: &[SectorId]) -> Result<Edit, DrawError> {
    exist("sector", sectors.iter().map(|sector| sector.0), map.sectors.len())?;
    let sectors: BTreeSet<_> = sectors.iter().copied().collect();
    edit(map, |draft| {
        let is_erased = |half| draft.ground(half).is_some_and(|sector| sectors.contains(&sector));
        let (inner, border): (Vec<_>, Vec<_>) =
            draft.halves().filter(|&half| is_erased(half)).partition(|half| is_erased(half.twin()));
        let mut faces = Faces::trace(&draft.map, border.iter().map(|&half| ((), half)).collect());
        let mut surroundings: BTreeMap<Half, Ground> = BTreeMap::new();
        for &half in border.iter().filter(|half| faces.outer[half.0]) {
            let outside = draft.ground(half.twin());
            let so_far = surroundings.entry(faces.sets.find(half)).or_insert(outside);
            *so_far = so_far.filter(|_| *so_far == outside);
        }
        inner.into_iter().for_each(|half| draft.remove(half.line()));
        for half in border {
            let heir = surroundings.get(&faces.sets.find(half)).copied().flatten();
            draft.heirs.extend(draft.ground(half).zip(heir));
            draft.set(half, heir);
            if draft.ground(half.twin()) == heir {
                draft.remove(half.line());
            }
        }
        heal_ends(draft);
        Ok(Edit::default())
    })
}

/// Rejoins the lines that the removed lines once split.
fn heal_ends(draft: &mut Draft) {
    draft.settle();
    let removed = draft.map.line_ids().filter(|&line| !draft.has(line));
    let ends: Vec<_> = removed.flat_map(|line| [draft.map[line].from, draft.map[line].to]).collect();
    draft.heal(ends);
}
