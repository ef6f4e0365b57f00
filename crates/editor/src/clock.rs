//! Where the clock should stand, so that what was built is seen from its start.

use noisebox_map::{Thing, ThingId, Time};
use noisebox_scenario::Scenario;
use noisebox_world::World;

/// A reader waits this long for something to happen.
const PATIENCE: Time = Time(3 * Time::SECOND.0);
/// Map units that a thing may have moved and still be where it was put.
const SLACK: f64 = 2.0;

/// The start and the period of each of a thing's timers.
fn timers(thing: &Thing) -> impl Iterator<Item = (Time, Time)> {
    let emits = thing.emits.iter().map(|emits| (emits.start, emits.every));
    emits.chain(thing.shoots.iter().map(|shoots| (shoots.start, shoots.every)))
}

/// When each of a thing's timers that does not repeat goes off.
pub(crate) fn single_shots(thing: &Thing) -> Vec<Time> {
    timers(thing).filter(|&(_, every)| every == Time::ZERO).map(|(start, _)| start).collect()
}

/// The first of these things that has already left its place, or done the one thing that it does, by its name.
pub fn missed_start(world: &World, things: &[ThingId]) -> Option<&'static str> {
    things.iter().filter(|_| world.now() > Time::ZERO).find_map(|&id| {
        let (thing, actor) = (world.map().things.get(id.index())?, world.level().thing(id)?);
        let has_left = actor.at.distance_to_segment([thing.at; 2]) > SLACK;
        // One on a closed path may happen to be passing its start.
        let runs = thing.runs.as_ref().is_some_and(|run| !run.path.is_empty());
        let is_spent = single_shots(thing).into_iter().any(|time| time < world.now());
        let name = if world.guard(id).is_some() { "guard" } else { world.level().type_of(actor).label };
        (has_left || runs || is_spent).then_some(name)
    })
}

/// Where a link should open: just before the first action, or without any, before the first timer goes off.
pub fn opening_time(scenario: &Scenario) -> Time {
    let starts = |thing: &Thing| {
        let runs = thing.runs.as_ref().filter(|run| !run.path.is_empty()).map(|_| Time::ZERO);
        timers(thing).map(|(start, _)| start).chain(runs).min()
    };
    let first = scenario
        .script
        .first()
        .map(|cue| cue.time)
        .or_else(|| scenario.map.things.iter().filter_map(starts).min());
    // A whole second, from half a second to one and a half before it.
    let before = |time: Time| Time((time.0 - Time::SECOND.0 / 2) / Time::SECOND.0 * Time::SECOND.0);
    first.filter(|&time| time > PATIENCE).map_or(Time::ZERO, before)
}
