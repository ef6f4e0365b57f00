//! Views of the grid: from above, a side cut, a probe, a thing's ears, and text.

use noisebox_events::EarState;
use noisebox_grid::{Cell, Reading, Region};
use noisebox_map::{Point, ThingId};
use serde::{Deserialize, Serialize};

use crate::bodies::Occupant;
use crate::{Acoustics, GridFrame, Peak};

/// Which levels to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct GridView {
    /// One z-level. None: the loudest in each column.
    pub level: Option<i32>,
    /// The loudest that each square has been, instead of its level now.
    pub so_far: bool,
}

/// A rectangle of squares, from its south-west corner. It may reach beyond the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct GridWindow {
    pub column: i32,
    pub row: i32,
    pub columns: u32,
    pub rows: u32,
}

/// A square's level, and what it is made of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Probe {
    pub column: i32,
    pub row: i32,
    pub z_level: i32,
    pub solid: bool,
    /// Capped at 20, and not rounded.
    pub level: f64,
    /// Loudest first.
    pub parts: Vec<ProbePart>,
}

/// One sound's front in a square, or all its echoes there together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ProbePart {
    pub tag: u32,
    pub echo: bool,
    /// How many echoes; 1 for a front.
    pub count: u32,
    pub level: f64,
}

/// A listener's ears now.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct EarsReport {
    /// The level in its square.
    pub level: f64,
    /// What gets past its ear protection.
    pub decibels: f64,
    /// From 0 to 1, where the eardrums burst.
    pub dose: f64,
    pub state: EarState,
    /// The lowest level that it notices now, behind its protection. None: it is deaf.
    pub threshold: Option<u8>,
}

/// A listener's latest peak, against what it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meter {
    pub thing: ThingId,
    pub at: Point,
    /// `None` in silence.
    pub peak: Option<Peak>,
    /// The level that its square must reach now, allowing for its protection. `None`: it is deaf.
    pub needs: Option<f64>,
    /// The percentage that its ear protection takes away.
    pub protection: u8,
    pub ears: EarState,
}

impl GridWindow {
    /// How many times it must be halved to fit [`Acoustics::MAX_FIELD`].
    pub(crate) fn shift(self) -> u32 {
        let fits = |shift: &u32| {
            let [columns, rows] =
                [self.columns, self.rows].map(|count| u64::from(count).div_ceil(1 << shift));
            columns * rows <= Acoustics::MAX_FIELD && columns.max(rows) <= Acoustics::MAX_FIELD
        };
        (0..31).find(fits).unwrap_or(31)
    }
}

impl GridFrame {
    /// The window on the whole grid.
    pub fn whole(&self) -> GridWindow {
        GridWindow { column: 0, row: 0, columns: self.columns as u32, rows: self.rows as u32 }
    }

    /// The squares of a window at one z-level, or at all of them.
    pub(crate) fn region(&self, window: GridWindow, level: Option<i32>) -> Region {
        let [bottom, top] = level.map_or([self.lowest, self.highest], |level| [level; 2]);
        let last = |first: i32, count: u32| first.saturating_add_unsigned(count).saturating_sub(1);
        Region {
            min: [window.column, window.row, bottom.saturating_sub(self.lowest)],
            max: [
                last(window.column, window.columns),
                last(window.row, window.rows),
                top.saturating_sub(self.lowest),
            ],
        }
    }
}

/// One byte for each square of a region, leaving out or keeping each axis.
struct Picture<'a> {
    bytes: &'a mut [u8],
    min: Cell,
    strides: [usize; 3],
}

impl<'a> Picture<'a> {
    /// `None`, with no bytes, if there would be too many.
    fn new(bytes: &'a mut Vec<u8>, region: Region, kept: [bool; 3], blank: u8) -> Option<Self> {
        bytes.clear();
        let (mut strides, mut count) = ([0; 3], 1u64);
        for axis in (0..3).filter(|&axis| kept[axis]) {
            strides[axis] = count as usize;
            count *= (i64::from(region.max[axis]) - i64::from(region.min[axis]) + 1).max(0) as u64;
            if count > Acoustics::MAX_VIEW as u64 {
                return None;
            }
        }
        bytes.resize(count as usize, blank);
        Some(Self { bytes, min: region.min, strides })
    }

    fn at(&mut self, cell: Cell) -> &mut u8 {
        let offset = |axis: usize| cell[axis].abs_diff(self.min[axis]) as usize * self.strides[axis];
        &mut self.bytes[offset(0) + offset(1) + offset(2)]
    }
}

impl Acoustics {
    /// In a view: the square is solid, or off the grid.
    pub const SOLID: u8 = 255;
    /// The most squares in one view. A larger one comes back empty.
    pub const MAX_VIEW: usize = 1 << 24;
    /// The most squares in a [`Field`](crate::Field) before it is shrunk: about the pixels of a screen.
    pub const MAX_FIELD: u64 = 1 << 21;

    pub fn frame(&self) -> GridFrame {
        self.grid.terrain().frame
    }

    /// Each square's level from 0 to 20, row by row from the south.
    pub fn levels(&self, view: GridView, window: GridWindow, out: &mut Vec<u8>) {
        let region = self.frame().region(window, view.level);
        if let Some(mut picture) = Picture::new(out, region, [true, true, false], 0) {
            self.draw_levels(&mut picture, region, view.so_far);
        }
    }

    /// [`Self::SOLID`] or 0 for each square of one z-level, row by row from the south.
    pub fn solids(&self, level: i32, window: GridWindow, out: &mut Vec<u8>) {
        self.section(self.frame().region(window, Some(level)), None, out);
    }

