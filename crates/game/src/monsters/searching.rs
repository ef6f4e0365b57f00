//! How a monster finds a target by sight: the player, its last enemy, or under MBF a monster of the other side.

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::cells::each_thing_in_cell;
use noisebox_engine::physics::spawn::{is_living_monster, update_side};
use noisebox_engine::state::{RandomCaller, Side, Target};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, GameOption};

use crate::harm::GRUDGE;
use crate::targets::{Quarry, enter, is_friend, owner_of, sees, set_target};

/// A monster notices a thing this near even behind its back.
const NOTICE_RANGE: Fixed = Fixed::units(64);
/// MBF: the calls of `A_Chase` for which a monster keeps to a player that it has seen.
const PURSUIT: i32 = 60;
/// How many cells away a monster looks for others before it turns to their list.
const SEARCH_RINGS: i32 = 4;

/// `P_LookForTargets`.
pub fn find_target(ctx: &mut TicContext, thing: ThingId, all_round: bool) -> bool {
    match is_friend(ctx, thing) {
        true => find_monster(ctx, thing, all_round) || follow_player(ctx, thing),
        false => find_player(ctx, thing, all_round) || find_monster(ctx, thing, all_round),
    }
}

fn is_behind(ctx: &TicContext, thing: ThingId, other: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    let offset = ctx.state.things[other].at - actor.at;
    let turn = offset.bearing() - actor.angle;
    turn > Angle::NORTH && turn < Angle::SOUTH && offset.rough_length() > NOTICE_RANGE
}

fn notices(ctx: &TicContext, thing: ThingId, other: ThingId, all_round: bool) -> bool {
    (all_round || !is_behind(ctx, thing, other)) && sees(ctx, thing, ctx.state.things[other].sight_body())
}

/// `P_LookForPlayers`. A runner counts as a player.
fn find_player(ctx: &mut TicContext, thing: ThingId, all_round: bool) -> bool {
    let actor = &mut ctx.state.things[thing];
    // Only a monster that waits in its first state is sure not to have turned since its last look.
    let is_waiting = !all_round && actor.woke.is_none() && actor.target.is_none() && ctx.data.info.is_stock();
    if std::mem::take(&mut actor.ai.skips_first_sight)
        || is_waiting && actor.ai.failed_look == Some(ctx.state.look_cache)
    {
        return false;
    }
    let is_alive = |id: ThingId| match ctx.state.player.id == Some(id) {
        true => ctx.state.player.inventory.health > 0,
        false => ctx.state.things.get(id).is_some_and(|runner| runner.is_alive()),
    };
    let seen =
        ctx.state.players.iter().copied().find(|&id| is_alive(id) && notices(ctx, thing, id, all_round));
    let Some(player) = seen else {
        ctx.state.things[thing].ai.failed_look = is_waiting.then_some(ctx.state.look_cache);
        return false;
    };
    set_target(ctx, thing, Some(Target::Thing(player)));
    if !ctx.rules.has(GameOption::CompPursuit) {
        ctx.state.things[thing].animation.threshold = PURSUIT;
    }
    true
}

/// A friend goes back to the player, seen or not.
pub fn follow_player(ctx: &mut TicContext, friend: ThingId) -> bool {
    let Some(player) = ctx.state.player.id.filter(|_| !ctx.state.player.is_dead) else { return false };
    set_target(ctx, friend, Some(Target::Thing(player)));
    let table = &ctx.type_of(friend).table;
    if table.missile.exists() {
        enter(ctx, friend, table.see);
        ctx.state.things[friend].flags -= ActorFlag::JustHit;
    }
    true
}

