//! The world as it is now, packed for web/stage/moment.ts and the forces layer.

use noisebox_doom::{Activity, Actor, ForceKind, Level};
use noisebox_events::{EarState, What};
use noisebox_map::{Body, Thing};
use noisebox_rules::{ActorFlag, Category, Plane};
use noisebox_world::World;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::plan::{bits, place};

/// In the order of `GLYPHS` in web/stage/moment.ts.
enum Glyph {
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

/// In the order of `SHAPES` in web/stage/layers/forces.ts.
enum Shape {
    Flat,
    Belt,
    Wind,
    Current,
    Push,
    Pull,
    Blink,
}

fn glyph(level: &Level, actor: &Actor) -> Glyph {
    match (actor.kind.category, actor.kind.name) {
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
        (Category::Scenery, _) if actor.kind.is(ActorFlag::Shootable) => Glyph::Object,
        (Category::Scenery, _) => Glyph::Scenery,
        _ => Glyph::Marker,
    }
}

fn flags(actor: &Actor, source: Option<&Thing>) -> f32 {
    let body = source.and_then(|thing| thing.body.as_ref());
    bits(&[
        actor.flags.contains(ActorFlag::Ambush),
        source.is_some_and(|thing| thing.emits.is_some()),
        source.is_some_and(|thing| thing.shoots.is_some()),
        body.is_some_and(|body| !body.ear_protection.is_empty()),
        body.is_some_and(|body| body.dampening > 0),
        body.is_some_and(|body| body.amplification > 0),
    ])
}

fn hearing(world: &World, actor: &Actor) -> [f32; 2] {
    let body = world.level().source(actor).and_then(|thing| thing.body.as_ref());
    if body.is_none() && actor.kind.category != Category::Creature {
        return [0.0; 2];
    }
    let threshold = world.acoustics().ears(actor.id).and_then(|ears| ears.threshold);
    [threshold.unwrap_or(0).into(), body.map_or(Body::default().tolerance, |body| body.tolerance).into()]
}

#[wasm_bindgen]
impl Core {
    /// For each thing: id, glyph, name, x, y, angle, radius, state, traits, ears and dose; then the level
    /// that it hears from and its tolerance, or 0 for both if it has no ears of its own.
    pub fn things(&self, pane: usize) -> Vec<f32> {
        let (world, mut names) = (self.world(pane), self.names.borrow_mut());
        let level = world.level();
        let strained: Vec<_> = world.acoustics().strained_ears().collect();
        let mut packed = Vec::new();
        for actor in level.things() {
            let glyph = glyph(level, actor);
            let label = if matches!(glyph, Glyph::Doll) { "voodoo doll" } else { actor.kind.label };
            let name = names.iter().position(|&known| known == label).unwrap_or_else(|| {
                names.push(label);
                names.len() - 1
            });
            let state: u8 = match actor.activity {
                Activity::Awake => 1,
                Activity::Attacking => 2,
                Activity::Dead => 3,
                Activity::Exploding => 4,
                _ => 0,
            };
            let strain = strained.binary_search_by_key(&actor.id, |entry| entry.0).map(|at| strained[at]);
            let (_, ears, dose) = strain.unwrap_or((actor.id, EarState::Normal, 0.0));
            packed.extend([actor.id.0 as f32, (glyph as u8).into(), name as f32]);
            packed.extend(place(actor.at));
            packed.extend([
                actor.angle.degrees().to_radians() as f32,
                actor.radius.to_f64() as f32,
                state.into(),
            ]);
            packed.extend([flags(actor, level.source(actor)), (ears as u8).into(), dose as f32]);
            packed.extend(hearing(world, actor));
        }
        packed
    }

    /// The label for a name's number in `things`.
    pub fn thing_name(&self, name: usize) -> String {
        self.names.borrow().get(name).copied().unwrap_or_default().into()
    }

    /// Each sector's floor and ceiling.
    pub fn heights(&self, pane: usize) -> Vec<f32> {
        let heights = self.world(pane).level().heights().iter();
        heights
            .flat_map(|heights| [heights.floor, heights.ceiling])
            .map(|height| height.to_f64() as f32)
            .collect()
    }

    /// For each sector: 0 no sound target, 1 reached freely, 2 reached behind one block.
    pub fn marks(&self, pane: usize) -> Vec<u8> {
        let world = self.world(pane);
        world
            .map()
            .sector_ids()
            .map(|sector| world.level().heard(sector).map_or(0, |heard| heard.mark))
            .collect()
    }

    /// How many lines each sector lies from the latest alert.
    pub fn flood_hops(&self, pane: usize) -> Vec<u32> {
        let world = self.world(pane);
        let mut past = self.timeline(pane).events().between(0, world.event_count());
        let source = past
            .rfind(|event| matches!(event.what, What::Alert { .. }))
            .and_then(|alert| alert.subject.sector);
        source.map_or_else(Vec::new, |sector| {
            noisebox_doom::flood(world.map(), world.space(), world.level().heights(), sector).hops
        })
    }

    /// The lines that are used up.
    pub fn spent_lines(&self, pane: usize) -> Vec<u32> {
        let (map, level) = (self.world(pane).map(), self.world(pane).level());
        let is_spent = |&line: &_| level.line(line).is_some_and(|status| status.used_up);
        map.line_ids().filter(|&line| map[line].special != 0).filter(is_spent).map(|line| line.0).collect()
    }

    /// For each shape: its kind, its sector, a vector, a range, and whether it works. The vector is a flat's
    /// offset, a source's place, or else the velocity reached in units a second.
    pub fn forces(&self, pane: usize) -> Vec<f32> {
        let mut packed = Vec::new();
        for force in self.world(pane).level().forces() {
            let Some(sector) = force.sector else { continue };
            let works = force.fault.is_none() && force.reached > 0.0;
            let mut put = |shape: Shape, [x, y]: [f32; 2], range: f64| {
                packed.extend([
                    (shape as u8).into(),
                    sector.0 as f32,
                    x,
                    y,
                    range as f32,
                    u8::from(works).into(),
                ]);
            };
            if force.blink == Some(false) {
                put(Shape::Blink, [0.0; 2], 0.0);
            }
            if force.flat == Some(Plane::Floor) {
                put(Shape::Flat, place(force.flat_offset), 0.0);
            }
            // One that is at rest still shows its way.
            let (north, east) = libm::sincos(force.direction.to_radians());
            let velocity = [east, north].map(|part| (part * force.reached.max(1.0)) as f32);
            match (force.kind, force.source) {
                (ForceKind::Belt, _) => put(Shape::Belt, velocity, 0.0),
                (ForceKind::Wind, _) => put(Shape::Wind, velocity, 0.0),
                (ForceKind::Current, _) => put(Shape::Current, velocity, 0.0),
                (ForceKind::PointPush, Some((at, range))) => put(Shape::Push, place(at), range),
                (ForceKind::PointPull, Some((at, range))) => put(Shape::Pull, place(at), range),
                _ => {}
            }
        }
        packed
    }
}
