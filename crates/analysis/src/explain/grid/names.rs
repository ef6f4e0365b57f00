//! What is in a square, or in a sound's way, in words.

use noisebox_acoustics::{Change, Contents, Surface};
use noisebox_map::{Point, SectorId, ThingId};
use noisebox_rules::Mover;
use noisebox_world::World;
use serde::Serialize;

use crate::explain::{Explainer, listed};

pub(super) const OWN_BODY: &str = "its own body";

/// One square now.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Square {
    pub level: f64,
    /// Such as "air", "stone wall", "dampener, 50%" or "creature 3".
    pub contents: String,
}

fn thing(world: &World, id: ThingId) -> String {
    world.title_of(id)
}

impl Explainer {
    /// The square at a place on one z-level, or else its column. `None` off the grid.
    pub fn square(&self, world: &World, at: Point, z_level: Option<i32>) -> Option<Square> {
        let (level, Contents { solid, dampening, amplification, bodies }) =
            world.acoustics().square(at, z_level)?;
        let mut names: Vec<_> = bodies.iter().map(|&id| thing(world, id)).collect();
        names.extend(solid.map(|surface| self.surface(&surface)));
        names.extend((dampening > 0).then(|| format!("dampener, {dampening}%")));
        names.extend((amplification > 0).then(|| format!("amplifier, {amplification}%")));
        Some(Square { level, contents: if names.is_empty() { "air".into() } else { listed(&names) } })
    }

    fn surface(&self, surface: &Surface) -> String {
        let plane = |sector: &SectorId, fixed| match self.movers[sector.index()] {
            Some(Mover::Door) => "door",
            Some(Mover::Lift) => "lift",
            None => fixed,
        };
        let (material, noun) = match surface {
            Surface::Wall(material) => (material, "wall"),
            Surface::Floor(sector, material) => (material, plane(sector, "floor")),
            Surface::Ceiling(sector, material) => (material, plane(sector, "ceiling")),
            Surface::Paint(material) => return format!("painted {material}"),
            Surface::Void => return "void".into(),
        };
        match &**material {
            "wood" => format!("wooden {noun}"),
            "padding" => format!("padded {noun}"),
            _ => format!("{material} {noun}"),
        }
    }

    /// What changes a listener's sound, as a sentence names it: "the wooden door", or "its own body".
    pub(super) fn change(&self, world: &World, change: &Change, listener: ThingId) -> String {
        match change {
            Change::Through(surface) => format!("the {}", self.surface(surface)),
            Change::Opening => "the small opening".into(),
            Change::Within(Contents { dampening, amplification, bodies, .. }) => {
                let body = |&id: &ThingId| if id == listener { OWN_BODY.into() } else { thing(world, id) };
                let mut names: Vec<_> = bodies.iter().map(body).collect();
                names.extend((*dampening > 0).then(|| "the dampener".into()));
                names.extend((*amplification > 0).then(|| "the amplifier".into()));
                listed(&names)
            }
        }
    }
}
