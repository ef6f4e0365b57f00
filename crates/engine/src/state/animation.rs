//! The state that only a thing on Doom's state tables needs.

use noisebox_events::EventId;
use noisebox_rules::StateId;

use super::Target;
use crate::data::Friction;

#[derive(Clone, Debug, Default)]
pub struct Animation {
    /// Its place among all the things on state tables that the level has had, from 0.
    pub serial: u32,
    pub state: StateId,
    /// Tics left in that state; -1 is for ever.
    pub tics: i32,
    /// Calls of `A_Chase` for which it will not turn on a new attacker.
    pub threshold: i32,
    /// What a homing missile follows, or an arch-vile's fire.
    pub tracer: Option<Target>,
    /// Boom: whom it goes back to when its target dies.
    pub last_enemy: Option<Target>,
    /// MBF: calls of `A_Chase` before it next looks for a better target.
    pub pursue_count: i32,
    /// MBF: steps for which it backs away, facing its target.
    pub strafe_count: i32,
    /// MBF: a touchy thing that has come to rest.
    pub is_armed: bool,
    /// MBF21: a carrier has pushed it since it last moved.
    pub is_carried: bool,
    /// MBF: it has used up the line of its `A_LineEffect`.
    pub has_spent_line: bool,
    /// Boom: what a friction sector last wrote on a player.
    pub friction: Friction,
    /// A missile's impact, or a death: the cause of what the following states do.
    pub ending: Option<EventId>,
    /// The event in which it turned on the target that it has now.
    pub provocation: Option<EventId>,
    /// The last hit on it, to which the other pellets of that shot are added.
    pub last_hit: Option<EventId>,
}
