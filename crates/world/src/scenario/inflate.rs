//! Unpacks a zlib stream (RFC 1950 and 1951) bit by bit. That is quick enough for a link, and a sixth the
//! size of a table-driven decoder, which a figure has no room for.

#[derive(Debug, PartialEq)]
pub(super) enum Fault {
    CutShort,
    Damaged,
    TooLong,
}

type Result<T> = std::result::Result<T, Fault>;

const END_OF_BLOCK: usize = 256;
/// The order in which a block gives the lengths of the code for its other codes' lengths.
const LENGTH_ORDER: [u8; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

pub(super) fn inflate(packed: &[u8], limit: usize) -> Result<Vec<u8>> {
    let mut bits = Bits { packed, at: 0 };
    let (method, flags) = (bits.take(8)?, bits.take(8)?);
    if method & 15 != 8 || flags & 32 != 0 || (method << 8 | flags) % 31 != 0 {
        return Err(Fault::Damaged);
    }
    // Made once, since ten bits can ask for it again.
    let fixed = fixed_codes()?;
    let mut plain = Vec::new();
    loop {
        let last = bits.take(1)? == 1;
        match bits.take(2)? {
            0 => stored_block(&mut bits, &mut plain)?,
            1 => coded_block(&mut bits, &fixed, &mut plain, limit)?,
            2 => {
                let codes = read_codes(&mut bits)?;
                coded_block(&mut bits, &codes, &mut plain, limit)?;
            }
            _ => return Err(Fault::Damaged),
        }
        if plain.len() > limit {
            return Err(Fault::TooLong);
        }
        if last {
            break;
        }
    }
    bits.align();
    let written = [bits.take(16)?, bits.take(16)?].map(|half| u32::from((half as u16).swap_bytes()));
    let adler = plain.iter().fold([0, 1], |[high, low], &byte| {
        let low = (low + u32::from(byte)) % 65521;
        [(high + low) % 65521, low]
    });
    if adler == written { Ok(plain) } else { Err(Fault::Damaged) }
}

struct Bits<'a> {
    packed: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    /// A number of so many bits, the lowest first.
    fn take(&mut self, count: usize) -> Result<usize> {
        (0..count).try_fold(0, |number, place| {
            let byte = self.packed.get(self.at / 8).ok_or(Fault::CutShort)?;
            let bit = usize::from(byte >> (self.at % 8) & 1);
            self.at += 1;
            Ok(number | bit << place)
        })
    }

    fn align(&mut self) {
        self.at = self.at.next_multiple_of(8);
    }
}

/// A canonical Huffman code: how many symbols have each length, and the symbols in the order of their codes.
struct Code {
    counts: [usize; 16],
    symbols: Vec<usize>,
}

impl Code {
    fn new(lengths: &[u8]) -> Result<Self> {
        let mut code = Self { counts: [0; 16], symbols: Vec::new() };
        let mut free = 1_usize;
        for length in 1..16 {
            for (symbol, _) in lengths.iter().enumerate().filter(|(_, own)| usize::from(**own) == length) {
                code.symbols.push(symbol);
                code.counts[length] += 1;
            }
            free = (free * 2).checked_sub(code.counts[length]).ok_or(Fault::Damaged)?;
        }
        Ok(code)
    }

    fn read(&self, bits: &mut Bits) -> Result<usize> {
        // The place among the codes of the current length, and how many symbols have shorter ones.
        let (mut place, mut shorter) = (0, 0);
        for &count in &self.counts[1..] {
            place = place * 2 + bits.take(1)?;
            if place < count {
                return Ok(self.symbols[shorter + place]);
            }
            (place, shorter) = (place - count, shorter + count);
        }
        Err(Fault::Damaged)
    }
}

/// The code for literals and lengths, and the one for distances.
type Codes = [Code; 2];

fn fixed_codes() -> Result<Codes> {
    let mut lengths = [8; 288];
    lengths[144..256].fill(9);
    lengths[256..280].fill(7);
    Ok([Code::new(&lengths)?, Code::new(&[5; 30])?])
}

