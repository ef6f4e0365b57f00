//! Sound targets, and how idle monsters wake (`P_NoiseAlert`, `A_Look`).

use std::sync::Arc;

use noisebox_events::{EventId, Log, Subject, Waking, What};
use noisebox_map::{Angle, Fixed, SectorId, ThingId};
use noisebox_rules::ActorFlag;
use noisebox_scenario::WakeBy;

use super::actor::Figure;
use super::{Activity, Level, Target, work};
use crate::flood;

/// The last alert that reached a sector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    pub target: Target,
    /// 1 if it came freely, 2 if across one block line.
    pub mark: u8,
    pub alert: EventId,
}

/// The stand-in for a noise's maker is as big as a player, with the noise this far above its feet.
const STAND_IN: (Fixed, Fixed, Fixed) = (Fixed::units(16), Fixed::units(56), Fixed::units(32));

impl Level {
    /// A sector's sound target, if it has one.
    pub fn heard(&self, sector: SectorId) -> Option<Heard> {
        *self.heard.get(sector.index())?
    }

    /// Tells an idle monster or creature that it heard `target` on the grid, and returns whether it woke.
    /// One in ambush instead gains all-round sight of the target, as it would from the flood.
    pub fn wake(&mut self, thing: ThingId, target: Target, cause: Option<EventId>, log: &mut Log) -> bool {
        let Some(thing) = self.things.find(thing) else { return false };
        let actor = &self.things[thing];
        if actor.activity != Activity::Idle || !actor.kind.has_ears() || !self.is_hostile(thing) {
            return false;
        }
        self.watch(target);
        let actor = &mut self.things[thing];
        if actor.is_ambush() && actor.kind.look_period > 0 {
            (actor.mind.overheard, actor.mind.looked_in_vain) = (Some((target, cause)), None);
            return false;
        }
        self.logging(log, |level| level.rouse(thing, target, Waking::Grid, cause));
        true
    }

    fn watch(&mut self, target: Target) {
        if let Some(thing) = self.target_thing(Some(target)) {
            self.things[thing].watched = true;
        }
    }

    /// Floods from the subject's sector, leaving `target` as the sound target.
    pub(super) fn alert(&mut self, target: Target, subject: Subject, cause: Option<EventId>) {
        let Some(from) = subject.sector else { return };
        // It may look at each line from both sides.
        if !self.work.spend(work::EVENT + self.heights.len() + 2 * self.layout.edges.len()) {
            return;
        }
        let flood = flood(&self.layout.map, &self.layout.space, &self.heights, from);
        let [unblocked, after_one_block] = [1, 2].map(|mark| flood.marked(mark).count() as u32);
        let alert = self.log.record(What::Alert { unblocked, after_one_block }, subject, cause);
        for (heard, mark) in Arc::make_mut(&mut self.heard).iter_mut().zip(flood.marks) {
            if mark != 0 {
                *heard = Some(Heard { target, mark, alert });
            }
        }
        self.watch(target);
        self.change_view();
    }

    /// An alert from where `from` is, with `maker` as its target.
    pub(super) fn alert_from(&mut self, from: usize, maker: usize, cause: Option<EventId>) {
        let maker = self.things[maker].id;
        self.alert(Target::Thing(maker), Subject { thing: Some(maker), ..self.about(from) }, cause);
    }

    pub(super) fn target_thing(&self, target: Option<Target>) -> Option<usize> {
        match target? {
            Target::Thing(id) => self.things.find(id),
            Target::Place { .. } => None,
        }
    }

    /// Where a target is, unless it is dead or gone.
    pub(super) fn locate(&self, target: Target) -> Option<Figure> {
        match target {
            Target::Thing(id) => self.thing(id).filter(|thing| thing.is_alive()).map(|thing| thing.figure()),
            Target::Place { at, z } => {
                let (radius, height, mouth) = STAND_IN;
                Some(Figure { at, z: z - mouth, radius, height, sector: self.sector_at(at) })
            }
        }
    }

