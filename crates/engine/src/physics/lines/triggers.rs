//! Lines that are used, shot or bumped.

use noisebox_events::EventId;
use noisebox_map::{Fixed, LineFlag, LineId, ThingId};
use noisebox_rules::{ActorFlag, MissileImpacts, Refusal, Special, Trigger, Who};

use super::activation::{Attempt, is_used_up, refuse, refuse_activator};
use super::effects::activate;
use crate::context::TicContext;
use crate::physics::traverse::lines_along;
use crate::state::{Obstacle, PositionCheck};

const USE_RANGE: Fixed = Fixed::units(64);

/// A line's special, if it has this trigger and is not used up.
fn live_special(ctx: &TicContext, line: LineId, trigger: Trigger) -> Option<Special> {
    ctx.data.special(line)?.by(trigger).filter(|_| !is_used_up(ctx, line))
}

/// `P_UseLines`.
pub fn use_lines(ctx: &mut TicContext, player: ThingId) {
    let (at, angle) = (ctx.state.things[player].at, ctx.state.things[player].angle);
    for (_, id) in lines_along(ctx.geometry(), at, at + angle.times(USE_RANGE)) {
        let line = ctx.data.line(id);
        let special = ctx.data.special(id);
        let usable = special.and_then(|special| special.by(Trigger::Use));
        // In ZDoom a special that the key does not work is no obstacle to it.
        let is_plain = ctx.rules.zdoom_specials
            && usable.is_none()
            && !ctx.data.map[id].activations().contains(LineFlag::PlayerUse);
        if line.special_index.is_none() || is_used_up(ctx, id) || is_plain {
            let geometry = ctx.geometry();
            let front = geometry.heights_of(line.front);
            if line.back.is_none_or(|back| front.opening(geometry.heights_of(back)).is_shut())
                || geometry.blocks(id, LineFlag::BlockUse)
            {
                return;
            }
            continue;
        }
        let attempt = Attempt { cause: None, ..Attempt::new(ctx, player, id, Trigger::Use) };
        let way = if attempt.from_behind { LineFlag::PlayerUseBack } else { LineFlag::PlayerUse };
        let is_right_side = |special: Special| {
            if special.is_parameterized { special.ways.contains(way) } else { !attempt.from_behind }
        };
        match usable {
            None if special.is_none() => refuse(ctx, attempt, Refusal::NotSimulated, false),
            None => {}
            Some(special) if special.who == Who::FlaggedMonsters => {
                refuse(ctx, attempt, Refusal::MonstersOnly, false)
            }
            Some(special) if !is_right_side(special) => refuse(ctx, attempt, Refusal::WrongSide, false),
            Some(special) => _ = activate(ctx, attempt, special),
        }
        if !line.flags.contains(LineFlag::PassUse) || ctx.geometry().blocks(id, LineFlag::BlockUse) {
            return;
        }
    }
}

/// What a monster's failed step did to the special lines that it touched.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Bump {
    NoLine,
    Refused,
    /// A line took it as a use, whether or not anything came of that.
    Accepted,
    /// The line that blocked the step did.
    AcceptedByBlocker,
}

/// A monster uses the special lines of the level's check, last first.
pub fn monster_use_lines(ctx: &mut TicContext, monster: ThingId) -> Bump {
    let (mut bump, first) = (Bump::NoLine, ctx.state.check.special_lines.first().copied());
    // A teleport empties the list, after which the engine reads its first line in place of the one that it used.
    let is_blocker = |check: &PositionCheck, line| {
        check.blocking_line == if check.special_lines.is_empty() { first } else { Some(line) }
    };
    while let Some(line) = ctx.state.check.special_lines.pop() {
        let outcome = match is_used_up(ctx, line) {
            true => Bump::NoLine,
            false if !accepts_monster(ctx, monster, line) => Bump::Refused,
            false if is_blocker(&ctx.state.check, line) => Bump::AcceptedByBlocker,
            false => Bump::Accepted,
        };
        bump = if outcome > bump { outcome } else { bump };
    }
    bump
}

