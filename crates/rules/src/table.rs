//! Reading the text tables under `tables/`. A row is words, then `| label` unless the label is the name.
//!
//! The tables are compiled in and every row is read by the tests, so a malformed one is a bug and panics.

use noisebox_map::Fixed;

/// A row's words, and its label.
pub(crate) fn rows(table: &'static str) -> impl Iterator<Item = (Vec<&'static str>, &'static str)> {
    table.lines().map(|row| {
        let (words, label) = row.split_once('|').map_or((row, None), |(words, label)| (words, Some(label)));
        let words: Vec<_> = words.split_ascii_whitespace().collect();
        // Each table is read once and kept, so its labels may live for ever too.
        let label = label.map_or_else(|| &*words[0].replace('-', " ").leak(), str::trim_ascii);
        (words, label)
    })
}

/// `key=value`, or a bare key.
pub(crate) fn entry(word: &str) -> (&str, &str) {
    word.split_once('=').unwrap_or((word, ""))
}

pub(crate) fn number(word: &str) -> i32 {
    word.parse().unwrap_or_else(|_| panic!("{word} in a table is not a number"))
}

pub(crate) fn numbers(words: &str) -> Vec<u32> {
    words.split(',').map(|word| number(word) as u32).collect()
}

/// Map units, or 65536ths with an `r` after them.
pub(crate) fn length(word: &str) -> Fixed {
    word.strip_suffix('r').map_or_else(|| Fixed::units(number(word)), |raw| Fixed(number(raw)))
}

/// Whether a name that someone typed is a table's: case is ignored, and `_` is `-`.
pub(crate) fn same_name(typed: &str, name: &str) -> bool {
    let plain = |letter: u8| if letter == b'_' { b'-' } else { letter.to_ascii_lowercase() };
    typed.len() == name.len() && typed.bytes().map(plain).eq(name.bytes())
}
