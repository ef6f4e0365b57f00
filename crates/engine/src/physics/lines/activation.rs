//! A thing's attempt to activate a line, and recording its result.

use noisebox_events::{EventId, Subject, What};
use noisebox_map::{LineId, Point, ThingId};
use noisebox_rules::{ActorFlag, Category, Refusal, Special, Trigger};

use crate::context::TicContext;
use crate::physics::carriers::ride_event;
use crate::state::{Activity, LastRefusal, Ride};
use crate::work::EVENT_COST;

/// For this many tics a line does not record the same refusal again.
const REFUSAL_COOLDOWN: u32 = 35;
/// Friction has stopped a thrown thing within this many tics.
const THROW_TICS: u32 = 70;

/// One thing's try at one line.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub thing: ThingId,
    pub line: LineId,
    pub trigger: Trigger,
    pub from_behind: bool,
    /// No line was met: a boss or a patch runs the special, and `line` only lends its sectors.
    pub is_copy: bool,
    pub cause: Option<EventId>,
}

impl Attempt {
    /// From the side that the thing is on now, caused by whatever moves it.
    pub fn new(ctx: &TicContext, thing: ThingId, line: LineId, trigger: Trigger) -> Self {
        let from_behind = ctx.data.line(line).ray.has_behind(ctx.state.things[thing].at);
        Self { thing, line, trigger, from_behind, is_copy: false, cause: movement_cause(ctx, thing) }
    }
}

/// Why a thing is moving: the hit that threw it, the start of its ride, its waking, or its launch.
fn movement_cause(ctx: &TicContext, thing: ThingId) -> Option<EventId> {
    let (actor, player) = (&ctx.state.things[thing], &ctx.state.player);
    let walks = actor.activity == Activity::Awake && ctx.data.settings.chase
        || player.id == Some(thing) && player.is_walking();
    let ride = ride_event(ctx.state, thing).filter(|_| !walks);
    let is_flying =
        |thrown: &Ride| ctx.state.tic - thrown.last_push_tic <= THROW_TICS && actor.momentum != Point::ZERO;
    let thrown = actor.thrown.filter(is_flying).map(|thrown| thrown.start);
    thrown
        .filter(|_| !walks)
        .max(ride)
        .or(actor.woke)
        .or(actor.spawn_event.filter(|_| !actor.is(ActorFlag::Player)))
}

pub fn is_used_up(ctx: &TicContext, line: LineId) -> bool {
    ctx.state.lines.is_used_up(ctx.data.line(line))
}

/// Records that a line's action has started.
pub fn record_fired(ctx: &mut TicContext, attempt: Attempt, special: Special, used_up: bool) -> EventId {
    let used_up = used_up && !attempt.is_copy;
    if !attempt.is_copy {
        ctx.state.lines.of(ctx.data.line(attempt.line)).used_up = used_up;
    }
    record_line_event(ctx, attempt, |kind| What::LineFired { kind, special, used_up })
}

/// Refuses a thing that may not activate the line. The player's attempts, and those of missiles that no
/// monster fired, are recorded each time; the rest once for each actor type.
pub fn refuse_activator(ctx: &mut TicContext, attempt: Attempt, why: Refusal) {
    let (actor, kind) = (&ctx.state.things[attempt.thing], ctx.type_of(attempt.thing));
    let owner = ctx.state.things.get_target(actor.target);
    let is_monsters = owner.is_some_and(|owner| ctx.data.info[owner.kind].chase_period > 0);
    let each_time = kind.is(ActorFlag::Missile) && !is_monsters
        || actor.is(ActorFlag::Player) && !matches!(why, Refusal::AlreadyUsedUp | Refusal::NotSimulated);
    if !each_time {
        let reported = &mut ctx.state.lines.of(ctx.data.line(attempt.line)).reported_refusals;
        if reported.contains(&(why, kind.label)) {
            return;
        }
        reported.push((why, kind.label));
    }
    refuse(ctx, attempt, why, false);
}

/// Records a refusal, unless it repeats a recent one. Each repeat but a missile's restarts the cooldown, so
/// a crowd that keeps trying makes one event.
pub fn refuse(ctx: &mut TicContext, attempt: Attempt, why: Refusal, used_up: bool) {
    if attempt.is_copy {
        return;
    }
    let (kind, tic) = (ctx.type_of(attempt.thing), ctx.state.tic);
    let who = (kind.category != Category::Monster).then_some(kind.label);
    let line = ctx.state.lines.of(ctx.data.line(attempt.line));
    let is_repeat =
        line.last_refusal.is_some_and(|last| last.why == why && last.who == who && tic < last.until_tic);
    if !(is_repeat && kind.is(ActorFlag::Missile)) {
        line.last_refusal = Some(LastRefusal { why, who, until_tic: tic + REFUSAL_COOLDOWN });
    }
    line.used_up |= used_up;
    #[cfg(feature = "staging")]
    let is_repeat = is_repeat && !ctx.state.records_every_refusal;
    if used_up || !is_repeat {
        let number = ctx.data.map[attempt.line].special;
        record_line_event(ctx, attempt, |kind| What::LineRefused { kind, number, why, used_up });
    }
}

pub fn record_line_event(
    ctx: &mut TicContext,
    attempt: Attempt,
    what: impl FnOnce(&'static str) -> What,
) -> EventId {
    ctx.work.spend(EVENT_COST);
    let subject = Subject { line: (!attempt.is_copy).then_some(attempt.line), ..ctx.subject(attempt.thing) };
    ctx.log.record(what(ctx.type_of(attempt.thing).label), subject, attempt.cause)
}
