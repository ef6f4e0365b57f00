//! The way that a front takes from a source to one square, or would take if it were loud enough.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{BySpot, MAX_SEARCH, Passage, Stage};
use crate::heading::{self, AXES};
use crate::level::{Losses, Strength};
use crate::propagation::sheet::{OUTSIDE, SOLID, Spot};
use crate::{Cell, Grid, Level, Loudness, Terrain};

/// A visit to a square. The first of a search is its source.
#[derive(Clone, Copy)]
struct Visit {
    spot: Spot,
    passage: Passage,
    before: usize,
    strength: Strength,
    /// Of the way so far. Among equally loud ways, the shortest looks straightest.
    length: u32,
}

#[doc(hidden)]
impl<T: Terrain> Grid<T> {
    /// The loudest way of a sound's front between two open squares. If it does not get there, the way that has
    /// least in it, on which the level falls to 0. Empty if the search would take too long.
    pub fn way(&mut self, from: Cell, loudness: Loudness, to: Cell) -> Vec<Stage> {
        let [from, to] = [from, to].map(|cell| self.sheets.load(cell, &self.terrain));
        let (fresh, losses) = (Strength::fresh(Level::new(loudness.volume)), self.losses(loudness));
        let strength = self.sheets.entering(from, fresh);
        let mut visits =
            vec![Visit { spot: from, passage: Passage::Open { axes: 0 }, before: 0, strength, length: 0 }];
        let last = self
            .loudest_way(&mut visits, to, losses)
            .or_else(|| self.easiest_way(&mut visits, to, fresh.level(), losses));
        let mut way: Vec<_> =
            std::iter::successors(last, |&at| (at > 0).then(|| visits[at].before)).collect();
        way.reverse();
        let mut strength = fresh;
        let stage = |index: usize| {
            let Visit { spot, passage, .. } = visits[index];
            let [aired, passed] = if index == 0 { [fresh; 2] } else { passage.cross(strength, losses) };
            strength = self.sheets.entering(spot, passed);
            let [after_air, after_passage, level] = [aired, passed, strength].map(Strength::level);
            Stage { at: self.cell(spot), passage, after_air, after_passage, level }
        };
        way.into_iter().map(stage).collect()
    }

    /// Spreads a front step by step as the grid does, remembering where each square's sound came from.
    fn loudest_way(&mut self, visits: &mut Vec<Visit>, to: Spot, losses: Losses) -> Option<usize> {
        let (mut latest, mut exits, mut front) = (BySpot::<Option<u32>>(Vec::new()), Vec::new(), 0..1);
        *latest.at(visits[0].spot) = Some(0);
        while !front.is_empty() && visits.len() < MAX_SEARCH {
            for before in front.clone() {
                let here = visits[before];
                self.exits(here.spot, &mut exits);
                for &(spot, passage, length) in &exits {
                    let strength = self.sheets.entering(spot, passage.cross(here.strength, losses)[1]);
                    let visit = Visit { spot, passage, before, strength, length: here.length + length };
                    match latest.at(spot).map(|known| known as usize) {
                        _ if strength.is_gone() => {}
                        Some(known) if known >= front.end => {
                            if (strength, visits[known].length) > (visits[known].strength, visit.length) {
                                visits[known] = visit;
                            }
                        }
                        Some(known) if strength.level() <= visits[known].strength.level() => {}
                        _ => {
                            *latest.at(spot) = Some(visits.len() as u32);
                            visits.push(visit);
                        }
                    }
                }
            }
            front = front.end..visits.len();
        }
        latest.at(to).map(|known| known as usize)
    }

    /// An A* search in which a wall costs the distance that the sound would lose as much over.
    fn easiest_way(
        &mut self,
        visits: &mut Vec<Visit>,
        to: Spot,
        volume: Level,
        losses: Losses,
    ) -> Option<usize> {
        const STOPPED: Passage = Passage::Wall { share: 0, thickness: 0 };
        let reach = 10 * u32::from(volume.thousandths()) / u32::from(losses.straight().thousandths()) + 10;
        let (goal, mut exits) = (self.cell(to), Vec::new());
        let (mut least, mut queue) = (BySpot::<Option<u32>>(Vec::new()), BinaryHeap::from([Reverse((0, 0))]));
        visits.truncate(1);
        for _ in 0..MAX_SEARCH {
            let Reverse((_, before)) = queue.pop()?;
            let here = visits[before];
            if here.spot == to {
                return Some(before);
            }
            self.exits(here.spot, &mut exits);
            let steps = self.sheets.steps(here.spot);
            for heading in heading::each(AXES & !steps & self.headings()) {
                exits.push((self.sheets.beside(here.spot, heading, &self.terrain), STOPPED, 10));
            }
            for &(spot, passage, length) in exits.iter().filter(|exit| exit.0.sheet() != OUTSIDE) {
                let toll = match passage {
                    STOPPED if steps & SOLID != 0 => 20,
                    STOPPED => 2 * reach,
                    _ => reach - passage.shares().fold(reach, |left, share| left * u32::from(share) / 100),
                };
                let (cell, length) = (self.cell(spot), here.length + length + toll);
                if self.bounds().contains(cell) && least.at(spot).is_none_or(|least| length < least) {
                    *least.at(spot) = Some(length);
                    let [x, y] = [0, 1].map(|axis| cell[axis].abs_diff(goal[axis]));
                    queue.push(Reverse((length + 10 * x.max(y) + 4 * x.min(y), visits.len())));
                    visits.push(Visit { spot, passage, before, length, ..here });
                }
            }
        }
        None
    }
}
