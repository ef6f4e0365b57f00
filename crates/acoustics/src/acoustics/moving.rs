//! Following doors, lifts and floors.

use noisebox_grid::Region;
use noisebox_map::{Heights, SectorId};

use super::Acoustics;

/// How many moving sectors have the vents around them read again one by one. The rest share one region.
const SINGLE_SECTORS: usize = 32;

fn union(a: Region, b: Region) -> Region {
    Region {
        min: [0, 1, 2].map(|axis| a.min[axis].min(b.min[axis])),
        max: [0, 1, 2].map(|axis| a.max[axis].max(b.max[axis])),
    }
}

fn volume(region: Region) -> u64 {
    (0..3).map(|axis| u64::from(region.max[axis].abs_diff(region.min[axis])) + 1).product()
}

impl Acoustics {
    /// Updates the terrain for doors and lifts, given every sector's heights.
    pub fn follow(&mut self, heights: &[Heights]) {
        let (mut next, mut moved, mut around_rest) = (0, 0, None);
        while let Some(offset) = heights[next..]
            .iter()
            .zip(&self.grid.terrain().heights[next..])
            .position(|(now, known)| now != known)
        {
            (next, moved) = (next + offset, moved + 1);
            self.make_room_for(heights[next]);
            let (sector, terrain) = (SectorId::new(next), self.grid.terrain_mut());
            self.changed.extend(terrain.set_heights(sector, heights[next]));
            let around = terrain.vents_around(sector);
            if moved <= SINGLE_SECTORS {
                self.grid.outdate_vents(around);
            } else {
                around_rest = Some(around_rest.map_or(around, |rest| union(rest, around)));
            }
        }
        around_rest.into_iter().for_each(|rest| self.grid.outdate_vents(rest));
        let regions = &mut self.changed;
        let Some(all) = regions.iter().copied().reduce(union) else { return };
        // Many large sectors may lie over the same squares, which need be read only once.
        if regions.iter().copied().map(volume).fold(0, u64::saturating_add) > volume(all) {
            regions.clear();
            regions.push(all);
        }
        regions.drain(..).for_each(|region| self.grid.outdate(region));
        self.bodies.terrain_moved = true;
    }

    /// Adds z-levels for a floor that has sunk below them, or a ceiling that has risen above.
    fn make_room_for(&mut self, heights: Heights) {
        let frame = self.grid.terrain().frame;
        let z_levels = frame.z_levels_with(heights);
        if z_levels == frame.z_levels() {
            return;
        }
        let (mut sounds, raised) = (self.grid.save(), frame.lowest - z_levels[0]);
        self.set_z_levels(z_levels);
        sounds.raise(raised as u16);
        self.grid.restore_lazily(&sounds);
        let live = self.listeners.memory.sounds.live.iter_mut().map(|sound| &mut sound.square);
        self.sources.iter_mut().chain(live).for_each(|square| square[2] += raised);
    }

    /// If they are not the present ones, the grid's sounds must be restored next.
    pub(super) fn set_z_levels(&mut self, z_levels @ [lowest, highest]: [i32; 2]) {
        if z_levels != self.grid.terrain().frame.z_levels() {
            self.grid.terrain_mut().set_z_levels(z_levels);
            self.grid.set_z_levels(highest - lowest + 1);
            self.bodies.terrain_moved = true;
        }
    }
}
