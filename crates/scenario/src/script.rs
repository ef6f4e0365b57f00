//! What is done to a running world, and when.

use noisebox_map::{Fixed, LineId, Point, SectorId, Thing, ThingId, Time, is_default, options};
use serde::{Deserialize, Serialize};

use crate::Drive;

/// An action and its time. It comes after any tic, frame or grid step due at that same time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cue {
    pub time: Time,
    #[serde(rename = "do")]
    pub action: Action,
}

/// Something done by hand or by the script. Things made during play are numbered on from the map's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Noise(Noise),
    /// The player presses fire once.
    Fire(Fire),
    Launch(Launch),
    Throw(Throw),
    /// The player's controls, held until the next `steer`.
    Steer(Steer),
    /// The player changes to the named weapon.
    Weapon(String),
    /// Opens a sector as a door that stays open.
    Open(SectorId),
    /// Shuts a sector as a door.
    Shut(SectorId),
    /// Runs a line's special as if the player had set it off, from anywhere and without its key.
    SetOff(LineId),
    Spawn(Box<Thing>),
    /// Hurts a thing without killing it, as if the player had.
    Hit(ThingId),
    Kill(ThingId),
    Resurrect(ThingId),
    /// Turns a thing into the game's chicken or pig, or back.
    Morph(ThingId),
    /// Clears every sound target and sends every monster back to sleep.
    ResetHearing,
    /// A runner's controls, held until its next `drive`.
    Drive(Drive),
}

options! {
    /// A noise out of nowhere. Its place becomes the sound target.
    pub struct Noise {
        at: Point = Point::default(),
        /// Height above the floor.
        z: Fixed = Fixed::units(32),
        /// Its volume on the grid, from 0 to 20.
        volume: u8 = 15,
        /// One of the grid's named sounds, in place of the volume.
        sound: String = String::new(),
        /// Whether it raises Doom's noise alert.
        alerts: bool = true,
    }
}

options! {
    /// One press of the fire button.
    pub struct Fire {
        /// The weapon to change to first. Empty: the one in hand.
        weapon: String = String::new(),
        /// Where to put the player first.
        from: Option<Point> = None,
        /// Where to turn the player first, in degrees anticlockwise from east.
        angle: Option<Fixed> = None,
    }
}

/// An object that flies straight, and makes a named sound where it lands or meets a wall. It raises no alert.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Throw {
    pub sound: String,
    /// Left out: the player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Point>,
    pub to: Point,
}

/// A projectile fired by nobody, which raises no alert.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Launch {
    pub missile: String,
    pub from: Point,
    /// Degrees anticlockwise from east.
    #[serde(default, skip_serializing_if = "is_default")]
    pub angle: Fixed,
}

options! {
    /// The player's controls. Directions are -1, 0 or 1; the rule set gives the speeds.
    pub struct Steer {
        forward: i8 = 0,
        /// Positive is right.
        side: i8 = 0,
        /// Positive is left.
        turn: i8 = 0,
        run: bool = false,
        fire: bool = false,
        /// The use key.
        using: bool = false,
        /// Only where the game has jumping.
        jump: bool = false,
    }
}
