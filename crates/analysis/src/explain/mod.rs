//! Answers to "why?" and "why not?". They only read a world, and never change what happens in it.

mod answer;
mod causes;
mod difference;
mod doll;
mod forecast;
mod grid;
mod hearing;
mod join;
mod machinery;
mod openings;
mod parts;
mod route;
mod seal;
mod trace;
mod travel;
mod trial;
mod unknowns;
mod waking;

use std::fmt::Display;
use std::sync::Arc;

use noisebox_acoustics::Preview;
use noisebox_events::EventId;
use noisebox_map::{Heights, LineId, Point, SectorId};
use noisebox_rules::{Mover, movers};
use noisebox_scenario::Scenario;
use noisebox_world::World;

pub use answer::{
    Answer, Forecast, ForecastStep, Hearing, Leg, Note, Obstacle, Reach, Route, SoundLoss, SoundRoute, Stop,
};
pub use causes::{Filter, chain};
pub use difference::{Divergence, first_difference};
pub use grid::{Heard, PeakField, SoundTable, Square, TableRow, loudness_at, tile_level_json};
pub use join::{Join, changes_on_joining};
pub use openings::{Openings, Spot};
pub use parts::Parts;
pub use seal::Unsealable;
pub use travel::Travel;
pub use trial::Trial;
pub use unknowns::play_caveats;

pub(crate) use openings::{Crossing, Gap};
pub(crate) use travel::BOSS_TAGS;
pub(crate) use unknowns::{Portals, is_mystery, may_have_scripts, name_unknown, outside};

/// Answers questions about the timelines of one scenario, and caches what is slow to work out.
pub struct Explainer {
    scenario: Arc<Scenario>,
    travel: Travel,
    parts: Parts,
    /// The sector heights at the time of an alert.
    past: Option<(EventId, Option<Vec<Heights>>)>,
    /// Which sectors are doors and lifts.
    movers: Vec<Option<Mover>>,
    /// Made when a sound is first tried.
    preview: Option<Box<Preview>>,
    /// The last sound of the past that was followed to a listener.
    traced: Option<grid::Traced>,
    /// What lies ahead of the last voodoo doll that was asked about.
    outlook: Option<doll::Outlook>,
}

impl Explainer {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let (travel, parts) = (Travel::of(&scenario.map, &scenario.info()), Parts::of(&scenario.map));
        let movers = movers(&scenario.map, scenario.rules_in_force());
        Self { scenario, travel, parts, past: None, movers, preview: None, traced: None, outlook: None }
    }

    pub fn is_for(&self, scenario: &Arc<Scenario>) -> bool {
        Arc::ptr_eq(&self.scenario, scenario)
    }

    /// A world's openings as they are now.
    pub fn openings<'a>(&'a self, world: &'a World) -> Openings<'a> {
        Openings::new(world.map(), world.space(), world.level().heights(), &self.travel, &self.parts)
    }

    /// As [`Openings::seal`]. With `doors_open`, the doors that were opened by hand count too.
    pub fn seal(
        &self,
        world: &World,
        shot: SectorId,
        listener: SectorId,
        doors_open: bool,
    ) -> Result<Vec<LineId>, Unsealable> {
        let travel = self.travel.clone().with_script(&self.scenario.script);
        Openings::new(world.map(), world.space(), world.level().heights(), &travel, &self.parts)
            .seal(shot, listener, doors_open)
    }
}

pub(crate) fn ascending<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// "a, b and c", or "a, b, c, d, e, f and 3 more".
pub(crate) fn listed(items: &[impl Display]) -> String {
    const SHOWN: usize = 6;
    let shown = if items.len() > SHOWN + 1 { SHOWN } else { items.len() };
    let mut words: Vec<_> = items[..shown].iter().map(ToString::to_string).collect();
    words.extend((shown < items.len()).then(|| format!("{} more", items.len() - shown)));
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} and {last}", words.join(", ")) }
}

/// "line 4", or "lines 4 and 7".
pub(crate) fn named(noun: &str, ids: &[impl Display]) -> String {
    format!("{noun}{} {}", if ids.len() == 1 { "" } else { "s" }, listed(ids))
}

/// The word that agrees with a list.
pub(crate) fn agreeing<'a, T>(items: &[T], one: &'a str, many: &'a str) -> &'a str {
    if items.len() == 1 { one } else { many }
}

/// Pictures and distances are worked out in plain map units.
type Place = [f64; 2];

fn distance([ax, ay]: Place, [bx, by]: Place) -> f64 {
    // IEEE fixes a square root's every bit, and libm's is not the processor's in wasm.
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

fn between([ax, ay]: Place, [bx, by]: Place, part: f64) -> Place {
    [ax + (bx - ax) * part, ay + (by - ay) * part]
}

fn point(place: Place) -> Point {
    let [x, y] = place.map(|units| noisebox_map::Fixed((units * 65536.0) as i32));
    Point::new(x, y)
}
