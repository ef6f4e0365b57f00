//! Maps of lines and sectors: geometry, spatial queries and drawing.
//!
//! A [`Map`] is plain data, the same whether it was drawn or imported. A [`Space`] is the index that
//! answers "what is here?" about one.

mod angle;
pub mod draw;
mod fixed;
mod lists;
mod model;
mod options;
mod outline;
mod ray;
#[doc(hidden)]
pub mod small;
mod space;
mod time;
mod validate;

pub use angle::Angle;
pub use enumset::EnumSet;
pub use fixed::{Bounds, Fixed, Point};
#[doc(hidden)]
pub use lists::AtMost;
pub use model::*;
#[doc(hidden)]
pub use options::{Fields, is_default};
pub use outline::Outline;
pub use ray::{Ray, SightSide};
pub use space::{Blocks, Space};
pub use time::Time;
pub use validate::MapError;
