//! Chooses a trigger line's type from who should set it off and what it should do.

use noisebox_map::Activation;
use serde::Deserialize;

use crate::{
    ActorFlag, ActorType, Category, Course, Effect, LineRecipe, Mover, MoverKind, Rules, Special, Trigger,
};

/// Who sets a line off, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum SetOff {
    Projectile,
    Player,
    Monster,
    /// A barrel or the like, carried over it.
    Object,
    Gunshot,
    UseKey,
}

/// What a trigger line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum TriggerAction {
    OpenDoor,
    KeepDoorOpen,
    CloseDoor,
    LowerLift,
}

impl SetOff {
    pub const ALL: [Self; 6] =
        [Self::Projectile, Self::Player, Self::Monster, Self::Object, Self::Gunshot, Self::UseKey];

    pub fn words(self) -> &'static str {
        ["a projectile", "the player", "a monster", "a carried object", "a gunshot", "the use key"]
            [self as usize]
    }

    pub fn trigger(self) -> Trigger {
        match self {
            Self::Gunshot => Trigger::Gun,
            Self::UseKey => Trigger::Use,
            _ => Trigger::Walk,
        }
    }

    fn includes(self, kind: &ActorType) -> bool {
        match self {
            Self::Projectile => kind.category == Category::Missile,
            Self::Monster => kind.category == Category::Monster,
            Self::Object => kind.category == Category::Scenery && kind.is(ActorFlag::Shootable),
            Self::Player | Self::Gunshot | Self::UseKey => kind.category == Category::Player,
        }
    }
}

impl TriggerAction {
    /// The usual thing to do to a door or a lift.
    pub fn usual(mover: Mover) -> Self {
        if mover == Mover::Door { Self::OpenDoor } else { Self::LowerLift }
    }

    pub fn mover(self) -> Mover {
        if self == Self::LowerLift { Mover::Lift } else { Mover::Door }
    }

    pub fn words(self) -> &'static str {
        ["open a door", "open a door for good", "close a door", "lower a lift"][self as usize]
    }

    /// The action that an effect is, if it is one of these.
    pub fn of(effect: Effect) -> Option<Self> {
        let Effect::Move(motion) = effect else { return None };
        match (motion.mover, motion.rising, motion.course) {
            (MoverKind::Door, true, Course::AndBack) => Some(Self::OpenDoor),
            (MoverKind::Door, true, Course::OneWay) => Some(Self::KeepDoorOpen),
            (MoverKind::Door, false, Course::OneWay) => Some(Self::CloseDoor),
            (MoverKind::Lift, false, Course::AndBack) => Some(Self::LowerLift),
            _ => None,
        }
    }
}

impl Rules {
    /// Whether anything of that sort can set a line off in this game.
    pub fn sets_off(&self, by: SetOff, special: &Special) -> bool {
        let crosses = |kind: &ActorType| by.includes(kind) && self.may_cross(special, kind).is_ok();
        special.by(by.trigger()).is_some()
            && (by.trigger() != Trigger::Walk || self.set.info().kinds().iter().any(crosses))
    }

    /// The line that comes closest. It may differ in whether it repeats, and its door may stay open.
    pub fn trigger_line(&self, by: SetOff, action: TriggerAction, repeats: bool) -> Option<LineRecipe> {
        let mismatch = |recipe: &LineRecipe| {
            let special = self.special(&recipe.sample())?;
            let does = TriggerAction::of(special.effect)?;
            let serves =
                does == action || (action, does) == (TriggerAction::OpenDoor, TriggerAction::KeepDoorOpen);
            (serves && self.sets_off(by, &special)).then_some((special.repeats != repeats, does != action))
        };
        let own = plain_movers().filter(|recipe| recipe.activation.is_some() == self.parameterized_specials);
        let ranked = own.filter_map(|recipe| Some((mismatch(&recipe)?, recipe)));
        ranked.min_by_key(|&(mismatch, _)| mismatch).map(|(_, recipe)| recipe)
    }

    /// The projectile that sets a line off most surely. One that moves further in a tic than its radius can skip it.
    pub fn surest_projectile(&self, special: &Special) -> Option<&'static ActorType> {
        let flies = |kind: &&ActorType| kind.speed.floor() >= 8 && kind.is(ActorFlag::NoGravity);
        let crosses = |kind: &&ActorType| self.may_cross(special, kind).is_ok();
        let missiles = self.set.info().missiles().filter(flies).filter(crosses);
        missiles.min_by_key(|kind| (kind.speed - kind.radius).floor().max(0))
    }
}

/// Every game's tagged doors and lifts of ordinary speed, the best known first.
fn plain_movers() -> impl Iterator<Item = LineRecipe> {
    use Activation::{Impact, MonsterCross, PlayerCross, ProjectileCross, Use};
    let doom = [4, 90, 29, 63, 2, 86, 103, 61, 46, 3, 75, 50, 42, 10, 88, 21, 62];
    // Boom's generalized types, for players and then for anyone. The low bits are W1, WR, S1, SR, G1 and GR.
    let boom = [0x3d08, 0x3d28, 0x3d68, 0x3448, 0x3d88, 0x3da8, 0x3de8, 0x3468];
    let numbers = doom.into_iter().chain(boom.into_iter().flat_map(|first| first..first + 6));
    let hexen =
        [(12, [0, 16, 150, 0, 0]), (11, [0, 16, 0, 0, 0]), (10, [0, 16, 0, 0, 0]), (62, [0, 32, 105, 0, 0])];
    let specials = hexen.into_iter().flat_map(|(special, args)| {
        [PlayerCross, MonsterCross, ProjectileCross, Use, Impact].into_iter().flat_map(move |way| {
            [false, true].map(|repeatable| LineRecipe { special, activation: Some(way), args, repeatable })
        })
    });
    numbers.map(LineRecipe::typed).chain(specials)
}
