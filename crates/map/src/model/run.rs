//! What a runner is told to do.

use crate::Point;

crate::options! {
    /// A runner's route and technique.
    pub struct Run {
        /// The points that it heads for in turn. Without any it waits to be steered.
        path: Vec<Point> = Vec::new(),
    }
}
