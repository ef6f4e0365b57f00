//! Guards the tables and fast paths: the rules, written out plainly and slowly, must give the same levels.

use std::collections::BTreeMap;

use noisebox_grid::{Cell, MAX_THICKNESS, Material, Region};
use proptest::prelude::*;

use crate::scene::{Scene, scenes, seeded};

type Heading = [i32; 3];

/// A level in thousandths, and whether it can still be amplified.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Part(i32, bool);

fn plus(at: Cell, heading: Heading) -> Cell {
    [0, 1, 2].map(|axis| at[axis] + heading[axis])
}

fn headings() -> impl Iterator<Item = Heading> {
    Region { min: [-1; 3], max: [1; 3] }.cells().filter(|&heading| heading != [0; 3])
}

/// Each single-axis step of a heading, with the rest of it.
fn split(heading: Heading) -> impl Iterator<Item = (Heading, Heading)> {
    (0..3).filter(move |&axis| heading[axis] != 0).map(move |axis| {
        let (mut step, mut rest) = ([0; 3], heading);
        (step[axis], rest[axis]) = (heading[axis], 0);
        (step, rest)
    })
}

impl Scene {
    /// The layers between two centres, nearest first.
    fn layers(&self, at: Cell, step: Heading) -> impl Iterator<Item = Material> {
        let axis = step.iter().position(|&along| along != 0).unwrap();
        let face = 2 * axis + usize::from(step[axis] > 0);
        let (near, far) = (self.tile(at), self.tile(plus(at, step)));
        [near.solid, near.walls[face], far.walls[face ^ 1], far.solid].into_iter().flatten()
    }

    fn is_open(&self, at: Cell, heading: Heading) -> bool {
        heading == [0; 3]
            || split(heading).any(|(step, rest)| {
                self.layers(at, step).next().is_none() && self.is_open(plus(at, step), rest)
            })
    }

    fn closed_steps(&self, at: Cell, heading: Heading) -> Vec<Heading> {
        split(heading).map(|(step, _)| step).filter(|&step| !self.is_open(at, step)).collect()
    }

    fn enter(&self, at: Cell, Part(level, fresh): Part) -> Part {
        let effect = self.tile(at).effect;
        let level =
            i32::from(self.region().contains(at)) * level.max(0) * (100 - i32::from(effect.dampening)) / 100;
        match fresh && effect.amplification > 0 {
            true => Part((level * (100 + i32::from(effect.amplification)) / 100).min(20_000), false),
            false => Part(level, fresh),
        }
    }

    fn reflection(&self, at: Cell, heading: Heading) -> u8 {
        let walls = split(heading).filter_map(|(step, _)| self.layers(at, step).next());
        let at_tip = || split(heading).map(|(step, rest)| self.reflection(plus(at, step), rest)).min();
        walls.map(Material::reflection).min().or_else(at_tip).unwrap()
    }

    fn bounce(&self, mut at: Cell, heading: Heading, part: Part) -> (Cell, Heading, Part) {
        let mut part = Part(part.0 * i32::from(self.reflection(at, heading)) / 100, part.1);
        let closed = self.closed_steps(at, heading);
        let flipped = if closed.is_empty() { heading } else { closed.into_iter().fold([0; 3], plus) };
        let back = flipped.map(|along| -along);
        let along = plus(heading, back);
        if along != [0; 3] && self.is_open(at, along) {
            at = plus(at, along);
            if self.is_open(at, along) {
                part = self.enter(at, part);
                at = plus(at, along);
            }
        }
        (at, plus(along, back), self.enter(at, part))
    }

    fn through(&self, mut at: Cell, step: Heading, part: Part) -> Option<(Cell, Part)> {
        let mut share = 100;
        for thickness in 0..=MAX_THICKNESS as i32 {
            share = self.layers(at, step).map(|layer| i32::from(layer.transmission())).fold(share, i32::min);
            at = plus(at, step);
            if self.tile(at).solid.is_none() {
                let level = part.0 - thickness * i32::from(self.loss.thousandths());
                let level = (0..thickness.max(1)).fold(level, |level, _| level * share / 100);
                return Some((at, self.enter(at, Part(level, part.1))));
            }
        }
        None
    }

    /// Adds one sound to the frames.
    fn play(&self, source: Cell, volume: u8, frames: &mut Vec<Vec<u16>>) {
        let lose = |part: Part, heading: Heading| {
            let length = if self.round { [1000, 1414, 1732][split(heading).count() - 1] } else { 1000 };
            Part(part.0 - i32::from(self.loss.thousandths()) * length / 1000, part.1)
        };
        let mut front =
            BTreeMap::from([(source, (self.enter(source, Part(1000 * i32::from(volume), true)), None))]);
        let mut echoes: Vec<(Cell, Heading, Part)> = Vec::new();
        let mut peaks = BTreeMap::new();
        for step in 0.. {
            front.retain(|at, (part, _)| part.0 > *peaks.get(at).unwrap_or(&0));
            echoes.retain(|echo| echo.2.0 > 0);
            if front.is_empty() && echoes.is_empty() {
                return;
            }
            peaks.extend(front.iter().map(|(&at, (part, _))| (at, part.0)));
            frames.resize(frames.len().max(step + 1), vec![0; self.tiles.len()]);
            for (at, part) in front
                .iter()
                .map(|(&at, found)| (at, found.0))
                .chain(echoes.iter().map(|echo| (echo.0, echo.2)))
            {
                let sum = &mut frames[step][self.index(at)];
                *sum = (*sum + part.0 as u16).min(20_000);
            }

            for (at, heading, part) in std::mem::take(&mut echoes) {
                if self.is_open(at, heading) {
                    echoes.push((
                        plus(at, heading),
                        heading,
                        self.enter(plus(at, heading), lose(part, heading)),
                    ));
                    continue;
                }
                echoes.push(self.bounce(at, heading, lose(part, heading)));
                if let [wall] = self.closed_steps(at, heading)[..] {
                    echoes.extend(
                        self.through(at, wall, lose(part, heading)).map(|(at, part)| (at, heading, part)),
                    );
                }
            }
            for (at, (part, own)) in std::mem::take(&mut front) {
                for heading in headings() {
                    let arrival = if self.is_open(at, heading) {
                        Some((plus(at, heading), self.enter(plus(at, heading), lose(part, heading))))
                    } else {
                        if own.is_none_or(|own: Heading| {
                            (0..3).all(|axis| [0, own[axis]].contains(&heading[axis]))
                        }) {
                            echoes.push(self.bounce(at, heading, lose(part, heading)));
                        }
                        (split(heading).count() == 1)
                            .then(|| self.through(at, heading, lose(part, heading)))
                            .flatten()
                    };
                    let Some((to, part)) = arrival else { continue };
                    let best = front.entry(to).or_insert((part, Some(heading)));
                    if part > best.0 {
                        *best = (part, Some(heading));
                    } else if part == best.0 {
                        best.1 = best.1.map(|own| {
                            [0, 1, 2].map(|axis| own[axis] * i32::from(own[axis] == heading[axis]))
                        });
                    }
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_grid_gives_what_the_plain_rules_do(scene in scenes(true)) {
        let mut expected = Vec::new();
        scene.sounds.iter().for_each(|&(at, volume)| scene.play(at, volume, &mut expected));
        let found = scene.frames();
        prop_assert_eq!(found.len(), expected.len());
        for (step, (found, expected)) in found.iter().zip(&expected).enumerate() {
            for (at, (found, expected)) in scene.region().cells().zip(found.iter().zip(expected)) {
                prop_assert_eq!(found, expected, "step {}, square {:?}", step, at);
            }
        }
    }
}
