//! The order of a level's start, and of a tic.

use noisebox_rules::Category;

use crate::context::TicContext;
use crate::physics::carriers::{run_carriers, spawn_carriers};
use crate::physics::planes::{run_mover, spawn_timed_doors};
use crate::physics::spawn::{is_in_this_game, make_player, spawn_map_thing};
use crate::simplified;
use crate::state::Thinker;

/// `P_SetupLevel`. The thinker list starts with the map's things, its timed doors, then its carriers.
pub fn set_up(ctx: &mut TicContext) {
    for source in &ctx.data.map.things {
        // Even a thing that is left out is spawned, so that every id is an index into the map.
        let Some(thing) = spawn_map_thing(ctx, source) else { continue };
        let category = ctx.type_of(thing).category;
        if category == Category::Player {
            make_player(ctx.state, thing);
        } else if category == Category::Start || is_in_this_game(ctx.data, source) {
            simplified::stagger_timer(ctx.state, thing);
        } else {
            ctx.state.things.remove(thing);
        }
    }
    spawn_timed_doors(ctx);
    spawn_carriers(ctx);
}

/// `P_Ticker`. A thinker that is added during the tic runs in that tic.
pub fn run_tic(ctx: &mut TicContext) {
    simplified::run_player(ctx);
    let mut next = 0;
    while let Some(&thinker) = ctx.state.thinkers.get(next) {
        match thinker {
            Thinker::Thing(thing) => simplified::run_thing(ctx, thing),
            Thinker::Mover(index) => run_mover(ctx, index),
            Thinker::Carriers => run_carriers(ctx),
        }
        next += 1;
    }
    ctx.state.sweep_thinkers();
    ctx.state.tic += 1;
}
