//! From a demo and its files to a scenario for each map that it plays.

use std::sync::Arc;

use noisebox_doom::{Level, Tracer, map_slot};
use noisebox_events::Log;
use noisebox_map::Space;
use noisebox_rules::{Engine, RuleSet};
use noisebox_scenario::{Carried, Commands, Demo, DemoCommand, Scenario};
use noisebox_wad::Game;

use crate::intermission::{Intermission, map_name, totals};
use crate::{DemoError, Load, Recording};

/// A demo starts the map again at each death, and each start holds a copy of the map.
const MAX_PARTS: usize = 256;

pub struct Playtest {
    /// One for each map that is played, and for each new start after a death. There is at least one.
    pub scenarios: Vec<Scenario>,
    /// What may keep the demo from playing as it was recorded.
    pub notes: Vec<String>,
}

impl Playtest {
    /// Plays the demo through once, since only that tells where each map's commands end.
    pub fn new(load: &Load, recording: &Recording) -> Result<Self, DemoError> {
        let mut playtest = Self { scenarios: Vec::new(), notes: missing_files(load, recording) };
        let (mut name, mut destination) = (first_map(load, recording)?, map_name([0, 1]));
        let (mut commands, mut carried, mut seconds_in_all) = (&recording.commands[..], None, 0);
        loop {
            let mut scenario = playtest.scenario(load, recording, &name, commands, carried.clone())?;
            let mut level = start(&scenario);
            let totals = totals(&level, &scenario.map);
            while level.exit().is_none() && !level.wants_restart() && play_tic(&mut level, commands.len()) {}
            let (played, rest) = commands.split_at(level.commands_played().unwrap_or(commands.len()));
            if !level.has_stopped() {
                scenario.demo = Some(Arc::new(Demo { commands: Commands(played.to_vec()), carried }));
            }
            playtest.scenarios.push(scenario);
            let mut next = level.carried();
            commands = rest;
            if let Some(exit) = level.exit() {
                let (seconds, found) = (level.tics() as i32 / 35, level.inventory());
                seconds_in_all += seconds;
                let mut screens = Intermission {
                    load,
                    rules: level.rules(),
                    slot: map_slot(&name),
                    info: load.map_info(&name),
                    is_secret_exit: exit.secret,
                    commands: rest.iter(),
                    held: next.held,
                };
                let Some(next_map) = screens.next_map(&destination) else { break };
                if screens
                    .play([found.kills, found.items, found.secrets], totals, [seconds, seconds_in_all])
                    .is_none()
                {
                    break;
                }
                commands = &rest[rest.len() - screens.commands.len()..];
                (next.held, next.clock) =
                    (screens.held, next.clock.wrapping_add((rest.len() - commands.len()) as u32));
                (destination, name) = (next_map.clone(), next_map);
            }
            if commands.is_empty() || level.has_stopped() {
                break;
            } else if load.file_of(&name).is_none() {
                playtest
                    .notes
                    .push(format!("The demo goes on to {name}, which is not among the maps that are open"));
                break;
            } else if playtest.scenarios.len() == MAX_PARTS {
                playtest.notes.push(format!("Only the demo's first {MAX_PARTS} starts of a map are played"));
                break;
            }
            // Boom alone restarts its count of commands with each map.
            next.clock = if level.rules().engine == Engine::Boom { 0 } else { next.clock };
            carried = Some(next);
        }
        Ok(playtest)
    }

    fn scenario(
        &mut self,
        load: &Load,
        recording: &Recording,
        name: &str,
        commands: &[DemoCommand],
        carried: Option<Carried>,
    ) -> Result<Scenario, DemoError> {
        let file = load.file_of(name).ok_or_else(|| no_map(name.to_owned(), recording))?;
        let imported = file.map(name, Game::of_rules(recording.rules.name()).unwrap_or(Game::Doom))?;
        let mut options = recording.options.clone();
        if recording.rules == RuleSet::Doom19 {
            options.splice(..0, complevel_of(load, recording).map(|complevel| ("complevel", complevel)));
        }
        let patched = load.patch_with(&imported.map, recording.rules, &options);
        for note in imported.problems.into_iter().map(|problem| problem.message).chain(patched.notes) {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        let mut scenario = Scenario::new(imported.map, recording.rules);
        (scenario.seed, scenario.patch, scenario.settings.skill) =
            (recording.seed, patched.rows, recording.skill);
        scenario.settings.play_whole_game(true);
        scenario.demo = Some(Arc::new(Demo { commands: Commands(commands.to_vec()), carried }));
        scenario.validate()?;
        Ok(scenario)
    }
}

fn start(scenario: &Scenario) -> Level {
    Level::of_scenario(
        scenario,
        scenario.map.clone(),
        Arc::new(Space::new(&scenario.map)),
        &mut Log::default(),
    )
}

/// Runs a tic unless all of this many commands have been played, and returns whether it did.
fn play_tic(level: &mut Level, commands: usize) -> bool {
    let plays = level.commands_played().is_some_and(|played| played < commands) && !level.has_stopped();
    if plays {
        level.tic(&mut Log::default());
    }
    plays
}

/// The rows of a scenario's trace, without the header: the start, and then each tic of its demo.
pub fn trace(scenario: &Scenario) -> impl Iterator<Item = String> + use<> {
    let commands = scenario.demo.as_ref().map_or(0, |demo| demo.commands.0.len());
    let (mut level, mut tracer) = (start(scenario), Tracer::default());
    let first = tracer.row(&level);
    std::iter::once(first)
        .chain(std::iter::from_fn(move || play_tic(&mut level, commands).then(|| tracer.row(&level))))
}

/// A header gives an episode even for Doom II, so the files decide which kind of name is meant.
fn first_map(load: &Load, recording: &Recording) -> Result<String, DemoError> {
    let names = [[0, recording.map], [recording.episode, recording.map]].map(map_name);
    let names = &names[usize::from(recording.episode > 1)..];
    let found = load.files.iter().rev().find_map(|file| names.iter().find(|name| file.has_map(name)));
    found.cloned().ok_or_else(|| no_map(names.join(" or "), recording))
}

fn no_map(map: String, recording: &Recording) -> DemoError {
    let names: Vec<_> = recording.iwad.iter().chain(&recording.files).map(String::as_str).collect();
    let hint =
        if names.is_empty() { String::new() } else { format!("; it was recorded with {}", names.join(", ")) };
    DemoError::NoMap { map, hint }
}

/// Which of Doom 1.9's programs the IWAD calls for, where that is not Doom II's.
fn complevel_of(load: &Load, recording: &Recording) -> Option<i32> {
    let is_named = |name: &str| recording.iwad.iter().chain(&load.names).any(|file| stem(file) == name);
    if is_named("tnt") || is_named("plutonia") { Some(4) } else { load.file_of("E4M1").map(|_| 3) }
}

/// A file's name in lower case, without its folders or its extension.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |parts| parts.0).to_ascii_lowercase()
}

fn missing_files(load: &Load, recording: &Recording) -> Vec<String> {
    let missing =
        recording.files.iter().filter(|file| !load.names.iter().any(|name| stem(name) == stem(file)));
    missing
        .map(|file| format!("The demo was recorded with {file}, which is not open, so it may go astray"))
        .collect()
}
