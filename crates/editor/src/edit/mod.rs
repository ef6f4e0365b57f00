//! Edits: changes to the starting scenario, each one undo step.

mod carriers;
mod clipboard;
mod contents;
mod export;
mod faces;
mod footing;
mod geometry;
mod history;
mod items;
mod rewire;
mod sounds;
mod specials;
mod story;
mod triggers;

use std::sync::Arc;

use noisebox_analysis::Selection;
use noisebox_map::{Fixed, Line, LineId, Map, Point, Sector, SectorId, Thing, ThingId, Time};
use noisebox_rules::RuleSet;
use noisebox_scenario::{
    Action, GridSettings, Label, Meaning, NamedSound, Paint, Scenario, ScenarioError, Settings, StoryStep,
    Tiles,
};
use serde::{Deserialize, Serialize};

pub use carriers::{Arrow, describe_carrier};
pub use clipboard::copy;
pub use export::for_export;
pub use faces::far_faces;
pub use history::{History, HistoryError, Step};
pub use triggers::{TriggerPlan, TriggerRequest, plan_trigger};

use crate::draw::DrawError;

/// A change to a scenario.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Edit {
    Room(Vec<Point>),
    Solid(Vec<Point>),
    Sector(Vec<Point>),
    Wall(Vec<Point>),
    Door(Vec<Point>),
    Lift(Vec<Point>),
    BlockLine(Vec<Point>),
    ToggleBlock(LineId),
    Ladder(Vec<Point>),
    /// Marks out a piece of floor, and gives it a runner's surface, a depth of water, or both.
    Footing {
        polygon: Vec<Point>,
        #[serde(default)]
        surface: Option<String>,
        #[serde(default)]
        water: Option<Fixed>,
    },
    /// A line that works the nearest door or lift.
    Trigger {
        path: Vec<Point>,
        request: TriggerRequest,
    },
    Teleporter {
        path: Vec<Point>,
        to: Point,
        angle: i32,
        monsters_only: bool,
    },
    Carrier(Arrow),
    /// Boom's deep water, so far above the sector's floor; 0 drains it.
    DeepWater(SectorId, Fixed),
    /// Gives lines a type, in the style of the rule set.
    Special {
        lines: Vec<LineId>,
        special: i32,
    },
    /// Makes lines act on what is at a place: a sector, a teleport's destination or its exit line.
    Rewire {
        lines: Vec<LineId>,
        /// The one of their sectors that it replaces.
        #[serde(default)]
        from: Option<SectorId>,
        to: Point,
    },
    Join(Vec<SectorId>),
    Flip(Vec<LineId>),
    Crop([Point; 2]),
    /// An imported map, as JSON, in place of its earlier version.
    ReplaceMap(String),

    AddThing(Box<Thing>),
    /// Moves the player's start, or adds a voodoo doll.
    Player {
        at: Point,
        angle: i32,
        doll: bool,
    },
    Paint(Paint),
    Move {
        items: Selection,
        by: Point,
    },
    Delete(Selection),
    /// What [`copy`] gave, centred on a point.
    Paste {
        text: String,
        at: Point,
    },

    SetThing(ThingId, Box<Thing>),
    /// Everything about a line but its ends and its sectors.
    SetLine(LineId, Box<Line>),
    SetSector(SectorId, Box<Sector>),
    SetPaint(u32, Paint),
    Labels(Vec<Label>),
    Title(String),
    Caption(String),
    Exercise(String),
    Steps(Vec<StoryStep>),
    Frame([Point; 2]),
    ClearFrame,
    Draggable(Vec<ThingId>),
    Rules(RuleSet),
    Patch(Vec<String>),
    RemoveDemo,
    Seed(u32),
    Settings(Settings),
    /// Everything about the grid but its paint.
    Grid(GridSettings),
    /// Changes a named sound, and whatever names it. The number after the last adds one.
    SetSound(u32, NamedSound),
    RemoveSound(u32),
    /// A new version of the tile level, as JSON. The tuning is kept.
    ImportAgain(String),
    /// What an entry of the tile level's legend means.
    SetMeaning(u32, Meaning),
    Retime(u32, Time),
    /// Turns a shot of the script. Without `from`, it leaves from where it did.
    Aim {
        cue: u32,
        #[serde(default)]
        from: Option<Point>,
        angle: Fixed,
    },
    RemoveCue(u32),
    ClearScript,
}

