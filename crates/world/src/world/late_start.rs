//! Starting a world part of the way through, for a preview that cannot wait for all that came before.

use std::sync::Arc;

use noisebox_map::{Map, Time};

/// The map with its things' timers counted from `start`, so that they go off when they would have.
pub(super) fn timers_from(map: &Arc<Map>, start: Time) -> Arc<Map> {
    if start == Time::ZERO {
        return map.clone();
    }
    let shift = |first: &mut Time, every: Time| {
        *first = match first.0.checked_sub(start.0) {
            Some(later) if later > 0 => Time(later),
            _ if every == Time::ZERO => Time::MAX,
            _ => Time(every.0 - (start.0 - first.0) % every.0),
        }
    };
    let mut map = Map::clone(map);
    for thing in &mut map.things {
        thing.emits.iter_mut().for_each(|emits| shift(&mut emits.start, emits.every));
        thing.shoots.iter_mut().for_each(|shoots| shift(&mut shoots.start, shoots.every));
    }
    Arc::new(map)
}
