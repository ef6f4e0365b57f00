//! The grid with the things that are in it: making sounds, stepping them, and saving them.

mod moving;

use std::sync::Arc;

use noisebox_events::Unheard;
use noisebox_grid::{Cell, EmitError, Grid, Level, Loudness, Region, Settings};
use noisebox_map::{Fixed, Heights, Map, Point, Space, ThingId, Time};
use noisebox_scenario::{GridError, GridMaterial, GridSettings, limits};

use crate::bodies::{Bodies, Occupant};
use crate::listeners::{Listeners, Memory};
use crate::sounds::Sound;
use crate::terrain::MapTerrain;
use crate::{Heard, Presence};

/// The longest pause of a thing that still counts as sounding all the time.
const STEADY: Time = Time(5 * Time::SECOND.0);

/// A map's sound grid, with the things that are in it and what they hear.
pub struct Acoustics {
    pub(crate) grid: Grid<MapTerrain>,
    pub(crate) materials: Vec<GridMaterial>,
    pub(crate) step_time: Time,
    loss: Level,
    pub(crate) bodies: Bodies,
    pub(crate) listeners: Listeners,
    /// The squares where sounds have started since the last step.
    pub(crate) sources: Vec<Cell>,
    /// Kept only so that following doors need not allocate.
    changed: Vec<Region>,
    /// Whether a step has been begun and not finished.
    is_stepping: bool,
}

/// The mutable state of an [`Acoustics`]. Two states share whatever did not change between them.
#[derive(Clone)]
pub struct State {
    grid: noisebox_grid::State,
    /// The lowest and highest z-levels.
    z_levels: [i32; 2],
    heights: Arc<Vec<Heights>>,
    occupants: Arc<Vec<Occupant>>,
    memory: Memory,
    sources: Vec<Cell>,
}

impl State {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.grid.bytes()
            + size_of_val(&self.heights[..])
            + size_of_val(&self.occupants[..])
            + self.memory.bytes()
    }
}

impl Acoustics {
    /// Checks the settings and every material that the map names. The geometry is read later, where sound goes.
    pub fn new(map: Arc<Map>, space: Arc<Space>, settings: &GridSettings) -> Result<Self, GridError> {
        Self::lay(map, space, settings, true)
    }

    pub(crate) fn lay(
        map: Arc<Map>,
        space: Arc<Space>,
        settings: &GridSettings,
        coverage: bool,
    ) -> Result<Self, GridError> {
        settings.validate()?;
        for (index, thing) in map.things.iter().enumerate() {
            if let Some(body) = &thing.body {
                settings.validate_body(body, &|| format!("thing {index}"))?;
            }
        }
        let terrain = MapTerrain::new(map, space, settings)?;
        let mut rules = Settings::default();
        rules.loss = Level::from_thousandths(libm::round(settings.loss * 1000.0) as u32);
        (rules.echo, rules.round, rules.coverage) = (settings.echo, settings.round, coverage);
        (rules.max_sounds, rules.max_squares) = (limits::MAX_SOUNDS, limits::MAX_SQUARES);
        (rules.max_parts, rules.max_area) = (limits::MAX_PARTS, limits::MAX_AREA);
        let size = terrain.frame.size();
        let Ok(grid) = Grid::over(terrain, size, rules) else { unreachable!("the settings are valid") };
        Ok(Self {
            grid,
            materials: settings.materials.clone(),
            step_time: settings.step_time(),
            loss: rules.loss,
            bodies: Bodies::new(settings.bodies_dampen),
            listeners: Listeners::default(),
            sources: Vec::new(),
            changed: Vec::new(),
            is_stepping: false,
        })
    }

