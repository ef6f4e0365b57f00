//! The grid itself: making sounds, stepping them, and changing what is in their way.

mod limits;

use crate::coverage::Coverage;
use crate::level::{Losses, Strength};
use crate::propagation::parts::{Front, Page, Parts, Peaks, Sound};
use crate::propagation::sheet::{SOLID, Sheets, key_of};
use crate::propagation::step::{Scratch, Stepper};
use crate::propagation::sums::Sums;
use crate::{Cell, Effect, Level, Loudness, Region, Settings, SoundId, Square, Squares, Terrain};

/// The most squares along one axis.
pub const MAX_SIDE: i32 = 65_535;
/// How many sheets, of about 9 kB each, are kept before those without sound are dropped. It is four million
/// squares: with fewer, a busy map spends most of its time reading the same terrain again.
const KEPT_SHEETS: usize = 16_384;

/// Why a grid cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    #[error("a grid has 1 to {MAX_SIDE} squares along each axis, not {0}")]
    Size(i32),
    #[error("the loss per step must be above 0, or no sound would end")]
    NoLoss,
}

/// Why a sound was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EmitError {
    #[error("the sound is not in an open square of the grid")]
    NoAir,
    #[error("{0} sounds are live already, which is the limit")]
    TooManySounds(u32),
}

/// A box of squares that sound travels through. With one z-level it is flat.
#[derive(Clone)]
pub struct Grid<T = Squares> {
    pub(crate) terrain: T,
    pub(crate) settings: Settings,
    pub(crate) sheets: Sheets,
    pub(crate) parts: Parts,
    pub(crate) peaks: Peaks,
    pub(crate) coverage: Coverage,
    pub(crate) next_id: u64,
    pub(crate) cut_short: u64,
    /// Where the live sounds wait while [`hear`](Self::hear) plays one of its own.
    pub(crate) aside: (Parts, Sums),
    spare: Parts,
    /// The sounds that have yet to take this step, the next one last. Empty between steps.
    order: Vec<u64>,
    scratch: Scratch,
    kept_sheets: usize,
}

impl Grid {
    /// A grid of air with the default settings. `size` is columns, rows and z-levels.
    pub fn new(size: Cell) -> Result<Self, GridError> {
        Self::over(Squares::default(), size, Settings::default())
    }

    /// Changes a square, also while sounds are live. Outside the grid it does nothing.
    pub fn set(&mut self, at: Cell, square: Square) {
        if self.bounds().contains(at) {
            self.terrain.set(at, square);
            self.refresh(Region { min: at, max: at });
        }
    }
}

impl<T: Terrain> Grid<T> {
    /// A grid over a terrain. It costs the same at any size, because it reads the terrain where sound goes.
    pub fn over(terrain: T, size: Cell, settings: Settings) -> Result<Self, GridError> {
        if let Some(&side) = size.iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(GridError::Size(side));
        }
        if settings.loss == Level::SILENT {
            return Err(GridError::NoLoss);
        }
        Ok(Self {
            terrain,
            settings,
            sheets: Sheets::new(Region::of_size(size)),
            parts: Parts::default(),
            peaks: Peaks::default(),
            coverage: Coverage::default(),
            next_id: 0,
            cut_short: 0,
            aside: Default::default(),
            spare: Parts::default(),
            order: Vec::new(),
            scratch: Scratch::default(),
            kept_sheets: KEPT_SHEETS,
        })
    }

    pub fn bounds(&self) -> Region {
        self.sheets.bounds
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn terrain(&self) -> &T {
        &self.terrain
    }

    /// Call [`refresh`](Self::refresh) for whatever is changed through this.
    pub fn terrain_mut(&mut self) -> &mut T {
        &mut self.terrain
    }

    /// Tells the grid that the terrain has changed in a region.
    pub fn refresh(&mut self, region: Region) {
        self.outdate(region);
        while !self.catch_up() {}
    }

    /// Replaces the objects and creatures that dampen or amplify, on top of the terrain's own effects.
    pub fn set_objects(&mut self, objects: impl IntoIterator<Item = (Cell, Effect)>) {
        let sheets = &mut self.sheets;
        sheets.show_objects(false);
        sheets.objects.clear();
        objects.into_iter().for_each(|(at, effect)| {
            if sheets.bounds.contains(at) && effect != Effect::NONE {
                let (key, local) = key_of(at);
                sheets.objects.push((key << 8 | u64::from(local), effect));
            }
        });
        sheets.objects.sort_unstable();
        sheets.objects.dedup_by(|later, kept| {
            let together = later.0 == kept.0;
            if together {
                kept.1 = kept.1.and(later.1);
            }
            together
        });
        sheets.show_objects(true);
    }

    /// Starts a sound, which is in its square at once. A volume above 20 counts as 20. The tag is the
    /// caller's own, and comes back with the sound's parts.
    pub fn emit(&mut self, at: Cell, volume: u8, tag: u32) -> Result<SoundId, EmitError> {
        self.emit_with(at, volume.into(), tag)
    }

    /// As [`emit`](Self::emit), for a sound that may have a reach of its own.
    pub fn emit_with(&mut self, at: Cell, loudness: Loudness, tag: u32) -> Result<SoundId, EmitError> {
        let spot = self.sheets.load(at, &self.terrain);
        if !self.bounds().contains(at) || self.sheets.steps(spot) & SOLID != 0 {
            return Err(EmitError::NoAir);
        }
        if self.parts.sounds.len() >= self.settings.max_sounds as usize {
            return Err(EmitError::TooManySounds(self.settings.max_sounds));
        }
        let id = SoundId(self.next_id);
        self.next_id += 1;
        let strength = self.sheets.entering(spot, Strength::fresh(Level::new(loudness.volume)));
        if strength.is_gone() {
            return Ok(id);
        }
        let Parts { sounds, fronts, pages, .. } = &mut self.parts;
        let (front, page, peaks) = (fronts.len(), pages.len(), self.peaks.blank());
        fronts.push(Front { spot, covered: 0, strength, strays: 0 });
        pages.push(Page { sheet: spot.sheet(), peaks });
        sounds.push(Sound {
            id,
            tag,
            loss: loudness.loss(self.settings.loss),
            district: district(at),
            bit_front: None,
            front: front..front + 1,
            echoes: 0..0,
            blocks: 0..0,
            pages: page..page + 1,
        });
        self.peaks.records[peaks as usize][spot.local()] = strength.level().thousandths();
        self.sheets.sums.add([(spot, strength.level())].into_iter());
        if self.settings.coverage {
            self.coverage.raise(&self.sheets, spot.sheet(), !self.is_coverage_full());
        }
        Ok(id)
    }

    /// Moves every sound on by one square.
    pub fn step(&mut self) {
        while !self.step_some() {}
    }

    /// The sounds that have not yet died away, in no set order.
    pub fn sounds(&self) -> impl ExactSizeIterator<Item = SoundId> {
        self.parts.sounds.iter().map(|sound| sound.id)
    }

    pub fn is_silent(&self) -> bool {
        self.parts.sounds.is_empty()
    }

    /// How many sounds so far were ended early to stay within [`Settings::max_squares`].
    pub fn cut_short(&self) -> u64 {
        self.cut_short
    }

    /// Abandons a step that is under way.
    pub(crate) fn abandon_step(&mut self) {
        if !self.order.is_empty() {
            self.order.clear();
            self.sheets.arrivals.clear();
            self.scratch.reached.clear();
            self.scratch.moved = 0;
        }
    }

    pub(crate) fn begin_step(&mut self) {
        self.sheets.sums.hush();
        self.spare.clear();
        // The order changes no result, but stepping nearby sounds in turn keeps their sheets in the processor's cache.
        self.order.extend(
            self.parts.sounds.iter().zip(0..).map(|(sound, at)| !(u64::from(sound.district) << 32 | at)),
        );
        self.order.sort_unstable();
    }

    /// Calling it again before the step changes nothing.
    fn keep_within_limits(&mut self) {
        self.cut_to_limits(&mut |_| 0, &mut |_| {});
        if self.sheets.all.len() > self.kept_sheets {
            let state = self.save();
            self.sheets.forget();
            self.restore_lazily(&state);
            self.kept_sheets = KEPT_SHEETS.max(2 * self.sheets.all.len());
        }
    }
}

