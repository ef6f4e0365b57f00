//! Being hurt, killed, raised, respawned and morphed.

use std::sync::Arc;

use enumset::{EnumSet, enum_set};
use noisebox_events::{EventId, Waking, What};
use noisebox_map::Point;
use noisebox_rules::{ActorFlag, ActorType, Category};

use super::chase::Mind;
use super::{Activity, Level, Target};

/// About how long a body takes to fall.
const DYING_TICS: u32 = 25;
const RESPAWN_REACTION: u32 = 18;
/// The traits that a map gives a thing, which outlast a change of kind.
const FROM_MAP: EnumSet<ActorFlag> =
    enum_set!(ActorFlag::Ambush | ActorFlag::Dormant | ActorFlag::StandsStill | ActorFlag::Ally);

impl Level {
    /// A weapon's hit. It takes no health, and a monster hit by another goes for that one's target.
    pub(super) fn hurt(&mut self, victim: usize, attacker: Option<usize>, cause: Option<EventId>) {
        let blamed = attacker.map(|attacker| &self.things[attacker]).and_then(|attacker| {
            match attacker.kind.category {
                Category::Monster => attacker.target,
                _ => Some(Target::Thing(attacker.id)),
            }
        });
        self.hurt_by(victim, blamed, cause);
    }

    pub(super) fn hurt_by(&mut self, victim: usize, blamed: Option<Target>, cause: Option<EventId>) {
        let hit = Some(self.tell(victim, cause, |kind| What::Hit { kind, damage: 0 }));
        let actor = &mut self.things[victim];
        let kind = actor.kind;
        (actor.mind.reaction, actor.mind.flinched) = (0, true);
        // The practice target feels the current again as it flinches.
        if kind.drift_period > 0 && kind.is(ActorFlag::NoBlood) {
            actor.timer = kind.drift_period;
            self.drift(victim, hit);
        }
        let Some(blamed) = blamed else { return };
        let actor = &self.things[victim];
        if actor.activity == Activity::Idle && kind.has_ears() && !actor.is(ActorFlag::Dormant) {
            self.rouse(victim, blamed, Waking::Hurt, hit);
        }
        if kind.is(ActorFlag::CriesOut) {
            self.alert(blamed, self.about(victim), hit);
            self.things[victim].timer = kind.forgets_after;
        }
    }

    pub(super) fn burn(&mut self, thing: usize, damage: i32, cause: Option<EventId>) {
        let hit = self.tell(thing, cause, |kind| What::Hit { kind, damage });
        self.things[thing].health -= damage;
        if self.things[thing].health <= 0 {
            self.kill(thing, Some(hit));
        }
    }

    pub(super) fn kill(&mut self, thing: usize, cause: Option<EventId>) {
        self.tell(thing, cause, |kind| What::Killed { kind });
        self.make_corpse(thing);
    }

    /// `P_KillMobj`.
    pub(super) fn make_corpse(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        actor.flags -= ActorFlag::Solid
            | ActorFlag::Shootable
            | ActorFlag::Floats
            | ActorFlag::NoGravity
            | ActorFlag::PassesOver;
        actor.flags |= ActorFlag::Corpse | ActorFlag::Dropoff;
        actor.height = self.rules.corpse_height.unwrap_or(actor.height >> 2);
        (actor.activity, actor.timer, actor.since) = (Activity::Dead, DYING_TICS, self.clock);
        (actor.health, actor.target, actor.woke) = (actor.health.min(0), None, None);
        self.change_view();
    }

    /// Whether a thing's box is clear of walls and solid things at a point.
    pub(super) fn has_room(&self, thing: usize, at: Point) -> bool {
        let actor = &self.things[thing];
        let blocks = |other: usize| {
            other != thing
                && self.things[other].is(ActorFlag::Solid)
                && self.things[other].overlaps(at, actor.radius)
        };
        !self.things_near(actor.bounds_at(at)).any(blocks) && self.probe(thing, at).obstacle.is_none()
    }

