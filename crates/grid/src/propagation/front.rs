//! A front as a list of squares, each with its own level: the general form, which handles any terrain.

use std::hint::select_unpredictable;

use super::parts::Front;
use super::sheet::{HAS_EFFECT, MAX_VENTS, MOVES, PASSES, Sheets, Spot, UNLINKED, VENTS};
use super::step::{Stepper, room};
use super::sweep::Canvas;
use crate::heading::{self, ALL, AXES, LEVEL, STAY};
use crate::level::Strength;
use crate::{Effect, Level};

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

/// By heading: its strays and the headings behind it, as they stand in an arrival.
static ARRIVALS: [u64; 32] = {
    let (mut table, mut index) = ([0; 32], 0);
    while index < 32 {
        let facts = heading::facts(index as u8);
        table[index] = (facts.strays as u64) << 32 | facts.behind as u64;
        index += 1;
    }
    table
};

/// Writes an offer for each of some open steps from a square, and says whether all their sheets were linked.
#[inline(always)]
fn spread(
    local: usize,
    links: &[u32; 32],
    steps: u32,
    headings: u32,
    strength: Strength,
    offers: &mut [Offer; 32],
    count: &mut usize,
) -> bool {
    let (strength, steps, mut all_sheets) = (u64::from(strength.0) << 48, u64::from(steps) << STAY, 0);
    for heading in heading::each(headings) {
        let [local, toward] = MOVES[usize::from(heading & 31)][local];
        let sheet = links[usize::from(toward & 31)];
        all_sheets |= sheet;
        // The squares that this one reaches, as headings from the square ahead.
        let reached = steps >> heading | !0 << 32;
        offers[*count % 32] = Offer {
            spot: Spot::new(sheet, local),
            first: false,
            arrival: strength | reached & ARRIVALS[usize::from(heading & 31)],
        };
        *count += 1;
    }
    all_sheets != UNLINKED
}

impl Stepper<'_> {
    /// Makes the offers of up to [`BATCH`] front squares, and merges them into the arrivals.
    pub fn gather(&mut self, batch: &[Front]) {
        let mut all = std::mem::take(&mut self.scratch.offers);
        let offers = room(&mut all, (BATCH + 1) * OFFERS);
        let count = self.offer(batch, offers);
        self.merge(&mut offers[..count]);
        self.scratch.offers = all;
    }

    /// As [`gather`](Self::gather), for parts that have taken their step and are about to enter their squares.
    pub fn admit(&mut self, parts: &[Front]) {
        let mut all = std::mem::take(&mut self.scratch.offers);
        let offers = room(&mut all, parts.len());
        for (offer, &Front { spot, strength, strays, covered }) in offers.iter_mut().zip(parts) {
            *offer = Offer::new(spot, strength, strays, covered);
        }
        self.merge(offers);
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
            let (steps, sheet) = (self.sheets.steps(spot), spot.sheet() as usize);
            let (open, mut made) = (steps & headings & !covered, 0);
            let own = offers[count..].first_chunk_mut().expect("there is room for a whole batch");
            while !spread(spot.local(), &self.sheets.links[sheet], steps, open, strength, own, &mut made) {
                heading::each(open).for_each(|heading| _ = self.sheets.beside(spot, heading, self.terrain));
                made = 0;
            }
            if self.settings.round {
                for (offer, heading) in own.iter_mut().zip(heading::each(open)) {
                    let Front { spot, covered, strays, .. } = offer.part();
                    *offer = Offer::new(
                        spot,
                        before.less(self.losses.along(heading::facts(heading).span)),
                        strays,
                        covered,
                    );
                }
            }
            count += made;
            if steps & (PASSES | VENTS) != 0 {
                count += self.offer_beyond(spot, strength, &mut offers[count..]);
            }
        }
        count
    }

    /// Lists the steps through a square's walls and vents, for a part that has lost one step's amount already.
    #[inline(never)]
    fn offer_beyond(&mut self, from: Spot, strength: Strength, offers: &mut [Offer]) -> usize {
        let (steps, mut count) = (self.sheets.steps(from), 0);
        for heading in heading::each(if steps & PASSES != 0 { AXES & !steps } else { 0 }) {
            let strays = heading::facts(heading).strays;
            if let Some((spot, strength)) = self.through(from, strays.trailing_ones() as usize, strength) {
                offers[count] = Offer::new(spot, strength, strays, 0);
                count += 1;
            }
        }
        count + if steps & VENTS != 0 { self.offer_vents(from, strength, &mut offers[count..]) } else { 0 }
    }

    /// Lets offers enter their squares, and merges them into the arrivals.
    #[inline(never)]
    fn merge(&mut self, offers: &mut [Offer]) {
        let Sheets { arrivals, steps, all, .. } = &mut *self.sheets;
        let steps = steps.as_flattened();
        for offer in offers.iter_mut().filter(|offer| steps[offer.spot.0 as usize] & HAS_EFFECT != 0) {
            offer.arrival = entered(*offer, all[offer.spot.sheet() as usize].effects[offer.spot.local()]);
        }
        arrivals.resize(steps.len(), 0);
        let count = keep_loudest(offers, arrivals);
        self.scratch.reached.extend(offers[..count].iter().map(|offer| offer.spot));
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

    /// Makes the new front of the arrivals that are louder than this sound's front has ever been there. Its pages
    /// must be open. `is_barred` tells the squares in which it has been louder without their saying so.
    #[inline(never)]
    pub fn settle(&mut self, is_barred: impl Fn(&Sheets, &Canvas, Spot) -> bool) {
        let Self { sheets, peaks, next, scratch, .. } = self;

        let first = next.fronts.len();
        for &spot in &scratch.reached {
            let part =
                Offer { spot, first: true, arrival: std::mem::take(&mut sheets.arrivals[spot.0 as usize]) }
                    .part();
            if part.strength.is_gone() || is_barred(sheets, &scratch.canvas, spot) {
                continue;
            }
            let peak = peaks.at(part.spot, sheets, &mut next.pages);
            if part.strength.level().thousandths() > *peak {
                *peak = part.strength.level().thousandths();
                next.fronts.push(part);
            }
        }
        scratch.reached.clear();
        sheets.sums.add(next.fronts[first..].iter().map(|part| (part.spot, part.strength.level())));
    }
}

/// An offer's arrival in a square that dampens or amplifies.
#[inline(always)]
fn entered(offer: Offer, effect: Effect) -> u64 {
    let Front { spot, covered, strength, strays } = offer.part();
    let entered = strength.under(effect);
    // Once amplified, it may be louder than what has been in the squares behind it.
    Offer::new(spot, entered, strays, if entered.is_fresh() == strength.is_fresh() { covered } else { 0 })
        .arrival
}

/// Keeps the loudest arrival in each square; equally loud ones pool their headings. Moves the first offer into
/// each square to the start of the list, and returns how many those are.
#[inline(never)]
fn keep_loudest(offers: &mut [Offer], arrivals: &mut [u64]) -> usize {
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
