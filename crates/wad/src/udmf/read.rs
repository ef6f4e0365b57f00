//! From UDMF's blocks to records. Whatever is not taken out of a block becomes its `extra`.

use std::collections::BTreeMap;
use std::sync::Arc;

use noisebox_map::{
    Activation, EnumSet, Extra, ExtraValue, Fixed, Line, Map, Point, Sector, Side, Thing, ThingKind,
};

use super::syntax::{Field, Item, Parser, spell};
use super::{ARGS, Keys, NAMESPACE, TWIN_SKILLS, VERTEX_PREFIX, namespace};
use crate::draft::{Draft, DraftLine, DraftSide, FORMAT};
use crate::flags::ACTIVATIONS;
use crate::map_lumps::MapLumps;
use crate::problem::{Place, Problems};
use crate::{Error, Game};

pub(crate) fn read(level: &MapLumps, game: Game, problems: &mut Problems) -> Result<Draft, Error> {
    let mut draft = Draft::default();
    let mut parser = Parser::new(level.lump("TEXTMAP"));
    let mut globals = BTreeMap::new();
    let mut keys = Keys::new("", game);
    draft.map.extra.0.push((FORMAT.to_owned(), ExtraValue::Text("udmf".to_owned())));
    while let Some(item) = parser.next_item().map_err(|cause| level.unreadable(cause))? {
        match item {
            // The format puts it first, and ports heed it only there.
            Item::Global(field) if field.key == NAMESPACE => {
                if draft.map.extra.0.len() == 1 {
                    draft.map.extra.0.push((field.key, field.value));
                    keys = Keys::new(&namespace(&draft.map), game);
                }
            }
            Item::Global(field) => drop(globals.insert(field.key, field.value)),
            Item::Block(mut block) => {
                super::range::pull_in(&mut block, &draft.map, problems);
                add(&mut draft, &block.kind, Values::of(block.fields), keys, problems)
                    .map_err(|cause| level.unreadable(cause))?;
                Error::check_count("vertices", draft.map.vertices.len(), Map::MAX_VERTICES)?;
                Error::check_count("lines", draft.lines.len(), Map::MAX_LINES)?;
                Error::check_count("sides", draft.sides.len(), Draft::MAX_SIDES)?;
                Error::check_count("sectors", draft.map.sectors.len(), Map::MAX_SECTORS)?;
                Error::check_count("things", draft.map.things.len(), Map::MAX_THINGS)?;
            }
        }
    }
    if draft.map.extra.get(NAMESPACE).is_none() {
        problems.add(Place::Map, "The map names no UDMF namespace, so it is read as ZDoom's");
    }
    draft.map.extra.0.extend(globals.into_iter().filter(|(key, _)| key != FORMAT));
    Ok(draft)
}

fn add(
    draft: &mut Draft,
    kind: &str,
    mut values: Values,
    keys: Keys,
    problems: &mut Problems,
) -> Result<(), String> {
    let map = &mut draft.map;
    let at = |index: usize| move |cause| format!("in {kind} {index}, {cause}");
    match kind {
        "vertex" => {
            let index = map.vertices.len();
            map.vertices.push(values.point().map_err(at(index))?);
            let rest =
                values.0.into_iter().map(|(key, value)| (format!("{VERTEX_PREFIX}{index}.{key}"), value));
            map.extra.0.extend(rest);
        }
        "linedef" => draft.lines.push(line(values, keys).map_err(at(draft.lines.len()))?),
        "sidedef" => draft.sides.push(side(values).map_err(at(draft.sides.len()))?),
        "sector" => map.sectors.push(sector(values).map_err(at(map.sectors.len()))?),
        "thing" => map.things.push(thing(values, keys).map_err(at(map.things.len()))?),
        _ => problems.add(Place::Map, "TEXTMAP has blocks of unknown kinds, which are left out"),
    }
    Ok(())
}

struct Values(Vec<(String, ExtraValue)>);

impl Values {
    /// Of a repeated key, the last counts.
    fn of(fields: Vec<Field>) -> Self {
        let mut values = Self(Vec::with_capacity(fields.len()));
        for field in fields {
            values.take(&field.key);
            values.0.push((field.key, field.value));
        }
        values
    }

    fn take(&mut self, key: &str) -> Option<ExtraValue> {
        self.0.iter().position(|(name, _)| name == key).map(|index| self.0.remove(index).1)
    }

    fn number(&mut self, key: &str) -> Result<Option<f64>, String> {
        match self.take(key) {
            None => Ok(None),
            Some(ExtraValue::Int(number)) => Ok(Some(number as f64)),
            Some(ExtraValue::Float(number)) => Ok(Some(number)),
            Some(other) => {
                Err(format!("{key} is {}, not a number", crate::problem::printable(&spell(&other))))
            }
        }
    }

