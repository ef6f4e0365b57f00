//! The checks on a scenario that its types cannot make.
//!
//! A name needs to exist in some game, not in the scenario's own: changing the rule set keeps everything.

use noisebox_map::{Point, Thing, ThingKind};
use noisebox_rules::{GameInfo, RuleSet};

use crate::{Action, Scenario, ScenarioError, StoryStep, validate_runners};

impl Scenario {
    pub const MAX_CUES: usize = 200_000;
    pub const MAX_LABELS: usize = 1000;
    pub const MAX_STEPS: usize = 100;
    pub const MAX_RUNNERS: usize = 64;
    /// In bytes, for a title, a caption or a label.
    pub const MAX_TEXT: usize = 10_000;

    /// Checks the limits, the ranges and the names.
    pub fn validate(&self) -> Result<(), ScenarioError> {
        let Self { map, settings, .. } = self;
        within("noisebox", require(self.version == Self::VERSION, "the format version must be 1"))?;
        map.validate()?;
        self.grid.validate()?;
        validate_runners(map)?;

        let texts = self
            .labels
            .iter()
            .map(|label| &label.text)
            .chain(self.steps.iter().map(|step| &step.caption))
            .chain([&self.title, &self.caption, &self.exercise]);
        let runners = map.things.iter().filter(|thing| is_runner(thing)).count();
        for (what, count, limit) in [
            ("actions in its script", self.script.len(), Self::MAX_CUES),
            ("rows in its patch", self.patch.len(), Self::MAX_CUES),
            ("labels", self.labels.len(), Self::MAX_LABELS),
            ("steps", self.steps.len(), Self::MAX_STEPS),
            ("runners", runners, Self::MAX_RUNNERS),
            (
                "bytes in one title, caption or label",
                texts.map(String::len).max().unwrap_or(0),
                Self::MAX_TEXT,
            ),
        ] {
            if count > limit {
                return Err(ScenarioError::TooMany { what, limit });
            }
        }

        within("settings", require((1..=5).contains(&settings.skill), "skill must be from 1 to 5"))?;
        // Any of Doom's rule sets will do, since the patch is kept when the rule set changes.
        within("the patch", RuleSet::Mbf21.patched(&self.patch).map(drop))?;
        within("settings", weapon(&settings.weapon))?;
        let custom = &settings.custom_weapon;
        within("the custom weapon", missile(&custom.missile).and(volume(custom.volume, 0)))?;
        within("the custom weapon", require(custom.repeat > 0, "repeat must be at least 1"))?;
        within("view", area(self.view.area))?;
        within("frame", area(self.frame))?;
        within("draggable", exist("thing", self.draggable.iter().map(|id| id.index()), map.things.len()))?;
        for (number, step) in (1..).zip(&self.steps) {
            self.check_step(step).or_else(|cause| within(&format!("step {number}"), Err(cause)))?;
        }
        within("the tile level", self.tiles.iter().try_for_each(|tiles| tiles.validate()))?;
        if let Some(index) = map.sectors.iter().position(|sector| sector.step_volume > Some(20)) {
            return within(&format!("sector {index}"), Err("step_volume must be from 0 to 20".into()));
        }
        for (index, thing) in map.things.iter().enumerate() {
            self.check_thing(thing).or_else(|cause| within(&format!("thing {index}"), Err(cause)))?;
        }
        for (index, cue) in self.script.iter().enumerate() {
            let place = || format!("action {index} of the script, at {} s", cue.time);
            self.check_action(&cue.action).or_else(|cause| within(&place(), Err(cause)))?;
        }
        Ok(())
    }

    /// A step may highlight a thing that is made during play, so any thing's number is allowed.
    fn check_step(
        &self,
        StoryStep { highlight, view, projectile_table, .. }: &StoryStep,
    ) -> Result<(), String> {
        exist("line", highlight.lines.iter().map(|line| line.index()), self.map.lines.len())?;
        exist("sector", highlight.sectors.iter().map(|sector| sector.index()), self.map.sectors.len())?;
        exist("label", highlight.labels.iter().map(|&label| label as usize), self.labels.len())?;
        require(projectile_table.len() <= RuleSet::ALL.len(), "its table lists more games than there are")?;
        area(view.as_ref().and_then(|view| view.area))
    }

