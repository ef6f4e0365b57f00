//! Where players and monsters could ever get to. Calling a monster deaf or shut in needs a range that errs on the
//! wide side, and calling a line exposed needs one that errs on the narrow side.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Fixed, Heights, LineFlag, LineId, SectorId};
use noisebox_rules::{ActorFlag, ActorType, Aim, Category, Effect, Special, Who};

use super::areas::{Area, Side};
use super::survey::{Placed, Survey, grouped};
use crate::explain::is_mystery;

/// The lowest that any game's player gets: a chicken, a pig, or crouching in a later port.
const LOWEST_PLAYER: Fixed = Fixed::units(24);
const PLAYER_WIDTH: Fixed = Fixed::units(32);

pub(super) fn is_for_players(special: Special) -> bool {
    special.each_trigger().any(|special| matches!(special.who, Who::Players | Who::Anyone))
}

/// The ways in which a monster can set a line off.
pub(super) fn by_monsters(special: Special) -> impl Iterator<Item = Special> {
    special.each_trigger().filter(|special| !matches!(special.who, Who::Players | Who::FlaggedMissiles))
}

pub(super) fn is_for_monsters(special: Special) -> bool {
    by_monsters(special).next().is_some()
}

/// A step over a line, out of one area.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub line: LineId,
    pub from: SectorId,
    pub to: SectorId,
    /// It is the same area if the line parts nothing.
    pub beyond: Area,
}

