//! One step of one sound: its echoes fly, and its front spreads.

use super::bit_front::{BitFront, Block};
use super::front::{BATCH, Offer};
use super::parts::{Echo, Front, Page, Parts, Peaks, Sound};
use super::sheet::{SOLID, Sheets, Spot};
use super::sweep::Canvas;
use crate::heading::OF_FACE;
use crate::level::{Losses, Strength};
use crate::{Level, Settings, Terrain};

/// The most solid squares in a row that sound gets through.
pub const MAX_THICKNESS: u32 = 4;

/// Scratch buffers, which hold nothing between sounds.
#[derive(Clone, Default)]
pub struct Scratch {
    /// Never shrunk: the inner loops write every candidate and count only those that they keep.
    pub offers: Vec<Offer>,
    /// The squares that have an arrival.
    pub reached: Vec<Spot>,
    /// How many of the stepping sound's front squares and echoes have moved, if it has paused.
    pub moved: usize,
    /// Where that sound's fronts, echoes, pages and blocks start among the next parts.
    starts: [usize; 4],
    pub canvas: Box<Canvas>,
    /// What a bit front hands over as ordinary parts.
    listed: (Vec<Front>, Vec<Echo>),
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
    /// Those of the stepping sound.
    pub losses: Losses,
    pub terrain: &'a dyn Terrain,
    pub sheets: &'a mut Sheets,
    pub peaks: &'a mut Peaks,
    pub scratch: &'a mut Scratch,
    pub next: &'a mut Parts,
}

