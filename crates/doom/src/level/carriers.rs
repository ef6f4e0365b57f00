//! What belts, wind, currents and point sources do each tic (`T_Scroll`, `T_Pusher`).

use noisebox_events::{EventId, Limit, Subject, What};
use noisebox_map::{Angle, Fixed, LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Effect, PUSH_FLAG, Response, SectorEffect};
use noisebox_scenario::limits;

use super::layout::Layout;
use super::{ForceKind, Level};

/// A belt's push is this share of its flat's speed: 3/32.
pub(super) const CARRY_FACTOR: Fixed = Fixed(6144);
/// A thing that has not been pushed for this long counts as newly carried the next time.
const CARRY_MEMORY: u32 = 35;
const PUSHER: i32 = 5001;
const PULLER: i32 = 5002;

/// One of Boom's control lines, at work on one sector.
#[derive(Clone, Copy)]
pub(super) struct Carrier {
    pub line: LineId,
    pub sector: SectorId,
    pub effect: Effect,
    pub vector: Point,
    /// Whether the sector has the flag that pushers need.
    pub enabled: bool,
}

#[derive(Default)]
pub(super) struct Carriers {
    pub all: Vec<Carrier>,
    /// For each sector, those in `all` that push the things touching it.
    by_sector: Vec<Vec<usize>>,
    /// Whether the map has more than are simulated.
    is_cut_short: bool,
}

/// What changes about a carrier.
#[derive(Clone, Default)]
pub(super) struct Belt {
    /// The control sector's floor plus ceiling when it last ran.
    control: Fixed,
    /// This tic's push and movement of the flat. An accelerative belt adds to them.
    pub push: Point,
    pub flow: Point,
    pub flat_offset: Point,
    /// A point source's thing, where it started, and whether it pushes.
    pub source: Option<(ThingId, Point, bool)>,
}

impl Belt {
    pub fn digest(&self, feed: &mut dyn FnMut(u32)) {
        for part in [self.push.x, self.push.y, self.flat_offset.x, self.flat_offset.y] {
            feed(part.0 as u32);
        }
    }
}

impl Carriers {
    pub fn find(layout: &Layout) -> Self {
        let mut carriers = Self { by_sector: vec![Vec::new(); layout.map.sectors.len()], ..Self::default() };
        for &(line, special) in &layout.specials {
            let Some(effect) = special.map(|special| special.effect) else { continue };
            let by_touch = match effect {
                Effect::Scroll { carries, .. } => carries,
                Effect::Wind | Effect::Current => true,
                Effect::PointForce => false,
                _ => continue,
            };
            for sector in layout.tagged(layout.map[line].tag) {
                if carriers.all.len() == limits::MAX_CARRIERS {
                    return Self { is_cut_short: true, ..carriers };
                }
                let enabled =
                    matches!(effect, Effect::Scroll { .. }) || layout.map[sector].special & PUSH_FLAG != 0;
                if by_touch && enabled {
                    carriers.by_sector[sector.index()].push(carriers.all.len());
                }
                carriers.all.push(Carrier {
                    line,
                    sector,
                    effect,
                    vector: layout.edge(line).ray.delta,
                    enabled,
                });
            }
        }
        carriers
    }
}

impl Carrier {
    /// A wind's or current's push, at full or half strength.
    pub fn pressure(&self, halved: bool) -> Point {
        let part = |length: Fixed| Fixed((length.floor() >> u32::from(halved)) * 512);
        Point::new(part(self.vector.x), part(self.vector.y))
    }

    /// A point source's strength, in whole units. It reaches twice as far.
    pub fn magnitude(&self) -> i32 {
        Point::new(Fixed(self.vector.x.floor()), Fixed(self.vector.y.floor())).rough_length().0
    }

    /// A point source's force on a thing at this offset from it.
    pub fn force_at(&self, offset: Point, inverse_square: bool) -> Fixed {
        let linear = (self.magnitude() - (offset.rough_length().floor() >> 1)) * 256;
        if linear <= 0 || !inverse_square {
            return Fixed(linear.max(0));
        }
        let [u, v] = [offset.x, offset.y].map(|part| i64::from(part.floor()));
        Fixed(((i64::from(self.magnitude()) << 23) / (u * u + v * v + 1)) as i32)
    }
}

impl Level {
    pub(super) fn start_carriers(&mut self) {
        if self.layout.carriers.is_cut_short {
            self.reach(Limit::Carriers);
        }
        // A sector's last source is the one that counts.
        let mut sources = vec![None; self.heights.len()];
        for source in self.things().filter(|thing| matches!(thing.kind.number, Some(PUSHER | PULLER))) {
            sources[source.sector.index()] = Some(source);
        }
        let belt = |carrier: &Carrier| Belt {
            control: self.control_of(carrier),
            source: sources[carrier.sector.index()]
                .map(|source| (source.id, source.at, source.kind.number == Some(PUSHER))),
            ..Belt::default()
        };
        self.belts = self.layout.carriers.all.iter().map(belt).collect();
    }

    fn control_of(&self, carrier: &Carrier) -> Fixed {
        let heights = self.heights[self.layout.edge(carrier.line).front.index()];
        heights.floor + heights.ceiling
    }

