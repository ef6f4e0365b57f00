//! Random drawing operations, for the properties to apply.

use std::ops::Range;

use noisebox_editor::draw::{self, DrawError, Edit, Fit};
use noisebox_map::{Bounds, Fixed, LineId, Map, Point, SectorId, VertexId};
use proptest::collection::vec;
use proptest::prelude::*;

use super::support::{at, points};

/// Numbers are taken modulo how many the map has.
#[derive(Clone, Debug)]
pub enum Operation {
    Room(Vec<[i32; 2]>),
    Sector(Vec<[i32; 2]>, Fit),
    Solid(Vec<[i32; 2]>),
    Wall(Vec<[i32; 2]>, i32),
    Line(Vec<[i32; 2]>),
    EraseLines(Vec<usize>),
    EraseSectors(Vec<usize>),
    Move(Vec<usize>, [i32; 2]),
    Join(Vec<usize>),
    Flip(Vec<usize>),
    Paste(Vec<usize>, [i32; 2]),
    Crop([[i32; 2]; 2]),
    Control([i32; 2]),
}

/// Operations whose coordinates are `step` times a number in `range`.
pub fn operations(range: Range<i32>, step: i32) -> impl Strategy<Value = Operation> {
    let middle = range.start.midpoint(range.end) * step;
    let point = || [range.clone(), range.clone()].prop_map(move |point| point.map(|at| at * step));
    let delta = || point().prop_map(move |point| point.map(|at| at - middle));
    let rectangle = || [point(), point()].prop_map(|[[w, s], [e, n]]| vec![[w, s], [w, n], [e, n], [e, s]]);
    let polygon = || prop_oneof![rectangle(), vec(point(), 3..6)];
    let numbers = || vec(0..100_000usize, 1..4);
    let fit = prop_oneof![Just(Fit::Polygon), Just(Fit::Floor)];
    prop_oneof![
        5 => polygon().prop_map(Operation::Room),
        2 => (polygon(), fit).prop_map(|(polygon, fit)| Operation::Sector(polygon, fit)),
        2 => polygon().prop_map(Operation::Solid),
        2 => (vec(point(), 2..5), 4..12).prop_map(|(path, thickness)| Operation::Wall(path, thickness)),
        2 => vec(point(), 2..5).prop_map(Operation::Line),
        2 => numbers().prop_map(Operation::EraseLines),
        1 => numbers().prop_map(Operation::EraseSectors),
        3 => (numbers(), delta()).prop_map(|(vertices, delta)| Operation::Move(vertices, delta)),
        1 => numbers().prop_map(Operation::Join),
        1 => numbers().prop_map(Operation::Flip),
        1 => (numbers(), delta()).prop_map(|(sectors, offset)| Operation::Paste(sectors, offset)),
        1 => [point(), point()].prop_map(Operation::Crop),
        1 => delta().prop_map(Operation::Control),
    ]
}

impl Operation {
    /// Applies it with its coordinates taken from `origin`. Cropping and control lines report no `Edit`.
    pub fn apply(&self, map: &mut Map, origin: Point) -> Result<Option<Edit>, DrawError> {
        let placed =
            |list: &[[i32; 2]]| points(list).into_iter().map(|point| point + origin).collect::<Vec<_>>();
        let lines = |numbers| pick(numbers, map.lines.len(), LineId::new);
        let sectors = |numbers| pick(numbers, map.sectors.len(), SectorId::new);
        let edit = match self {
            Self::Room(polygon) => draw::room(map, &placed(polygon)),
            Self::Sector(polygon, fit) => draw::sector(map, &placed(polygon), *fit),
            Self::Solid(polygon) => draw::solid(map, &placed(polygon)),
            Self::Wall(path, thickness) => draw::wall(map, &placed(path), Fixed::units(*thickness)),
            Self::Line(path) => draw::line(map, &placed(path)),
            Self::EraseLines(numbers) => with(lines(numbers), map, draw::erase_lines),
            Self::EraseSectors(numbers) => with(sectors(numbers), map, draw::erase_sectors),
            Self::Join(numbers) => with(sectors(numbers), map, draw::join_sectors),
            Self::Flip(numbers) => with(lines(numbers), map, draw::flip_lines),
            Self::Move(numbers, [x, y]) => {
                draw::move_vertices(map, &pick(numbers, map.vertices.len(), VertexId::new), at(*x, *y))
            }
            Self::Paste(numbers, [x, y]) => {
                let fragment = draw::copy(map, &sectors(numbers), &[])?;
                draw::paste(map, &fragment, at(*x, *y))
            }
            Self::Crop(corners) => {
                *map = draw::crop(map, Bounds::of(placed(corners)))?.map;
                return Ok(None);
            }
            Self::Control([x, y]) => return draw::control_line(map, at(*x, *y)).map(|_| None),
        };
        edit.map(Some)
    }
}

fn pick<Id>(numbers: &[usize], count: usize, id: fn(usize) -> Id) -> Vec<Id> {
    numbers.iter().filter_map(|number| number.checked_rem(count)).map(id).collect()
}

fn with<Id, T>(ids: Vec<Id>, map: &mut Map, operation: fn(&mut Map, &[Id]) -> T) -> T {
    operation(map, &ids)
}
