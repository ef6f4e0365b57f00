//! Echoes: single rays that fly straight and bounce.

use std::hint::select_unpredictable;

use crate::heading::{self, Heading, OF_FACE, STAY};
use crate::parts::{Echo, Front};
use crate::sheet::{HAS_EFFECT, PASSES, SOFT, Spot};
use crate::step::{Stepper, room};

impl Stepper<'_> {
    /// Moves a sound's echoes on, and adds those that its front makes.
    pub fn echo(&mut self, front: &[Front], echoes: &[Echo]) {
        if !self.settings.echo || front.is_empty() && echoes.is_empty() {
            return;
        }
        let mut blocked = std::mem::take(&mut self.scratch.blocked);
        let mut flown = std::mem::take(&mut self.scratch.flown);
        let [free, stopped] =
            self.fly(echoes, room(&mut flown, echoes.len()), room(&mut blocked, echoes.len()));
        let struck = self.strike(front, &mut blocked, stopped);
        let mut count = free + struck;
        let flying = room(&mut flown, count + stopped);
        for (index, &echo) in blocked[..struck].iter().enumerate() {
            flying[free + index] = self.bounce(echo);
            // A front passes walls as a front.
            if self.sheets.steps(echo.spot) & PASSES != 0
                && index < stopped
                && let Some(passed) = self.pass(echo)
            {
                flying[count] = passed;
                count += 1;
            }
        }
        self.land(&mut flying[..count]);
        (self.scratch.blocked, self.scratch.flown) = (blocked, flown);
    }

    /// Sorts echoes into those that move on and those that meet a wall, and counts both.
    #[inline(never)]
    fn fly(&mut self, echoes: &[Echo], flown: &mut [Echo], blocked: &mut [Echo]) -> [usize; 2] {
        let (sheets, loss) = (&mut *self.sheets, self.settings.loss);
        let (mut free, mut stopped) = (0, 0);
        for &Echo { spot, strength, heading } in echoes {
            let strength = strength.less(loss);
            if strength.is_gone() {
                continue;
            }
            let open = (sheets.steps(spot) >> (heading & 31) & 1) as usize;
            blocked[stopped] = Echo { spot, strength, heading };
            flown[free] = Echo { spot: sheets.beside(spot, heading, self.terrain), strength, heading };
            free += open;
            stopped += 1 - open;
        }
        [free, stopped]
    }

    /// Lists the steps of a front that meet a wall after the first `count` rays, and returns the new count.
    fn strike(&mut self, front: &[Front], blocked: &mut Vec<Echo>, mut count: usize) -> usize {
        for &Front { spot, strength, strays, .. } in front {
            let strength = strength.less(self.settings.loss);
            let closed = heading::tries(strays) & !self.sheets.steps(spot);
            if closed != 0 && !strength.is_gone() {
                let blocked = room(blocked, count + 32);
                for heading in heading::each(closed) {
                    blocked[count] = Echo { spot, strength, heading };
                    count += 1;
                }
            }
        }
        count
    }

    #[inline(always)]
    fn bounce(&mut self, Echo { spot, mut strength, heading }: Echo) -> Echo {
        let (steps, facts) = (self.sheets.steps(spot), heading::facts(heading));
        if steps & SOFT != 0 {
            strength = strength.share(self.reflection(spot, heading));
        }
        let [along, heading] = facts.bounce[heading::axes_of(facts.axes & !steps)];
        let if_open = |steps: u32| select_unpredictable(steps >> (along & 31) & 1 == 1, along, STAY);
        let halfway = self.sheets.beside(spot, if_open(steps), self.terrain);
        let steps = self.sheets.steps(halfway);
        let spot = self.sheets.beside(halfway, if_open(steps), self.terrain);
        if steps & HAS_EFFECT != 0 && spot != halfway {
            strength = self.sheets.entering(halfway, strength);
        }
        Echo { spot, strength, heading }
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

    /// An echo that meets one wall also goes on behind it.
    fn pass(&mut self, echo: Echo) -> Option<Echo> {
        let closed = heading::facts(echo.heading).axes & !self.sheets.steps(echo.spot);
        let face = OF_FACE.iter().position(|heading| closed == 1 << heading)?;
        let (spot, strength) = self.through(echo.spot, face, echo.strength)?;
        Some(Echo { spot, strength, ..echo })
    }

    /// Lets echoes enter their squares, and keeps those that can still be heard.
    #[inline(never)]
    fn land(&mut self, echoes: &mut [Echo]) {
        let mut any_gone = false;
        for echo in echoes.iter_mut() {
            echo.strength = self.sheets.entering(echo.spot, echo.strength);
            any_gone |= echo.strength.is_gone();
        }
        self.sheets.sums.add(echoes.iter().map(|echo| (echo.spot, echo.strength.level())));
        if any_gone {
            self.next.echoes.extend(echoes.iter().filter(|echo| !echo.strength.is_gone()));
        } else {
            self.next.echoes.extend_from_slice(echoes);
        }
    }
}
