//! Whom a thing is after: seeing, facing and waking to a target.

use enumset::EnumSet;
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::targets::target_position;
use noisebox_engine::sight::{SightBody, check_sight};
use noisebox_engine::state::{Activity, RandomCaller, Target};
use noisebox_events::{EventId, Waking, What};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, StateId};

/// A target as the rules read it. A noise, or one of noisebox's own things, passes for a living thing.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub thing: Option<ThingId>,
    pub body: SightBody,
    pub flags: EnumSet<ActorFlag>,
    pub is_alive: bool,
}

impl Quarry {
    #[inline]
    pub fn of(ctx: &TicContext, target: Target) -> Self {
        let (thing, body) = (target.thing(), target_position(ctx, target));
        let (flags, is_alive) = match thing.map(|id| &ctx.state.things[id]) {
            Some(actor) if actor.is_on_tables => (actor.flags, actor.health > 0),
            Some(actor) if actor.removed || !actor.is_alive() => (actor.flags - ActorFlag::Shootable, false),
            actor => (actor.map(|actor| actor.flags).unwrap_or_default() | ActorFlag::Shootable, true),
        };
        Self { thing, body, flags, is_alive }
    }

    pub fn is(&self, flag: ActorFlag) -> bool {
        self.flags.contains(flag)
    }
}

#[inline]
pub fn target_of(ctx: &TicContext, thing: ThingId) -> Option<Quarry> {
    ctx.state.things[thing].target.map(|target| Quarry::of(ctx, target))
}

pub fn tracer_of(ctx: &TicContext, thing: ThingId) -> Option<Quarry> {
    ctx.state.things[thing].animation.tracer.map(|target| Quarry::of(ctx, target))
}

/// The thing that fired a missile, or that a barrel blames.
pub fn owner_of(ctx: &TicContext, thing: ThingId) -> Option<ThingId> {
    ctx.state.things[thing].target.and_then(Target::thing)
}

pub fn set_target(ctx: &mut TicContext, thing: ThingId, target: Option<Target>) {
    let actor = &mut ctx.state.things[thing];
    if std::mem::replace(&mut actor.target, target) != target {
        actor.animation.provocation = None;
    }
}

pub fn sees(ctx: &TicContext, thing: ThingId, body: SightBody) -> bool {
    check_sight(ctx.geometry(), ctx.state.things[thing].sight_body(), body)
}

pub fn distance_to(ctx: &TicContext, thing: ThingId, body: SightBody) -> Fixed {
    (body.at - ctx.state.things[thing].at).rough_length()
}

pub fn is_friend(ctx: &TicContext, thing: ThingId) -> bool {
    ctx.state.things[thing].is(ActorFlag::Ally)
}

/// Puts a thing on another's side, leaving the lists of the sides as they are.
pub fn take_side(ctx: &mut TicContext, thing: ThingId, of: ThingId) {
    let side = ctx.state.things[of].flags & ActorFlag::Ally;
    let actor = &mut ctx.state.things[thing];
    actor.flags = (actor.flags - ActorFlag::Ally) | side;
}

/// An angle of a random spread, shifted left this far.
pub fn random_turn(ctx: &mut TicContext, caller: RandomCaller, shift: u32) -> Angle {
    Angle((ctx.state.random.spread(caller) << shift) as u32)
}

pub fn face(ctx: &mut TicContext, thing: ThingId, quarry: Quarry) {
    let error = if quarry.is(ActorFlag::Shadow) {
        random_turn(ctx, RandomCaller::FaceInvisible, 21)
    } else {
        Angle::EAST
    };
    let actor = &mut ctx.state.things[thing];
    actor.flags -= ActorFlag::Ambush;
    actor.angle = (quarry.body.at - actor.at).bearing() + error;
}

/// `A_FaceTarget`. Returns the target, if there is one.
pub fn face_target(ctx: &mut TicContext, thing: ThingId) -> Option<Quarry> {
    let quarry = target_of(ctx, thing)?;
    face(ctx, thing, quarry);
    Some(quarry)
}

/// The event behind whatever a thing does now: its death or impact, a quarrel, its waking or its launch.
pub fn motive(ctx: &TicContext, thing: ThingId) -> Option<EventId> {
    let actor = &ctx.state.things[thing];
    actor.animation.ending.or(actor.animation.provocation).or(actor.woke).or(actor.spawn_event)
}

pub fn enter(ctx: &mut TicContext, thing: ThingId, state: StateId) {
    ctx.behaviour.enter_state(ctx, thing, state);
}

/// Records that a monster has woken, unless it was awake already.
pub fn record_waking(ctx: &mut TicContext, thing: ThingId, why: Waking, cause: Option<EventId>) {
    if ctx.state.things[thing].woke.is_none() && ctx.type_of(thing).has_ears() {
        let woke = ctx.record_event(thing, cause, |kind| What::Woke { kind, why });
        ctx.state.things[thing].woke = Some(woke);
    }
    let actor = &mut ctx.state.things[thing];
    (actor.activity, actor.ai.failed_look) = (Activity::Awake, None);
}

/// Sends an idle monster after a target at once, as the games never do: for the grid, and for a script.
pub fn wake(ctx: &mut TicContext, thing: ThingId, target: Target, why: Waking, cause: Option<EventId>) {
    set_target(ctx, thing, Some(target));
    record_waking(ctx, thing, why, cause);
    let see = ctx.type_of(thing).table.see;
    if see.exists() {
        enter(ctx, thing, see);
    }
}
