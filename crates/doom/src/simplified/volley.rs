//! Several hitscans fired as one shot.

use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Fixed, ThingId};

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::hitscan::trace_hitscan;
use noisebox_engine::physics::lines::shoot_line;
use noisebox_engine::state::RandomCaller;

pub struct Volley {
    pub hitscans: u32,
    pub range: Fixed,
    pub slope: Fixed,
    /// The raw angle for each unit of a spread roll.
    pub spread: i32,
    pub caller: RandomCaller,
}

/// Fires the way that the shooter faces, and shoots each gun line once. Returns the shot's event and the
/// things in its way, each once, for the caller to hit.
pub fn fire_volley(
    ctx: &mut TicContext,
    shooter: ThingId,
    volley: Volley,
    cause: Option<EventId>,
) -> (EventId, Vec<ThingId>) {
    let trace = |ctx: &mut TicContext| {
        let turn = Angle((ctx.state.random.spread(volley.caller) * volley.spread) as u32);
        let angle = ctx.state.things[shooter].angle + turn;
        trace_hitscan(ctx, shooter, angle, volley.range, volley.slope)
    };
    let first = trace(ctx);
    let (mut lines, mut victims) = (first.special_lines, Vec::from_iter(first.victim));
    for _ in 1..volley.hitscans {
        let mut next = trace(ctx);
        next.special_lines.retain(|line| !ctx.work.scan(&lines).contains(line));
        lines.extend(next.special_lines);
        victims.extend(next.victim.filter(|victim| !victims.contains(victim)));
    }
    let shot = ctx.record_event(shooter, cause, |kind| What::Shot { kind, to: first.end });
    lines.into_iter().for_each(|line| shoot_line(ctx, shooter, line, Some(shot)));
    (shot, victims)
}
