//! Changes to a scenario that keep it JSON. Nearly all changes to its bytes are refused at once.

use noisebox_world::RuleSet;
use serde_json::{Value, json};

/// The ends of every range that the format has, and a few everyday values.
const NUMBERS: [i32; 24] = [
    0,
    1,
    2,
    3,
    4,
    5,
    20,
    56,
    100,
    128,
    255,
    512,
    1024,
    16384,
    32767,
    65535,
    -1,
    -128,
    -16384,
    -32767,
    -32768,
    i32::MAX,
    i32::MIN,
    32000,
];

/// A linear congruential generator, seeded by libFuzzer.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count.max(1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// `None` if the bytes are not a JSON object.
pub fn mutate(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut scenario = serde_json::from_slice(bytes).ok().filter(Value::is_object)?;
    let dice = &mut Dice(seed.into());
    for _ in 0..=dice.below(3) {
        if dice.below(3) == 0 {
            let (path, field, value) = addition(&scenario, dice);
            graft(&mut scenario, &path, field, value);
        } else {
            alter(&mut scenario, dice);
        }
    }
    serde_json::to_vec(&scenario).ok()
}

/// Changes a number or a flag, or repeats or removes an item of a list.
fn alter(value: &mut Value, dice: &mut Dice) {
    match value {
        Value::Number(number) => {
            let old = number.as_f64().unwrap_or(0.0);
            *value = match dice.below(4) {
                0 => json!(old * dice.pick(&[0.001, 0.5, 1.00001, -1.0])),
                1 => json!((old as i64).saturating_add(dice.pick(&[-64, -1, 1, 64]))),
                _ => json!(dice.pick(&NUMBERS)),
            };
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Array(items) if !items.is_empty() => match (dice.below(items.len()), dice.below(12)) {
            (index, 0) => items.push(items[index].clone()),
            (index, 1) => drop(items.remove(index)),
            (index, _) => alter(&mut items[index], dice),
        },
        Value::Object(fields) => {
            let mut children: Vec<_> = fields.values_mut().filter(|child| !child.is_string()).collect();
            let index = dice.below(children.len());
            children.get_mut(index).into_iter().for_each(|child| alter(child, dice));
        }
        _ => {}
    }
}

/// A field that the seeds may lack, and the JSON pointer of the record that gets it.
fn addition(scenario: &Value, dice: &mut Dice) -> (String, &'static str, Value) {
    let [thing, line, sector] = ["things", "lines", "sectors"]
        .map(|list| dice.below(scenario["map"][list].as_array().map_or(0, Vec::len)));
    let (set, number) = (dice.pick(&RuleSet::ALL), dice.pick(&NUMBERS));
    let at = scenario["map"]["things"][thing].get("at").cloned().unwrap_or(json!([number, number]));
    let kind = dice.pick(&set.info().kinds().iter().map(|kind| kind.name).collect::<Vec<_>>());
    let weapon = dice.pick(&set.info().weapons().iter().map(|weapon| weapon.name).collect::<Vec<_>>());
    let action = dice.pick(&[
        json!({"noise": {"at": at, "z": number}}),
        json!({"fire": {"weapon": weapon, "from": at, "angle": number}}),
        json!({"launch": {"missile": kind, "from": at}}),
        json!({"steer": {"forward": 1, "turn": 0, "run": true, "fire": true, "using": true, "jump": true}}),
        json!({"drive": {"thing": thing, "forward": 1, "jump": true, "duck": true, "yaw": number}}),
        json!({"spawn": {"kind": kind, "at": at}}),
        json!({"open": sector}),
        json!({"shut": sector}),
        json!({"hit": thing}),
        json!({"kill": thing}),
        json!({"resurrect": thing}),
        json!({"morph": thing}),
    ]);
    let special = if dice.below(4) == 0 { 0x2f80 + dice.below(0x5080) } else { dice.below(273) };
    let (thing, line, sector) =
        (format!("/map/things/{thing}"), format!("/map/lines/{line}"), format!("/map/sectors/{sector}"));
    let additions = [
        ("", "rules", json!(set.name())),
        ("", "script", json!([{"time": dice.below(10) as f64 / 10.0, "do": action}])),
        (
            "",
            "settings",
            json!({"chase": true, "attack": true, "skill": 5, "wake_by": dice.pick(&["grid", "flood"])}),
        ),
        ("", "grid", json!({"square": number, "loss": 3, "paint": [{"from": at, "amplification": 500}]})),
        ("/map", "things", json!([{"kind": kind, "at": at, "z": 0, "angle": 0}])),
        (&thing, "emits", json!({"volume": 5, "every": 0.5, "alerts": true})),
        (&thing, "shoots", json!({"every": 0.2})),
        (&thing, "body", json!({"tolerance": 0, "amplification": 100})),
        (&line, "special", json!(special)),
        (&line, "tag", json!(dice.below(3))),
        (&line, "back", json!(0)),
        (&line, "flags", json!([dice.pick(&["block-sound", "ladder", "impassable"])])),
        (&sector, "special", json!(dice.pick(&[special % 52, 512]))),
        (&sector, dice.pick(&["floor", "ceiling", "water", "tag"]), json!(number)),
    ];
    let (path, field, value) = dice.pick(&additions);
    (path.to_owned(), field, value)
}

/// Sets a field, or adds to it if it is a list.
fn graft(scenario: &mut Value, path: &str, field: &str, value: Value) {
    let Some(record) = scenario.pointer_mut(path).and_then(Value::as_object_mut) else { return };
    match (record.entry(field).or_insert(Value::Null), value) {
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (old, value) => *old = value,
    }
}

/// libFuzzer's mutator. A quarter of the time it changes bytes, to try the reader itself.
pub fn mutate_in_place(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    match mutate(&data[..size], seed) {
        Some(json) if !seed.is_multiple_of(4) && json.len() <= max_size => {
            data[..json.len()].copy_from_slice(&json);
            json.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}
