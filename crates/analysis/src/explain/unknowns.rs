//! What is not simulated or not known, and the caveats of the answers that depend on it.

use noisebox_doom::{Activity, Actor, Level};
use noisebox_map::{Line, LineId, Map, Point, SectorId, Space, ThingId};
use noisebox_rules::{Category, GameInfo, Omission, Rules, omissions};
use noisebox_world::{Timeline, World};

use super::{Note, Obstacle, Openings, Reach, Route, agreeing, ascending, listed, named};

/// Doom-style types that move no plane, whether or not a game has them: lights, exits and scrolling walls.
const STILL_TYPES: [i32; 15] = [11, 12, 13, 17, 35, 48, 51, 52, 79, 80, 81, 104, 124, 138, 139];

/// How many monsters outside the map an answer names.
const MOST_NAMED: usize = 20;

/// Whether the map is in a format whose scripts, which are not run, can act on anything with a tag.
pub(crate) fn may_have_scripts(map: &Map) -> bool {
    map.extra.get("map_format").is_some() || map.lines.iter().any(|line| line.activation.is_some())
}

/// Whether a line has a special that is not simulated, and that might move a plane or a thing.
pub(crate) fn is_mystery(line: &Line, rules: &Rules) -> bool {
    line.special != 0
        && rules.special(line).is_none()
        && (line.activation.is_some()
            || rules.redefines_doom_line_types
            || !STILL_TYPES.contains(&line.special))
}

/// The portals that things can pass, by ZDoom's specials and by Eternity's line types.
#[derive(Clone, Debug, Default)]
pub(crate) struct Portals {
    pub lines: Vec<LineId>,
    /// The sectors that have one in a wall, a floor or a ceiling.
    pub sectors: Vec<SectorId>,
}

impl Portals {
    pub fn of(map: &Map) -> Self {
        let (mut lines, mut sectors, mut tags, mut exits) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for id in map.line_ids() {
            let (line, [first, second, third, ..]) = (&map[id], map[id].args);
            match (line.activation.is_some(), line.special) {
                // Type 6 is linked, and 1 copies another portal. The rest are only seen.
                (true, 57) if matches!(second, 1 | 6) => tags.push(first),
                (true, 156) if third != 0 => {
                    sectors.extend(line.sectors());
                    exits.push(first);
                }
                (true, 301) if first == 0 => sectors.extend(line.sectors()),
                (false, 358..=361 | 376 | 377 | 385) => {
                    sectors.extend(line.sectors());
                    tags.push(line.tag);
                }
                _ => continue,
            }
            lines.push(id);
        }
        let [tags, exits] = [tags, exits].map(ascending);
        let is_among = |tags: &[i32], tag| tag != 0 && tags.binary_search(&tag).is_ok();
        sectors.extend(
            map.lines.iter().filter(|line| line.ids().any(|id| is_among(&exits, id))).flat_map(Line::sectors),
        );
        sectors.extend(map.sector_ids().filter(|&id| {
            map[id].tags().any(|tag| is_among(&tags, tag))
                || ["portalfloor", "portalceiling"].iter().any(|key| map[id].extra.get(key).is_some())
        }));
        Self { lines, sectors: ascending(sectors) }
    }
}

impl Openings<'_> {
    /// The sectors with a portal that a shot in a sector can ever reach.
    fn portals_in_earshot(&self, portals: &Portals, from: SectorId) -> Vec<SectorId> {
        let reach = if portals.sectors.is_empty() { Vec::new() } else { self.reach(from) };
        portals.sectors.iter().copied().filter(|sector| reach[sector.index()] != Reach::Never).collect()
    }

    /// Says so if a portal that sound is not known to pass might take a shot further, or to a listener's sector.
    pub(super) fn portal_caveat(&self, shot: SectorId, listener: Option<SectorId>) -> Option<Note> {
        let mut portals = Portals::of(self.map);
        portals.sectors.retain(|&sector| self.space.portals_from(sector).is_empty());
        let mut sectors = Vec::new();
        for end in [Some(shot), listener].into_iter().flatten() {
            sectors.extend(Some(self.portals_in_earshot(&portals, end)).filter(|near| !near.is_empty())?);
        }
        let sectors = ascending(sectors);
        let (place, has) = (named("sector", &sectors), agreeing(&sectors, "has", "have"));
        let message =
            format!("{place} {has} a portal, which is not simulated. Sound may pass through it in the game.");
        Some(Note::caveat(message).sectors(sectors).lines(portals.lines))
    }

    /// Says so if a special can change whether some of these lines block sound.
    pub(super) fn flags_caveat(&self, lines: &[LineId]) -> Option<Note> {
        let lines = ascending(lines.iter().copied().filter(|&line| self.travel.changes_flags(line)));
        let message = format!(
            "A special can change the block flags of {}. This takes them as the map starts.",
            named("line", &lines)
        );
        (!lines.is_empty()).then(|| Note::caveat(message).lines(lines))
    }

    /// Says so if nothing that is simulated moves some of these sectors, though something else might.
    pub(super) fn movers_caveat(&self, sectors: impl IntoIterator<Item = SectorId>) -> Option<Note> {
        let sectors = ascending(sectors.into_iter().filter(|&sector| self.travel.is_guessed(sector)));
        let message = format!(
            "Nothing that is simulated moves {}. It is not known whether {} does.",
            named("sector", &sectors),
            if may_have_scripts(self.map) {
                "a script or another line"
            } else {
                "a special of an unknown type"
            }
        );
        (!sectors.is_empty()).then(|| Note::caveat(message).sectors(sectors))
    }
}