fn accepts_monster(ctx: &mut TicContext, monster: ThingId, line: LineId) -> bool {
    let is_secret = ctx.data.line(line).flags.contains(LineFlag::Secret);
    let Some(special) = live_special(ctx, line, Trigger::Use).filter(|special| special.who != Who::Players)
    else {
        return !is_secret && ctx.rules.doors_that_stall_monsters.contains(&ctx.data.map[line].special);
    };
    let attempt = Attempt { from_behind: false, ..Attempt::new(ctx, monster, line, Trigger::Use) };
    if special.is_parameterized {
        return activate(ctx, attempt, special).is_ok();
    }
    if is_secret && !special.is_generalized() {
        refuse_activator(ctx, attempt, Refusal::Secret);
        return false;
    }
    activate(ctx, attempt, special) != Err(Refusal::NoTag)
}

/// `P_ShootSpecialLine`.
pub fn shoot_line(ctx: &mut TicContext, shooter: ThingId, line: LineId, cause: Option<EventId>) {
    let Some(special) = ctx.data.special(line).and_then(|special| special.by(Trigger::Gun)) else {
        return;
    };
    let mut attempt = Attempt { cause, ..Attempt::new(ctx, shooter, line, Trigger::Gun) };
    attempt.from_behind &= special.ways.contains(LineFlag::FirstSideOnly);
    if is_used_up(ctx, line) {
        refuse_activator(ctx, attempt, Refusal::AlreadyUsedUp);
    } else if special.who == Who::Players && !ctx.state.things[shooter].is(ActorFlag::Player) {
        refuse_activator(ctx, attempt, Refusal::PlayersOnly);
    } else {
        _ = activate(ctx, attempt, special);
    }
}

/// Heretic's missile impacts, and Hexen's push and impact lines.
pub fn bump_lines(ctx: &mut TicContext, thing: ThingId, check: &PositionCheck) {
    let actor = &ctx.state.things[thing];
    let wall = match check.obstacle {
        Some(Obstacle::Wall(line)) => Some(line),
        Some(Obstacle::Ledge) => return,
        // Heretic also counts a missile's move onto a higher floor as an impact.
        None if check.floor <= actor.z || ctx.rules.bumping_activates_lines => return,
        _ => None,
    };
    let lines = wall.into_iter().chain(check.special_lines.iter().rev().copied());
    let is_missile = actor.is(ActorFlag::Missile);
    if ctx.rules.missile_impacts == MissileImpacts::PlayersShootAll && is_missile {
        let (owner, cause) = (ctx.state.things.get_target(actor.target), actor.spawn_event);
        if let Some(player) = owner.filter(|owner| owner.is(ActorFlag::Player)).map(|owner| owner.id) {
            lines.for_each(|line| shoot_line(ctx, player, line, cause));
        }
    } else if ctx.rules.bumping_activates_lines {
        let flags = ctx.rules.activating_flags(ctx.type_of(thing), actor.flags);
        let (trigger, way) = match (flags.contains(ActorFlag::PushesWalls), actor.is(ActorFlag::Player)) {
            _ if is_missile => (Trigger::Gun, LineFlag::Impact),
            (true, true) => (Trigger::Push, LineFlag::PlayerPush),
            (true, false) => (Trigger::Push, LineFlag::MonsterPush),
            (false, _) => return,
        };
        let is_flagged = !is_missile || flags.contains(ActorFlag::Impact);
        for line in lines {
            let Some(special) = live_special(ctx, line, trigger).filter(|special| special.ways.contains(way))
            else {
                continue;
            };
            let mut attempt = Attempt::new(ctx, thing, line, trigger);
            attempt.from_behind &= wall != Some(line);
            if is_flagged {
                _ = activate(ctx, attempt, special);
            } else {
                refuse_activator(ctx, attempt, Refusal::NotFlagged);
            }
        }
    }
}
