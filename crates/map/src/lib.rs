//! Maps of lines and sectors, as plain data that is the same whether it was drawn or imported.
//!
//! The documented items are the crate's stable surface: a [`Map`], its parts and its numbers. The hidden ones,
//! for the engines' geometry, serve noisebox's other crates and may change in any release.

mod angle;
mod error;
mod fixed;
mod lists;
mod model;
mod options;
mod outline;
mod ray;
mod space;
mod time;
mod validate;

#[doc(hidden)]
pub use angle::Angle;
pub use enumset::EnumSet;
pub use error::MapError;
pub use fixed::{Bounds, Fixed, Point};
#[doc(hidden)]
pub use lists::AtMost;
pub use model::*;
#[doc(hidden)]
pub use options::is_default;
#[doc(hidden)]
pub use outline::Outline;
#[doc(hidden)]
pub use ray::{Ray, SightSide};
#[doc(hidden)]
pub use space::{Blocks, Portal, Space};
pub use time::Time;