fn read_codes(bits: &mut Bits) -> Result<Codes> {
    let (literals, distances, given) = (bits.take(5)? + 257, bits.take(5)? + 1, bits.take(4)? + 4);
    let mut own_lengths = [0; 19];
    for &symbol in &LENGTH_ORDER[..given] {
        own_lengths[usize::from(symbol)] = bits.take(3)? as u8;
    }
    let code = Code::new(&own_lengths)?;
    let mut lengths: Vec<u8> = Vec::new();
    while lengths.len() < literals + distances {
        let (length, times) = match code.read(bits)? {
            16 => (*lengths.last().ok_or(Fault::Damaged)?, 3 + bits.take(2)?),
            17 => (0, 3 + bits.take(3)?),
            18 => (0, 11 + bits.take(7)?),
            length => (length as u8, 1),
        };
        lengths.resize(lengths.len() + times, length);
    }
    Ok([Code::new(&lengths[..literals])?, Code::new(&lengths[literals..literals + distances])?])
}

fn stored_block(bits: &mut Bits, plain: &mut Vec<u8>) -> Result<()> {
    bits.align();
    let length = bits.take(16)?;
    if bits.take(16)? != length ^ 0xffff {
        return Err(Fault::Damaged);
    }
    for _ in 0..length {
        plain.push(bits.take(8)? as u8);
    }
    Ok(())
}

fn coded_block(
    bits: &mut Bits,
    [literals, distances]: &Codes,
    plain: &mut Vec<u8>,
    limit: usize,
) -> Result<()> {
    while plain.len() <= limit {
        let length = match literals.read(bits)? {
            literal @ ..END_OF_BLOCK => {
                plain.push(literal as u8);
                continue;
            }
            END_OF_BLOCK => break,
            symbol @ ..285 => 3 + ranged(bits, symbol - 257, 4)?,
            285 => 258,
            _ => return Err(Fault::Damaged),
        };
        let symbol = distances.read(bits)?;
        let from = plain.len().checked_sub(1 + ranged(bits, symbol, 2)?).ok_or(Fault::Damaged)?;
        for at in from..from + length {
            plain.push(plain[at]);
        }
    }
    Ok(())
}

/// A symbol names a range, whose size doubles after each group of symbols; extra bits give the place in it.
fn ranged(bits: &mut Bits, symbol: usize, group: usize) -> Result<usize> {
    let Some(extra) = (symbol / group).checked_sub(1) else { return Ok(symbol) };
    Ok(((group + symbol % group) << extra) + bits.take(extra)?)
}

#[cfg(test)]
mod tests {
    use miniz_oxide::deflate::compress_to_vec_zlib;
    use proptest::prelude::*;

    use super::{Fault, inflate};

    /// Runs and repeats at every distance, so that all kinds of block and symbol are written.
    fn texts() -> impl Strategy<Value = Vec<u8>> {
        let piece = (prop::collection::vec(any::<u8>(), 0..40), 1..60_usize);
        (prop::collection::vec(piece, 0..40), 1..3_usize).prop_map(|(pieces, times)| {
            pieces.iter().flat_map(|(bytes, times)| bytes.repeat(*times)).collect::<Vec<_>>().repeat(times)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_was_packed_is_unpacked_up_to_the_limit(text in texts(), level in 0..10_u8) {
            let packed = compress_to_vec_zlib(&text, level);
            prop_assert_eq!(inflate(&packed, text.len()), Ok(text.clone()));
            if let Some(less) = text.len().checked_sub(1) {
                prop_assert_eq!(inflate(&packed, less), Err(Fault::TooLong));
            }
        }

        #[test]
        fn a_cut_or_a_changed_bit_is_never_misread(text in texts(), at: prop::sample::Index, bit in 0..8_u8) {
            let mut packed = compress_to_vec_zlib(&text, 9);
            let at = at.index(packed.len());
            prop_assert_eq!(inflate(&packed[..at], usize::MAX), Err(Fault::CutShort));
            packed[at] ^= 1_u8 << bit;
            prop_assert!(inflate(&packed, usize::MAX).ok().is_none_or(|read| read == text));
        }
    }
}