    /// Pushes only add to momentum, so their order among themselves does not matter.
    pub(super) fn run_carriers(&mut self) {
        if self.belts.is_empty() {
            return;
        }
        let layout = self.layout.clone();
        for (index, carrier) in layout.carriers.all.iter().enumerate() {
            match carrier.effect {
                Effect::Scroll { drive, .. } => self.run_scroller(index, carrier, drive),
                Effect::PointForce if carrier.enabled => self.run_point_source(index, carrier),
                _ => {}
            }
        }
        for thing in 0..self.things.len() {
            let actor = &mut self.things[thing];
            if actor.gone || !actor.flags.is_disjoint(ActorFlag::NoSector | ActorFlag::NoClip) {
                continue;
            }
            let touching = actor.touching.take().unwrap_or_else(|| {
                let mut sectors = Vec::new();
                for sector in layout.touched(actor.at, actor.radius, actor.sector, &self.work) {
                    if !layout.carriers.by_sector[sector.index()].is_empty()
                        && !self.work.over(&sectors).contains(&sector)
                    {
                        sectors.push(sector);
                    }
                }
                sectors
            });
            for &index in touching.iter().flat_map(|sector| &layout.carriers.by_sector[sector.index()]) {
                if !self.work.spend(1) {
                    return;
                }
                let carrier = &layout.carriers.all[index];
                if let Some((push, kind)) = self.push_on(thing, index, carrier) {
                    self.carry(thing, push, kind, carrier.sector, Some(carrier.line));
                }
            }
            self.things[thing].touching = Some(touching);
        }
    }

    fn run_scroller(&mut self, index: usize, carrier: &Carrier, response: Response) {
        let control = self.control_of(carrier);
        let belt = &mut self.belts[index];
        let change = control - std::mem::replace(&mut belt.control, control);
        let scale = if response == Response::Constant { Fixed::ONE } else { change };
        if response != Response::Accelerative {
            (belt.push, belt.flow) = (Point::ZERO, Point::ZERO);
        }
        belt.flow += (carrier.vector >> 5).times(scale);
        belt.push += (carrier.vector >> 5).times(CARRY_FACTOR).times(scale);
        belt.flat_offset += belt.flow;
    }

    /// What a carrier does to a thing that touches its sector.
    fn push_on(&self, thing: usize, index: usize, carrier: &Carrier) -> Option<(Point, ForceKind)> {
        let (actor, floor) = (&self.things[thing], self.heights[carrier.sector.index()].floor);
        let surface =
            self.layout.water[carrier.sector.index()].map(|model| self.heights[model.index()].floor);
        match carrier.effect {
            Effect::Scroll { .. } => {
                let stands = !actor.is(ActorFlag::NoGravity) && actor.z <= floor;
                let submerged = surface.is_some_and(|surface| surface > floor && actor.z < surface);
                (stands || submerged).then_some((self.belts[index].push, ForceKind::Belt))
            }
            _ if !actor.is(ActorFlag::Player) => None,
            Effect::Current => {
                (actor.z <= surface.unwrap_or(floor)).then(|| (carrier.pressure(false), ForceKind::Current))
            }
            _ => {
                let aloft = actor.z > surface.unwrap_or(actor.floor);
                let under = !aloft && surface.is_some_and(|surface| self.player.eye < surface);
                (!under).then(|| (carrier.pressure(!aloft), ForceKind::Wind))
            }
        }
    }

    /// `PIT_PushThing`.
    fn run_point_source(&mut self, index: usize, carrier: &Carrier) {
        let Some((source, centre, pushes)) = self.belts[index].source else { return };
        let Some(source) = self.thing(source).map(|source| source.figure()) else { return };
        let inverse_square = self.rules.inverse_square_points;
        for thing in 0..self.work.over(&self.things).len() {
            let actor = &self.things[thing];
            let affected = if inverse_square {
                actor.is(ActorFlag::Shootable) || self.is_sentient(thing)
            } else {
                actor.is(ActorFlag::Player)
            };
            if !affected || actor.cell.is_none() || actor.kind.category == Category::Runner {
                continue;
            }
            let force = carrier.force_at(actor.at - centre, inverse_square);
            if force > Fixed::ZERO && self.sees(actor.figure(), source) {
                let (turn, kind) = if pushes {
                    (Angle::WEST, ForceKind::PointPush)
                } else {
                    (Angle::EAST, ForceKind::PointPull)
                };
                let push = ((centre - actor.at).bearing() + turn).times(force);
                self.carry(thing, push, kind, carrier.sector, Some(carrier.line));
            }
        }
    }

    /// Adds a carrier's push, and records the start of a ride.
    pub(super) fn carry(
        &mut self,
        thing: usize,
        push: Point,
        by: ForceKind,
        sector: SectorId,
        line: Option<LineId>,
    ) {
        if push == Point::ZERO {
            return;
        }
        let event = self.carried_by(thing).unwrap_or_else(|| {
            let what = What::Carried { kind: self.things[thing].kind.label, by: by.label() };
            let subject = Subject { sector: Some(sector), line, ..self.about(thing) };
            self.log.record(what, subject, self.things[thing].origin)
        });
        self.things[thing].momentum += push;
        self.things[thing].carried = Some((event, self.clock));
    }

    /// The start of the ride that a thing is on.
    pub(super) fn carried_by(&self, thing: usize) -> Option<EventId> {
        self.things[thing].carried.filter(|last| self.clock - last.1 <= CARRY_MEMORY).map(|last| last.0)
    }

    /// Strife's `A_ZombieInSpecialSector`, which also kills on any ordinary floor.
    pub(super) fn drift(&mut self, thing: usize, cause: Option<EventId>) {
        let (z, sector) = (self.things[thing].z, self.things[thing].sector);
        if z != self.heights[sector.index()].floor {
            return;
        }
        if let Some(SectorEffect::Current { angle, thrust }) = self.layout.effects[sector.index()] {
            self.carry(thing, angle.times(thrust), ForceKind::Current, sector, None);
        } else if self.layout.map[sector].special <= 15 && self.things[thing].is(ActorFlag::Shootable) {
            self.things[thing].health -= 999;
            if self.things[thing].health <= 0 {
                self.kill(thing, cause);
            }
        }
    }
}
