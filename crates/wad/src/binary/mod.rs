//! The Doom and Hexen formats: lumps of fixed-size records.

mod read;
pub(crate) mod write;

pub(crate) use read::read;

use crate::map_lumps::Format;

pub(crate) const VERTEX_SIZE: usize = 4;
pub(crate) const SIDE_SIZE: usize = 30;
pub(crate) const SECTOR_SIZE: usize = 26;
pub(crate) const NO_SIDE: u16 = 0xffff;
/// The key in `extra` for flag bits that have no name in this game.
pub(crate) const FLAG_BITS: &str = "flag_bits";
/// The keys in `extra` for a Hexen thing's special and its arguments.
pub(crate) const THING_SPECIAL: [&str; 6] = ["special", "arg0", "arg1", "arg2", "arg3", "arg4"];

pub(crate) fn line_size(format: Format) -> usize {
    if format == Format::Hexen { 16 } else { 14 }
}

pub(crate) fn thing_size(format: Format) -> usize {
    if format == Format::Hexen { 20 } else { 10 }
}

/// A lump's whole records.
pub(crate) fn records(lump: &[u8], size: usize) -> impl ExactSizeIterator<Item = Fields<'_>> {
    lump.chunks_exact(size).map(Fields)
}

/// Little-endian fields, read in turn. Past the end they are zero, so callers check lengths first.
pub(crate) struct Fields<'a>(pub &'a [u8]);

impl Fields<'_> {
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().unwrap_or((&[0; N], &[]));
        self.0 = rest;
        *field
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn i16(&mut self) -> i32 {
        i16::from_le_bytes(self.bytes()).into()
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub fn point(&mut self) -> noisebox_map::Point {
        noisebox_map::Point::units(self.i16(), self.i16())
    }

    /// Latin-1, so that every byte can be written back.
    fn name(&mut self) -> String {
        self.bytes::<8>().into_iter().take_while(|&byte| byte != 0).map(char::from).collect()
    }

    fn texture(&mut self) -> String {
        if self.0.starts_with(b"-\0") {
            self.bytes::<8>();
            return String::new();
        }
        self.name()
    }
}
