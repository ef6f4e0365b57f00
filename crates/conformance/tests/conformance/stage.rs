//! What the replays of the Doom-engine recordings share: reading them, and starting a level.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use noisebox_doom::{Actor, Level, Staged};
use noisebox_events::Log;
use noisebox_map::{Angle, Fixed, Map, Point, Space};
use noisebox_rules::{ActorType, RuleSet};
use noisebox_scenario::Settings;
use noisebox_wad::{File, Game};
use serde_json::Value;

/// Whether a map keeps its nodes and blockmap, or is played as a drawn map would be.
#[derive(Clone, Copy, PartialEq)]
pub enum Nodes {
    Built,
    Dropped,
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap())
        .unwrap_or_else(|why| panic!("{}: {why}", path.display()))
}

pub fn open_wad(path: &Path) -> File {
    File::open(std::fs::read(path).unwrap_or_else(|why| panic!("{}: {why}", path.display()))).unwrap()
}

pub fn load(wad: &File, name: &str, game: Game, nodes: Nodes) -> Map {
    let mut map = wad.map(name, game).unwrap().map;
    if nodes == Nodes::Dropped {
        // REJECT is the mapper's choice, not geometry, so it stays.
        let reject = map.built.take().map(|built| built.reject.clone()).unwrap_or_default();
        map.built = Some(Arc::new(noisebox_map::Built { reject, ..Default::default() }));
    }
    map
}

pub fn start(map: Map, rules: RuleSet, skill: u8) -> Level {
    let space = Arc::new(Space::new(&map));
    Level::new(
        Arc::new(map),
        space,
        rules.info().clone(),
        &Settings { skill, ..Settings::default() },
        0,
        &mut Log::default(),
    )
}

pub fn rule_set(name: &Value) -> RuleSet {
    RuleSet::from_name(text(name)).unwrap_or_else(|| panic!("there is no rule set {name}"))
}

pub fn kind(rules: RuleSet, name: &Value) -> Result<&'static ActorType, String> {
    rules.info().kind_named(text(name)).ok_or(format!("tic 0: there is no kind {name}"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A number, or 0 for a field that is absent.
pub fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_default()
}

/// A list's items, or none for a field that is absent.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn ints(value: &Value) -> Vec<i64> {
    list(value).iter().map(int).collect()
}

pub fn raw(value: &Value) -> Fixed {
    Fixed(int(value) as i32)
}

/// A thing's place, facing and momentum.
pub fn staged(thing: &Value) -> Staged {
    Staged {
        at: Point::new(raw(&thing["x"]), raw(&thing["y"])),
        z: thing["z"].is_number().then(|| raw(&thing["z"])),
        angle: Angle(int(&thing["angle"]) as u32),
        momentum: Point::new(raw(&thing["momx"]), raw(&thing["momy"])),
        momentum_z: raw(&thing["momz"]),
        ..Staged::default()
    }
}

/// x, y, z, momx, momy, momz.
pub fn row(thing: &Actor) -> Vec<i64> {
    let parts = [thing.at.x, thing.at.y, thing.z, thing.momentum.x, thing.momentum.y, thing.momentum_z];
    parts.map(|part| part.0.into()).to_vec()
}

pub fn same<T: PartialEq + Debug>(tic: i64, what: &str, got: T, recorded: T) -> Result<(), String> {
    if got == recorded { Ok(()) } else { Err(format!("tic {tic}: {what} is {got:?}, recorded {recorded:?}")) }
}
