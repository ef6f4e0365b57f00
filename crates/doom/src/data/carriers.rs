//! Boom's scrollers and pushers, as the control lines define them.

use noisebox_map::{Fixed, LineId, Point, SectorId};
use noisebox_rules::{Effect, PUSH_FLAG};
use noisebox_scenario::limits;

use super::LevelData;

/// One control line's effect on one sector.
#[derive(Clone, Copy)]
pub struct Carrier {
    pub line: LineId,
    pub sector: SectorId,
    pub effect: Effect,
    pub vector: Point,
    /// False for a pusher whose sector lacks the push flag.
    pub enabled: bool,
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
                Effect::Wind | Effect::Current => true,
                Effect::PointForce => false,
                _ => continue,
            };
            for sector in data.tagged_sectors(data.map[line].tag) {
                if carriers.all.len() == limits::MAX_CARRIERS {
                    return Self { is_truncated: true, ..carriers };
                }
                let enabled =
                    matches!(effect, Effect::Scroll { .. }) || data.map[sector].special & PUSH_FLAG != 0;
                if pushes_by_touch && enabled {
                    carriers.by_sector[sector.index()].push(carriers.all.len());
                }
                let vector = data.line(line).ray.delta;
                carriers.all.push(Carrier { line, sector, effect, vector, enabled });
            }
        }
        carriers
    }
}

impl Carrier {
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
