//! Walk-over lines.

use noisebox_events::What;
use noisebox_map::{LineFlag, LineId, Point, Ray, ThingId};
use noisebox_rules::{ActorFlag, Effect, Refusal, Special, Trigger, Who};

use super::activation::{Attempt, is_used_up, record_line_event, refuse_activator};
use super::effects::activate;
use crate::context::TicContext;
use crate::data::LineData;

/// After a move from `from`, crosses the special lines of the level's check, last first. A teleport begins
/// another check, and so discards the rest.
#[inline]
pub fn cross_lines(ctx: &mut TicContext, thing: ThingId, from: Point) {
    let flags = ctx.state.things[thing].flags;
    if flags.contains(ActorFlag::Missile) {
        let touched = ctx.state.check.special_lines.clone();
        record_skipped_lines(ctx, thing, from, &touched);
    }
    while let Some(line) =
        ctx.state.check.special_lines.pop().filter(|_| !flags.contains(ActorFlag::Teleporting))
    {
        let ray = ctx.data.line(line).ray;
        let from_behind = ray.has_behind(from);
        if from_behind != ray.has_behind(ctx.state.things[thing].at) {
            let attempt = Attempt { from_behind, ..Attempt::new(ctx, thing, line, Trigger::Walk) };
            if let Some(special) = check_crossing(ctx, attempt) {
                _ = activate(ctx, attempt, special);
            }
        }
    }
}

/// Records the lines that a missile's centre crossed without the engine noticing. None of them fires.
pub fn record_skipped_lines(ctx: &mut TicContext, thing: ThingId, from: Point, touched: &[LineId]) {
    let (actor, work) = (&ctx.state.things[thing], ctx.work);
    if !actor.is(ActorFlag::Missile) || ctx.data.specials.is_empty() {
        return;
    }
    let (path, mut skipped) = (Ray::between(from, actor.at), Vec::new());
    let lists = ctx.data.space.blocks().lists_along([from, actor.at]);
    for &line in lists.flat_map(|list| work.scan(list)) {
        let LineData { ray, special_index, back, .. } = *ctx.data.line(line);
        if special_index.is_some()
            && back.is_some()
            && ray.has_behind(from) != ray.has_behind(actor.at)
            && path.has_behind_finely(ray.start) != path.has_behind_finely(ray.end())
            && !work.scan(touched).contains(&line)
            && !work.scan(&skipped).contains(&line)
        {
            skipped.push(line);
        }
    }
    for line in skipped {
        let attempt = Attempt::new(ctx, thing, line, Trigger::Walk);
        if let Some(Special { number, .. }) = check_crossing(ctx, attempt) {
            record_line_event(ctx, attempt, |kind| What::LineSkipped { kind, number });
        }
    }
}

/// The line's special, if this thing may set it off by crossing it. A refusal is recorded.
fn check_crossing(ctx: &mut TicContext, attempt: Attempt) -> Option<Special> {
    let (actor, kind) = (&ctx.state.things[attempt.thing], ctx.type_of(attempt.thing));
    let special = match ctx.data.special(attempt.line) {
        Some(special) if special.effect != Effect::BreakGlass => Some(special.by(Trigger::Walk)?),
        glass_or_none => glass_or_none,
    };
    let verdict = match special {
        None if actor.is(ActorFlag::Player) => Err(Refusal::NotSimulated),
        None => return None,
        Some(_) if is_used_up(ctx, attempt.line) => Err(Refusal::AlreadyUsedUp),
        Some(special) => ctx.rules.may_cross_with_flags(&special, kind, actor.flags).and_then(|()| {
            let is_secret = ctx.data.line(attempt.line).flags.contains(LineFlag::Secret);
            match special.who {
                _ if ctx.data.settings.refuse_missiles && kind.is(ActorFlag::Missile) => {
                    Err(Refusal::Repaired)
                }
                Who::FlaggedMonsters if is_secret && !ctx.rules.zdoom_specials => Err(Refusal::Secret),
                _ => Ok(()),
            }
        }),
    };
    verdict.map_err(|why| refuse_activator(ctx, attempt, why)).ok().and(special)
}
