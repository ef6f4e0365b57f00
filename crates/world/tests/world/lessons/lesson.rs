//! Opens a lesson, changes it by the editor's own edits, and plays it.

use std::fs;
use std::path::PathBuf;

use noisebox_editor::edit::{self, Edit};
use noisebox_events::{Waking, What};
use noisebox_map::{Fixed, Line, LineId, Point, Sector, SectorId, Space, Thing, ThingId};
use noisebox_rules::Refusal;
use noisebox_scenario::{Cue, GridSettings, WakeBy};
use noisebox_world::{Event, Scenario, Time, World};

pub fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn lesson(name: &str) -> Lesson {
    let text = fs::read_to_string(in_repository(&format!("web/lessons/{name}.json"))).unwrap();
    Lesson(Scenario::read(&text).unwrap_or_else(|error| panic!("{name}: {error}")))
}

pub fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds).unwrap()
}

pub fn point([x, y]: [i32; 2]) -> Point {
    Point::units(x, y)
}

pub struct Lesson(pub Scenario);

impl Lesson {
    /// Plays one turn of its loop.
    pub fn play(&self) -> Played {
        self.play_to(self.0.view.repeat.seconds())
    }

    pub fn play_to(&self, time: f64) -> Played {
        let mut world = World::new(self.0.clone().into()).unwrap();
        world.run_to(seconds(time));
        Played { events: world.take_events().collect(), world }
    }

    /// The second pane of its comparison.
    pub fn compared(&self) -> Self {
        Self(self.0.view.compare.as_ref().expect("a comparison").of(&self.0))
    }

    pub fn with(&self, edit: Edit) -> Self {
        Self(edit::apply(&self.0, vec![edit]).unwrap().0)
    }

    /// With an action after the script's own of the same time.
    pub fn acting(&self, time: f64, action: &str) -> Self {
        let mut scenario = self.0.clone();
        scenario.script.push(Cue { time: seconds(time), action: serde_json::from_str(action).unwrap() });
        scenario.script.sort_by_key(|cue| cue.time);
        Self(scenario)
    }

    pub fn sector_at(&self, at: [i32; 2]) -> SectorId {
        Space::new(&self.0.map).sector_containing(&self.0.map, point(at)).expect("a floor")
    }

    pub fn line_at(&self, at: [i32; 2]) -> LineId {
        Space::new(&self.0.map).nearest_line(&self.0.map, point(at), Fixed::units(2)).expect("a line")
    }

    pub fn with_sector(&self, at: [i32; 2], change: impl FnOnce(&mut Sector)) -> Self {
        let id = self.sector_at(at);
        self.with(Edit::SetSector(id, changed(&self.0.map[id], change).into()))
    }

    pub fn with_line(&self, at: [i32; 2], change: impl FnOnce(&mut Line)) -> Self {
        let id = self.line_at(at);
        self.with(Edit::SetLine(id, changed(&self.0.map[id], change).into()))
    }

    pub fn with_thing(&self, id: u32, change: impl FnOnce(&mut Thing)) -> Self {
        self.with(Edit::SetThing(ThingId(id), changed(&self.0.map[ThingId(id)], change).into()))
    }

    pub fn with_grid(&self, change: impl FnOnce(&mut GridSettings)) -> Self {
        self.with(Edit::Grid(changed(&self.0.grid, change)))
    }

    pub fn woken_by(&self, model: WakeBy) -> Self {
        self.with(Edit::Settings(changed(&self.0.settings, |settings| settings.wake_by = model)))
    }

    /// How fast a thing goes between two times, in units a second.
    pub fn speed(&self, thing: u32, from: f64, to: f64) -> f64 {
        let [[x0, y0], [x1, y1]] = [from, to].map(|time| self.play_to(time).moved(thing));
        (x1 - x0).hypot(y1 - y0) / (to - from)
    }
}

fn changed<T: Clone>(old: &T, change: impl FnOnce(&mut T)) -> T {
    let mut new = old.clone();
    change(&mut new);
    new
}

pub struct Played {
    pub world: World,
    pub events: Vec<Event>,
}

impl Played {
    /// The events with this name.
    pub fn all(&self, name: &str) -> Vec<&Event> {
        self.events.iter().filter(|event| event.what.name() == name).collect()
    }

    pub fn times(&self, name: &str) -> Vec<f64> {
        self.all(name).iter().map(|event| event.time.seconds()).collect()
    }

    /// The things that events with this name are about, each once and in order of number.
    pub fn who(&self, name: &str) -> Vec<u32> {
        let mut things: Vec<_> =
            self.all(name).iter().filter_map(|event| Some(event.subject.thing?.0)).collect();
        things.sort_unstable();
        things.dedup();
        things
    }

    /// What is said about one thing, and when.
    pub fn about(&self, thing: u32) -> impl Iterator<Item = (f64, &What)> {
        let events = self.events.iter().filter(move |event| event.subject.thing == Some(ThingId(thing)));
        events.map(|event| (event.time.seconds(), &event.what))
    }

    pub fn waking(&self, thing: u32) -> (f64, Waking) {
        let mut wakings = self.about(thing).filter_map(|(time, what)| match what {
            What::Woke { why, .. } => Some((time, *why)),
            _ => None,
        });
        wakings.next().expect("that it wakes")
    }

    /// The kinds of thing that set off lines, in order of time.
    pub fn set_off_lines(&self) -> Vec<&'static str> {
        let kinds = self.events.iter().filter_map(|event| match event.what {
            What::LineFired { kind, .. } => Some(kind),
            _ => None,
        });
        kinds.collect()
    }

    pub fn refusals(&self) -> Vec<(&'static str, Refusal)> {
        let refusals = self.events.iter().filter_map(|event| match event.what {
            What::LineRefused { kind, why, .. } => Some((kind, why)),
            _ => None,
        });
        refusals.collect()
    }

    /// How far east and north of its start a thing of the map is.
    pub fn moved(&self, thing: u32) -> [f64; 2] {
        let id = ThingId(thing);
        (self.world.level().thing(id).unwrap().at - self.world.map()[id].at).to_f64()
    }

    /// Which of the map's things are no longer where they started.
    pub fn movers(&self) -> Vec<u32> {
        self.world.map().thing_ids().map(|id| id.0).filter(|&id| self.moved(id) != [0.0; 2]).collect()
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}
