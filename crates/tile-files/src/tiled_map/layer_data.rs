//! A layer's tiles, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Exactly `count` tile numbers, or what is wrong.
pub fn decode(text: &str, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let tiles = match encoding {
        "csv" => {
            let numbers = text.trim().split_terminator(',').map(str::trim);
            numbers
                .map(|number| number.parse().map_err(|_| format!("“{number}” is not a tile's number")))
                .collect::<Result<Vec<_>, _>>()?
        }
        "base64" => {
            let packed = STANDARD
                .decode(text.replace(char::is_whitespace, ""))
                .map_err(|_| "its base64 is not valid")?;
            unpack(&packed, compression, 4 * (count + 1))?
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(u32::from_le_bytes)
                .collect()
        }
        _ => return Err(format!("Tiled has no encoding “{encoding}”")),
    };
    match tiles.len().cmp(&count) {
        std::cmp::Ordering::Equal => Ok(tiles),
        std::cmp::Ordering::Less => Err(format!("it has {} of its {count} tiles", tiles.len())),
        std::cmp::Ordering::Greater => Err(format!("it has more than its {count} tiles")),
    }
}

fn unpack(packed: &[u8], compression: &str, limit: usize) -> Result<Vec<u8>, String> {
    let damaged = || format!("its {compression} data cannot be unpacked");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|_| damaged())?),
        _ => return Err(format!("Tiled has no compression “{compression}”")),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
    Ok(bytes)
}
