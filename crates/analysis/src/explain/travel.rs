//! How far each sector's floor and ceiling could ever move apart. When in doubt, it assumes that they move.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Fixed, Heights, Line, LineId, Map, SectorId};
use noisebox_rules::{Effect, GameInfo, Goal, Motion, MoverKind, Plane, SectorEffect, StateAction, Trigger};
use noisebox_scenario::{Action, Cue};

use super::unknowns::{is_mystery, may_have_scripts};

/// The tags of the sectors that open when a boss or the last Commander Keen dies.
pub(crate) const BOSS_TAGS: [i32; 3] = [666, 667, 999];

/// What the map's lines, timers, bosses and scripts can do to each sector.
#[derive(Clone, Debug)]
pub struct Travel {
    sectors: Vec<Freedom>,
    /// The lines whose block flags a special changes.
    reflagged: BTreeSet<LineId>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Freedom {
    floor_moves: bool,
    ceiling_moves: bool,
    floor_sinks: bool,
    ceiling_rises: bool,
    /// Something that is simulated moves it.
    is_known: bool,
}

impl Freedom {
    const ANY: Self = Self {
        floor_moves: true,
        ceiling_moves: true,
        floor_sinks: true,
        ceiling_rises: true,
        is_known: true,
    };
    const GUESSED: Self = Self { is_known: false, ..Self::ANY };
    const DOOR: Self = Self { floor_moves: false, floor_sinks: false, ..Self::ANY };
    const FLOOR: Self = Self { ceiling_moves: false, ceiling_rises: false, ..Self::ANY };

