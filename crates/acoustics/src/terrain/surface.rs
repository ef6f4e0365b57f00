//! What a solid square or a closed step is on the map, and the name of its material.

use noisebox_grid::Cell;
use noisebox_map::{Fixed, LineId, Point, SectorId};

use super::MapTerrain;

/// Something solid, with the name of its material.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall(String),
    Floor(SectorId, String),
    Ceiling(SectorId, String),
    Paint(String),
    /// Beyond the walls.
    Void,
}

impl MapTerrain {
    /// What fills a square, if it is solid.
    pub fn surface_in(&self, cell @ [x, y, z]: Cell) -> Option<Surface> {
        let (tile, local) = self.tile(cell);
        let (sector, paint) = (tile.sector(local), self.painted(tile, cell));
        self.filling(sector, paint, z)?;
        let Some(sector) = sector else {
            let reach = Fixed::units(2 * self.frame.square);
            let wall =
                self.frame.centre_point(x, y).and_then(|at| self.space.nearest_line(&self.map, at, reach));
            return Some(wall.map_or(Surface::Void, |line| self.surface_of_line(line, z)));
        };
        self.surface_of_sector(sector, z).or(paint.map(|paint| Surface::Paint(paint.material.clone())))
    }

    /// The door or other shut sector at a point. It may be too thin to hold a square's centre.
    pub fn shut_sector_at(&self, at: Point) -> Option<Surface> {
        let sector = self.space.sector_containing(&self.map, at)?;
        let material = || self.named(&self.map[sector].ceiling_material);
        self.heights[sector.index()].is_shut().then(|| Surface::Ceiling(sector, material()))
    }

    /// The layer that passes least on the way along an axis from one square to another.
    pub fn surface_between(&self, mut at: Cell, to: Cell) -> Option<Surface> {
        let axis = (0..3).find(|&axis| at[axis] != to[axis])?;
        let (after, mut layers) = (to[axis] > at[axis], Vec::new());
        while at[axis] != to[axis] {
            let (tile, local) = self.tile(at);
            for &line in if axis < 2 { tile.lines(local, axis, after) } else { &[] } {
                layers
                    .extend(self.line_at(line, at[2]).map(|wall| (wall, self.surface_of_line(line, at[2]))));
            }
            at[axis] += if after { 1 } else { -1 };
            let (tile, local) = self.tile(at);
            layers.extend(
                self.filling(tile.sector(local), self.painted(tile, at), at[2]).zip(self.surface_in(at)),
            );
        }
        layers.into_iter().min_by_key(|(material, _)| material.transmission()).map(|(_, surface)| surface)
    }

    fn named(&self, material: &str) -> String {
        if material.is_empty() { self.usual.clone() } else { material.to_owned() }
    }

    fn surface_of_sector(&self, id: SectorId, z: i32) -> Option<Surface> {
        let (sector, [bottom, top]) = (&self.map[id], self.sectors[id.index()].open);
        let floor = (z < bottom).then(|| Surface::Floor(id, self.named(&sector.floor_material)));
        floor.or_else(|| (z >= top).then(|| Surface::Ceiling(id, self.named(&sector.ceiling_material))))
    }

    fn surface_of_line(&self, id: LineId, z: i32) -> Surface {
        let line = &self.map[id];
        let mut sides = line.sectors().filter(|_| line.is_two_sided());
        let mut surface = sides.find_map(|sector| self.surface_of_sector(sector, z)).unwrap_or_else(|| {
            let tightest =
                line.sectors().min_by_key(|sector| self.sectors[sector.index()].wall.transmission());
            Surface::Wall(self.named(&self.map[tightest.unwrap_or(line.front)].wall_material))
        });
        if let Surface::Wall(name) | Surface::Floor(_, name) | Surface::Ceiling(_, name) = &mut surface
            && !line.material.is_empty()
        {
            name.clone_from(&line.material);
        }
        surface
    }
}
