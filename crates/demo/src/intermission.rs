//! What lies between two maps of a demo: which map is next, and how many commands the screens between take.

use noisebox_doom::{Level, map_slot};
use noisebox_map::Map;
use noisebox_rules::{ActorFlag, Rules, SECRET_FLAG};
use noisebox_scenario::DemoCommand;

use crate::Load;
use crate::map_info::MapInfo;

const EPISODE_PARS: [[i32; 9]; 3] = [
    [30, 75, 120, 90, 165, 180, 180, 30, 165],
    [90, 90, 90, 120, 90, 360, 240, 30, 170],
    [90, 45, 90, 150, 90, 90, 165, 30, 135],
];
const DOOM2_PARS: [i32; 32] = [
    30, 90, 120, 120, 90, 150, 120, 120, 270, 90, 210, 150, 150, 150, 210, 150, 420, 150, 210, 150, 240, 150,
    180, 150, 150, 300, 330, 420, 300, 180, 120, 30,
];
/// About how long Doom II's own texts are. It matters only to a Boom demo that waits half a minute at one.
const USUAL_TEXT_LENGTH: usize = 400;

pub fn map_name([episode, map]: [u8; 2]) -> String {
    if episode == 0 { format!("MAP{map:02}") } else { format!("E{episode}M{map}") }
}

/// How many kills, items and secrets a map has at its start.
pub fn totals(level: &Level, map: &Map) -> [u32; 3] {
    let enemies =
        level.things().filter(|thing| thing.is(ActorFlag::CountsAsKill) && !thing.is(ActorFlag::Ally));
    let items = level.things().filter(|thing| thing.is(ActorFlag::CountsAsItem));
    let secrets =
        map.sectors.iter().filter(|sector| sector.special == 9 || sector.special & SECRET_FLAG != 0);
    [enemies.count(), items.count(), secrets.count()].map(|count| count as u32)
}

/// The screens after a map.
pub struct Intermission<'a> {
    pub load: &'a Load<'a>,
    pub rules: &'a Rules,
    pub slot: [u8; 2],
    pub info: Option<MapInfo>,
    pub is_secret_exit: bool,
    /// The commands that are left.
    pub commands: std::slice::Iter<'a, DemoCommand>,
    /// Whether fire and use are held down.
    pub held: [bool; 2],
}

impl Intermission<'_> {
    /// The next map, unless the game is over. `previous` is where the last exit led.
    pub fn next_map(&self, previous: &str) -> Option<String> {
        let [episode, map] = self.slot;
        if let Some(info) = &self.info {
            let ends = |key| info.value(key).is_some_and(|value| !value.eq_ignore_ascii_case("false"));
            let next = info.value("nextsecret").filter(|_| self.is_secret_exit).or(info.value("next"));
            if ["endgame", "endpic", "endbunny", "endcast"].into_iter().any(ends) {
                return None;
            } else if let Some(next) = next {
                return Some(next.to_ascii_uppercase());
            }
        }
        let is_secret = self.is_secret_exit && (episode != 0 || self.load.file_of("MAP31").is_some());
        let next = match (episode, map) {
            (0, 30) | (1.., 8) => return None,
            (0, 15) if is_secret => 31,
            (0, 31) if is_secret => 32,
            (0, _) if is_secret => map_slot(previous)[1],
            (0, 31 | 32) => 16,
            _ if is_secret => 9,
            (1..=4, 9) => [4, 6, 7, 3][usize::from(episode) - 1],
            _ => map.checked_add(1)?,
        };
        Some(map_name([episode, next]))
    }

    /// Takes the commands of every screen. `None` if the demo ends in one. `seconds` is of this map and of all.
    pub fn play(&mut self, found: [u32; 3], totals: [u32; 3], seconds: [i32; 2]) -> Option<()> {
        let mut phases = Vec::new();
        for (place, (found, total)) in found.into_iter().zip(totals).enumerate() {
            let is_empty = place == 2 && total == 0;
            let goal = if is_empty {
                100 * u32::from(self.rules.is_mbf())
            } else {
                found.saturating_mul(100) / total.max(1)
            };
            phases.extend([35, (goal + 1).div_ceil(2)]);
        }
        let longest = seconds[usize::from(self.rules.is_mbf())].max(self.par()).max(0) as u32;
        phases.extend([35, (longest + 1).div_ceil(3), 35]);
        self.wait_for_press(phases.into_iter().sum())?;
        self.wait_for_press(u32::MAX)?;
        if self.slot[0] != 0 {
            self.wait_for_press(140)?;
        }
        (0..10).try_for_each(|_| self.is_pressed().map(drop))?;
        self.text_length().map_or(Some(()), |length| self.read_text(length as u32))
    }

    fn par(&self) -> i32 {
        let [episode, map] = self.slot.map(usize::from);
        let usual = EPISODE_PARS
            .get(episode.wrapping_sub(1))
            .map_or(&DOOM2_PARS[..], |pars| pars)
            .get(map.wrapping_sub(1));
        let patched = self.load.dehacked().pars.iter().rfind(|par| par.0 == self.slot).map(|par| par.1);
        let listed = self
            .info
            .as_ref()
            .map(|info| info.value("partime").and_then(|par| par.parse().ok()).unwrap_or(0));
        listed.or(patched).or(usual.copied()).unwrap_or(0)
    }

    fn text_length(&self) -> Option<usize> {
        let key = if self.is_secret_exit { "intertextsecret" } else { "intertext" };
        match self.info.as_ref().and_then(|info| info.values(key)) {
            Some([clear]) if clear.eq_ignore_ascii_case("clear") => None,
            Some(lines) => Some(lines.join("\n").len()),
            None => (matches!(self.slot, [0, 6 | 11 | 20])
                || self.is_secret_exit && matches!(self.slot, [0, 15 | 31]))
            .then_some(USUAL_TEXT_LENGTH),
        }
    }

    /// Takes one command, and returns whether it presses fire or use afresh.
    fn is_pressed(&mut self) -> Option<bool> {
        let command = self.commands.next()?;
        let down = [command.fires(), command.uses()];
        let held = std::mem::replace(&mut self.held, down);
        Some(down[0] && !held[0] || down[1] && !held[1])
    }

    /// Takes commands up to a press, or this many.
    fn wait_for_press(&mut self, tics: u32) -> Option<()> {
        for _ in 0..tics {
            if self.is_pressed()? {
                break;
            }
        }
        Some(())
    }

    fn read_text(&mut self, length: u32) -> Option<()> {
        let (ends_by_itself, mut presses) = (self.info.is_some(), 0);
        for tic in 1.. {
            let is_over = if self.rules.is_boom() {
                presses += u32::from(self.is_pressed()?);
                presses >= 2 || presses == 1 && tic > 1000 + length / 100
            } else {
                self.commands.next()?.buttons != 0 && (tic >= 52 || ends_by_itself)
            };
            if is_over || ends_by_itself && presses == 0 && tic > 250 + 3 * length {
                break;
            }
        }
        Some(())
    }
}
