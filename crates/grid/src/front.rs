//! A front as a list of squares, each with its own level: the form that can meet anything.

use crate::heading::{self, ALL, LEVEL, OF_FACE, STAY};
use crate::level::Strength;
use crate::parts::Front;
use crate::sheet::{HAS_EFFECT, PASSES, Sheet, Spot};
use crate::step::{Stepper, room};

impl Stepper<'_> {
    /// Moves a front on. Its pages are the last in `next`, from `first_page`.
    pub fn spread(&mut self, front: &[Front], first_page: usize) {
        let headings = if self.sheets.bounds.max[2] == 0 { LEVEL } else { ALL } & !(1 << STAY);
        let (mut reached, mut count) = (std::mem::take(&mut self.scratch.reached), 0);
        for part in front {
            let strength = part.strength.less(self.settings.loss);
            if strength.is_gone() {
                continue;
            }
            let reached = room(&mut reached, count + 32);
            let steps = self.sheets.steps(part.spot);
            for heading in heading::each(steps & headings & !part.covered) {
                let spot = self.sheets.beside(part.spot, heading, self.terrain);
                let facts = heading::facts(heading);
                // The squares that this one reaches, as headings from the square ahead.
                let covered = steps.rotate_right(u32::from(heading) + 32 - u32::from(STAY)) & facts.behind;
                reached[count] = spot;
                count += offer(&mut self.sheets[spot], spot.local(), strength, facts.strays, covered);
            }
            if steps & PASSES != 0 {
                for (face, heading) in OF_FACE.into_iter().enumerate() {
                    if steps >> heading & 1 == 0
                        && let Some((spot, strength)) = self.through(part.spot, face, strength)
                    {
                        reached[count] = spot;
                        let strays = heading::facts(heading).strays;
                        count += offer(&mut self.sheets[spot], spot.local(), strength, strays, 0);
                    }
                }
            }
        }
        self.settle(&reached[..count], first_page);
        self.scratch.reached = reached;
    }

    /// Makes the new front of the arrivals that are louder than this sound's front has ever been there.
    fn settle(&mut self, reached: &[Spot], first_page: usize) {
        let Self { sheets, peaks, next, .. } = self;
        for page in &next.pages[first_page..] {
            sheets.all[page.sheet as usize].page = page.peaks + 1;
        }
        for &spot in reached {
            let best = std::mem::take(&mut sheets[spot].arrivals[spot.local()]);
            let strength = Strength((best >> 48) as u16);
            if strength.is_gone() {
                continue;
            }
            let peak = peaks.at(spot, sheets, &mut next.pages);
            if strength.level().thousandths() > *peak {
                *peak = strength.level().thousandths();
                sheets.add(spot, strength.level());
                next.fronts.push(Front { spot, covered: best as u32, strength, strays: (best >> 32) as u8 });
            }
        }
        for page in &next.pages[first_page..] {
            sheets.all[page.sheet as usize].page = 0;
        }
    }
}

/// Keeps the loudest arrival in a square; equally loud ones pool their headings. Returns 1 for the first.
#[inline(always)]
fn offer(sheet: &mut Sheet, local: usize, mut strength: Strength, strays: u8, mut covered: u32) -> usize {
    if sheet.steps[local] & HAS_EFFECT != 0 {
        let entered = strength.under(sheet.effects[local]);
        // Once amplified, it may be louder than what has been in the squares behind it.
        covered *= u32::from(entered.is_fresh() == strength.is_fresh());
        strength = entered;
    }
    // A step always has strays, so this is never 0.
    let offered = u64::from(strength.0) << 48 | u64::from(strays) << 32 | u64::from(covered);
    let best = sheet.arrivals[local];
    let equal = (best ^ offered) >> 48 == 0;
    sheet.arrivals[local] = std::hint::select_unpredictable(equal, best | offered, offered.max(best));
    usize::from(best == 0)
}
