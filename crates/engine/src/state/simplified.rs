//! A monster's counters, and the state that only the simplified behaviour needs.

use noisebox_events::EventId;
use noisebox_map::ThingId;
use noisebox_rules::ActorType;

use super::{LevelState, Target};

/// A monster's state between calls of `A_Look` and `A_Chase`.
#[derive(Clone, Debug, Default)]
pub struct MonsterAi {
    /// Eighths of a turn.
    pub move_dir: Option<u8>,
    /// Steps left before it chooses a new direction.
    pub move_count: i32,
    pub steps_since_sound: u8,
    /// Calls of `A_Chase` before it may fire.
    pub reaction_time: i32,
    pub just_hit: bool,
    pub just_attacked: bool,
    pub attack: MonsterAttack,
    /// Its first look misses the player, as a quarter of the engine's do.
    pub skips_first_sight: bool,
    /// The state of the look cache when its last look found nothing.
    pub failed_look: Option<LookCache>,
    /// What it heard on the grid while in ambush, and the event of that.
    pub heard_on_grid: Option<(Target, Option<EventId>)>,
}

impl MonsterAi {
    pub fn new(kind: &ActorType) -> Self {
        Self { move_dir: Some(0), reaction_time: kind.reaction_time, ..Self::default() }
    }
}

/// A monster's attack in progress.
#[derive(Clone, Copy, Debug, Default)]
pub struct MonsterAttack {
    pub is_melee: bool,
    pub next_tic: u32,
}

/// Stands in for the weapon's animation.
#[derive(Clone, Default)]
pub struct WeaponTimer {
    /// One press of fire, kept until the weapon is ready for it.
    pub fire_queued: bool,
    pub attack: Option<WeaponAttack>,
    /// Tics since the weapon became ready.
    pub ready_tics: u32,
    /// Fire has been held since the weapon was changed.
    pub held_since_change: bool,
}

/// The player's attack in progress.
#[derive(Clone, Copy)]
pub struct WeaponAttack {
    pub event: EventId,
    pub tic: u32,
    /// It follows another attack with fire still held.
    pub is_refire: bool,
}

/// A counter that changes whenever any look could come out differently. A monster does not repeat a failed
/// look until then, so a still scene costs no sight checks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LookCache(u32);

impl LookCache {
    pub fn invalidate(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }
}

impl LevelState {
    /// Invalidates the failed looks that a thing's move may change.
    pub fn invalidate_looks_after_move(&mut self, thing: ThingId) {
        let actor = &mut self.things[thing];
        actor.ai.failed_look = None;
        if actor.is_looked_for {
            self.look_cache.invalidate();
        }
    }

    /// From now on, the target's moves invalidate every failed look.
    pub fn mark_looked_for(&mut self, target: Target) {
        if let Some(id) = self.things.get_target(Some(target)).map(|actor| actor.id) {
            self.things[id].is_looked_for = true;
        }
    }
}

/// A Weyl sequence through MurmurHash3's finalizer. It gives the engines' odds, but not their numbers.
#[derive(Clone)]
pub(super) struct MurmurGenerator(pub u32);

impl MurmurGenerator {
    pub fn next_byte(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ (self.0 >> 16)).wrapping_mul(0x85eb_ca6b);
        (mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 24
    }
}
