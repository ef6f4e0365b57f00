//! A scenario in a link: `#s=`, the digit 1, and the JSON as zlib in base64url.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use noisebox_map::small::from_base64;

use super::inflate::{Fault, inflate};
use super::{Scenario, ScenarioError, read};

impl Scenario {
    /// What follows `#s=` in a share link.
    pub fn to_link(&self) -> String {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(self.to_compact_json().as_bytes(), 9);
        let mut payload = String::from("1");
        BASE64_URL_SAFE_NO_PAD.encode_string(packed, &mut payload);
        payload
    }
}

/// The JSON in a link or a payload, as a forum or a mail program may have left it.
pub(super) fn unpack(text: &str) -> Result<Vec<u8>, ScenarioError> {
    let damaged = |cause: &str| ScenarioError::Link(cause.to_owned());
    let text = unescaped(text);
    let marker = text.windows(3).position(|three| matches!(three, [b'#' | b'&', b's' | b'S', b'=']));
    let payload = marker.map_or(&*text, |at| &text[at + 3..]);
    let payload = payload.split(|&byte| byte == b'&').next().unwrap_or_default();
    let end = payload.iter().rposition(|byte| !b".,;:!?)]>\"'=".contains(byte)).map_or(0, |last| last + 1);
    let packed = match &payload[..end] {
        // Every zlib stream that we write begins with the byte that base64 spells "e".
        [b'1', packed @ ..] if marker.is_some() || packed.starts_with(b"e") => packed,
        [newer @ b'2'..=b'9', ..] if marker.is_some() => {
            return Err(ScenarioError::Newer((newer - b'0').into()));
        }
        _ if marker.is_none() => return Err(ScenarioError::NotAScenario),
        [] => return Err(damaged("there is nothing after #s=")),
        _ => return Err(damaged("its beginning is missing")),
    };

    let packed = from_base64(packed, *b"-_")
        .map_err(|at| ScenarioError::Link(format!("character {} after #s= cannot be part of one", at + 2)))?;
    inflate(&packed, Scenario::MAX_BYTES).or_else(|fault| match fault {
        Fault::TooLong => read::within_limit(usize::MAX).map(|()| Vec::new()),
        Fault::CutShort => {
            Err(damaged("it is cut short. Some programs shorten long links; ask for it as a file"))
        }
        Fault::Damaged => Err(damaged("some of its characters were changed or lost")),
    })
}

/// Undoes percent-encoding and Markdown's backslashes, and drops white space.
fn unescaped(text: &str) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest {
        let digit = |at: usize| after.get(at).and_then(|&byte| char::from(byte).to_digit(16));
        let (byte, skip) = match (first, digit(0), digit(1)) {
            (b'%', Some(high), Some(low)) => ((high * 16 + low) as u8, 2),
            _ => (*first, 0),
        };
        if !byte.is_ascii_whitespace() && byte != b'\\' {
            plain.push(byte);
        }
        rest = &after[skip..];
    }
    plain
}
