//! UDMF's lengths that 16.16 numbers cannot hold.

use noisebox_map::{ExtraValue, Map};

use super::syntax::Block;
use crate::problem::{Place, Problems};

/// The largest length that GZDoom accepts, and that noisebox holds.
const PORTS_LIMIT: f64 = 32768.0;
const LIMIT: f64 = 32767.0;

/// Moves a height or a thing that is out of range to the nearest value in it, so that the map still opens. A vertex
/// beyond the ports' own limit stays, to be refused, since moving it would change the map's shape.
pub(super) fn pull_in(block: &mut Block, so_far: &Map, problems: &mut Problems) {
    let (keys, place): (&[&str], _) = match &*block.kind {
        "vertex" => (&["x", "y"], None),
        "thing" => (&["x", "y", "height"], Some(Place::Thing(so_far.things.len()))),
        "sector" => (&["heightfloor", "heightceiling"], Some(Place::Sector(so_far.sectors.len()))),
        _ => return,
    };
    for field in block.fields.iter_mut().filter(|field| keys.contains(&&*field.key)) {
        let units = match field.value {
            ExtraValue::Int(units) => units as f64,
            ExtraValue::Float(units) => units,
            _ => continue,
        };
        match place {
            _ if units.abs() <= PORTS_LIMIT => {}
            Some(place) => {
                problems.add(place, "A height or position beyond 32,768 units is read as that limit")
            }
            None => continue,
        }
        if !(-PORTS_LIMIT..=LIMIT).contains(&units) {
            field.value = ExtraValue::Float(units.clamp(-PORTS_LIMIT, LIMIT));
        }
    }
}
