//! The thinker list: everything that runs each tic, oldest first.

use noisebox_map::ThingId;
use noisebox_rules::ActorType;

use super::{Actor, LevelState, Mover};

#[derive(Clone, Copy)]
pub enum Thinker {
    Thing(ThingId),
    /// An index into the level's movers.
    Mover(usize),
    /// All scrollers and pushers. They only add to momentum, so their order among themselves does not matter.
    Carriers,
}

impl LevelState {
    /// Adds a thing that has no position yet; `None` if the ids have run out.
    pub fn add_thing(&mut self, kind: &ActorType) -> Option<ThingId> {
        let id = self.things.add(|id| Actor::new(id, kind, self.tic))?;
        self.thinkers.push(Thinker::Thing(id));
        Some(id)
    }

    pub fn add_mover(&mut self, mover: Mover) {
        self.thinkers.push(Thinker::Mover(self.movers.len()));
        self.movers.push(mover);
    }

    /// Drops removed things and finished movers. It renumbers the movers, so it runs only at a tic's end.
    pub fn sweep_thinkers(&mut self) {
        if !self.things.has_removals() && !self.movers.iter().any(|mover| mover.finished) {
            return;
        }
        let mut movers_kept = 0;
        self.thinkers.retain_mut(|thinker| match thinker {
            Thinker::Thing(id) => !self.things[*id].removed,
            Thinker::Mover(index) if self.movers[*index].finished => false,
            Thinker::Mover(index) => {
                *index = movers_kept;
                movers_kept += 1;
                true
            }
            Thinker::Carriers => true,
        });
        self.movers.retain(|mover| !mover.finished);
        self.things.sweep(self.sound_targets.iter().flatten().map(|heard| heard.target));
    }
}
