//! What a mapper wants to know after a playtest: who woke, who never came, and what set off which line.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use noisebox_events::{Event, EventId, Waking, What, capitalised};
use noisebox_map::{LineId, SectorId, ThingId, Time};
use noisebox_rules::Category;
use noisebox_scenario::{Scenario, ScenarioError, WakeBy};
use noisebox_world::World;
use serde::Serialize;

use crate::explain::{Note, play_caveats};
use crate::{Placed, Selection};

/// How often awake monsters are asked whether they have the player in sight.
const LOOK_EVERY: Time = Time(8 * Time::TIC.0);

/// The most alerts that are remembered. A monster that an older one wakes is said to have heard "a noise".
const MAX_ALERTS: usize = 100_000;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Summary {
    /// How much of the scenario it covers.
    pub until: Time,
    /// In order of time. Monsters that one thing woke are listed together.
    pub woke: Vec<Moment>,
    pub never_woke: Vec<Placed>,
    /// They woke, but were never in sight of the player, and never attacked or died.
    pub never_arrived: Vec<Placed>,
    /// Lines that something other than the player set off, each at its first time.
    pub lines: Vec<Moment>,
    /// How many monsters woke, never woke and never arrived.
    pub counts: [usize; 3],
    /// What it leaves out, since that is not simulated or not known.
    pub caveats: Vec<Note>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Moment {
    pub time: Time,
    pub message: String,
    pub place: Selection,
}

#[derive(Clone, Copy)]
struct Monster {
    kind: &'static str,
    home: SectorId,
    has_woken: bool,
    has_arrived: bool,
}

/// Monsters that woke for one reason, from a time on.
struct Wave {
    time: Time,
    why: String,
    things: Vec<ThingId>,
}

/// Plays a scenario on its own, a piece at a time, and keeps only what a [`Summary`] needs.
pub struct Summariser {
    original: Arc<Scenario>,
    world: World,
    monsters: BTreeMap<ThingId, Monster>,
    waves: Vec<Wave>,
    /// Each alert's time and maker.
    alerts: BTreeMap<EventId, (Time, Option<ThingId>)>,
    lines: BTreeMap<(LineId, &'static str), (Moment, usize)>,
    next_look: Time,
}

impl Summariser {
    pub fn new(original: Arc<Scenario>) -> Result<Self, ScenarioError> {
        let mut scenario = Scenario::clone(&original);
        if scenario.settings.wake_by == WakeBy::Flood {
            // The grid then decides nothing, so its sounds may as well end at once.
            (scenario.grid.loss, scenario.grid.echo) = (20.0, false);
        }
        let world = World::new(Arc::new(scenario))?;
        let level = world.level();
        let monsters = level.things().filter(|actor| level.type_of(actor).category == Category::Monster);
        let monsters = monsters.map(|actor| {
            let kind = level.type_of(actor).label;
            (actor.id, Monster { kind, home: actor.sector, has_woken: false, has_arrived: false })
        });
        let (monsters, waves, alerts, lines) =
            (monsters.collect(), Vec::new(), BTreeMap::new(), BTreeMap::new());
        Ok(Self { original, world, monsters, waves, alerts, lines, next_look: Time::ZERO })
    }

    /// Whether it can go on to this scenario's summary up to a time.
    pub fn is_for(&self, scenario: &Arc<Scenario>, until: Time) -> bool {
        Arc::ptr_eq(&self.original, scenario) && self.world.now() <= until
    }

    /// Does a piece of the work, and returns whether it has reached the time.
    pub fn advance_toward(&mut self, until: Time) -> bool {
        let goal = until.min(self.next_look);
        let has_arrived = self.world.advance_toward(goal);
        let events: Vec<_> = self.world.take_events().collect();
        events.iter().for_each(|event| self.note(event, &events));
        if has_arrived && goal == self.next_look {
            self.next_look = Time(goal.0.saturating_add(LOOK_EVERY.0));
            let level = self.world.level();
            for (&id, monster) in self.monsters.iter_mut().filter(|entry| entry.1.has_woken) {
                monster.has_arrived = monster.has_arrived || level.is_in_sight_of_player(id);
            }
        }
        has_arrived && goal == until
    }

    fn name(&self, id: ThingId) -> String {
        let level = self.world.level();
        match level.thing_even_if_removed(id).map(|actor| level.type_of(actor)) {
            _ if self.is_player(id) => "the player".into(),
            Some(kind) if kind.category == Category::Player => format!("voodoo doll {}", id.0),
            kind => format!("{} {}", kind.map_or("thing", |kind| kind.label), id.0),
        }
    }

    fn is_player(&self, id: ThingId) -> bool {
        self.world.level().player().is_some_and(|player| player.id == id)
    }

    fn note(&mut self, event: &Event, beside: &[Event]) {
        if let What::Alert { .. } = event.what {
            if self.alerts.len() == MAX_ALERTS {
                self.alerts.pop_first();
            }
            self.alerts.insert(event.id, (event.time, event.subject.thing));
        }
        let Some(thing) = event.subject.thing else { return };
        match (&event.what, event.subject.line) {
            (&What::Woke { why, .. }, _) => {
                let Some(monster) = self.monsters.get_mut(&thing).filter(|monster| !monster.has_woken) else {
                    return;
                };
                monster.has_woken = true;
                let why = self.reason(why, event.cause, beside);
                // A monster looks a few times a second, so those that one cause wakes do so close together.
                let is_recent = |wave: &&mut Wave| event.time.0 - wave.time.0 <= Time::SECOND.0 / 2;
                match self.waves.iter_mut().rev().take_while(is_recent).find(|wave| wave.why == why) {
                    Some(wave) => wave.things.push(thing),
                    None => self.waves.push(Wave { time: event.time, why, things: vec![thing] }),
                }
            }
            (What::Shot { .. } | What::Killed { .. }, _) => {
                self.monsters.entry(thing).and_modify(|monster| monster.has_arrived = true);
            }
            (&What::LineFired { kind, special, .. }, Some(line)) if !self.is_player(thing) => {
                if let Some((_, times)) = self.lines.get_mut(&(line, kind)) {
                    return *times += 1;
                }
                let who = capitalised(self.name(thing));
                let message = format!("{who} set off line {}: {}", line.0, special.describe());
                let place = Selection::of_lines(vec![line]);
                self.lines.insert((line, kind), (Moment { time: event.time, message, place }, 1));
            }
            _ => {}
        }
    }

    /// What follows the monsters' names.
    fn reason(&self, why: Waking, cause: Option<EventId>, beside: &[Event]) -> String {
        let noise = || match cause.and_then(|cause| self.alerts.get(&cause)) {
            Some(&(time, Some(maker))) => format!("{} at {time} s", self.name(maker)),
            Some((time, None)) => format!("the noise at {time} s"),
            None => "a noise".into(),
        };
        match why {
            Waking::Heard => format!("heard {}", noise()),
            Waking::AmbushSaw => format!("heard {} in ambush, and then saw its source", noise()),
            Waking::Saw => "saw the player".into(),
            Waking::Hurt => {
                let place =
                    cause.and_then(|cause| beside.binary_search_by_key(&cause, |event| event.id).ok());
                match place.map(|place| &beside[place].what) {
                    Some(What::Hit { by: Some((_, id)), .. }) => {
                        format!("took a hit from {}", self.name(*id))
                    }
                    _ => "took a hit".into(),
                }
            }
            Waking::Grid => "heard a sound on the grid".into(),
            other => format!("woke: {}", other.describe()),
        }
    }

    /// "Imp 3, demon 7", or for more of them "12 monsters (9 × imp, 3 × demon)".
    fn names(&self, things: &[ThingId]) -> String {
        let kinds = things.iter().map(|id| self.monsters[id].kind);
        if things.len() <= 3 {
            let named: Vec<_> = kinds.zip(things).map(|(kind, id)| format!("{kind} {}", id.0)).collect();
            return capitalised(named.join(", "));
        }
        let count = |kind| format!("{} × {kind}", kinds.clone().filter(|other| *other == kind).count());
        let counts: Vec<_> = kinds.clone().collect::<BTreeSet<_>>().into_iter().map(count).collect();
        format!("{} monsters ({})", things.len(), counts.join(", "))
    }

    /// Some of the monsters, by the sector that they started in.
    fn by_home(&self, is_wanted: impl Fn(&Monster) -> bool) -> Vec<Placed> {
        let mut homes = BTreeMap::<_, Vec<_>>::new();
        for (&id, monster) in self.monsters.iter().filter(|entry| is_wanted(entry.1)) {
            homes.entry(monster.home).or_default().push(id);
        }
        let placed = |(home, things): (SectorId, Vec<_>)| Placed {
            message: format!("{}, from sector {}", self.names(&things), home.0),
            place: Selection::of_things(things),
        };
        homes.into_iter().map(placed).collect()
    }

    /// The summary of what has been played.
    pub fn summary(&self) -> Summary {
        let woke = self.waves.iter().map(|Wave { time, why, things }| Moment {
            time: *time,
            message: format!("{} {why}", self.names(things)),
            place: Selection::of_things(things.clone()),
        });
        let counted = |(moment, times): &(Moment, usize)| match times {
            1 => moment.clone(),
            _ => Moment { message: format!("{} ({times} times in all)", moment.message), ..moment.clone() },
        };
        let mut lines: Vec<_> = self.lines.values().map(counted).collect();
        lines.sort_by_key(|moment| moment.time);
        let never_woke = self.by_home(|monster| !monster.has_woken && !monster.has_arrived);
        let never_arrived = self.by_home(|monster| monster.has_woken && !monster.has_arrived);
        let count = |list: &[Placed]| list.iter().map(|placed| placed.place.things.len()).sum();
        let counts = [
            self.waves.iter().map(|wave| wave.things.len()).sum(),
            count(&never_woke),
            count(&never_arrived),
        ];
        Summary {
            until: self.world.now(),
            woke: woke.collect(),
            never_woke,
            never_arrived,
            lines,
            counts,
            caveats: play_caveats(&self.world),
        }
    }
}
