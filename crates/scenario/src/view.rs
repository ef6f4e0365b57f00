//! How a scenario is first shown. None of it affects what happens.

use std::sync::Arc;

use noisebox_map::{Map, Point, Time, options};
use noisebox_rules::RuleSet;
use serde::{Deserialize, Serialize};

use crate::GridSettings;

use crate::WakeBy;

options! {
    /// How the scenario is first shown.
    pub struct View {
        /// The south-west and north-east corners of the part to show. None: the whole map.
        area: Option<[Point; 2]> = None,
        layers: Vec<Layer> = vec![Layer::Sound, Layer::Alert, Layer::Forces, Layer::Names],
        /// The grid's z-level to show. None: the loudest in each column.
        z_level: Option<i32> = None,
        /// Whether the grid shows the loudest that each square has been.
        coverage: bool = false,
        /// A second world to run beside the first.
        compare: Option<Variant> = None,
        /// The time that it opens at, and that a loop goes back to.
        start: Time = Time::ZERO,
        /// Seconds after which it starts again; 0 never does.
        repeat: Time = Time::ZERO,
    }
}

/// Something drawn over the plain map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layer {
    Sound,
    Alert,
    Forces,
    Names,
    Pickups,
    /// The sound layer as exact squares with their numbers, instead of smooth waves.
    Squares,
    /// The latest alert in slow motion: each line that its flood tries, in the engine's order.
    Visits,
    /// A cut from west to east through the map's first thing, drawn above the map.
    Side,
}

options! {
    /// What is different in the second world of a comparison.
    pub struct Variant {
        rules: Option<RuleSet> = None,
        wake_by: Option<WakeBy> = None,
        refuse_missiles: Option<bool> = None,
        /// An earlier version of the map, kept to compare edits with.
        #[cfg_attr(feature = "ts", tsify(type = "unknown"))]
        map: Option<Arc<Map>> = None,
        /// The grid that went with that map.
        grid: Option<GridSettings> = None,
    }
}
