//! Scrollers, pushers and friction, as the control lines and UDMF's sector fields define them.

use noisebox_map::{Fixed, LineId, Point, SectorId, ThingId};
use noisebox_rules::{Effect, GameOption, Plane, Response, Special};
use noisebox_scenario::limits;

use super::LevelData;

/// The editor numbers of the point sources.
pub const PUSHER: i32 = 5001;
pub const PULLER: i32 = 5002;

/// One control line's effect on one sector, or one that the sector has by itself.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub line: Option<LineId>,
    pub sector: SectorId,
    pub effect: Effect,
    pub vector: Point,
    /// Whether a belt carries objects, players and monsters.
    pub carries: [bool; 3],
    /// ZDoom: the point source that it names by id.
    pub source: Option<ThingId>,
}

/// How a floor holds a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Friction {
    /// The share of its momentum that a thing keeps in a tic.
    pub kept: Fixed,
    /// The raw thrust of one unit of a player's input.
    pub thrust: i32,
}

impl Friction {
    pub const NORMAL: Self = Self { kept: Fixed(0xe800), thrust: 2048 };
    /// ZDoom's sector type 79.
    const ICE: Self = Self { kept: Fixed(0xf900), thrust: 617 };

    pub fn is_normal(self) -> bool {
        self.kept == Self::NORMAL.kept
    }

    pub fn is_ice(self) -> bool {
        self.kept > Self::NORMAL.kept
    }
}

impl Default for Friction {
    fn default() -> Self {
        Self::NORMAL
    }
}

#[derive(Default)]
pub struct Carriers {
    pub all: Vec<Carrier>,
    /// For each sector, the indices of the carriers that push the things touching it.
    pub by_sector: Vec<Vec<usize>>,
    /// Whether the map has more than the limit allows.
    pub is_truncated: bool,
}

impl Carriers {
    pub(super) fn find(data: &LevelData) -> Self {
        let mut carriers = Self { by_sector: vec![Vec::new(); data.map.sectors.len()], ..Self::default() };
        let of_lines = data.specials.iter().filter_map(|&(line, special)| {
            Some(of_line(data, Carrier::of_line(data, line, special?)?, special?))
        });
        for carrier in
            of_lines.flatten().chain(data.map.sector_ids().flat_map(|sector| of_sector(data, sector)))
        {
            if carriers.all.len() == limits::MAX_CARRIERS {
                return Self { is_truncated: true, ..carriers };
            }
            let pushes_by_touch = match carrier.effect {
                Effect::Scroll { carries, .. } => carries,
                Effect::Wind | Effect::Current => data.info.rules.has(GameOption::AllowPushers),
                effect => effect == Effect::Friction,
            };
            if pushes_by_touch {
                carriers.by_sector[carrier.sector.index()].push(carriers.all.len());
            }
            carriers.all.push(carrier);
        }
        carriers
    }
}

/// A copy of a line's carrier for each sector that it tags, or each point source that it names.
fn of_line(data: &LevelData, carrier: Carrier, special: Special) -> Vec<Carrier> {
    let (map, tag) = (&data.map, special.tag.unwrap_or_default());
    if !special.names_things {
        return data.tagged_sectors(tag).map(|sector| Carrier { sector, ..carrier }).collect();
    }
    let is_named = |&thing: &ThingId| {
        map[thing].tag == tag
            && tag != 0
            && matches!(data.info.kind_or_inert(&map[thing].kind).stock_number, Some(PUSHER | PULLER))
    };
    let at_source = |thing: ThingId| {
        Some(Carrier { sector: data.space.sector_at(map, map[thing].at)?, source: Some(thing), ..carrier })
    };
    map.thing_ids().filter(is_named).filter_map(at_source).collect()
}

fn of_sector(data: &LevelData, sector: SectorId) -> impl Iterator<Item = Carrier> {
    let rules = &data.info.rules;
    let ice = Carrier {
        line: None,
        sector,
        effect: Effect::Friction,
        vector: Point::ZERO,
        carries: [true; 3],
        source: None,
    };
    let belt = rules.sector_scroller(&data.map[sector]).map(|scroller| {
        let (flat, carries) = (scroller.moves_flat.then_some(Plane::Floor), scroller.carries.contains(&true));
        let effect = Effect::Scroll { flat, carries, drive: Response::Constant };
        Carrier { effect, vector: scroller.vector, carries: scroller.carries, ..ice }
    });
    belt.into_iter().chain(rules.has_icy_type(&data.map[sector]).then_some(ice))
}

impl Carrier {
    /// A control line's carrier, in sector 0.
    pub fn of_line(data: &LevelData, line: LineId, Special { effect, .. }: Special) -> Option<Self> {
        use Effect::{Current, Friction, PointForce, Scroll, Wind};
        matches!(effect, Scroll { .. } | Friction | Wind | Current | PointForce).then(|| {
            let vector = data.info.rules.carrier_vector(&data.map[line]).unwrap_or(data.line(line).ray.delta);
            Self { line: Some(line), sector: SectorId(0), effect, vector, carries: [true; 3], source: None }
        })
    }

    /// What a friction line's length stands for. MBF keeps it within limits.
    pub fn friction(&self, is_limited: bool) -> Friction {
        if self.line.is_none() {
            return Friction::ICE;
        }
        let kept = 53_248 + 7864 * self.vector.rough_length().floor() / 128;
        let thrust = if kept > Friction::NORMAL.kept.0 {
            (65_682 - kept) * 112 / 344
        } else {
            (kept - 56_116) * 10 / 128
        };
        match is_limited {
            true => Friction { kept: Fixed(kept.clamp(0, 65_536)), thrust: thrust.max(32) },
            false => Friction { kept: Fixed(kept), thrust },
        }
    }

    /// A wind's or current's push, at full or half strength.
    pub fn constant_push(&self, halved: bool) -> Point {
        let part = |length: Fixed| Fixed((length.floor() >> u32::from(halved)) * 512);
        Point::new(part(self.vector.x), part(self.vector.y))
    }

    /// A point source's strength, in whole units. Its radius is twice this.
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
