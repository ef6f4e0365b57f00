//! A map's size, without reading it.

use crate::binary::{SECTOR_SIZE, line_size, thing_size};
use crate::map_lumps::{Format, MapLumps};
use crate::udmf::syntax::{Item, Parser};

/// A map's name and how much it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapSummary {
    /// In upper case. A name that an earlier WAD in the archive has is followed by the path: `MAP01 (b.wad)`.
    pub name: String,
    pub sectors: usize,
    pub lines: usize,
    pub things: usize,
}

impl MapSummary {
    pub(crate) fn of(level: &MapLumps) -> Self {
        let format = level.format();
        let mut counts =
            [("SECTORS", SECTOR_SIZE), ("LINEDEFS", line_size(format)), ("THINGS", thing_size(format))]
                .map(|(name, size)| level.lump(name).len() / size);
        if format == Format::Udmf {
            counts = [0; 3];
            // A fault in the text ends the count; reading the map reports it.
            let mut parser = Parser::new(level.lump("TEXTMAP"));
            while let Ok(Some(item)) = parser.next_item() {
                if let Item::Block(block) = item
                    && let Some(kind) =
                        ["sector", "linedef", "thing"].iter().position(|&kind| kind == block.kind)
                {
                    counts[kind] += 1;
                }
            }
        }
        let [sectors, lines, things] = counts;
        Self { name: level.name.to_owned(), sectors, lines, things }
    }
}
