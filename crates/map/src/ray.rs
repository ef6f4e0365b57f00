//! A start and a delta, with the engines' tests of sides and crossings. Each rounds in its own way.

use crate::{Bounds, Fixed, Point};

/// A line, a divider or the path of a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ray {
    pub start: Point,
    pub delta: Point,
}

/// Which side of a ray a point is on, in the sight check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SightSide {
    Front,
    Back,
    On,
}

impl Ray {
    pub fn between(start: Point, end: Point) -> Self {
        Self { start, delta: end - start }
    }

    pub fn end(self) -> Point {
        self.start + self.delta
    }

    /// `P_PointOnLineSide`.
    pub fn has_behind(self, point: Point) -> bool {
        point.is_behind(self.start, self.delta)
    }

    /// `P_PointOnDivlineSide`, which keeps the fractions of a short delta.
    pub fn has_behind_finely(self, point: Point) -> bool {
        let (delta, offset) = (self.delta, point - self.start);
        if delta.x == Fixed::ZERO || delta.y == Fixed::ZERO {
            return self.has_behind(point);
        }
        if (delta.x.0 ^ delta.y.0 ^ offset.x.0 ^ offset.y.0) < 0 {
            return (delta.y.0 ^ offset.x.0) < 0;
        }
        (offset.y >> 8).times(delta.x >> 8) >= (delta.y >> 8).times(offset.x >> 8)
    }

    /// `P_DivlineSide`. For a horizontal ray it compares x with y, as the engines do.
    #[inline]
    pub fn sight_side(self, point: Point) -> SightSide {
        let Self { start, delta } = self;
        let (on, behind) = if delta.x == Fixed::ZERO {
            (point.x == start.x, self.has_behind(point))
        } else if delta.y == Fixed::ZERO {
            (point.x == start.y, self.has_behind(point))
        } else {
            let offset = point - start;
            let (right, left) = (offset.y.floor() * delta.x.floor(), offset.x.floor() * delta.y.floor());
            (right == left, right > left)
        };
        match (on, behind) {
            (true, _) => SightSide::On,
            (_, true) => SightSide::Back,
            _ => SightSide::Front,
        }
    }

    /// As [`Self::sight_side`], without the slip at a horizontal ray, as in MBF21.
    #[inline]
    pub fn mended_sight_side(self, point: Point) -> SightSide {
        match self.delta.y == Fixed::ZERO && self.delta.x != Fixed::ZERO {
            true if point.y == self.start.y => SightSide::On,
            true if self.has_behind(point) => SightSide::Back,
            true => SightSide::Front,
            false => self.sight_side(point),
        }
    }

    /// As [`Self::fraction_at`] in 64 bits, which MBF21 uses so that long lines do not overflow.
    pub fn wide_fraction_at(self, line: Self) -> Fixed {
        let cross = |a: Point, b: Point| {
            (i64::from(a.x.0) * i64::from(b.y.0)).wrapping_sub(i64::from(a.y.0) * i64::from(b.x.0))
        };
        let across = cross(self.delta, line.delta) >> 16;
        Fixed(cross(line.start - self.start, line.delta).checked_div(across).unwrap_or(0) as i32)
    }

    /// `P_InterceptVector`: how far along this ray it meets the line; 0 if they are parallel.
    pub fn fraction_at(self, line: Self) -> Fixed {
        let across = (line.delta.y >> 8).times(self.delta.x) - (line.delta.x >> 8).times(self.delta.y);
        if across == Fixed::ZERO {
            return Fixed::ZERO;
        }
        let (x, y) = (line.start.x - self.start.x, self.start.y - line.start.y);
        ((x >> 8).times(line.delta.y) + (y >> 8).times(line.delta.x)).over(across)
    }

    /// Whether a box touches this line (`P_BoxOnLineSide`). Abutting is not enough.
    #[inline]
    pub fn touches(self, Bounds { min, max }: Bounds) -> bool {
        let (start, end) = (self.start, self.end());
        if max.x <= start.x.min(end.x)
            || min.x >= start.x.max(end.x)
            || max.y <= start.y.min(end.y)
            || min.y >= start.y.max(end.y)
        {
            return false;
        }
        if self.delta.x == Fixed::ZERO || self.delta.y == Fixed::ZERO {
            return true;
        }
        let rising = self.delta.y.over(self.delta.x) > Fixed::ZERO;
        let [a, b] = if rising { [Point::new(min.x, max.y), Point::new(max.x, min.y)] } else { [max, min] };
        self.has_behind(a) != self.has_behind(b)
    }
}
