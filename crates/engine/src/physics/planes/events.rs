//! The events and sounds of moving sectors.

use noisebox_events::{EventId, SoundSource, Subject, What};
use noisebox_map::{Angle, Bounds, Fixed, SectorId};
use noisebox_rules::{Course, MoverKind};

use crate::context::TicContext;
use crate::geometry::Geometry;
use crate::volume;
use crate::work::EVENT_COST;

/// Records that a mover has started, and its sound.
pub fn record_start(ctx: &mut TicContext, index: usize, cause: Option<EventId>) {
    let mover = &ctx.state.movers[index];
    let (kind, rising, sector) = (mover.motion.mover, mover.rising, mover.sector);
    let started = record_mover_event(ctx, sector, What::MoverStarted { mover: kind, rising }, cause);
    ctx.state.movers[index].cause = cause.or(Some(started));
    let (source, volume) = if kind == MoverKind::Door {
        (SoundSource::Door, volume::DOOR)
    } else {
        (SoundSource::Lift, volume::LIFT)
    };
    let (subject, z) = sound_origin(ctx.geometry(), sector);
    ctx.start_sound_at(subject, z, source, volume, Some(started));
}

/// Records that a mover has arrived or been frozen.
pub fn record_stop(ctx: &mut TicContext, index: usize, rising: bool) {
    let mover = &ctx.state.movers[index];
    let what = match mover.is_stopped && mover.motion.course != Course::Toggle {
        true => What::MoverFrozen { mover: mover.motion.mover },
        false => What::MoverStopped { mover: mover.motion.mover, rising },
    };
    record_mover_event(ctx, mover.sector, what, mover.cause);
}

pub fn record_mover_event(
    ctx: &mut TicContext,
    sector: SectorId,
    what: What,
    cause: Option<EventId>,
) -> EventId {
    ctx.work.spend(EVENT_COST);
    let subject = sector_subject(ctx.geometry(), sector);
    ctx.log.record(what, subject, cause)
}

/// Where a moving sector is heard: its middle, or if it is shut, just outside its first open side.
fn sound_origin(geometry: Geometry, sector: SectorId) -> (Subject, Fixed) {
    let mut subject = sector_subject(geometry, sector);
    let mut heights = geometry.heights_of(sector);
    let outside = geometry.lines_of(sector).iter().find_map(|&line| {
        let line = geometry.data.line(line);
        let (other, side) = if line.front == sector { (line.back?, 2) } else { (line.front, -2) };
        let outward = (line.ray.delta.bearing() + Angle::eighths(side)).times(Fixed::units(24));
        let beyond = geometry.heights_of(other);
        (heights.is_shut() && !beyond.is_shut())
            .then_some((line.ray.start + (line.ray.delta >> 1) + outward, beyond))
    });
    if let Some((at, beyond)) = outside {
        (subject.at, heights) = (Some(at), beyond);
    }
    (subject, heights.floor + ((heights.ceiling - heights.floor) >> 1).min(Fixed::units(32)))
}

fn sector_subject(geometry: Geometry, sector: SectorId) -> Subject {
    let Bounds { min, max } = geometry.data.sector_bounds[sector.index()];
    Subject { sector: Some(sector), at: Some((min >> 1) + (max >> 1)), ..Subject::default() }
}
