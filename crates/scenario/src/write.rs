//! Writing a scenario for people to read: a record to a line.

use crate::Scenario;
use crate::normalise::string_end;

const WIDTH: usize = 110;

impl Scenario {
    /// The scenario as a file.
    pub fn to_json(&self) -> String {
        lay_out_json(&self.to_compact_json())
    }

    #[doc(hidden)]
    pub fn to_compact_json(&self) -> String {
        serde_json::to_string(self).expect("a scenario has only text for keys")
    }
}

/// Compact JSON as a file, with a record to a line.
pub fn lay_out_json(compact: &str) -> String {
    let mut text = String::new();
    lay_out(compact, 0, &mut text);
    text + "\n"
}

/// Writes a compact value on one line if it fits, and otherwise puts its parts on separate lines.
fn lay_out(value: &str, depth: usize, out: &mut String) {
    if !value.starts_with(['{', '[']) {
        return out.push_str(value);
    }
    if depth > 0 && value.len() + 2 * depth <= WIDTH * 4 / 5 {
        return on_one_line(value, out);
    }
    let (open, inside, close) = (&value[..1], &value[1..value.len() - 1], &value[value.len() - 1..]);
    // Numbers and points are small, so they share lines.
    let flows = open == "[" && !inside.contains('"');
    let mut line_start = 0;
    out.push_str(open);
    for (index, mut part) in parts(inside).enumerate() {
        if index > 0 {
            out.push(',');
        }
        if flows && index > 0 && out.len() - line_start + part.len() < WIDTH - 4 {
            out.push(' ');
        } else {
            line_start = out.len();
            new_line(depth + 1, out);
        }
        if open == "{" {
            let (key, rest) = part.split_at(string_end(part.as_bytes(), 1) + "\":".len());
            out.push_str(key);
            out.push(' ');
            part = rest;
        }
        lay_out(part, depth + 1, out);
    }
    new_line(depth, out);
    out.push_str(close);
}

/// Puts a space after each comma and colon that is outside a string.
fn on_one_line(value: &str, out: &mut String) {
    let (mut at, mut written) = (0, 0);
    while let Some(&byte) = value.as_bytes().get(at) {
        at += 1;
        match byte {
            b'"' => at = string_end(value.as_bytes(), at) + 1,
            b',' | b':' => {
                out.push_str(&value[written..at]);
                out.push(' ');
                written = at;
            }
            _ => {}
        }
    }
    out.push_str(&value[written..]);
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    (0..depth).for_each(|_| out.push_str("  "));
}

/// Splits at each comma that is outside strings and brackets.
fn parts(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
        while at < bytes.len() {
            match bytes[at] {
                b',' if depth == 0 => break,
                b'"' => at = string_end(bytes, at + 1),
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        let part = &text[..at];
        text = text.get(at + 1..).unwrap_or_default();
        (!part.is_empty()).then_some(part)
    })
}
