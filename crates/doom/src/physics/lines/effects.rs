//! What an activated line does.

use noisebox_map::Fixed;
use noisebox_rules::{ActorFlag, Alarm, Effect, MoverKind, Plane, Refusal, Special, Trigger};

use super::activation::{Attempt, record_fired, refuse};
use super::teleport::teleport;
use crate::context::TicContext;
use crate::physics::noise::noise_alert_from;
use crate::physics::planes::{active_mover, add_movers, record_start, reverse_door};

/// Runs a special for a thing that is allowed to set it off.
pub fn activate(ctx: &mut TicContext, attempt: Attempt, special: Special) -> Result<(), Refusal> {
    if ctx.work.is_spent() {
        return Err(Refusal::Busy);
    }
    let outcome = match special.effect {
        Effect::Teleport(style) => teleport(ctx, attempt, special, style),
        Effect::Alarm(alarm) => sound_alarm(ctx, attempt, special, alarm),
        Effect::BreakGlass => {
            break_glass(ctx, attempt, special);
            Ok(())
        }
        _ => move_sectors(ctx, attempt, special),
    };
    if let Err(why) = outcome {
        let is_manual = special.tag.is_none();
        let is_wasted = ctx.rules.wastes_lines && (special.trigger != Trigger::Use || is_manual)
            || is_manual && ctx.rules.wasted_manual_specials.contains(&special.number);
        refuse(ctx, attempt, why, is_wasted && !special.repeats);
    }
    outcome
}

fn move_sectors(ctx: &mut TicContext, attempt: Attempt, special: Special) -> Result<(), Refusal> {
    let sectors: Vec<_> = match special.tag {
        None => ctx.data.line(attempt.line).back.into_iter().collect(),
        Some(0) if !ctx.rules.tag_zero_matches => return Err(Refusal::NoTag),
        Some(tag) => ctx.data.tagged_sectors(tag).collect(),
    };
    ctx.work.spend(sectors.len());
    let &first = sectors.first().ok_or(Refusal::NoSector)?;
    if special.tag.is_none()
        && special.repeats
        && ctx.rules.manual_doors_reverse
        && let Some(door) = active_mover(ctx, first, Plane::Ceiling)
        && ctx.state.movers[door].motion.mover == MoverKind::Door
    {
        // Monsters reopen doors, but never close them.
        if !ctx.state.movers[door].is_closing() && !ctx.state.things[attempt.thing].is(ActorFlag::Player) {
            return Err(Refusal::Busy);
        }
        let fired = record_fired(ctx, attempt, special, false);
        reverse_door(ctx, door, fired);
        return Ok(());
    }
    let first_new = ctx.state.movers.len();
    sectors.into_iter().for_each(|sector| add_movers(ctx, sector, special.effect, attempt.line));
    if ctx.state.movers.len() == first_new {
        return Err(Refusal::Busy);
    }
    let fired = record_fired(ctx, attempt, special, !special.repeats);
    (first_new..ctx.state.movers.len()).for_each(|mover| record_start(ctx, mover, Some(fired)));
    Ok(())
}

fn break_glass(ctx: &mut TicContext, attempt: Attempt, special: Special) {
    ctx.state.lines.of(ctx.data.line(attempt.line)).broken = true;
    // A crossing clears the special only along with the pane's texture.
    let has_texture = !ctx.data.map[attempt.line].front_side.middle.is_empty();
    record_fired(ctx, attempt, special, attempt.trigger == Trigger::Gun || has_texture);
}

fn sound_alarm(
    ctx: &mut TicContext,
    attempt: Attempt,
    special: Special,
    alarm: Alarm,
) -> Result<(), Refusal> {
    let actor = &ctx.state.things[attempt.thing];
    // There is no inventory, so the player has neither uniform nor chalice.
    let sounds = match alarm {
        Alarm::Always | Alarm::WithoutUniform => true,
        Alarm::NearFloor => actor.z < actor.floor + Fixed::units(16),
        Alarm::WithChalice => false,
        Alarm::WithFlamethrower => ctx.state.player.weapon.trips_weapon_alarms,
    };
    if !sounds {
        return Err(Refusal::AlarmCondition);
    }
    let fired = record_fired(ctx, attempt, special, false);
    noise_alert_from(ctx, attempt.thing, attempt.thing, Some(fired));
    Ok(())
}
