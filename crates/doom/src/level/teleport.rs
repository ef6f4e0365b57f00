//! Teleports of every kind.

use noisebox_events::{SoundSource, What};
use noisebox_map::{Angle, Fixed, Point};
use noisebox_rules::{ActorFlag, Refusal, Special, Stomping, TELEPORT_DESTINATION, Teleport};

use super::triggers::Attempt;
use super::{Level, volume};

/// How long the player's controls are ignored after a noisy teleport.
const FREEZE_TICS: u32 = 18;

/// Where a teleport leads.
struct Arrival {
    at: Point,
    /// The new facing, or for Boom's silent kinds how far the thing is turned.
    angle: Angle,
    /// The floor that height is measured from, where it is not simply the one there.
    floor: Option<Fixed>,
}

impl Level {
    pub(super) fn teleport(
        &mut self,
        attempt: Attempt,
        special: Special,
        style: Teleport,
    ) -> Result<(), Refusal> {
        let (thing, actor) = (attempt.thing, &self.things[attempt.thing]);
        if actor.is(ActorFlag::NoTeleport) || actor.is(ActorFlag::Missile) && !self.rules.teleports_missiles {
            return Err(Refusal::MissilesNeverTeleport);
        }
        if attempt.from_behind {
            return Err(Refusal::WrongSide);
        }
        let tag = special.tag.unwrap_or_default();
        let searched = if matches!(style, Teleport::LineToLine { .. }) {
            self.layout.edges.len()
        } else {
            self.things.len()
        };
        self.work.spend(searched);
        let arrival = match style {
            Teleport::LineToLine { reversed } => self.far_line(attempt, tag, reversed),
            _ => self.destination(attempt, tag, style),
        };
        let arrival = arrival.ok_or(Refusal::NoDestination)?;
        let victims = self.occupants(thing, arrival.at)?;
        let fired = Some(self.fire(attempt, special, !special.repeats));
        let audible = style == Teleport::Noisy;
        if audible {
            self.sound(thing, SoundSource::Teleport, volume::TELEPORT, fired);
        }
        let from = self.things[thing].at;
        self.arrive(thing, &arrival, style);
        let teleported = Some(self.tell(thing, fired, |kind| What::Teleported { kind, from }));
        if audible {
            self.sound(thing, SoundSource::Teleport, volume::TELEPORT, teleported);
        }
        victims.into_iter().for_each(|victim| self.kill(victim, teleported));
        if style == (Teleport::Quiet { zombifies: true }) {
            self.drift(thing, teleported);
        }
        Ok(())
    }

    fn arrive(&mut self, thing: usize, arrival: &Arrival, style: Teleport) {
        let altitude = self.things[thing].z - self.things[thing].floor;
        self.set_down(thing, arrival.at);
        let actor = &mut self.things[thing];
        match style {
            Teleport::Silent | Teleport::LineToLine { .. } => {
                actor.z = arrival.floor.unwrap_or(actor.floor) + altitude;
                actor.angle += arrival.angle;
                actor.momentum = actor.momentum.rotated(arrival.angle);
            }
            _ if actor.is(ActorFlag::Missile) => {
                actor.z = (actor.floor + altitude).min(actor.ceiling - actor.height);
                (actor.angle, actor.momentum) = (arrival.angle, arrival.angle.times(actor.kind.speed));
            }
            Teleport::Seamless => {}
            Teleport::Noisy | Teleport::Quiet { .. } => {
                actor.angle = arrival.angle;
                actor.stop();
                if self.player.id == Some(actor.id) {
                    self.player.frozen_for = FREEZE_TICS;
                }
            }
        }
    }

    /// The first destination in the lowest-numbered tagged sector; in Hexen, any thing with the id.
    fn destination(&mut self, attempt: Attempt, tag: i32, style: Teleport) -> Option<Arrival> {
        let (at, facing) = if self.rules.hexen_specials {
            let named = self
                .things()
                .filter(|thing| tag != 0 && self.source(thing).is_some_and(|source| source.tag == tag));
            let spots: Vec<_> = named.map(|thing| (thing.at, thing.angle)).collect();
            spots[(self.random.roll() as usize).checked_rem(spots.len())?]
        } else {
            let spots = self.things().filter(|thing| thing.kind.number == Some(TELEPORT_DESTINATION));
            let spot = spots
                .filter(|spot| self.layout.map[spot.sector].tag == tag)
                .min_by_key(|spot| spot.sector)?;
            (spot.at, spot.angle)
        };
        let turn = self.layout.edge(attempt.line).ray.delta.bearing() - facing + Angle::NORTH;
        Some(Arrival { at, angle: if style == Teleport::Silent { turn } else { facing }, floor: None })
    }

    /// Boom: the same place along the first other two-sided line with the tag.
    fn far_line(&self, attempt: Attempt, tag: i32, reversed: bool) -> Option<Arrival> {
        let (map, actor) = (&self.layout.map, &self.things[attempt.thing]);
        let far = map
            .line_ids()
            .find(|&line| line != attempt.line && map[line].tag == tag && map[line].back.is_some())?;
        let (near, exit) = (self.layout.edge(attempt.line).ray, self.layout.edge(far).ray);
        let offset = actor.at - near.start;
        let along = if near.delta.x.abs() > near.delta.y.abs() {
            offset.x.over(near.delta.x)
        } else {
            offset.y.over(near.delta.y)
        };
        let (along, flip) = if reversed { (Fixed::ONE - along, Angle::EAST) } else { (along, Angle::WEST) };
        let [front, back] = [map[far].front, map[far].back?].map(|sector| self.heights[sector.index()].floor);
        // It must come out on the side that it is heading for, or it would cross this line again at once.
        let behind = reversed || actor.is(ActorFlag::Player) && front < back;
        let mut at = exit.end() - exit.delta.times(along);
        for _ in 0..10 {
            if exit.has_behind(at) == behind {
                break;
            }
            if exit.delta.x.abs() > exit.delta.y.abs() {
                at.y += Fixed(if (exit.delta.x.0 < 0) == behind { -1 } else { 1 });
            } else {
                at.x += Fixed(if (exit.delta.y.0 < 0) == behind { 1 } else { -1 });
            }
        }
        Some(Arrival {
            at,
            angle: flip + exit.delta.bearing() - near.delta.bearing(),
            floor: Some(front.max(back)),
        })
    }

    /// `PIT_StompThing`: those whom the arrival kills, unless one of them stops it.
    fn occupants(&self, thing: usize, at: Point) -> Result<Vec<usize>, Refusal> {
        let actor = &self.things[thing];
        let in_the_way = |&other: &usize| {
            other != thing
                && self.things[other].is(ActorFlag::Shootable)
                && self.things[other].overlaps(at, actor.radius)
        };
        let victims: Vec<_> = self.things_near(actor.bounds_at(at)).filter(in_the_way).collect();
        let stomps = |&victim: &usize| match self.rules.stomping {
            Stomping::Flagged => actor.is(ActorFlag::Stomps),
            _ if actor.is(ActorFlag::Player) => true,
            Stomping::Players => false,
            Stomping::PlayersOrMap30 => self.layout.map.name.eq_ignore_ascii_case("MAP30"),
            Stomping::EitherIsPlayer => self.things[victim].is(ActorFlag::Player),
        };
        if victims.iter().all(stomps) { Ok(victims) } else { Err(Refusal::DestinationOccupied) }
    }
}
