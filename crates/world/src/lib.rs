//! Scenarios of Doom-engine hearing, triggers and carriers, grid sound and footsteps, run deterministically.
//!
//! ```
//! use noisebox_world::{Scenario, Time, World};
//!
//! let scenario = Scenario::read(r#"{"noisebox": 1, "script": [{"time": 0.5, "do": "reset-hearing"}]}"#)?;
//! let mut world = World::new(scenario.into())?;
//! world.run_to(Time::SECOND);
//! let kinds: Vec<_> = world.take_events().map(|event| event.what.name()).collect();
//! assert_eq!(kinds, ["hearing-reset"]);
//! # Ok::<(), noisebox_world::ScenarioError>(())
//! ```
//!
//! The documented items are the crate's stable surface. The hidden modules serve noisebox's own shells, and
//! may change in any release.

#[doc(hidden)]
pub mod acoustics;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod edit;
#[doc(hidden)]
pub mod event;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod inspect;
#[doc(hidden)]
pub mod landmarks;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod recorder;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod world;

#[doc(inline)]
pub use event::Event;
pub use noisebox_map::Time;
#[doc(inline)]
pub use rules::RuleSet;
#[doc(inline)]
pub use scenario::{Scenario, ScenarioError};
#[doc(inline)]
pub use world::World;
