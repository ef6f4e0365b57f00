//! Which sectors are doors and which are lifts. No field says so; it follows from the lines that act on them.

use noisebox_map::Map;

use crate::rules::{Effect, MoverKind, Rules};

/// What a sector is to a person looking at the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            Effect::Move(motion) if motion.mover == MoverKind::Lift => Mover::Lift,
            _ => continue,
        };
        match (special.tag, line.back) {
            (None, Some(behind)) => movers[behind.index()] = Some(mover),
            (Some(tag), _) if tag != 0 => by_tag.push((tag, mover)),
            _ => {}
        }
    }
    by_tag.sort_by_key(|&(tag, _)| tag);
    for (sector, mover) in map.sectors.iter().zip(&mut movers) {
        let named = by_tag.get(by_tag.partition_point(|&(tag, _)| tag < sector.tag));
        if let Some(&(_, kind)) = named.filter(|(tag, _)| *tag == sector.tag) {
            *mover = Some(kind);
        }
    }
    movers
}
