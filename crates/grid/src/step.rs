//! One step of one sound: its front spreads, and its echoes fly.

use crate::heading::{self, ALL, Heading, LEVEL, OF_FACE, STAY};
use crate::level::Strength;
use crate::parts::{Echo, Front, Parts, Peaks, Sound};
use crate::sheet::{PASSES, SOFT, SOLID, Sheets, Spot};
use crate::{Level, Settings, Terrain};

/// The most solid squares in a row that sound gets through.
pub const MAX_THICKNESS: u32 = 4;

/// Lists that are empty between sounds.
#[derive(Clone, Default)]
pub struct Scratch {
    /// The squares that have an entry in `Sheet::arrivals`.
    reached: Vec<Spot>,
    /// Rays whose step is not open, with the step's loss already taken.
    blocked: Vec<Echo>,
}

pub struct Stepper<'a> {
    pub settings: Settings,
    pub terrain: &'a dyn Terrain,
    pub sheets: &'a mut Sheets,
    pub peaks: &'a mut Peaks,
    pub scratch: &'a mut Scratch,
    pub next: &'a mut Parts,
}

impl Stepper<'_> {
    /// Writes what becomes of a sound to `next`, unless it has died away.
    pub fn step(&mut self, sound: &Sound, now: &Parts) {
        let starts = [self.next.fronts.len(), self.next.echoes.len(), self.next.pages.len()];
        let front = &now.fronts[sound.front.clone()];
        if self.settings.echo {
            self.strike(front);
            self.fly(&now.echoes[sound.echoes.clone()]);
            self.bounce_all();
        }
        self.next.pages.extend_from_slice(&now.pages[sound.pages.clone()]);
        self.spread(front);
        self.settle(starts[2]);

        let next = &mut *self.next;
        if next.fronts.len() == starts[0] {
            self.peaks.release(&next.pages[starts[2]..]);
            next.pages.truncate(starts[2]);
            if next.echoes.len() == starts[1] {
                return;
            }
        }
        next.sounds.push(Sound {
            front: starts[0]..next.fronts.len(),
            echoes: starts[1]..next.echoes.len(),
            pages: starts[2]..next.pages.len(),
            ..*sound
        });
    }

    /// Offers each front square's level to the squares around it.
    fn spread(&mut self, front: &[Front]) {
        let headings = if self.sheets.bounds.max[2] == 0 { LEVEL } else { ALL } & !(1 << STAY);
        for part in front {
            let strength = part.strength.less(self.settings.loss);
            if strength.is_gone() {
                continue;
            }
            let steps = self.sheets.steps(part.spot);
            for heading in heading::each(steps & headings & !part.covered) {
                let spot = self.sheets.beside(part.spot, heading, self.terrain);
                let facts = heading::facts(heading);
                // The squares that this one reaches, as headings from the square ahead.
                let covered = steps.rotate_right(u32::from(heading) + 32 - u32::from(STAY)) & facts.behind;
                self.offer(spot, strength, facts.strays, covered);
            }
            if steps & PASSES != 0 {
                for (face, heading) in OF_FACE.into_iter().enumerate() {
                    if steps >> heading & 1 == 0
                        && let Some((spot, strength)) = self.through(part.spot, face, strength)
                    {
                        self.offer(spot, strength, heading::facts(heading).strays, 0);
                    }
                }
            }
        }
    }

    /// Keeps the loudest arrival in a square. Equally loud ones pool their headings.
    #[inline(always)]
    fn offer(&mut self, spot: Spot, strength: Strength, strays: u8, covered: u32) {
        let entered = self.sheets.entering(spot, strength);
        if entered.is_gone() {
            return;
        }
        // Once amplified, it may be louder than what has been in the squares behind it.
        let covered = if entered.is_fresh() == strength.is_fresh() { covered } else { 0 };
        let offered = u64::from(entered.0) << 48 | u64::from(strays) << 32 | u64::from(covered);
        let best = &mut self.sheets[spot].arrivals[spot.local()];
        if *best == 0 {
            self.scratch.reached.push(spot);
        }
        *best = if *best >> 48 == offered >> 48 { *best | offered } else { offered.max(*best) };
    }

    /// Makes the new front of the arrivals that are louder than this sound's front has ever been there.
    fn settle(&mut self, first_page: usize) {
        for page in &self.next.pages[first_page..] {
            self.sheets.all[page.sheet as usize].page = page.peaks + 1;
        }
        for spot in self.scratch.reached.drain(..) {
            let best = std::mem::take(&mut self.sheets[spot].arrivals[spot.local()]);
            let strength = Strength((best >> 48) as u16);
            let peak = self.peaks.at(spot, self.sheets, &mut self.next.pages);
            if strength.level().thousandths() > *peak {
                *peak = strength.level().thousandths();
                self.sheets.add(spot, strength.level());
                self.next.fronts.push(Front {
                    spot,
                    covered: best as u32,
                    strength,
                    strays: (best >> 32) as u8,
                });
            }
        }
        for page in &self.next.pages[first_page..] {
            self.sheets.all[page.sheet as usize].page = 0;
        }
    }

    /// Finds the steps of a front that meet a wall.
    fn strike(&mut self, front: &[Front]) {
        for part in front {
            let strength = part.strength.less(self.settings.loss);
            if !strength.is_gone() {
                for heading in heading::each(heading::tries(part.strays) & !self.sheets.steps(part.spot)) {
                    self.scratch.blocked.push(Echo { spot: part.spot, strength, heading });
                }
            }
        }
    }

    fn fly(&mut self, echoes: &[Echo]) {
        for &Echo { spot, strength, heading } in echoes {
            let strength = strength.less(self.settings.loss);
            if strength.is_gone() {
                continue;
            }
            if self.sheets.steps(spot) >> heading & 1 == 1 {
                let spot = self.sheets.beside(spot, heading, self.terrain);
                self.land(Echo { spot, strength, heading });
            } else {
                self.scratch.blocked.push(Echo { spot, strength, heading });
                if self.sheets.steps(spot) & PASSES != 0 {
                    self.pass(Echo { spot, strength, heading });
                }
            }
        }
    }

    /// An echo that meets one wall also goes on behind it.
    fn pass(&mut self, echo: Echo) {
        let closed = heading::facts(echo.heading).axes & !self.sheets.steps(echo.spot);
        if let Some(face) = OF_FACE.iter().position(|heading| closed == 1 << heading)
            && let Some((spot, strength)) = self.through(echo.spot, face, echo.strength)
        {
            self.land(Echo { spot, strength, ..echo });
        }
    }

    #[inline(always)]
    fn land(&mut self, echo: Echo) {
        let strength = self.sheets.entering(echo.spot, echo.strength);
        if !strength.is_gone() {
            self.sheets.add(echo.spot, strength.level());
            self.next.echoes.push(Echo { strength, ..echo });
        }
    }

    fn bounce_all(&mut self) {
        let mut blocked = std::mem::take(&mut self.scratch.blocked);
        for Echo { spot, mut strength, heading } in blocked.drain(..) {
            let (steps, facts) = (self.sheets.steps(spot), heading::facts(heading));
            if steps & SOFT != 0 {
                strength = strength.share(self.reflection(spot, heading));
            }
            let [along, heading] = facts.bounce[heading::axes_of(facts.axes & !steps)];
            let first = if steps >> along & 1 == 1 { along } else { STAY };
            let halfway = self.sheets.beside(spot, first, self.terrain);
            let second = if self.sheets.steps(halfway) >> along & 1 == 1 { along } else { STAY };
            let spot = self.sheets.beside(halfway, second, self.terrain);
            if spot != halfway {
                strength = self.sheets.entering(halfway, strength);
            }
            self.land(Echo { spot, strength, heading });
        }
        self.scratch.blocked = blocked;
    }

    /// The share that the dullest wall in a ray's way reflects. At a corner's tip those are a square ahead.
    fn reflection(&mut self, spot: Spot, heading: Heading) -> u8 {
        let axes = heading::facts(heading).axes;
        let closed = axes & !self.sheets.steps(spot);
        let mut least = 100;
        for step in heading::each(if closed == 0 { axes } else { closed }) {
            least = least.min(if closed == 0 {
                let ahead = self.sheets.beside(spot, step, self.terrain);
                self.reflection(ahead, heading + STAY - step)
            } else {
                let face = heading::facts(step).strays.trailing_ones() as usize;
                self.sheets[spot].faces[spot.local()][face].reflection
            });
        }
        least
    }

    /// Where a part comes out behind a closed face, within the same step. The tightest layer decides the
    /// share that passes; each solid square costs a step's loss, and each after the first that share again.
    fn through(&mut self, mut spot: Spot, face: usize, strength: Strength) -> Option<(Spot, Strength)> {
        let mut share = 100;
        for thickness in 0..=MAX_THICKNESS {
            share = share.min(self.sheets[spot].faces[spot.local()][face].transmission);
            if share == 0 {
                break;
            }
            spot = self.sheets.beside(spot, OF_FACE[face], self.terrain);
            if self.sheets.steps(spot) & SOLID == 0 {
                let loss = Level::from_thousandths(thickness * u32::from(self.settings.loss.thousandths()));
                return Some((
                    spot,
                    (0..thickness.max(1)).fold(strength.less(loss), |left, _| left.share(share)),
                ));
            }
        }
        None
    }
}
