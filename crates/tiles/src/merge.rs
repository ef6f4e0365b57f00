//! Carries tuning from one version of a level to the next.
//!
//! It compares three maps: what the old level gave, what the user has made of that, and what the new level gives.
//! Whatever the level changed comes from the new one, and everything else stays as the user has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use noisebox_map::{Line, LineId, Map, SectorId, Thing, ThingId};
use noisebox_scenario::Scenario;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::build::{Built, SOURCE, SYMBOL};
use crate::renumber::renumber;

/// Field by field: the new value where the level changed it, and otherwise the tuned one.
fn merged<T: Clone + PartialEq + Serialize + DeserializeOwned>(old: &T, tuned: &T, new: &T) -> T {
    fn merge(old: &Value, tuned: &Value, new: &Value) -> Value {
        match (tuned, new) {
            _ if old == new => tuned.clone(),
            (Value::Object(tuned_fields), Value::Object(new_fields)) => {
                let field = |name: &String| (name.clone(), merge(&old[name], &tuned[name], &new[name]));
                Value::Object(
                    tuned_fields
                        .keys()
                        .chain(new_fields.keys())
                        .map(field)
                        .filter(|field| !field.1.is_null())
                        .collect(),
                )
            }
            _ => new.clone(),
        }
    }
    if old == new || old == tuned {
        return if old == new { tuned } else { new }.clone();
    }
    let values = [old, tuned, new].map(|record| serde_json::to_value(record).unwrap_or_default());
    serde_json::from_value(merge(&values[0], &values[1], &values[2])).unwrap_or_else(|_| new.clone())
}

/// Puts a new version of its level into a scenario, and says what could not be kept.
pub fn merge(scenario: &mut Scenario, old: &Built, new: Built) -> Vec<String> {
    let (tuned, mut notes) = (scenario.map.clone(), new.notes);
    let (mut map, sectors) = merge_geometry(&old.map, &tuned, &new.map, &mut notes);
    let things;
    (map.things, things) = merge_things(&old.map.things, &tuned.things, &new.map.things);

    let lines = lines_by_ends(&map);
    let line = |old| lines.get(&ends_of(&tuned, old)).copied();
    let in_play =
        |thing: ThingId| ThingId::new((thing.index() - tuned.things.len()).saturating_add(map.things.len()));
    let thing = |old: ThingId| things.get(old.index()).map_or_else(|| Some(in_play(old)), |&now| now);
    let actions = scenario.script.len();
    renumber(scenario, &line, &|old| sectors.get(&old).copied(), &thing);
    if scenario.script.len() < actions {
        notes.push("Recorded actions on doors and things that are gone were removed.".into());
    }

    let paint = std::mem::take(&mut scenario.grid.paint);
    let was_removed = |entry: &_| old.paint.contains(entry) && !paint.contains(entry);
    scenario.grid.paint.extend(new.paint.into_iter().filter(|entry| !was_removed(entry)));
    scenario.grid.paint.extend(paint.iter().filter(|entry| !old.paint.contains(entry)).cloned());
    scenario.map = Arc::new(map);
    notes
}

fn ends_of(map: &Map, line: LineId) -> [[i32; 2]; 2] {
    map.ends(line).map(|end| [end.x.0, end.y.0])
}

fn lines_by_ends(map: &Map) -> BTreeMap<[[i32; 2]; 2], LineId> {
    map.line_ids().map(|line| (ends_of(map, line), line)).collect()
}

