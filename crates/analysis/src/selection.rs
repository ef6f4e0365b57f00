//! A selection of a scenario's parts.

use noisebox_map::{LineId, SectorId, ThingId, VertexId};
use noisebox_scenario::Scenario;
use serde::{Deserialize, Serialize};

/// Some of a scenario's parts, by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default)]
pub struct Selection {
    pub things: Vec<ThingId>,
    pub labels: Vec<u32>,
    pub vertices: Vec<VertexId>,
    pub lines: Vec<LineId>,
    pub paint: Vec<u32>,
    pub sectors: Vec<SectorId>,
}

impl Selection {
    pub fn of_things(things: Vec<ThingId>) -> Self {
        Self { things, ..Self::default() }
    }

    pub fn of_lines(lines: Vec<LineId>) -> Self {
        Self { lines, ..Self::default() }
    }

    pub fn of_sectors(sectors: Vec<SectorId>) -> Self {
        Self { sectors, ..Self::default() }
    }

    /// Each list ascending, without repeats or ids that the scenario lacks.
    pub fn within(&self, scenario: &Scenario) -> Self {
        fn kept<Id: Copy + Ord>(ids: &[Id], end: Id) -> Vec<Id> {
            let mut ids: Vec<_> = ids.iter().copied().filter(|&id| id < end).collect();
            ids.sort_unstable();
            ids.dedup();
            ids
        }
        let map = &scenario.map;
        Self {
            things: kept(&self.things, ThingId::new(map.things.len())),
            labels: kept(&self.labels, scenario.labels.len() as u32),
            vertices: kept(&self.vertices, VertexId::new(map.vertices.len())),
            lines: kept(&self.lines, LineId::new(map.lines.len())),
            paint: kept(&self.paint, scenario.grid.paint.len() as u32),
            sectors: kept(&self.sectors, SectorId::new(map.sectors.len())),
        }
    }
}
