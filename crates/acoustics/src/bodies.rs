//! Things on the grid: the squares that they dampen, and where their ears are.

use std::sync::Arc;

use noisebox_grid::{Cell, Effect, Grid, Hearing, Region};
use noisebox_map::{Body, Fixed, Point, ThingId};
use noisebox_scenario::{GridMaterial, GridSettings, limits};

use crate::frame::{GridFrame, wide};
use crate::terrain::MapTerrain;

/// How many squares a body may reach from its ears.
const MAX_REACH: i32 = 8;
/// How many bodies are looked up on the map in one piece of work.
const PIECE: usize = 256;

/// A thing that dampens sound or has ears, at its current position.
#[derive(Clone, Copy, Debug)]
pub struct Presence<'a> {
    pub thing: ThingId,
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    pub radius: Fixed,
    pub height: Fixed,
    /// `None`: the default body.
    pub body: Option<&'a Body>,
    pub ears: bool,
}

/// A presence with its materials looked up.
#[derive(Clone, Copy, PartialEq)]
pub struct Occupant {
    pub thing: ThingId,
    pub hearing: Option<Hearing>,
    pub at: Point,
    z: Fixed,
    radius: Fixed,
    height: Fixed,
    dampening: u8,
    item: Effect,
}

impl Occupant {
    fn size(&self) -> [i64; 2] {
        [self.radius, self.height].map(|length| i64::from(length.0.max(0)))
    }

    /// The squares whose centres are in its box.
    pub fn covers(&self, frame: &GridFrame) -> Region {
        let ([x, y], z, [radius, height]) = (wide(self.at), i64::from(self.z.0), self.size());
        frame.covered([x - radius, y - radius, z], [x + radius, y + radius, z + height])
    }

    /// The square of its ears, which are three quarters of the way up, where a monster looks from.
    pub fn locate(&self, terrain: &MapTerrain) -> Option<Cell> {
        terrain.locate(self.at, self.z + self.height - (self.height >> 2))
    }
}

/// An occupant, its ears' square, and the squares that it fills with what it does to each.
#[derive(Clone, Copy)]
pub struct Placed {
    pub occupant: Occupant,
    pub ears: Option<Cell>,
    fills: Option<(Region, Effect)>,
}

#[derive(Default)]
pub struct Bodies {
    pub occupants: Arc<Vec<Occupant>>,
    /// As of the last `place`.
    pub placed: Vec<Placed>,
    pub moved: bool,
    pub terrain_moved: bool,
    pub are_too_large: bool,
    /// Whether they dampen by their own size and material.
    dampen: bool,
    is_placing: bool,
    incoming: Vec<Occupant>,
    /// The previous placement, and how far through it the current one has got.
    spare: Vec<Placed>,
    passed: usize,
}

impl Bodies {
    pub fn new(dampen: bool) -> Self {
        Self { dampen, ..Self::default() }
    }

    pub fn set(&mut self, things: &mut dyn Iterator<Item = Presence>, materials: &[GridMaterial]) {
        let dampening = |name: &str| GridSettings::shares(materials, name).map(|shares| shares[2]);
        let (usual, flesh) = (Body::default(), dampening("flesh").unwrap_or(0));
        let or = |name: &str, otherwise| {
            if name.is_empty() { otherwise } else { dampening(name).unwrap_or(otherwise) }
        };
        self.incoming.clear();
        for Presence { thing, at, z, radius, height, body, ears } in things {
            let body = body.unwrap_or(&usual);
            let protection = or(&body.ear_protection, 0);
            self.incoming.push(Occupant {
                thing,
                hearing: ears.then_some(Hearing {
                    threshold: body.hearing,
                    tolerance: body.tolerance,
                    protection,
                }),
                at,
                z,
                radius,
                height,
                dampening: if self.dampen { or(&body.material, flesh) } else { 0 },
                item: Effect { dampening: body.dampening, amplification: body.amplification },
            });
        }
        if self.incoming != *self.occupants {
            std::mem::swap(Arc::make_mut(&mut self.occupants), &mut self.incoming);
            self.moved = true;
        }
    }

    /// Does a piece of putting the occupants on the grid, and returns whether they are all there. Only those
    /// that moved are looked up on the map again.
    pub fn place(&mut self, grid: &mut Grid<MapTerrain>) -> bool {
        if self.terrain_moved {
            self.placed.clear();
        }
        if std::mem::take(&mut self.terrain_moved) | std::mem::take(&mut self.moved) {
            std::mem::swap(&mut self.placed, &mut self.spare);
            self.placed.clear();
            (self.is_placing, self.passed) = (true, 0);
        }
        if !self.is_placing {
            return true;
        }
        let mut lookups = 0;
        for occupant in &self.occupants[self.placed.len()..] {
            // Things mostly come in the order of their ids. Out of order they are only slower.
            while self.spare.get(self.passed).is_some_and(|placed| placed.occupant.thing < occupant.thing) {
                self.passed += 1;
            }
            let kept = self.spare.get(self.passed).filter(|placed| placed.occupant == *occupant);
            lookups += usize::from(kept.is_none());
            if lookups > PIECE {
                return false;
            }
            self.placed.push(kept.map_or_else(|| Placed::new(*occupant, grid.terrain()), |&placed| placed));
        }
        self.is_placing = false;
        let mut effects = self.placed.iter().flat_map(Placed::effects);
        grid.set_objects(effects.by_ref().take(limits::MAX_BODY_SQUARES));
        self.are_too_large = effects.next().is_some();
        true
    }
}

impl Placed {
    fn new(occupant: Occupant, terrain: &MapTerrain) -> Self {
        let (frame, ears) = (&terrain.frame, occupant.locate(terrain));
        let ([radius, height], covered) = (occupant.size(), occupant.covers(frame));
        let fills = ears.map(|ears| {
            // A body smaller than a square dampens it in proportion.
            let [width, height] = [2 * radius, height].map(|length| (length * 1000 / frame.side()).min(1000));
            let dampening = (i64::from(occupant.dampening) * width * height + 500_000) / 1_000_000;
            let min = [0, 1, 2].map(|axis| covered.min[axis].clamp(ears[axis] - MAX_REACH, ears[axis]));
            let max = [0, 1, 2].map(|axis| covered.max[axis].clamp(ears[axis], ears[axis] + MAX_REACH));
            (Region { min, max }, Effect::dampen(dampening as u8))
        });
        Self { occupant, ears, fills }
    }

    /// Whether it does anything to the sound in a square.
    pub fn affects(&self, cell: Cell) -> bool {
        self.fills.is_some_and(|(region, _)| region.contains(cell))
            && self.effects().any(|(at, effect)| at == cell && effect != Effect::NONE)
    }

    /// An item works on its carrier's own column, from head to foot.
    pub fn effects(&self) -> impl Iterator<Item = (Cell, Effect)> {
        self.fills.zip(self.ears).into_iter().flat_map(move |((region, effect), ears)| {
            let with_item = effect.and(self.occupant.item);
            region.cells().map(move |cell| (cell, if cell[..2] == ears[..2] { with_item } else { effect }))
        })
    }
}
