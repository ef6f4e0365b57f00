//! The order of a level's start (`P_SetupLevel`).

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::carriers::spawn_carriers;
use noisebox_engine::physics::lights::spawn_light;
use noisebox_engine::physics::planes::spawn_timed_door;
use noisebox_engine::physics::spawn::{is_in_this_game, make_player, spawn_map_thing};
use noisebox_engine::state::RandomCaller;
use noisebox_map::{Thing, ThingFlag, ThingId, ThingKind};
use noisebox_rules::{ActorFlag, ActorType, Category, GameOption, SectorEffect, TypeNumber};

use crate::simplified;

/// The editor numbers of the things that change the music, which are all one type.
const MUSIC_CHANGERS: std::ops::RangeInclusive<i32> = 14_100..=14_164;
/// The type of sector that both blinks and hurts, and Boom's bits for that much damage.
const BLINKING_SLIME: i32 = 4;
const WORST_DAMAGE: i32 = 96;

/// The thinker list starts with the map's things, then its lights and timed doors, then its carriers.
pub fn set_up(ctx: &mut TicContext) {
    let mut helpers = Vec::from_iter(2..2 + ctx.rules.options.helpers.clamp(0, 3));
    let arrival = ctx.data.info.first_arrival(&ctx.data.map);
    for source in &ctx.data.map.things {
        let info = &ctx.data.info;
        let kind = match source.kind {
            ThingKind::Number(number) if MUSIC_CHANGERS.contains(&number) => {
                info.of_type(TypeNumber::MUSIC_CHANGER)
            }
            _ => None,
        };
        let kind = kind.unwrap_or_else(|| info.kind_or_inert(&source.kind));
        let start = helpers.iter().position(|&number| kind.number == Some(number));
        if let Some((start, dog)) = start.zip(info.of_type(info.helper.unwrap_or(TypeNumber::DOG))) {
            helpers.remove(start);
            spawn_staggered(ctx, dog, &Thing { flags: source.flags | ThingFlag::Ally, ..source.clone() });
        } else if kind.category == Category::Player && ctx.rules.arrival_of(source) == arrival {
            spawn_map_thing(ctx, kind, source).into_iter().for_each(|thing| take_control(ctx, thing));
        } else if kind.category == Category::Start
            || kind.category != Category::Player && appears(ctx, kind, source)
        {
            spawn_staggered(ctx, kind, source);
        } else if let Some(thing) = ctx.state.add_thing(kind) {
            // Even a thing that is left out takes an id, so that every id is an index into the map.
            ctx.state.things[thing].at = source.at;
            ctx.state.things.remove(thing);
        }
    }
    noisebox_game::find_boss_spots(ctx);
    spawn_sector_thinkers(ctx);
    spawn_carriers(ctx);
}

/// Makes a thing the player. An earlier one becomes a voodoo doll.
pub fn take_control(ctx: &mut TicContext, thing: ThingId) {
    make_player(ctx.state, thing);
    if ctx.state.things[thing].is_on_tables {
        noisebox_game::arm_player(ctx, thing);
    }
}

fn appears(ctx: &TicContext, kind: &ActorType, source: &Thing) -> bool {
    let is_monster = kind.is(ActorFlag::CountsAsKill) || kind.type_number == Some(TypeNumber::LOST_SOUL);
    // A scenario may put Doom II's monsters anywhere, but the game that recorded a demo had none.
    let is_lacking = ctx.data.demo.is_some()
        && !ctx.data.is_doom2()
        && matches!(kind.number, Some(64..=69 | 71 | 84 | 88 | 89));
    is_in_this_game(ctx.data, source) && !is_lacking && !(is_monster && ctx.rules.has(GameOption::NoMonsters))
}

/// Spawns a map thing at a random point of its first state, so that monsters do not all look in the same tic.
fn spawn_staggered(ctx: &mut TicContext, kind: &ActorType, source: &Thing) {
    let Some(thing) = spawn_map_thing(ctx, kind, source) else { return };
    let actor = &mut ctx.state.things[thing];
    if !actor.is_on_tables {
        simplified::stagger_timer(ctx.state, thing);
    } else if actor.animation.tics > 0 {
        actor.animation.tics = ctx.state.random.die(RandomCaller::MapThingTics, actor.animation.tics);
    }
}

fn spawn_sector_thinkers(ctx: &mut TicContext) {
    for sector in ctx.data.map.sector_ids() {
        match ctx.data.sector_effects[sector.index()] {
            Some(SectorEffect::DoorClosesAfter30Seconds) => spawn_timed_door(ctx, sector, false),
            Some(SectorEffect::DoorOpensAfter5Minutes) => spawn_timed_door(ctx, sector, true),
            Some(SectorEffect::Light(effect)) => {
                spawn_light(ctx, sector, effect);
                if ctx.rules.boom_sector_type(ctx.data.map[sector].special) & 31 == BLINKING_SLIME {
                    ctx.state.sectors[sector.index()].sector_type.special |= WORST_DAMAGE;
                }
            }
            _ => {}
        }
    }
}