    /// Gives a thing the whole body of a kind.
    pub(super) fn embody(&mut self, thing: usize, kind: &'static ActorType) {
        let actor = &mut self.things[thing];
        actor.flags = kind.flags | (actor.flags & FROM_MAP);
        (actor.kind, actor.radius, actor.height, actor.health) =
            (kind, kind.radius, kind.height, kind.health);
        (actor.mind, actor.touching) = (Mind::new(kind), None);
        if let Some([_, shape, natural]) = self.rules.morphs.filter(|_| self.player.id == Some(actor.id))
            && (kind.name == shape || self.player.weapon.name == natural)
            && let Some(weapon) = self.rules.weapon(if kind.name == shape { natural } else { "" })
        {
            self.take_weapon(weapon);
        }
        self.change_view();
    }

    /// The corpse regains its health and loses its ambush flag.
    pub(super) fn resurrect(&mut self, corpse: usize, cause: Option<EventId>) {
        let raised = self.tell(corpse, cause, |kind| What::Resurrected { kind });
        self.embody(corpse, self.things[corpse].kind);
        let actor = &mut self.things[corpse];
        actor.flags -= ActorFlag::Ambush;
        actor.momentum = Point::ZERO;
        (actor.activity, actor.timer, actor.origin) =
            (Activity::Rising, actor.kind.raise_tics.max(1), Some(raised));
    }

    /// It has no target, so it takes any prey in sight or else listens to the sector where it lay.
    pub(super) fn finish_rising(&mut self, thing: usize) {
        self.sleep(thing);
        self.things[thing].timer = self.things[thing].timer.max(self.things[thing].kind.drift_period);
        match self.visible_prey(thing, true).filter(|_| self.things[thing].kind.look_period > 0) {
            Some(prey) => self.rouse(thing, prey, Waking::Saw, self.things[thing].origin),
            None if self.things[thing].kind.look_period > 0 => self.look(thing),
            None => {}
        }
    }

    /// `P_NightmareRespawn`: a new monster at the old one's place on the map.
    pub(super) fn consider_respawn(&mut self, corpse: usize) {
        let actor = &self.things[corpse];
        let has_lain =
            self.rules.respawn_tics.is_some_and(|tics| self.clock - actor.since >= tics + DYING_TICS);
        let due = self.is_nightmare() && actor.kind.category == Category::Monster && has_lain;
        if !due || !self.clock.is_multiple_of(32) || self.random.roll() > 4 {
            return;
        }
        let source = self.source(&self.things[corpse]).filter(|source| self.has_room(corpse, source.at));
        let Some(source) = source.cloned() else { return };
        if let Some(monster) = self.spawn_late(Arc::new(source)) {
            self.things[monster].mind.reaction = RESPAWN_REACTION;
            self.things.remove(corpse);
        }
    }

    /// Spawns a thing during play.
    pub(super) fn spawn_late(&mut self, source: Arc<noisebox_map::Thing>) -> Option<usize> {
        let thing = self.spawn_described(&source)?;
        self.things[thing].spawned_from = Some(source);
        self.things[thing].origin = Some(self.tell(thing, None, |kind| What::Spawned { kind }));
        self.change_view();
        Some(thing)
    }

    /// Into the game's chicken or pig, or back.
    pub(super) fn morph(&mut self, thing: usize) -> Result<(), &'static str> {
        let [monster, player, _] = self.rules.morphs.ok_or("this game has no morphing")?;
        let actor = &self.things[thing];
        let shape = match actor.kind.category {
            _ if !actor.is_alive() => return Err("the thing is dead"),
            Category::Monster => monster,
            Category::Player => player,
            _ => return Err("only monsters and players can be morphed"),
        };
        let into = actor.true_kind.or(self.rules.kind_named(shape)).unwrap_or(actor.kind);
        let was = actor.true_kind.is_none().then_some(actor.kind);
        self.tell(thing, None, |kind| What::Morphed { kind, into: into.label });
        self.embody(thing, into);
        let actor = &mut self.things[thing];
        actor.true_kind = was;
        actor.timer = if actor.activity == Activity::Idle { into.look_period } else { 1 };
        Ok(())
    }
}
