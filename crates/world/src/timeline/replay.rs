//! Replays a timeline's past in a second world, so that the timeline's own world does not move.

use std::sync::Arc;

use noisebox_map::Time;

use super::Timeline;
use crate::world::World;

/// Keeps its world between calls, so that going through the past in order plays each step once.
#[derive(Default)]
pub struct Replay(Option<World>);

impl Replay {
    /// Moves toward a time by one piece of work, and gives the world once it is there.
    pub fn advance_toward(&mut self, timeline: &Timeline, time: Time) -> Option<&World> {
        let scenario = timeline.world.scenario();
        self.0.take_if(|world| !Arc::ptr_eq(world.scenario(), scenario));
        let world = self.0.get_or_insert_with(|| {
            timeline
                .world
                .sibling(scenario.clone(), Time::ZERO)
                .expect("the timeline's own world runs this scenario")
        });
        let snapshot = &timeline.snapshots[timeline.latest_snapshot(time)];
        if time < world.now() || snapshot.time() > world.now() {
            world.restore(snapshot);
        }
        let has_arrived = world.advance_toward(time);
        world.take_events().for_each(drop);
        world.take_frames().for_each(drop);
        has_arrived.then_some(world)
    }
}
