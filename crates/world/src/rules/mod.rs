//! Rule sets: every difference between the games, as data.

use serde::{Deserialize, Serialize};

/// A game, at one version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum RuleSet {
    #[serde(rename = "doom-1.2")]
    Doom12,
    #[serde(rename = "doom-1.3")]
    Doom13,
    #[serde(rename = "doom-1.4")]
    Doom14,
    #[serde(rename = "doom-1.666")]
    Doom1666,
    #[default]
    #[serde(rename = "doom-1.9")]
    Doom19,
    #[serde(rename = "boom")]
    Boom,
    #[serde(rename = "mbf")]
    Mbf,
    #[serde(rename = "heretic")]
    Heretic,
    #[serde(rename = "hexen")]
    Hexen,
    #[serde(rename = "strife")]
    Strife,
}
