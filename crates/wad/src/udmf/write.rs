//! From records to UDMF's blocks, defaults left out.

use noisebox_map::{
    EnumSet, Extra, ExtraValue, Fixed, Line, Map, Point, Sector, SectorId, Side, Thing, ThingKind,
};

use super::syntax::{is_name, spell};
use super::{ARGS, Keys, NAMESPACE, TWIN_SKILLS, VERTEX_PREFIX};
use crate::draft::FORMAT;

/// Keys, and their values as spelt.
#[derive(Default, PartialEq)]
pub(crate) struct Record(pub Vec<(String, String)>);

impl Record {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn block(&self, kind: &str) -> String {
        let fields: String = self.0.iter().map(|(key, value)| format!("{key} = {value};\n")).collect();
        format!("\n{kind}\n{{\n{fields}}}\n")
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.0.push((key.to_owned(), value.to_string()));
    }

    fn int(&mut self, key: &str, value: i32) {
        if value != 0 {
            self.set(key, value);
        }
    }

    fn flag(&mut self, key: &str, value: bool) {
        if value {
            self.set(key, true);
        }
    }

    fn name(&mut self, key: &str, name: &str) {
        if !name.is_empty() {
            self.set(key, spell(&ExtraValue::Text(name.to_owned())));
        }
    }

    fn length(&mut self, key: &str, length: Fixed) {
        if length != Fixed::ZERO {
            self.set(key, length.to_f64());
        }
    }

    fn point(&mut self, point: Point) {
        for (key, units) in ["x", "y"].into_iter().zip(point.to_f64()) {
            self.set(key, spell(&ExtraValue::Float(units)));
        }
    }

    /// Adds the fields of `extra` that the model has not already given.
    fn with(mut self, extra: &Extra) -> Self {
        let modelled = self.0.len();
        for (key, value) in &extra.0 {
            if is_name(key) && self.0[..modelled].iter().all(|(name, _)| name != key) {
                self.set(key, spell(value));
            }
        }
        self
    }
}

/// Everything but the numbers of its vertices and sides.
pub(crate) fn line(line: &Line, keys: Keys) -> Record {
    let mut record = Record::default();
    record.int("id", line.tag);
    record.flag("twosided", line.is_two_sided());
    let flags = if keys.hexen_specials { line.flags | line.activations() } else { line.flags };
    for key in flags.iter().filter_map(Keys::line_flag) {
        record.flag(key, true);
    }
    record.int("special", line.special);
    if keys.hexen_specials {
        for (key, arg) in ARGS.into_iter().zip(line.args) {
            record.int(key, arg);
        }
    } else if line.extra.get(ARGS[0]).is_none() {
        record.int(ARGS[0], line.tag);
    }
    record.with(&line.extra)
}

pub(crate) fn side(side: &Side, sector: SectorId) -> Record {
    let mut record = Record::default();
    record.set("sector", sector);
    record.int("offsetx", side.offset[0]);
    record.int("offsety", side.offset[1]);
    record.name("texturetop", &side.upper);
    record.name("texturemiddle", &side.middle);
    record.name("texturebottom", &side.lower);
    record.with(&side.extra)
}

pub(crate) fn sector(sector: &Sector) -> Record {
    let mut record = Record::default();
    record.length("heightfloor", sector.floor);
    record.length("heightceiling", sector.ceiling);
    record.name("texturefloor", &sector.floor_flat);
    record.name("textureceiling", &sector.ceiling_flat);
    record.set("lightlevel", sector.light);
    record.int("special", sector.special);
    record.int("id", sector.tag);
    record.with(&sector.extra)
}

pub(crate) fn thing(thing: &Thing, keys: Keys) -> Record {
    let mut record = Record::default();
    record.int("id", thing.tag);
    record.point(thing.at);
    record.length("height", thing.z);
    record.int("angle", thing.angle);
    if let ThingKind::Number(number) = thing.kind {
        record.set("type", number);
    }
    for flag in EnumSet::all() {
        if let Some((key, when)) = keys.thing_flag(flag) {
            record.flag(key, thing.flags.contains(flag) == when);
        }
    }
    for (key, absent) in TWIN_SKILLS {
        record.flag(key, thing.extra.get(key).is_none() && !thing.flags.contains(absent));
    }
    record.with(&thing.extra)
}

/// A whole TEXTMAP.
pub(crate) fn text(map: &Map, keys: Keys) -> String {
    let namespace = map.extra.get(NAMESPACE).map_or("\"zdoom\"".to_owned(), spell);
    let mut text = format!("{NAMESPACE} = {namespace};\n");
    let mut vertex_extras = vec![Extra::default(); map.vertices.len()];
    for (key, value) in &map.extra.0 {
        if let Some((index, key)) = key.strip_prefix(VERTEX_PREFIX).and_then(|rest| rest.split_once('.')) {
            if let Some(extra) = index.parse().ok().and_then(|index: usize| vertex_extras.get_mut(index)) {
                extra.0.push((key.to_owned(), value.clone()));
            }
        } else if is_name(key) && key != NAMESPACE && key != FORMAT {
            text += &format!("{key} = {};\n", spell(value));
        }
    }
    text.extend(map.things.iter().map(|each| thing(each, keys).block("thing")));
    for (&vertex, extra) in map.vertices.iter().zip(&vertex_extras) {
        let mut record = Record::default();
        record.point(vertex);
        text += &record.with(extra).block("vertex");
    }
    let mut sides = Vec::new();
    for each in &map.lines {
        let mut record = line(each, keys);
        record.set("v1", each.from);
        record.set("v2", each.to);
        let looks = [("sidefront", &each.front_side), ("sideback", &each.back_side)];
        for ((key, look), sector) in looks.into_iter().zip(each.sectors()) {
            record.set(key, sides.len());
            sides.push(side(look, sector).block("sidedef"));
        }
        text += &record.block("linedef");
    }
    text.extend(sides);
    text.extend(map.sectors.iter().map(|each| sector(each).block("sector")));
    text
}
