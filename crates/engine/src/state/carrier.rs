//! What changes about a scroller or pusher.

use noisebox_map::{Fixed, Point, ThingId};

#[derive(Clone, Default)]
pub struct CarrierState {
    /// The control sector's floor plus ceiling when it last ran.
    pub control_height: Fixed,
    /// This tic's push on things and movement of the flat. An accelerative scroller accumulates both.
    pub push: Point,
    pub flat_step: Point,
    pub flat_offset: Point,
    pub source: Option<PointSource>,
}

/// The thing at the centre of a point pusher or puller.
#[derive(Clone, Copy)]
pub struct PointSource {
    pub thing: ThingId,
    /// Where the thing started.
    pub at: Point,
    pub pushes: bool,
}

impl CarrierState {
    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        for part in [self.push.x, self.push.y, self.flat_offset.x, self.flat_offset.y] {
            feed(part.0 as u32);
        }
    }
}
