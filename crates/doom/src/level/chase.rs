//! A woken monster's turns (`A_Chase`). The odds are the engines'; the order of random draws is not.

use noisebox_events::{EventId, SoundSource, What};
use noisebox_map::{Angle, Fixed, Point};
use noisebox_rules::{ActorFlag, ActorType, Frames};

use super::actor::Figure;
use super::collide::{Impulse, Obstacle};
use super::shots::Volley;
use super::{Activity, Level, Target, volume};

const DIAGONAL: Fixed = Fixed(47000);
const STEPS_PER_SOUND: u8 = 6;
const SHOT_RANGE: Fixed = Fixed::units(2048);
/// How long an arch-vile halts to raise a corpse.
const HEAL_TICS: u32 = 30;

/// What a monster remembers.
#[derive(Clone, Debug, Default)]
pub(super) struct Mind {
    /// Eighths of a turn.
    heading: Option<u8>,
    /// Steps left before it chooses again.
    moves: i32,
    steps: u8,
    /// Turns before it may fire.
    pub reaction: u32,
    pub flinched: bool,
    just_fired: bool,
    /// The attack in progress: whether it is melee, and its next tic.
    attack: (bool, u32),
    pub skips_first_sight: bool,
    /// The view in which its last look found nothing.
    pub looked_in_vain: Option<u32>,
    /// What it heard on the grid while it lay in ambush.
    pub overheard: Option<(Target, Option<EventId>)>,
}

impl Mind {
    pub fn new(kind: &ActorType) -> Self {
        Self { heading: Some(0), reaction: kind.reaction, ..Self::default() }
    }
}

fn stride(heading: u8, length: Fixed) -> Point {
    const WAYS: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let (x, y) = WAYS[usize::from(heading)];
    Point::units(x, y).times(if heading % 2 == 1 { length.times(DIAGONAL) } else { length })
}

impl Level {
    pub(super) fn take_turn(&mut self, monster: usize) {
        let (chases, attacks) = (self.settings.chase, self.settings.attack);
        let actor = &mut self.things[monster];
        let kind = actor.kind;
        actor.timer = if chases || attacks { kind.pace } else { 0 };
        if actor.timer == 0 {
            return;
        }
        actor.mind.reaction = actor.mind.reaction.saturating_sub(1);
        if let Some(heading) = actor.mind.heading.filter(|_| chases) {
            let facing = Angle(actor.angle.0 & 7 << 29);
            let turn = (Angle::eighths(heading.into()) - facing).0 as i32;
            actor.angle = facing + Angle::eighths(turn.signum());
        }
        let Some(prey) = self.things[monster].target.and_then(|target| self.locate(target)) else {
            return self.find_new_target(monster);
        };
        if kind.is(ActorFlag::Resurrects) && chases && self.raise_a_corpse(monster) {
            return;
        }
        if std::mem::take(&mut self.things[monster].mind.just_fired) {
            if !self.is_nightmare() {
                self.choose_heading(monster, prey.at);
            }
            return;
        }
        if attacks && self.begin_attack(monster, prey) {
            return;
        }
        self.things[monster].mind.moves -= 1;
        if self.things[monster].mind.moves < 0 || !self.walk(monster) {
            self.choose_heading(monster, prey.at);
        }
    }

    /// A monster without a live target takes any prey in sight, or else goes idle and looks at once.
    fn find_new_target(&mut self, monster: usize) {
        self.things[monster].target = self.visible_prey(monster, true);
        if self.things[monster].target.is_none() {
            self.tell(monster, self.things[monster].woke, |kind| What::Slept { kind });
            self.sleep(monster);
            self.look(monster);
        }
    }

