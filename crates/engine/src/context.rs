//! What the engine's routines borrow while they run.

use noisebox_events::{EventId, Limit, Log, SoundSource, Subject, What};
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{ActorType, Rules, StateId};

use crate::data::LevelData;
use crate::geometry::Geometry;
use crate::state::LevelState;
use crate::work::{EVENT_COST, WorkBudget};

const MAX_DEPTH: u32 = 200;

/// Everything that one tic or one action may read and change.
pub struct TicContext<'a> {
    pub data: &'a LevelData,
    /// Short for `data.info.rules`.
    pub rules: &'a Rules,
    pub state: &'a mut LevelState,
    pub log: &'a mut Log,
    pub work: &'a WorkBudget,
    pub behaviour: &'a dyn Behaviour,
    /// How many states' actions are running, one inside another.
    pub depth: u32,
}

/// Harm to a thing.
#[derive(Clone, Copy)]
pub struct Damage {
    pub victim: ThingId,
    pub amount: i32,
    /// What touched it, and pushes it away: a missile, a barrel or a shooter.
    pub inflictor: Option<ThingId>,
    /// Whom it blames.
    pub source: Option<ThingId>,
    pub cause: Option<EventId>,
}

impl Damage {
    /// Harm that nothing is blamed for.
    pub fn blameless(victim: ThingId, amount: i32, cause: Option<EventId>) -> Self {
        Self { victim, amount, inflictor: None, source: None, cause }
    }

    /// Harm that an attacker does in person.
    pub fn by(attacker: ThingId, victim: ThingId, amount: i32, cause: Option<EventId>) -> Self {
        Self { victim, amount, inflictor: Some(attacker), source: Some(attacker), cause }
    }
}

/// The physics' calls that depend on how things are animated. They go through a trait so that the physics
/// depends on no one way of animating them.
pub trait Behaviour {
    /// `P_ExplodeMissile`. `victim` is the thing that stopped it.
    fn explode_missile(&self, ctx: &mut TicContext, missile: ThingId, victim: Option<ThingId>);

    /// `P_DamageMobj`.
    fn damage(&self, ctx: &mut TicContext, damage: Damage);

    /// It kills whether or not the scenario has damage.
    fn telefrag(&self, ctx: &mut TicContext, victim: ThingId, arrival: ThingId, cause: Option<EventId>);

    /// The mover of the level's check, which is on state tables, overlaps a thing. Returns whether it passes.
    fn meet(&self, ctx: &mut TicContext, other: ThingId) -> bool;

    /// A plane has left a thing too little room. Returns whether the thing is in the plane's way. `damage` is 0
    /// unless it crushes.
    fn squeeze(&self, ctx: &mut TicContext, thing: ThingId, damage: i32, cause: Option<EventId>) -> bool;

    /// `P_SetMobjState`. A thing that is not on state tables ignores it.
    fn enter_state(&self, ctx: &mut TicContext, thing: ThingId, state: StateId);

    /// `P_DropWeapon`: the player has died.
    fn drop_weapon(&self, ctx: &mut TicContext);

    /// Strife: a teleport puts the thing into a zombie's first frame.
    fn zombify(&self, ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>);
}

impl<'a> TicContext<'a> {
    #[inline]
    pub fn geometry(&self) -> Geometry<'_> {
        self.state.geometry(self.data, self.work)
    }

    #[inline]
    pub fn type_of(&self, thing: ThingId) -> &'a ActorType {
        &self.data.info[self.state.things[thing].kind]
    }

    /// Runs a state's action. Actions that call each other without end, as a patch can make them, spend all
    /// the work that is left rather than overflow the stack.
    #[inline]
    pub fn nested(&mut self, action: impl FnOnce(&mut Self)) {
        if self.work.spend(if self.depth < MAX_DEPTH { 1 } else { usize::MAX }) {
            self.depth += 1;
            action(self);
            self.depth -= 1;
        }
    }

    /// The subject of an event about a thing.
    pub fn subject(&self, thing: ThingId) -> Subject {
        let actor = &self.state.things[thing];
        let sector = self.data.real_sector(actor.sector);
        Subject { thing: Some(thing), line: None, sector, at: Some(actor.at) }
    }

    /// The subject of an event at a point.
    pub fn subject_at(&self, at: Point) -> Subject {
        let sector = self.data.real_sector(self.geometry().sector_at(at));
        Subject { sector, at: Some(at), ..Subject::default() }
    }

    /// Records an event about a thing. `what` is given the label of the thing's type.
    pub fn record_event(
        &mut self,
        thing: ThingId,
        cause: Option<EventId>,
        what: impl FnOnce(&'static str) -> What,
    ) -> EventId {
        self.work.spend(EVENT_COST);
        self.log.record(what(self.type_of(thing).label), self.subject(thing), cause)
    }

    /// Records a sound from the middle of a thing. A volume of 0 is no sound.
    pub fn start_sound(
        &mut self,
        thing: ThingId,
        source: SoundSource,
        volume: u8,
        cause: Option<EventId>,
    ) -> Option<EventId> {
        let z = self.state.things[thing].middle();
        self.start_sound_at(self.subject(thing), z, source, volume, cause)
    }

    pub fn start_sound_at(
        &mut self,
        subject: Subject,
        z: Fixed,
        source: SoundSource,
        volume: u8,
        cause: Option<EventId>,
    ) -> Option<EventId> {
        self.work.spend(EVENT_COST);
        (volume > 0)
            .then(|| self.log.record(What::Sound { source, volume: volume.min(20), z }, subject, cause))
    }

    /// Records that a limit was reached, the first time only.
    pub fn report_limit(&mut self, limit: Limit) {
        if self.state.limits_reached.insert(limit) {
            self.log.record(What::LimitReached(limit), Subject::default(), None);
        }
    }
}
