//! Guards the answers on the inputs in `tests/faults`: each is right, or says what it does not know.

use serde_json::{Value, json};

use crate::commands::{answer, file, run, text};

fn input(name: &str) -> String {
    format!("{}/../../tests/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn why(name: &str, at: &str, more: &[&str]) -> Value {
    answer(&[&["why", &input(name), "--at", at, "--thing", "1"], more].concat())
}

/// The messages of an answer's caveats.
fn caveats(answer: &Value) -> String {
    let notes = answer["notes"].as_array().into_iter().flatten().filter(|note| note["caveat"] == true);
    notes.map(|note| note["message"].as_str().unwrap()).collect()
}

fn events(path: &str, seconds: &str, kind: &str) -> Vec<Value> {
    let played = answer(&["run", path, "--seconds", seconds]);
    played["events"].as_array().unwrap().iter().filter(|event| event["kind"] == kind).cloned().collect()
}

#[test]
fn a_deep_pool_a_boss_door_and_a_portal_raise_no_alarm() {
    for name in ["deep-pool.wad", "boss-door.wad", "floor-portal.wad", "portal.wad"] {
        assert_eq!(answer(&["check", &input(name)])["findings"], json!([]), "{name}");
    }
    assert_eq!(why("boss-door.wad", "64,128", &[])["reach"], "if-doors-open");
    assert!(
        why("deep-pool.wad", "64,256", &[])["notes"].to_string().contains("Sector 1 is self-referencing")
    );
}

#[test]
fn a_boss_action_in_zdooms_mapinfo_is_a_caveat() {
    let (mut wad, info) = (
        std::fs::read(input("boss-door.wad")).unwrap(),
        "map MAP01 \"A\" { SpecialAction = \"BaronOfHell\", \"Door_Open\", 5, 16 }",
    );
    let place = |wad: &[u8], text: &[u8]| wad.windows(text.len()).position(|found| found == text).unwrap();
    let (name, lump) = (place(&wad, b"UMAPINFO"), place(&wad, b"map MAP01"));
    wad[name] = b'Z';
    wad[lump..lump + 75].copy_from_slice(format!("{info:75}").as_bytes());
    let report = answer(&["check", &file("zmapinfo.wad", wad)]);
    assert_eq!(report["findings"], json!([]));
    assert!(caveats(&report).contains("Imp 1 in sector 2 can never hear"), "{report}");
}

#[test]
fn sound_passes_a_linked_portal_and_no_block_line_can_seal_that() {
    for name in ["portal.wad", "floor-portal.wad"] {
        let found = why(name, "64,128", &[]);
        assert_eq!(
            json!([found["hears"], found["wakes"], found["seal"]]),
            json!([true, true, null]),
            "{found}"
        );
        assert!(found["notes"].to_string().contains("It passes the linked portal of line"), "{found}");
    }
}

#[test]
fn a_portal_that_only_teleports_makes_the_answer_uncertain() {
    let mut bytes = std::fs::read(input("portal.wad")).unwrap();
    while let Some(place) = bytes.windows(6).position(|field| field == b"arg2=3") {
        bytes[place + 5] = b'1';
    }
    let path = file("teleporting-portal.wad", bytes);
    let found = answer(&["why", &path, "--at", "64,128", "--thing", "1"]);
    assert_eq!((&found["hears"], &found["uncertain"]), (&json!(false), &json!(true)));
    for found in [found, answer(&["flood", &path, "--sector", "0"]), answer(&["check", &path])] {
        assert!(caveats(&found).contains("a portal"), "{found}");
    }
}

#[test]
fn a_teleport_without_a_destination_is_named() {
    let findings = answer(&["check", &input("no-destination.wad")])["findings"].clone();
    let named: Vec<_> =
        findings.as_array().unwrap().iter().map(|found| json!([found["kind"], found["lines"]])).collect();
    assert_eq!(json!(named), json!([["never-leaves", [15]], ["no-destination", [15]]]));
}

#[test]
fn a_renumbered_imp_wakes_and_without_its_patch_is_not_called_deaf() {
    let patched = why("renumbered-imp.wad", "64,128", &[]);
    assert_eq!((&patched["wakes"], &patched["uncertain"]), (&json!(true), &Value::Null));
    let unpatched = why("renumbered-imp.wad", "64,128", &["--rules", "heretic"]);
    assert!(caveats(&unpatched).contains("not known whether this one listens"), "{unpatched}");
    assert!(!unpatched.to_string().contains("never listens"));
}

#[test]
fn an_unknown_thing_that_is_shut_in_is_said_not_to_be_checked() {
    let path = input("unknown-thing.wad");
    assert!(caveats(&answer(&["check", &path])).contains("Thing 1 (type 20000) was not checked"));
    assert!(text(&["check", &path]).contains("note: Thing 1 (type 20000) was not checked"));
    assert!(
        caveats(&answer(&["flood", &path, "--at", "400,128"]))
            .contains("whether thing 1 (type 20000) would wake")
    );
    assert!(caveats(&answer(&["run", &path, "--seconds", "0"])).contains("type 20000"));
}

#[test]
fn a_thing_outside_the_map_is_named_by_every_answer() {
    let path = input("thing-outside.json");
    let commands: [&[&str]; 5] = [
        &["why", "--at", "64,128", "--thing", "1"],
        &["why", "--thing", "1"],
        &["flood", "--at", "64,128"],
        &["check"],
        &["run", "--seconds", "0"],
    ];
    for command in commands {
        let command = [command, &[&path]].concat();
        assert!(caveats(&answer(&command)).contains("1 is 3,328 units outside the map"), "{command:?}");
        let printed = run(&command);
        assert!(
            String::from_utf8([printed.stdout, printed.stderr].concat())
                .unwrap()
                .contains("3,328 units outside")
        );
    }
}

#[test]
fn check_names_the_other_maps_and_all_checks_them_with_progress() {
    let bytes = |name| std::fs::read(input(name)).unwrap();
    let two = file(
        "two-maps.wad",
        joined(&[("MAP01", &bytes("deep-pool.wad")), ("MAP02", &bytes("no-destination.wad"))]),
    );
    assert!(text(&["check", &two]).contains("The file has another map, MAP02."));
    assert_eq!(answer(&["check", &two])["other_maps"], json!(["MAP02"]));
    assert!(!text(&["check", &two, "--map", "MAP01"]).contains("MAP02"));

    let all = run(&["check", &two, "--all"]);
    assert_eq!(all.status.code(), Some(1));
    assert!(String::from_utf8(all.stdout).unwrap().ends_with("2 findings in 2 maps.\n"));
    assert!(String::from_utf8(all.stderr).unwrap().contains("checking: MAP02 (2 of 2)"));
    let all = answer(&["check", &two, "--all"]);
    assert_eq!(json!([all["findings"][0]["map"], all["maps"][0]["name"]]), json!(["MAP02", "MAP01"]));
}

/// One WAD of the lumps of several, each with its first lump renamed.
fn joined(wads: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    let number = |bytes: &[u8]| u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize;
    let bytes = |number: usize| (number as u32).to_le_bytes();
    for (name, wad) in wads {
        for (place, entry) in wad[number(&wad[8..])..].chunks(16).take(number(&wad[4..])).enumerate() {
            let renamed = format!("{name:\0<8}");
            directory.extend(bytes(12 + data.len() + number(entry)));
            directory.extend(&entry[4..8]);
            directory.extend(if place == 0 { renamed.as_bytes() } else { &entry[8..] });
        }
        data.extend(*wad);
    }
    [&b"PWAD"[..], &bytes(directory.len() / 16), &bytes(12 + data.len()), &data, &directory].concat()
}

#[test]
fn why_without_a_shot_explains_a_doll() {
    let lesson = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/lessons/voodoo-doll.json");
    let foreseen = &answer(&["why", lesson, "--thing", "0"])["forecasts"][0]["steps"];
    let foreseen = foreseen.as_array().unwrap().iter().find(|step| step["lines"] != json!([])).unwrap();
    let fired = events(lesson, "20", "line-fired");
    let fired = fired.iter().find(|event| event["thing"] == 0).unwrap();
    assert_eq!((&foreseen["tics"], &foreseen["lines"][0]), (&fired["tic"], &fired["line"]));
    assert!(text(&["why", lesson, "--thing", "0"]).starts_with("Voodoo doll 0 at 0 s."));
}

#[test]
fn sound_follows_a_sunken_floor_and_passes_a_low_window() {
    assert_eq!(events(&input("sunk-floor.json"), "10", "woke").len(), 1);
    assert_eq!(events(&input("window.json"), "3", "woke").len(), 1);
    let found = why("window.json", "200,128", &[]);
    assert_eq!(found["wake_by"], "grid");
    assert!(caveats(&found).contains("sound grid"));
}

#[test]
fn one_default_noise_in_a_corridor_does_no_lasting_harm() {
    let path = input("corridor-burst.json");
    assert!(!events(&path, "3", "noticed").is_empty());
    assert!(!json!(events(&path, "3", "ears-changed")).to_string().contains("burst"));
}

#[test]
fn a_scenario_with_a_comment_opens_and_a_link_opens_however_it_was_pasted() {
    let digest = |name: &str| answer(&["run", &input(name), "--seconds", "3"])["digest"].clone();
    assert!(digest("comment.json").is_string());
    let links: Vec<_> =
        std::fs::read_dir(input("links")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(links.len(), 11);
    for name in links {
        assert_eq!(digest(&format!("links/{}", name.display())), digest("links/plain.txt"), "{name:?}");
    }
}
