//! One-shot lines that a monster's missile can use up.

use noisebox_map::LineId;
use noisebox_rules::{ActorFlag, ActorType, Effect, Special, Trigger, Who};

use super::areas::Area;
use super::roaming::is_for_monsters;
use super::survey::{Survey, grouped};
use crate::explain::{Note, agreeing, ascending, listed, named};

impl Survey<'_> {
    /// One note for each line type.
    pub(super) fn missile_lines(&self) -> Vec<Note> {
        if self.scenario.settings.refuse_missiles {
            return Vec::new();
        }
        let (map, visited) = (&self.scenario.map, self.sure_player_range());
        // Monsters fire only at a player, so a line in a closet is safe. Hexen's projectile lines are meant for it.
        let is_exposed = |&(line, special): &(LineId, Special)| {
            special.trigger == Trigger::Walk
                && !special.repeats
                && matches!(special.who, Who::Anyone | Who::NonPlayers)
                && map[line].back.is_some()
                && self.facts.areas.along(line).all(|area| visited[area])
        };
        let specials = map.line_ids().filter_map(|line| Some((line, self.info.rules.special(&map[line])?)));
        let exposed: Vec<_> = specials.filter(is_exposed).collect();
        let mut threats = Vec::new();
        for monsters in grouped(self.things().map(|thing| (thing.kind.name, thing))).into_values() {
            let monster = monsters[0].kind;
            let missile = monster.fires.and_then(|name| self.info.missile(name));
            let Some(missile) =
                missile.filter(|missile| exposed.iter().any(|(_, special)| self.uses_up(special, missile)))
            else {
                continue;
            };
            let in_range =
                self.line_of_fire(monsters.iter().map(|thing| thing.area).collect(), monster, missile);
            let hit = exposed.iter().filter(|(line, special)| {
                self.uses_up(special, missile) && self.facts.areas.along(*line).all(|area| in_range[area])
            });
            threats.extend(hit.map(|&(line, special)| (special.number, (line, special, monster.label))));
        }
        let note = |threats: Vec<(LineId, Special, &str)>| {
            let (lines, special) = (ascending(threats.iter().map(|threat| threat.0)), threats[0].1);
            let monsters = listed(&ascending(threats.iter().map(|threat| threat.2)));
            let outcome = match special.effect {
                Effect::Teleport(_) => {
                    format!("{} never teleport anyone", agreeing(&lines, "It will then", "They will then"))
                }
                _ => "That sets it off early, and never again".into(),
            };
            let message = format!(
                "Under {}, a missile from the map's {monsters} can use up {}: {}. {outcome}.",
                self.scenario.rules.label(),
                named("line", &lines),
                special.describe(),
            );
            Note::new(message).lines(lines)
        };
        grouped(threats).into_values().map(note).collect()
    }

    fn uses_up(&self, special: &Special, missile: &ActorType) -> bool {
        let teleports = self.info.rules.teleports_missiles && !missile.is(ActorFlag::NoTeleport);
        self.info.rules.may_cross(special, missile).is_ok()
            && (self.info.rules.wastes_lines || teleports || !matches!(special.effect, Effect::Teleport(_)))
    }

    /// The areas that monsters can get to, and those that their missiles can fly to from there.
    fn line_of_fire(&self, starts: Vec<Area>, monster: &ActorType, missile: &ActorType) -> Vec<bool> {
        let walked = self.range(starts, &|way| self.surely_walks(way, monster), &is_for_monsters);
        let stands = (0..walked.len()).filter(|&area| walked[area]).collect();
        self.range(stands, &|way| self.can_fit(way, missile.height), &|_| false)
    }
}
