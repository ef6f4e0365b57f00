//! The things in play.

use std::borrow::Cow;

use noisebox_doom::{Activity, Actor, Level};
use noisebox_events::EarState;
use noisebox_map::{Body, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, Category};
use noisebox_world::{Duty, World};
use serde::Serialize;

use crate::columns::{Float32Array, Indexed, Points, Uint32Array};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Things {
    pub id: Uint32Array,
    pub at: Points,
    /// Radians anticlockwise from east.
    pub angle: Float32Array,
    pub radius: Float32Array,
    /// How near its ears are to bursting, from 0 to 1.
    pub dose: Float32Array,
    pub look: Indexed<ThingLook>,
}

/// How a thing is drawn.
#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ThingLook {
    pub glyph: Glyph,
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub name: Cow<'static, str>,
    pub state: ThingState,
    pub ears: EarState,
    /// What a guard is doing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duty: Option<Duty>,
    /// Only for a thing that has ears of its own, and is not deaf.
    pub hearing: Option<HearingRange>,
    pub ambush: bool,
    pub emits: bool,
    pub shoots: bool,
    /// It wears ear protection.
    pub protected: bool,
    pub dampens: bool,
    pub amplifies: bool,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct HearingRange {
    /// The lowest level that it notices now.
    pub from: u8,
    /// The decibels that it bears.
    pub tolerance: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Glyph {
    Player,
    Monster,
    Missile,
    Object,
    Pickup,
    Scenery,
    Marker,
    Destination,
    Emitter,
    Shooter,
    Creature,
    Runner,
    Doll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ThingState {
    Idle,
    Awake,
    Attacking,
    Dead,
    Exploding,
}

pub fn things(world: &World) -> Things {
    let strained: Vec<_> = world.acoustics().strained_ears().collect();
    let mut things = Things::default();
    for actor in world.level().things() {
        let strain = strained.binary_search_by_key(&actor.id, |entry| entry.0).map(|at| strained[at]);
        let (_, ears, dose) = strain.unwrap_or((actor.id, EarState::Normal, 0.0));
        things.id.push(actor.id.0);
        things.at.push(actor.at);
        things.angle.push(actor.angle.degrees().to_radians() as f32);
        things.radius.push(actor.radius.to_f64() as f32);
        things.dose.push(dose as f32);
        things.look.push(look(world, actor, ears));
    }
    // A thrown object is no thing, and is drawn under a number that no thing has.
    for (throw, at) in world.flights() {
        things.id.push(!throw.0);
        things.at.push(at);
        things.angle.push(0.0);
        things.radius.push(12.0);
        things.dose.push(0.0);
        things.look.push(THROWN);
    }
    things
}

const THROWN: ThingLook = ThingLook {
    glyph: Glyph::Missile,
    name: Cow::Borrowed("thrown object"),
    state: ThingState::Idle,
    ears: EarState::Normal,
    duty: None,
    hearing: None,
    ambush: false,
    emits: false,
    shoots: false,
    protected: false,
    dampens: false,
    amplifies: false,
};

/// One thing now, for a program.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ThingNow {
    pub id: ThingId,
    /// Such as `imp`, `player` or `creature`.
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub kind: &'static str,
    /// A guard's own name, or else its kind in words.
    pub name: String,
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Degrees anticlockwise from east.
    pub angle: f64,
    pub state: ThingState,
    pub ears: EarState,
    /// What a guard is doing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duty: Option<Duty>,
    /// Its column and row, on a tile level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tile: Option<[i32; 2]>,
}

pub fn things_now(world: &World) -> Vec<ThingNow> {
    let strained: Vec<_> = world.acoustics().strained_ears().collect();
    let now = |actor @ &Actor { id, at, z, angle, .. }: &Actor| {
        let ears = strained
            .binary_search_by_key(&id, |entry| entry.0)
            .map_or(EarState::Normal, |found| strained[found].1);
        let (ThingLook { name, state, duty, .. }, kind) =
            (look(world, actor, ears), world.level().type_of(actor).name);
        let tile = world.scenario().tiles.is_some().then(|| noisebox_scenario::Tiles::place_of(at));
        // To a thousandth, since a whole degree is no whole number of the engine's own units.
        let angle = libm::round(angle.degrees() * 1000.0) / 1000.0;
        ThingNow { id, kind, name: name.into(), at, z, angle, state, ears, duty, tile }
    };
    world.level().things().map(now).collect()
}

fn look(world: &World, actor: &Actor, ears: EarState) -> ThingLook {
    let level = world.level();
    let (glyph, source) = (glyph(level, actor), level.source(actor));
    let body = source.and_then(|thing| thing.body.as_ref());
    let has_ears = body.is_some() || glyph == Glyph::Creature;
    let threshold = has_ears.then(|| world.acoustics().ears(actor.id)?.threshold).flatten();
    let duty = world.guard(actor.id).map(|(_, duty)| duty);
    let tolerance = || body.map_or(Body::default().tolerance, |body| body.tolerance);
    ThingLook {
        glyph,
        name: match duty {
            Some(_) => world.title_of(actor.id).into(),
            None if glyph == Glyph::Doll => "voodoo doll".into(),
            None => level.type_of(actor).label.into(),
        },
        duty,
        state: match actor.activity {
            Activity::Awake => ThingState::Awake,
            Activity::Attacking => ThingState::Attacking,
            Activity::Dead => ThingState::Dead,
            Activity::Exploding => ThingState::Exploding,
            _ => ThingState::Idle,
        },
        ears,
        hearing: threshold.map(|from| HearingRange { from, tolerance: tolerance() }),
        ambush: actor.is_ambush(),
        emits: source.is_some_and(|thing| thing.emits.is_some()),
        shoots: source.is_some_and(|thing| thing.shoots.is_some()),
        protected: body.is_some_and(|body| !body.ear_protection.is_empty()),
        dampens: body.is_some_and(|body| body.dampening > 0),
        amplifies: body.is_some_and(|body| body.amplification > 0),
    }
}

fn glyph(level: &Level, actor: &Actor) -> Glyph {
    let kind = level.type_of(actor);
    match (kind.category, kind.name) {
        (_, "teleport-destination") => Glyph::Destination,
        (_, "emitter") => Glyph::Emitter,
        (_, "shooter") => Glyph::Shooter,
        (Category::Player, _) if level.player().is_some_and(|player| player.id == actor.id) => Glyph::Player,
        (Category::Player, _) => Glyph::Doll,
        (Category::Monster, _) => Glyph::Monster,
        (Category::Missile | Category::Debris, _) => Glyph::Missile,
        (Category::Pickup | Category::Key, _) => Glyph::Pickup,
        (Category::Creature, _) => Glyph::Creature,
        (Category::Runner, _) => Glyph::Runner,
        (Category::Scenery, _) if kind.is(ActorFlag::Shootable) => Glyph::Object,
        (Category::Scenery, _) => Glyph::Scenery,
        _ => Glyph::Marker,
    }
}
