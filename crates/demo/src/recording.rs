//! Reading a `.lmp` file.

use noisebox_rules::{GameOption, RuleSet};
use noisebox_scenario::DemoCommand;

use crate::DemoError;

const END_MARKER: u8 = 0x80;

/// A single-player demo.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    pub rules: RuleSet,
    /// From 1 to 5.
    pub skill: u8,
    pub episode: u8,
    pub map: u8,
    pub seed: u32,
    /// By their names in an OPTIONS lump.
    pub options: Vec<(&'static str, i32)>,
    pub commands: Vec<DemoCommand>,
    /// The files that the port had loaded, where it wrote their names after the demo.
    pub iwad: Option<String>,
    pub files: Vec<String>,
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], DemoError> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(DemoError::Truncated)?;
        self.0 = rest;
        Ok(*taken)
    }

    fn slice(&mut self, length: usize) -> Result<&'a [u8], DemoError> {
        self.0.split_off(..length).ok_or(DemoError::Truncated)
    }
}

impl Recording {
    pub fn read(file: &[u8]) -> Result<Self, DemoError> {
        let (mut bytes, mut demo) = (Bytes(file), Self::default());
        let has_action_bytes = skip_wrapper(&mut bytes)?;
        let [version] = bytes.take()?;
        match version {
            107..=109 | 111 => demo.read_doom_header(&mut bytes)?,
            202 | 203 | 221 => demo.read_boom_header(version, &mut bytes)?,
            0..=4 => return Err(DemoError::OtherVersion(version, "Doom 1.2 or earlier, Heretic or Hexen")),
            101 => return Err(DemoError::OtherVersion(version, "Strife")),
            104..=106 | 110 => return Err(DemoError::OtherVersion(version, "Doom 1.4 to 1.666, or TASDoom")),
            200 | 201 => return Err(DemoError::OtherVersion(version, "an early Boom")),
            210..=214 => return Err(DemoError::OtherVersion(version, "PrBoom's own rules")),
            b'F' if file.starts_with(b"FORM") => return Err(DemoError::OtherVersion(version, "ZDoom")),
            _ => return Err(DemoError::UnknownVersion(version)),
        }
        if demo.skill > 5 {
            return Err(DemoError::Skill(demo.skill.into()));
        }
        let has_long_turns = matches!(version, 111 | 221);
        let length = 4 + usize::from(has_long_turns) + usize::from(has_action_bytes);
        while let Some(command) = bytes.0.get(..length).filter(|command| command[0] != END_MARKER) {
            let (turn, rest) = if has_long_turns {
                ([command[2], command[3]], &command[4..])
            } else {
                ([0, command[2]], &command[3..])
            };
            if rest.get(1).is_some_and(|&action| action != 0) {
                return Err(DemoError::Unsupported("jumping, saved games, cheats or free look"));
            }
            let (forward, side) = (command[0] as i8, command[1] as i8);
            demo.commands.push(DemoCommand {
                forward,
                side,
                turn: i16::from_le_bytes(turn),
                buttons: rest[0],
            });
            bytes.slice(length)?;
        }
        demo.read_footer(bytes.0)?;
        Ok(demo)
    }

    /// Plays it by other rules than its header's. The header of Doom 1.9 does not say which program it is from.
    pub fn set_complevel(&mut self, complevel: u8) -> Result<(), DemoError> {
        self.rules = match complevel {
            2..=4 => RuleSet::Doom19,
            9 => RuleSet::Boom,
            11 => RuleSet::Mbf,
            21 => RuleSet::Mbf21,
            _ => return Err(DemoError::Complevel(complevel)),
        };
        self.options.retain(|option| option.0 != "complevel");
        self.options.extend((complevel <= 4).then_some(("complevel", complevel.into())));
        Ok(())
    }

    fn set(&mut self, options: &[GameOption], values: &[u8]) {
        self.options
            .extend(options.iter().zip(values).map(|(option, &value)| (option.name(), (value != 0).into())));
    }

    fn set_game(
        &mut self,
        [skill, episode, map, deathmatch]: [u8; 4],
        players: &[u8],
    ) -> Result<(), DemoError> {
        (self.skill, self.episode, self.map) = (skill.saturating_add(1), episode, map);
        let is_alone = deathmatch == 0 && players[1..4].iter().all(|&is_present| is_present == 0);
        if is_alone { Ok(()) } else { Err(DemoError::Multiplayer) }
    }