/// What the user should know after an edit.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Outcome {
    pub notices: Vec<String>,
    /// What to select now. None: the old selection still means the same.
    pub selection: Option<Selection>,
    /// The things that were put somewhere or given a new start, which should be seen from it.
    pub placed: Vec<ThingId>,
}

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Draw(#[from] DrawError),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    History(#[from] HistoryError),
}

fn refuse<T>(why: impl Into<String>) -> Result<T, EditError> {
    Err(EditError::Refused(why.into()))
}

/// The scenario after some edits. The one given is never changed.
pub fn apply(scenario: &Scenario, edits: Vec<Edit>) -> Result<(Scenario, Outcome), EditError> {
    let mut draft = Draft { scenario: scenario.clone(), outcome: Outcome::default() };
    for edit in edits {
        let builds = matches!(edit, Edit::Wall(_) | Edit::Solid(_) | Edit::Door(_) | Edit::Move { .. });
        let before = (builds || matches!(edit, Edit::Delete(_))).then(|| draft.scenario.map.clone());
        draft.apply(edit)?;
        before.into_iter().for_each(|before| draft.clear_walls(&before, builds));
    }
    if scenario.map.built.is_some() && draft.scenario.map.built.is_none() {
        draft.notice(
            "The geometry changed, so the map's own nodes, blockmap and reject table no longer apply. \
             Generated ones are used from now on.",
        );
    }
    draft.scenario.validate()?;
    Ok((draft.scenario, draft.outcome))
}

struct Draft {
    scenario: Scenario,
    outcome: Outcome,
}

