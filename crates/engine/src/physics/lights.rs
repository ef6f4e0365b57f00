//! Lights. Nothing is drawn with them, but some draw random numbers, and so decide what everything else does.

use noisebox_events::Limit;
use noisebox_map::{Fixed, SectorId};
use noisebox_rules::{GameOption, LightEffect, Lighting, Plane};
use noisebox_scenario::limits;

use super::planes::is_busy;
use crate::context::TicContext;
use crate::state::{Light, RandomCaller, Thinker};

const STROBE_BRIGHT_TICS: i32 = 5;
const GLOW_STEP: i32 = 8;
const FIRE_TICS: i32 = 4;
const SLOW_STROBE: LightEffect = LightEffect::Strobe { dark_tics: 35, is_in_step: false };

fn neighbours_lights<'a>(ctx: &'a TicContext, sector: SectorId) -> impl Iterator<Item = i32> + 'a {
    ctx.geometry().neighbours(sector).map(|other| ctx.state.sectors[other.index()].light)
}

fn darkest(ctx: &TicContext, sector: SectorId) -> i32 {
    neighbours_lights(ctx, sector).fold(ctx.state.sectors[sector.index()].light, i32::min)
}

fn brightest(ctx: &TicContext, sector: SectorId) -> i32 {
    neighbours_lights(ctx, sector).fold(0, i32::max)
}

/// Starts a light, which clears the part of the sector's type that chose it.
pub fn spawn_light(ctx: &mut TicContext, sector: SectorId, effect: LightEffect) {
    if ctx.state.lights.len() >= ctx.state.sectors.len() + limits::MAX_MOVERS {
        return ctx.report_limit(Limit::Movers);
    }
    let (bright, mut dark) = (ctx.state.sectors[sector.index()].light, darkest(ctx, sector));
    let timer = match effect {
        LightEffect::Flicker => (ctx.state.random.roll(RandomCaller::Light) & 64) + 1,
        LightEffect::Strobe { is_in_step, .. } => {
            dark = if dark == bright { 0 } else { dark };
            if is_in_step { 1 } else { (ctx.state.random.roll(RandomCaller::Light) & 7) + 1 }
        }
        LightEffect::Glow => 1,
        LightEffect::Fire => FIRE_TICS,
    };
    ctx.state.sectors[sector.index()].sector_type.special &= !31;
    ctx.state.thinkers.push(Thinker::Light(ctx.state.lights.len() as u32));
    ctx.state.lights.push(Light { sector, effect, bright, dark, timer, is_brightening: false });
}

#[inline]
pub fn run_light(ctx: &mut TicContext, index: usize) {
    let (light, random) = (&mut ctx.state.lights[index], &mut ctx.state.random);
    light.timer -= 1;
    if light.timer > 0 {
        return;
    }
    let (level, Light { bright, dark, .. }) = (&mut ctx.state.sectors[light.sector.index()].light, *light);
    (*level, light.timer) = match light.effect {
        LightEffect::Flicker if *level == bright => (dark, (random.roll(RandomCaller::Light) & 7) + 1),
        LightEffect::Flicker => (bright, (random.roll(RandomCaller::Light) & 64) + 1),
        LightEffect::Strobe { .. } if *level == dark => (bright, STROBE_BRIGHT_TICS),
        LightEffect::Strobe { dark_tics, .. } => (dark, dark_tics),
        LightEffect::Glow => {
            let next = level.saturating_add(if light.is_brightening { GLOW_STEP } else { -GLOW_STEP });
            let turns = if light.is_brightening { next >= bright } else { next <= dark };
            light.is_brightening ^= turns;
            (if turns { *level } else { next }, 1)
        }
        LightEffect::Fire => {
            let (dip, least) = (16 * (random.roll(RandomCaller::Light) & 3), dark.saturating_add(16));
            (if level.saturating_sub(dip) < least { least } else { bright.saturating_sub(dip) }, FIRE_TICS)
        }
    };
}

/// What a light line does. Each sector sees the new light of those before it.
pub fn change_lights(ctx: &mut TicContext, sectors: &[SectorId], lighting: Lighting) {
    let mut first_brightest = 0;
    for &sector in sectors {
        ctx.state.sectors[sector.index()].light = match lighting {
            Lighting::Set(level) => level,
            Lighting::Darkest => darkest(ctx, sector),
            Lighting::Brightest => {
                if first_brightest == 0 || !ctx.rules.has(GameOption::CompModel) {
                    first_brightest = brightest(ctx, sector);
                }
                first_brightest
            }
            Lighting::Strobe => {
                if ctx.rules.mover_per_plane || !is_busy(ctx, sector, Plane::Floor) {
                    spawn_light(ctx, sector, SLOW_STROBE);
                }
                continue;
            }
        };
    }
}

/// Boom: lights the tagged sectors as far as a door is open.
pub fn light_with_door(ctx: &mut TicContext, tag: i32, openness: Fixed) {
    let share = i64::from(openness.clamp(Fixed::ZERO, Fixed::ONE).0);
    for sector in ctx.data.tagged_sectors(tag) {
        let level =
            share * i64::from(brightest(ctx, sector)) + (65536 - share) * i64::from(darkest(ctx, sector));
        ctx.state.sectors[sector.index()].light = (level >> 16) as i32;
    }
}
