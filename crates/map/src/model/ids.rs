//! Typed indices into a map's lists.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Line, Map, Sector, Thing};
use crate::Point;

macro_rules! id {
    ($name:ident, $list:ident, $item:ty) => {
        #[doc = concat!("A position in the map's ", stringify!($list), ", from 0.")]
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        #[cfg_attr(feature = "ts", derive(tsify::Tsify))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl Index<$name> for Map {
            type Output = $item;
            fn index(&self, id: $name) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$name> for Map {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    };
}

id!(VertexId, vertices, Point);
id!(LineId, lines, Line);
id!(SectorId, sectors, Sector);
id!(ThingId, things, Thing);
