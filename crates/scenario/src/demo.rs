//! A player's recorded input for one map.

use base64::prelude::{BASE64_STANDARD, Engine};
use noisebox_map::{Time, options};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

options! {
    /// The part of a demo that is played on this map.
    pub struct Demo {
        /// Five bytes for each tic, in base64: forward, rightward, the turn's low and high bytes, and buttons.
        #[cfg_attr(feature = "ts", tsify(type = "string"))]
        #[cfg_attr(feature = "schema", schemars(with = "String"))]
        commands: Commands = Commands::default(),
        /// What comes along from the map before. Left out: the demo starts here.
        carried: Option<Carried> = None,
    }
}

options! {
    /// What a demo brings from one map to the next.
    pub struct Carried {
        /// The count of commands that the game had reached.
        clock: u32 = 0,
        /// How many random numbers have been drawn, and the state of their generator.
        draws: u32 = 0,
        random: Vec<u32> = Vec::new(),
        /// 0 starts a new player, as after a death.
        health: i32 = 0,
        armour: i32 = 0,
        armour_class: i32 = 0,
        /// Bullets, shells, cells and rockets.
        ammo: [i32; 4] = [0; 4],
        backpack: bool = false,
        /// A bit for each weapon that the player has, from the fist.
        weapons: u16 = 0,
        /// The number of the one in hand.
        weapon: u8 = 0,
        /// Whether fire and use are held down.
        held: [bool; 2] = [false; 2],
    }
}

impl Demo {
    /// How long it plays for. Its pauses take no time.
    pub fn length(&self) -> Time {
        let mut is_paused = false;
        let is_played = |command: &&DemoCommand| {
            is_paused ^= command.toggles_pause();
            !is_paused
        };
        let tics = self.commands.0.iter().filter(is_played).count() as u32;
        Time(tics.saturating_mul(Time::TIC.0)).min(Time::MAX)
    }
}

/// One tic's input, as a demo stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DemoCommand {
    pub forward: i8,
    pub side: i8,
    pub turn: i16,
    pub buttons: u8,
}

impl DemoCommand {
    const SPECIAL: u8 = 128;

    fn has(self, button: u8) -> bool {
        self.buttons & (Self::SPECIAL | button) == button
    }

    pub fn fires(self) -> bool {
        self.has(1)
    }

    pub fn uses(self) -> bool {
        self.has(2)
    }

    /// The number of the weapon to change to.
    pub fn weapon(self) -> Option<u8> {
        self.has(4).then_some(self.buttons >> 3)
    }

    pub fn toggles_pause(self) -> bool {
        self.buttons & (Self::SPECIAL | 3) == Self::SPECIAL | 1
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commands(pub Vec<DemoCommand>);

impl Serialize for Commands {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let bytes = |&DemoCommand { forward, side, turn, buttons }: &DemoCommand| {
            [forward as u8, side as u8, turn as u8, (turn >> 8) as u8, buttons]
        };
        to.serialize_str(&BASE64_STANDARD.encode(self.0.iter().flat_map(bytes).collect::<Vec<_>>()))
    }
}

impl<'de> Deserialize<'de> for Commands {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(from)?);
        let bytes = bytes.map_err(|_| de::Error::custom("the demo's commands are not base64"))?;
        let (commands, []) = bytes.as_chunks() else {
            return Err(de::Error::custom("the demo's commands end in the middle of one"));
        };
        let command = |&[forward, side, low, high, buttons]: &[u8; 5]| DemoCommand {
            forward: forward as i8,
            side: side as i8,
            turn: i16::from_le_bytes([low, high]),
            buttons,
        };
        Ok(Self(commands.iter().map(command).collect()))
    }
}
