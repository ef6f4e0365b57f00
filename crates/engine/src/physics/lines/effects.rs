//! What an activated line does.

use noisebox_events::{EventId, What};
use noisebox_map::{EnumSet, Fixed, Line, LineFlag, LineId, SectorId, ThingId};
use noisebox_rules::{
    ActorFlag, Alarm, Course, Effect, Engine, GameOption, Goal, Lock, Motion, MoverKind, Plane, Refusal,
    Special, Stairs, Trigger,
};

use super::activation::{Attempt, record_fired, refuse};
use super::teleport::teleport;
use crate::context::TicContext;
use crate::physics::lights::change_lights;
use crate::physics::noise::noise_alert_from;
use crate::physics::planes::{
    active_mover, add_donut, add_mover, add_stairs, change_floor, finish_mover, force_mover, goal_height,
    is_busy, record_start, record_stop, reverse_door,
};
use crate::state::{Actor, Exit, Mover};

type Outcome = Result<(), Refusal>;

/// Runs a special for a thing that is allowed to set it off.
pub fn activate(ctx: &mut TicContext, attempt: Attempt, special: Special) -> Outcome {
    if ctx.work.is_spent() {
        return Err(Refusal::Busy);
    }
    let outcome = match special.effect {
        _ if special.lock.is_some_and(|lock| attempt.is_copy || !has_keys(ctx, lock)) => {
            Err(Refusal::NeedsKey)
        }
        _ if attempt.from_behind && special.ways.contains(LineFlag::FirstSideOnly) => Err(Refusal::WrongSide),
        _ if special.tag == Some(0) && !ctx.rules.accepts_tag_zero(&special) => Err(Refusal::NoTag),
        Effect::Teleport(style) => teleport(ctx, attempt, special, style),
        Effect::Alarm(alarm) => sound_alarm(ctx, attempt, special, alarm),
        Effect::NoiseAlert { target, emitter } => alert_between(ctx, attempt, special, [emitter, target]),
        Effect::SetBlocking { set, clear } => set_blocking(ctx, attempt, special, set, clear),
        Effect::Exit { secret } => use_exit(ctx, attempt, special, secret),
        Effect::BreakGlass => {
            break_glass(ctx, attempt, special);
            Ok(())
        }
        _ => act_on_sectors(ctx, attempt, special),
    };
    if let Err(why) = outcome {
        let is_wasted = ctx.rules.wastes_lines && special.trigger != Trigger::Use
            || special.tag.is_none() && ctx.rules.wasted_manual_specials.contains(&special.number);
        refuse(ctx, attempt, why, is_wasted && !special.repeats);
    }
    outcome
}

/// Runs a line type as a copy of line 0 would for a player with no keys, as a boss's death does. Returns
/// whether that would have used the line up.
pub fn run_special(
    ctx: &mut TicContext,
    thing: ThingId,
    number: i32,
    tag: i32,
    cause: Option<EventId>,
) -> bool {
    let special = ctx.rules.special(&Line { special: number, tag, ..Line::default() });
    let is_usable = |special: &Special| {
        matches!(special.trigger, Trigger::Walk | Trigger::Use)
            && !matches!(special.effect, Effect::Teleport(_))
    };
    let Some(special) = special.filter(|special| is_usable(special) && !ctx.data.lines.is_empty()) else {
        return false;
    };
    let attempt = Attempt {
        thing,
        line: LineId(0),
        trigger: special.trigger,
        from_behind: false,
        is_copy: true,
        cause,
    };
    activate(ctx, attempt, special).is_ok() && !special.repeats
}

fn has_keys(ctx: &TicContext, lock: Lock) -> bool {
    let keys = ctx.state.player.inventory.keys;
    match lock {
        Lock::AnyOf(wanted) => keys & wanted != 0,
        Lock::AllSix => keys == 0b11_1111,
        Lock::EachColour => {
            // MBF has a slip: it wants the yellow card, or the lack of the yellow skull.
            let keys = if ctx.rules.engine == Engine::Mbf { keys ^ 0b1_0000 } else { keys };
            (keys | keys >> 3) & 0b111 == 0b111
        }
    }
}

fn use_exit(ctx: &mut TicContext, attempt: Attempt, special: Special, secret: bool) -> Outcome {
    if ctx.state.player.inventory.health <= 0 && !ctx.rules.has(GameOption::CompZombie) {
        return Err(Refusal::Dead);
    }
    let fired = record_fired(ctx, attempt, special, special.trigger != Trigger::Walk && !special.repeats);
    exit_level(ctx, attempt.thing, secret, Some(fired));
    Ok(())
}

/// The game would end the level after this tic. Here it goes on, so that what happens next can be seen.
pub fn exit_level(ctx: &mut TicContext, thing: ThingId, secret: bool, cause: Option<EventId>) {
    let tic = ctx.state.tic;
    if ctx.state.exit.is_none() {
        ctx.record_event(thing, cause, |_| What::Exited { secret });
    }
    if ctx.state.exit.is_none_or(|exit| exit.tic == tic) {
        ctx.state.exit = Some(Exit { tic, secret });
    }
}

