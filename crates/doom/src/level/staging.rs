//! Setting a level up as the recordings of the real engines were. Only the replays need it.

use enumset::EnumSet;
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, ActorType};

use super::{Level, Target, TicCommand};

/// A thing's whole starting state. Placing it runs no collision test.
#[derive(Clone, Debug, Default)]
pub struct Staged {
    pub at: Point,
    /// On the floor if `None`.
    pub z: Option<Fixed>,
    pub angle: Angle,
    pub momentum: Point,
    pub momentum_z: Fixed,
    /// Radius and height, if not its kind's.
    pub size: Option<(Fixed, Fixed)>,
    /// Moves the real player, in the shape of this kind, and spawns nothing.
    pub is_player: bool,
    pub fired_by_player: bool,
    pub corpse: bool,
    /// Takes its floor and ceiling from all that lies under its box, not from its centre alone.
    pub straddles: bool,
    pub flags: EnumSet<ActorFlag>,
    /// Tics left in its first frame. Without any its animation is frozen.
    pub timer: Option<u32>,
}

impl Level {
    pub fn stage(&mut self, kind: &'static ActorType, staged: &Staged) -> Option<ThingId> {
        let thing = if staged.is_player { self.the_player().ok()? } else { self.spawn(kind, staged.at)? };
        self.embody(thing, kind);
        self.set_down(thing, staged.at);
        if staged.straddles {
            let probe = self.survey(thing, staged.at);
            self.things[thing].settle(&probe);
        }
        if staged.corpse {
            self.make_corpse(thing);
        }
        let actor = &mut self.things[thing];
        (actor.z, actor.angle) = (staged.z.unwrap_or(actor.z), staged.angle);
        (actor.momentum, actor.momentum_z) = (staged.momentum, staged.momentum_z);
        (actor.radius, actor.height) = staged.size.unwrap_or((actor.radius, actor.height));
        actor.flags |= staged.flags;
        actor.target = self.player.id.filter(|_| staged.fired_by_player).map(Target::Thing);
        (actor.frozen, actor.timer) = (staged.timer.is_none(), staged.timer.unwrap_or(0));
        Some(actor.id)
    }

    /// Stops the animation of every thing now in play, and has every refusal recorded.
    pub fn freeze(&mut self) {
        self.things.iter_mut().for_each(|thing| thing.frozen = true);
        self.verbose = true;
    }

    pub fn command(&mut self, command: TicCommand) {
        self.player.command = command;
    }
}
