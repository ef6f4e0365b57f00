//! Finds the pillar or thin wall that a line is a face of.
//!
//! A map keeps no record of what was drawn, and a wall that touches the outer walls is continuous with the void around
//! the map. Such a wall ends at its mouths: pairs of floor corners that face each other across the void.

use std::collections::BTreeSet;

use noisebox_map::{Blocks, Bounds, Fixed, LineId, Map, Point};

use super::draft::Half;
use super::faces;
use super::plane::{self, Segment};

/// The widest mouth, and the thickest ring.
const REACH: Fixed = Fixed::units(128);

/// A gap this narrow, in units, is a mouth whatever its shape.
const NARROW: f64 = 16.0;

/// The outline of the solid behind each wall that has one.
pub fn behind(map: &Map, walls: &[LineId]) -> Vec<Vec<Point>> {
    if walls.is_empty() {
        return Vec::new();
    }
    let backs = map.line_ids().filter(|&line| map[line].back.is_none()).map(|line| Half::both(line)[1]);
    let mut backs: Vec<_> = backs.collect();
    backs.sort_by_cached_key(|half| half.ends(map)[0]);
    let void = Void { map, blocks: Blocks::generate(map), backs };
    let mut seen = BTreeSet::new();
    let mut rings = Vec::new();
    for start in walls.iter().map(|&wall| Half::both(wall)[1]) {
        if seen.contains(&start) {
            continue;
        }
        let Some(outline) = void.outline(start) else { continue };
        seen.extend(outline.iter().copied());
        if void.is_solid(&outline) {
            rings.push(void.ring(&outline));
        } else if let Some(outline) = void.ring_around(start, &outline) {
            rings.push(void.ring(&outline));
        }
    }
    rings
}

struct Void<'a> {
    map: &'a Map,
    blocks: Blocks,
    /// The backs of all walls, sorted by their starts.
    backs: Vec<Half>,
}

