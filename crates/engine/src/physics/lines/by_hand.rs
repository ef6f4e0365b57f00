//! Setting off a line by hand.

use noisebox_map::{LineId, ThingId};
use noisebox_rules::Refusal;

use super::activation::{Attempt, is_used_up, refuse};
use super::effects::activate;
use crate::context::TicContext;

/// Runs a line's special for the player, wherever that is and whatever keys it has. A refusal by the line is recorded
/// as an event. The error says why the line cannot be set off at all.
pub fn set_off(ctx: &mut TicContext, player: ThingId, line: LineId) -> Result<(), &'static str> {
    if line.index() >= ctx.data.lines.len() {
        return Err("the map has no such line");
    }
    let special = ctx.data.special(line).ok_or("the line has no special that is simulated")?;
    if !special.can_be_set_off_by_hand() {
        return Err("such a line cannot be set off by hand");
    }
    let attempt =
        Attempt { from_behind: false, cause: None, ..Attempt::new(ctx, player, line, special.trigger) };
    if is_used_up(ctx, line) {
        refuse(ctx, attempt, Refusal::AlreadyUsedUp, false);
    } else {
        _ = activate(ctx, attempt, special.without_lock());
    }
    Ok(())
}