    /// Replaces the things that dampen, amplify or listen. It is fastest with their ids ascending.
    pub fn set_bodies<'a>(&mut self, things: impl IntoIterator<Item = Presence<'a>>) {
        self.bodies.set(&mut things.into_iter(), &self.materials);
    }

    pub fn clear_bodies(&mut self) {
        self.bodies.set(&mut std::iter::empty(), &[]);
    }

    /// Whether some bodies were left off the grid while sounds are live, to stay within [`limits::MAX_BODY_SQUARES`].
    pub fn has_dropped_bodies(&self) -> bool {
        self.bodies.are_too_large && !self.grid.is_silent()
    }

    pub fn is_coverage_full(&self) -> bool {
        self.grid.is_coverage_full()
    }

    /// Starts a sound at a height `z`. The tag comes back with whatever hears it.
    pub fn emit(
        &mut self,
        at: Point,
        z: Fixed,
        loudness: impl Into<Loudness>,
        tag: u32,
    ) -> Result<(), Unheard> {
        let loudness @ Loudness { volume, .. } = loudness.into();
        if volume == 0 {
            return Ok(());
        }
        if self.live_sounds() >= limits::MAX_SOUNDS as usize {
            return Err(Unheard::TooManySounds);
        }
        let square = self.grid.terrain().locate(at, z).ok_or(Unheard::NoAir)?;
        while !self.prepare() {}
        let id = self.grid.emit_with(square, loudness, tag).map_err(|error| match error {
            EmitError::TooManySounds(_) => Unheard::TooManySounds,
            _ => Unheard::NoAir,
        })?;
        self.listeners.memory.sounds.add(Sound { id, tag, at, square, volume, repeater: None });
        if let Err(place) = self.sources.binary_search(&square) {
            self.sources.insert(place, square);
        }
        Ok(())
    }

    /// Says that a thing makes the sound just emitted again and again, so that the meters hold between them.
    pub fn repeats(&mut self, thing: ThingId, every: Time) {
        if every > Time::ZERO && every <= STEADY {
            // The thing's timer and the grid each round a time up to their own steps.
            let steps = (every + Time::TIC).0 / self.step_time.0 + 2;
            self.listeners.memory.sounds.repeat_newest(thing, steps);
        }
    }

    /// Does a piece of the work that a new sound or a step must wait for, and returns whether it is all done.
    pub fn prepare(&mut self) -> bool {
        self.grid.catch_up() && self.bodies.place(&mut self.grid)
    }

    /// Moves every sound on by one square, and exposes the listeners to the result.
    pub fn step(&mut self) -> &[Heard] {
        while self.step_some().is_none() {}
        &self.listeners.heard
    }

    /// Does part of a step. The call that completes it returns what was heard.
    pub fn step_some(&mut self) -> Option<&[Heard]> {
        let Self { grid, bodies, listeners, sources, .. } = self;
        let milliseconds = self.step_time.0 / Time::MILLISECOND.0;
        if !self.is_stepping {
            listeners.heard.clear();
            grid.terrain_mut().trim();
            if grid.is_silent() && listeners.memory.ears.is_empty() {
                sources.clear();
                return grid.catch_up().then(|| listeners.forget_ended(grid)).map(|()| &[][..]);
            }
            if !bodies.place(grid) {
                return None;
            }
            // A sound has left its own square after one step, so whoever is there hears it first.
            let is_source = |square| sources.binary_search(&square).is_ok();
            let mut at_sources = bodies.placed.iter().filter(|placed| placed.ears.is_some_and(is_source));
            listeners.listen(&mut at_sources, grid, milliseconds);
            sources.clear();
            listeners.cut_to_limits(&bodies.placed, grid);
        }
        self.is_stepping = !grid.step_some();
        if self.is_stepping {
            return None;
        }
        listeners.listen(&mut bodies.placed.iter(), grid, milliseconds);
        listeners.forget_ended(grid);
        Some(&listeners.heard)
    }

    /// More squares than a sound can travel: an amplifier may raise it to 20 again, and an echo take two a step.
    pub(crate) fn furthest(&self, loudness: Loudness) -> i32 {
        let levels =
            i32::from(Level::new(loudness.volume).thousandths()) + i32::from(Level::MAX.thousandths());
        2 * levels / i32::from(loudness.loss(self.loss).thousandths()) + 1
    }

    /// What a sound loses each step, unless it has a reach of its own.
    pub fn loss(&self) -> Level {
        self.loss
    }

    pub fn live_sounds(&self) -> usize {
        self.grid.sounds().len()
    }

    /// How many sounds so far were ended early to stay within the limits on their size.
    pub fn cut_short(&self) -> u32 {
        self.grid.cut_short().try_into().unwrap_or(u32::MAX)
    }

    pub fn save(&self) -> State {
        State {
            grid: self.grid.save(),
            z_levels: self.frame().z_levels(),
            heights: self.grid.terrain().heights.clone(),
            occupants: self.bodies.occupants.clone(),
            memory: self.listeners.memory.clone(),
            sources: self.sources.clone(),
        }
    }

    /// Goes to a state saved on the same map with the same settings, its heights and bodies included.
    pub fn restore(&mut self, state: &State) {
        self.set_z_levels(state.z_levels);
        self.follow(&state.heights);
        self.grid.restore_lazily(&state.grid);
        self.is_stepping = false;
        (self.bodies.occupants, self.bodies.moved) = (state.occupants.clone(), true);
        self.listeners.memory = state.memory.clone();
        self.sources = state.sources.clone();
    }

    /// Ends every sound, and takes on the doors, bodies and ears of another grid on the same map.
    pub(crate) fn imitate(&mut self, other: &Self, silence: &State) {
        self.set_z_levels(other.frame().z_levels());
        self.follow(&other.grid.terrain().heights);
        self.grid.restore_lazily(&silence.grid);
        self.is_stepping = false;
        if self.bodies.occupants != other.bodies.occupants {
            (self.bodies.occupants, self.bodies.moved) = (other.bodies.occupants.clone(), true);
        }
        self.listeners.memory = other.listeners.memory.only_ears();
        self.sources.clear();
        while !self.prepare() {}
    }

    /// Feeds every live part and every pair of ears to a hash.
    pub fn digest(&self, feed: &mut impl FnMut(u32)) {
        let parts = self.grid.digest();
        feed(parts as u32);
        feed((parts >> 32) as u32);
        for (thing, ears) in &self.listeners.memory.ears {
            feed(thing.0);
            feed((ears.dose() * f64::from(u32::MAX)) as u32);
            feed(ears.condition() as u32);
        }
    }
}
