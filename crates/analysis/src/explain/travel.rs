//! How far each sector's floor and ceiling could ever move apart. When in doubt, it assumes that they move.

use std::collections::BTreeMap;

use noisebox_map::{Fixed, Heights, Line, Map, SectorId};
use noisebox_rules::{Effect, Goal, Motion, MoverKind, Plane, Rules, SectorEffect, Trigger};

/// The tags of the sectors that open when a boss or the last Commander Keen dies.
const BOSS_TAGS: [i32; 3] = [666, 667, 999];
/// Doom-style types that are not simulated and move no plane: lights, exits and scrolling walls.
const STILL_TYPES: [i32; 15] = [11, 12, 13, 17, 35, 48, 51, 52, 79, 80, 81, 104, 124, 138, 139];

/// What the map's lines, timers, bosses and scripts can do to each sector.
#[derive(Clone, Debug)]
pub struct Travel(Vec<Freedom>);

#[derive(Clone, Copy, Debug, Default)]
struct Freedom {
    floor_moves: bool,
    ceiling_moves: bool,
    floor_sinks: bool,
    ceiling_rises: bool,
}

impl Freedom {
    const ANY: Self = Self { floor_moves: true, ceiling_moves: true, floor_sinks: true, ceiling_rises: true };
    const DOOR: Self = Self { floor_moves: false, floor_sinks: false, ..Self::ANY };
    const FLOOR: Self = Self { ceiling_moves: false, ceiling_rises: false, ..Self::ANY };

    fn add(&mut self, other: Self) {
        self.floor_moves |= other.floor_moves;
        self.ceiling_moves |= other.ceiling_moves;
        self.floor_sinks |= other.floor_sinks;
        self.ceiling_rises |= other.ceiling_rises;
    }

    /// A plane that is already past its goal jumps there at once, so its direction is known only if the goal is
    /// relative to it.
    fn of(motion: Motion) -> Self {
        let keeps_its_way = matches!(motion.goal, Goal::Next(_) | Goal::Own(_));
        let opens = motion.rising == (motion.mover.plane() == Plane::Ceiling) || !keeps_its_way;
        match motion.mover.plane() {
            _ if motion.mover == MoverKind::Elevator => Self::ANY,
            Plane::Floor => Self { floor_sinks: opens, ..Self::FLOOR },
            Plane::Ceiling => Self { ceiling_rises: opens, ..Self::DOOR },
        }
    }
}

/// Whether the map is in a format whose scripts, which are not run, can act on anything with a tag.
pub(crate) fn may_have_scripts(map: &Map) -> bool {
    map.extra.get("map_format").is_some() || map.lines.iter().any(|line| line.activation.is_some())
}

/// Whether a line has a special that is not simulated, and that might move a plane or a thing.
pub(crate) fn is_mystery(line: &Line, rules: &Rules) -> bool {
    line.special != 0
        && rules.special(line).is_none()
        && (line.activation.is_some()
            || rules.redefines_doom_line_types
            || !STILL_TYPES.contains(&line.special))
}

impl Travel {
    pub fn of(map: &Map, rules: &Rules) -> Self {
        let mut sectors = vec![Freedom::default(); map.sectors.len()];
        let mut by_tag = BTreeMap::from(BOSS_TAGS.map(|tag| (tag, Freedom::ANY)));
        // The tags whose action spreads to untagged neighbours.
        let mut spreading = Vec::new();
        for line in map.lines.iter().filter(|line| line.special != 0) {
            let (tag, freedom) = match rules.special(line) {
                Some(special) if special.trigger == Trigger::Always => continue,
                Some(special) if special.tag == Some(0) && !rules.accepts_tag_zero(&special) => continue,
                Some(special) => match special.effect {
                    Effect::Move(motion) => (special.tag, Freedom::of(motion)),
                    Effect::Widen { .. } => (special.tag, Freedom::ANY),
                    Effect::Donut | Effect::Stairs { .. } => {
                        spreading.extend(special.tag);
                        (special.tag, Freedom::FLOOR)
                    }
                    _ => continue,
                },
                None if is_mystery(line, rules) => {
                    let tag = if line.activation.is_some() { line.args[0] } else { line.tag };
                    ((tag != 0).then_some(tag), Freedom::ANY)
                }
                None => continue,
            };
            match (tag, line.back) {
                (Some(tag), _) => by_tag.entry(tag).or_default().add(freedom),
                (None, Some(behind)) => sectors[behind.index()].add(freedom),
                (None, None) => {}
            }
        }
        let scripted = may_have_scripts(map);
        for (sector, freedom) in map.sectors.iter().zip(&mut sectors) {
            freedom.add(by_tag.get(&sector.tag).copied().unwrap_or_default());
            if scripted && (sector.tag != 0 || sector.extra.get("moreids").is_some()) {
                freedom.add(Freedom::ANY);
            }
            match rules.sector_effect(sector.special, sector.tag) {
                Some(SectorEffect::DoorOpensAfter5Minutes) => freedom.add(Freedom::DOOR),
                Some(SectorEffect::DoorClosesAfter30Seconds) => freedom.ceiling_moves = true,
                _ => {}
            }
        }
        spreading.sort_unstable();
        for line in map.lines.iter().filter(|line| line.back.is_some()) {
            if line.sectors().any(|sector| spreading.binary_search(&map[sector].tag).is_ok()) {
                line.sectors().for_each(|sector| sectors[sector.index()].add(Freedom::FLOOR));
            }
        }
        Self(sectors)
    }

    pub fn moves(&self, sector: SectorId) -> bool {
        self.floor_moves(sector) || self.ceiling_moves(sector)
    }

    pub fn ceiling_moves(&self, sector: SectorId) -> bool {
        self.0[sector.index()].ceiling_moves
    }

    pub fn floor_moves(&self, sector: SectorId) -> bool {
        self.0[sector.index()].floor_moves
    }

    /// Each sector at least as wide open as it can ever be, given how it starts and how it is now.
    pub fn widest(&self, map: &Map, now: &[Heights]) -> Vec<Heights> {
        let sectors = map.sectors.iter().zip(now).zip(&self.0);
        sectors
            .map(|((start, now), freedom)| Heights {
                floor: if freedom.floor_sinks { Fixed::MIN } else { start.floor.min(now.floor) },
                ceiling: if freedom.ceiling_rises { Fixed::MAX } else { start.ceiling.max(now.ceiling) },
            })
            .collect()
    }
}
