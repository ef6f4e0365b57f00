//! What a format cannot carry.

use noisebox_map::{Fixed, LineFlag, Map, Point, ThingFlag, ThingKind};

use super::stored_format;
use crate::Game;
use crate::binary::FLAG_BITS;
use crate::flags::{Dialect, activation_kind};
use crate::map_lumps::Format;
use crate::problem::{Place, Problems};
use crate::udmf::{self, Keys};

const MATERIALS: &str = "Materials are left out";
const ROUNDED: &str = "Fractional coordinates and heights are rounded";
const FLAGS: &str = "Flags that this game's format lacks are left out";

/// The map without the things and specials that would be misread, and a note for every loss.
pub(super) fn exportable(map: &Map, format: Format, game: Game, notes: &mut Problems) -> Map {
    let mut map = map.clone();
    let (dialect, keys) = (Dialect::new(format, game), Keys::new(&udmf::namespace(&map), game));
    let binary = format != Format::Udmf;
    let hexen_specials = format.has_hexen_specials(&udmf::namespace(&map));
    let converted = stored_format(&map).unwrap_or(Format::Doom) != format;
    let rounded = |lengths: &[Fixed]| binary && lengths.iter().any(|length| length.0 & 0xffff != 0);

    for (index, line) in map.lines.iter_mut().enumerate() {
        let mut note = |lost, message| {
            if lost {
                notes.add(Place::Line(index), message)
            }
        };
        let [from, to]: [Point; 2] = [line.from, line.to].map(|vertex| map.vertices[vertex.index()]);
        note(rounded(&[from.x, from.y, to.x, to.y]), ROUNDED);
        note(!line.material.is_empty(), MATERIALS);
        note(line.flags.contains(LineFlag::Ladder), "Ladders are left out");
        let lacks =
            |flag| if binary { dialect.line_bit(flag).is_none() } else { Keys::line_flag(flag).is_none() };
        let in_kind = activation_kind(line).filter(|_| format == Format::Hexen).unwrap_or_default().1;
        let wanted = if format == Format::Hexen { line.flags | line.activations() } else { line.flags };
        note((wanted - in_kind - LineFlag::Ladder).iter().any(lacks), FLAGS);
        if line.special != 0 && line.activation.is_some() != hexen_specials {
            note(true, "Specials in another game's numbering are left out");
            (line.special, line.tag, line.activation, line.args) = (0, 0, None, [0; 5]);
        }
        note(
            format == Format::Hexen && line.tag != 0,
            "Hexen's format has no line tags, so they are left out",
        );
        line.extra.0.retain(|(key, _)| !converted || key != FLAG_BITS);
    }
    for (index, sector) in map.sectors.iter().enumerate() {
        let mut note = |lost, message| {
            if lost {
                notes.add(Place::Sector(index), message)
            }
        };
        let materials = [&sector.wall_material, &sector.floor_material, &sector.ceiling_material];
        note(rounded(&[sector.floor, sector.ceiling]), ROUNDED);
        note(materials.iter().any(|material| !material.is_empty()), MATERIALS);
        note(!sector.surface.is_empty(), "Footstep surfaces are left out");
        note(sector.water != Fixed::ZERO, "Water is left out");
    }
    for (index, thing) in map.things.iter_mut().enumerate() {
        let mut note = |lost, message| {
            if lost {
                notes.add(Place::Thing(index), message)
            }
        };
        if let ThingKind::Name(_) = thing.kind {
            note(true, "Things that this game does not have, such as emitters and runners, are left out");
            continue;
        }
        let acts =
            thing.emits.is_some() || thing.shoots.is_some() || thing.body.is_some() || thing.runs.is_some();
        note(acts, "Things lose their timed sounds, shots, ears and routes");
        note(rounded(&[thing.at.x, thing.at.y, thing.z]), ROUNDED);
        let lacks = |flag: ThingFlag| {
            if binary { dialect.thing_bit(flag).is_none() } else { keys.thing_flag(flag).is_none() }
        };
        note(thing.flags.iter().any(lacks), FLAGS);
        let placed = thing.z != Fixed::ZERO || thing.tag != 0;
        note(
            format == Format::Doom && placed,
            "Doom's format has no thing heights or ids, so they are left out",
        );
        thing.extra.0.retain(|(key, _)| !converted || key != FLAG_BITS);
    }
    map.things.retain(|thing| matches!(thing.kind, ThingKind::Number(_)));
    if !map.things.iter().any(|thing| thing.kind == ThingKind::Number(1)) {
        notes.add(Place::Map, "The map has no player 1 start, which the engines need");
    }
    map
}
