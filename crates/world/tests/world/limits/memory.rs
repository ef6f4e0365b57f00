//! Guards that memory stays flat, however long a scenario is played. It counts bytes, never time.

use std::collections::BTreeSet;

use noisebox_map::Time;
use noisebox_world::{Timeline, World};
use serde_json::json;

use super::{add, room, start};

/// A belt that keeps taking a voodoo doll over a teleporter and a door line, a shooter, an emitter that alerts,
/// a monster that chases and fires, a player who fires, a creature and a runner.
fn every_mechanic() -> World {
    let scenario = json!({
        "noisebox": 1,
        "rules": "mbf",
        "settings": {"chase": true, "attack": true, "skill": 5},
        "grid": {"square": 64, "flat": true, "steps_per_second": 5, "loss": 2},
        "script": [{"time": 0, "do": {"steer": {"fire": true, "turn": 1}}}],
        "map": {
            "vertices": [
                [0, 0], [0, 256], [512, 256], [512, 0], [528, 256], [528, 0],
                [0, 400], [0, 464], [256, 464], [256, 400], [100, 464], [100, 400], [160, 464], [160, 400]
            ],
            "lines": [
                {"from": 0, "to": 1}, {"from": 1, "to": 2}, {"from": 2, "to": 3, "back": 1}, {"from": 3, "to": 0},
                {"from": 2, "to": 4, "front": 1}, {"from": 4, "to": 5, "front": 1}, {"from": 5, "to": 3, "front": 1},
                {"from": 6, "to": 7, "front": 2}, {"from": 7, "to": 8, "front": 2, "special": 253, "tag": 2},
                {"from": 8, "to": 9, "front": 2}, {"from": 9, "to": 6, "front": 2},
                {"from": 10, "to": 11, "front": 2, "back": 2, "special": 90, "tag": 1},
                {"from": 12, "to": 13, "front": 2, "back": 2, "special": 97, "tag": 2}
            ],
            "sectors": [{}, {"ceiling": 0, "tag": 1}, {"tag": 2}],
            "things": [
                {"kind": "player", "at": [40, 432]},
                {"kind": 14, "at": [40, 432]},
                {"kind": "player", "at": [64, 64]},
                {"kind": "imp", "at": [400, 200]},
                {"kind": "shooter", "at": [30, 230], "shoots": {"every": 2}},
                {"kind": "emitter", "at": [256, 128], "emits": {"every": 3, "volume": 20, "alerts": true}},
                {"kind": "creature", "at": [300, 128], "body": {"tolerance": 60}},
                {"kind": "creature", "at": [200, 160], "body": {"tolerance": 200}},
                {"kind": "runner", "at": [150, 40], "runs": {
                    "frame_ms": 25, "technique": "bunny-hop", "loops": true, "path": [[450, 40], [150, 40]]
                }}
            ]
        }
    });
    start(&scenario).unwrap()
}

/// How many more bytes are held after some work than before it.
fn growth(work: impl FnOnce()) -> i64 {
    allocation_counter::measure(work).bytes_current
}

#[test]
fn an_hour_of_every_mechanic_holds_memory_flat() {
    let (mut world, mut kinds) = (every_mechanic(), BTreeSet::new());
    let mut play = |seconds: std::ops::Range<u32>, kinds: &mut BTreeSet<_>| {
        for second in seconds {
            world.run_to(Time(second * Time::SECOND.0));
            kinds.extend(world.take_events().map(|event| event.what.name()));
            world.take_frames().for_each(drop);
        }
    };
    play(0..600, &mut kinds);
    kinds.clear();
    let grown = growth(|| play(600..3601, &mut kinds));
    assert!(grown < 32 << 10, "{grown} bytes");
    for kind in
        ["alert", "launched", "line-fired", "mover-started", "teleported", "noticed", "footstep", "shot"]
    {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
}

#[test]
fn a_timeline_stops_growing_once_its_record_is_full() {
    let mut scenario = room(64);
    // In the void, where its sounds cost the grid nothing.
    add(
        &mut scenario["map"]["things"],
        10,
        json!({"kind": "emitter", "at": [900, 0], "emits": {"every": 0.1}}),
    );
    let mut timeline = Timeline::new(start(&scenario).unwrap());
    timeline.seek(Time(900 * Time::SECOND.0));
    let grown = growth(|| timeline.seek(Time(3600 * Time::SECOND.0)));
    assert!(timeline.world().event_count() as usize > 5 * Timeline::MAX_EVENTS);
    assert!(grown < 512 << 10, "{grown} bytes");
}

#[test]
fn a_huge_world_keeps_fewer_snapshots() {
    let mut scenario = room(64);
    add(&mut scenario["map"]["things"], 40_000, json!({"kind": "emitter", "at": [9, 9]}));
    let mut timeline = Timeline::new(start(&scenario).unwrap());
    let used = allocation_counter::measure(|| timeline.seek(Time(24 * Time::SECOND.0)));
    let most = Timeline::MAX_SNAPSHOT_BYTES as u64;
    assert!((most / 2..most).contains(&used.bytes_max), "{} bytes", used.bytes_max);
}
