//! Things that a scenario makes emit sounds or shoot at set times.

use noisebox_events::SoundSource;
use noisebox_map::{Fixed, ThingId, Time};

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::missiles::spawn_missile;
use noisebox_engine::physics::noise::noise_alert_from;

/// Runs the `emits` and `shoots` of a thing's source.
pub fn run_schedule(ctx: &mut TicContext, thing: ThingId) {
    let Some(actor) = ctx.state.things.get(thing).filter(|actor| actor.is_alive()) else { return };
    let Some(source) = actor.source(&ctx.data.map) else { return };
    let age = ctx.state.tic - actor.since_tic;
    let emission = source.emits.clone().filter(|emits| is_due(age, emits.start, emits.every));
    let shots = source.shoots.as_ref().filter(|shots| is_due(age, shots.start, shots.every));
    let missile = shots.and_then(|shots| ctx.data.info.missile(&shots.missile));
    if let Some(emission) = emission {
        let sound = ctx.start_sound(thing, SoundSource::Emitter, emission.volume, None);
        if emission.alerts {
            noise_alert_from(ctx, thing, thing, sound);
        }
    }
    if let Some(missile) = missile {
        spawn_missile(ctx, thing, missile, ctx.state.things[thing].angle, Fixed::ZERO, None);
    }
}

/// Each repeat is due in the first tic that ends at or after its time. `age` is in tics.
fn is_due(age: u32, start: Time, every: Time) -> bool {
    let count_by = |tics: u64| match (tics * u64::from(Time::TIC.0)).checked_sub(start.0.into()) {
        Some(since) if tics > 0 => 1 + since.checked_div(every.0.into()).unwrap_or(0),
        _ => 0,
    };
    count_by(u64::from(age) + 1) > count_by(age.into())
}