/// The same work in pieces of about a millisecond, for a caller that must stay responsive. Each of these
/// returns whether it has finished. How the work is divided changes no result.
#[doc(hidden)]
impl<T: Terrain> Grid<T> {
    /// As [`refresh`](Self::refresh), but leaves reading the terrain to [`catch_up`](Self::catch_up).
    pub fn outdate(&mut self, region: Region) {
        self.sheets.outdate(region);
    }

    /// As [`outdate`](Self::outdate), for the terrain's vents alone.
    pub fn outdate_vents(&mut self, region: Region) {
        self.sheets.outdate_vents(region);
    }

    /// Changes the number of z-levels, and forgets the terrain and the objects. A state must be restored next.
    pub fn set_z_levels(&mut self, count: i32) {
        self.abandon_step();
        let [columns, rows, _] = self.bounds().max.map(|last| last + 1);
        self.sheets = Sheets::new(Region::of_size([columns, rows, count.clamp(1, MAX_SIDE)]));
        self.parts.clear();
    }

    pub fn catch_up(&mut self) -> bool {
        while self.sheets.survey_one(&self.terrain) {
            if self.sheets.should_pause() {
                return false;
            }
        }
        true
    }

    /// A piece of [`step`](Self::step). Until the last, levels are incomplete, and the grid may be restored but
    /// not saved or changed.
    pub fn step_some(&mut self) -> bool {
        if self.order.is_empty() {
            self.keep_within_limits();
            if !self.catch_up() {
                return false;
            }
            self.begin_step();
        }
        self.move_some()
    }
}

impl<T: Terrain> Grid<T> {
    /// Does a piece of a step that has begun, and returns whether that was the last.
    pub(crate) fn move_some(&mut self) -> bool {
        let mut stepper = Stepper {
            settings: self.settings,
            losses: Losses::default(),
            terrain: &self.terrain,
            sheets: &mut self.sheets,
            peaks: &mut self.peaks,
            scratch: &mut self.scratch,
            next: &mut self.spare,
        };
        while let Some(&entry) = self.order.last() {
            let sound = &self.parts.sounds[!entry as u32 as usize];
            if stepper.sheets.should_pause() || !stepper.step(sound, &self.parts) {
                return false;
            }
            self.order.pop();
        }
        std::mem::swap(&mut self.parts, &mut self.spare);
        if self.settings.coverage {
            let may_grow = !self.is_coverage_full();
            for &sheet in &self.sheets.sums.sounding {
                self.coverage.raise(&self.sheets, sheet, may_grow);
            }
        }
        true
    }
}

/// A sort key for locality: it counts sheets up one strip of 128 columns after another.
fn district([x, y, _]: Cell) -> u32 {
    (x >> 7 << 15 | y >> 4 << 3 | x >> 4 & 7) as u32
}