    fn int(&mut self, key: &str, default: i32) -> Result<i32, String> {
        let number = self.number(key)?.map_or(default.into(), f64::round);
        // Colours and bit masks are often written unsigned.
        let fits = (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number);
        if fits { Ok(number as i64 as i32) } else { Err(format!("{key} does not fit in 32 bits")) }
    }

    /// A missing or negative number means no index.
    fn index(&mut self, key: &str) -> Result<Option<usize>, String> {
        Ok(self.int(key, -1)?.try_into().ok())
    }

    fn length(&mut self, key: &str) -> Result<Fixed, String> {
        let units = self.number(key)?.unwrap_or(0.0);
        Fixed::from_f64(units).ok_or_else(|| format!("{key} is {units}, outside the range -32768 to 32767"))
    }

    fn point(&mut self) -> Result<Point, String> {
        if let Some(missing) = ["x", "y"].into_iter().find(|key| self.0.iter().all(|(name, _)| name != key)) {
            return Err(format!("{missing} is missing"));
        }
        Ok(Point::new(self.length("x")?, self.length("y")?))
    }

    fn flag(&mut self, key: &str) -> bool {
        !matches!(self.take(key), None | Some(ExtraValue::Bool(false) | ExtraValue::Int(0)))
    }

    fn texture(&mut self, key: &str) -> String {
        Some(self.flat(key)).filter(|name| name != "-").unwrap_or_default()
    }

    fn flat(&mut self, key: &str) -> String {
        match self.take(key) {
            Some(ExtraValue::Text(name)) => name,
            other => other.as_ref().map(spell).unwrap_or_default(),
        }
    }
}

fn line(mut values: Values, keys: Keys) -> Result<DraftLine, String> {
    let ends = [values.index("v1")?, values.index("v2")?].map(|vertex| vertex.unwrap_or(usize::MAX));
    let sides = [values.index("sidefront")?, values.index("sideback")?];
    let mut line = Line {
        two_sided: Some(values.flag("twosided")),
        flags: EnumSet::all()
            .iter()
            .filter(|&flag| Keys::line_flag(flag).is_some_and(|key| values.flag(key)))
            .collect(),
        special: values.int("special", 0)?,
        tag: Some(values.int("id", 0)?).filter(|&id| id != -1).unwrap_or(0),
        ..Line::default()
    };
    if keys.hexen_specials {
        for (arg, key) in line.args.iter_mut().zip(ARGS) {
            *arg = values.int(key, 0)?;
        }
        if line.special != 0 {
            let first = ACTIVATIONS
                .into_iter()
                .find(|(kind, _)| kind.flag().is_some_and(|flag| line.flags.remove(flag)));
            line.activation = Some(first.map_or(Activation::Other, |(activation, _)| activation));
        }
    } else {
        // The format holds a Doom tag twice: as the id and as the first argument.
        match values.int(ARGS[0], 0)? {
            arg if line.tag == 0 => line.tag = arg,
            arg if arg != 0 && arg != line.tag => {
                values.0.push((ARGS[0].to_owned(), ExtraValue::Int(arg.into())))
            }
            _ => {}
        }
    }
    line.extra = Extra(values.0);
    Ok(DraftLine { line, ends, sides })
}

fn side(mut values: Values) -> Result<DraftSide, String> {
    let sector = values.index("sector")?.unwrap_or(usize::MAX);
    let side = Side {
        upper: values.texture("texturetop"),
        middle: values.texture("texturemiddle"),
        lower: values.texture("texturebottom"),
        offset: [values.int("offsetx", 0)?, values.int("offsety", 0)?],
        extra: Extra(values.0),
    };
    Ok(DraftSide { side: Arc::new(side), sector })
}

fn sector(mut values: Values) -> Result<Sector, String> {
    Ok(Sector {
        floor: values.length("heightfloor")?,
        ceiling: values.length("heightceiling")?,
        floor_flat: values.flat("texturefloor"),
        ceiling_flat: values.flat("textureceiling"),
        light: values.int("lightlevel", 160)?,
        special: values.int("special", 0)?,
        tag: values.int("id", 0)?,
        extra: Extra(values.0),
        ..Sector::default()
    })
}

fn thing(mut values: Values, keys: Keys) -> Result<Thing, String> {
    let has = |flag: &_| keys.thing_flag(*flag).is_some_and(|(key, when)| values.flag(key) == when);
    let flags: EnumSet<_> = EnumSet::all().iter().filter(has).collect();
    for (key, absent) in TWIN_SKILLS {
        let present = values.flag(key);
        if present == flags.contains(absent) {
            values.0.push((key.to_owned(), ExtraValue::Bool(present)));
        }
    }
    Ok(Thing {
        kind: ThingKind::Number(values.int("type", 0)?),
        at: values.point()?,
        z: values.length("height")?,
        angle: values.int("angle", 0)?,
        tag: values.int("id", 0)?,
        flags,
        extra: Extra(values.0),
        ..Thing::default()
    })
}
