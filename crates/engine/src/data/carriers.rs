//! Boom's scrollers, pushers and friction, as the control lines define them.

use noisebox_map::{Fixed, LineId, Point, SectorId};
use noisebox_rules::{Effect, GameOption};
use noisebox_scenario::limits;

use super::LevelData;

/// One control line's effect on one sector.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub line: LineId,
    pub sector: SectorId,
    pub effect: Effect,
    pub vector: Point,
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
        for &(line, special) in &data.specials {
            let Some(effect) = special.map(|special| special.effect) else { continue };
            let pushes_by_touch = match effect {
                Effect::Scroll { carries, .. } => carries,
                Effect::Friction => true,
                Effect::Wind | Effect::Current => data.info.rules.has(GameOption::AllowPushers),
                Effect::PointForce => false,
                _ => continue,
            };
            for sector in data.tagged_sectors(data.map[line].tag) {
                if carriers.all.len() == limits::MAX_CARRIERS {
                    return Self { is_truncated: true, ..carriers };
                }
                if pushes_by_touch {
                    carriers.by_sector[sector.index()].push(carriers.all.len());
                }
                let vector = data.line(line).ray.delta;
                carriers.all.push(Carrier { line, sector, effect, vector });
            }
        }
        carriers
    }
}

impl Carrier {
    /// What a friction line's length stands for. MBF keeps it within limits.
    pub fn friction(&self, is_limited: bool) -> Friction {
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