    #[doc(hidden)]
    pub fn check_action(&self, action: &Action) -> Result<(), String> {
        match action {
            Action::Noise(noise) => volume(noise.volume, 0).and(self.grid.check_sound(&noise.sound)),
            Action::Throw(throw) => require(!throw.sound.is_empty(), "a throw must name its sound")
                .and(self.grid.check_sound(&throw.sound)),
            Action::Fire(fire) => weapon(&fire.weapon),
            Action::Weapon(name) => weapon(name),
            Action::Launch(launch) => missile(&launch.missile),
            Action::Steer(steer) => {
                let directions = [steer.forward, steer.side, steer.turn];
                require(directions.iter().all(|way| (-1..=1).contains(way)), "a direction must be -1, 0 or 1")
            }
            Action::Open(sector) | Action::Shut(sector) if sector.index() >= self.map.sectors.len() => {
                Err(format!("there is no sector {sector}"))
            }
            Action::SetOff(line) if line.index() >= self.map.lines.len() => {
                Err(format!("there is no line {line}"))
            }
            Action::Spawn(thing) => {
                require(!is_runner(thing), "a runner cannot be spawned; place it on the map")?;
                self.check_thing(thing)
            }
            Action::Drive(drive) if !self.map.things.get(drive.thing.index()).is_some_and(is_runner) => {
                Err(format!("thing {} is not a runner", drive.thing))
            }
            Action::Drive(drive) => drive.validate().map_err(|error| error.to_string()),
            _ => Ok(()),
        }
    }

    fn check_thing(&self, thing: &Thing) -> Result<(), String> {
        if let ThingKind::Name(name) = &thing.kind {
            known("kind of thing", name, &|info| info.kind_named(name).is_some())?;
        }
        require(thing.runs.is_none() || is_runner(thing), "only a runner has \"runs\"")?;
        if let Some(body) = &thing.body {
            self.grid.validate_body(body, &|| "its body".to_owned()).map_err(|error| error.to_string())?;
        }
        thing
            .emits
            .iter()
            .try_for_each(|emits| volume(emits.volume, 1).and(self.grid.check_sound(&emits.sound)))?;
        if let Some(guard) = &thing.guard {
            require(is_creature(thing), "only a creature can be a guard")?;
            require((1..=1000).contains(&guard.speed), "a guard's speed must be from 1 to 1000")?;
            require(guard.patrol.len() <= 1000, "a patrol has at most 1000 places")?;
            require(guard.name.len() <= 100, "a guard's name has at most 100 bytes")?;
        }
        thing.shoots.iter().try_for_each(|shoots| missile(&shoots.missile))
    }
}

pub fn is_runner(thing: &Thing) -> bool {
    matches!(&thing.kind, ThingKind::Name(name) if name.eq_ignore_ascii_case("runner"))
}

pub fn is_creature(thing: &Thing) -> bool {
    matches!(&thing.kind, ThingKind::Name(name) if name.eq_ignore_ascii_case("creature"))
}

fn within(place: &str, checked: Result<(), String>) -> Result<(), ScenarioError> {
    checked.map_err(|cause| ScenarioError::Invalid { place: place.to_owned(), cause })
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn exist(what: &str, mut numbers: impl Iterator<Item = usize>, count: usize) -> Result<(), String> {
    numbers
        .find(|&number| number >= count)
        .map_or(Ok(()), |number| Err(format!("there is no {what} {number}")))
}

fn area(corners: Option<[Point; 2]>) -> Result<(), String> {
    let is_in_order = corners.is_none_or(|[low, high]| low.x < high.x && low.y < high.y);
    require(is_in_order, "area must be the south-west corner, then the north-east one")
}

fn volume(volume: u8, least: u8) -> Result<(), String> {
    if (least..=20).contains(&volume) {
        Ok(())
    } else {
        Err(format!("volume must be from {least} to 20, not {volume}"))
    }
}

fn weapon(name: &str) -> Result<(), String> {
    known("weapon", name, &|info| info.weapon(name).is_some())
}

fn missile(name: &str) -> Result<(), String> {
    known("projectile", name, &|info| info.missile(name).is_some())
}

fn known(what: &str, name: &str, has: &dyn Fn(&GameInfo) -> bool) -> Result<(), String> {
    // Together these games have every name.
    let games = [RuleSet::Mbf, RuleSet::Heretic, RuleSet::Hexen, RuleSet::Strife];
    if games.iter().any(|set| has(set.info())) {
        Ok(())
    } else {
        Err(format!("no game has a {what} named \"{name}\""))
    }
}
