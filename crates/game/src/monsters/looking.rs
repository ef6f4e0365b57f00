//! How an idle monster wakes (`A_Look`).

use noisebox_engine::context::TicContext;
use noisebox_engine::state::{Activity, RandomCaller};
use noisebox_events::{EventId, Waking, What};
use noisebox_map::ThingId;
use noisebox_rules::ActorFlag;
use noisebox_scenario::WakeBy;

use super::searching::find_target;
use crate::targets::{Quarry, enter, is_friend, record_waking, sees, set_target};

/// The cries of the former humans and the imp, which come in several variants.
const VARIED_SEE_SOUNDS: std::ops::RangeInclusive<i32> = 36..=40;

pub fn look(ctx: &mut TicContext, thing: ThingId) {
    let animation = &mut ctx.state.things[thing].animation;
    (animation.threshold, animation.pursue_count) = (0, 0);
    let search = |ctx: &mut TicContext| find_target(ctx, thing, false).then_some((Waking::Saw, None));
    let waking = match is_friend(ctx, thing) {
        true => search(ctx).or_else(|| listen(ctx, thing)),
        false => listen(ctx, thing).or_else(|| search(ctx)),
    };
    let Some((why, cause)) = waking else {
        if let Some(woke) = ctx.state.things[thing].woke.take() {
            ctx.record_event(thing, Some(woke), |kind| What::Slept { kind });
        }
        let actor = &mut ctx.state.things[thing];
        actor.activity = if actor.is_alive() { Activity::Idle } else { actor.activity };
        return;
    };
    record_waking(ctx, thing, why, cause);
    let table = &ctx.type_of(thing).table;
    if VARIED_SEE_SOUNDS.contains(&table.see_sound) {
        ctx.state.random.roll(RandomCaller::Voice);
    }
    enter(ctx, thing, table.see);
}

/// Takes the sound target as its own, even in ambush, and returns why that wakes it, if it does.
fn listen(ctx: &mut TicContext, thing: ThingId) -> Option<(Waking, Option<EventId>)> {
    let actor = &ctx.state.things[thing];
    let (target, cause) = match ctx.data.settings.wake_by {
        WakeBy::Flood => {
            ctx.state.sound_target(actor.sector).map(|heard| (heard.target, Some(heard.alert)))?
        }
        WakeBy::Grid => actor.ai.heard_on_grid?,
    };
    let (quarry, is_ambush) = (Quarry::of(ctx, target), actor.is_ambush());
    if !quarry.is(ActorFlag::Shootable) {
        return None;
    }
    set_target(ctx, thing, Some(target));
    match is_ambush {
        true => sees(ctx, thing, quarry.body).then_some((Waking::AmbushSaw, cause)),
        false => Some((Waking::Heard, cause)),
    }
}

/// Makes a woken monster idle, with its next look a whole period away.
pub fn send_to_sleep(ctx: &mut TicContext, thing: ThingId) {
    let spawn = ctx.type_of(thing).table.spawn;
    set_target(ctx, thing, None);
    let actor = &mut ctx.state.things[thing];
    (actor.activity, actor.woke, actor.animation.last_enemy) = (Activity::Idle, None, None);
    (actor.animation.state, actor.animation.tics) = (spawn, ctx.data.tics_of(&ctx.data.info[spawn]));
    actor.flags -= ActorFlag::Charging;
}