    /// `P_NewChaseDir`: headings are tested by really stepping.
    fn choose_heading(&mut self, monster: usize, goal: Point) {
        let (gap, old) = (goal - self.things[monster].at, self.things[monster].mind.heading);
        let reverse = old.map(|heading| (heading + 4) % 8);
        let wanted = |gap: Fixed, more, less| {
            (gap.abs() > Fixed::units(10)).then_some(if gap.0 > 0 { more } else { less })
        };
        let mut axes = [wanted(gap.x, 0, 4), wanted(gap.y, 2, 6)];
        let diagonal = axes[0].zip(axes[1]).map(|(x, y)| if (x, y) == (0, 6) { 7 } else { (x + y) / 2 });
        if self.random.roll() > 200 || gap.y.abs() > gap.x.abs() {
            axes.reverse();
        }
        let mut compass = [0, 1, 2, 3, 4, 5, 6, 7];
        if self.random.roll() & 1 == 0 {
            compass.reverse();
        }
        let forward = [diagonal, axes[0], axes[1], old].into_iter().flatten().chain(compass);
        for heading in forward.filter(|&heading| Some(heading) != reverse).chain(reverse) {
            self.things[monster].mind.heading = Some(heading);
            if self.walk(monster) {
                self.things[monster].mind.moves = (self.random.roll() & 15) as i32;
                return;
            }
        }
        self.things[monster].mind.heading = None;
    }

    /// `P_Move`. A monster that may not walk marks time, so that it still fires at the usual rate.
    fn walk(&mut self, monster: usize) -> bool {
        let actor = &self.things[monster];
        let Some(heading) = actor.mind.heading else { return false };
        if !self.settings.chase || actor.is(ActorFlag::StandsStill) || actor.kind.speed == Fixed::ZERO {
            return true;
        }
        let outcome = self.try_move(monster, actor.at + stride(heading, actor.kind.speed), Impulse::Step);
        let actor = &mut self.things[monster];
        match outcome {
            Ok(()) if actor.is(ActorFlag::Floats) => {}
            Ok(()) => {
                actor.z = actor.floor;
                actor.mind.steps = (actor.mind.steps + 1) % STEPS_PER_SOUND;
                if actor.mind.steps == 0 {
                    self.sound(
                        monster,
                        SoundSource::Monster,
                        volume::MONSTER_STEP,
                        self.things[monster].woke,
                    );
                }
            }
            Err(probe) if actor.is(ActorFlag::Floats) && probe.obstacle == Some(Obstacle::Altitude) => {
                actor.z +=
                    if actor.z < probe.floor { self.rules.float_speed } else { -self.rules.float_speed };
            }
            Err(probe) if probe.touched.is_empty() => return false,
            Err(probe) => {
                actor.mind.heading = None;
                return self.monster_uses(monster, &probe.touched);
            }
        }
        true
    }

    pub(super) fn float_toward_target(&mut self, monster: usize) {
        let Some(prey) = self.things[monster].target.and_then(|target| self.locate(target)) else { return };
        let actor = &mut self.things[monster];
        let gap = prey.z + (actor.height >> 1) - actor.z;
        if (prey.at - actor.at).rough_length() < gap.abs().times(Fixed::units(3)) {
            actor.z += if gap < Fixed::ZERO { -self.rules.float_speed } else { self.rules.float_speed };
        }
    }

    /// `A_VileChase`.
    fn raise_a_corpse(&mut self, vile: usize) -> bool {
        let actor = &self.things[vile];
        let Some(next) = actor.mind.heading.map(|heading| actor.at + stride(heading, actor.kind.speed))
        else {
            return false;
        };
        let corpse = self.things_near(actor.bounds_at(next)).find(|&other| {
            let corpse = &self.things[other];
            let settled =
                corpse.activity == Activity::Dead && corpse.timer == 0 && corpse.kind.raise_tics > 0;
            settled && corpse.overlaps(next, actor.radius) && self.has_room(other, corpse.at)
        });
        let Some(corpse) = corpse else { return false };
        self.resurrect(corpse, actor.woke);
        self.things[vile].timer = HEAL_TICS;
        true
    }

    fn in_reach(&self, monster: usize, prey: Figure) -> bool {
        let actor = &self.things[monster];
        let reach = self.rules.melee_range.unwrap_or(Fixed::units(44) + prey.radius);
        (prey.at - actor.at).rough_length() < reach && self.sees(actor.figure(), prey)
    }

