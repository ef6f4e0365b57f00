//! Scenario errors.

use noisebox_map::MapError;

use crate::{GridError, RunnerError, Scenario};

/// Why a scenario cannot be read or run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    #[error("the scenario is empty")]
    Empty,
    #[error("this is not a noisebox scenario: that is JSON with a field \"noisebox\": 1, or a link with #s=")]
    NotAScenario,
    #[error("the scenario is in format version {0}, which is newer than this noisebox reads ({newest})", newest = Scenario::VERSION)]
    Newer(u64),
    #[error("line {line}, column {column} of the scenario: {cause}")]
    Json { line: usize, column: usize, cause: String },
    #[error("the link is damaged: {0}")]
    Link(String),
    #[error("the scenario has more than {limit} {what}, which is the limit")]
    TooMany { what: &'static str, limit: usize },
    #[error("{place}: {cause}")]
    Invalid { place: String, cause: String },
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Runner(#[from] RunnerError),
}
