//! Reading a scenario as people write it.

use super::json::{self, Floats, JsonError};
use super::{Cue, Scenario, ScenarioError, link};

/// Fields whose values are the user's or the game's own text, and keep their letter case.
const TEXT_FIELDS: [&str; 10] = [
    "$schema",
    "title",
    "caption",
    "text",
    "upper",
    "middle",
    "lower",
    "floor_flat",
    "ceiling_flat",
    "reject",
];

impl Scenario {
    /// The most bytes of JSON, also after a link is unpacked.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads a scenario's JSON, a share link, or a link's payload alone.
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        Self::read_with(text, json::exact)
    }

    /// With [`json::near`], for a player that never writes the map back.
    #[doc(hidden)]
    pub fn read_with(text: &str, floats: Floats) -> Result<Self, ScenarioError> {
        from_json(json_in(text)?, floats)
    }

    /// The JSON that [`Scenario::read`] would parse, with its names in lower case. With it, the browser's
    /// player changes a scenario without carrying the code that writes one.
    #[doc(hidden)]
    pub fn plain_json(text: &str) -> Result<Vec<u8>, ScenarioError> {
        let mut json = json_in(text)?;
        fold_case(&mut json);
        Ok(json)
    }
}

fn json_in(text: &str) -> Result<Vec<u8>, ScenarioError> {
    within_limit(text.len())?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    match text.trim_start().chars().next() {
        None => Err(ScenarioError::Empty),
        Some('{') => Ok(text.into()),
        Some('/' | '`') if text.contains('{') => {
            let cause = "JSON allows no comment or code fence; remove whatever is outside { and }";
            Err(ScenarioError::Invalid { place: "the start of the scenario".into(), cause: cause.into() })
        }
        Some(_) => link::unpack(text),
    }
}

pub(super) fn within_limit(bytes: usize) -> Result<(), ScenarioError> {
    let limit = Scenario::MAX_BYTES;
    if bytes <= limit {
        Ok(())
    } else {
        Err(ScenarioError::TooMany { what: "MiB of text", limit: limit >> 20 })
    }
}

fn from_json(mut json: Vec<u8>, floats: Floats) -> Result<Scenario, ScenarioError> {
    let version = fold_case(&mut json);
    // Before parsing, since a newer file's new fields would otherwise be called mistakes.
    if let Some(newer) = version.filter(|&version| version > Scenario::VERSION.into()) {
        return Err(ScenarioError::Newer(newer));
    }
    let mut scenario: Scenario = json::read(&json, floats).map_err(|error| {
        let JsonError { line, column, cause, is_data } = error;
        if version.is_none() && is_data && !json.windows(10).any(|word| word == b"\"noisebox\"") {
            return ScenarioError::NotAScenario;
        }
        ScenarioError::Json { line, column, cause }
    })?;
    sort_script(&mut scenario.script);
    scenario.validate()?;
    Ok(scenario)
}

/// By time, and then in the order written. It sorts plain numbers, whose code is in the player already.
fn sort_script(script: &mut Vec<Cue>) {
    let mut order: Vec<u64> =
        script.iter().zip(0..).map(|(cue, at)| u64::from(cue.time.0) << 32 | at).collect();
    order.sort_unstable();
    let mut written: Vec<_> = script.drain(..).map(Some).collect();
    script.extend(order.into_iter().filter_map(|key| written[key as u32 as usize].take()));
}

/// Puts field names and the names of things in lower case, in place so that errors keep their position.
/// Returns the format version, if it is there.
fn fold_case(json: &mut [u8]) -> Option<u64> {
    let (mut at, mut depth) = (0, 0_i64);
    let (mut version, mut is_text) = (None, false);
    // The depth of the "extra" field that we are in. All of it is imported text.
    let mut extra = None;
    while let Some(&byte) = json.get(at) {
        at += 1;
        match byte {
            b'{' => depth += 1,
            b'}' => {
                depth -= 1;
                extra = extra.filter(|&outside| depth > outside);
            }
            b'"' => {
                let start = at;
                at = string_end(json, at);
                let (string, rest) = json[start..].split_at_mut(at - start);
                let value = rest.get(1..).and_then(|rest| rest.trim_ascii_start().strip_prefix(b":"));
                at += 1;
                if extra.is_some() || (value.is_none() && is_text) {
                    continue;
                }
                string.make_ascii_lowercase();
                let Some(value) = value else { continue };
                // A map's name is text. A material's, which lies deeper, is a name.
                is_text = TEXT_FIELDS.iter().any(|field| field.as_bytes() == string)
                    || (string == b"name" && depth == 2);
                extra = (string == b"extra").then_some(depth);
                if string == b"noisebox" && depth == 1 {
                    version = leading_number(value.trim_ascii_start());
                }
            }
            _ => {}
        }
    }
    version
}

/// The place of the quote that closes a string, or the end of the text.
pub(super) fn string_end(json: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => return at,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    json.len()
}

fn leading_number(text: &[u8]) -> Option<u64> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).map(|digit| u64::from(digit - b'0'));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}
