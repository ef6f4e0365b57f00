//! The noise alert, which sets sectors' sound targets.

use std::sync::Arc;

use noisebox_events::{EventId, Subject, What};
use noisebox_map::{LineFlag, ThingId};

use crate::context::TicContext;
use crate::flood::flood_past;
use crate::state::{Heard, Target};
use crate::work::EVENT_COST;

/// `P_NoiseAlert`: floods from the subject's sector, leaving `target` as the sound target.
pub fn noise_alert(ctx: &mut TicContext, target: Target, subject: Subject, cause: Option<EventId>) {
    let Some(from) = subject.sector else { return };
    // The flood may check each line from both sides.
    if !ctx.work.spend(
        EVENT_COST + ctx.state.heights.len() + 2 * ctx.data.lines.len() + ctx.data.space.portals().len(),
    ) {
        return;
    }
    let blocks = |line| ctx.geometry().flags_of(line).contains(LineFlag::BlockSound);
    let flood = flood_past(&ctx.data.map, &ctx.data.space, &ctx.state.heights, from, &blocks);
    let [unblocked, after_one_block] = [1, 2].map(|mark| flood.marked(mark).count() as u32);
    let alert = ctx.log.record(What::Alert { unblocked, after_one_block }, subject, cause);
    for (heard, mark) in Arc::make_mut(&mut ctx.state.sound_targets).iter_mut().zip(flood.marks) {
        if mark != 0 {
            *heard = Some(Heard { target, mark, alert });
        }
    }
    ctx.state.mark_looked_for(target);
    ctx.state.look_cache.invalidate();
}

/// An alert from where `emitter` is, with another thing or the same one as its target.
pub fn noise_alert_from(ctx: &mut TicContext, emitter: ThingId, target: ThingId, cause: Option<EventId>) {
    let subject = Subject { thing: Some(target), ..ctx.subject(emitter) };
    noise_alert(ctx, Target::Thing(target), subject, cause);
}
