//! Writing binary records.

use std::collections::BTreeMap;

use noisebox_map::{Extra, ExtraValue, Fixed, Line, Map, Point, Sector, SectorId, Side, Thing, ThingKind};

use super::{FLAG_BITS, NO_SIDE, THING_SPECIAL};
use crate::Error;
use crate::flags::{ACTIVATION_MASK, ACTIVATION_SHIFT, Dialect, TWO_SIDED, activation_kind};
use crate::map_lumps::Format;

/// The original engines read a side's number as signed.
pub(crate) const VANILLA_SIDES: usize = 32_767;

/// A record's bytes, field by field.
#[derive(Default)]
pub(crate) struct Record {
    fields: Vec<Vec<u8>>,
    /// The first value that its field cannot hold.
    misfit: Option<String>,
}

impl Record {
    /// `kind` and `index` name the record, should a value not fit.
    pub fn fields(self, kind: &str, index: usize) -> Result<Vec<Vec<u8>>, Error> {
        match self.misfit {
            None => Ok(self.fields),
            Some(misfit) => Err(Error::Unwritable(format!("{kind} {index}'s {misfit}"))),
        }
    }

    fn number(mut self, what: &str, value: i64, size: usize) -> Self {
        let range = if size == 1 { 0..=0xff } else { -0x8000..=0xffff };
        if !range.contains(&value) {
            self.misfit.get_or_insert(format!("{what}, {value}, does not fit in {} bits", 8 * size));
        }
        self.fields.push(value.to_le_bytes()[..size].to_vec());
        self
    }

    fn word(self, what: &str, value: impl Into<i64>) -> Self {
        self.number(what, value.into(), 2)
    }

    fn special(self, values: impl IntoIterator<Item = i64>) -> Self {
        values.into_iter().fold(self, |record, value| record.number("special or argument", value, 1))
    }

    fn length(self, length: Fixed) -> Self {
        self.word("place", Fixed(length.0.saturating_add(Fixed::ONE.0 / 2)).floor())
    }

    fn point(self, point: Point) -> Self {
        self.length(point.x).length(point.y)
    }

    fn name(mut self, name: &str) -> Self {
        let bytes = name.chars().map(u8::try_from).collect::<Result<Vec<_>, _>>();
        let mut bytes = bytes.ok().filter(|bytes| bytes.len() <= 8).unwrap_or_else(|| {
            self.misfit
                .get_or_insert(format!("texture name, {}, does not fit in 8 bytes", name.escape_debug()));
            Vec::new()
        });
        bytes.resize(8, 0);
        self.fields.push(bytes);
        self
    }

    fn texture(self, name: &str) -> Self {
        self.name(if name.is_empty() { "-" } else { name })
    }
}

fn kept(extra: &Extra, key: &str) -> i64 {
    if let Some(&ExtraValue::Int(value)) = extra.get(key) { value } else { 0 }
}

pub(crate) fn line(line: &Line, sides: [u16; 2], dialect: Dialect) -> Record {
    let named = line.flags.iter().filter_map(|flag| dialect.line_bit(flag));
    let mut bits = named.fold(kept(&line.extra, FLAG_BITS) as u16, |bits, bit| bits | bit);
    if line.is_two_sided() {
        bits |= TWO_SIDED;
    }
    let record = Record::default().word("vertex", line.from.0).word("vertex", line.to.0);
    let record = if dialect.format == Format::Hexen {
        match activation_kind(line) {
            Some((kind, _)) => bits = bits & !ACTIVATION_MASK | kind << ACTIVATION_SHIFT,
            // Kinds 6 and 7 are the ones that Hexen does not know.
            None if line.activation.is_some() => bits |= 6 << ACTIVATION_SHIFT,
            None => {}
        }
        record.word("flags", bits).special([line.special].into_iter().chain(line.args).map(i64::from))
    } else {
        record.word("flags", bits).word("type", line.special).word("tag", line.tag)
    };
    record.word("side", sides[0]).word("side", sides[1])
}

pub(crate) fn side(side: &Side, sector: SectorId) -> Record {
    let record = Record::default().word("offset", side.offset[0]).word("offset", side.offset[1]);
    record.texture(&side.upper).texture(&side.lower).texture(&side.middle).word("sector", sector.0)
}

pub(crate) fn sector(sector: &Sector) -> Record {
    let record = Record::default().length(sector.floor).length(sector.ceiling);
    let record = record.name(&sector.floor_flat).name(&sector.ceiling_flat);
    record.word("light", sector.light).word("type", sector.special).word("tag", sector.tag)
}

pub(crate) fn thing(thing: &Thing, dialect: Dialect) -> Record {
    let number = if let ThingKind::Number(number) = thing.kind { number } else { 0 };
    let bits = dialect.thing_bits(thing.flags) | kept(&thing.extra, FLAG_BITS) as u16;
    let common = |record: Record| record.word("angle", thing.angle).word("type", number).word("flags", bits);
    if dialect.format == Format::Hexen {
        let record = Record::default().word("id", thing.tag).point(thing.at).length(thing.z);
        common(record).special(THING_SPECIAL.map(|key| kept(&thing.extra, key)))
    } else {
        common(Record::default().point(thing.at))
    }
}

/// The five lumps that an editor writes.
pub(crate) struct Tables {
    pub things: Vec<u8>,
    pub lines: Vec<u8>,
    pub sides: Vec<u8>,
    pub vertices: Vec<u8>,
    pub sectors: Vec<u8>,
}

pub(crate) fn tables(map: &Map, dialect: Dialect) -> Result<Tables, Error> {
    let limit = usize::from(NO_SIDE);
    let check = |what, count| {
        Error::check_count(what, count, limit)
            .map_err(|error| Error::Unwritable(format!("{error} in this format")))
    };
    check("vertices", map.vertices.len())?;
    check("lines", map.lines.len())?;
    // Sharing equal sides saves numbers but hampers editors. A switch or scroller always needs its own.
    let share = map.lines.iter().flat_map(Line::sectors).count() > VANILLA_SIDES;
    let (mut lines, mut sides, mut shared) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (index, each) in map.lines.iter().enumerate() {
        let mut numbers = [NO_SIDE; 2];
        for ((number, look), sector) in
            numbers.iter_mut().zip([&each.front_side, &each.back_side]).zip(each.sectors())
        {
            let bytes = side(look, sector).fields("line", index)?.concat();
            let next = sides.len();
            let plain = each.special == 0 && each.tag == 0;
            let found = if share && plain { *shared.entry(bytes.clone()).or_insert(next) } else { next };
            if found == next {
                sides.push(bytes);
            }
            *number = found as u16;
        }
        lines.extend(line(each, numbers, dialect).fields("line", index)?.concat());
    }
    check("sides", sides.len())?;
    Ok(Tables {
        things: table("thing", &mut map.things.iter().map(|each| thing(each, dialect)))?,
        lines,
        sides: sides.concat(),
        vertices: table("vertex", &mut map.vertices.iter().map(|&each| Record::default().point(each)))?,
        sectors: table("sector", &mut map.sectors.iter().map(sector))?,
    })
}

fn table(kind: &str, records: &mut dyn Iterator<Item = Record>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    for (index, record) in records.enumerate() {
        bytes.extend(record.fields(kind, index)?.concat());
    }
    Ok(bytes)
}
