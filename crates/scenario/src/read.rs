//! Reading a scenario as people write it.

use crate::normalise::{Normalised, normalise, without_comments};
use crate::{Scenario, ScenarioError, link};

impl Scenario {
    /// The most bytes of JSON, also after a link is unpacked.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Reads a scenario's JSON, or text that holds a share link or a link's payload alone.
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        let Normalised { json, version } = normalise(&json_in(text)?);
        // Before parsing, since a newer file's new fields would otherwise be called mistakes.
        if let Some(newer) = version.filter(|&version| version > Self::VERSION.into()) {
            return Err(ScenarioError::Newer(newer));
        }
        let mut scenario: Self = serde_json::from_slice(&json).map_err(|error| {
            if error.is_data() && !names_the_format(&json) {
                return ScenarioError::NotAScenario;
            }
            locate(&error, &json)
        })?;
        scenario.script.sort_by_key(|cue| cue.time);
        scenario.validate()?;
        Ok(scenario)
    }

    /// The JSON that [`Scenario::read`] would parse: without comments, and with its names in lower case.
    #[doc(hidden)]
    pub fn plain_json(text: &str) -> Result<Vec<u8>, ScenarioError> {
        Ok(normalise(&json_in(text)?).json)
    }
}

fn json_in(text: &str) -> Result<Vec<u8>, ScenarioError> {
    if text.len() > Scenario::MAX_BYTES {
        return Err(link::TOO_LONG);
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.trim_start().is_empty() {
        return Err(ScenarioError::Empty);
    }
    let json = without_comments(text);
    if json.trim_ascii_start().starts_with(b"{") {
        return Ok(json);
    }
    link::unpack(text).map_err(|error| match text.find('{') {
        Some(brace) if names_the_format(&text.as_bytes()[brace..]) => ScenarioError::Invalid {
            place: "the start of the scenario".into(),
            cause: "a title, a code fence or other text stands before the opening brace; remove whatever is \
                    outside { and }"
                .into(),
        },
        _ => error,
    })
}

fn names_the_format(json: &[u8]) -> bool {
    const FIELD: &[u8] = b"\"noisebox\"";
    json.windows(FIELD.len()).any(|word| word.eq_ignore_ascii_case(FIELD))
}

/// Counts the column in characters, as text editors do. serde_json counts bytes.
fn locate(error: &serde_json::Error, json: &[u8]) -> ScenarioError {
    let line = json.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let before = String::from_utf8_lossy(&line[..error.column().min(line.len())]);
    ScenarioError::Json {
        line: error.line(),
        column: before.chars().count().max(1),
        cause: json_cause(error),
    }
}

/// What is wrong with some JSON, without its place.
pub fn json_cause(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "it ends too soon, so a part may be missing".into();
    }
    let message = error.to_string();
    match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
        "invalid type: unit variant, expected newtype variant" => {
            "this name needs a value, as in {\"name\": value}"
        }
        cause => cause,
    }
    .into()
}
