//! The grid in the world: emitting sounds onto it, and waking the things that hear them.

use noisebox_acoustics::{Heard, Loudness, Presence, Preview};
use noisebox_doom::{Actor, Target};
use noisebox_events::{Event, EventId, Limit, Origin, SoundSource, Subject, Unheard, What};
use noisebox_map::{Fixed, Point};
use noisebox_rules::{ActorFlag, ActorType, Category};
use noisebox_scenario::WakeBy;

use super::stealth::name_sound;
use super::{State, World};

/// A sound that may still be on the grid, and the target that it gives a monster that hears it.
#[derive(Clone, Copy)]
pub(super) struct LiveSound {
    event: EventId,
    at: Point,
    z: Fixed,
    origin: Origin,
    /// Its position among the named sounds.
    named: Option<usize>,
    /// Whether it is a door that a guard works.
    is_guards_own: bool,
}

impl World {
    /// What a sound or a footstep is called, with its loudness and height.
    #[doc(hidden)]
    pub fn sound_of(&self, event: &Event) -> Option<(Origin, Loudness, Fixed)> {
        let (source, volume, z) = match event.what {
            What::Sound { source, volume, z } => (source, volume, z),
            What::Footstep { sound, volume, z } if !sound.dropped => (SoundSource::Footstep, volume, z),
            _ => return None,
        };
        let label =
            |id| self.state.level.thing(id).map_or("thing", |actor| self.state.level.type_of(actor).label);
        let maker = event.subject.thing.map(|id| (label(id), id));
        let named = event.sound_name().and_then(|name| self.scenario.grid.sound(name));
        let loudness = named.map_or(volume.into(), |sound| sound.loudness(None).with_volume(volume));
        Some((Origin { source, maker, time: event.time }, loudness, z))
    }

    /// A grid of its own to try sounds in.
    #[doc(hidden)]
    pub fn preview(&self) -> Preview {
        Preview::new(self.scenario.map.clone(), self.space.clone(), &self.scenario.grid)
            .expect("the world's own grid has these settings")
    }

    /// Updates the grid with the current positions of doors, lifts and bodies.
    pub(super) fn sync_grid(&mut self) {
        let (State { level, log, .. }, blocks) = (&mut self.state, self.space.blocks());
        // Finding a body's square looks at the lines around it.
        let lines_around = |actor: &Actor| {
            let [column, row] = blocks.cell_of(actor.at);
            blocks.lines_in(column, row).len()
        };
        let work = level.things().map(|actor| 4 + lines_around(actor)).sum::<usize>() + level.heights().len();
        if !level.spend_work(work, log) {
            return self.acoustics.clear_bodies();
        }
        let wakes = self.scenario.settings.wake_by == WakeBy::Grid;
        self.acoustics.follow(level.heights());
        self.acoustics.set_bodies(level.things().filter_map(|actor| {
            let body = level.source(actor).and_then(|thing| thing.body.as_ref());
            let kind = level.type_of(actor);
            let listens = kind.category == Category::Creature || body.is_some() || (wakes && kind.has_ears());
            let ears = listens && actor.activity != noisebox_doom::Activity::Dead;
            let &Actor { id: thing, at, z, radius, height, .. } = actor;
            (ears || actor.flags.contains(ActorFlag::Solid)).then_some(Presence {
                thing,
                at,
                z,
                radius,
                height,
                body,
                ears,
            })
        }));
    }