fn act_on_sectors(ctx: &mut TicContext, attempt: Attempt, special: Special) -> Outcome {
    let line = ctx.data.line(attempt.line);
    let sectors: Vec<_> = match special.tag {
        None => line.back.into_iter().collect(),
        Some(tag) => ctx
            .data
            .tagged_sectors(tag)
            .filter(|sector| !ctx.state.sectors[sector.index()].has_lost_tag)
            .collect(),
    };
    ctx.work.spend(sectors.len());
    match special.effect {
        Effect::Light(lighting) => change_lights(ctx, &sectors, lighting),
        Effect::Stop(kind) => return stop_movers(ctx, attempt, special, kind),
        _ if sectors.is_empty() => return Err(Refusal::NoSector),
        Effect::End(plane) => {
            let fired = Some(record_fired(ctx, attempt, special, !special.repeats));
            for index in Vec::from_iter(
                sectors.iter().filter_map(|sector| ctx.state.sectors[sector.index()].mover(plane)),
            ) {
                (ctx.state.movers[index].is_stopped, ctx.state.movers[index].cause) = (true, fired);
                finish_mover(ctx.state, index);
                record_stop(ctx, index, ctx.state.movers[index].rising);
            }
            return Ok(());
        }
        Effect::Change(model) => {
            sectors.iter().for_each(|&sector| change_floor(ctx, sector, model, line.front))
        }
        _ => return move_sectors(ctx, attempt, special, &sectors),
    }
    record_fired(ctx, attempt, special, !special.repeats);
    Ok(())
}

/// The indices of the lifts or ceilings with a tag that are stopped, or of those that are not.
fn movers_with_tag(ctx: &TicContext, kind: MoverKind, tag: i32, is_stopped: bool) -> Vec<usize> {
    let is_wanted = |mover: &Mover| {
        (mover.motion.mover, mover.tag, mover.is_stopped) == (kind, tag, is_stopped) && !mover.finished
    };
    let movers = ctx.work.scan(&ctx.state.movers).iter().enumerate();
    movers.filter(|(_, mover)| is_wanted(mover)).map(|(index, _)| index).collect()
}

fn stop_movers(ctx: &mut TicContext, attempt: Attempt, special: Special, kind: MoverKind) -> Outcome {
    let moving = movers_with_tag(ctx, kind, special.tag.unwrap_or_default(), false);
    if moving.is_empty() && kind != MoverKind::Lift {
        return Err(Refusal::NothingToStop);
    }
    let fired = record_fired(ctx, attempt, special, !special.repeats);
    for index in moving {
        let mover = &mut ctx.state.movers[index];
        (mover.is_stopped, mover.cause) = (true, Some(fired));
        let rising = mover.rising;
        record_stop(ctx, index, rising);
    }
    Ok(())
}

fn move_sectors(ctx: &mut TicContext, attempt: Attempt, special: Special, sectors: &[SectorId]) -> Outcome {
    let is_manual = special.tag.is_none();
    if special.reverses_door
        && let Some(mover) = active_mover(ctx, sectors[0], Plane::Ceiling)
    {
        return use_busy_door(ctx, attempt, special, mover);
    }
    let (line_tag, first_new) =
        (special.tag.unwrap_or(ctx.data.map[attempt.line].tag), ctx.state.movers.len());
    let (restarted, succeeds_anyway) = match special.effect {
        Effect::Move(Motion { mover, course: course @ (Course::Perpetual | Course::Toggle), .. }) => {
            let stopped = movers_with_tag(ctx, mover, line_tag, true);
            let succeeds = course == Course::Toggle || mover == MoverKind::Ceiling && !stopped.is_empty();
            (stopped, succeeds)
        }
        _ => (Vec::new(), false),
    };
    add_movers(ctx, attempt, special, sectors);
    let started = first_new..ctx.state.movers.len();
    let succeeds = succeeds_anyway || !started.is_empty();
    if !succeeds && restarted.is_empty() {
        return Err(Refusal::Busy);
    }
    let is_wasted = ctx.rules.wastes_lines && special.trigger != Trigger::Use;
    let fired = record_fired(ctx, attempt, special, !special.repeats && (succeeds || is_wasted));
    for index in restarted.into_iter().chain(started) {
        let mover = &mut ctx.state.movers[index];
        mover.is_stopped = false;
        let lights = is_manual && !special.is_parameterized && !ctx.rules.has(GameOption::CompDoorLight);
        if lights && mover.motion.mover == MoverKind::Door {
            mover.light_tag = line_tag;
        }
        match mover.motion.delay {
            0 => record_start(ctx, index, Some(fired)),
            _ => mover.cause = Some(fired),
        }
    }
    Ok(())
}