    fn read_doom_header(&mut self, bytes: &mut Bytes) -> Result<(), DemoError> {
        let game = bytes.take()?;
        self.set(&[GameOption::Respawn, GameOption::Fast, GameOption::NoMonsters], &bytes.take::<4>()?);
        self.set_game(game, bytes.slice(4)?)
    }

    fn read_boom_header(&mut self, version: u8, bytes: &mut Bytes) -> Result<(), DemoError> {
        use GameOption::*;
        let signature: [u8; 6] = bytes.take()?;
        if version == 203 && signature[1] != b'M' {
            return Err(DemoError::OtherVersion(version, "LxDoom"));
        }
        if version != 221 && bytes.take()? != [0] && version == 202 {
            return Err(DemoError::OtherVersion(version, "Boom's compatibility mode"));
        }
        let [game @ .., _viewed_player]: [u8; 5] = bytes.take()?;
        if version == 221 {
            self.rules = RuleSet::Mbf21;
            self.set(
                &[MonstersRemember, WeaponRecoil, PlayerBobbing, Respawn, Fast, NoMonsters],
                bytes.slice(6)?,
            );
            self.seed = u32::from_be_bytes(bytes.take()?);
            self.set_monster_options(bytes.take()?, bytes.take()?);
            let [count] = bytes.take()?;
            // A demo from before the last two options existed was played with these.
            self.set(&[CompVoodooScroller, CompReservedLineFlag], &[1, 0]);
            self.set(&Vec::from_iter(GameOption::compatibility()), bytes.slice(count.into())?);
        } else {
            let mut block = Bytes(bytes.slice(64)?);
            self.rules = if version == 202 { RuleSet::Boom } else { RuleSet::Mbf };
            self.set(&[MonstersRemember, VariableFriction, WeaponRecoil, AllowPushers], block.slice(5)?);
            self.set(&[PlayerBobbing, Respawn, Fast, NoMonsters, DemoInsurance], block.slice(5)?);
            self.seed = u32::from_be_bytes(block.take()?);
            if version == 203 {
                let [infighting, helpers, _, _] = block.take()?;
                self.set_monster_options([infighting, helpers], block.take()?);
                self.set(&Vec::from_iter(GameOption::compatibility()), block.slice(19)?);
            }
        }
        self.set_game(game, bytes.slice(32)?)
    }

    fn set_monster_options(&mut self, [infighting, helpers]: [u8; 2], [high, low, switches @ ..]: [u8; 8]) {
        use GameOption::*;
        self.set(&[Infighting], &[infighting]);
        self.options.extend([
            ("player_helpers", helpers.into()),
            ("friend_distance", u16::from_be_bytes([high, low]).into()),
        ]);
        self.set(
            &[MonsterBacking, AvoidHazards, MonsterFriction, HelpFriends, DogJumping, Monkeys],
            &switches,
        );
    }

    /// Ports write their command line after the demo, as a lump of a small WAD.
    fn read_footer(&mut self, footer: &[u8]) -> Result<(), DemoError> {
        let text = String::from_utf8_lossy(footer);
        let Some(line) = text.find("-iwad ").and_then(|start| text[start..].split(['\n', '\0']).next())
        else {
            return Ok(());
        };
        // Every other piece is a quoted name.
        let pieces = line.split('"').enumerate();
        let words =
            pieces.flat_map(
                |(index, piece)| {
                    if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
                },
            );
        let mut flag = "";
        for word in words {
            let name = || word.replace(char::is_control, "?");
            match (flag, word) {
                (_, "-solo-net") => {
                    return Err(DemoError::Unsupported("the rules of a network game (-solo-net)"));
                }
                (_, "-coop_spawns") => self.options.push((GameOption::CoopSpawns.name(), 1)),
                _ if word.starts_with('-') => flag = word,
                ("-iwad", _) => self.iwad = Some(name()),
                ("-file" | "-deh", _) => self.files.push(name()),
                ("-complevel", "2" | "3" | "4") if self.rules == RuleSet::Doom19 => {
                    self.set_complevel(word.parse().unwrap_or(2))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Skips what some ports put before the header. Returns whether each command has a byte of further actions.
fn skip_wrapper(bytes: &mut Bytes) -> Result<bool, DemoError> {
    match *bytes.0 {
        [255, b'P', b'R', b'+', b'U', b'M', ..] => bytes.slice(27).map(|_| false),
        [255, 0x1d, b'D', b'S', b'D', b'A', 0xe6, format @ 1..=3, ..] => {
            bytes.slice(15 + usize::from(format)).map(|_| true)
        }
        _ => Ok(false),
    }
}
