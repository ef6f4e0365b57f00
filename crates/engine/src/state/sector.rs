//! What changes about a sector, other than its heights, and the thinkers that change its light.

use noisebox_map::{Sector, SectorId};
use noisebox_rules::{LightEffect, Plane, Rules};

#[derive(Clone)]
pub struct SectorState {
    pub sector_type: SectorType,
    /// The sectors that began with the flats that its floor and ceiling have now.
    pub flats_of: [SectorId; 2],
    pub light: i32,
    /// The indices of the movers that keep its floor and ceiling busy.
    pub movers: [Option<u32>; 2],
    /// The flight of generalized stairs that it was last a step of.
    pub flight: Option<u32>,
    /// Strife: it was the first of some stairs, and answers its tag no more.
    pub has_lost_tag: bool,
}

/// A sector's type, which a line may copy to another sector.
#[derive(Clone, Copy, Default)]
pub struct SectorType {
    /// In Boom's numbering, on a ZDoom map too. Starting a light or finding a secret clears some of its bits.
    pub special: i32,
    /// The sector that began with this type, whose `SectorEffect` applies.
    pub first_in: Option<SectorId>,
}

impl SectorState {
    pub(super) fn new(id: SectorId, sector: &Sector, rules: &Rules) -> Self {
        let sector_type = SectorType { special: rules.boom_sector_type(sector.special), first_in: Some(id) };
        Self {
            sector_type,
            flats_of: [id; 2],
            light: sector.light,
            movers: [None; 2],
            flight: None,
            has_lost_tag: false,
        }
    }

    pub fn has(&self, flag: i32) -> bool {
        self.sector_type.special & flag != 0
    }

    pub fn mover(&self, plane: Plane) -> Option<usize> {
        self.movers[plane as usize].map(|index| index as usize)
    }
}

/// A light that changes by itself. It never ends.
#[derive(Clone, Copy)]
pub struct Light {
    pub sector: SectorId,
    pub effect: LightEffect,
    pub bright: i32,
    pub dark: i32,
    /// Tics until it next changes.
    pub timer: i32,
    /// A glow is on its way up.
    pub is_brightening: bool,
}
