//! The map as it is saved: vertices, lines, sectors and things, numbered from 0.

mod body;
mod built;
mod extra;
mod guard;
mod ids;
mod line;
mod run;
mod sector;
mod thing;

pub use body::{Body, Emission};
pub use built::{Blockmap, Built, Child, Node, Reject, Subsector};
pub use extra::{Extra, ExtraValue};
pub use guard::{Guard, Reaction};
pub use ids::{LineId, SectorId, ThingId, VertexId};
pub use line::{Activation, Line, LineFlag, Side};
pub use run::{Run, Technique};
pub use sector::{Heights, Sector};
pub use thing::{Shots, Thing, ThingFlag, ThingKind};

use std::sync::Arc;

use crate::{Bounds, Point};

crate::options! {
    /// A level, drawn or imported.
    pub struct Map {
        /// The lump name that it was imported from, such as `MAP01`.
        name: String = String::new(),
        vertices: Vec<Point> = Vec::new(),
        #[serde(deserialize_with = "lines")]
        lines: Vec<Line> = Vec::new(),
        #[serde(deserialize_with = "sectors")]
        sectors: Vec<Sector> = Vec::new(),
        #[serde(deserialize_with = "things")]
        things: Vec<Thing> = Vec::new(),
        /// The node builder's output. It holds only while the geometry is unchanged.
        #[cfg_attr(feature = "ts", tsify(type = "unknown"))]
        built: Option<Arc<Built>> = None,
        /// Other imported fields. Of those, `map_format` and `namespace` say whether the map is for ZDoom.
        extra: Extra = Extra::default(),
    }
}

crate::limited_lists! {
    lines: Map::MAX_LINES, "entries in \"lines\"";
    sectors: Map::MAX_SECTORS, "entries in \"sectors\"";
    things: Map::MAX_THINGS, "entries in \"things\"";
}

impl Map {
    /// A line's first and second vertex. Its front is on the right, going from one to the other.
    pub fn ends(&self, line: LineId) -> [Point; 2] {
        [self[self[line].from], self[self[line].to]]
    }

    pub fn line_ids(&self) -> impl DoubleEndedIterator<Item = LineId> + use<> {
        (0..self.lines.len()).map(LineId::new)
    }

    pub fn sector_ids(&self) -> impl DoubleEndedIterator<Item = SectorId> + use<> {
        (0..self.sectors.len()).map(SectorId::new)
    }

    pub fn thing_ids(&self) -> impl DoubleEndedIterator<Item = ThingId> + use<> {
        (0..self.things.len()).map(ThingId::new)
    }

    /// Whether it came from Doom's binary format, and so has the game's own line and sector types.
    #[doc(hidden)]
    pub fn is_in_doom_format(&self) -> bool {
        !self.name.is_empty()
            && self.extra.get("map_format").is_none()
            && self.lines.iter().all(|line| line.activation.is_none())
    }

    /// The box around every line.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.line_ids().flat_map(|line| self.ends(line)))
    }
}
