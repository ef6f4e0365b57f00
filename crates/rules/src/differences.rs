//! The table of rules, in words.

use crate::sectors::SectorTypes;
use crate::{GameOption, Ice, MissileImpacts, RuleSet, Rules, Sight, Stomping, Trigger, Who};

/// One matter on which two rule sets disagree, and what each says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    pub topic: &'static str,
    pub first: String,
    pub second: String,
}

/// How two rule sets differ, the most visible first.
pub fn differences(first: RuleSet, second: RuleSet) -> Vec<Difference> {
    let pairs = first.rules().facts().into_iter().zip(second.rules().facts());
    let all = pairs.map(|((topic, first), (_, second))| Difference { topic, first, second });
    all.filter(|difference| difference.first != difference.second).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "none".into() } else { items.join(", ") }
}

impl Rules {
    /// Each topic and this game's answer. Every rule set has the same topics in the same order.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let info = self.set.info();
        let lines = self.all_lines();
        let specials = lines.iter().filter_map(|recipe| self.special(&recipe.sample()));
        let open = specials.filter(|special| special.trigger == Trigger::Walk && special.who != Who::Players);
        let excluded = self.excluded_missiles.iter().filter_map(|name| info.kind_named(name));
        let silent = info.weapons().iter().filter(|weapon| !weapon.alerts);
        let mut facts = vec![
            (
                "Projectiles that set off no walk-over line",
                match (self.refuses_missiles_and_corpses, self.parameterized_specials) {
                    (true, _) => "all, but they break glass".into(),
                    (_, true) if self.all_things_activate => {
                        "all, unless a line's activation names them".into()
                    }
                    (_, true) => "those not flagged to cross lines".into(),
                    _ => list(excluded.map(|kind| kind.label.into())),
                },
            ),
            (
                "Walk-over types open to monsters and objects",
                if self.parameterized_specials {
                    "any whose activation says so".into()
                } else {
                    list(open.map(|special| special.number.to_string()))
                },
            ),
            ("Weapons that raise no alert", list(silent.map(|weapon| weapon.label.into()))),
            ("Highest step", self.step_up.normal.floor().to_string()),
            ("Deepest drop that a monster steps off", self.drop_off.floor().to_string()),
        ];
        facts.extend(self.choices().map(|(topic, answer)| (topic, answer.into())));
        facts.extend(self.switches().map(|(topic, on)| (topic, if on { "yes" } else { "no" }.into())));
        facts
    }

    fn choices(&self) -> [(&'static str, &'static str); 6] {
        let carriers = match self.sector_types {
            SectorTypes::Doom => "none",
            SectorTypes::Boom => "control lines for belts, wind, currents and point forces",
            SectorTypes::Zdoom => "Boom's control lines, the other games' sector types, and UDMF's scrollers",
            SectorTypes::Heretic => "sector types: scrollers in four directions, lava and wind",
            SectorTypes::Hexen => "sector types: scrollers in eight directions and wind",
            SectorTypes::Strife => "sector type 18, a current set by its tag",
        };
        let points = match (self.has_control_lines(), self.inverse_square_points) {
            (false, _) => "none",
            (true, false) => "move players, fading linearly",
            (true, true) => "move players, monsters and barrels, fading with the square of distance",
        };
        let impacts = match self.missile_impacts {
            _ if self.bumping_activates_lines && self.all_things_activate => "all",
            _ if self.bumping_activates_lines => "those flagged for impact",
            MissileImpacts::None => "none",
            MissileImpacts::PlayersShootAll => "the player's",
            MissileImpacts::LastLines => "anyone's, on types 46 and 182",
        };
        let stomping = match self.stomping {
            Stomping::Players if self.has(GameOption::CompTelefrag) => "players, and anything on map 30",
            Stomping::Players => "players, and the boss's monsters",
            Stomping::Flagged => "things flagged to stomp",
            Stomping::EitherIsPlayer => "players, and anything if a player is there",
        };
        let ice = match self.ice {
            Ice::None => "none",
            Ice::SectorType => "sector type 15",
            Ice::Flat(flat) => flat,
        };
        let sight = if self.sight == Sight::Blockmap { "the blockmap" } else { "the nodes" };
        [
            ("Carriers", carriers),
            ("Point forces", points),
            ("Missiles that work gun lines", impacts),
            ("Who takes an occupied teleport destination", stomping),
            ("Ice", ice),
            ("Sight finds its lines by", sight),
        ]
    }

    fn switches(&self) -> [(&'static str, bool); 30] {
        [
            ("Its line types are checked tic for tic against recordings", !self.zdoom_specials),
            ("Has Doom II's monsters", self.has_doom2_things),
            ("A one-shot line is used up even if nothing happens", self.wastes_lines),
            ("Has walk-over types above 106", self.last_walk_type > 106),
            ("Has generalized line types", self.generalized_types),
            ("Tag 0 works every untagged sector", self.tag_zero_matches()),
            ("A missile can be teleported", self.teleports_missiles),
            ("Fast moves west and south are split in two", self.splits_negative_moves),
            ("Momentum takes monsters and objects off ledges", !self.has(GameOption::CompLedgeBlock)),
            ("Objects tip off ledges", !self.has(GameOption::CompFalloff)),
            ("Items pass through solid things", self.only_solids_collide),
            ("All things pass over and under each other", self.all_pass_over),
            ("A sector's floor and ceiling can move at once", self.mover_per_plane),
            (
                "A stuck thing stops a sinking floor",
                self.has(GameOption::CompFloors) && !self.opening_planes_ignore_things,
            ),
            ("A player stuck in a wall can walk out", self.frees_stuck_players),
            ("Players slide around things", self.slides_around_things),
            ("Players steer a little in the air", self.air_thrust[0] != 0),
            ("Players jump", self.jump.is_some()),
            ("Voodoo dolls ignore the player's keys", self.dolls_ignore_input),
            ("Hard landings and splashes raise the alert", self.noisy_landings.is_some()),
            ("Deep water hides things", self.water_hides),
            ("Melee reach depends on the target's size", self.melee_range.is_none()),
            ("Has friction sectors", self.has(GameOption::VariableFriction)),
            ("Has friendly monsters", self.is_mbf()),
            ("Lines can block only players or only land monsters", self.is_mbf21() || self.zdoom_specials),
            ("Lines can block sight, shots or the use key", self.zdoom_specials),
            ("A missile that rises into the sky vanishes", self.sky_swallows_rising_missiles),
            ("Sectors can kill at once", self.is_mbf21()),
            ("Things can be morphed", self.morphs.is_some()),
            ("Monsters respawn on nightmare", self.respawn_tics.is_some()),
        ]
    }
}
