//! Changing only what differs. The map as first read and the map as it is now are both encoded, and just the
//! fields where those disagree are written over the original, so its quirks survive.

use std::collections::BTreeMap;
use std::ops::Range;

use noisebox_map::{Line, Map, SectorId, Side};

use crate::binary::{self, SECTOR_SIZE, SIDE_SIZE, line_size, thing_size};
use crate::draft::Draft;
use crate::flags::Dialect;
use crate::map_lumps::{Format, MapLumps};
use crate::problem::Problems;
use crate::udmf::syntax::{Block, Item, Parser};
use crate::udmf::{self, Keys};
use crate::{Error, Game};

/// A stored side whose look has changed.
struct Repainted<'a> {
    index: usize,
    old: &'a Side,
    new: &'a Side,
    sector: SectorId,
}

/// New bytes for lumps, by their place in the directory.
type Changes = Vec<(usize, Vec<u8>)>;

/// `None` if the map must be written afresh.
pub(super) fn changes(
    level: &MapLumps,
    draft: &Draft,
    new: &Map,
    game: Game,
) -> Result<Option<Changes>, Error> {
    let old = draft.mend(&mut Problems::default());
    let shape = |line: &Line| (line.from, line.to, line.front, line.back);
    let same_geometry = old.vertices == new.vertices
        && old.sectors.len() == new.sectors.len()
        && old.lines.iter().map(shape).eq(new.lines.iter().map(shape));
    let Some(sides) = same_geometry.then(|| repainted(draft, &old, new)).flatten() else { return Ok(None) };
    let lumps = match level.format() {
        Format::Udmf => vec![("TEXTMAP", text(level, &old, new, &sides, game)?)],
        format => tables(level, &old, new, &sides, Dialect::new(format, game))?,
    };
    let changed = lumps.into_iter().filter(|(name, bytes)| bytes != level.lump(name));
    Ok(changed.map(|(name, bytes)| Some((level.index_of(name)?, bytes))).collect())
}

/// `None` if one of them is missing, or is shared with another line.
fn repainted<'a>(draft: &Draft, old: &'a Map, new: &'a Map) -> Option<Vec<Repainted<'a>>> {
    let mut users = vec![0; draft.sides.len()];
    let mut found = Vec::new();
    for ((stored, old), new) in draft.lines.iter().zip(&old.lines).zip(&new.lines) {
        let mut indices = stored.sides.into_iter().flatten().filter(|&index| index < draft.sides.len());
        let looks = [(&old.front_side, &new.front_side), (&old.back_side, &new.back_side)];
        for ((old, new), sector) in looks.into_iter().zip(new.sectors()) {
            let index = indices.next().inspect(|&index| users[index] += 1);
            if old != new {
                found.push(Repainted { index: index?, old, new, sector });
            }
        }
    }
    found.iter().all(|side| users[side.index] == 1).then_some(found)
}

