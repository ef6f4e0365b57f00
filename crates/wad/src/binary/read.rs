//! Reading binary records.

use std::sync::Arc;

use noisebox_map::{Extra, ExtraValue, Fixed, Line, Map, Sector, Side, Thing, ThingKind};

use super::{
    FLAG_BITS, Fields, NO_SIDE, SECTOR_SIZE, SIDE_SIZE, THING_SPECIAL, VERTEX_SIZE, line_size, records,
    thing_size,
};
use crate::draft::{Draft, DraftLine, DraftSide, FORMAT};
use crate::flags::{ACTIVATION_MASK, ACTIVATION_SHIFT, ACTIVATIONS, Dialect, TWO_SIDED};
use crate::map_lumps::{Format, MapLumps};
use crate::problem::{Place, Problems};
use crate::{Error, Game};

pub(crate) fn read(level: &MapLumps, game: Game, problems: &mut Problems) -> Result<Draft, Error> {
    let format = level.format();
    let dialect = Dialect::new(format, game);
    if level.wad.lump(level.lumps.end).is_some_and(|next| next.name() == "LEAFS") {
        return Err(level.unreadable("it is in a console's format, such as Doom 64's"));
    }
    let mut table = |name, size, what, limit| {
        let lump = level.lump(name);
        if level.index_of(name).is_none() {
            if name != "THINGS" {
                return Err(level.unreadable(format!("it has no {name} lump")));
            }
            problems.add(Place::Map, "The map has no THINGS lump");
        }
        if !lump.len().is_multiple_of(size) {
            problems.add(Place::Map, &format!("{name} ends in the middle of a record, which is left out"));
        }
        Error::check_count(what, lump.len() / size, limit)?;
        Ok(records(lump, size))
    };
    let lines = table("LINEDEFS", line_size(format), "lines", Map::MAX_LINES)?;
    let sides = table("SIDEDEFS", SIDE_SIZE, "sides", Draft::MAX_SIDES)?;
    let vertices = table("VERTEXES", VERTEX_SIZE, "vertices", Map::MAX_VERTICES)?;
    let sectors = table("SECTORS", SECTOR_SIZE, "sectors", Map::MAX_SECTORS)?;
    let things = table("THINGS", thing_size(format), "things", Map::MAX_THINGS)?;
    let mut map = Map {
        vertices: vertices.map(|mut fields| fields.point()).collect(),
        sectors: sectors.map(sector).collect(),
        things: things.map(|fields| thing(fields, dialect)).collect(),
        ..Map::default()
    };
    if format == Format::Hexen {
        map.extra.0.push((FORMAT.to_owned(), ExtraValue::Text("hexen".to_owned())));
    }
    Ok(Draft {
        map,
        lines: lines.map(|fields| line(fields, dialect)).collect(),
        sides: sides.map(side).collect(),
    })
}

fn keep(extra: &mut Extra, key: &str, value: u16) {
    if value != 0 {
        extra.0.push((key.to_owned(), ExtraValue::Int(value.into())));
    }
}

fn line(mut fields: Fields, dialect: Dialect) -> DraftLine {
    let ends = [fields.u16().into(), fields.u16().into()];
    let bits = fields.u16();
    let (flags, mut rest) = dialect.line_flags(bits & !TWO_SIDED);
    let mut line = Line { flags, two_sided: Some(bits & TWO_SIDED != 0), ..Line::default() };
    if dialect.format == Format::Hexen {
        let [special, args @ ..] = fields.bytes::<6>().map(i32::from);
        (line.special, line.args) = (special, args);
        if special != 0 {
            let (activation, flag) = ACTIVATIONS[usize::from((bits & ACTIVATION_MASK) >> ACTIVATION_SHIFT)];
            line.activation = Some(activation);
            line.flags.extend(flag);
            rest &= !ACTIVATION_MASK;
        }
    } else {
        (line.special, line.tag) = (fields.u16().into(), fields.i16());
    }
    keep(&mut line.extra, FLAG_BITS, rest);
    let sides = [fields.u16(), fields.u16()].map(|side| (side != NO_SIDE).then_some(side.into()));
    DraftLine { line, ends, sides }
}

fn side(mut fields: Fields) -> DraftSide {
    let offset = [fields.i16(), fields.i16()];
    let (upper, lower, middle) = (fields.texture(), fields.texture(), fields.texture());
    let side = Arc::new(Side { upper, middle, lower, offset, extra: Extra::default() });
    DraftSide { side, sector: fields.u16().into() }
}

fn sector(mut fields: Fields) -> Sector {
    Sector {
        floor: Fixed::units(fields.i16()),
        ceiling: Fixed::units(fields.i16()),
        floor_flat: fields.name(),
        ceiling_flat: fields.name(),
        light: fields.i16(),
        special: fields.u16().into(),
        tag: fields.i16(),
        ..Sector::default()
    }
}

fn thing(mut fields: Fields, dialect: Dialect) -> Thing {
    let hexen = dialect.format == Format::Hexen;
    let mut thing = Thing {
        tag: if hexen { fields.i16() } else { 0 },
        at: fields.point(),
        z: Fixed::units(if hexen { fields.i16() } else { 0 }),
        angle: fields.i16(),
        kind: ThingKind::Number(fields.i16()),
        ..Thing::default()
    };
    let (flags, rest) = dialect.thing_flags(fields.u16());
    thing.flags = flags;
    keep(&mut thing.extra, FLAG_BITS, rest);
    if hexen {
        for (key, value) in THING_SPECIAL.into_iter().zip(fields.bytes::<6>()) {
            keep(&mut thing.extra, key, value.into());
        }
    }
    thing
}
