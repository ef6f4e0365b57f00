//! How a special line names what it acts on.

use noisebox_map::{Line, SectorId};

use crate::{Effect, Rules, Teleport};

/// What a line acts on. The numbers are tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aim {
    /// The sector behind the line.
    Behind(SectorId),
    Sectors(i32),
    /// The first teleport destination in the lowest-numbered sector with the tag.
    Destination(i32),
    /// Boom: the first other two-sided line with the tag, or ZDoom: with the id.
    Line(i32),
    /// Hexen: any thing with the id.
    Things(i32),
    /// It needs a tag, and has none.
    Untagged,
}

impl Rules {
    /// `None` for a line that does nothing, or acts on no other part of the map.
    pub fn aim(&self, line: &Line) -> Option<Aim> {
        let special = self.special(line)?;
        Some(match (special.tag, special.effect) {
            (_, Effect::BreakGlass | Effect::Alarm(_) | Effect::Exit { .. } | Effect::Appearance)
            | (_, Effect::NoiseAlert { .. } | Effect::SetBlocking { .. } | Effect::LineId) => {
                return None;
            }
            (None, _) => Aim::Behind(line.back?),
            (Some(tag), Effect::Teleport(Teleport::LineToLine { .. })) => Aim::Line(tag),
            (Some(0), _) if special.names_things => Aim::Untagged,
            (Some(tag), _) if special.names_things => Aim::Things(tag),
            (Some(tag), Effect::Teleport(_)) => Aim::Destination(tag),
            (Some(0), _) if !self.accepts_tag_zero(&special) => Aim::Untagged,
            (Some(tag), _) => Aim::Sectors(tag),
        })
    }
}
