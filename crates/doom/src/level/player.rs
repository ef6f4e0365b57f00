//! The player's part of a tic: controls, the sector underfoot, the use key and the weapon (`P_PlayerThink`).

use std::sync::Arc;

use noisebox_events::{EventId, SoundSource, Waking, What};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, Ice, Rules, SectorEffect, Weapon};
use noisebox_scenario::{Settings, Steer};

use super::shots::Volley;
use super::{Activity, ForceKind, Level, Target, TicCommand};

const EYE_HEIGHT: Fixed = Fixed::units(41);
const AIM_RANGE: Fixed = Fixed::units(1024);
/// 5.6°: how far to each side a gun looks for something to aim at, and the gap in a fan of missiles.
const AIM_SWEEP: u32 = 1 << 26;
const IDLE_SOUND_TICS: u32 = 16;
const LAVA_DAMAGE: i32 = 5;

#[derive(Clone)]
pub(super) struct Player {
    pub id: Option<ThingId>,
    pub command: TicCommand,
    /// One press of fire, kept until a ready weapon takes it.
    pub pressed: bool,
    pub frozen_for: u32,
    pub eye: Fixed,
    pub weapon: Arc<Weapon>,
    attack: Option<Attack>,
    /// Tics since the weapon became ready.
    ready_for: u32,
    /// Fire has been held since the weapon was changed.
    stale_press: bool,
    was_using: bool,
}

#[derive(Clone, Copy)]
struct Attack {
    event: EventId,
    tic: u32,
    /// It follows another with fire still held.
    is_repeat: bool,
}

fn weapon_for(weapon: &Weapon, rules: &Rules, settings: &Settings) -> Arc<Weapon> {
    Arc::new(if weapon.name == Weapon::CUSTOM {
        Weapon::custom(&settings.custom_weapon, rules)
    } else {
        weapon.clone()
    })
}

impl Player {
    pub fn new(rules: &Rules, settings: &Settings) -> Self {
        let weapon = rules.weapon(&settings.weapon).or(rules.weapon("")).unwrap_or(&rules.weapons()[0]);
        Self {
            id: None,
            command: TicCommand::default(),
            pressed: false,
            frozen_for: 0,
            eye: Fixed::ZERO,
            weapon: weapon_for(weapon, rules, settings),
            attack: None,
            ready_for: 0,
            stale_press: false,
            was_using: false,
        }
    }

    pub fn is_walking(&self) -> bool {
        self.command.forward != 0 || self.command.side != 0
    }

    pub fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.frozen_for);
        feed(self.attack.map_or(0, |attack| attack.tic + 1));
    }
}

impl Level {
    /// Changes weapon at once, dropping any attack in progress.
    pub(super) fn take_weapon(&mut self, weapon: &Weapon) {
        let player = &mut self.player;
        if weapon.name != player.weapon.name {
            player.weapon = weapon_for(weapon, self.rules, &self.settings);
            (player.attack, player.ready_for, player.stale_press) = (None, 0, player.command.fire);
        }
    }

    pub(super) fn steer(&mut self, player: usize, steer: &Steer) {
        let (kind, gait) = (self.things[player].kind, usize::from(steer.run));
        self.player.command = TicCommand {
            forward: i32::from(steer.forward.signum()) * kind.forward[gait],
            side: i32::from(steer.side.signum()) * kind.side[gait],
            turn: i32::from(steer.turn.signum()) * [640, 1280][gait],
            fire: steer.fire,
            using: steer.using,
            jump: steer.jump,
        };
    }

    pub(super) fn player_think(&mut self) {
        let Some(player) = self.player.id.and_then(|id| self.things.find(id)) else { return };
        if !self.things[player].is_alive() {
            (self.player.attack, self.player.pressed) = (None, false);
            return;
        }
        match self.player.frozen_for {
            0 => self.obey_controls(player),
            _ => self.player.frozen_for -= 1,
        }
        let actor = &self.things[player];
        self.player.eye = (actor.z + EYE_HEIGHT).min(actor.ceiling - Fixed::units(4));
        self.feel_sector(player);
        let was_using = std::mem::replace(&mut self.player.was_using, self.player.command.using);
        if self.player.command.using && !was_using {
            self.use_lines(player);
        }
        self.work_weapon(player);
    }

    /// `P_MovePlayer`.
    fn obey_controls(&mut self, player: usize) {
        let (command, grip) = (self.player.command, self.grip(player));
        let actor = &mut self.things[player];
        actor.angle += Angle((command.turn << 16) as u32);
        let grounded = actor.z <= actor.floor || actor.perched;
        let pushes = [(command.forward, Angle::EAST), (command.side, Angle::SOUTH)];
        for ((input, way), in_air) in pushes.into_iter().zip(self.rules.air_thrust) {
            let (way, thrust) =
                if grounded { (way, input * actor.kind.thrust) } else { (Angle::EAST, in_air) };
            if input != 0 {
                actor.momentum += (actor.angle + way).times(Fixed(thrust) >> grip);
            }
        }
        if let Some(jump) = self.rules.jump.filter(|_| command.jump && grounded) {
            actor.momentum_z += jump;
        }
    }

