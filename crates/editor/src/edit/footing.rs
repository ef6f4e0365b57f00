//! Edits that draw what a runner climbs and treads on.

use noisebox_map::{Fixed, LineFlag, Point};

use super::{Draft, EditError, refuse};
use crate::draw::{self, Fit};

impl Draft {
    pub(super) fn ladder(&mut self, path: &[Point]) -> Result<(), EditError> {
        let lines = self.draw(|map| draw::line(map, path))?.lines;
        if lines.is_empty() {
            return refuse("Draw the ladder along a ledge or a wall, or across open floor.");
        }
        let map = self.map();
        lines.iter().for_each(|&line| map[line].flags |= LineFlag::Ladder);
        Ok(())
    }

    pub(super) fn footing(
        &mut self,
        polygon: &[Point],
        surface: Option<String>,
        water: Option<Fixed>,
    ) -> Result<(), EditError> {
        for id in self.draw(|map| draw::sector(map, polygon, Fit::Floor))?.sectors {
            let sector = &mut self.map()[id];
            sector.water = water.unwrap_or(sector.water);
            if let Some(surface) = &surface {
                sector.surface.clone_from(surface);
            }
        }
        Ok(())
    }
}
