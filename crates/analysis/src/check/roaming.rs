//! Where players and monsters could ever get to. Calling a monster deaf needs a range that errs on the
//! wide side, and calling a line exposed needs one that errs on the narrow side.

use noisebox_map::{Fixed, LineFlag, LineId, SectorId};
use noisebox_rules::{ActorFlag, ActorType, Category, Effect, TELEPORT_DESTINATION, Teleport, Who};

use super::{Survey, grouped};
use crate::explain::{Crossing, Gap, is_mystery};

/// The lowest that any game's player gets: a chicken, a pig, or crouching in a later port.
const LOWEST_PLAYER: Fixed = Fixed::units(24);
const NARROWEST_WAY: Fixed = Fixed::units(32);
/// ZDoom's line-to-line teleport and line portals.
const ZDOOM_LINKS: [i32; 4] = [107, 156, 215, 301];

fn is_for_players(who: Who) -> bool {
    matches!(who, Who::Players | Who::Anyone)
}

impl Survey<'_> {
    /// Whether a line's opening can ever be this high.
    pub(super) fn can_fit(&self, crossing: Crossing, height: Fixed) -> bool {
        let [from, to] = [crossing.from, crossing.to].map(|sector| self.openings.widest[sector.index()]);
        let opening = from.opening(to);
        crossing.gap <= Gap::ShutForNow && opening.ceiling.0.saturating_sub(opening.floor.0) >= height.0
    }

    /// Assumes that keys, steps and narrow gaps never block the way.
    fn can_walk(&self, crossing: Crossing, height: Fixed) -> bool {
        let line = &self.scenario.map[crossing.line];
        // Glass breaks, and scripts can clear the flag.
        let may_clear = line.special != 0 && self.info.rules.has_breakable_glass
            || line.activation.is_some()
            || line.tag != 0 && self.is_scripted;
        self.can_fit(crossing, height) && (may_clear || !line.flags.contains(LineFlag::Impassable))
    }

    /// Sound tubes and high windows count as impassable.
    pub(super) fn surely_walks(&self, crossing: Crossing, walker: &ActorType) -> bool {
        let (map, line) = (&self.scenario.map, crossing.line);
        let [from, to] = map.ends(line);
        let rise = map[crossing.to].floor.0.saturating_sub(map[crossing.from].floor.0);
        let has_lift = [crossing.from, crossing.to].into_iter().any(|sector| self.travel.floor_moves(sector));
        let is_barred = map[line].flags.contains(LineFlag::Impassable)
            || walker.has_ears() && map[line].flags.contains(LineFlag::BlockMonsters);
        self.can_fit(crossing, walker.height)
            && (to - from).rough_length() >= NARROWEST_WAY
            && (rise <= self.info.rules.step_up.normal.0 || has_lift || walker.is(ActorFlag::Floats))
            && !is_barred
    }

    /// For each sector, whether a player can plainly get there.
    pub(super) fn sure_player_range(&self) -> Vec<bool> {
        let start = self.things.iter().rfind(|thing| thing.kind.category == Category::Player);
        let walks = |crossing| start.is_some_and(|start| self.surely_walks(crossing, start.kind));
        self.range(start.map(|start| start.sector).into_iter().collect(), &walks, &is_for_players)
    }

    /// Spreads from some sectors across the lines that `passes`, and through the teleporters that `takes`.
    pub(super) fn range(
        &self,
        mut waiting: Vec<SectorId>,
        passes: &dyn Fn(Crossing) -> bool,
        takes: &dyn Fn(Who) -> bool,
    ) -> Vec<bool> {
        let map = &self.scenario.map;
        let spots = self.things.iter().filter(|thing| thing.kind.stock_number == Some(TELEPORT_DESTINATION));
        let tag_of = |spot: &super::Placed| {
            if self.info.rules.teleports_to_thing_ids { map[spot.id].tag } else { map[spot.sector].tag }
        };
        let mut to_spots = grouped(spots.map(|spot| (tag_of(spot), spot.sector)));
        let exits = map.lines.iter().filter(|line| line.tag != 0 && line.back.is_some());
        let mut to_lines = grouped(exits.flat_map(|line| line.sectors().map(|sector| (line.tag, sector))));
        let mut leads_to = |id: LineId| {
            let line = &map[id];
            match self.info.rules.special(line).map(|special| (special.effect, special)) {
                Some((Effect::Teleport(_), special)) if !takes(special.who) => None,
                Some((Effect::Teleport(Teleport::LineToLine { .. }), _)) => to_lines.remove(&line.tag),
                Some((Effect::Teleport(_), special)) => to_spots.remove(&special.tag?),
                None if is_mystery(line, &self.info.rules) => to_spots.remove(&line.tag),
                _ => None,
            }
        };
        let mut reached = vec![false; map.sectors.len()];
        while let Some(sector) = waiting.pop() {
            if !std::mem::replace(&mut reached[sector.index()], true) {
                waiting.extend(self.openings.crossings(sector).filter(|&way| passes(way)).map(|way| way.to));
                waiting.extend(
                    self.openings.space.lines_of(sector).iter().filter_map(|&line| leads_to(line)).flatten(),
                );
            }
        }
        reached
    }

    /// For each sector, whether a player might ever stand in it.
    pub(super) fn player_range(&self) -> Vec<bool> {
        let map = &self.scenario.map;
        let is_arrival = |thing: &&super::Placed| match thing.kind.category {
            Category::Player | Category::Start | Category::Runner => true,
            _ => self.is_scripted && thing.kind.stock_number == Some(TELEPORT_DESTINATION),
        };
        let mut starts: Vec<_> = self.things.iter().filter(is_arrival).map(|thing| thing.sector).collect();
        if self.is_scripted && !starts.is_empty() {
            // A script can teleport a player to any thing with an id, of a kind known here or not.
            let is_monster = |thing: &noisebox_map::Thing| self.info.kind_or_inert(&thing.kind).has_ears();
            let spots = map.things.iter().filter(|thing| thing.tag != 0 && !is_monster(thing));
            starts.extend(spots.filter_map(|spot| self.openings.space.sector_at(map, spot.at)));
            starts.extend(
                map.lines
                    .iter()
                    .filter(|line| ZDOOM_LINKS.contains(&line.special))
                    .flat_map(|line| line.sectors()),
            );
        }
        self.range(starts, &|crossing| self.can_walk(crossing, LOWEST_PLAYER), &is_for_players)
    }
}
