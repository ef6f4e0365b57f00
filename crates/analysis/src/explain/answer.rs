//! What an explanation is made of.

use noisebox_events::capitalised;
use noisebox_map::{LineId, Point, SectorId, ThingId};
use serde::Serialize;

use super::ascending;

/// Why something is as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Answer {
    /// Such as "Why did it wake?".
    pub question: String,
    /// The answer first, and then what else bears on it.
    pub notes: Vec<Note>,
    /// The ids of the events that led to it, the first cause first.
    pub chain: Vec<u32>,
    /// The way that a sound took, or was stopped on.
    pub route: Option<Route>,
    /// The way that a sound took on the grid, or would have taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound_route: Option<SoundRoute>,
    /// As [`Hearing::walled_off`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walled_off: Option<[SectorId; 2]>,
    /// What a voodoo doll will do, and what it would do once freed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forecasts: Vec<Forecast>,
    /// The lines that would free a voodoo doll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub freed_by: Vec<LineId>,
}

/// What happens to a thing when the level is played on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Forecast {
    /// Such as "Once line 12 is set off".
    pub title: String,
    pub steps: Vec<ForecastStep>,
    /// Its way. Each teleport starts a new stretch.
    pub path: Vec<Vec<Point>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ForecastStep {
    /// From now, or from when the line is set off.
    pub tics: u32,
    pub seconds: f64,
    pub message: String,
    pub at: Point,
    /// The line that it crosses, and the sectors that this acts on or that hold it.
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
}

/// A way over the grid from a sound to a listener.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SoundRoute {
    /// All the way to the listener, whether or not the sound gets that far.
    pub points: Vec<Point>,
    /// In order. If the sound dies, the last is where.
    pub losses: Vec<SoundLoss>,
    /// Whether any of the sound gets there, loud enough or not.
    pub arrives: bool,
    /// The index of the point at which it dies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<u32>,
}

/// A label on a sound's way, such as "−4 wooden door".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SoundLoss {
    pub at: Point,
    pub text: String,
}

/// Some sentences, and the parts of the map that they are about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Note {
    pub message: String,
    pub things: Vec<ThingId>,
    pub sectors: Vec<SectorId>,
    pub lines: Vec<LineId>,
    /// It names something not simulated or not known, on which the answer depends.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub caveat: bool,
}

impl From<String> for Note {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

impl Note {
    pub(crate) fn caveat(message: impl Into<String>) -> Self {
        Self { caveat: true, ..Self::new(message) }
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: capitalised(message.into()), ..Self::default() }
    }

    pub(crate) fn things(self, things: impl IntoIterator<Item = ThingId>) -> Self {
        Self { things: ascending(things), ..self }
    }

    pub(crate) fn sectors(self, sectors: impl IntoIterator<Item = SectorId>) -> Self {
        Self { sectors: ascending(sectors), ..self }
    }

    pub(crate) fn lines(self, lines: impl IntoIterator<Item = LineId>) -> Self {
        Self { lines: ascending(lines), ..self }
    }
}

impl Answer {
    pub(super) fn new(question: &str, note: Note) -> Self {
        Self { question: question.into(), notes: vec![note], ..Self::default() }
    }
}

/// How a sector hears a shot. As a number it is the flood's mark, and 3 for doors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    Never,
    Direct,
    BehindOneBlock,
    IfDoorsOpen,
}

/// Whether and how a shot at one spot is heard at another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Hearing {
    pub reach: Reach,
    /// The answer first, and then what else bears on it.
    pub notes: Vec<Note>,
    /// `None` if no lines join the two sectors at all.
    pub route: Option<Route>,
    /// The shot's sector and the listener's, if no lines join them. [`Openings::join`](super::Openings::join) may repair that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walled_off: Option<[SectorId; 2]>,
}

/// A route from a shot to a listener.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Route {
    /// In order, from the shot's.
    pub sectors: Vec<SectorId>,
    /// The line between each sector and the next.
    pub lines: Vec<LineId>,
    /// Those of the lines that have the block flag.
    pub blocks: Vec<LineId>,
    /// The way through each sector.
    pub legs: Vec<Leg>,
    /// `None` if the sound gets through.
    pub stop: Option<Stop>,
}

/// Where a sound ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Stop {
    pub obstacle: Obstacle,
    pub line: LineId,
    /// The sector that is shut, or else the one beyond the line.
    pub sector: SectorId,
    pub at: Point,
    /// How many of the route's legs the sound covers.
    pub legs: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    SecondBlock,
    /// A door, lift or floor that something can open.
    Door,
    /// An opening of no height, which nothing changes.
    NoOpening,
    NoTwoSidedFlag,
}

impl Reach {
    pub fn hears(self) -> bool {
        matches!(self, Self::Direct | Self::BehindOneBlock)
    }
}

/// The part of a route that lies in one sector.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Leg {
    pub points: Vec<Point>,
    /// No path round the walls was found, as between the parts of a joined sector. The leg is then a straight line.
    pub leaps: bool,
}
