//! Echoes: single rays that fly straight and bounce.

use std::hint::select_unpredictable;

use super::parts::{Echo, Front};
use super::sheet::{HAS_EFFECT, PASSES, SOFT, Spot};
use super::step::Stepper;
use crate::heading::{self, Heading, OF_FACE, STAY};

impl Stepper<'_> {
    /// Moves a sound's echoes on, and adds those that its front makes. Any of the next echoes from `first` on are
    /// a bit front's, and have yet to bounce.
    pub fn echo(&mut self, front: &[Front], echoes: &[Echo], first: usize) {
        if !self.settings.echo {
            return;
        }
        let mut list = std::mem::take(&mut self.next.echoes);
        // A front passes walls as a front, so its rays only bounce.
        self.strike(front, &mut list);
        list[first..].iter_mut().for_each(|echo| *echo = self.bounce(*echo));
        for batch in echoes.chunks(32) {
            let start = list.len();
            for index in heading::each(self.fly(batch, &mut list)).map(|bit| start + usize::from(bit)) {
                let echo = list[index];
                list[index] = self.bounce(echo);
                if self.sheets.steps(echo.spot) & PASSES != 0 {
                    list.extend(self.pass(echo));
                }
            }
        }
        self.land(&mut list, first);
        self.next.echoes = list;
    }

    /// Adds up to 32 echoes to a list, each a step on, and returns a bit for each that a wall kept where it was.
    /// No store's address depends on the terrain, so the processor can wait for many squares at once.
    #[inline(never)]
    fn fly(&mut self, echoes: &[Echo], list: &mut Vec<Echo>) -> u32 {
        let (sheets, losses, mut blocked) = (&mut *self.sheets, self.losses, 0);
        list.extend(echoes.iter().enumerate().map(|(index, &Echo { spot, strength, heading })| {
            let closed = !sheets.steps(spot) >> (heading & 31) & 1;
            blocked |= closed << index;
            let spot = select_unpredictable(closed == 0, sheets.beside(spot, heading, self.terrain), spot);
            Echo { spot, strength: strength.less(losses.along(heading::facts(heading).span)), heading }
        }));
        blocked
    }

    /// Adds a ray to a list for each step of a front that meets a wall.
    fn strike(&mut self, front: &[Front], list: &mut Vec<Echo>) {
        for &Front { spot, strength, strays, .. } in front {
            let closed = heading::tries(strays) & !self.sheets.steps(spot);
            for heading in heading::each(closed) {
                let strength = strength.less(self.losses.along(heading::facts(heading).span));
                if !strength.is_gone() {
                    list.push(Echo { spot, strength, heading });
                }
            }
        }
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

    /// The share reflected by the least reflective wall in a ray's way. At a corner's tip those walls are a square
    /// ahead.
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

    /// Lets a list's echoes from `first` on enter their squares, and keeps those that can still be heard.
    #[inline(never)]
    pub fn land(&mut self, list: &mut Vec<Echo>, first: usize) {
        let (echoes, mut any_gone) = (&mut list[first..], false);
        for echo in echoes.iter_mut() {
            echo.strength = self.sheets.entering(echo.spot, echo.strength);
            any_gone |= echo.strength.is_gone();
        }
        let mut count = echoes.len();
        if any_gone {
            count = 0;
            for index in 0..echoes.len() {
                let echo = echoes[index];
                echoes[count] = echo;
                count += usize::from(!echo.strength.is_gone());
            }
        }
        self.sheets.sums.add(echoes[..count].iter().map(|echo| (echo.spot, echo.strength.level())));
        list.truncate(first + count);
    }
}
