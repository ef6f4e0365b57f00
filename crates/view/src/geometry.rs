//! The map's lines and sectors.

use noisebox_map::{Fixed, Line, LineFlag, Map};
use noisebox_rules::{Effect, Mover, Rules, Trigger, deep_water_lines, movers};
use noisebox_world::World;
use serde::Serialize;

use crate::columns::{Float32Array, Indexed, Points, Uint32Array};

/// A difference in floors that is drawn as a ledge.
const LEDGE: Fixed = Fixed::units(24);

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Lines {
    pub from: Points,
    pub to: Points,
    pub style: Indexed<LineStyle>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct LineStyle {
    pub wall: bool,
    pub ledge: bool,
    pub impassable: bool,
    pub blocks_sound: bool,
    pub ladder: bool,
    /// Crossing, shooting or pushing it sets it off.
    pub trigger: bool,
    /// It is at work from the start, as a belt's line is.
    pub control: bool,
    /// The use key sets it off.
    pub usable: bool,
    pub teleport: bool,
    pub not_simulated: bool,
    /// What a wall is made of. For any other line, only a material of its own.
    pub material: String,
}

/// The sectors as they start.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Sectors {
    pub floor: Float32Array,
    pub ceiling: Float32Array,
    /// A point well inside.
    pub middle: Points,
    pub style: Indexed<SectorStyle>,
    /// How many closed loops outline each sector.
    pub loop_count: Uint32Array,
    /// How many corners each loop has.
    pub corner_count: Uint32Array,
    pub corners: Points,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SectorStyle {
    pub door: bool,
    pub lift: bool,
    pub water: bool,
    /// How its own step volume compares with that of the sound named `footstep`: -1, 0 or 1.
    pub steps: i8,
    /// What a door is made of, if it names a material.
    pub door_material: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SectorHeights {
    pub floor: Float32Array,
    pub ceiling: Float32Array,
}

pub fn lines(world: &World) -> Lines {
    let (map, mut lines) = (world.map(), Lines::default());
    for line in &map.lines {
        lines.from.push(map[line.from]);
        lines.to.push(map[line.to]);
        lines.style.push(line_style(map, world.level().rules(), line, &world.scenario().grid.material));
    }
    lines
}

/// The first material that is named, or else the usual one.
fn named<const N: usize>(names: [&String; N], usual: &str) -> String {
    names.into_iter().find(|name| !name.is_empty()).map_or(usual, String::as_str).to_owned()
}

fn line_style(map: &Map, rules: &Rules, line: &Line, usual: &str) -> LineStyle {
    let special = rules.special(line);
    let trigger = special.map(|special| special.trigger);
    LineStyle {
        wall: line.back.is_none(),
        ledge: line.back.is_some_and(|back| (map[back].floor - map[line.front].floor).abs() > LEDGE),
        impassable: !(line.flags - rules.ignored_line_flags())
            .is_disjoint(LineFlag::Impassable | LineFlag::BlockEverything),
        blocks_sound: line.flags.contains(LineFlag::BlockSound),
        ladder: line.flags.contains(LineFlag::Ladder),
        trigger: special.is_some_and(|special| special.each_trigger().any(|way| way.trigger != Trigger::Use)),
        control: trigger == Some(Trigger::Always),
        usable: special.is_some_and(|special| special.by(Trigger::Use).is_some()),
        teleport: special.is_some_and(|special| matches!(special.effect, Effect::Teleport(_))),
        not_simulated: line.special != 0 && trigger.is_none(),
        material: if line.back.is_none() {
            named([&line.material, &map[line.front].wall_material], usual)
        } else {
            line.material.clone()
        },
    }
}

pub fn sectors(world: &World) -> Sectors {
    let footstep = world.scenario().grid.sound(noisebox_scenario::NamedSound::FOOTSTEP);
    let (map, rules) = (world.map(), world.level().rules());
    let mut flooded: Vec<_> =
        deep_water_lines(map, rules).filter_map(|line| rules.special(&map[line])?.tag).collect();
    flooded.sort_unstable();
    let mut sectors = Sectors::default();
    for ((sector, outline), mover) in map.sectors.iter().zip(map.outlines()).zip(movers(map, rules)) {
        sectors.floor.push(sector.floor.to_f64() as f32);
        sectors.ceiling.push(sector.ceiling.to_f64() as f32);
        sectors.middle.push(outline.interior_point().unwrap_or_default());
        sectors.style.push(SectorStyle {
            door: mover == Some(Mover::Door),
            lift: mover == Some(Mover::Lift),
            water: sector.water > Fixed::ZERO || flooded.binary_search(&sector.tag).is_ok(),
            steps: sector.step_volume.zip(footstep).map_or(0, |(own, usual)| own.cmp(&usual.volume) as i8),
            door_material: if mover == Some(Mover::Door) {
                sector.ceiling_material.clone()
            } else {
                String::new()
            },
        });
        sectors.loop_count.push(outline.loops.len() as u32);
        for corners in &outline.loops {
            sectors.corner_count.push(corners.len() as u32);
            corners.iter().for_each(|&corner| sectors.corners.push(corner));
        }
    }
    sectors
}

/// Each sector's floor and ceiling now.
pub fn heights(world: &World) -> SectorHeights {
    let mut all = SectorHeights::default();
    for heights in world.level().heights() {
        all.floor.push(heights.floor.to_f64() as f32);
        all.ceiling.push(heights.ceiling.to_f64() as f32);
    }
    all
}

/// The lines that are used up.
pub fn spent_lines(world: &World) -> Vec<u32> {
    let (map, level) = (world.map(), world.level());
    let is_spent = |&line: &_| level.line(line).is_some_and(|status| status.used_up);
    map.line_ids().filter(|&line| map[line].special != 0).filter(is_spent).map(|line| line.0).collect()
}