/// "thing 4 (type 150)", or "things 4 and 9 (type 150 and type 151)".
pub(crate) fn name_unknown(map: &Map, things: &[ThingId]) -> String {
    format!(
        "{} ({})",
        named("thing", things),
        listed(&ascending(things.iter().map(|&id| map[id].kind.to_string())))
    )
}

/// Says so if the game has no such kind of thing.
pub(super) fn unknown_kind(map: &Map, info: &GameInfo, id: ThingId) -> Option<Note> {
    let kind = &map.things.get(id.index())?.kind;
    let message = format!(
        "{} has no thing \"{kind}\", so it is not known whether this one listens. A patch or a script that was not read may define it.",
        info.rules.label
    );
    info.kind(kind).is_none().then(|| Note::caveat(message).things([id]))
}

/// What may wake a monster in the game but not here, or the other way round: a script that names it, and the shapes
/// that decide what it sees.
pub(super) fn waking_caveats(
    map: &Map,
    space: &Space,
    level: &Level,
    actor: &Actor,
    route: Option<&Route>,
    is_by_sight: bool,
) -> Vec<Note> {
    if !level.rules().reads_hexen_specials() || !level.type_of(actor).has_ears() {
        return Vec::new();
    }
    let (omitted, mut notes) = (omissions(map, level.info()), Vec::new());
    let mut all = omitted.lines.iter().map(|line| line.1).chain(omitted.things.iter().map(|thing| thing.1));
    if let Some(id) = level.source(actor).map(|thing| thing.tag).filter(|&id| id != 0)
        && actor.activity == Activity::Idle
        && all.any(|omission| matches!(omission, Omission::Script | Omission::Other))
    {
        notes.push(Note::caveat(format!(
            "It has the id {id}, so a script or a special that is not simulated may wake or move it."
        )));
    }
    let is_shape = |omission| matches!(omission, Omission::Floor3d | Omission::Slope | Omission::Polyobject);
    let slopes =
        omitted.lines.iter().filter(|line| line.1 == Omission::Slope).flat_map(|line| map[line.0].sectors());
    let by_things = omitted
        .things
        .iter()
        .filter(|thing| is_shape(thing.1))
        .filter_map(|thing| space.sector_at(map, map[thing.0].at));
    let shaped = omitted.sectors.iter().map(|sector| sector.0).chain(slopes).chain(by_things);
    let is_on_the_way = |sector: &SectorId| {
        *sector == actor.sector || route.is_some_and(|route| route.sectors.contains(sector))
    };
    let is_by_heights =
        route.and_then(|route| route.stop).is_some_and(|stop| stop.obstacle == Obstacle::NoOpening);
    let sectors =
        if is_by_sight || is_by_heights { ascending(shaped.filter(is_on_the_way)) } else { Vec::new() };
    if !sectors.is_empty() {
        let (place, has) = (named("sector", &sectors), agreeing(&sectors, "has", "have"));
        let message = format!(
            "{place} {has} a 3D floor, a slope or a polyobject, which is not simulated and may change this."
        );
        notes.push(Note::caveat(message).sectors(sectors));
    }
    notes
}

