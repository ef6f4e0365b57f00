//! How idle monsters wake, and go idle again.

use std::sync::Arc;

use noisebox_events::{EventId, Subject, Waking, What};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::ActorFlag;
use noisebox_scenario::WakeBy;

use super::chase::chase;
use noisebox_engine::context::TicContext;
use noisebox_engine::data::LevelData;
use noisebox_engine::physics::targets::target_body;
use noisebox_engine::sight::check_sight;
use noisebox_engine::state::{Activity, Actor, Target, ThingCursor};

/// A monster notices a player this near even behind its back.
const NOTICE_RANGE: Fixed = Fixed::units(64);

/// `A_Look`.
pub(super) fn look(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    actor.timer = ctx.data.info[actor.kind].look_period;
    if actor.timer == 0 || actor.ai.failed_look == Some(ctx.state.look_cache) || !is_hostile(ctx.data, actor)
    {
        return;
    }
    let skips_sight = std::mem::take(&mut actor.ai.skips_first_sight);
    let actor = &ctx.state.things[thing];
    let noise = match ctx.data.settings.wake_by {
        WakeBy::Flood => ctx.state.sound_target(actor.sector).map(|heard| (heard.target, Some(heard.alert))),
        WakeBy::Grid => actor.ai.heard_on_grid,
    };
    if let Some((target, cause)) = noise
        && let Some(body) = target_body(ctx, target)
        && (!actor.is_ambush() || check_sight(ctx.geometry(), actor.sight_body(), body))
    {
        let why = if actor.is_ambush() { Waking::AmbushSaw } else { Waking::Heard };
        return wake_up(ctx, thing, target, why, cause);
    }
    if skips_sight {
        return;
    }
    let seen = (!actor.is(ActorFlag::OnlyListens))
        .then(|| look_for_players(ctx, thing, actor.is(ActorFlag::SeesAllRound)));
    match seen.flatten() {
        Some(player) => wake_up(ctx, thing, player, Waking::Saw, None),
        None => ctx.state.things[thing].ai.failed_look = Some(ctx.state.look_cache),
    }
}

fn is_hostile(data: &LevelData, actor: &Actor) -> bool {
    let is_hostile_map =
        || data.info.rules.hostile_maps.iter().any(|name| name.eq_ignore_ascii_case(&data.map.name));
    !actor.is(ActorFlag::Dormant)
        && (!actor.is(ActorFlag::Ally) || actor.is(ActorFlag::Turncoat) && is_hostile_map())
}

/// `P_LookForPlayers`.
pub(super) fn look_for_players(ctx: &TicContext, thing: ThingId, all_round: bool) -> Option<Target> {
    let actor = &ctx.state.things[thing];
    ctx.state.players.iter().map(|&id| Target::Thing(id)).find(|&target| {
        target_body(ctx, target).is_some_and(|player| {
            let offset = player.at - actor.at;
            let turn = offset.bearing() - actor.angle;
            let is_behind =
                turn > Angle::NORTH && turn < Angle::SOUTH && offset.rough_length() > NOTICE_RANGE;
            (all_round || !is_behind) && check_sight(ctx.geometry(), actor.sight_body(), player)
        })
    })
}

/// An idle monster or creature hears `target` on the grid. Returns whether it woke: one in ambush instead
/// gains all-round sight of the target, as it would from the flood.
pub fn hear_on_grid(ctx: &mut TicContext, thing: ThingId, target: Target, cause: Option<EventId>) -> bool {
    let Some(actor) = ctx.state.things.get(thing) else { return false };
    let kind = ctx.type_of(thing);
    if actor.activity != Activity::Idle
        || !kind.has_ears()
        || !(actor.is_on_tables || is_hostile(ctx.data, actor))
    {
        return false;
    }
    ctx.state.mark_looked_for(target);
    let actor = &mut ctx.state.things[thing];
    if actor.is_ambush() && kind.look_period > 0 {
        (actor.ai.heard_on_grid, actor.ai.failed_look) = (Some((target, cause)), None);
        return false;
    }
    let wake = if actor.is_on_tables { noisebox_game::wake } else { wake_up };
    wake(ctx, thing, target, Waking::Grid, cause);
    true
}

/// Wakes a thing. One that its own look woke starts to chase at once.
pub(super) fn wake_up(
    ctx: &mut TicContext,
    thing: ThingId,
    target: Target,
    why: Waking,
    cause: Option<EventId>,
) {
    let woke = ctx.record_event(thing, cause, |kind| What::Woke { kind, why });
    let forgets_after = ctx.type_of(thing).forgets_after;
    let actor = &mut ctx.state.things[thing];
    (actor.activity, actor.target, actor.woke) = (Activity::Awake, Some(target), Some(woke));
    // A shopkeeper forgets only after it has been hurt.
    actor.timer = if actor.is(ActorFlag::AlertsWhenHurt) { 0 } else { forgets_after.max(1) };
    if forgets_after == 0 && matches!(why, Waking::Heard | Waking::Saw | Waking::AmbushSaw) {
        chase(ctx, thing);
    }
}

pub(super) fn make_idle(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    (actor.activity, actor.target, actor.woke) = (Activity::Idle, None, None);
    actor.timer = ctx.data.info[actor.kind].look_period;
    (actor.ai.heard_on_grid, actor.ai.failed_look) = (None, None);
}

/// Makes a woken thing idle, and records it.
pub(super) fn go_to_sleep(ctx: &mut TicContext, thing: ThingId) {
    ctx.record_event(thing, ctx.state.things[thing].woke, |kind| What::Slept { kind });
    make_idle(ctx, thing);
}

/// Strife's klaxons and shopkeepers erase their own sector's sound target.
pub(super) fn clear_sound_target(ctx: &mut TicContext, thing: ThingId) {
    Arc::make_mut(&mut ctx.state.sound_targets)[ctx.state.things[thing].sector.index()] = None;
    go_to_sleep(ctx, thing);
}

/// Clears every sound target, and makes every woken thing idle.
pub fn reset_hearing(ctx: &mut TicContext) {
    let sector_count = ctx.state.sound_targets.len();
    ctx.work.spend(sector_count + ctx.state.things.count());
    ctx.state.sound_targets = Arc::new(vec![None; sector_count]);
    let mut cursor = ThingCursor::default();
    while let Some(thing) = cursor.next(&ctx.state.things) {
        let actor = &mut ctx.state.things[thing];
        actor.ai.heard_on_grid = None;
        if matches!(actor.activity, Activity::Awake | Activity::Attacking) {
            let send_to_sleep = if actor.is_on_tables { noisebox_game::send_to_sleep } else { make_idle };
            send_to_sleep(ctx, thing);
        }
    }
    ctx.log.record(What::HearingReset, Subject::default(), None);
}
