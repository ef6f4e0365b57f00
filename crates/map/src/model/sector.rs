//! Sectors.

use super::Extra;
use crate::Fixed;

crate::options! {
    /// An area with one floor and one ceiling. Its parts need not touch.
    pub struct Sector {
        floor: Fixed = Fixed::ZERO,
        ceiling: Fixed = Fixed::units(128),
        /// The sector type, in the game's numbering.
        special: i32 = 0,
        tag: i32 = 0,
        light: i32 = 160,
        floor_flat: String = String::new(),
        ceiling_flat: String = String::new(),
        /// What its walls are made of, for the sound grid. Empty: the grid's default material.
        wall_material: String = String::new(),
        /// Also the face of a raised floor or lift. Empty: the grid's default material.
        floor_material: String = String::new(),
        /// Also the face of a lowered ceiling, so a door's material. Empty: the grid's default material.
        ceiling_material: String = String::new(),
        /// What a runner's steps sound like here. Empty: concrete.
        surface: String = String::new(),
        /// The volume of the sound named `footstep` here, from 0 to 20. None: that sound's own.
        step_volume: Option<u8> = None,
        /// How deep a runner wades here, in units above the floor.
        water: Fixed = Fixed::ZERO,
        /// Other imported fields. Of those, ZDoom's `moreids`, floor scroller and portal switches count in play.
        extra: Extra = Extra::default(),
    }
}

/// A sector's floor and ceiling at some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Heights {
    pub floor: Fixed,
    pub ceiling: Fixed,
}

impl Heights {
    /// The opening between two sectors: the higher floor and the lower ceiling.
    pub fn opening(self, other: Self) -> Self {
        Self { floor: self.floor.max(other.floor), ceiling: self.ceiling.min(other.ceiling) }
    }

    pub fn is_shut(self) -> bool {
        self.ceiling <= self.floor
    }
}

impl Sector {
    /// Its tag, then any more that UDMF gives it.
    pub fn tags(&self) -> impl Iterator<Item = i32> {
        [self.tag].into_iter().chain(self.extra.more_ids())
    }

    pub fn heights(&self) -> Heights {
        Heights { floor: self.floor, ceiling: self.ceiling }
    }
}