impl Stepper<'_> {
    /// Writes what becomes of a sound to `next`, unless it has died away. A large sound may pause instead, and
    /// return false: the next call must then be for the same one.
    pub fn step(&mut self, sound: &Sound, now: &Parts) -> bool {
        if self.scratch.moved == 0 {
            let Parts { fronts, echoes, pages, blocks, .. } = &*self.next;
            self.scratch.starts = [fronts.len(), echoes.len(), pages.len(), blocks.len()];
        }
        let starts = self.scratch.starts;
        self.losses = Losses::new(sound.loss, self.settings.round);
        let (front, pages) = (&now.fronts[sound.front.clone()], &now.pages[sound.pages.clone()]);
        let (echoes, mut bit_front) = (&now.echoes[sound.echoes.clone()], sound.bit_front);
        if let Some(moved) = &mut bit_front {
            self.sheets.effort += 8 * sound.blocks.len() + front.len() + echoes.len();
            self.open_pages(pages);
            if !self.step_bit_front(moved, &now.blocks[sound.blocks.clone()], front, echoes) {
                bit_front = None;
            }
        } else if let [source @ Front { strays: 0, .. }] = front
            && self.sheets.bounds.max[2] == 0
            && !self.settings.round
        {
            self.echo(front, echoes, starts[1]);
            self.peaks.release(pages);
            let (mut new, block) = BitFront::new(source.spot, source.strength);
            bit_front = self.step_bit_front(&mut new, &[block], &[], &[]).then_some(new);
        } else if !self.move_parts(front, echoes) {
            return false;
        } else if !front.is_empty() {
            self.open_pages(pages);
            self.settle(|_, _, _| false);
        }

        let next = &mut *self.next;
        for page in &next.pages[starts[2]..] {
            self.sheets.all[page.sheet as usize].page = 0;
        }
        if next.fronts.len() == starts[0] && bit_front.is_none() {
            self.peaks.release(&next.pages[starts[2]..]);
            next.pages.truncate(starts[2]);
            if next.echoes.len() == starts[1] {
                return true;
            }
        }
        next.sounds.push(Sound {
            bit_front,
            front: starts[0]..next.fronts.len(),
            echoes: starts[1]..next.echoes.len(),
            pages: starts[2]..next.pages.len(),
            blocks: starts[3]..next.blocks.len(),
            ..*sound
        });
        true
    }

    /// Carries the stepping sound's pages over, and lets each sheet find its own until the sound's step ends.
    #[inline(always)]
    fn open_pages(&mut self, pages: &[Page]) {
        for &page in pages {
            self.next.pages.push(page);
            self.sheets.all[page.sheet as usize].page = page.peaks + 1;
        }
    }

    /// Moves echoes on and gathers a front's offers, a batch at a time. Returns false if it has paused.
    fn move_parts(&mut self, front: &[Front], echoes: &[Echo]) -> bool {
        fn batch<T>(parts: &[T], first: usize) -> &[T] {
            &parts[first.min(parts.len())..(first + BATCH).min(parts.len())]
        }
        loop {
            let first = self.scratch.moved;
            let (some_front, some_echoes) = (batch(front, first), batch(echoes, first));
            self.echo(some_front, some_echoes, self.next.echoes.len());
            if !some_front.is_empty() {
                self.gather(some_front);
            }
            self.sheets.effort += some_front.len() + some_echoes.len();
            let is_done = first + BATCH >= front.len().max(echoes.len());
            self.scratch.moved = if is_done { 0 } else { first + BATCH };
            if is_done || self.sheets.should_pause() {
                return is_done;
            }
        }
    }

    /// Steps a bit front and its sound's ordinary parts. Says whether it is still a bit front; if not, whatever is
    /// left of it has become ordinary parts.
    fn step_bit_front(
        &mut self,
        bit_front: &mut BitFront,
        blocks: &[Block],
        front: &[Front],
        echoes: &[Echo],
    ) -> bool {
        let (first_echo, [first_front, _, first_page, first_block]) =
            (self.next.echoes.len(), self.scratch.starts);
        // A part that went ahead through a wall may have met an amplifier.
        let is_loudest = front.iter().all(|part| part.strength.is_fresh());
        if is_loudest && bit_front.strength.less(self.losses.straight()).is_gone() {
            self.echo(&[], echoes, first_echo);
            return false;
        }
        let mut lists = std::mem::take(&mut self.scratch.listed);
        lists.0.clear();
        lists.1.clear();
        if !is_loudest || !self.widen(bit_front) {
            let (mut listed, mut all) = lists;
            listed.extend_from_slice(front);
            self.unfold(bit_front, blocks, &mut listed);

            all.extend_from_slice(echoes);
            bit_front.list_echoes(blocks, &mut all);
            while !self.move_parts(&listed, &all) {}
            self.settle(|_, _, _| false);
            self.scratch.listed = (listed, all);
            return false;
        }

        self.lay_out(bit_front, blocks, &mut lists);
        let (mut listed, stranded) = lists;
        self.echo(front, echoes, first_echo);
        if !stranded.is_empty() {
            self.echo(&[], &stranded, self.next.echoes.len());
        }
        let leaking = listed.len();
        let landed = self.next.echoes.len();
        let has_bits = self.sweep(bit_front, self.next.pages.len() > first_page, &mut listed);
        if self.next.echoes.len() > landed {
            let mut all = std::mem::take(&mut self.next.echoes);
            self.land(&mut all, landed);
            self.next.echoes = all;
        }
        if front.len() + listed.len() > 0 {
            let corner = bit_front.corner(self.sheets);
            if listed.len() > leaking {
                self.admit(&listed[leaking..]);
            }
            listed.truncate(leaking);
            // The bits have been louder wherever they have been.
            let (sheets, canvas) = (&*self.sheets, &*self.scratch.canvas);
            listed.extend(front.iter().map(|&part| Front {
                covered: part.covered | canvas.seen_around(corner, sheets, part.spot),
                ..part
            }));
            listed.chunks(BATCH).for_each(|batch| self.gather(batch));
            self.settle(|sheets, canvas, spot| canvas.has_seen(corner, sheets, spot));
        }
        self.scratch.canvas.forget(bit_front.places);
        self.scratch.listed = (listed, stranded);

        // The ordinary front needs the bits' history for as long as it lasts.
        let goes_on = has_bits || self.next.fronts.len() > first_front;
        if !goes_on {
            bit_front.list_echoes(&self.next.blocks[first_block..], &mut self.next.echoes);
            self.next.blocks.truncate(first_block);
        }
        goes_on
    }

    /// Where a part comes out behind a closed face, within the same step. The tightest layer decides the
    /// share that passes; each solid square costs a step's loss, and each after the first that share again.
    pub fn through(&mut self, spot: Spot, face: usize, strength: Strength) -> Option<(Spot, Strength)> {
        let (spot, share, thickness) = self.sheets.behind(spot, face, self.terrain)?;
        let loss = Level::from_thousandths(thickness * u32::from(self.losses.straight().thousandths()));
        Some((spot, (0..thickness.max(1)).fold(strength.less(loss), |left, _| left.share(share))))
    }
}

impl Sheets {
    /// The open square behind a closed face, the share that the tightest layer passes, and the solid squares between.
    #[inline(always)]
    pub fn behind(&mut self, mut spot: Spot, face: usize, terrain: &dyn Terrain) -> Option<(Spot, u8, u32)> {
        let mut share = 100;
        for thickness in 0..=MAX_THICKNESS {
            share = share.min(self[spot].faces[spot.local()][face].transmission);
            if share == 0 {
                break;
            }
            spot = self.beside(spot, OF_FACE[face], terrain);
            if self.steps(spot) & SOLID == 0 {
                return Some((spot, share, thickness));
            }
        }
        None
    }
}
