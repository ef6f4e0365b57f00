//! One step of one sound: its echoes fly, and its front spreads.

use crate::front::Offer;
use crate::heading::OF_FACE;
use crate::level::Strength;
use crate::parts::{Echo, Front, Parts, Peaks, Sound};
use crate::plane::{Block, Plane};
use crate::sheet::{SOLID, Sheets, Spot};
use crate::sweep::Canvas;
use crate::{Level, Settings, Terrain};

/// The most solid squares in a row that sound gets through.
pub const MAX_THICKNESS: u32 = 4;

/// Room to work in, which holds nothing between sounds.
#[derive(Clone, Default)]
pub struct Scratch {
    /// As long as it has ever had to be: the inner loops write every candidate and count only those that they keep.
    pub offers: Vec<Offer>,
    pub canvas: Box<Canvas>,
    unfolded: (Vec<Front>, Vec<Echo>),
}

/// The start of a scratch list, lengthened if need be.
#[inline(always)]
pub fn room<T: Copy + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    #[cold]
    fn lengthen<T: Copy + Default>(list: &mut Vec<T>, length: usize) {
        list.resize(length.next_power_of_two(), T::default());
    }
    if list.len() < length {
        lengthen(list, length);
    }
    &mut list[..length]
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
        let starts =
            [self.next.fronts.len(), self.next.echoes.len(), self.next.pages.len(), self.next.blocks.len()];
        let (front, pages) = (&now.fronts[sound.front.clone()], &now.pages[sound.pages.clone()]);
        let (echoes, mut plane) = (&now.echoes[sound.echoes.clone()], sound.plane);
        if let Some(moved) = &mut plane {
            if !self.step_plane(moved, &now.blocks[sound.blocks.clone()], echoes) {
                plane = None;
            }
        } else {
            self.echo(front, echoes, starts[1]);
            if let [source @ Front { strays: 0, .. }] = front
                && self.sheets.bounds.max[2] == 0
            {
                self.peaks.release(pages);
                let (mut new, block) = Plane::new(source.spot, source.strength);
                plane = self.step_plane(&mut new, &[block], &[]).then_some(new);
            } else if !front.is_empty() {
                self.next.pages.extend_from_slice(pages);
                self.spread(front, starts[2]);
            }
        }

        let next = &mut *self.next;
        if next.fronts.len() == starts[0] && plane.is_none() {
            self.peaks.release(&next.pages[starts[2]..]);
            next.pages.truncate(starts[2]);
            if next.echoes.len() == starts[1] {
                return;
            }
        }
        next.sounds.push(Sound {
            plane,
            front: starts[0]..next.fronts.len(),
            echoes: starts[1]..next.echoes.len(),
            pages: starts[2]..next.pages.len(),
            blocks: starts[3]..next.blocks.len(),
            ..*sound
        });
    }

    /// Steps a plane and its sound's ordinary echoes. Says whether it is still a plane; if not, whatever is left
    /// of it has become ordinary parts.
    fn step_plane(&mut self, plane: &mut Plane, blocks: &[Block], echoes: &[Echo]) -> bool {
        let [first_echo, first_block, first_page] =
            [self.next.echoes.len(), self.next.blocks.len(), self.next.pages.len()];
        if plane.strength.less(self.settings.loss).is_gone() {
            self.echo(&[], echoes, first_echo);
        } else if self.widen(plane) {
            self.lay_out(plane, blocks);
            self.echo(&[], echoes, first_echo);
            if self.sweep(plane) {
                return true;
            }
            plane.list_echoes(&self.next.blocks[first_block..], &mut self.next.echoes);
            self.next.blocks.truncate(first_block);
        } else {
            let (mut front, mut all) = std::mem::take(&mut self.scratch.unfolded);
            self.unfold(plane, blocks, &mut front);
            all.clear();
            all.extend_from_slice(echoes);
            plane.list_echoes(blocks, &mut all);
            self.echo(&front, &all, first_echo);
            self.spread(&front, first_page);
            self.scratch.unfolded = (front, all);
        }
        false
    }

    /// Where a part comes out behind a closed face, within the same step. The tightest layer decides the
    /// share that passes; each solid square costs a step's loss, and each after the first that share again.
    pub fn through(&mut self, mut spot: Spot, face: usize, strength: Strength) -> Option<(Spot, Strength)> {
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
