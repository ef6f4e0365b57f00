//! What changes only when the scenario does: its words, its grid, and what there is to fire.

use noisebox_map::{Fixed, Point, Thing, ThingId, Time};
use noisebox_rules::{Category, GameInfo, RuleSet};
use noisebox_scenario::{Label, Paint, StoryStep, View};
use noisebox_world::{Session, World};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct About {
    pub title: String,
    pub caption: String,
    pub exercise: String,
    pub rules: RuleSet,
    /// One title for each pane.
    pub panes: Vec<String>,
    #[serde(serialize_with = "View::spell_out")]
    #[cfg_attr(
        feature = "ts",
        tsify(type = "View & Required<Pick<View, \"layers\" | \"coverage\" | \"start\" | \"repeat\">>")
    )]
    pub view: View,
    pub labels: Vec<Label>,
    pub steps: Vec<StoryStep>,
    pub frame: Option<[Point; 2]>,
    /// The things that a figure's reader may drag, each with the place where it starts.
    pub draggable: Vec<(ThingId, Point)>,
    /// The same for the map's things that labels follow.
    pub followed: Vec<(ThingId, Point)>,
    pub grid: GridLayout,
    pub patches: Vec<Patch>,
    /// The time of the script's last action, or the demo's.
    pub script_end: Time,
    /// 0 without a demo.
    pub demo_end: Time,
    /// Whether the rule set has damage and an inventory to turn on.
    pub has_whole_game: bool,
    /// How many things the map has.
    pub things: usize,
    pub has_runner: bool,
    /// Whether its map was built from a tile level, whose tiles are then 64 units wide, from 0, 0 rightward and down.
    pub has_tiles: bool,
    /// The names of its sounds.
    pub sounds: Vec<String>,
    pub patrols: Vec<Patrol>,
    /// Whether it has more than sound: monsters, carriers, an imported map, a comparison of games, or
    /// triggers and shooters that are not there for a sound's sake.
    pub uses_a_game: bool,
    pub has_forces: bool,
}

/// A guard's round.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Patrol {
    pub thing: ThingId,
    /// From its start, to which it returns.
    pub places: Vec<Point>,
}

/// Where the squares lie. Z-level n starts n squares above height 0.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct GridLayout {
    pub origin: [i32; 2],
    pub square: i32,
    pub columns: i32,
    pub rows: i32,
    /// The lowest and the highest.
    pub levels: [i32; 2],
    /// The seconds between steps.
    pub step: f64,
    /// The levels that a sound loses in each.
    pub loss: f64,
    pub echo: bool,
}

/// A block of paint, as it is drawn.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Patch {
    pub corners: [Point; 2],
    /// The lowest and highest z-level that it covers.
    pub levels: [i32; 2],
    pub whole_height: bool,
    pub dampening: u8,
    pub amplification: u16,
    /// The material that fills it, or empty for air.
    pub solid: String,
}

/// One entry of a picker.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Choice {
    pub name: String,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub group: Option<&'static str>,
}

impl Choice {
    pub fn new(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self { name: name.into(), label: label.into(), group: None }
    }
}

/// `world` is one of the session's.
pub fn about(session: &Session, world: &World) -> About {
    let scenario = world.scenario();
    let frame = world.acoustics().frame();
    let levels = [frame.lowest, frame.highest];
    let patch = |paint: &Paint| {
        // It holds the squares whose centres are in it.
        let half = Fixed::units(frame.square) >> 1;
        let low = paint.bottom.map_or(levels[0], |bottom| frame.level_at(bottom + half - Fixed(1)));
        let high = paint.top.map_or(levels[1], |top| frame.level_at(top - half - Fixed(1))).max(low);
        Patch {
            corners: [paint.from, paint.to],
            levels: [low, high],
            whole_height: low <= levels[0] && high >= levels[1],
            dampening: paint.dampening,
            amplification: paint.amplification,
            solid: paint.solid.clone(),
        }
    };
    let variant = session.variant().cloned();
    let titles = variant.clone().unwrap_or_default();
    let has_forces = world.level().forces().into_iter().next().is_some();
    let is_monster = |thing: &Thing| {
        world.level().info().kind(&thing.kind).is_some_and(|kind| kind.category == Category::Monster)
    };
    let things = &scenario.map.things;
    let is_about_triggers = !things.iter().any(|thing| thing.emits.is_some() || thing.body.is_some())
        && (things.iter().any(|thing| thing.shoots.is_some())
            || scenario.map.lines.iter().any(|line| line.tag != 0 || line.args != [0; 5]));
    let with_start = |id: ThingId| Some((id, scenario.map.things.get(id.index())?.at));
    let demo_end = scenario.demo.as_ref().map_or(Time::ZERO, |demo| demo.length());
    About {
        title: scenario.title.clone(),
        caption: scenario.caption.clone(),
        exercise: scenario.exercise.clone(),
        rules: scenario.rules,
        panes: (session.panes().iter().enumerate())
            .map(|(index, pane)| titles.title(pane.world().scenario(), index > 0))
            .collect(),
        view: View { compare: variant, ..scenario.view.clone() },
        labels: scenario.labels.clone(),
        steps: scenario.steps.clone(),
        frame: scenario.frame,
        draggable: scenario.draggable.iter().copied().filter_map(with_start).collect(),
        followed: scenario.labels.iter().filter_map(|label| with_start(label.follows?)).collect(),
        grid: GridLayout {
            origin: frame.origin,
            square: frame.square,
            columns: frame.columns,
            rows: frame.rows,
            levels,
            step: scenario.grid.step_time().seconds(),
            loss: scenario.grid.loss,
            echo: scenario.grid.echo,
        },
        patches: scenario.grid.paint.iter().map(patch).collect(),
        script_end: scenario.script.last().map_or(Time::ZERO, |cue| cue.time).max(demo_end),
        demo_end,
        has_whole_game: world.level().rules().has_state_tables(),
        uses_a_game: has_forces
            || !scenario.map.name.is_empty()
            || things.iter().any(is_monster)
            || is_about_triggers
            || titles.rules.is_some(),
        has_forces,
        things: things.len(),
        has_runner: !world.runners().is_empty(),
        has_tiles: scenario.tiles.is_some(),
        sounds: scenario.grid.sounds.iter().map(|sound| sound.name.clone()).collect(),
        patrols: scenario.map.thing_ids().zip(&scenario.map.things).filter_map(patrol).collect(),
    }
}

fn patrol((thing, source): (ThingId, &Thing)) -> Option<Patrol> {
    let stops = &source.guard.as_ref().filter(|guard| !guard.patrol.is_empty())?.patrol;
    Some(Patrol { thing, places: [source.at].into_iter().chain(stops.iter().copied()).collect() })
}

pub fn weapons(info: &GameInfo) -> Vec<Choice> {
    let label = |label: &str, alerts| if alerts { label.to_owned() } else { format!("{label} (silent)") };
    info.weapons().iter().map(|weapon| Choice::new(weapon.name, label(weapon.label, weapon.alerts))).collect()
}

pub fn missiles(info: &GameInfo) -> Vec<Choice> {
    info.missiles().map(|kind| Choice::new(kind.name, kind.label)).collect()
}
