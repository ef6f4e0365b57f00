//! A map's own NODES, BLOCKMAP and REJECT. The engines consult them, faults and all, so exactness needs them.

use base64::alphabet;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{LineId, SectorId};
use crate::{Point, is_default};

/// What a node builder made for this geometry. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Built {
    /// The tree, children before their parents, so the root is last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: Vec<Node>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub subsectors: Vec<Subsector>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blockmap: Option<Blockmap>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub reject: Reject,
}

/// A divider's start and delta, and what lies on its front and back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Node(pub Point, pub Point, pub [Child; 2]);

/// Node n is written n, and subsector n is written -1 - n.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "i32", into = "i32")]
pub enum Child {
    Node(u32),
    Subsector(u32),
}

impl From<i32> for Child {
    fn from(number: i32) -> Self {
        if number < 0 { Self::Subsector(!number as u32) } else { Self::Node(number as u32) }
    }
}

impl From<Child> for i32 {
    fn from(child: Child) -> Self {
        match child {
            Child::Node(node) => node as i32,
            Child::Subsector(subsector) => !(subsector as i32),
        }
    }
}

/// A leaf of the tree: its sector, and the line of each of its segs in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Subsector(pub SectorId, pub Vec<LineId>);

/// The lines in each 128-unit cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Blockmap {
    pub origin: Point,
    pub columns: u32,
    /// Row by row from the south. Each list is as stored, with the leading 0 that most builders write.
    #[serde(deserialize_with = "cells")]
    pub cells: Vec<Vec<LineId>>,
}

crate::limited_lists! {
    cells: 512 * 512, "blockmap cells";
}

/// The REJECT lump, empty if it rejects nothing. Files hold base64.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reject(pub Vec<u8>);

impl Serialize for Reject {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Reject {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let lenient = GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
        let bytes = lenient.decode(String::deserialize(from)?.trim_end_matches('='));
        bytes.map(Self).map_err(|_| de::Error::custom("the reject table is not base64"))
    }
}

#[doc(hidden)]
impl Built {
    /// The most nodes on a way down a tree whose children come before their parents.
    pub fn depth_of(nodes: &[Node]) -> usize {
        let mut depths = Vec::with_capacity(nodes.len());
        for node in nodes {
            let [front, back] = node.2.map(|child| match child {
                Child::Node(child) => depths.get(child as usize).copied().unwrap_or(0),
                Child::Subsector(_) => 0,
            });
            depths.push(1 + front.max(back));
        }
        depths.last().copied().unwrap_or(0)
    }

    /// Where a descent starts: the last node, or the only subsector of a convex map.
    pub fn root(&self) -> Option<Child> {
        match self.nodes.len() {
            0 => (self.subsectors.len() == 1).then_some(Child::Subsector(0)),
            count => Some(Child::Node(count as u32 - 1)),
        }
    }
}
