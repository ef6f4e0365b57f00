//! The actions of a script.

use std::sync::Arc;

use noisebox_events::{SoundSource, Subject, What};
use noisebox_map::{Angle, Fixed, SectorId, Thing, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Category, Motion, Plane};
use noisebox_scenario::{Action, Fire, Noise, Steer};

use super::setup::take_control;
use super::ticker::end_demo;
use crate::behaviour::{graze, kill};
use crate::simplified::{life, look};
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::lines::set_off;
use noisebox_engine::physics::missiles::launch;
use noisebox_engine::physics::movement::put_on_floor;
use noisebox_engine::physics::noise::noise_alert;
use noisebox_engine::physics::planes::{
    DOOR_SPEED, active_mover, add_mover_to, finish_mover, goal_height, record_start,
};
use noisebox_engine::physics::spawn::{spawn, spawn_during_play};
use noisebox_engine::state::{Activity, Actor, Target, TicCommand};
use noisebox_engine::work::EVENT_COST;

/// The error says why the action failed.
type Outcome<T = ()> = Result<T, &'static str>;

const TOO_MANY: &str = "too many things are alive";
/// The turn in a tic, walking and running.
const TURN_SPEEDS: [i16; 2] = [640, 1280];

pub fn act(ctx: &mut TicContext, action: &Action) {
    ctx.work.spend(EVENT_COST);
    if let Err(why) = perform(ctx, action) {
        ctx.log.record(What::ActionFailed { why }, Subject::default(), None);
    }
}

fn perform(ctx: &mut TicContext, action: &Action) -> Outcome {
    if matches!(action, Action::Fire(_) | Action::Steer(_) | Action::Weapon(_)) {
        end_demo(ctx, true);
    }
    match action {
        Action::Noise(noise) => make_noise(ctx, noise),
        Action::Fire(fire) => press_fire(ctx, fire)?,
        Action::Launch(shot) => {
            let kind = ctx.data.info.missile(&shot.missile).ok_or("this game has no such projectile")?;
            let missile = spawn(ctx, kind, shot.from).ok_or(TOO_MANY)?;
            launch(ctx, missile, Angle::from_degrees(shot.angle), Fixed::ZERO, None);
        }
        Action::Steer(steer) => ctx.state.player.input = build_command(ctx.type_of(player(ctx)?), steer),
        Action::Weapon(name) => select_weapon(ctx, name)?,
        Action::Open(sector) => move_door(ctx, *sector, true)?,
        Action::Shut(sector) => move_door(ctx, *sector, false)?,
        Action::SetOff(line) => set_off(ctx, player(ctx)?, *line)?,
        Action::Spawn(source) => spawn_thing(ctx, (**source).clone())?,
        Action::Hit(id) => {
            // Without a player to blame, the victim goes for the place where it stands.
            let victim = shootable(ctx, *id)?;
            let place = Target::Place { at: victim.at, z: victim.middle() };
            graze(ctx, *id, Some(ctx.state.player.id.map_or(place, Target::Thing)), None);
        }
        Action::Kill(id) => kill(ctx, shootable(ctx, *id)?.id, None),
        Action::Resurrect(id) => resurrect(ctx, *id)?,
        Action::Morph(id) => life::morph(ctx, in_play(ctx, *id)?.id)?,
        Action::ResetHearing => look::reset_hearing(ctx),
        Action::Drive(_) | Action::Throw(_) => {}
    }
    Ok(())
}

fn in_play<'a>(ctx: &'a TicContext, id: ThingId) -> Outcome<&'a Actor> {
    ctx.state.things.get(id).ok_or("there is no such thing in play")
}

fn shootable<'a>(ctx: &'a TicContext, id: ThingId) -> Outcome<&'a Actor> {
    let actor = in_play(ctx, id)?;
    if actor.is(ActorFlag::Shootable) { Ok(actor) } else { Err("the thing cannot be hurt") }
}

fn player(ctx: &TicContext) -> Outcome<ThingId> {
    ctx.state.player_thing().map(|actor| actor.id).ok_or("the map has no player")
}

/// `G_BuildTiccmd`.
fn build_command(player: &ActorType, steer: &Steer) -> TicCommand {
    let speed = usize::from(steer.run);
    TicCommand {
        forward_move: steer.forward.signum() * player.forward_move[speed],
        side_move: steer.side.signum() * player.side_move[speed],
        angle_turn: i16::from(steer.turn.signum()) * TURN_SPEEDS[speed],
        attack: steer.fire,
        use_lines: steer.using,
        jump: steer.jump,
        weapon: None,
    }
}