impl Survey<'_> {
    /// The two-sided flag does not matter here, since those who walk go by the back side alone.
    pub(super) fn way(&self, side: Side) -> Option<Way> {
        let [from, to] = [side, side.other()].map(|side| side.sector(self.map));
        Some(Way { line: side.line, from: from?, to: to?, beyond: self.facts.areas.beside(side.other())? })
    }

    pub(super) fn ways(&self, area: Area) -> impl Iterator<Item = Way> {
        self.facts.areas.sides(area).iter().filter_map(|&side| self.way(side))
    }

    /// A line's opening at its widest.
    pub(super) fn opening(&self, way: Way) -> Heights {
        self.openings.widest[way.from.index()].opening(self.openings.widest[way.to.index()])
    }

    /// Whether a line's opening can ever be this high.
    pub(super) fn can_fit(&self, way: Way, height: Fixed) -> bool {
        let opening = self.opening(way);
        !opening.is_shut() && opening.ceiling.0.saturating_sub(opening.floor.0) >= height.0
    }

    /// Whether a line runs between two walls that are too close for a box this wide.
    pub(super) fn is_too_narrow(&self, line: LineId, width: Fixed) -> bool {
        let [[x0, y0], [x1, y1]] = self.map.ends(line).map(|end| end.to_f64());
        let ends = [self.map[line].from, self.map[line].to];
        (x1 - x0).abs().max((y1 - y0).abs()) < width.to_f64()
            && ends.iter().all(|end| self.facts.is_at_wall[end.index()])
    }

    /// ZDoom's specials and scripts set and clear flags.
    pub(super) fn may_change_flags(&self, line: LineId) -> bool {
        self.openings.travel.changes_flags(line) || self.is_scripted && self.map[line].ids().next().is_some()
    }

    /// Whether a line has one of some blocking flags for good.
    pub(super) fn is_barred(&self, id: LineId, flags: impl IntoIterator<Item = LineFlag>) -> bool {
        let (line, rules) = (&self.map[id], &self.info.rules);
        let may_break = line.special != 0 && rules.has_breakable_glass
            || self.is_lenient && line.activation.is_some() && is_mystery(line, rules);
        let mut flags = flags.into_iter().chain([LineFlag::BlockEverything]);
        flags.any(|flag| line.flags.contains(flag) && !rules.ignored_line_flags().contains(flag))
            && !may_break
            && !self.may_change_flags(id)
    }

    /// The two-sided lines, by each of the numbers that a teleport can name them by.
    pub(super) fn exits(&self) -> BTreeMap<i32, Vec<LineId>> {
        let lines = self.map.line_ids().filter(|&line| self.map[line].back.is_some());
        grouped(lines.flat_map(|line| self.map[line].ids().map(move |id| (id, line))))
    }

    /// Assumes that keys and steps never block the way.
    pub(super) fn may_walk(&self, way: Way) -> bool {
        self.can_fit(way, LOWEST_PLAYER)
            && !self.is_too_narrow(way.line, PLAYER_WIDTH)
            && !self.is_barred(way.line, [LineFlag::Impassable])
    }

    /// Sound tubes and high windows count as impassable.
    pub(super) fn surely_walks(&self, way: Way, walker: &ActorType) -> bool {
        let (map, line) = (self.map, way.line);
        let [from, to] = map.ends(line);
        let rise = map[way.to].floor.0.saturating_sub(map[way.from].floor.0);
        let has_lift = [way.from, way.to].into_iter().any(|sector| self.openings.travel.floor_moves(sector));
        let is_barred = map[line].flags.contains(LineFlag::Impassable)
            || walker.has_ears() && map[line].flags.contains(LineFlag::BlockMonsters);
        self.can_fit(way, walker.height)
            && !map[line].flags.contains(LineFlag::BlockEverything)
            && (to - from).rough_length() >= PLAYER_WIDTH
            && (rise <= self.info.rules.step_up.normal.0 || has_lift || walker.is(ActorFlag::Floats))
            && !is_barred
    }

    /// For each area, whether a player can plainly get there.
    pub(super) fn sure_player_range(&self) -> Vec<bool> {
        let start = self.things().rfind(|thing| thing.kind.category == Category::Player);
        let walks = |way| start.is_some_and(|start| self.surely_walks(way, start.kind));
        self.range(start.map(|start| start.area).into_iter().collect(), &walks, &is_for_players)
    }

    pub(super) fn teleport(&self, line: LineId) -> Option<Special> {
        self.info
            .rules
            .special(&self.map[line])
            .filter(|special| matches!(special.effect, Effect::Teleport(_)))
    }

    /// Spreads from some areas across the lines that `passes`, and through the teleporters that `takes`.
    pub(super) fn range(
        &self,
        mut waiting: Vec<Area>,
        passes: &dyn Fn(Way) -> bool,
        takes: &dyn Fn(Special) -> bool,
    ) -> Vec<bool> {
        let (map, rules, areas) = (self.map, &self.info.rules, &self.facts.areas);
        let (exits, mut taken, mut entered) = (self.exits(), BTreeSet::new(), BTreeSet::new());
        let aim = |line: LineId| match self.teleport(line) {
            Some(special) => rules.aim(&map[line]).filter(|_| takes(special)),
            None => (self.is_lenient && is_mystery(&map[line], rules) && map[line].tag != 0)
                .then_some(Aim::Destination(map[line].tag)),
        };
        let mut reached = vec![false; areas.count()];
        while let Some(area) = waiting.pop() {
            if std::mem::replace(&mut reached[area], true) {
                continue;
            }
            waiting.extend(self.ways(area).filter(|&way| passes(way)).map(|way| way.beyond));
            // Nothing but sound passes a linked portal here, but in the game everything does.
            let portals = areas.sectors(area).flat_map(|sector| self.openings.space.portals_from(sector));
            waiting.extend(
                portals.filter(|portal| entered.insert(portal.to)).flat_map(|portal| areas.within(portal.to)),
            );
            let specials = areas.sides(area).iter().filter(|side| map[side.line].special != 0);
            for aim in specials.filter_map(|side| aim(side.line)).filter(|&aim| taken.insert(aim)) {
                waiting.extend(self.destinations(aim).map(|spot| spot.area));
                if let Aim::Line(tag) = aim {
                    waiting.extend(exits.get(&tag).into_iter().flatten().flat_map(|&exit| areas.along(exit)));
                }
            }
        }
        reached
    }

    /// The things that a teleport may lead to, on any skill. A thing of an unknown kind may be a destination.
    pub(super) fn destinations(&self, aim: Aim) -> impl Iterator<Item = &Placed<'_>> {
        let counts = move |spot: &&Placed| {
            self.is_lenient || spot.kind.category != Category::Unknown || matches!(aim, Aim::Things(_))
        };
        self.facts.destinations(aim).iter().filter(counts)
    }

    /// For each area, whether a player might ever stand in it.
    pub(super) fn player_range(&self) -> Vec<bool> {
        let is_start = |thing: &&Placed| {
            matches!(thing.kind.category, Category::Player | Category::Start | Category::Runner)
        };
        let mut starts: Vec<_> = self.things().filter(is_start).map(|thing| thing.area).collect();
        if !starts.is_empty() {
            starts.extend(self.unsure_arrivals());
        }
        self.range(starts, &|way| self.may_walk(way), &is_for_players)
    }

    /// The areas that a script or a portal might take a player to.
    fn unsure_arrivals(&self) -> Vec<Area> {
        let (map, areas, mut arrivals) = (self.map, &self.facts.areas, Vec::new());
        if self.is_scripted {
            // A script can teleport a player to any thing with an id, of a kind known here or not.
            let is_spot = |thing: &&Placed| {
                thing.kind.is_teleport_destination() || map[thing.id].tag != 0 && !thing.kind.has_ears()
            };
            arrivals.extend(self.facts.things.iter().filter(is_spot).map(|spot| spot.area));
        }
        if self.is_lenient {
            arrivals.extend(self.facts.portals.sectors.iter().flat_map(|&sector| areas.within(sector)));
        }
        arrivals
    }
}
