//! A row of rooms to play in.

use std::sync::Arc;

use noisebox_doom::{Actor, Level};
use noisebox_events::{Event, Log, What};
use noisebox_map::{
    Activation, EnumSet, Fixed, Line, LineFlag, LineId, Map, Point, Sector, SectorId, Space, Thing, ThingId,
    VertexId,
};
use noisebox_rules::{GameInfo, Refusal, RuleSet};
use noisebox_scenario::Settings;
use serde_json::{Value, from_value, json};

/// Rooms of 256 by 256 from x = 0 eastward, centred on y = 0. Line n parts room n from room n + 1 and faces
/// west. Room n has the tag n.
pub fn rooms(count: u32) -> Map {
    let mut map = Map::default();
    let line = |from, to, front, back: Option<u32>| Line {
        from: VertexId(from),
        to: VertexId(to),
        front: SectorId(front),
        back: back.map(SectorId),
        ..Line::default()
    };
    map.vertices =
        (0..=count as i32).flat_map(|n| [Point::units(n * 256, 128), Point::units(n * 256, -128)]).collect();
    map.sectors = (0..count as i32).map(|tag| Sector { tag, ..Sector::default() }).collect();
    map.lines.extend((1..count).map(|n| line(2 * n, 2 * n + 1, n - 1, Some(n))));
    map.lines.extend([line(1, 0, 0, None), line(2 * count, 2 * count + 1, count - 1, None)]);
    map.lines.extend(
        (0..count).flat_map(|n| [line(2 * n, 2 * n + 2, n, None), line(2 * n + 3, 2 * n + 1, n, None)]),
    );
    map
}

pub trait Furnish {
    fn put(&mut self, kind: &str, x: i32, angle: i32) -> ThingId;
    fn special(&mut self, line: u32, special: i32, tag: i32);
    /// A Hexen special, with every way of setting it off and any other flags.
    fn action(&mut self, line: u32, special: i32, args: &[i32], flags: impl Into<EnumSet<LineFlag>>);
    fn shut(&mut self, room: usize);
}

impl Furnish for Map {
    fn put(&mut self, kind: &str, x: i32, angle: i32) -> ThingId {
        self.things.push(Thing { kind: kind.into(), at: Point::units(x, 0), angle, ..Thing::default() });
        ThingId::new(self.things.len() - 1)
    }

    fn special(&mut self, line: u32, special: i32, tag: i32) {
        (self[LineId(line)].special, self[LineId(line)].tag) = (special, tag);
    }

    fn action(&mut self, line: u32, special: i32, args: &[i32], flags: impl Into<EnumSet<LineFlag>>) {
        let line = &mut self[LineId(line)];
        (line.special, line.activation, line.flags) = (special, Some(Activation::Other), flags.into());
        line.args[..args.len()].copy_from_slice(args);
    }

    fn shut(&mut self, room: usize) {
        self.sectors[room].ceiling = Fixed::ZERO;
    }
}

#[derive(Clone)]
pub struct Scene {
    pub level: Level,
    pub log: Log,
}

impl Scene {
    pub fn new(map: &Map, rules: RuleSet, settings: Value) -> Self {
        Self::with_info(map, rules.info_for(map).clone(), settings)
    }

    pub fn with_info(map: &Map, info: Arc<GameInfo>, settings: Value) -> Self {
        map.validate().unwrap();
        let (settings, mut log) = (from_value::<Settings>(settings).unwrap(), Log::default());
        Self {
            level: Level::new(Arc::new(map.clone()), Arc::new(Space::new(map)), info, &settings, 1, &mut log),
            log,
        }
    }

    pub fn act(&mut self, action: Value) -> &mut Self {
        self.level.act(&from_value(action).unwrap(), &mut self.log);
        self
    }

    pub fn run(&mut self, tics: u32) -> &mut Self {
        (0..tics).for_each(|_| self.level.tic(&mut self.log));
        self
    }

    pub fn walk(&mut self, tics: u32) -> &mut Self {
        self.act(json!({"steer": {"forward": 1}})).run(tics).act(json!({"steer": {}}))
    }

    pub fn press_use(&mut self) -> &mut Self {
        self.act(json!({"steer": {"using": true}})).run(1).act(json!({"steer": {}})).run(1)
    }

    /// A room's floor and ceiling, in whole units.
    pub fn planes(&self, room: usize) -> [i32; 2] {
        let heights = self.level.heights()[room];
        [heights.floor.floor(), heights.ceiling.floor()]
    }

    pub fn thing(&self, id: ThingId) -> &Actor {
        self.level.thing(id).unwrap()
    }

    pub fn events(&self, name: &str) -> Vec<&Event> {
        self.log.fresh.iter().filter(|event| event.what.name() == name).collect()
    }

    pub fn refusals(&self) -> Vec<Refusal> {
        let why =
            |event: &Event| if let What::LineRefused { why, .. } = event.what { Some(why) } else { None };
        self.log.fresh.iter().filter_map(why).collect()
    }

    /// The names of the first event of a kind, of its cause, of that one's cause, and so on.
    pub fn chain(&self, name: &str) -> Vec<&'static str> {
        let cause = |event: &&Event| event.cause.map(|id| &self.log.fresh[id.0 as usize]);
        std::iter::successors(self.events(name).first().copied(), cause)
            .map(|event| event.what.name())
            .collect()
    }

    pub fn digest(&self) -> Vec<u32> {
        let mut words = Vec::new();
        self.level.digest(&mut |word| words.push(word));
        words
    }
}
