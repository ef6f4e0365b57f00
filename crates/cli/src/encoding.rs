//! From a file's bytes to text. Windows PowerShell's `>` and Notepad's "Unicode" both write UTF-16.

use std::borrow::Cow;

/// Reads UTF-8, and UTF-16 in either byte order. An error names the place and the encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err("it is in UTF-32; save it as UTF-8".into());
        }
        // Without a byte order mark, by the first character: every text that we read starts in ASCII.
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => u16::from_be_bytes,
        _ => return utf8(bytes).map(Cow::Borrowed),
    };
    let (pairs, odd) = bytes.as_chunks();
    let text: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    text.filter(|_| odd.is_empty())
        .map(Cow::Owned)
        .ok_or_else(|| "it is in UTF-16, but cut short or damaged".into())
}

fn utf8(bytes: &[u8]) -> Result<&str, String> {
    std::str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        format!("line {line} is not UTF-8; it may be Windows-1252 or Latin-1, so save the file as UTF-8")
    })
}

/// Whether the first visible ASCII character is a brace, in whatever encoding.
pub fn starts_like_json(bytes: &[u8]) -> bool {
    bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_16_is_read_in_either_order_with_or_without_its_mark() {
        for text in ["{\"é🔊\"}", "\u{feff}{\"é🔊\"}"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).unwrap(), text);
                assert!(decode(&bytes[..bytes.len() - 1]).unwrap_err().contains("UTF-16"));
            }
        }
    }

    #[test]
    fn another_encoding_is_named_and_never_guessed() {
        assert!(decode(b"{\n\"caf\xe9\"}").unwrap_err().starts_with("line 2 is not UTF-8"));
        assert!(decode(b"\xff\xfe\0\0{\0\0\0").unwrap_err().contains("UTF-32"));
    }
}
