//! Turns JSON as people write it into the JSON that serde expects, keeping every line where it was.

/// Fields whose values are the user's or the game's own text, and keep their letter case.
const TEXT_FIELDS: [&str; 12] = [
    "$schema",
    "title",
    "caption",
    "exercise",
    "text",
    "upper",
    "middle",
    "lower",
    "floor_flat",
    "ceiling_flat",
    "reject",
    "commands",
];

/// Replaces comments and trailing commas with spaces.
pub(crate) fn without_comments(text: &str) -> Vec<u8> {
    let mut json = text.as_bytes().to_vec();
    // It stops after blanking a slash that starts no comment. Restore the slash, so that the parser reports it.
    if json_strip_comments::strip_slice(&mut json).is_err()
        && let Some(slash) = json.iter().zip(text.as_bytes()).rposition(|(now, before)| now != before)
    {
        json[slash] = b'/';
    }
    // It also blanks the line ends inside a block comment.
    text.match_indices('\n').for_each(|(at, _)| json[at] = b'\n');
    json
}

pub(crate) struct Normalised {
    pub json: Vec<u8>,
    /// The format version, if the text gives one.
    pub version: Option<u64>,
}

/// Puts field names and the names of things in lower case, and writes whole numbers as integers.
pub(crate) fn normalise(written: &[u8]) -> Normalised {
    let mut json = Vec::with_capacity(written.len());
    let (mut at, mut depth) = (0, 0_i64);
    let (mut version, mut is_text) = (None, false);
    // The depth of the latest "guard" field, if it is still open.
    let mut guard = None;
    // The depth of the "extra" or "tiles" field that we are in. All of it is imported, and stays as it is.
    let mut extra = None;
    while let Some(&byte) = written.get(at) {
        let start = json.len();
        let token = &written[at..token_end(written, at)];
        at += token.len();
        json.extend_from_slice(token);
        match byte {
            b'{' => depth += 1,
            b'}' => {
                depth -= 1;
                extra = extra.filter(|&outside| depth > outside);
                guard = guard.filter(|&outside| depth > outside);
            }
            _ if extra.is_some() => {}
            b'"' => {
                let value = written[at..].trim_ascii_start().strip_prefix(b":");
                if value.is_none() && is_text {
                    continue;
                }
                json[start..].make_ascii_lowercase();
                let (Some(value), [b'"', key @ .., b'"']) = (value, &json[start..]) else { continue };
                // A map's or a guard's `name` is free text. A material's or a sound's is an identifier.
                is_text = TEXT_FIELDS.iter().any(|field| field.as_bytes() == key)
                    || (key == b"name" && (depth == 2 || guard == Some(depth - 1)));
                extra = (key == b"extra" || key == b"tiles" && value.trim_ascii_start().starts_with(b"{"))
                    .then_some(depth);
                guard = (key == b"guard").then_some(depth).or(guard);
                if key == b"noisebox" && depth == 1 {
                    version = leading_number(value.trim_ascii_start());
                }
            }
            b'-' | b'0'..=b'9' => {
                if let Some(whole) = whole_float(token) {
                    json.truncate(start);
                    let digits = whole.to_string();
                    json.resize(start + token.len().saturating_sub(digits.len()), b' ');
                    json.extend(digits.bytes());
                }
            }
            _ => {}
        }
    }
    Normalised { json, version }
}

/// The end of the string, number or single byte that starts at a place.
fn token_end(json: &[u8], at: usize) -> usize {
    let is_numeral = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
    match json[at] {
        b'"' => json.len().min(string_end(json, at + 1) + 1),
        b'-' | b'0'..=b'9' => at + json[at..].iter().take_while(is_numeral).count(),
        _ => at + 1,
    }
}

/// The place of the quote that closes a string, or the end of the text.
pub(crate) fn string_end(json: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => return at,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    json.len()
}

/// The value of a number such as `3.0`, `1e3` or `-0`, which serde refuses where it expects an integer.
fn whole_float(number: &[u8]) -> Option<i64> {
    if number != b"-0" && !number.iter().any(|byte| b".eE".contains(byte)) {
        return None;
    }
    let value: f64 = serde_json::from_slice(number).ok()?;
    (value == libm::trunc(value) && value.abs() < 1e15).then_some(value as i64)
}

fn leading_number(text: &[u8]) -> Option<u64> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).map(|digit| u64::from(digit - b'0'));
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}
