//! Small maps, and ways to ask about them.

use noisebox_analysis::explain::{Explainer, Hearing, Note, Openings, Parts, Travel};
use noisebox_events::EventId;
use noisebox_map::{Line, LineFlag, LineId, Map, Point, Sector, SectorId, Space, Time, VertexId};
use noisebox_world::{RuleSet, Scenario, Timeline};
use serde_json::Value;

pub use crate::scene::{Furnish, rooms};

pub type Change = fn(&mut Map);

/// Square rooms of 256 from the origin, numbered row by row. The lines between rooms come first.
pub fn chessboard(columns: i32, rows: i32) -> Map {
    let mut map = Map { sectors: vec![Sector::default(); (columns * rows) as usize], ..Map::default() };
    let room = |x: i32, y: i32| {
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| SectorId((y * columns + x) as u32))
    };
    let vertex = |x: i32, y: i32| VertexId((y * (columns + 1) + x) as u32);
    for (x, y) in (0..=rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
        map.vertices.push(Point::units(x * 256, y * 256));
        let north = (vertex(x, y), vertex(x, y + 1), room(x, y), room(x - 1, y));
        let west = (vertex(x + 1, y), vertex(x, y), room(x, y), room(x, y - 1));
        for (from, to, right, left) in [north, west] {
            match (right, left) {
                (Some(front), back) => map.lines.push(Line { from, to, front, back, ..Line::default() }),
                (None, Some(front)) => map.lines.push(Line { from: to, to: from, front, ..Line::default() }),
                (None, None) => {}
            }
        }
    }
    map.lines.sort_by_key(|line| line.back.is_none());
    map
}

pub fn line_between(map: &Map, a: u32, b: u32) -> LineId {
    map.line_ids()
        .find(|&line| [a, b].iter().all(|&side| map[line].sectors().any(|sector| sector.0 == side)))
        .unwrap()
}

pub fn block(map: &mut Map, lines: &[u32]) {
    lines.iter().for_each(|&line| map[LineId(line)].flags |= LineFlag::BlockSound);
}

/// A line across one of a row's rooms, with that room on both sides.
pub fn line_within(map: &mut Map, x: i32) -> LineId {
    let (from, room) = (map.vertices.len() as u32, SectorId(x as u32 / 256));
    map.vertices.extend([Point::units(x, 128), Point::units(x, -128)]);
    map.lines.push(Line {
        from: VertexId(from),
        to: VertexId(from + 1),
        front: room,
        back: Some(room),
        ..Line::default()
    });
    LineId::new(map.lines.len() - 1)
}

pub fn with_openings<T>(map: &Map, ask: impl FnOnce(Openings) -> T) -> T {
    map.validate().unwrap();
    let heights: Vec<_> = map.sectors.iter().map(Sector::heights).collect();
    ask(Openings::new(
        map,
        &Space::new(map),
        &heights,
        &Travel::of(map, RuleSet::Doom19.info()),
        &Parts::of(map),
    ))
}

pub fn hearing(map: &Map, from: [i32; 2], to: [i32; 2]) -> Hearing {
    with_openings(map, |openings| {
        let [from, to] = [from, to].map(|[x, y]| openings.spot(Point::units(x, y)).unwrap());
        openings.hearing(from, to)
    })
}

pub fn play(map: &Map, rules: RuleSet, script: Value, seconds: f64) -> (Explainer, Timeline) {
    let mut scenario = Scenario::new(map.clone(), rules);
    scenario.script = serde_json::from_value(script).unwrap();
    let mut timeline = Timeline::of(scenario.into()).unwrap();
    timeline.seek(Time::from_seconds(seconds).unwrap());
    (Explainer::new(timeline.world().scenario().clone()), timeline)
}

pub fn kinds(timeline: &Timeline, ids: &[u32]) -> Vec<&'static str> {
    ids.iter().map(|&id| timeline.event(EventId(id)).unwrap().what.name()).collect()
}

#[track_caller]
pub fn assert_says(notes: &[Note], words: &str) {
    assert!(notes.iter().any(|note| note.message.contains(words)), "no note says \"{words}\": {notes:#?}");
}
