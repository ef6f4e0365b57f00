//! Things: everything that stands on the map, from monsters to emitters.

use std::fmt;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Body, Emission, Extra, Guard, Run};
use crate::{Fixed, Point, Time, is_default};

/// Something placed on the map. Any thing may also emit sound, shoot and have ears, so an emitter on a
/// barrel rides the belt with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Thing {
    #[cfg_attr(feature = "ts", tsify(type = "string | number"))]
    pub kind: ThingKind,
    pub at: Point,
    /// Height above the floor, or below the ceiling if it hangs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub z: Fixed,
    /// Degrees anticlockwise from east.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "ts", tsify(type = "ThingFlag[]"))]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<ThingFlag>"))]
    pub flags: EnumSet<ThingFlag>,
    /// Hexen's thing id, by which teleporters name it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub emits: Option<Emission>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shoots: Option<Shots>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<Body>,
    /// A runner's route and technique.
    #[serde(default, skip_serializing_if = "is_default")]
    pub runs: Option<Run>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guard: Option<Guard>,
    /// Other imported fields. Of those, a player start's `arg0` counts in play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: Extra,
}

/// What a thing is: a name such as `imp`, or the game's editor number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum ThingKind {
    Name(String),
    Number(i32),
}

impl Default for ThingKind {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl From<&str> for ThingKind {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl fmt::Display for ThingKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Number(number) => write!(f, "type {number}"),
        }
    }
}

// By hand, because serde's untagged reader says only that no variant matched.
impl<'de> Deserialize<'de> for ThingKind {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct NameOrNumber;
        impl de::Visitor<'_> for NameOrNumber {
            type Value = ThingKind;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a thing's name or editor number")
            }
            fn visit_str<E>(self, name: &str) -> Result<ThingKind, E> {
                Ok(name.into())
            }
            fn visit_i64<E: de::Error>(self, number: i64) -> Result<ThingKind, E> {
                let unfit = |_| E::invalid_value(de::Unexpected::Signed(number), &self);
                number.try_into().map(ThingKind::Number).map_err(unfit)
            }
            fn visit_u64<E: de::Error>(self, number: u64) -> Result<ThingKind, E> {
                self.visit_i64(number.try_into().unwrap_or(i64::MAX))
            }
        }
        from.deserialize_any(NameOrNumber)
    }
}

/// A thing flag, by its meaning. With none, a thing appears in every kind of game.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ThingFlag {
    Ambush,
    /// Absent on skills 1 and 2.
    NotEasy,
    /// Absent on skill 3.
    NotMedium,
    /// Absent on skills 4 and 5.
    NotHard,
    NotSingle,
    NotCoop,
    NotDeathmatch,
    NotFighter,
    NotCleric,
    NotMage,
    /// Hexen: never looks.
    Dormant,
    /// Strife.
    StandsStill,
    /// Strife's ally and MBF's friend.
    Ally,
}

crate::options! {
    /// A projectile that a thing fires on a timer, the way it faces.
    pub struct Shots {
        /// The projectile's name. Empty: the rule set's first.
        missile: String = String::new(),
        /// Seconds until the first shot.
        start: Time = Time::ZERO,
        /// Seconds between shots; 0 fires once.
        every: Time = Time(2 * Time::SECOND.0),
    }
}