    /// Puts the next new sound on the grid, and returns true if there was none.
    pub(super) fn emit_sound(&mut self) -> bool {
        while let Some(event) = self.state.log.fresh.get(self.pending.next_event) {
            self.pending.next_event += 1;
            let (id, subject) = (event.id, event.subject);
            let named =
                self.scenario.grid.sounds.iter().position(|sound| Some(&*sound.name) == event.sound_name());
            let Some((origin @ Origin { source, .. }, loudness, z)) = self.sound_of(event) else { continue };
            let Some(at) = subject.at else { continue };
            if !std::mem::replace(&mut self.pending.is_synced, true) {
                self.sync_grid();
            }
            if self.state.level.has_stopped() {
                break;
            }
            if !self.acoustics.prepare() {
                self.pending.next_event -= 1;
                return false;
            }
            match self.acoustics.emit(at, z, loudness, id.0) {
                Ok(()) if loudness.volume == 0 => {}
                Ok(()) => {
                    let sounds = &mut self.state.sounds;
                    if sounds.len() > 2 * self.acoustics.live_sounds() {
                        let mut live = self.acoustics.live_tags().peekable();
                        sounds.retain(|sound| live.next_if_eq(&sound.event.0).is_some());
                    }
                    let is_guards_own = source == SoundSource::Door
                        && subject.sector.is_some_and(|door| self.state.stealth.works(door));
                    sounds.push(LiveSound { event: id, at, z, origin, named, is_guards_own });
                    let level = &self.state.level;
                    if let Some(actor) = subject.thing.and_then(|thing| level.thing(thing))
                        && let Some(emission) = level.source(actor).and_then(|thing| thing.emits.as_ref())
                        && source == SoundSource::Emitter
                    {
                        self.acoustics.repeats(actor.id, emission.every);
                    }
                }
                // A shut door or a missile inside a wall makes no sound, and that is not reported.
                Err(Unheard::NoAir) if !matches!(source, SoundSource::Noise | SoundSource::Emitter) => {}
                Err(why) => drop(self.state.log.record(What::SoundLost(why), subject, Some(id))),
            }
            return false;
        }
        true
    }

    /// Does a piece of the grid's step, and returns whether that was the last.
    pub(super) fn step_grid(&mut self) -> bool {
        let wakes = self.scenario.settings.wake_by == WakeBy::Grid;
        let State { log, level, sounds, stealth, .. } = &mut self.state;
        let Some(heard) = self.acoustics.step_some() else { return false };
        let find =
            |tag| sounds.binary_search_by_key(&tag, |sound| sound.event.0).ok().map(|found| sounds[found]);
        for &heard in heard {
            let thing = match heard {
                Heard::Noticed { thing, .. } | Heard::Ears { thing, .. } => thing,
                Heard::CutShort { tag } => {
                    if let Some(LiveSound { event, at, origin, .. }) = find(tag) {
                        let subject = Subject {
                            thing: origin.maker.map(|maker| maker.1),
                            at: Some(at),
                            ..Subject::default()
                        };
                        log.record(What::SoundCutShort(origin), subject, Some(event));
                    }
                    continue;
                }
            };
            let Some(actor) = level.thing(thing) else { continue };
            let &ActorType { label: kind, category, .. } = level.type_of(actor);
            let subject =
                Subject { thing: Some(thing), sector: Some(actor.sector), at: Some(actor.at), line: None };
            match heard {
                Heard::CutShort { .. } => {}
                Heard::Ears { state, tag, .. } => {
                    log.record(What::EarsChanged { kind, state }, subject, tag.map(EventId));
                }
                // Once a monster is awake, what else it hears changes nothing.
                Heard::Noticed { .. }
                    if category == Category::Monster && actor.activity != noisebox_doom::Activity::Idle => {}
                Heard::Noticed { level: loudness, from, tag, .. } => {
                    let Some(LiveSound { event, at, z, origin, named, is_guards_own }) = find(tag) else {
                        continue;
                    };
                    if is_guards_own && stealth.is_guard(thing) {
                        continue;
                    }
                    let noticed = log.record(
                        What::Noticed { kind, level: loudness, from, sound: origin },
                        subject,
                        Some(event),
                    );
                    if let Some(named) = named {
                        name_sound(log, log.fresh.len() - 1, &self.scenario.grid.sounds[named].name);
                    }
                    if stealth.is_guard(thing) {
                        stealth.notice(subject, at, from, noticed, log);
                    } else if wakes || category == Category::Creature {
                        let targets_maker =
                            matches!(origin.source, SoundSource::Weapon | SoundSource::Footstep);
                        let maker =
                            origin.maker.filter(|_| targets_maker).map(|(_, maker)| Target::Thing(maker));
                        level.wake(thing, maker.unwrap_or(Target::Place { at, z }), Some(noticed), log);
                    }
                }
            }
        }
        for (is_reached, limit) in [
            (self.acoustics.cut_short() > 0, Limit::SoundSquares),
            (self.acoustics.has_dropped_bodies(), Limit::BodySquares),
            (self.acoustics.is_coverage_full(), Limit::Coverage),
        ] {
            if is_reached {
                level.report_limit(limit, log);
            }
        }
        true
    }
}
