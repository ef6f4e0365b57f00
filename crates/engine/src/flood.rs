//! The noise alert's flood from sector to sector.

use noisebox_map::{Fixed, Heights, LineFlag, LineId, Map, SectorId, Space};

/// Where an alert reaches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flood {
    /// For each sector: 0 not reached, 1 reached freely, 2 reached only across one block line.
    pub marks: Vec<u8>,
    /// For each sector reached: the fewest lines on a path that earns its mark.
    pub hops: Vec<u32>,
}

impl Flood {
    /// The sectors with a mark, ascending.
    pub fn marked(&self, mark: u8) -> impl Iterator<Item = SectorId> {
        (0..self.marks.len()).filter(move |&sector| self.marks[sector] == mark).map(SectorId::new)
    }
}

/// `P_RecursiveSound`. The engine's result does not depend on its order, so this goes breadth first.
/// `heights` has one entry for each sector; from a sector that the map lacks, nothing is reached.
pub fn flood(map: &Map, space: &Space, heights: &[Heights], from: SectorId) -> Flood {
    flood_past(map, space, heights, from, &|line| map[line].flags.contains(LineFlag::BlockSound))
}

/// As [`flood`], with another say on which lines block sound.
pub fn flood_past(
    map: &Map,
    space: &Space,
    heights: &[Heights],
    from: SectorId,
    blocks: &impl Fn(LineId) -> bool,
) -> Flood {
    let mut flood = Flood { marks: vec![0; map.sectors.len()], hops: vec![0; map.sectors.len()] };
    // Where each pass may enter, and after how many hops, in ascending order of those.
    let mut entries = if from.index() < map.sectors.len() { vec![(0, from)] } else { Vec::new() };
    for mark in [1, 2] {
        let mut waiting = std::mem::take(&mut entries).into_iter().peekable();
        let (mut queue, mut done) = (Vec::new(), 0);
        loop {
            let queued: Option<(u32, SectorId)> = queue.get(done).copied();
            let entry = waiting.next_if(|entry| queued.is_none_or(|queued| entry.0 <= queued.0));
            done += usize::from(entry.is_none());
            let Some((hops, sector)) = entry.or(queued) else { break };
            if flood.marks[sector.index()] != 0 {
                continue;
            }
            (flood.marks[sector.index()], flood.hops[sector.index()]) = (mark, hops);
            queue.extend(space.portals_from(sector).iter().map(|portal| (hops + 1, portal.to)));
            for &(id, other) in space.neighbours_of(sector) {
                if flood.marks[other.index()] == 0
                    && map[id].is_two_sided()
                    && !heights[sector.index()].opening(heights[other.index()]).is_shut()
                {
                    let list = if blocks(id) { &mut entries } else { &mut queue };
                    list.push((hops + 1, other));
                }
            }
        }
    }
    flood
}

/// The same heights with every shut sector's ceiling 128 above its floor.
pub fn open_doors(heights: &[Heights]) -> Vec<Heights> {
    let open = |shut: Heights| Heights { ceiling: Fixed(shut.floor.0.saturating_add(128 << 16)), ..shut };
    heights.iter().map(|&sector| if sector.is_shut() { open(sector) } else { sector }).collect()
}