fn resurrect(ctx: &mut TicContext, thing: ThingId) -> Outcome {
    let actor = in_play(ctx, thing)?;
    if actor.activity != Activity::Dead {
        return Err("the thing is not dead");
    }
    if !actor.is_on_tables {
        life::resurrect(ctx, thing, None);
        return Ok(());
    }
    noisebox_game::resurrect(ctx, thing);
    if ctx.state.player.id == Some(thing) {
        ctx.state.player.inventory.health = ctx.data.info.amounts.initial_health;
        take_control(ctx, thing);
    }
    Ok(())
}

fn spawn_thing(ctx: &mut TicContext, source: Thing) -> Outcome {
    let thing = spawn_during_play(ctx, Arc::new(source)).ok_or(TOO_MANY)?;
    if ctx.type_of(thing).category == Category::Player && ctx.state.player.id.is_none() {
        take_control(ctx, thing);
    }
    Ok(())
}

fn make_noise(ctx: &mut TicContext, noise: &Noise) {
    let subject = ctx.subject_at(noise.at);
    let z = ctx.state.heights[subject.sector.unwrap_or_default().index()].floor + noise.z;
    let sound = ctx.start_sound_at(subject, z, SoundSource::Noise, noise.volume, None);
    if noise.alerts {
        noise_alert(ctx, Target::Place { at: noise.at, z }, subject, sound);
    }
}

fn select_weapon(ctx: &mut TicContext, name: &str) -> Outcome {
    let weapon = ctx.data.info.weapon(name).ok_or("this game has no such weapon")?;
    let player = &mut ctx.state.player;
    match weapon.slot {
        _ if weapon.name == player.weapon.name => {}
        Some(slot) if !player.inventory.owns(slot) => return Err("the player does not have that weapon"),
        Some(slot) if !player.is_dead => noisebox_game::draw_weapon(ctx, slot),
        _ => player.select_weapon(weapon, ctx.data),
    }
    Ok(())
}

/// On a map without a player, firing from a place puts one there.
fn press_fire(ctx: &mut TicContext, fire: &Fire) -> Outcome {
    if !fire.weapon.is_empty() {
        select_weapon(ctx, &fire.weapon)?;
    }
    if let Some(at) = fire.from.filter(|_| ctx.state.player.id.is_none()) {
        spawn_thing(ctx, Thing { kind: "player".into(), at, ..Thing::default() })?;
    }
    let player = player(ctx)?;
    if !ctx.state.things[player].is_alive() || ctx.state.player.is_dead {
        return Err("the player is dead");
    }
    if let Some(at) = fire.from {
        put_on_floor(ctx, player, at);
        ctx.state.things[player].stop();
    }
    if let Some(degrees) = fire.angle {
        ctx.state.things[player].angle = Angle::from_degrees(degrees);
    }
    ctx.state.player.weapon_timer.fire_queued = true;
    Ok(())
}

/// Opens or shuts a sector as a door, overriding whatever its ceiling was doing.
fn move_door(ctx: &mut TicContext, sector: SectorId, opens: bool) -> Outcome {
    if sector.index() >= ctx.data.sector_count {
        return Err("the map has no such sector");
    }
    let (heights, motion) = (ctx.state.heights[sector.index()], Motion::door(opens, DOOR_SPEED));
    let is_alone = opens && ctx.geometry().neighbours(sector).next().is_none();
    let goal =
        if is_alone { heights.ceiling } else { goal_height(ctx.geometry(), sector, motion, motion.goal) };
    let goal = goal + motion.offset;
    match active_mover(ctx, sector, Plane::Ceiling) {
        Some(mover) if ctx.state.movers[mover].motion.mover.plane() == Plane::Floor => {
            return Err("the sector's floor is moving");
        }
        Some(mover) => finish_mover(ctx.state, mover),
        None if !opens && heights.is_shut() => return Err("the sector is already shut"),
        None if opens && !heights.is_shut() && heights.ceiling >= goal => {
            return Err("the sector is already open");
        }
        None => {}
    }
    // Beside another shut door the engine's rule would leave it shut, so it opens to a doorway's height.
    let goal = if opens && goal <= heights.floor { heights.floor + Fixed::units(128) } else { goal };
    let door = add_mover_to(ctx, sector, motion, goal).ok_or("too many sectors are moving")?;
    record_start(ctx, door, None);
    Ok(())
}