    fn add(&mut self, other: Self) {
        self.floor_moves |= other.floor_moves;
        self.ceiling_moves |= other.ceiling_moves;
        self.floor_sinks |= other.floor_sinks;
        self.ceiling_rises |= other.ceiling_rises;
        self.is_known |= other.is_known;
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

/// The line types that a boss's death or a patched frame runs, each as a line with its tag.
fn remote_lines(info: &GameInfo) -> Vec<Line> {
    let bosses = info.boss_actions.iter().flatten().map(|action| (action.special, action.tag));
    let states = (0..).map_while(|number| info.state_numbered(number)).map(|id| &info[id]);
    let frames = states.filter(|state| state.action == Some(StateAction::LineEffect));
    let frames = frames.map(|state| state.misc.map(|number| i32::from(number as i16)).into());
    bosses.chain(frames).map(|(special, tag)| Line { special, tag, ..Line::default() }).collect()
}

/// The floors that stairs and donuts move beyond their tagged sectors. A donut's ring is any neighbour. Stairs go on
/// from the front of a line to its back, as far as the flat stays the same unless they take any flat.
fn spread(map: &Map, tags: &BTreeSet<i32>, goes_on: impl Fn(&Line, SectorId) -> bool) -> BTreeSet<SectorId> {
    let mut reached = BTreeSet::new();
    if tags.is_empty() {
        return reached;
    }
    let mut next = vec![Vec::new(); map.sectors.len()];
    for (line, back) in map.lines.iter().filter_map(|line| Some((line, line.back?))) {
        if line.sectors().any(|sector| tags.contains(&map[sector].tag)) {
            reached.extend(line.sectors());
        }
        next[line.front.index()].extend(goes_on(line, back).then_some(back));
    }
    let mut waiting: Vec<_> = map.sector_ids().filter(|&sector| tags.contains(&map[sector].tag)).collect();
    while let Some(sector) = waiting.pop() {
        reached.insert(sector);
        waiting.append(&mut next[sector.index()]);
    }
    reached
}

impl Travel {
    pub fn of(map: &Map, info: &GameInfo) -> Self {
        let (rules, mut sectors) = (&info.rules, vec![Freedom::default(); map.sectors.len()]);
        let mut by_tag = BTreeMap::from(BOSS_TAGS.map(|tag| (tag, Freedom::ANY)));
        let mut changed_ids = BTreeSet::new();
        let [mut donuts, mut stairs, mut stairs_of_any_flat] = [(); 3].map(|()| BTreeSet::new());
        for line in map.lines.iter().chain(&remote_lines(info)).filter(|line| line.special != 0) {
            let (tag, freedom) = match rules.special(line) {
                Some(special) if special.trigger == Trigger::Always => continue,
                Some(special) if special.tag == Some(0) && !rules.accepts_tag_zero(&special) => continue,
                Some(special) => {
                    let spreading = match special.effect {
                        Effect::Donut { .. } => Some(&mut donuts),
                        Effect::Stairs(run) if run.any_flat => Some(&mut stairs_of_any_flat),
                        Effect::Stairs(_) => Some(&mut stairs),
                        _ => None,
                    };
                    match (special.effect, spreading) {
                        (Effect::Move(motion), _) => (special.tag, Freedom::of(motion)),
                        (Effect::Widen { .. }, _) => (special.tag, Freedom::ANY),
                        (Effect::SetBlocking { .. }, _) => {
                            changed_ids.insert(line.args[0]);
                            continue;
                        }
                        (_, Some(tags)) => {
                            tags.extend(special.tag);
                            (special.tag, Freedom::FLOOR)
                        }
                        _ => continue,
                    }
                }
                None if is_mystery(line, rules) => {
                    let tag = if line.activation.is_some() { line.args[0] } else { line.tag };
                    ((tag != 0).then_some(tag), Freedom::GUESSED)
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
            for tag in sector.tags() {
                freedom.add(by_tag.get(&tag).copied().unwrap_or_default());
                if scripted && tag != 0 {
                    freedom.add(Freedom::GUESSED);
                }
            }
            match rules.sector_effect(sector.special, sector.tag) {
                Some(SectorEffect::DoorOpensAfter5Minutes) => freedom.add(Freedom::DOOR),
                Some(SectorEffect::DoorClosesAfter30Seconds) => {
                    freedom.add(Freedom { ceiling_rises: false, ..Freedom::DOOR });
                }
                _ => {}
            }
        }
        let has_one_flat = |line: &Line, back: SectorId| map[line.front].floor_flat == map[back].floor_flat;
        let steps = [
            spread(map, &donuts, |_, _| false),
            spread(map, &stairs, has_one_flat),
            spread(map, &stairs_of_any_flat, |_, _| true),
        ];
        steps.iter().flatten().for_each(|step| sectors[step.index()].add(Freedom::FLOOR));
        let is_changed = |&line: &LineId| map[line].ids().any(|id| changed_ids.contains(&id));
        Self { sectors, reflagged: map.line_ids().filter(is_changed).collect() }
    }

    /// Also counts the doors that a script opens by hand.
    pub(crate) fn with_script(mut self, script: &[Cue]) -> Self {
        for cue in script {
            if let Action::Open(door) = cue.action {
                self.sectors[door.index()].add(Freedom::DOOR);
            }
        }
        self
    }

    /// Keeps still the sectors that nothing simulated moves.
    pub(crate) fn without_guesses(&self) -> Self {
        let known = |&freedom: &Freedom| if freedom.is_known { freedom } else { Freedom::default() };
        Self { sectors: self.sectors.iter().map(known).collect(), reflagged: self.reflagged.clone() }
    }

    pub(crate) fn changes_flags(&self, line: LineId) -> bool {
        self.reflagged.contains(&line)
    }

    /// Whether only a script or a line that is not simulated might move it.
    pub(crate) fn is_guessed(&self, sector: SectorId) -> bool {
        self.moves(sector) && !self.sectors[sector.index()].is_known
    }

    pub fn moves(&self, sector: SectorId) -> bool {
        self.floor_moves(sector) || self.ceiling_moves(sector)
    }

    pub fn ceiling_moves(&self, sector: SectorId) -> bool {
        self.sectors[sector.index()].ceiling_moves
    }

    pub fn floor_moves(&self, sector: SectorId) -> bool {
        self.sectors[sector.index()].floor_moves
    }

    /// Each sector at least as wide open as it can ever be, given how it starts and how it is now.
    pub fn widest(&self, map: &Map, now: &[Heights]) -> Vec<Heights> {
        let sectors = map.sectors.iter().zip(now).zip(&self.sectors);
        sectors
            .map(|((start, now), freedom)| Heights {
                floor: if freedom.floor_sinks { Fixed::MIN } else { start.floor.min(now.floor) },
                ceiling: if freedom.ceiling_rises { Fixed::MAX } else { start.ceiling.max(now.ceiling) },
            })
            .collect()
    }
}
