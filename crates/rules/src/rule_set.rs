//! The names of the games.

use serde::{Deserialize, Serialize};

/// A game, at one version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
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
    #[serde(rename = "mbf21")]
    Mbf21,
    #[serde(rename = "zdoom")]
    Zdoom,
}

impl RuleSet {
    #[doc(hidden)]
    pub const ALL: [Self; 12] = [
        Self::Doom12,
        Self::Doom13,
        Self::Doom14,
        Self::Doom1666,
        Self::Doom19,
        Self::Boom,
        Self::Mbf,
        Self::Mbf21,
        Self::Zdoom,
        Self::Heretic,
        Self::Hexen,
        Self::Strife,
    ];
}