    /// A side cut along the window's first row: a level or [`Self::SOLID`] for each square, from the lowest
    /// z-level to the highest.
    pub fn cut(&self, so_far: bool, window: GridWindow, out: &mut Vec<u8>) {
        self.section(self.frame().region(GridWindow { rows: 1, ..window }, None), Some(so_far), out);
    }

    /// The window as it is now in the text notation, north first, for one z-level or for all.
    pub fn text(&self, level: Option<i32>, window: GridWindow) -> String {
        let (region, mut bytes) = (self.frame().region(window, level), Vec::new());
        self.section(region, Some(false), &mut bytes);
        if bytes.is_empty() {
            return String::new();
        }
        let size @ [columns, rows, _] = [0, 1, 2].map(|axis| region.max[axis] - region.min[axis] + 1);
        noisebox_grid::text::write(Region::of_size(size), |[x, y, z]| {
            Some(bytes[((z * rows + rows - 1 - y) * columns + x) as usize])
                .filter(|&byte| byte != Self::SOLID)
        })
    }

    /// The square under a point: at one z-level, or else the loudest in its column, and in silence the lowest
    /// open one. `None` off the grid.
    pub fn probe(&self, at: Point, level: Option<i32>) -> Option<Probe> {
        let (frame, terrain) = (self.frame(), self.grid.terrain());
        let [column, row] = frame.square_at(at);
        let squares = frame.region(GridWindow { column, row, columns: 1, rows: 1 }, level);
        let rank = |&cell: &Cell| (self.grid.level(cell), !terrain.is_solid(cell), -cell[2]);
        let cell = squares.overlap(self.grid.bounds())?.cells().max_by_key(rank)?;

        let found = self.grid.parts_at(cell);
        let mut parts: Vec<ProbePart> = Vec::new();
        for alike in found.chunk_by(|a, b| (a.sound, a.echo) == (b.sound, b.echo)) {
            let level = alike.iter().map(|part| f64::from(part.level.thousandths())).sum::<f64>() / 1000.0;
            let part = ProbePart { tag: alike[0].tag, echo: alike[0].echo, count: alike.len() as u32, level };
            let order = |part: &ProbePart| (-part.level, part.tag, part.echo);
            parts.insert(parts.partition_point(|other| order(other) < order(&part)), part);
        }
        let (solid, level) = (terrain.is_solid(cell), self.grid.level(cell).to_f64());
        Some(Probe { column, row, z_level: cell[2] + frame.lowest, solid, level, parts })
    }

    /// `None` for a thing that was not in the last call of `set_bodies`, or has no ears.
    pub fn ears(&self, thing: ThingId) -> Option<EarsReport> {
        let occupant = self.bodies.occupants.iter().find(|occupant| occupant.thing == thing)?;
        let (hearing, ears) = (occupant.hearing?, self.listeners.memory.ears_of(thing));
        let level =
            occupant.locate(self.grid.terrain()).map(|cell| self.grid.level(cell)).unwrap_or_default();
        Some(EarsReport {
            level: level.to_f64(),
            decibels: hearing.heard(level).to_f64() * 8.0,
            dose: ears.dose(),
            state: ears.condition().into(),
            threshold: ears.threshold(hearing),
        })
    }

    /// Every listener's meter.
    pub fn meters(&self) -> impl Iterator<Item = Meter> {
        self.bodies.occupants.iter().filter_map(|&Occupant { thing, hearing, at, .. }| {
            let (hearing, ears) = (hearing?, self.listeners.memory.ears_of(thing));
            Some(Meter {
                thing,
                at,
                peak: self.listeners.memory.meters.peak(thing),
                needs: ears.needs(hearing).map(|thousandths| f64::from(thousandths) / 1000.0),
                protection: hearing.protection,
                ears: ears.condition().into(),
            })
        })
    }

    pub fn meter(&self, thing: ThingId) -> Option<Meter> {
        self.meters().find(|meter| meter.thing == thing)
    }

    /// The tag of the oldest sound that the meters answer for, once any sound has ended.
    pub fn metered_since(&self) -> Option<u32> {
        self.listeners.memory.sounds.metered.map(|(_, tag)| tag)
    }

    /// The live sounds' tags, the oldest first.
    pub fn live_tags(&self) -> impl Iterator<Item = u32> {
        self.listeners.memory.sounds.live.iter().map(|sound| sound.tag)
    }

    /// The things whose ears have had a dose, with their state and that dose from 0 to 1.
    pub fn strained_ears(&self) -> impl Iterator<Item = (ThingId, EarState, f64)> {
        self.listeners.memory.ears.iter().map(|(thing, ears)| (*thing, ears.condition().into(), ears.dose()))
    }

    /// Which squares of a region are solid, and the levels of the others, so far or now, if asked for.
    fn section(&self, region: Region, so_far: Option<bool>, out: &mut Vec<u8>) {
        let Some(mut picture) = Picture::new(out, region, [true; 3], Self::SOLID) else { return };
        for cell in region.overlap(self.grid.bounds()).into_iter().flat_map(Region::cells) {
            if !self.grid.terrain().is_solid(cell) {
                *picture.at(cell) = 0;
            }
        }
        if let Some(so_far) = so_far {
            self.draw_levels(&mut picture, region, so_far);
        }
    }

    fn draw_levels(&self, picture: &mut Picture, region: Region, so_far: bool) {
        let reading = if so_far { Reading::LoudestSoFar } else { Reading::Now };
        self.grid.for_each_level(reading, region, |cell, level| {
            let byte = picture.at(cell);
            *byte = level.max(*byte);
        });
    }
}
