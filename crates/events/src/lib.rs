//! The one stream of what happened and why, and its wording.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod describe;
mod details;
mod event;
mod hearing;
mod limit;
mod log;
mod waking;

pub use describe::{capitalised, guard_title};
pub use details::Details;
pub use event::{Event, EventId, GuardChange, Names, Origin, SoundSource, Subject, What};
pub use hearing::{EarState, Unheard};
pub use limit::Limit;
pub use log::Log;
pub use waking::Waking;
