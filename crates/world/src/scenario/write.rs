//! Writing a scenario for people to read: a record to a line.

use super::Scenario;
use super::read::string_end;

const WIDTH: usize = 110;

impl Scenario {
    /// The scenario as a file.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        lay_out(&self.to_compact_json(), 0, &mut text);
        text + "\n"
    }

    pub(super) fn to_compact_json(&self) -> String {
        serde_json::to_string(self).expect("a scenario has only text for keys")
    }
}

/// Writes a compact value on one line if it fits, and otherwise its parts on theirs.
fn lay_out(value: &str, depth: usize, out: &mut String) {
    if !value.starts_with(['{', '[']) {
        return out.push_str(value);
    }
    let (open, inside, close) = (&value[..1], &value[1..value.len() - 1], &value[value.len() - 1..]);
    let fits = depth > 0 && value.len() + 2 * depth <= WIDTH * 4 / 5;
    // Numbers and points are small, so they share lines.
    let flows = open == "[" && !inside.contains('"');
    let mut line_start = 0;
    out.push_str(open);
    for (index, part) in split(inside, b',').enumerate() {
        if index > 0 {
            out.push(',');
        }
        let shares_line = flows && index > 0 && out.len() - line_start + part.len() < WIDTH - 4;
        if !fits && !shares_line {
            line_start = out.len();
            new_line(depth + 1, out);
        } else if index > 0 {
            out.push(' ');
        }
        for (index, half) in split(part, b':').enumerate() {
            if index > 0 {
                out.push_str(": ");
            }
            lay_out(half, depth + 1, out);
        }
    }
    if !fits {
        new_line(depth, out);
    }
    out.push_str(close);
}

fn new_line(depth: usize, out: &mut String) {
    out.push('\n');
    out.extend(std::iter::repeat_n("  ", depth));
}

/// Splits at each separator that is outside strings and brackets.
fn split(mut text: &str, separator: u8) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (mut at, mut depth) = (0, 0);
        while let Some(&byte) = text.as_bytes().get(at).filter(|&&byte| byte != separator || depth > 0) {
            match byte {
                b'"' => at = string_end(text.as_bytes(), at + 1),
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
