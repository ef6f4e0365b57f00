//! A runner's controls, as the script holds them.

use noisebox_map::{Fixed, ThingId, options};

options! {
    /// A runner's controls. Keys are held until its next `drive`; the first one ends its `runs`.
    pub struct Drive {
        thing: ThingId = ThingId(0),
        /// 1 holds forward, -1 back.
        forward: i8 = 0,
        /// 1 holds right, -1 left.
        side: i8 = 0,
        /// Shift.
        walk: bool = false,
        duck: bool = false,
        jump: bool = false,
        /// One notch of a wheel bound to jump: the button is down for one frame.
        scroll_jump: bool = false,
        /// One notch of a wheel bound to duck.
        scroll_duck: bool = false,
        /// Degrees anticlockwise from east. Left out: unchanged.
        yaw: Option<Fixed> = None,
        /// Degrees below the horizon, from -89 to 89. It matters on ladders. Left out: unchanged.
        pitch: Option<Fixed> = None,
        /// Whether to strafe perfectly in the air, toward where the keys and the view point.
        auto_strafe: bool = false,
    }
}
