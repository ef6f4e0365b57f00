//! The thinker list: everything that runs each tic, oldest first.

use noisebox_map::ThingId;
use noisebox_rules::{ActorType, Category};

use super::{Actor, LevelState, Mover, Target};

#[derive(Clone, Copy)]
pub enum Thinker {
    Thing(ThingId),
    /// An index into the level's movers.
    Mover(u32),
    /// An index into the level's lights.
    Light(u32),
    /// All scrollers and pushers. They only add to momentum, so their order among themselves does not matter.
    Carriers,
}

impl LevelState {
    /// Adds a thing that has no position yet; `None` if the ids have run out.
    pub fn add_thing(&mut self, kind: &ActorType) -> Option<ThingId> {
        let id = self.things.add(kind.category == Category::Effect, |id| Actor::new(id, kind, self.tic))?;
        self.thinkers.push(Thinker::Thing(id));
        Some(id)
    }

    /// Adds a mover, which takes its planes over from any other, and returns its index.
    pub fn add_mover(&mut self, mover: Mover) -> usize {
        let index = self.movers.len();
        for plane in mover.motion.mover.planes() {
            self.sectors[mover.sector.index()].movers[plane as usize] = Some(index as u32);
        }
        self.thinkers.push(Thinker::Mover(index as u32));
        self.movers.push(mover);
        index
    }

    /// Drops removed things and finished movers. It renumbers the movers, so it runs only at a tic's end.
    pub fn sweep_thinkers(&mut self) {
        if !self.things.has_removals() && !self.movers.iter().any(|mover| mover.finished) {
            return;
        }
        let mut movers_kept = 0;
        self.thinkers.retain_mut(|thinker| match thinker {
            Thinker::Thing(id) => !self.things[*id].removed,
            Thinker::Mover(index) if self.movers[*index as usize].finished => false,
            Thinker::Mover(index) => {
                let planes = &mut self.sectors[self.movers[*index as usize].sector.index()].movers;
                planes
                    .iter_mut()
                    .flatten()
                    .filter(|held| **held == *index)
                    .for_each(|held| *held = movers_kept);
                *index = movers_kept;
                movers_kept += 1;
                true
            }
            Thinker::Light(_) | Thinker::Carriers => true,
        });
        self.movers.retain(|mover| !mover.finished);
        let heard = self.sound_targets.iter().flatten().map(|heard| heard.target);
        let others = self.player.attacker.iter().chain(&self.brain.spots).copied().map(Target::Thing);
        self.things.sweep(heard.chain(others));
    }
}
