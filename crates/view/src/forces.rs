//! Belts, wind, currents, point sources and scrolling floors.

use noisebox_doom::ForceKind;
use noisebox_rules::Plane;
use noisebox_world::World;
use serde::Serialize;

use crate::columns::{Float32Array, Indexed, Points, Uint32Array};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Forces {
    pub sector: Uint32Array,
    /// A flat's offset, a source's place, or else the velocity reached in units a second.
    pub vector: Points,
    /// How far a source reaches.
    pub range: Float32Array,
    pub look: Indexed<ForceLook>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ForceLook {
    pub shape: ForceShape,
    pub works: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ForceShape {
    Flat,
    Belt,
    Wind,
    Current,
    Push,
    Pull,
    Blink,
}

pub fn forces(world: &World) -> Forces {
    let mut forces = Forces::default();
    for force in world.level().forces() {
        let Some(sector) = force.sector else { continue };
        let works = force.fault.is_none() && force.reached > 0.0;
        let mut put = |shape, vector, range: f64| {
            forces.sector.push(sector.0);
            forces.vector.push_vector(vector);
            forces.range.push(range as f32);
            forces.look.push(ForceLook { shape, works });
        };
        if force.blink == Some(false) {
            put(ForceShape::Blink, [0.0; 2], 0.0);
        }
        if force.flat == Some(Plane::Floor) {
            put(ForceShape::Flat, force.flat_offset.to_f64(), 0.0);
        }
        // One that is at rest still shows its direction.
        let (north, east) = libm::sincos(force.direction.to_radians());
        let velocity = [east, north].map(|part| part * force.reached.max(1.0));
        match (force.kind, force.source) {
            (ForceKind::Belt, _) => put(ForceShape::Belt, velocity, 0.0),
            (ForceKind::Wind, _) => put(ForceShape::Wind, velocity, 0.0),
            (ForceKind::Current, _) => put(ForceShape::Current, velocity, 0.0),
            (ForceKind::PointPush, Some((at, range))) => put(ForceShape::Push, at.to_f64(), range),
            (ForceKind::PointPull, Some((at, range))) => put(ForceShape::Pull, at.to_f64(), range),
            _ => {}
        }
    }
    forces
}