    fn is_hostile(&self, thing: usize) -> bool {
        let (actor, name) = (&self.things[thing], &self.layout.map.name);
        let turned = || self.rules.hostile_maps.iter().any(|map| map.eq_ignore_ascii_case(name));
        !actor.is(ActorFlag::Dormant)
            && (!actor.is(ActorFlag::Ally) || actor.is(ActorFlag::Turncoat) && turned())
    }

    /// `A_Look`.
    pub(super) fn look(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        actor.timer = actor.kind.look_period;
        if actor.timer == 0 || actor.mind.looked_in_vain == Some(self.view) || !self.is_hostile(thing) {
            return;
        }
        let skips_sight = std::mem::take(&mut self.things[thing].mind.skips_first_sight);
        let actor = &self.things[thing];
        let noise = match self.settings.wake_by {
            WakeBy::Flood => self.heard(actor.sector).map(|heard| (heard.target, Some(heard.alert))),
            WakeBy::Grid => actor.mind.overheard,
        };
        if let Some((target, cause)) = noise
            && let Some(figure) = self.locate(target)
            && (!actor.is_ambush() || self.sees(actor.figure(), figure))
        {
            let why = if actor.is_ambush() { Waking::AmbushSaw } else { Waking::Heard };
            return self.rouse(thing, target, why, cause);
        }
        if skips_sight {
            return;
        }
        let seen = (!actor.is(ActorFlag::OnlyListens))
            .then(|| self.visible_prey(thing, actor.is(ActorFlag::SeesAllRound)));
        match seen.flatten() {
            Some(prey) => self.rouse(thing, prey, Waking::Saw, None),
            None => self.things[thing].mind.looked_in_vain = Some(self.view),
        }
    }

    /// `P_LookForPlayers`.
    pub(super) fn visible_prey(&self, thing: usize, all_round: bool) -> Option<Target> {
        let actor = &self.things[thing];
        self.prey.iter().map(|&id| Target::Thing(id)).find(|&target| {
            self.locate(target).is_some_and(|prey| {
                let offset = prey.at - actor.at;
                let turn = offset.bearing() - actor.angle;
                let behind =
                    turn > Angle::NORTH && turn < Angle::SOUTH && offset.rough_length() > Fixed::units(64);
                (all_round || !behind) && self.sees(actor.figure(), prey)
            })
        })
    }

    /// Wakes a thing, which takes its first turn at once.
    pub(super) fn rouse(&mut self, thing: usize, target: Target, why: Waking, cause: Option<EventId>) {
        let woke = self.tell(thing, cause, |kind| What::Woke { kind, why });
        let actor = &mut self.things[thing];
        (actor.activity, actor.target, actor.woke) = (Activity::Awake, Some(target), Some(woke));
        // A shopkeeper forgets only after it has been hurt.
        actor.timer = if actor.is(ActorFlag::CriesOut) { 0 } else { actor.kind.forgets_after.max(1) };
        if actor.kind.forgets_after == 0 && matches!(why, Waking::Heard | Waking::Saw | Waking::AmbushSaw) {
            self.take_turn(thing);
        }
    }

    pub(super) fn sleep(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        (actor.activity, actor.target, actor.woke, actor.timer) =
            (Activity::Idle, None, None, actor.kind.look_period);
        (actor.mind.overheard, actor.mind.looked_in_vain) = (None, None);
    }

    /// Strife's klaxons and shopkeepers erase their own sector's sound target.
    pub(super) fn forget(&mut self, thing: usize) {
        Arc::make_mut(&mut self.heard)[self.things[thing].sector.index()] = None;
        self.tell(thing, self.things[thing].woke, |kind| What::Slept { kind });
        self.sleep(thing);
    }

    pub(super) fn reset_hearing(&mut self) {
        self.work.spend(self.heard.len() + self.things.len());
        self.heard = Arc::new(vec![None; self.heard.len()]);
        for thing in 0..self.things.len() {
            let actor = &mut self.things[thing];
            actor.mind.overheard = None;
            if matches!(actor.activity, Activity::Awake | Activity::Attacking) {
                self.sleep(thing);
            }
        }
        self.log.record(What::HearingReset, Subject::default(), None);
    }
}
