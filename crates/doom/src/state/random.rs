//! The source of every random number in a level.

use super::simplified::MurmurGenerator;

/// The routine that a number is for. Boom keeps a separate sequence for each, so every draw names one.
#[derive(Clone, Copy)]
pub enum RandomCaller {
    /// A map thing's first timer.
    SpawnThing,
    /// Which player a new thing looks for first.
    LastLook,
    NewChaseDir,
    /// The order in which `P_NewChaseDir` tries the remaining directions.
    NewChaseDirSearch,
    TryWalk,
    MissileRange,
    Respawn,
    MonsterSpread,
    WeaponSpread,
    /// A perpetual lift's first direction.
    Plats,
    /// Hexen's choice among destinations.
    Teleport,
}

#[derive(Clone)]
pub struct Random(MurmurGenerator);

impl Random {
    pub(super) fn new(seed: u32) -> Self {
        Self(MurmurGenerator(seed))
    }

    /// `P_Random`: from 0 to 255. The simplified generator has one sequence for all callers.
    pub fn roll(&mut self, _caller: RandomCaller) -> u32 {
        self.0.next_byte()
    }

    /// The difference of two rolls: from -255 to 255, most often near 0.
    pub fn spread(&mut self, caller: RandomCaller) -> i32 {
        self.roll(caller) as i32 - self.roll(caller) as i32
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.0.0);
    }
}