/// Says so if things of unknown kinds stand in some sectors, and so might wake.
pub(super) fn unknown_listeners(map: &Map, level: &Level, hears: impl Fn(SectorId) -> bool) -> Option<Note> {
    let unknown = level.things().filter(|actor| level.type_of(actor).category == Category::Unknown);
    let things = ascending(unknown.filter(|actor| hears(actor.sector)).map(|actor| actor.id));
    let things: Vec<_> = things.into_iter().filter(|id| id.index() < map.things.len()).collect();
    let message = format!(
        "It is not known whether {} would wake: {} has no such thing.",
        name_unknown(map, &things),
        level.rules().label
    );
    (!things.is_empty()).then(|| Note::caveat(message).things(things))
}

/// How far a point in the void is from the nearest line, in whole units. `None` on a floor, or on a wall.
fn distance_outside(map: &Map, space: &Space, at: Point) -> Option<u32> {
    if space.sector_containing(map, at).is_some() {
        return None;
    }
    let nearest = map.line_ids().map(|line| at.distance_to_segment(map.ends(line))).reduce(f64::min)?;
    Some(libm::round(nearest) as u32).filter(|&units| units > 0)
}

/// Says so if a thing or a shot is in the void, where its sector is an accident of the map's nodes.
pub(crate) fn outside(map: &Map, space: &Space, subject: &str, at: Point) -> Option<Note> {
    let (units, sector) = (distance_outside(map, space, at)?, space.sector_at(map, at)?);
    let distance = match units {
        1 => "1 unit".into(),
        ..1000 => format!("{units} units"),
        _ => format!("{},{:03} units", units / 1000, units % 1000),
    };
    let basis = match map.built.as_ref().and_then(|built| built.root()) {
        Some(_) => {
            format!("The map's nodes put it in sector {sector}, and building them again may change that")
        }
        None => format!("It is taken to be in sector {sector}, but in the game the map's nodes decide"),
    };
    Some(Note::caveat(format!("{subject} is {distance} outside the map. {basis}.")))
}

pub(super) fn monsters_outside(map: &Map, space: &Space, level: &Level) -> Vec<Note> {
    let monsters = level.things().filter(|actor| level.type_of(actor).has_ears());
    let in_void = monsters.filter(|actor| space.sector_containing(map, actor.at).is_none()).take(MOST_NAMED);
    let note = |actor: &Actor| {
        let monster = format!("{} {}", level.type_of(actor).label, actor.id);
        Some(outside(map, space, &monster, actor.at)?.things([actor.id]))
    };
    in_void.filter_map(note).collect()
}

/// Says so if an answer that was searched for among the events may have missed an old one.
pub(super) fn forgotten_events(timeline: &Timeline) -> Option<Note> {
    let oldest = timeline.events().between(0, u32::MAX).next().filter(|oldest| oldest.id.0 > 0)?;
    Some(Note::caveat(format!(
        "The events before {} s are no longer kept, and this leaves them out.",
        oldest.time
    )))
}

/// Says so if the level has stopped, so that nothing happens whatever the map would do.
pub(super) fn stopped(level: &Level) -> Option<Note> {
    let message =
        "The limit on work in one tic was reached, so nothing has happened since. In the game it might have.";
    level.has_stopped().then(|| Note::caveat(message))
}

/// What a record of play may lack: the work of unknown things and of lines that are not simulated.
pub fn play_caveats(world: &World) -> Vec<Note> {
    let (map, level) = (world.map(), world.level());
    let game = level.rules().label;
    let is_unknown = |&id: &ThingId| {
        level.thing(id).is_some_and(|actor| level.type_of(actor).category == Category::Unknown)
    };
    let things: Vec<_> = map.thing_ids().filter(is_unknown).collect();
    let lines: Vec<_> = map.line_ids().filter(|&line| is_mystery(&map[line], level.rules())).collect();
    let mut notes = monsters_outside(map, world.space(), level);
    if !things.is_empty() {
        let does = agreeing(&things, "does", "do");
        notes.push(
            Note::caveat(format!(
                "{} {does} nothing here: {game} has no such thing.",
                name_unknown(map, &things)
            ))
            .things(things),
        );
    }
    if !lines.is_empty() {
        let types = named("type", &ascending(lines.iter().map(|&line| map[line].special)));
        let message = format!(
            "{} ({types}) {} not simulated in {game}.",
            named("line", &lines),
            agreeing(&lines, "is", "are")
        );
        notes.push(Note::caveat(message).lines(lines));
    }
    notes.extend(stopped(level));
    notes
}