impl Draft {
    fn apply(&mut self, edit: Edit) -> Result<(), EditError> {
        let scenario = &mut self.scenario;
        match edit {
            Edit::Room(polygon) => self.room(&polygon)?,
            Edit::Solid(polygon) => self.solid(&polygon)?,
            Edit::Sector(polygon) => self.sector(&polygon)?,
            Edit::Wall(path) => self.wall(&path)?,
            Edit::Door(polygon) => self.door(&polygon)?,
            Edit::Lift(polygon) => self.lift(&polygon)?,
            Edit::BlockLine(path) => self.block_line(&path)?,
            Edit::ToggleBlock(line) => self.toggle_block(line)?,
            Edit::Ladder(path) => self.ladder(&path)?,
            Edit::Footing { polygon, surface, water } => self.footing(&polygon, surface, water)?,
            Edit::Trigger { path, request } => self.trigger(&path, request)?,
            Edit::Teleporter { path, to, angle, monsters_only } => {
                self.teleporter(&path, to, angle, monsters_only)?
            }
            Edit::Carrier(arrow) => self.carrier(&arrow)?,
            Edit::DeepWater(sector, depth) => self.deep_water(sector, depth)?,
            Edit::Special { lines, special } => self.special(&lines, special)?,
            Edit::Rewire { lines, from, to } => self.rewire(&lines, from, to)?,
            Edit::Join(sectors) => self.join(&sectors)?,
            Edit::Flip(lines) => self.flip(&lines)?,
            Edit::Crop(corners) => self.crop(corners)?,
            Edit::ReplaceMap(json) => self.replace_map(&json)?,
            Edit::AddThing(thing) => self.add_thing(*thing)?,
            Edit::Player { at, angle, doll } => self.player(at, angle, doll)?,
            Edit::Paint(paint) => scenario.grid.paint.push(paint),
            Edit::Move { items, by } => self.shift(&items, by)?,
            Edit::Delete(items) => self.delete(&items)?,
            Edit::Paste { text, at } => self.paste(&text, at)?,
            Edit::SetThing(id, thing) => self.set_thing(id, *thing)?,
            Edit::SetLine(id, line) => {
                let old = item(&mut self.map().lines, "line", id.0)?;
                *old = Line { from: old.from, to: old.to, front: old.front, back: old.back, ..*line };
            }
            Edit::SetSector(id, sector) => *item(&mut self.map().sectors, "sector", id.0)? = *sector,
            Edit::SetPaint(index, paint) => *item(&mut scenario.grid.paint, "painted block", index)? = paint,
            Edit::Labels(labels) => scenario.labels = labels,
            Edit::Title(title) => scenario.title = title,
            Edit::Caption(caption) => scenario.caption = caption,
            Edit::Exercise(exercise) => scenario.exercise = exercise,
            Edit::Steps(steps) => scenario.steps = steps,
            Edit::Frame(frame) => scenario.frame = Some(frame),
            Edit::ClearFrame => scenario.frame = None,
            Edit::Draggable(things) => scenario.draggable = things,
            Edit::Rules(rules) => scenario.rules = rules,
            Edit::Patch(rows) => scenario.patch = rows,
            Edit::RemoveDemo => scenario.demo = None,
            Edit::Seed(seed) => scenario.seed = seed,
            Edit::Settings(settings) => scenario.settings = settings,
            Edit::Grid(mut grid) => {
                // Files are read without regard to case, so any other spelling would not survive saving.
                grid.materials.iter_mut().for_each(|material| material.name.make_ascii_lowercase());
                scenario.grid = GridSettings { paint: std::mem::take(&mut scenario.grid.paint), ..grid };
            }
            Edit::SetSound(index, sound) => self.set_sound(index, sound)?,
            Edit::RemoveSound(index) => self.remove_sound(index)?,
            Edit::ImportAgain(json) => {
                let tiles: Tiles = serde_json::from_str(&json).or_else(|error| refuse(error.to_string()))?;
                self.rebuild(noisebox_tiles::import_again(&self.scenario, tiles)?);
            }
            Edit::SetMeaning(entry, means) => {
                self.rebuild(noisebox_tiles::set_meaning(&self.scenario, entry as usize, means)?)
            }
            Edit::Retime(index, time) => {
                item(&mut scenario.script, "action", index)?.time = time;
                scenario.script.sort_by_key(|cue| cue.time);
            }
            Edit::Aim { cue, from, angle } => match &mut item(&mut scenario.script, "action", cue)?.action {
                Action::Fire(fire) => (fire.from, fire.angle) = (from.or(fire.from), Some(angle)),
                Action::Launch(launch) => (launch.from, launch.angle) = (from.unwrap_or(launch.from), angle),
                _ => return refuse("Only a shot can be aimed."),
            },
            Edit::RemoveCue(index) => {
                item(&mut scenario.script, "action", index)?;
                scenario.script.remove(index as usize);
            }
            Edit::ClearScript => scenario.script.clear(),
        }
        Ok(())
    }

    fn rebuild(&mut self, (scenario, notes): (Scenario, Vec<String>)) {
        self.scenario = scenario;
        self.outcome.notices.extend(notes);
        self.select(Selection::default());
    }

    fn map(&mut self) -> &mut Map {
        Arc::make_mut(&mut self.scenario.map)
    }

    fn rules(&self) -> &'static noisebox_rules::Rules {
        self.scenario.rules_in_force()
    }

    fn notice(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.outcome.notices.contains(&text) {
            self.outcome.notices.push(text);
        }
    }

    fn select(&mut self, selection: Selection) {
        self.outcome.selection = Some(selection);
    }
}

fn item<'a, T>(list: &'a mut [T], what: &'static str, number: u32) -> Result<&'a mut T, EditError> {
    list.get_mut(number as usize).ok_or(DrawError::Missing { what, number }.into())
}
