//! What is done to a level from outside.

use std::sync::Arc;

use noisebox_events::{Log, SoundSource, Subject, What};
use noisebox_map::{Angle, Fixed, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Motion, Plane};
use noisebox_scenario::{Action, Fire, Noise};

use super::plans::DOOR_SPEED;
use super::{Activity, Level, Target, work};

type Outcome = Result<(), &'static str>;

const TOO_MANY: &str = "too many things are alive";

impl Level {
    /// Stands the player on the floor at a point, with no collision test.
    pub fn put_player(&mut self, at: Point) {
        if let Ok(player) = self.the_player() {
            self.set_down(player, at);
            self.change_view();
        }
    }

    /// A noise alert from the player, with no weapon involved.
    pub fn alert_from_player(&mut self, log: &mut Log) {
        if let Ok(player) = self.the_player() {
            self.logging(log, |level| level.alert_from(player, player, None));
        }
    }

    /// Performs an action between tics, or records why it cannot. A runner's controls are not its business.
    pub fn act(&mut self, action: &Action, log: &mut Log) {
        if self.has_stopped() {
            return;
        }
        self.logging(log, |level| {
            level.work.spend(work::EVENT);
            if let Err(why) = level.perform(action) {
                level.log.record(What::ActionFailed { why }, Subject::default(), None);
            }
        });
    }

    /// Moves a runner to where its own physics put it. It crosses walk-over lines as a player does, so a
    /// teleport may leave it somewhere else.
    pub fn place(&mut self, thing: ThingId, at: Point, z: Fixed, angle: Angle, log: &mut Log) {
        let Some(thing) = self.things.find(thing) else { return };
        let actor = &mut self.things[thing];
        let (from, moved) = (actor.at, (actor.at, actor.z) != (at, z));
        (actor.z, actor.angle) = (z, angle);
        if moved {
            let probe = self.survey(thing, at);
            self.relink(thing, at, probe.sector);
            self.things[thing].settle(&probe);
            self.logging(log, |level| level.cross_lines(thing, from, &probe.touched));
        }
    }

    fn perform(&mut self, action: &Action) -> Outcome {
        match action {
            Action::Noise(noise) => self.make_noise(noise),
            Action::Fire(fire) => self.press_fire(fire)?,
            Action::Launch(launch) => {
                let kind = self.rules.missile(&launch.missile).ok_or("this game has no such projectile")?;
                let missile = self.spawn(kind, launch.from).ok_or(TOO_MANY)?;
                self.launch(missile, Angle::from_degrees(launch.angle), Fixed::ZERO, None);
            }
            Action::Steer(steer) => self.steer(self.the_player()?, steer),
            Action::Weapon(name) => self.choose_weapon(name)?,
            Action::Open(sector) => self.work_door(*sector, true)?,
            Action::Shut(sector) => self.work_door(*sector, false)?,
            Action::Spawn(source) => {
                let thing = self.spawn_late(Arc::new((**source).clone())).ok_or(TOO_MANY)?;
                if self.things[thing].kind.category == Category::Player && self.player.id.is_none() {
                    self.possess(thing);
                }
            }
            Action::Hit(id) => self.hit_by_hand(self.shootable(*id)?),
            Action::Kill(id) => self.kill(self.shootable(*id)?, None),
            Action::Resurrect(id) => {
                let corpse = self.existing(*id)?;
                if self.things[corpse].activity != Activity::Dead {
                    return Err("the thing is not dead");
                }
                self.resurrect(corpse, None);
            }
            Action::Morph(id) => self.morph(self.existing(*id)?)?,
            Action::ResetHearing => self.reset_hearing(),
            Action::Drive(_) => {}
        }
        Ok(())
    }

    fn existing(&self, id: ThingId) -> Result<usize, &'static str> {
        self.things.find(id).ok_or("there is no such thing in play")
    }

    fn shootable(&self, id: ThingId) -> Result<usize, &'static str> {
        let thing = self.existing(id)?;
        if self.things[thing].is(ActorFlag::Shootable) { Ok(thing) } else { Err("the thing cannot be hurt") }
    }

    pub(super) fn the_player(&self) -> Result<usize, &'static str> {
        self.player.id.and_then(|id| self.things.find(id)).ok_or("the map has no player")
    }

    fn make_noise(&mut self, noise: &Noise) {
        let subject = self.about_place(noise.at);
        let z = self.heights[subject.sector.unwrap_or_default().index()].floor + noise.z;
        let sound = self.sound_at(subject, z, SoundSource::Noise, noise.volume, None);
        if noise.alerts {
            self.alert(Target::Place { at: noise.at, z }, subject, sound);
        }
    }

    fn choose_weapon(&mut self, name: &str) -> Outcome {
        self.take_weapon(self.rules.weapon(name).ok_or("this game has no such weapon")?);
        Ok(())
    }

    /// On a map without a player, firing from a place puts one there.
    fn press_fire(&mut self, fire: &Fire) -> Outcome {
        if !fire.weapon.is_empty() {
            self.choose_weapon(&fire.weapon)?;
        }
        if let Some(at) = fire.from.filter(|_| self.player.id.is_none()) {
            let source = noisebox_map::Thing { kind: "player".into(), at, ..Default::default() };
            self.perform(&Action::Spawn(Box::new(source)))?;
        }
        let player = self.the_player()?;
        if !self.things[player].is_alive() {
            return Err("the player is dead");
        }
        if let Some(at) = fire.from {
            self.set_down(player, at);
            self.things[player].stop();
        }
        if let Some(degrees) = fire.angle {
            self.things[player].angle = Angle::from_degrees(degrees);
        }
        self.player.pressed = true;
        Ok(())
    }

    /// As if by the player; without one, by something where the victim stands.
    fn hit_by_hand(&mut self, victim: usize) {
        let actor = &self.things[victim];
        let nobody = Target::Place { at: actor.at, z: actor.z + (actor.height >> 1) };
        self.hurt_by(victim, Some(self.player.id.map_or(nobody, Target::Thing)), None);
    }

    /// Overrides whatever the ceiling was doing.
    fn work_door(&mut self, sector: SectorId, opens: bool) -> Outcome {
        let heights = *self.heights().get(sector.index()).ok_or("the map has no such sector")?;
        let motion = Motion::door(opens, DOOR_SPEED);
        let top = self.goal_height(sector, motion, motion.goal) + motion.offset;
        match self.mover_of(sector, Plane::Ceiling) {
            Some(mover) if self.movers[mover].kind.plane() == Plane::Floor => {
                return Err("the sector's floor is moving");
            }
            Some(mover) => self.movers[mover].finished = true,
            None if !opens && heights.is_shut() => return Err("the sector is already shut"),
            None if opens && !heights.is_shut() && heights.ceiling >= top => {
                return Err("the sector is already open");
            }
            None => {}
        }
        // Where the engine's rule would leave it shut, as beside another shut door, it opens a doorway's height.
        let top = if opens && top <= heights.floor { heights.floor + Fixed::units(128) } else { top };
        if !self.add_mover_to(sector, motion, top) {
            return Err("too many sectors are moving");
        }
        self.announce_start(self.movers.len() - 1, None);
        Ok(())
    }
}
