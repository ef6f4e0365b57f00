//! Where a map holds something that is not simulated.

use noisebox_map::{Point, SectorId};
use noisebox_rules::{Omission, omissions};
use noisebox_world::World;
use serde::Serialize;

use crate::columns::{Indexed, Points};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Omitted {
    /// A mark for each such line and thing.
    pub at: Points,
    pub label: Indexed<String>,
    /// The sectors that hold a 3D floor.
    pub sectors: Vec<(SectorId, String)>,
}

pub fn omitted(world: &World) -> Omitted {
    let (map, mut omitted) = (world.map(), Omitted::default());
    let found = omissions(map, world.level().info());
    let mut mark = |at: Point, label: String| {
        omitted.at.push(at);
        omitted.label.push(label);
    };
    for (line, omission) in found.lines {
        let [from, to] = map.ends(line);
        mark(
            (from >> 1) + (to >> 1),
            match omission {
                Omission::Other => format!("special {}", map[line].special),
                Omission::Portal => "portal: sound only".into(),
                _ => omission.label().into(),
            },
        );
    }
    found.things.into_iter().for_each(|(thing, omission)| mark(map[thing].at, omission.label().into()));
    omitted
        .sectors
        .extend(found.sectors.into_iter().map(|(sector, omission)| (sector, omission.label().into())));
    omitted
}
