//! Which sectors are doors, lifts and deep water. No field says so; it follows from the lines that act on them.

use noisebox_map::{LineId, Map, SectorId};

use crate::{Aim, Course, Effect, MoverKind, Rules};

/// What a sector is to a person looking at the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mover {
    Door,
    Lift,
}

/// For each sector: a lift if a lift line names it; a door if a door line does, or if it starts shut.
pub fn movers(map: &Map, rules: &Rules) -> Vec<Option<Mover>> {
    let mut movers: Vec<_> =
        map.sectors.iter().map(|sector| sector.heights().is_shut().then_some(Mover::Door)).collect();
    let mut by_tag = Vec::new();
    for line in &map.lines {
        let Some(special) = rules.special(line) else { continue };
        let mover = match special.effect {
            Effect::Move(motion) if motion.mover == MoverKind::Door => Mover::Door,
            Effect::Move(motion) if motion.mover == MoverKind::Lift && motion.course != Course::OneWay => {
                Mover::Lift
            }
            _ => continue,
        };
        match (special.tag, line.back) {
            (None, Some(behind)) => movers[behind.index()] = Some(mover),
            (Some(tag), _) if tag != 0 => by_tag.push((tag, by_tag.len(), mover)),
            _ => {}
        }
    }
    by_tag.sort_unstable();
    for (sector, mover) in map.sectors.iter().zip(&mut movers) {
        let named = by_tag.get(by_tag.partition_point(|&(tag, ..)| tag < sector.tag));
        if let Some(&(.., kind)) = named.filter(|(tag, ..)| *tag == sector.tag) {
            *mover = Some(kind);
        }
    }
    movers
}

/// The control lines that give deep water.
pub fn deep_water_lines(map: &Map, rules: &Rules) -> impl DoubleEndedIterator<Item = LineId> {
    map.line_ids()
        .filter(|&line| rules.special(&map[line]).is_some_and(|special| special.effect == Effect::DeepWater))
}

/// The control line that gives a sector its deep water: the last with its tag.
pub fn deep_water_line(map: &Map, rules: &Rules, sector: SectorId) -> Option<LineId> {
    deep_water_lines(map, rules).rfind(|&line| rules.aim(&map[line]) == Some(Aim::Sectors(map[sector].tag)))
}
