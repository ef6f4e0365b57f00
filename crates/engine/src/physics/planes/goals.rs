//! The searches for a mover's goal, and for the sector whose flat it takes.

use noisebox_map::{Fixed, SectorId};
use noisebox_rules::{GameOption, Goal, Motion, Plane};

use super::height_of;
use crate::data::{LevelData, LineData};
use crate::geometry::Geometry;

/// Boom's bound on every search.
const FAR: Fixed = Fixed::units(32_000);
/// Doom's list of higher floors has room for this many. The next overwrites the height that they must exceed.
const MAX_HIGHER_FLOORS: usize = 21;
/// The heights of Doom II's first texture, and of most others, for a scenario that does not give them.
const FIRST_TEXTURE_HEIGHT: i32 = 64;
const USUAL_TEXTURE_HEIGHT: i32 = 128;

/// The height that a goal stands for, without the motion's offset.
pub fn goal_height(geometry: Geometry, sector: SectorId, motion: Motion, goal: Goal) -> Fixed {
    let (own, rules) = (geometry.heights_of(sector), &geometry.data.info.rules);
    let (current, is_old) = (height_of(own, motion.mover.plane()), rules.has(GameOption::CompModel));
    let around =
        |plane| geometry.neighbours(sector).map(move |other| height_of(geometry.heights_of(other), plane));
    let lowest_ceiling = || around(Plane::Ceiling).fold(if is_old { Fixed::MAX } else { FAR }, Fixed::min);
    match goal {
        Goal::Lowest(Plane::Floor) => around(Plane::Floor).fold(own.floor, Fixed::min),
        Goal::Lowest(Plane::Ceiling) => lowest_ceiling(),
        Goal::Headroom => lowest_ceiling().min(own.ceiling),
        Goal::Highest(plane) if is_old => {
            around(plane).fold(Fixed::units([-500, 0][plane as usize]), Fixed::max)
        }
        Goal::Highest(plane) => around(plane).fold(-FAR, Fixed::max),
        Goal::Next(plane) if motion.rising => {
            let (mut bar, mut count, mut lowest) = (current, 0, None::<Fixed>);
            for height in around(plane) {
                if height > bar {
                    bar = if count == MAX_HIGHER_FLOORS && !rules.is_boom() { height } else { bar };
                    (count, lowest) = (count + 1, Some(lowest.map_or(height, |lowest| lowest.min(height))));
                }
            }
            lowest.unwrap_or(current)
        }
        Goal::Next(plane) => around(plane).filter(|&height| height < current).max().unwrap_or(current),
        Goal::Own(plane) => height_of(own, plane),
        Goal::FrontFloor => current,
        Goal::Height => Fixed::ZERO,
        Goal::ShortestTexture => match shortest_texture(geometry, sector, motion.mover.plane()) {
            shortest if is_old && motion.rising => current + shortest.map_or(Fixed::MAX, Fixed::units),
            shortest => {
                let by = shortest.unwrap_or(FAR.floor()).clamp(0, FAR.floor())
                    * if motion.rising { 1 } else { -1 };
                Fixed::units((current.floor() + by).clamp(-FAR.floor(), FAR.floor()))
            }
        },
    }
}

/// A line's back sector, if the searches take the line as two-sided.
fn searched_back(data: &LevelData, line: &LineData) -> Option<SectorId> {
    if data.info.rules.has(GameOption::CompModel) { line.two_sided_back() } else { line.back }
}

/// The least height among the lower or upper textures on both sides of a sector's two-sided lines. Doom takes
/// a missing texture as the first one; Boom leaves that one out.
fn shortest_texture(geometry: Geometry, sector: SectorId, plane: Plane) -> Option<i32> {
    let data = geometry.data;
    let listed = |name: &str| {
        let heights = geometry.work.scan(&data.info.texture_heights);
        heights.iter().rfind(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1)
    };
    let first = listed("-").unwrap_or(FIRST_TEXTURE_HEIGHT);
    let first = data.info.rules.has(GameOption::CompModel).then_some(first);
    let lines =
        geometry.lines_of(sector).iter().filter(|&&line| searched_back(data, data.line(line)).is_some());
    let sides = lines.flat_map(|&line| [&data.map[line].front_side, &data.map[line].back_side]);
    let height = |name: &String| match listed(name).unwrap_or(USUAL_TEXTURE_HEIGHT) {
        height if height == 0 || name.is_empty() => first,
        height => Some(height),
    };
    sides.map(|side| if plane == Plane::Floor { &side.lower } else { &side.upper }).filter_map(height).min()
}

/// The first neighbour whose floor or ceiling is at a height.
pub fn numeric_model(geometry: Geometry, sector: SectorId, plane: Plane, height: Fixed) -> Option<SectorId> {
    let (data, lines) = (geometry.data, geometry.lines_of(sector));
    let mut limit = lines.len();
    for (place, line) in lines.iter().map(|&line| data.line(line)).enumerate() {
        if place >= limit {
            break;
        }
        let Some(back) = searched_back(data, line) else { continue };
        let other = if line.front == sector { back } else { line.front };
        if height_of(geometry.heights_of(other), plane) == height {
            return Some(other);
        }
        // Doom goes on counting to the number of the neighbour's lines, not the sector's.
        if !data.info.rules.is_boom() {
            limit = data.space.lines_of(other).len();
        }
    }
    None
}
