//! What the engine's routines borrow while they run.

use noisebox_events::{EventId, Limit, Log, SoundSource, Subject, What};
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{ActorType, Rules};

use crate::data::LevelData;
use crate::geometry::Geometry;
use crate::state::LevelState;
use crate::work::{EVENT_COST, WorkBudget};

/// Everything that one tic or one action may read and change.
pub struct TicContext<'a> {
    pub data: &'a LevelData,
    /// Short for `data.info.rules`.
    pub rules: &'a Rules,
    pub state: &'a mut LevelState,
    pub log: &'a mut Log,
    pub work: &'a WorkBudget,
    pub behaviour: &'a dyn Behaviour,
}

/// The physics' calls that depend on how things are animated. They go through a trait so that the physics
/// depends on no one way of animating them.
pub trait Behaviour {
    /// `P_ExplodeMissile`, with the damage to the thing that it hit.
    fn explode_missile(&self, ctx: &mut TicContext, missile: ThingId, victim: Option<ThingId>);

    /// Damage from the sector underfoot.
    fn damage(&self, ctx: &mut TicContext, thing: ThingId, amount: i32, cause: Option<EventId>);

    fn telefrag(&self, ctx: &mut TicContext, victim: ThingId, cause: Option<EventId>);

    /// Strife: a teleport puts the thing into a zombie's first frame.
    fn zombify(&self, ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>);
}

impl<'a> TicContext<'a> {
    pub fn geometry(&self) -> Geometry<'_> {
        Geometry { data: self.data, heights: &self.state.heights, work: self.work }
    }

    pub fn type_of(&self, thing: ThingId) -> &'a ActorType {
        &self.data.info[self.state.things[thing].kind]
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
