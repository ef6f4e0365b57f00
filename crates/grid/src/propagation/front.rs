//! A front as a list of squares, each with its own level: the general form, which handles any terrain.

use std::hint::select_unpredictable;

use super::parts::Front;
use super::sheet::{AREA, HAS_EFFECT, MAX_VENTS, MOVES, PASSES, Spot, UNLINKED, VENTS};
use super::step::{Stepper, room};
use crate::Level;
use crate::heading::{self, ALL, AXES, LEVEL, STAY};
use crate::level::Strength;

/// How many front squares are expanded into offers at a time, so that the offers stay in the processor's cache.
pub const BATCH: usize = 64;
/// An upper bound on the offers from one square.
const OFFERS: usize = 26 + MAX_VENTS;

/// A candidate step into a square.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    spot: Spot,
    /// Whether it is this step's first into that square.
    first: bool,
    /// A `Front`'s strength, strays and covered headings, so that the louder is the greater. Never 0, because
    /// every step has strays.
    arrival: u64,
}

impl Offer {
    #[inline(always)]
    fn new(spot: Spot, strength: Strength, strays: u8, covered: u32) -> Self {
        Self {
            spot,
            first: false,
            arrival: u64::from(strength.0) << 48 | u64::from(strays) << 32 | u64::from(covered),
        }
    }

    #[inline(always)]
    fn part(self) -> Front {
        let Self { spot, arrival, .. } = self;
        Front {
            spot,
            covered: arrival as u32,
            strength: Strength((arrival >> 48) as u16),
            strays: (arrival >> 32) as u8,
        }
    }
}

impl Stepper<'_> {
    /// Makes the offers of up to [`BATCH`] front squares. The first into each square stays, at the start of the list.
    pub fn gather(&mut self, batch: &[Front]) {
        let (mut all, reached) = (std::mem::take(&mut self.scratch.offers), self.scratch.reached);
        let offers = &mut room(&mut all, reached + BATCH * OFFERS)[reached..];
        let count = self.offer(batch, offers);
        self.sheets.arrivals.resize(self.sheets.all.len() * AREA, 0);
        self.scratch.reached += merge(&mut offers[..count], &mut self.sheets.arrivals);
        self.scratch.offers = all;
    }

    /// Lists every step that some front squares take, and returns how many there are.
    #[inline(never)]
    fn offer(&mut self, front: &[Front], offers: &mut [Offer]) -> usize {
        let headings = if self.sheets.bounds.max[2] == 0 { LEVEL } else { ALL } & !(1 << STAY);
        let mut count = 0;
        for &Front { spot, strength: before, covered, .. } in front {
            let strength = before.less(self.losses.straight());
            if strength.is_gone() {
                continue;
            }
            let steps = self.sheets.steps(spot);
            let mut links = &self.sheets.links[spot.sheet() as usize];
            for heading in heading::each(steps & headings & !covered) {
                let [local, toward] = MOVES[usize::from(heading & 31)][spot.local()];
                if links[usize::from(toward & 31)] == UNLINKED {
                    self.sheets.link(spot.sheet() as usize, toward, self.terrain);
                    links = &self.sheets.links[spot.sheet() as usize];
                }
                let facts = heading::facts(heading);
                // The squares that this one reaches, as headings from the square ahead.
                let covered = steps.rotate_right(u32::from(heading) + 32 - u32::from(STAY)) & facts.behind;
                offers[count] = Offer::new(
                    Spot::new(links[usize::from(toward & 31)], local),
                    before.less(self.losses.along(facts.span)),
                    facts.strays,
                    covered,
                );
                count += 1;
            }
            for heading in heading::each(if steps & PASSES != 0 { AXES & !steps } else { 0 }) {
                let strays = heading::facts(heading).strays;
                if let Some((spot, strength)) = self.through(spot, strays.trailing_ones() as usize, strength)
                {
                    offers[count] = Offer::new(spot, strength, strays, 0);
                    count += 1;
                }
            }
            if steps & VENTS != 0 {
                count += self.offer_vents(spot, strength, &mut offers[count..]);
            }
        }
        for offer in &mut offers[..count] {
            if self.sheets.steps(offer.spot) & HAS_EFFECT != 0 {
                let Front { spot, covered, strength, strays } = offer.part();
                let entered = self.sheets.entering(spot, strength);
                // Once amplified, it may be louder than what has been in the squares behind it.
                let covered = if entered.is_fresh() == strength.is_fresh() { covered } else { 0 };
                *offer = Offer::new(spot, entered, strays, covered);
            }
        }
        count
    }

    /// Lists the steps through a square's vents, for a part that has lost one step's amount already.
    #[cold]
    fn offer_vents(&mut self, from: Spot, strength: Strength, offers: &mut [Offer]) -> usize {
        let mut count = 0;
        while let Some((spot, vent)) = self.sheets.vent(from, count, self.terrain) {
            let loss = Level::from_thousandths(
                (vent.squares() - 1) * u32::from(self.losses.straight().thousandths()),
            );
            let [x, y, z] = [0, 1, 2].map(|axis| (vent.to[axis] - vent.from[axis]).signum());
            let strays = heading::facts((i32::from(STAY) + x + 3 * y + 9 * z) as u8).strays;
            offers[count] = Offer::new(spot, strength.less(loss).share(vent.share.min(100)), strays, 0);
            count += 1;
        }
        count
    }

    /// Makes the new front of the arrivals that are louder than this sound's front has ever been there. Its
    /// pages are the last in `next`, from `first_page`.
    #[inline(never)]
    pub fn settle(&mut self, first_page: usize) {
        let Self { sheets, peaks, next, scratch, .. } = self;
        let reached = &scratch.offers[..std::mem::take(&mut scratch.reached)];
        for page in &next.pages[first_page..] {
            sheets.all[page.sheet as usize].page = page.peaks + 1;
        }
        let first = next.fronts.len();
        for &offer in reached {
            let part =
                Offer { arrival: std::mem::take(&mut sheets.arrivals[offer.spot.0 as usize]), ..offer }
                    .part();
            if part.strength.is_gone() {
                continue;
            }
            let peak = peaks.at(part.spot, sheets, &mut next.pages);
            if part.strength.level().thousandths() > *peak {
                *peak = part.strength.level().thousandths();
                next.fronts.push(part);
            }
        }
        sheets.sums.add(next.fronts[first..].iter().map(|part| (part.spot, part.strength.level())));
        for page in &next.pages[first_page..] {
            sheets.all[page.sheet as usize].page = 0;
        }
    }
}

/// Keeps the loudest arrival in each square; equally loud ones pool their headings. Moves the first offer into
/// each square to the start of the list, and returns how many those are.
#[inline(never)]
fn merge(offers: &mut [Offer], arrivals: &mut [u64]) -> usize {
    for offer in offers.iter_mut() {
        let best = &mut arrivals[offer.spot.0 as usize];
        offer.first = *best == 0;
        let equal = (*best ^ offer.arrival) >> 48 == 0;
        *best = select_unpredictable(equal, *best | offer.arrival, offer.arrival.max(*best));
    }
    let mut count = 0;
    for index in 0..offers.len() {
        let Offer { spot, first, .. } = offers[index];
        offers[count].spot = spot;
        count += usize::from(first);
    }
    count
}