impl Void<'_> {
    fn next(&self, half: Half) -> Option<Half> {
        faces::next(self.map, &self.backs, half).map(|place| self.backs[place])
    }

    fn ring(&self, outline: &[Half]) -> Vec<Point> {
        let mut ring: Vec<_> = outline.iter().flat_map(|half| half.ends(self.map)).collect();
        ring.dedup();
        ring
    }

    fn area(&self, outline: &[Half]) -> i128 {
        plane::around(&self.ring(outline)).map(plane::swept).sum()
    }

    /// A solid that stands in one sector is taken whole; any other as far as its mouths.
    fn outline(&self, start: Half) -> Option<Vec<Half>> {
        let sector = |half: &Half| self.map[half.line()].front;
        let whole = self.walk(start, |half| self.next(half).filter(|next| sector(next) == sector(&start)));
        whole.filter(|outline| self.area(outline) > 0).or_else(|| {
            self.walk(start, |half| {
                let mouth = self.facing(half).filter(|&other| self.facing(other) == Some(half));
                self.next(mouth.unwrap_or(half))
            })
        })
    }

    fn walk(&self, start: Half, step: impl Fn(Half) -> Option<Half>) -> Option<Vec<Half>> {
        let mut outline = vec![start];
        while outline.len() <= self.backs.len() {
            match step(outline[outline.len() - 1])? {
                next if next == start => return Some(outline),
                next => outline.push(next),
            }
        }
        None
    }

    /// Whether a half ends at a corner of the floor, from which a point lies across the void.
    fn corner_faces(&self, half: Half, point: Point) -> bool {
        let [from, corner] = half.ends(self.map);
        self.next(half).map(|next| next.ends(self.map)[1]).is_some_and(|to| {
            let [back, across, onward] = [from, point, to].map(|end| plane::vector(corner, end));
            plane::side([from, corner], to) > 0 && plane::by_turn(back, across, onward).is_lt()
        })
    }

    /// The half that ends at the nearest corner facing the end of this one.
    fn facing(&self, half: Half) -> Option<Half> {
        let corner = half.ends(self.map)[1];
        let gap = |other: Half| [corner, other.ends(self.map)[1]];
        let mut near: Vec<_> = self.backs_near(corner).filter(|&other| gap(other)[1] != corner).collect();
        near.retain(|&other| plane::length(gap(other)) <= REACH.to_f64());
        near.sort_by(|&a, &b| plane::length(gap(a)).total_cmp(&plane::length(gap(b))).then(a.cmp(&b)));
        near.dedup();
        near.into_iter().find(|&other| {
            self.corner_faces(half, gap(other)[1])
                && self.corner_faces(other, corner)
                && self.is_mouth(half, other)
                && self.is_clear(gap(other))
        })
    }

    /// Corners also face each other in a zigzag, and where rounding kinks both faces of a wall. At a mouth
    /// one is sharp, and the gap is narrow or two faces run side by side up to it.
    fn is_mouth(&self, a: Half, b: Half) -> bool {
        let (Some(after_a), Some(after_b)) = (self.next(a), self.next(b)) else { return false };
        let heading = |half: Half| {
            let [from, to] = half.ends(self.map);
            plane::vector(from, to)
        };
        let is_sharp = |one, other| {
            2 * plane::cross(heading(one), heading(other)).abs() > plane::dot(heading(one), heading(other))
        };
        let gap = [a, b].map(|half| half.ends(self.map)[1]);
        let across = plane::vector(gap[0], gap[1]);
        let side_by_side = |one: Half, other: Half| {
            let longer = plane::length(one.ends(self.map)).max(plane::length(other.ends(self.map)));
            // Rounding can put each end of the shorter one most of a unit out.
            let skew = (plane::cross(heading(one), heading(other)).abs() >> 32) as f64 / longer;
            let ends_there =
                4 * plane::cross(heading(one), across).abs() > plane::dot(heading(one), across).abs();
            plane::dot(heading(one), heading(other)) < 0 && skew <= 2.0 && ends_there
        };
        let is_narrow = plane::length(gap) <= NARROW;
        (is_sharp(a, after_a) || is_sharp(b, after_b))
            && (is_narrow || side_by_side(a, after_b) || side_by_side(b, after_a))
    }

    /// Distinguishes a wall or pillar from the void that a circuit of rooms happens to enclose.
    fn is_solid(&self, outline: &[Half]) -> bool {
        let sectors: BTreeSet<_> = outline.iter().map(|half| self.map[half.line()].front).collect();
        let perimeter: f64 = plane::around(&self.ring(outline)).map(plane::length).sum();
        let area = self.area(outline);
        let thickness = (area >> 32) as f64 / perimeter;
        area > 0 && (sectors.len() <= 2 || thickness <= REACH.to_f64() / 2.0)
    }

    fn backs_near(&self, point: Point) -> impl Iterator<Item = Half> {
        let lines = self.blocks.lines_near(Bounds::around(point, REACH));
        lines.filter(|&line| self.map[line].back.is_none()).map(|line| Half::both(line)[1])
    }

    fn is_clear(&self, gap: Segment) -> bool {
        !self.blocks.lines_along(gap).any(|line| plane::collide(gap, self.map.ends(line)))
    }

    /// The outer face of a ring-shaped wall, given its inner one.
    fn ring_around(&self, start: Half, inner: &[Half]) -> Option<Vec<Half>> {
        let middle = plane::middle(start.ends(self.map));
        let distance = |half: &Half| middle.distance_to_segment(half.ends(self.map));
        let behind = |half: &Half| !inner.contains(half) && plane::side(half.ends(self.map), middle) < 0;
        let nearest =
            self.backs_near(middle).filter(behind).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let outer = self.outline(nearest).filter(|outer| self.is_solid(outer))?;
        let ring = self.ring(&outer);
        let (_, facing) = plane::first_west(middle, plane::around(&ring).map(|edge| ((), edge)))?;
        (facing == 0).then_some(outer)
    }
}