    /// How far the player's thrust is shifted down by ice.
    fn grip(&self, player: usize) -> u32 {
        match self.rules.ice {
            _ if !self.is_on_ice(player) => 0,
            Ice::SectorType => 2,
            _ => 1,
        }
    }

    /// `P_PlayerInSpecialSector`.
    fn feel_sector(&mut self, player: usize) {
        let (z, sector) = (self.things[player].z, self.things[player].sector);
        if z != self.heights[sector.index()].floor {
            return;
        }
        match self.layout.effects[sector.index()] {
            Some(SectorEffect::Scroll { angle, thrust, lava, .. }) => {
                self.carry(player, angle.times(thrust >> self.grip(player)), ForceKind::Belt, sector, None);
                if lava && self.clock.is_multiple_of(16) {
                    self.burn(player, LAVA_DAMAGE, self.carried_by(player));
                }
            }
            Some(SectorEffect::Current { angle, thrust }) => {
                self.carry(player, angle.times(thrust), ForceKind::Current, sector, None);
            }
            _ => {}
        }
    }

    fn work_weapon(&mut self, player: usize) {
        let weapon = self.player.weapon.clone();
        let state = &mut self.player;
        state.stale_press &= state.command.fire;
        let wants = state.pressed || state.command.fire && !(state.stale_press && weapon.needs_fresh_press);
        let mut follows = false;
        if let Some(attack) = &mut state.attack {
            attack.tic += 1;
            let length =
                weapon.held.as_ref().filter(|_| !attack.is_repeat).map_or(weapon.repeat, |held| held.0);
            if attack.tic < length {
                return self.shoot_if_due(player, &weapon);
            }
            (state.attack, state.ready_for, follows) = (None, 0, state.command.fire);
        }
        let ready_for = state.ready_for;
        state.ready_for += 1;
        if !(wants && ready_for.is_multiple_of(weapon.polls)) {
            if ready_for.is_multiple_of(IDLE_SOUND_TICS) {
                self.sound(player, SoundSource::Weapon, weapon.idle_volume, None);
            }
            return;
        }
        state.pressed = false;
        let event = self.tell(player, None, |_| What::Attack { weapon: weapon.label, alerts: weapon.alerts });
        self.player.attack = Some(Attack { event, tic: 0, is_repeat: follows });
        self.shoot_if_due(player, &weapon);
        if weapon.alerts {
            self.alert_from(player, player, Some(event));
        }
    }

    fn shoot_if_due(&mut self, player: usize, weapon: &Weapon) {
        let Some(attack) = self.player.attack else { return };
        let shots = weapon.held.as_ref().filter(|_| attack.is_repeat).map_or(&weapon.shots, |held| &held.1);
        let Some(nth) = shots.iter().position(|&tic| tic == attack.tic) else { return };
        let (cause, facing) = (Some(attack.event), self.things[player].angle);
        self.sound(player, SoundSource::Weapon, weapon.volume, cause);
        let sweep = [0, AIM_SWEEP, AIM_SWEEP.wrapping_neg()].map(|turn| facing + Angle(turn));
        let aimed = sweep.into_iter().find_map(|angle| Some((angle, self.aim(player, angle, AIM_RANGE)?)));
        let (angle, slope) = aimed.unwrap_or((facing, Fixed::ZERO));
        // Hexen's hammer is swung first and thrown second.
        let in_turn = shots.len() > 1 && weapon.rays > 0 && !weapon.missiles.is_empty();
        if weapon.rays > 0 && (!in_turn || nth == 0) {
            let steady = weapon.first_shot_true && !attack.is_repeat;
            let spread = if steady { 0 } else { 1 << (18 + u32::from(weapon.spreads_wide)) };
            let (shot, victims) =
                self.volley(player, Volley { rays: weapon.rays, range: weapon.range, slope, spread }, cause);
            for victim in victims {
                if weapon.stabs {
                    self.wake_witnesses(player, victim, shot);
                }
                self.hurt(victim, Some(player), Some(shot));
            }
        }
        if !in_turn || nth > 0 {
            let rules = self.rules;
            let last = weapon.missiles.len() as i32 - 1;
            for (place, kind) in (0..).zip(weapon.missiles.iter().filter_map(|name| rules.missile(name))) {
                let turn = Angle(((last - 2 * place) * (AIM_SWEEP as i32 / 2)) as u32);
                self.fire_missile(player, kind, angle + turn, slope, cause);
            }
        }
    }

    /// Strife's `P_DoPunchAlert`: in a quiet sector, the guards who see a stabbing wake. Nothing is marked.
    fn wake_witnesses(&mut self, player: usize, victim: usize, stab: EventId) {
        let sector = self.things[victim].sector;
        if self.things[victim].activity != Activity::Idle
            || self.things[victim].kind.pace == 0
            || self.heard(sector).is_some()
        {
            return;
        }
        for guard in 0..self.things.len() {
            let actor = &self.things[guard];
            let on_watch =
                actor.is(ActorFlag::Guard) && actor.activity == Activity::Idle && actor.sector == sector;
            let sees = |other: usize| self.sees(actor.figure(), self.things[other].figure());
            if guard != victim && !actor.gone && on_watch && (sees(player) || sees(victim)) {
                self.rouse(guard, Target::Thing(self.things[player].id), Waking::Witnessed, Some(stab));
            }
        }
    }
}
