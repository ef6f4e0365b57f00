//! A level as text, with one character for each tile.

use std::collections::BTreeMap;

use noisebox_scenario::{Basis, LegendEntry, Meaning, SymbolKind, Tiles};

use crate::TileFileError;
use crate::guess::{self, FLOOR};

/// Fills out a short row. No level can hold it, since it is a blank that is not a space.
const PADDING: char = '\u{2007}';

/// Each line that has something on it, with its number.
fn lines(text: &str) -> Vec<(usize, String)> {
    // Text that is copied from a page has these in place of spaces.
    let plain = |line: &str| line.trim_end().replace(['\u{a0}', PADDING], " ");
    let all = text.lines().flat_map(|line| line.trim_end().split('\r'));
    (1..).zip(all.map(plain)).filter(|(_, line)| !line.is_empty()).collect()
}

/// Each character with its count, the commonest first.
fn census(characters: impl Iterator<Item = char>) -> Vec<(char, usize)> {
    let mut counts = BTreeMap::new();
    characters.for_each(|character| *counts.entry(character).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn marks(lines: &[(usize, String)]) -> Vec<(char, usize)> {
    census(lines.iter().flat_map(|(_, line)| line.chars()).filter(|character| !character.is_whitespace()))
}

/// A map is mostly a few characters, as no prose or code is.
pub fn looks_like_map(text: &str) -> bool {
    let mut lines = lines(text);
    drop_captions(&mut lines, &mut Vec::new());
    let marks = marks(&lines);
    let [common, all] =
        [4, usize::MAX].map(|count| marks.iter().take(count).map(|mark| mark.1).sum::<usize>());
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains('"');
    lines.len() >= 3 && all >= 9 && 4 * common >= 3 * all && !is_json && !text.contains('\0')
}

/// Removes a title, a key or a code fence from above and below the map.
fn drop_captions(lines: &mut Vec<(usize, String)>, notes: &mut Vec<String>) {
    let is_caption = |line: &str| {
        let mut runs = line.split(|character: char| !character.is_alphabetic());
        let has_word = runs.any(|run| {
            run.contains(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) && census(run.chars()).len() >= 3
        });
        let letters = line.chars().filter(|character| character.is_alphanumeric()).count();
        let is_mostly_letters =
            2 * letters >= line.chars().filter(|character| !character.is_whitespace()).count();
        // A row may be all letters too, but then it is mostly a few of them.
        let is_repetitive = census(line.trim().chars()).len() * 4 <= line.trim().chars().count()
            && !line.trim().contains(' ');
        let is_walled = line.len() > 2 && line.starts_with('#') && line.ends_with('#') && !line.contains(' ');
        line.trim_start().starts_with("```") || has_word && is_mostly_letters && !is_repetitive && !is_walled
    };
    let Some(first) = lines.iter().position(|(_, line)| !is_caption(line)) else { return };
    let end = lines.iter().rposition(|(_, line)| !is_caption(line)).map_or(first, |last| last + 1);
    let captions = lines[..first].iter().chain(&lines[end..]).filter(|(_, line)| !line.contains("```"));
    let numbers: Vec<_> = captions.map(|(number, _)| number.to_string()).collect();
    match &numbers[..] {
        [] => {}
        [number] => notes.push(format!("Line {number} is words, not tiles, and was left out.")),
        _ => notes.push(format!("Lines {} are words, not tiles, and were left out.", numbers.join(", "))),
    }
    lines.truncate(end);
    lines.drain(..first);
}

pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Tiles, TileFileError> {
    let mut lines = lines(text);
    drop_captions(&mut lines, notes);
    let indents = lines.iter().map(|(_, line)| line.len() - line.trim_start_matches([' ', '\t']).len());
    let indent = indents.min().ok_or(TileFileError::Empty)?;
    for (line, text) in &mut lines {
        text.drain(..indent);
        if let Some((before, odd)) = text.chars().enumerate().find(|found| found.1.is_control()) {
            let what = if odd == '\t' {
                "a tab".into()
            } else {
                format!("the control character {}", odd.escape_unicode())
            };
            return Err(TileFileError::Character { line: *line, column: indent + before + 1, what });
        }
    }
    let columns = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
    if columns.max(lines.len()) > Tiles::RANGE as usize {
        return Err(TileFileError::Range(format!(
            "it is {columns} by {} tiles, and the limit is {} each way",
            lines.len(),
            Tiles::RANGE
        )));
    }
    let census = census(lines.iter().flat_map(|(_, line)| line.chars()));
    let rows: Vec<String> = lines
        .iter()
        .map(|(_, line)| line.chars().chain(std::iter::repeat(PADDING)).take(columns).collect())
        .collect();
    let mut legend = legend(&census, &rows);
    legend.push(entry(SymbolKind::Empty, String::new(), (guess::wall("stone"), Basis::Habit)));
    Ok(Tiles { rows, legend, ..Tiles::default() })
}

fn entry(kind: SymbolKind, symbol: String, (means, basis): guess::Guess) -> LegendEntry {
    LegendEntry { kind, symbol, means, basis, class: String::new() }
}

fn legend(census: &[(char, usize)], rows: &[String]) -> Vec<LegendEntry> {
    /// A character that is on more than one tile in this many is scenery, and not somebody.
    const CROWD: usize = 25;
    let has = |wanted: fn(&Meaning) -> bool| {
        census
            .iter()
            .map(|mark| guess::of_character(mark.0))
            .any(|(meaning, basis)| wanted(&meaning) && basis == Basis::Habit)
    };
    let (has_floor, has_wall) =
        (has(|meaning| *meaning == FLOOR), has(|meaning| matches!(meaning, Meaning::Wall { .. })));
    let (has_player, all) =
        (has(|meaning| *meaning == Meaning::Player), census.iter().map(|mark| mark.1).sum::<usize>());
    let border = self::census(
        rows[0].chars().chain(rows[rows.len() - 1].chars()).filter(|character| !character.is_whitespace()),
    );
    let guess = |character: char, count: usize| match guess::of_character(character) {
        _ if character == ' ' && has_floor => (guess::wall("stone"), Basis::Unsure),
        _ if character == ' ' => (FLOOR, Basis::Habit),
        (_, Basis::Unsure)
            if !has_wall && border.first().is_some_and(|mark| mark.0 == character) && character != '0' =>
        {
            (guess::wall("stone"), Basis::Unsure)
        }
        (Meaning::Player, Basis::Unsure) if has_player || count > 1 => (FLOOR, Basis::Unsure),
        (Meaning::Guard, Basis::Unsure) if count > 4 && count * CROWD > all => (FLOOR, Basis::Unsure),
        guess => guess,
    };
    census
        .iter()
        .map(|&(character, count)| entry(SymbolKind::Character, character.into(), guess(character, count)))
        .collect()
}