/// Each position where the lists differ. Only things can be added or removed.
fn differing<'a, T: PartialEq>(
    old: &'a [T],
    new: &'a [T],
) -> impl Iterator<Item = (usize, [Option<&'a T>; 2])> {
    (0..old.len().max(new.len()))
        .map(|index| (index, [old.get(index), new.get(index)]))
        .filter(|(_, [old, new])| old != new)
}

fn tables(
    level: &MapLumps,
    old: &Map,
    new: &Map,
    sides: &[Repainted],
    dialect: Dialect,
) -> Result<Vec<(&'static str, Vec<u8>)>, Error> {
    use binary::write::{Record, line, sector, side, thing};
    type Pairs<'a> = &'a mut dyn Iterator<Item = (usize, [Option<Record>; 2])>;
    let patch = |name, kind, size: usize, pairs: Pairs| {
        let mut lump = level.lump(name).to_vec();
        for (index, [old, new]) in pairs {
            let mut at = index * size;
            let Some(new) = new else {
                lump.truncate(at);
                break;
            };
            let old = old.map_or(Ok(Vec::new()), |old| old.fields(kind, index))?;
            lump.resize(lump.len().max(at + size), 0);
            for (position, field) in new.fields(kind, index)?.iter().enumerate() {
                if old.get(position) != Some(field) {
                    lump[at..at + field.len()].copy_from_slice(field);
                }
                at += field.len();
            }
        }
        Ok((name, lump))
    };
    let mut things = differing(&old.things, &new.things)
        .map(|(at, pair)| (at, pair.map(|each| Some(thing(each?, dialect)))));
    let mut lines = differing(&old.lines, &new.lines)
        .map(|(at, pair)| (at, pair.map(|each| Some(line(each?, [0; 2], dialect)))));
    let mut sides =
        sides.iter().map(|each| (each.index, [each.old, each.new].map(|look| Some(side(look, each.sector)))));
    let mut sectors =
        differing(&old.sectors, &new.sectors).map(|(at, pair)| (at, pair.map(|each| each.map(sector))));
    [
        patch("THINGS", "thing", thing_size(dialect.format), &mut things),
        patch("LINEDEFS", "line", line_size(dialect.format), &mut lines),
        patch("SIDEDEFS", "side", SIDE_SIZE, &mut sides),
        patch("SECTORS", "sector", SECTOR_SIZE, &mut sectors),
    ]
    .into_iter()
    .collect()
}

fn text(level: &MapLumps, old: &Map, new: &Map, sides: &[Repainted], game: Game) -> Result<Vec<u8>, Error> {
    use udmf::write::{line, sector, side, thing};
    let keys = Keys::new(&udmf::namespace(old), game);
    let things =
        differing(&old.things, &new.things).map(|(at, pair)| (at, pair.map(|each| Some(thing(each?, keys)))));
    let lines =
        differing(&old.lines, &new.lines).map(|(at, pair)| (at, pair.map(|each| Some(line(each?, keys)))));
    let sides =
        sides.iter().map(|each| (each.index, [each.old, each.new].map(|look| Some(side(look, each.sector)))));
    let sectors =
        differing(&old.sectors, &new.sectors).map(|(at, pair)| (at, pair.map(|each| each.map(sector))));
    let mut pending: [(_, usize, BTreeMap<_, _>); 4] = [
        ("thing", 0, things.collect()),
        ("linedef", 0, lines.collect()),
        ("sidedef", 0, sides.collect()),
        ("sector", 0, sectors.collect()),
    ];
    let source = level.lump("TEXTMAP");
    let (mut parser, mut edits) = (Parser::new(source), Vec::new());
    while let Some(item) = parser.next_item().map_err(|cause| level.unreadable(cause))? {
        let Item::Block(block) = item else { continue };
        let Some((_, seen, changed)) = pending.iter_mut().find(|(kind, ..)| *kind == block.kind) else {
            continue;
        };
        match changed.remove(seen) {
            Some([Some(old), Some(new)]) => edit_block(source, &block, &old, &new, &mut edits),
            Some(_) => edits.push((block.span, String::new())),
            None => {}
        }
        *seen += 1;
    }
    let (mut text, mut copied) = (Vec::new(), 0);
    for (span, replacement) in edits {
        text.extend(&source[copied..span.start]);
        text.extend(replacement.bytes());
        copied = span.end;
    }
    text.extend(&source[copied..]);
    let [(kind, _, added), ..] = pending;
    text.extend(added.into_values().filter_map(|[_, new]| new).flat_map(|new| new.block(kind).into_bytes()));
    Ok(text)
}

/// Adds a block's edits, in the text's order and with its spacing.
fn edit_block(
    source: &[u8],
    block: &Block,
    old: &udmf::write::Record,
    new: &udmf::write::Record,
    edits: &mut Vec<(Range<usize>, String)>,
) {
    let space_before = |at: usize| source[..at].trim_ascii_end().len()..at;
    for field in block.fields.iter().filter(|field| old.get(&field.key) != new.get(&field.key)) {
        edits.push(match new.get(&field.key) {
            Some(value) => (field.value_span.clone(), value.to_owned()),
            None => (whole_line(source, field.span.clone()), String::new()),
        });
    }
    // Before the closing brace, which may follow a comment but cannot be in one.
    let brace = block.span.end - 1;
    let on_own_line = source[space_before(brace)].contains(&b'\n');
    let gap = match source[block.span.clone()].contains(&b'\r') {
        _ if !on_own_line => " ",
        true => "\r\n",
        false => "\n",
    };
    for (key, value) in &new.0 {
        if old.get(key) != Some(value) && block.fields.iter().all(|field| field.key != *key) {
            edits.push((brace..brace, format!("{key} = {value};{gap}")));
        }
    }
}

/// The span with its indent and line ending, if nothing else is on its line.
fn whole_line(source: &[u8], span: Range<usize>) -> Range<usize> {
    let start =
        span.start - source[..span.start].iter().rev().take_while(|byte| b" \t".contains(byte)).count();
    let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| source[span.end..].starts_with(ending));
    ending
        .filter(|_| source[..start].ends_with(b"\n"))
        .map_or(span.clone(), |ending| start..span.end + ending.len())
}
