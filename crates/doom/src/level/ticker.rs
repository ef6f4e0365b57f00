//! The order of a tic.

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::carriers::run_carriers;
use noisebox_engine::physics::lights::run_light;
use noisebox_engine::physics::planes::run_mover;
use noisebox_engine::state::{Thinker, TicCommand};
use noisebox_events::{Subject, What};
use noisebox_map::ThingId;
use noisebox_rules::ActorFlag;

use crate::simplified;

/// `P_Ticker`. A thinker that is added during the tic runs in that tic.
pub fn run_tic(ctx: &mut TicContext) {
    ctx.state.player.command = next_demo_command(ctx).unwrap_or(ctx.state.player.input);
    if let Some((player, is_on_tables)) = ctx.state.player_thing().map(|actor| (actor.id, actor.is_on_tables))
    {
        if is_on_tables {
            noisebox_game::run_player(ctx, player);
        }
        simplified::run_player(ctx, player);
    }
    let mut next = 0;
    while let Some(&thinker) = ctx.state.thinkers.get(next).filter(|_| !ctx.work.is_spent()) {
        match thinker {
            Thinker::Thing(thing) => run_thing(ctx, thing),
            Thinker::Mover(index) => run_mover(ctx, index as usize),
            Thinker::Light(index) => run_light(ctx, index as usize),
            Thinker::Carriers => run_carriers(ctx),
        }
        next += 1;
    }
    ctx.state.sweep_thinkers();
    ctx.state.tic += 1;
    ctx.state.random.clock = ctx.state.random.clock.wrapping_add(1);
}

#[inline]
fn run_thing(ctx: &mut TicContext, thing: ThingId) {
    let actor = &ctx.state.things[thing];
    let (has_schedule, is_missile) = (actor.has_schedule, actor.is(ActorFlag::Missile));
    if actor.removed {
        return;
    }
    if actor.is_on_tables {
        noisebox_game::run_thing(ctx, thing);
        if is_missile && ctx.data.demo.is_none() {
            simplified::missiles::remove_if_lost(ctx, thing);
        }
    } else {
        simplified::run_thing(ctx, thing);
    }
    if has_schedule {
        simplified::schedule::run_schedule(ctx, thing);
    }
}

/// The demo's command for this tic. Those of a pause take no time here, but the game's clock counts them.
fn next_demo_command(ctx: &mut TicContext) -> Option<TicCommand> {
    let (commands, next) = (&ctx.data.demo.as_ref()?.commands.0, ctx.state.player.next_command.as_mut()?);
    let mut is_paused = false;
    while let Some(&command) = commands.get(*next) {
        *next += 1;
        is_paused ^= command.toggles_pause();
        if !is_paused {
            return Some(TicCommand {
                forward_move: command.forward,
                side_move: command.side,
                angle_turn: command.turn,
                attack: command.fires(),
                use_lines: command.uses(),
                jump: false,
                weapon: command.weapon(),
            });
        }
        ctx.state.random.clock = ctx.state.random.clock.wrapping_add(1);
    }
    end_demo(ctx, false);
    None
}

/// Hands the player over to the script, if a demo still has it.
pub fn end_demo(ctx: &mut TicContext, is_taken_over: bool) {
    if ctx.state.player.next_command.take().is_some() {
        let subject = ctx.state.player.id.map_or_else(Subject::default, |player| ctx.subject(player));
        ctx.log.record(What::DemoEnded { is_taken_over }, subject, None);
    }
}
