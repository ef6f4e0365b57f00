//! What an author tells a reader: labels and steps. None of it affects what happens.

use noisebox_map::{LineId, Point, SectorId, ThingId, Time, is_default, options};
use noisebox_rules::RuleSet;
use serde::{Deserialize, Serialize};

use crate::Layer;

/// Words on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub at: Point,
    pub text: String,
    /// Where an arrow from the words points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrow: Option<Point>,
    /// A thing that it moves with. `at` and `arrow` are then measured from that thing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: Option<ThingId>,
}

options! {
    /// A moment of the scenario, with a caption. It is reached by playing on from the step before.
    pub struct StoryStep {
        time: Time = Time::ZERO,
        /// Text with Markdown's emphasis, code and links.
        caption: String = String::new(),
        highlight: Highlight = Highlight::default(),
        /// Whether playing stops at its time, and waits for the reader.
        pause: bool = true,
        /// How it is shown. None: as the scenario is.
        view: Option<StepView> = None,
        /// Games for a table of which projectiles set off which line types, shown over the map.
        projectile_table: Vec<RuleSet> = Vec::new(),
    }
}

options! {
    /// The parts that a step outlines.
    pub struct Highlight {
        things: Vec<ThingId> = Vec::new(),
        lines: Vec<LineId> = Vec::new(),
        sectors: Vec<SectorId> = Vec::new(),
        /// A label that any step lists is shown only in the steps that do.
        labels: Vec<u32> = Vec::new(),
    }
}

options! {
    /// A step's own view. What it leaves out is as in the scenario's.
    pub struct StepView {
        /// The south-west and north-east corners of the part to show.
        area: Option<[Point; 2]> = None,
        layers: Option<Vec<Layer>> = None,
        z_level: Option<i32> = None,
        coverage: Option<bool> = None,
    }
}
