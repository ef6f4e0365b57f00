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
//! A [`Scenario`] is plain data, a [`World`] runs one, and each [`Event`] names its cause. Those, with
//! [`ScenarioError`], [`RuleSet`] and [`Time`], are the stable API. [`Timeline`], [`Session`] and the types that they
//! use add seeking, comparing and recording for noisebox's app, and may change in any release.

mod recorder;
mod session;
mod timeline;
mod world;

#[doc(inline)]
pub use noisebox_events::Event;
#[doc(hidden)]
pub use noisebox_guards::Duty;
#[doc(inline)]
pub use noisebox_map::Time;
#[doc(inline)]
pub use noisebox_rules::RuleSet;
#[doc(inline)]
pub use noisebox_scenario::{Scenario, ScenarioError};
pub use recorder::{Controlled, Replaced};
pub use session::Session;
pub use timeline::{Replay, Timeline};
pub use world::{RunnerFrame, World};
