//! One step of one sound: its echoes fly, and its front spreads.

use crate::front::Offer;
use crate::heading::OF_FACE;
use crate::level::Strength;
use crate::parts::{Echo, Front, Parts, Peaks, Planes, Sound};
use crate::plane::Plane;
use crate::sheet::{SOLID, Sheets, Spot, cell_of};
use crate::{Level, Settings, Terrain};

/// The most solid squares in a row that sound gets through.
pub const MAX_THICKNESS: u32 = 4;

/// Lists that hold nothing between sounds. The inner loops write every candidate and count only those that they
/// keep, which saves a branch that could not be predicted. So these are as long as they have ever had to be.
#[derive(Clone, Default)]
pub struct Scratch {
    pub offers: Vec<Offer>,
    /// Rays whose step is not open, with the step's loss already taken.
    pub blocked: Vec<Echo>,
    /// Rays at the end of their step, which have yet to enter their square.
    pub flown: Vec<Echo>,
    unfolded: Vec<Front>,
    strayed: Vec<Echo>,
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
    pub fn step(&mut self, sound: &Sound, now: &Parts, planes: &mut Planes) {
        let starts =
            [self.next.fronts.len(), self.next.echoes.len(), self.next.pages.len(), self.next.rays.len()];
        let (front, pages) = (&now.fronts[sound.front.clone()], &now.pages[sound.pages.clone()]);
        let ray_strength = sound.ray_strength.less(self.settings.loss);
        if self.settings.echo {
            let mut echoes = &now.echoes[sound.echoes.clone()];
            let mut strayed = std::mem::take(&mut self.scratch.strayed);
            if !ray_strength.is_gone() {
                self.next.rays.extend_from_slice(&now.rays[sound.rays.clone()]);
                if sound.plane.is_some() {
                    self.strike_rays(front);
                }
                self.turn(starts[3], sound.ray_strength, &mut strayed);
            }
            if !strayed.is_empty() {
                strayed.extend_from_slice(echoes);
                echoes = &strayed;
            }
            if sound.plane.is_none() || !echoes.is_empty() {
                self.echo(if sound.plane.is_none() { front } else { &[] }, echoes);
            }
            strayed.clear();
            self.scratch.strayed = strayed;
        }

        let mut plane = sound.plane;
        if let [source @ Front { strays: 0, .. }] = front
            && self.sheets.bounds.max[2] == 0
        {
            let at = cell_of(self.sheets[source.spot].key, source.spot.local());
            plane = Some(planes.insert(Plane::new(at, source.spot.sheet(), source.strength)));
            self.peaks.release(pages);
        }
        if let Some(place) = plane {
            let outcome = self.sweep(&mut planes.all[place as usize]);
            if outcome.is_none() {
                let mut front = std::mem::take(&mut self.scratch.unfolded);
                self.unfold(&planes.all[place as usize], &mut front);
                self.spread(&front, starts[2]);
                self.scratch.unfolded = front;
            }
            if outcome != Some(true) {
                planes.free.extend(plane.take());
            }
        } else if !front.is_empty() {
            self.next.pages.extend_from_slice(pages);
            self.spread(front, starts[2]);
        }

        let next = &mut *self.next;
        if next.fronts.len() == starts[0] && plane.is_none() {
            self.peaks.release(&next.pages[starts[2]..]);
            next.pages.truncate(starts[2]);
            if next.echoes.len() == starts[1] && next.rays.len() == starts[3] {
                return;
            }
        }
        next.sounds.push(Sound {
            plane,
            front: starts[0]..next.fronts.len(),
            echoes: starts[1]..next.echoes.len(),
            rays: starts[3]..next.rays.len(),
            ray_strength,
            pages: starts[2]..next.pages.len(),
            ..*sound
        });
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
