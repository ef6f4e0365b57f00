//! A scenario in a link: `#s=`, the digit 1, and the JSON as zlib in base64url.

use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use base64::{Engine, alphabet};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;

use crate::{Scenario, ScenarioError};

/// The text after a payload is decoded with it, so the last digit's unused bits may have any value.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The version digit and the zlib header, which begin every payload that `to_link` writes.
const USUAL_START: &str = "1eN";

/// How many payloads in one text are tried. Each may unpack to the whole limit before it fails.
const MAX_TRIES: usize = 8;

pub(crate) const TOO_LONG: ScenarioError =
    ScenarioError::TooMany { what: "MiB of text", limit: Scenario::MAX_BYTES >> 20 };

impl Scenario {
    /// What follows `#s=` in a share link.
    pub fn to_link(&self) -> String {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(self.to_compact_json().as_bytes(), 9);
        let mut payload = String::from("1");
        BASE64.encode_string(packed, &mut payload);
        payload
    }
}

/// The JSON of the first whole link in a text.
///
/// Forums and mail programs put characters around a link and into it. So a payload is the base64 digits from its
/// start onward, whatever stands between them, and it ends where its zlib stream does. The checksum verifies it.
pub(crate) fn unpack(text: &str) -> Result<Vec<u8>, ScenarioError> {
    let kept = percent_decode_str(text)
        .map(char::from)
        .filter(|&character| is_digit(character) || "#&=".contains(character));
    let text = kept.collect::<String>().replace('&', "#").replace("#S=", "#s=");
    let mut parts = text.split("#s=");
    let unmarked = parts.next().and_then(|part| {
        if part.starts_with("1e") { Some(part) } else { part.find(USUAL_START).map(|at| &part[at..]) }
    });
    let mut faults = Vec::new();
    for payload in unmarked.into_iter().chain(parts).take(MAX_TRIES) {
        match unpack_payload(payload) {
            Err(fault) if fault != TOO_LONG => faults.push((payload.len(), fault)),
            outcome => return outcome,
        }
    }
    // The longest is the likeliest to be the link, and not a shortened label or a query's own `s`.
    Err(faults
        .into_iter()
        .max_by_key(|(length, _)| *length)
        .map_or(ScenarioError::NotAScenario, |(_, fault)| fault))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_".contains(character)
}

fn unpack_payload(payload: &str) -> Result<Vec<u8>, ScenarioError> {
    let damaged = |cause: &str| ScenarioError::Link(cause.to_owned());
    let changed = || damaged("some of its characters were changed or lost");
    let digits = payload.replace(|character| !is_digit(character), "");
    let digits = match digits.as_bytes() {
        [b'1', digits @ ..] => digits,
        [newer @ b'2'..=b'9', ..] => return Err(ScenarioError::Newer((newer - b'0').into())),
        [] => return Err(damaged("there is nothing after #s=")),
        _ => return Err(damaged("its beginning is missing")),
    };
    // One digit left over holds no whole byte.
    let whole = digits.len() - usize::from(digits.len() % 4 == 1);
    let packed = BASE64.decode(&digits[..whole]).map_err(|_| changed())?;
    decompress_to_vec_zlib_with_limit(&packed, Scenario::MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => TOO_LONG,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
            damaged("it is cut short. Some programs shorten long links; ask for it as a file")
        }
        _ => changed(),
    })
}
