//! The top level of the format.

use std::sync::Arc;

use noisebox_map::{Map, Point, ThingId, is_default};
use noisebox_rules::{GameInfo, RuleSet, Rules};
use serde::{Deserialize, Serialize};

use crate::{Cue, Demo, GridSettings, Label, Settings, StoryStep, Tiles, View};

/// Everything needed to replay what its author saw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct Scenario {
    /// The address of this format's JSON Schema, for text editors. It is never fetched.
    #[serde(rename = "$schema", default, skip_serializing_if = "is_default")]
    pub schema: String,
    /// The format's version.
    #[serde(rename = "noisebox")]
    pub(crate) version: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// A few sentences to go with the map, with Markdown's emphasis, code and links.
    #[serde(default, skip_serializing_if = "is_default")]
    pub caption: String,
    /// Something to try in the sandbox. A figure, which has fewer tools, leaves it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exercise: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
    /// Where the random numbers start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: GridSettings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: View,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "labels")]
    pub labels: Vec<Label>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "steps")]
    pub steps: Vec<StoryStep>,
    /// The south-west and north-east corners of the part that figures and pictures show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: Option<[Point; 2]>,
    /// The things that a figure's reader may drag.
    #[serde(default, skip_serializing_if = "is_default")]
    pub draggable: Vec<ThingId>,
    /// Timed actions. Those with the same time happen in the order written.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "script")]
    pub script: Vec<Cue>,
    /// Changes to Doom's tables and options, such as `thing 12 health=140`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patch: Vec<String>,
    /// The player's recorded input. It plays until the script steers, fires or changes weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "ts", tsify(type = "Demo"))]
    pub demo: Option<Arc<Demo>>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "ts", tsify(type = "unknown"))]
    pub map: Arc<Map>,
    /// The tile level that the map was built from. With one, places are shown in tiles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tiles: Option<Arc<Tiles>>,
}

noisebox_map::limited_lists! {
    labels: Scenario::MAX_LABELS, "labels";
    steps: Scenario::MAX_STEPS, "steps";
    script: Scenario::MAX_CUES, "actions in the script";
}

impl Scenario {
    /// The newest format version that this release reads, and the one that it writes.
    pub const VERSION: u32 = 1;

    /// A map with nothing scripted and every setting at its default.
    pub fn new(map: Map, rules: RuleSet) -> Self {
        Self {
            schema: String::new(),
            version: Self::VERSION,
            title: String::new(),
            caption: String::new(),
            exercise: String::new(),
            rules,
            seed: 0,
            settings: Settings::default(),
            grid: GridSettings::default(),
            view: View::default(),
            labels: Vec::new(),
            steps: Vec::new(),
            frame: None,
            draggable: Vec::new(),
            script: Vec::new(),
            patch: Vec::new(),
            demo: None,
            map: Arc::new(map),
            tiles: None,
        }
    }

    /// The rule set's tables with the patch applied. A patch that fails validation is left out.
    #[doc(hidden)]
    pub fn info(&self) -> Arc<GameInfo> {
        let stock = self.rules.info_for(&self.map);
        stock.patched(&self.patch).unwrap_or_else(|_| stock.clone())
    }

    /// The rules that its map is played by, without the patch.
    #[doc(hidden)]
    pub fn rules_in_force(&self) -> &'static Rules {
        self.rules.rules_for(&self.map)
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self::new(Map::default(), RuleSet::default())
    }
}
