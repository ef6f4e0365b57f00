//! The fast form of an echo. On a flat grid of air and rock, all of a sound's echoes are equally loud, and where
//! one goes next depends only on its square and heading. So that is worked out once, and then looked up.

use crate::heading::{self, COMPASS, Heading};
use crate::level::Strength;
use crate::parts::{Echo, Front};
use crate::sheet::{AREA, HAS_EFFECT, MOVES, SOFT, Sheets, Spot, cell_of, displacement, key_of, region_of};
use crate::step::Stepper;
use crate::{Cell, Region};

/// An echo's square and level heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ray(u32);

/// A turn is a row of `MOVES` times 8, plus the new heading as a ray has it. This one is not worked out yet, or
/// not that simple; no level move has row 0.
const UNKNOWN: u8 = 0;

impl Ray {
    /// The heading must be level.
    pub fn new(spot: Spot, heading: Heading) -> Self {
        // The inverse of `COMPASS`, from heading 9 on, three bits each.
        Self(spot.0 << 3 | 0o123_004_765 >> (3 * (heading - 9)) & 7)
    }

    pub fn spot(self) -> Spot {
        Spot(self.0 >> 3)
    }

    pub fn heading(self) -> Heading {
        COMPASS[self.0 as usize % 8]
    }
}

impl Stepper<'_> {
    /// Adds a ray to `next` for each step of a plane's front that meets a wall.
    pub fn strike_rays(&mut self, front: &[Front]) {
        for &Front { spot, strays, .. } in front {
            let closed = heading::tries(strays) & !self.sheets.steps(spot);
            self.next.rays.extend(heading::each(closed).map(|heading| Ray::new(spot, heading)));
        }
    }

    /// Moves on the rays at the end of `next`, from `first`. Those that meet more than air and rock are left
    /// where they are and become ordinary echoes, in `strayed`.
    pub fn turn(&mut self, first: usize, strength: Strength, strayed: &mut Vec<Echo>) {
        let level = strength.less(self.settings.loss).level();
        let mut done = first;
        loop {
            done += self.sheets.follow_turns(&mut self.next.rays[done..]);
            let Some(&ray) = self.next.rays.get(done) else { break };
            if !self.learn(ray) {
                strayed.push(Echo { spot: ray.spot(), strength, heading: ray.heading() });
                self.next.rays.swap_remove(done);
            }
        }
        self.sheets.sums.add(self.next.rays[first..].iter().map(|ray| (ray.spot(), level)));
    }

    /// Works out where a ray goes, and says whether it gets there unchanged.
    #[cold]
    fn learn(&mut self, ray: Ray) -> bool {
        let echo = Echo { spot: ray.spot(), strength: Strength::FULL, heading: ray.heading() };
        let steps = self.sheets.steps(echo.spot);
        let after = match steps >> echo.heading & 1 {
            1 => Echo { spot: self.sheets.beside(echo.spot, echo.heading, self.terrain), ..echo },
            _ if steps & SOFT != 0 => return false,
            _ => self.bounce(echo),
        };
        if after.strength != echo.strength || self.sheets.steps(after.spot) & HAS_EFFECT != 0 {
            return false;
        }
        let [from, to] = [echo.spot, after.spot].map(|spot| cell_of(self.sheets[spot].key, spot.local()));
        let moved = [to[0] - from[0], to[1] - from[1], 0];
        let Some(row) = (9..MOVES.len()).find(|&row| displacement(row) == moved) else { return false };
        self.sheets.turns.resize(self.sheets.all.len() * AREA * 8, UNKNOWN);
        self.sheets.turns[ray.0 as usize] =
            (row as u8) << 3 | Ray::new(after.spot, after.heading).0 as u8 & 7;
        true
    }
}

impl Sheets {
    /// Moves rays on until one whose turn is unknown, and returns how many it moved.
    #[inline(never)]
    fn follow_turns(&self, rays: &mut [Ray]) -> usize {
        let (turns, links) = (&self.turns[..], &self.links[..]);
        for (done, ray) in rays.iter_mut().enumerate() {
            let Some(&turn @ 1..) = turns.get(ray.0 as usize) else { return done };
            let [local, toward] = MOVES[usize::from(turn >> 3)][ray.spot().local()];
            // Working the turn out has made this link.
            let index = links[ray.spot().sheet() as usize][usize::from(toward & 31)];
            *ray = Ray(Spot::new(index, local).0 << 3 | u32::from(turn & 7));
        }
        rays.len()
    }

    /// Forgets the turns that may cross a region: a bounce goes two squares.
    pub fn forget_turns(&mut self, region: Region) {
        let Some(region) = region.grown().grown().overlap(self.bounds).filter(|_| !self.turns.is_empty())
        else {
            return;
        };
        let sheet_of = |[x, y, z]: Cell| [x >> 4, y >> 4, z];
        for [x, y, z] in (Region { min: sheet_of(region.min), max: sheet_of(region.max) }).cells() {
            let Some(corner) = self.find([x << 4, y << 4, z]) else { continue };
            let Some(Region { min, max }) = region.overlap(region_of(self[corner].key)) else { continue };
            for y in min[1]..=max[1] {
                let [first, last] =
                    [min[0], max[0]].map(|x| corner.0 as usize + usize::from(key_of([x, y, z]).1));
                self.turns.get_mut(first * 8..last * 8 + 8).unwrap_or_default().fill(UNKNOWN);
            }
        }
    }
}