    fn begin_attack(&mut self, monster: usize, prey: Figure) -> bool {
        let actor = &self.things[monster];
        let melee = actor.kind.melee.is_some() && self.in_reach(monster, prey);
        let may_fire = actor.kind.ranged.is_some() && (actor.mind.moves == 0 || self.is_nightmare());
        if !(melee || may_fire && self.decides_to_fire(monster, prey)) {
            return false;
        }
        let actor = &mut self.things[monster];
        (actor.activity, actor.mind.attack, actor.mind.just_fired) =
            (Activity::Attacking, (melee, 0), !melee);
        self.continue_attack(monster);
        true
    }

    /// `P_CheckMissileRange`.
    fn decides_to_fire(&mut self, monster: usize, prey: Figure) -> bool {
        if !self.sees(self.things[monster].figure(), prey) {
            return false;
        }
        let actor = &mut self.things[monster];
        if std::mem::take(&mut actor.mind.flinched) {
            return true;
        }
        let (kind, distance) = (actor.kind, (prey.at - actor.at).rough_length().floor());
        let reluctance = (distance - if kind.melee.is_some() { 64 } else { 192 }) >> kind.eagerness;
        actor.mind.reaction == 0
            && (kind.firing_range[0]..=kind.firing_range[1]).contains(&distance)
            && self.random.roll() as i32
                >= reluctance.min(kind.reluctance_cap.unwrap_or(self.rules.reluctance_cap))
    }

    /// One tic of an attack.
    pub(super) fn continue_attack(&mut self, monster: usize) {
        let actor = &self.things[monster];
        let (kind, (melee, mut tic)) = (actor.kind, actor.mind.attack);
        let frames: Option<&Frames> = if melee { kind.melee.as_ref() } else { kind.ranged.as_ref() };
        let prey = actor.target.and_then(|target| self.locate(target));
        if let Some((frames, prey)) = frames.zip(prey) {
            if tic >= frames.length
                && kind.rays + u32::from(kind.fires.is_some()) > 0
                && self.sees(actor.figure(), prey)
            {
                tic -= frames.looped;
            }
            if tic < frames.length {
                let actor = &mut self.things[monster];
                (actor.angle, actor.mind.attack.1, actor.timer) =
                    ((prey.at - actor.at).bearing(), tic + 1, 1);
                if frames.strikes.contains(&tic) {
                    self.strike(monster, prey, melee);
                }
                return;
            }
        }
        (self.things[monster].activity, self.things[monster].timer) = (Activity::Awake, 1);
    }

    fn strike(&mut self, monster: usize, prey: Figure, melee: bool) {
        let actor = &self.things[monster];
        let (kind, cause, angle) = (actor.kind, actor.woke, actor.angle);
        let missile = kind.fires.and_then(|name| self.rules.missile(name));
        if kind.melee.is_some() && self.in_reach(monster, prey) {
            if let Some(victim) =
                self.target_thing(actor.target).filter(|&victim| self.things[victim].is(ActorFlag::Shootable))
            {
                let blow = self.tell(monster, cause, |kind| What::Shot { kind, to: prey.at });
                self.hurt(victim, Some(monster), Some(blow));
            }
        } else if melee && kind.melee != kind.ranged {
            // The prey stepped out of reach of a blow that has no ranged form.
        } else if let Some(missile) = missile {
            let slope = (prey.z - actor.z).over((prey.at - actor.at).rough_length().max(missile.speed));
            self.sound(monster, SoundSource::Monster, volume::MONSTER_SHOT, cause);
            self.fire_missile(monster, missile, angle, slope, cause);
        } else if kind.rays > 0 {
            let slope = self.aim(monster, angle, SHOT_RANGE).unwrap_or_default();
            self.sound(monster, SoundSource::Monster, volume::MONSTER_SHOT, cause);
            let volley = Volley { rays: kind.rays, range: SHOT_RANGE, slope, spread: 1 << 20 };
            let (shot, victims) = self.volley(monster, volley, cause);
            victims.into_iter().for_each(|victim| self.hurt(victim, Some(monster), Some(shot)));
        }
    }
}