/// A map without things, and the number there of each tuned sector that is still in it.
fn merge_geometry(
    old: &Map,
    tuned: &Map,
    new: &Map,
    notes: &mut Vec<String>,
) -> (Map, BTreeMap<SectorId, SectorId>) {
    let [old_lines, tuned_lines, new_lines] = [old, tuned, new].map(lines_by_ends);
    // While the level's walls stay where they were, so can those that were drawn by hand.
    let keeps_shape = old_lines.keys().eq(new_lines.keys());
    if !keeps_shape && !old_lines.keys().eq(tuned_lines.keys()) {
        notes.push(
            "The level's shape changed, so it replaced the rooms, walls and doors that were drawn by hand."
                .into(),
        );
    }
    let mut map = if keeps_shape { tuned } else { new }.clone();
    let mut sectors: BTreeMap<_, _> = tuned.sector_ids().filter(|_| keeps_shape).map(|id| (id, id)).collect();
    for (ends, &old_id) in &old_lines {
        let (Some(&tuned_id), Some(&new_id)) = (tuned_lines.get(ends), new_lines.get(ends)) else { continue };
        let id = if keeps_shape { tuned_id } else { new_id };
        let Line { from, to, front, back, .. } = map[id];
        let [was, is, will_be] = [&old[old_id], &tuned[tuned_id], &new[new_id]];
        let [old_line, tuned_line, new_line] =
            [was, is, will_be].map(|line| Line { from, to, front, back, ..line.clone() });
        map[id] = merged(&old_line, &tuned_line, &new_line);
        let sides = was.sectors().zip(is.sectors()).zip(will_be.sectors()).zip(map[id].sectors());
        for (((was, is), will_be), id) in sides {
            map[id] = merged(&old[was], &tuned[is], &new[will_be]);
            sectors.insert(is, id);
        }
    }
    (map, sectors)
}

/// The things, and the number among them of each tuned thing.
fn merge_things(old: &[Thing], tuned: &[Thing], new: &[Thing]) -> (Vec<Thing>, Vec<Option<ThingId>>) {
    let successors = successors(old, new);
    let mut unclaimed: BTreeMap<_, _> =
        old.iter().enumerate().map(|(index, thing)| (origin(thing), index)).collect();
    let (mut things, mut numbers) = (Vec::new(), Vec::new());
    for thing in tuned {
        // A copy has its original's origin, and counts as placed by hand.
        let kept = match unclaimed.remove(&origin(thing)) {
            Some(index) => successors[index].map(|successor| merged(&old[index], thing, &new[successor])),
            None => Some(thing.clone()),
        };
        numbers.push(kept.is_some().then(|| ThingId::new(things.len())));
        things.extend(kept);
    }
    let mut is_new = vec![true; new.len()];
    successors.into_iter().flatten().for_each(|successor| is_new[successor] = false);
    things.extend(new.iter().zip(is_new).filter(|found| found.1).map(|found| found.0.clone()));
    (things, numbers)
}

fn origin(thing: &Thing) -> [&str; 2] {
    [SYMBOL, SOURCE].map(|field| match thing.extra.get(field) {
        Some(noisebox_map::ExtraValue::Text(text)) => &**text,
        _ => "",
    })
}

/// For each old thing, the new one that it has become: that of the same object or tile, or else the nearest one with
/// its symbol.
fn successors(old: &[Thing], new: &[Thing]) -> Vec<Option<usize>> {
    /// With more moved things than this, nobody has tuned them one by one.
    const MAX_MOVED: usize = 1000;
    let mut unmatched: BTreeMap<_, _> =
        new.iter().enumerate().map(|(index, thing)| (origin(thing), index)).collect();
    let mut same = |thing| {
        let found = *unmatched.get(&origin(thing))?;
        (new[found].kind == thing.kind).then(|| unmatched.remove(&origin(thing)))?
    };
    let mut successors: Vec<_> = old.iter().map(&mut same).collect();
    let is_tile = |thing: &Thing| !origin(thing)[1].starts_with("object");
    let lost =
        (0..old.len()).filter(|&index| successors[index].is_none() && is_tile(&old[index])).take(MAX_MOVED);
    let mut pairs: Vec<_> = lost
        .flat_map(|from| unmatched.values().take(MAX_MOVED).map(move |&to| (from, to)))
        .filter(|&(from, to)| old[from].kind == new[to].kind && origin(&old[from])[0] == origin(&new[to])[0])
        .collect();
    pairs.sort_by_key(|&(from, to)| old[from].at.distance_to_segment([new[to].at; 2]) as u32);
    for (from, to) in pairs {
        if successors[from].is_none() {
            successors[from] = unmatched.remove(&origin(&new[to]));
        }
    }
    successors
}
