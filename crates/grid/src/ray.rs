//! The fast form of an echo. On a flat grid of air and rock, all of a sound's echoes are equally loud, and where
//! one goes next depends only on its square and heading. So that is worked out once, and then looked up.

use crate::heading::{self, COMPASS, Heading, LEVEL, STAY};
use crate::level::Strength;
use crate::parts::{Echo, Front};
use crate::sheet::{AREA, FIRST_DOUBLE, HAS_EFFECT, MOVES, SOFT, Sheets, Spot, key_of, region_of};
use crate::step::Stepper;
use crate::{Cell, Region};

/// An echo's square and level heading.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ray(u32);

/// What rays do in each square.
#[derive(Clone, Default)]
pub struct Turns {
    /// By spot: one more than a bit for each of the square's eight open steps and four open double steps.
    shapes: Vec<u16>,
    /// By shape and heading: a row of `MOVES` times 8, plus the new heading as a ray has it.
    by_shape: Vec<[u8; 8]>,
}

/// The shape of a square that is not worked out yet, or is near more than air and rock.
const UNKNOWN: u16 = 0;
const SHAPES: usize = (1 << 12) + 1;

impl Turns {
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }
}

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
            if !self.learn(ray.spot()) {
                strayed.push(Echo { spot: ray.spot(), strength, heading: ray.heading() });
                self.next.rays.swap_remove(done);
            }
        }
        self.sheets.sums.add(self.next.rays[first..].iter().map(|ray| (ray.spot(), level)));
    }

    /// Works out a square's shape, and says whether every ray leaves it unchanged.
    #[cold]
    fn learn(&mut self, spot: Spot) -> bool {
        let (steps, sheets) = (self.sheets.steps(spot), &mut *self.sheets);
        let (mut shape, mut flags) = (0, if steps & LEVEL == LEVEL { 0 } else { steps & SOFT });
        flags |= steps & HAS_EFFECT;
        for (point, heading) in
            COMPASS.into_iter().enumerate().filter(|(_, heading)| steps >> heading & 1 == 1)
        {
            let next = sheets.beside(spot, heading, self.terrain);
            shape |= 1 << point;
            flags |= sheets.steps(next) & HAS_EFFECT;
            if point % 2 == 0 && sheets.steps(next) >> heading & 1 == 1 {
                let far = sheets.beside(next, heading, self.terrain);
                shape |= 256 << (point / 2);
                flags |= sheets.steps(far) & HAS_EFFECT;
            }
        }
        if flags != 0 {
            return false;
        }
        let Turns { shapes, by_shape } = &mut sheets.turns;
        shapes.resize(sheets.all.len() * AREA, UNKNOWN);
        by_shape.resize(SHAPES, [0; 8]);
        shapes[spot.0 as usize] = shape + 1;
        let turns = &mut by_shape[usize::from(shape + 1)];
        if *turns == [0; 8] {
            *turns = COMPASS.map(|heading| turn(heading, steps, shape >> 8));
        }
        true
    }
}

/// A ray's turn, given its square's open steps and a bit for each open double step.
fn turn(heading: Heading, steps: u32, doubles: u16) -> u8 {
    let (facts, point) = (heading::facts(heading), |heading| Ray::new(Spot(0), heading).0 as u8);
    if steps >> heading & 1 == 1 {
        return heading << 3 | point(heading);
    }
    let [along, after] = facts.bounce[heading::axes_of(facts.axes & !steps)];
    let side = point(along) / 2;
    let is_double = along != STAY && doubles >> side & 1 == 1;
    (if is_double { FIRST_DOUBLE + side } else { along }) << 3 | point(after)
}

impl Sheets {
    /// Moves rays on until one whose turn is unknown, and returns how many it moved.
    #[inline(never)]
    fn follow_turns(&self, rays: &mut [Ray]) -> usize {
        let (shapes, by_shape, links) = (&self.turns.shapes[..], &self.turns.by_shape[..], &self.links[..]);
        for (done, ray) in rays.iter_mut().enumerate() {
            let Some(&shape @ 1..) = shapes.get(ray.spot().0 as usize) else { return done };
            let turn = by_shape[usize::from(shape)][ray.0 as usize % 8];
            let [local, toward] = MOVES[usize::from(turn >> 3)][ray.spot().local()];
            // Working the shape out has made this link.
            let index = links[ray.spot().sheet() as usize][usize::from(toward & 31)];
            *ray = Ray(Spot::new(index, local).0 << 3 | u32::from(turn & 7));
        }
        rays.len()
    }

    /// Forgets the shapes that depend on a region: a bounce goes two squares.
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
                self.turns.shapes.get_mut(first..last + 1).unwrap_or_default().fill(UNKNOWN);
            }
        }
    }
}
