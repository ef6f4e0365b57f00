//! A player's collision queries, and the arithmetic of sweeping a box through the world.

use crate::{Surface, Vec3};

/// What a player collides with. A box is given by its centre and `half`, its half extent along each axis.
pub trait Terrain {
    /// Moves a box along a segment until it meets something solid.
    fn sweep(&self, from: Vec3, to: Vec3, half: Vec3) -> Sweep;

    /// The material of the first face straight below a point, if there is one within `reach`.
    fn surface_below(&self, point: Vec3, reach: f64) -> Option<Surface>;

    fn is_water(&self, point: Vec3) -> bool;

    /// If the box overlaps a ladder: the normal of the face met on the way from the box's centre to the
    /// ladder's, or zero if that way starts inside it.
    fn ladder(&self, centre: Vec3, half: Vec3) -> Option<Vec3>;
}

/// One face of a convex solid. Points with `normal · point < distance` are behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Outward, of length 1.
    pub normal: Vec3,
    pub distance: f64,
}

impl Plane {
    /// The plane that faces along `normal` and just touches the solid with these corners.
    pub fn touching(normal: Vec3, corners: &[Vec3]) -> Self {
        Self { normal, distance: corners.iter().fold(f64::MIN, |far, &corner| far.max(normal.dot(corner))) }
    }
}

/// A box's move along a segment, cut short by each solid that it is clipped against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    from: Vec3,
    to: Vec3,
    half: Vec3,
    /// The fraction of the move at which the box touches the nearest solid. Solids are ranked by this and not by
    /// `fraction`, or the hidden end of one wall would catch a box that slides from the next.
    contact: f64,
    fraction: f64,
    normal: Option<Vec3>,
}

impl Sweep {
    /// How far short of a face a box stops (`DIST_EPSILON`).
    pub const GAP: f64 = 1.0 / 32.0;
    /// Overlap too slight to count, so that rounding cannot trap a box that lies exactly on a face.
    const GRAZE: f64 = 1e-7;

    /// A move that has met nothing yet.
    pub fn new(from: Vec3, to: Vec3, half: Vec3) -> Self {
        Self { from, to, half, contact: f64::MAX, fraction: 1.0, normal: None }
    }

    /// Stops the move at a convex solid, if that comes first. Besides its own faces, the solid needs a
    /// plane touching it along each axis on which it ends, or its corners will seem longer than they are.
    pub fn clip(&mut self, solid: &[Plane]) {
        let (mut enter, mut leave, mut face) = (-1.0, 1.0f64, None);
        for plane in solid {
            let distance = plane.distance + plane.normal.abs().dot(self.half);
            let [before, after] = [self.from, self.to].map(|end| plane.normal.dot(end) - distance);
            let crossing = (before + Self::GRAZE) / (before - after);
            match (before >= -Self::GRAZE, after >= -Self::GRAZE) {
                (true, true) => return,
                (true, false) if crossing > enter => {
                    enter = crossing;
                    face = Some((plane.normal, (before - Self::GAP) / (before - after)));
                }
                (false, true) => leave = leave.min(crossing),
                _ => {}
            }
        }
        if enter < leave && enter < self.contact {
            let (normal, fraction) = face.unwrap_or((Vec3::ZERO, 0.0));
            *self = Self { contact: enter, fraction: fraction.max(0.0), normal: Some(normal), ..*self };
        }
    }

    /// The fraction of the move that was covered, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Where the box stopped.
    pub fn end(&self) -> Vec3 {
        if self.normal.is_some() { self.along(self.fraction) } else { self.to }
    }

    /// Where the box would have touched the face, had it not stopped short.
    pub fn contact(&self) -> Option<Vec3> {
        self.normal.map(|_| self.along(self.contact.max(0.0)))
    }

    /// The normal of the face that was hit. It is zero if the box started inside a solid.
    pub fn normal(&self) -> Option<Vec3> {
        self.normal
    }

    pub fn started_inside(&self) -> bool {
        self.contact < 0.0
    }

    fn along(&self, fraction: f64) -> Vec3 {
        self.from + (self.to - self.from) * fraction
    }
}
