//! One frame's command from the client.

use crate::Vec3;

/// The buttons that are down. A wheel notch is a button down for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons {
    pub jump: bool,
    pub duck: bool,
    /// The four directions count only on a ladder. Elsewhere the move values do.
    pub forward: bool,
    pub back: bool,
    pub left: bool,
    pub right: bool,
}

/// What the player asks for in one frame (`usercmd_t`). A number that is not finite counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub buttons: Buttons,
    /// The speed asked for along the view, in units a second.
    pub forward: f64,
    /// The speed asked for to the right.
    pub side: f64,
    /// Degrees below the horizon.
    pub pitch: f64,
    /// Degrees anticlockwise from east.
    pub yaw: f64,
}

impl Input {
    /// The fraction of the weapon's speed that is asked for with Shift held.
    pub const WALK: f64 = 0.52;

    /// Direction keys, by their sign, that together ask for `speed`. Positive `side` is right.
    pub fn keys(forward: i8, side: i8, speed: f64) -> Self {
        let wish = Vec3::new(forward.signum().into(), side.signum().into(), 0.0).unit() * speed;
        let buttons = Buttons {
            forward: forward > 0,
            back: forward < 0,
            left: side < 0,
            right: side > 0,
            ..Buttons::default()
        };
        Self { buttons, forward: wish.x, side: wish.y, ..Self::default() }
    }

    /// The velocity asked for, in the world's axes.
    pub fn wish(&self) -> Vec3 {
        let ahead = Vec3::from_yaw(self.yaw);
        ahead * self.forward + ahead.right() * self.side
    }

    /// Sets the move values so that they ask for a velocity, without turning the view.
    pub fn set_wish(&mut self, wish: Vec3) {
        let ahead = Vec3::from_yaw(self.yaw);
        (self.forward, self.side) = (wish.dot(ahead), wish.dot(ahead.right()));
    }

    pub(crate) fn finite(&self) -> Self {
        let [forward, side, pitch, yaw] =
            [self.forward, self.side, self.pitch, self.yaw].map(|n| if n.is_finite() { n } else { 0.0 });
        Self { buttons: self.buttons, forward, side, pitch, yaw }
    }
}
