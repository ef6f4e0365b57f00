//! After these checks, every index in a map is in range.

use crate::{Blocks, Built, Child, Map, MapError};

impl Map {
    pub const MAX_VERTICES: usize = 500_000;
    pub const MAX_LINES: usize = 250_000;
    pub const MAX_SECTORS: usize = 65_535;
    pub const MAX_THINGS: usize = 100_000;
    /// The most lines in one row of 128-unit cells, counting a line once for each cell. It bounds the index,
    /// and the search for a point's sector, which may look along a whole row.
    pub(crate) const MAX_ROW_LINES: usize = 16_384;
    pub const MAX_NODE_DEPTH: usize = 1024;

    /// Checks the limits, and that every index is in range. Odd geometry is not an error: real maps have it.
    pub fn validate(&self) -> Result<(), MapError> {
        for (what, count, limit) in [
            ("vertices", self.vertices.len(), Self::MAX_VERTICES),
            ("lines", self.lines.len(), Self::MAX_LINES),
            ("sectors", self.sectors.len(), Self::MAX_SECTORS),
            ("things", self.things.len(), Self::MAX_THINGS),
        ] {
            if count > limit {
                return Err(MapError::TooMany { what, count, limit });
            }
        }
        for (index, line) in self.lines.iter().enumerate() {
            for vertex in [line.from, line.to] {
                names("line", index, "vertex", vertex.0, self.vertices.len())?;
            }
            for sector in line.sectors() {
                names("line", index, "sector", sector.0, self.sectors.len())?;
            }
        }
        Blocks::check_crowding(self)?;
        self.built.as_deref().map_or(Ok(()), |built| self.validate_built(built))
    }

    fn validate_built(&self, built: &Built) -> Result<(), MapError> {
        // Each child has one parent, and comes before it. So a walk of the tree ends, and visits nothing twice.
        let mut has_parent = vec![false; built.nodes.len()];
        for (index, node) in built.nodes.iter().enumerate() {
            for child in node.2 {
                match child {
                    Child::Subsector(n) => names("node", index, "subsector", n, built.subsectors.len())?,
                    Child::Node(n) if (n as usize) < index && !has_parent[n as usize] => {
                        has_parent[n as usize] = true;
                    }
                    Child::Node(_) => return Err(MapError::Built("its nodes do not form a tree")),
                }
            }
        }
        if Built::depth_of(&built.nodes) > Self::MAX_NODE_DEPTH {
            return Err(MapError::Crowded { what: "levels of nodes", limit: Self::MAX_NODE_DEPTH });
        }
        for (index, subsector) in built.subsectors.iter().enumerate() {
            names("subsector", index, "sector", subsector.0.0, self.sectors.len())?;
            for line in &subsector.1 {
                names("subsector", index, "line", line.0, self.lines.len())?;
            }
        }
        let Some(blockmap) = &built.blockmap else { return Ok(()) };
        if blockmap.cells.is_empty() || !blockmap.cells.len().is_multiple_of(blockmap.columns as usize) {
            return Err(MapError::Built("its blockmap's cells do not fill whole rows"));
        }
        for (index, cell) in blockmap.cells.iter().enumerate() {
            for line in cell {
                names("blockmap cell", index, "line", line.0, self.lines.len())?;
            }
        }
        Ok(())
    }
}

fn names(
    owner: &'static str,
    index: usize,
    missing: &'static str,
    number: u32,
    count: usize,
) -> Result<(), MapError> {
    if (number as usize) < count {
        Ok(())
    } else {
        Err(MapError::Dangling { owner, index, missing, number, count })
    }
}
