//! The map as it starts, packed for web/stage/plan.ts.

use noisebox_map::{Fixed, Line, LineFlag, Map, Point};
use noisebox_rules::{Effect, Mover, Rules, Trigger, deep_water_lines, movers};
use wasm_bindgen::prelude::*;

use crate::Core;

/// A difference in floors that is drawn as a ledge.
const LEDGE: Fixed = Fixed::units(24);

pub fn bits(flags: &[bool]) -> f32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u16::from(flag)).into()
}

pub fn place(point: Point) -> [f32; 2] {
    point.to_f64().map(|along| along as f32)
}

fn line_style(map: &Map, rules: &Rules, line: &Line) -> f32 {
    let special = rules.special(line);
    let trigger = special.map(|special| special.trigger);
    bits(&[
        line.back.is_none(),
        line.back.is_some_and(|back| (map[back].floor - map[line.front].floor).abs() > LEDGE),
        line.flags.contains(LineFlag::Impassable),
        line.flags.contains(LineFlag::BlockSound),
        line.flags.contains(LineFlag::Ladder),
        trigger.is_some_and(|trigger| !matches!(trigger, Trigger::Always | Trigger::Use)),
        trigger == Some(Trigger::Always),
        line.special != 0 && trigger.is_none(),
        !line.material.is_empty(),
        trigger == Some(Trigger::Use),
        special.is_some_and(|special| matches!(special.effect, Effect::Teleport(_))),
    ])
}

#[wasm_bindgen]
impl Core {
    /// For each line: its two ends and its style.
    pub fn plan_lines(&self, pane: usize) -> Vec<f32> {
        let (map, rules) = (self.world(pane).map(), self.world(pane).level().rules());
        let mut packed = Vec::with_capacity(map.lines.len() * 5);
        for line in map.line_ids() {
            packed.extend(map.ends(line).map(place).as_flattened());
            packed.push(line_style(map, rules, &map[line]));
        }
        packed
    }

    /// For each sector: floor, ceiling, style, a point inside, and a count of loops, each a count of points
    /// and those points.
    pub fn plan_sectors(&self, pane: usize) -> Vec<f32> {
        let map = self.world(pane).map();
        let movers = movers(map, self.world(pane).level().rules());
        let mut flooded: Vec<_> =
            deep_water_lines(map, self.world(pane).level().rules()).map(|line| map[line].tag).collect();
        flooded.sort_unstable();
        let mut packed = Vec::new();
        for ((sector, outline), mover) in map.sectors.iter().zip(map.outlines()).zip(movers) {
            let style = bits(&[
                mover == Some(Mover::Door),
                mover == Some(Mover::Lift),
                sector.water > Fixed::ZERO || flooded.binary_search(&sector.tag).is_ok(),
                sector.wall_material == "padding",
            ]);
            packed.extend([sector.floor.to_f64() as f32, sector.ceiling.to_f64() as f32, style]);
            packed.extend(place(outline.interior_point().unwrap_or_default()));
            packed.push(outline.loops.len() as f32);
            for points in &outline.loops {
                packed.push(points.len() as f32);
                packed.extend(points.iter().copied().flat_map(place));
            }
        }
        packed
    }
}