fn add_movers(ctx: &mut TicContext, attempt: Attempt, special: Special, sectors: &[SectorId]) {
    let (line, first_new) = (ctx.data.line(attempt.line), ctx.state.movers.len());
    let move_all = |ctx: &mut TicContext, motion| {
        sectors.iter().for_each(|&sector| add_mover(ctx, sector, motion, &special, line.front));
    };
    match special.effect {
        Effect::Move(motion) => move_all(ctx, motion),
        Effect::Widen { floor_speed, ceiling_speed, split: Some(goal), .. } => {
            for &sector in sectors {
                let halves = [Motion::door(true, ceiling_speed), Motion::floor(false, goal, 0, floor_speed)];
                let halves = halves
                    .map(|half| (half, goal_height(ctx.geometry(), sector, half, half.goal) + half.offset));
                if !is_busy(ctx, sector, Plane::Floor) {
                    halves.into_iter().for_each(|(half, height)| _ = force_mover(ctx, sector, half, height));
                }
            }
        }
        Effect::Widen { both, floor_speed, ceiling_speed, .. } => {
            move_all(ctx, Motion::ceiling(true, Goal::Highest(Plane::Ceiling), 0, ceiling_speed));
            if both || ctx.state.movers.len() == first_new {
                move_all(ctx, Motion::floor(false, Goal::Lowest(Plane::Floor), 0, floor_speed));
            }
        }
        Effect::Donut { pillar_speed, ring_speed } => {
            sectors.iter().for_each(|&sector| add_donut(ctx, sector, pillar_speed, ring_speed))
        }
        Effect::Stairs(stairs) => {
            let alternates = stairs.alternates && !attempt.is_copy;
            let is_reversed = alternates && ctx.state.lines.of(line).is_reversed;
            let step = if is_reversed { -stairs.step } else { stairs.step };
            add_stairs(
                ctx,
                sectors,
                Stairs { step, ..stairs },
                special.is_generalized() || special.is_parameterized,
            );
            if alternates && ctx.state.movers.len() > first_new {
                ctx.state.lines.of(line).is_reversed = !is_reversed;
            }
        }
        _ => {}
    }
}

/// A repeatable manual door acts on whatever is moving in its sector.
fn use_busy_door(ctx: &mut TicContext, attempt: Attempt, special: Special, index: usize) -> Outcome {
    let is_player = attempt.is_copy || ctx.state.things[attempt.thing].is(ActorFlag::Player);
    let mover = &mut ctx.state.movers[index];
    match mover.motion.mover {
        // ZDoom turns only a door of its own kind.
        kind if special.is_parameterized
            && (kind, mover.motion.rising, mover.motion.course)
                != (MoverKind::Door, true, Course::AndBack) => {}
        // Monsters reopen doors, but never close them. Nor does a push.
        MoverKind::Door if is_player && special.trigger != Trigger::Push || mover.is_closing() => {
            let fired = record_fired(ctx, attempt, special, false);
            reverse_door(ctx, index, fired);
            return Ok(());
        }
        // Doom takes the lift for a door, and writes the new direction over the length of its waits.
        MoverKind::Lift if is_player => mover.motion.wait = Mover::ENDLESS,
        _ => {}
    }
    Err(Refusal::Busy)
}

fn break_glass(ctx: &mut TicContext, attempt: Attempt, special: Special) {
    ctx.state.lines.of(ctx.data.line(attempt.line)).broken = true;
    // A crossing clears the special only along with the pane's texture.
    let has_texture = !ctx.data.map[attempt.line].front_side.middle.is_empty();
    record_fired(ctx, attempt, special, attempt.trigger == Trigger::Gun || has_texture);
}

fn sound_alarm(ctx: &mut TicContext, attempt: Attempt, special: Special, alarm: Alarm) -> Outcome {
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

/// ZDoom's `NoiseAlert`, from the first thing with one id and after the first with another.
fn alert_between(ctx: &mut TicContext, attempt: Attempt, special: Special, ids: [i32; 2]) -> Outcome {
    ctx.work.spend(ctx.state.things.count());
    let find = |id| {
        let has_id = |actor: &&Actor| actor.source(&ctx.data.map).is_some_and(|source| source.tag == id);
        if id == 0 { Some(attempt.thing) } else { ctx.state.things.iter().find(has_id).map(|actor| actor.id) }
    };
    let [Some(emitter), Some(target)] = ids.map(find) else { return Err(Refusal::NoSuchId) };
    let fired = record_fired(ctx, attempt, special, !special.repeats);
    noise_alert_from(ctx, emitter, target, Some(fired));
    Ok(())
}

fn set_blocking(
    ctx: &mut TicContext,
    attempt: Attempt,
    special: Special,
    set: EnumSet<LineFlag>,
    clear: EnumSet<LineFlag>,
) -> Outcome {
    let map = &ctx.data.map;
    ctx.work.spend(map.lines.len());
    let lines =
        Vec::from_iter(map.line_ids().filter(|&line| map[line].ids().any(|id| Some(id) == special.tag)));
    if lines.is_empty() {
        return Err(Refusal::NoSuchId);
    }
    for line in lines {
        let flags = (ctx.geometry().flags_of(line) - clear) | set;
        ctx.state.changed_flags.insert(line, flags);
    }
    ctx.state.look_cache.invalidate();
    record_fired(ctx, attempt, special, !special.repeats);
    Ok(())
}