/// `P_LookForMonsters`.
fn find_monster(ctx: &mut TicContext, thing: ThingId, all_round: bool) -> bool {
    let actor = &ctx.state.things[thing];
    let is_still_enemy = |&last: &Target| {
        let last = Quarry::of(ctx, last);
        last.is_alive && !(last.is(ActorFlag::Ally) && actor.is(ActorFlag::Ally))
    };
    if ctx.rules.has(GameOption::MonstersRemember)
        && let Some(last) = actor.animation.last_enemy.filter(is_still_enemy)
    {
        set_target(ctx, thing, Some(last));
        ctx.state.things[thing].animation.last_enemy = None;
        return true;
    }
    let side = Side::of(actor).other();
    if ctx.state.things.first_of_side(side).is_none() {
        return false;
    }
    if find_monster_nearby(ctx, thing, all_round) {
        return true;
    }
    let mut next = ctx.state.things.first_of_side(side);
    for _ in 0..(ctx.state.random.roll(RandomCaller::FriendSearch) & 31) + 15 {
        let Some(candidate) = next else { return false };
        if takes_on(ctx, thing, candidate, all_round) {
            return true;
        }
        next = ctx.state.things.next_of_side(candidate);
    }
    next.into_iter().for_each(|untested| ctx.state.things.start_side_at(untested));
    false
}

fn find_monster_nearby(ctx: &mut TicContext, thing: ThingId, all_round: bool) -> bool {
    // A list that holds only the hurt player has no candidate, so the cells have none either.
    let (things, side) = (&ctx.state.things, Side::of(&ctx.state.things[thing]).other());
    let first = things.first_of_side(side);
    if ctx.data.info.is_stock()
        && first == ctx.state.player.id
        && first.is_some_and(|id| things.next_of_side(id).is_none())
    {
        return false;
    }
    let [column, row] = ctx.data.blockmap().cell_of(things[thing].at);
    let ring = |far: i32| {
        let across = (1 - far..far).flat_map(move |along| [[along, -far], [along, far]]);
        across.chain((-far..=far).rev().flat_map(move |along| [[-far, along], [far, along]]))
    };
    [[0, 0]].into_iter().chain((1..=SEARCH_RINGS).flat_map(ring)).any(|[x, y]| {
        !each_thing_in_cell(ctx, [column + x, row + y], |ctx, other| !takes_on(ctx, thing, other, all_round))
    })
}

/// `PIT_FindTarget`: makes a candidate the thing's target if it is a visible monster of the other side.
fn takes_on(ctx: &mut TicContext, thing: ThingId, candidate: ThingId, all_round: bool) -> bool {
    if is_friend(ctx, thing) == is_friend(ctx, candidate) || !is_living_monster(ctx, candidate) {
        return false;
    }
    // One that is already in a duel with a healthy opponent is usually left to it.
    if let Some(opponent) =
        owner_of(ctx, candidate).filter(|&opponent| owner_of(ctx, opponent) == Some(candidate))
        && ctx.state.random.roll(RandomCaller::SkipTarget) > 100
        && is_friend(ctx, opponent) != is_friend(ctx, candidate)
        && is_healthy(ctx, opponent, 2)
    {
        return false;
    }
    if !notices(ctx, thing, candidate, all_round) {
        return false;
    }
    let actor = &mut ctx.state.things[thing];
    actor.animation.last_enemy = actor.target;
    set_target(ctx, thing, Some(Target::Thing(candidate)));
    update_side(ctx, candidate);
    true
}

/// Whether a thing has at least one in so many parts of its type's health.
fn is_healthy(ctx: &TicContext, thing: ThingId, parts: i32) -> bool {
    ctx.state.things[thing].health.wrapping_mul(parts) >= ctx.type_of(thing).health
}

/// `P_HelpFriend`: goes for the attacker of a badly hurt member of its own side.
pub fn help_friend(ctx: &mut TicContext, thing: ThingId) -> bool {
    let own_side = Side::of(&ctx.state.things[thing]);
    let mut next = ctx.state.things.first_of_side(own_side).filter(|_| is_healthy(ctx, thing, 3));
    while let Some(friend) = next.filter(|_| ctx.work.spend(1)) {
        if is_healthy(ctx, friend, 2) {
            if ctx.state.random.roll(RandomCaller::HelpFriend) < 180 {
                return false;
            }
        } else if ctx.state.things[friend].is(ActorFlag::JustHit)
            && let Some(attacker) =
                owner_of(ctx, friend).filter(|&attacker| Some(attacker) != owner_of(ctx, thing))
            && takes_on(ctx, thing, attacker, true)
        {
            ctx.state.things[thing].animation.threshold = GRUDGE;
            return true;
        }
        next = ctx.state.things.next_of_side(friend);
    }
    false
}
