//! What the fuzzers do with an input that a reader accepts.

pub mod json;
pub mod levels;
pub mod patches;

use std::sync::Arc;

use noisebox_analysis::check;
use noisebox_analysis::explain::Explainer;
use noisebox_analysis::inspect::{self, Target};
use noisebox_demo::Load;
use noisebox_map::{LineId, SectorId, ThingId, Time};
use noisebox_scenario::{Action, Cue, Fire, Steer};
use noisebox_wad::{File, Game, export_as};
use noisebox_world::{RuleSet, Scenario, Timeline};

/// Plays a scenario, asks all that the page asks, and checks that saving and seeking change nothing.
pub fn play(scenario: Scenario, tics: u32) {
    let scenario = Arc::new(scenario);
    let Ok(mut timeline) = Timeline::of(scenario.clone()) else { return };
    let (map, end) = (&scenario.map, Time(tics * Time::TIC.0));
    let saved = Scenario::read(&scenario.to_json()).expect("what was saved can be read");
    assert_eq!((&saved.script, &saved.map.vertices), (&scenario.script, &map.vertices));
    map.outlines().iter().for_each(|outline| _ = outline.interior_point());
    noisebox_rules::movers(map, scenario.rules_in_force());
    check::check(&scenario, None);

    timeline.seek(end);
    let digest = timeline.world().digest();
    timeline.events().between(0, 200).for_each(|event| drop(event.describe()));
    let mut explainer = Explainer::new(scenario.clone());
    for number in 0..4 {
        let (thing, line, sector) = (ThingId(number), LineId(number), SectorId(number));
        for target in [Target::Thing(thing), Target::Line(line), Target::Sector(sector)] {
            inspect::describe(timeline.world(), target);
        }
        explainer.thing(&timeline, thing);
        explainer.line(&timeline, line);
        explainer.sector(&timeline, sector);
    }
    timeline.seek(Time(end.0 - 1));
    timeline.seek(end);
    assert_eq!(timeline.world().digest(), digest, "seeking equals playing");
}

/// Opens a WAD or an archive, then plays and patches its first map with the player running and firing.
pub fn open(bytes: Vec<u8>) {
    let Ok(file) = File::open(bytes) else { return };
    play_file(&file, &Load { files: vec![&file], ..Load::default() });
}

pub fn play_file(file: &File, load: &Load) {
    let name = file.maps().swap_remove(0).name;
    let Ok(guess) = file.guess(&name) else { return };
    let rules = RuleSet::from_name(guess.rules).expect("a guess names a rule set");
    let game = Game::of_rules(guess.rules).expect("a rule set has a game");
    let Ok(imported) = file.map(&name, game) else { return };
    if let Ok(exported) = export_as(&imported.map, guess.rules, Some(file)) {
        File::open(exported.bytes).expect("what was exported can be opened");
    }
    let patched = load.patch_for(&imported.map, rules);
    let mut scenario = Scenario::new(imported.map, rules);
    (scenario.patch, scenario.settings.damage) = (patched.rows, true);
    scenario.validate().expect("an imported map is valid");
    (scenario.settings.chase, scenario.settings.attack, scenario.grid.loss) = (true, true, 4.0);
    let steer = Steer { forward: 1, run: true, using: true, ..Steer::default() };
    let actions = [Action::Fire(Fire::default()), Action::Steer(steer)];
    scenario.script = actions.map(|action| Cue { time: Time::ZERO, action }).into();
    play(scenario, 20);
}

pub fn wad_of(lumps: &[(&str, &[u8])]) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend(
            [&long(12 + data.len())[..], &long(bytes.len()), format!("{name:\0<8}").as_bytes()].concat(),
        );
        data.extend_from_slice(bytes);
    }
    [b"PWAD", &long(lumps.len()), &long(12 + data.len()), &data[..], &directory].concat()
}

/// A WAD of one UDMF map.
pub fn udmf_wad(text: &[u8]) -> Vec<u8> {
    wad_of(&[("MAP01", b""), ("TEXTMAP", text), ("ENDMAP", b"")])
}
