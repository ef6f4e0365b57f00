//! Guards the command line's contract: its JSON, its exit statuses and its refusals.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference");

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noisebox"));
    command.args(arguments);
    command
}

pub fn run(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

pub fn text(arguments: &[&str]) -> String {
    String::from_utf8(run(arguments).stdout).unwrap()
}

pub fn answer(arguments: &[&str]) -> Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
}

pub fn file(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

/// Four rooms of 128 from x = -512 to 0, with an imp in each of the last two. Lines 0 to 2 part the rooms.
pub fn corridor(name: &str, blocks: &[usize]) -> String {
    let vertices: Vec<_> = (0..=4).flat_map(|n| [[n * 128 - 512, 0], [n * 128 - 512, -128]]).collect();
    let mut lines: Vec<_> =
        (1..4).map(|n| json!({"from": 2 * n, "to": 2 * n + 1, "front": n - 1, "back": n})).collect();
    lines.extend([json!({"from": 1, "to": 0}), json!({"from": 8, "to": 9, "front": 3})]);
    for n in 0..4 {
        lines.push(json!({"from": 2 * n, "to": 2 * n + 2, "front": n}));
        lines.push(json!({"from": 2 * n + 3, "to": 2 * n + 1, "front": n}));
    }
    blocks.iter().for_each(|&line| lines[line]["flags"] = json!(["block-sound"]));
    let things = json!([{"kind": "imp", "at": [-192, -64]}, {"kind": "imp", "at": [-64, -64]}]);
    let map = json!({"vertices": vertices, "lines": lines, "sectors": [{}, {}, {}, {}], "things": things});
    let script = json!([{"time": 0.5, "do": {"noise": {"at": [-448, -64]}}}]);
    file(name, json!({"noisebox": 1, "script": script, "map": map}).to_string())
}

#[test]
fn grid_prints_each_reference_file_from_its_first_frame() {
    let files = Path::new(REFERENCE).join("grid").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
    assert!(!files.is_empty());
    for path in files {
        let frames = std::fs::read_to_string(&path).unwrap();
        let steps = frames.matches('>').count().to_string();
        assert_eq!(text(&["grid", path.to_str().unwrap(), "--steps", &steps]), frames);
    }
}

#[test]
fn flood_takes_negative_coordinates_or_a_sector() {
    let map = corridor("flood.json", &[1, 2]);
    let expected = json!({"sector": 0, "unblocked": [0, 1], "after_one_block": [2], "awake": [0]});
    assert_eq!(answer(&["flood", &map, "--at", "-448,-64"]), expected);
    assert_eq!(
        answer(&["flood", &map, "--sector", "3"]),
        json!({"sector": 3, "unblocked": [3], "after_one_block": [2]})
    );
}

#[test]
#[ignore = "needs the recorded release of Freedoom"]
fn flood_matches_the_recorded_freedoom() {
    let wad = noisebox_test_inputs::iwad("freedoom2.wad");
    let recording = std::fs::read(format!("{REFERENCE}/doom/flood-freedoom2.json")).unwrap();
    let recording: Value = serde_json::from_slice(&recording).unwrap();
    for map in [&recording["maps"][0], &recording["maps"][29]] {
        for source in map["sources"].as_array().unwrap().iter().step_by(3) {
            let at = format!("{},{}", source["x"], source["y"]);
            let ask = ["flood", wad.to_str().unwrap(), "--map", map["map"].as_str().unwrap(), "--at", &at];
            let (shut, opened) = (answer(&ask), answer(&[&ask[..], &["--open-doors"]].concat()));
            assert_eq!(shut["awake"], source["awake_with_alert"]);
            for list in ["unblocked", "after_one_block"] {
                assert_eq!((&shut[list], &opened[list]), (&source[list], &source["opened"][list]));
            }
        }
    }
}

#[test]
fn why_gives_the_path_in_order_or_an_empty_one() {
    let map = corridor("why.json", &[1, 2]);
    let why = |thing| {
        let found = answer(&["why", &map, "--at", "-448,-64", "--thing", thing]);
        json!([
            found["hears"],
            found["sectors"],
            found["lines"],
            found["blocks"],
            found["stop"]["line"],
            found["seal"]
        ])
    };
    assert_eq!(why("0"), json!([true, [0, 1, 2], [0, 1], 1, null, [0]]));
    assert_eq!(why("1"), json!([false, [], [], 0, 2, null]));
}

#[test]
fn check_exits_with_1_only_if_it_finds_something() {
    let (faulty, sound) = (corridor("faulty.json", &[1]), corridor("sound.json", &[1, 2]));
    assert_eq!([&faulty, &sound].map(|map| run(&["check", map]).status.code()), [Some(1), Some(0)]);
    let finding = &answer(&["check", &faulty])["findings"][0];
    assert_eq!(
        json!([finding["kind"], finding["things"], finding["lines"]]),
        json!(["useless-block", [], [1]])
    );
}

#[test]
fn run_gives_the_worlds_digest_from_a_file_and_from_a_link_in_any_form() {
    let map = corridor("run.json", &[]);
    let scenario = noisebox_world::Scenario::read(&std::fs::read_to_string(&map).unwrap()).unwrap();
    let mut world = noisebox_world::World::new(scenario.into()).unwrap();
    world.run_to(noisebox_map::Time::from_seconds(2.5).unwrap());

    let payload = text(&["link", &map]).trim().to_owned();
    let link = format!("https://example.com/noisebox/#s={payload}");
    let mail = file("mail.txt", format!("Ann wrote:\n> “{}\n> {}”, she says.", &link[..70], &link[70..]));
    for source in [&map, &payload, &link, &file("link.txt", &link), &mail] {
        let played = answer(&["run", source, "--seconds", "2.5"]);
        assert_eq!(played["digest"], world.digest());
        let mut alert = played["events"][1].clone();
        alert["text"].take();
        let expected = json!({"id": 1, "time": 0.5, "tic": 17, "kind": "alert", "text": null, "cause": 0, "sector": 0, "at": [-448, -64], "unblocked": 4, "after_one_block": 0});
        assert_eq!(alert, expected);
    }
    assert_eq!(answer(&["maps", &map]), json!([{"name": "", "sectors": 4, "lines": 13, "things": 2}]));
}

#[test]
fn a_refusal_names_its_cause_on_stderr_and_exits_with_2() {
    let (map, wad) = (corridor("refusals.json", &[]), format!("{REFERENCE}/doom/sound.wad"));
    let cut = file("cut.wad", &std::fs::read(&wad).unwrap()[..100]);
    let cases: [(&[&str], &str); 13] = [
        (&["maps", "no-such-file"], "no-such-file cannot be read"),
        (&["maps", &file("empty.wad", "")], "the file is empty"),
        (&["maps", &file("prose.wad", "Dear reader")], "not a scenario, a share link, a WAD"),
        (&["maps", &cut], "truncated"),
        (&["maps", "#s=1eNq"], "cut short"),
        (&["check", &wad, "--map", "MAP99"], "no map named MAP99"),
        (&["check", &map, "--rules", "quake"], "the rule sets are doom-1.2"),
        (&["flood", &map, "--sector", "4"], "no sector 4"),
        (&["flood", &map, "--at", "9000,0"], "outside the map"),
        (&["flood", &map, "--at", "nan,0"], "coordinates run from"),
        (&["why", &map, "--at", "-448,-64", "--thing", "2"], "no thing 2"),
        (&["run", &map, "--seconds", "-1"], "from 0 to 86400"),
        (&["grid", &file("ragged.txt", "00\n0\n"), "--steps", "1"], "line 2"),
    ];
    for (arguments, cause) in cases {
        let Output { status, stdout, stderr } = run(arguments);
        let message = String::from_utf8(stderr).unwrap();
        assert!(
            status.code() == Some(2) && stdout.is_empty() && message.contains(cause),
            "{arguments:?}: {message}"
        );
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let mut endless = command(&["grid", &file("pipe.txt", "090"), "--steps", "4000000000"]);
    let mut child = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let Output { status, stderr, .. } = child.wait_with_output().unwrap();
    assert_eq!((status.code(), stderr), (Some(0), Vec::new()));
}

#[test]
fn what_a_wad_has_and_noisebox_does_not_simulate_is_noted_on_stderr_or_in_the_json() {
    let mut wad = std::fs::read(format!("{REFERENCE}/doom/sound.wad")).unwrap();
    wad.extend(b"\0\0\0\0\0\0\0\0DECORATE");
    wad[4] += 1;
    let wad = file("patched.wad", wad);
    let notes = |more: &[&str]| String::from_utf8(run(&[&["flood", &wad], more].concat()).stderr).unwrap();
    assert!(notes(&["--sector", "0"]).contains("note: The file defines things in DECORATE"));
    assert_eq!(notes(&["--sector", "0", "--json"]), "");
    for command in [&["flood", "--sector", "0"][..], &["check"], &["link"], &["run", "--seconds", "0"]] {
        assert!(
            answer(&[command, &[&wad]].concat())["notes"].to_string().contains("DECORATE"),
            "{command:?}"
        );
    }
    assert!(!notes(&["--sector", "9999"]).contains("note:"));
}

#[test]
fn no_control_character_in_a_file_reaches_the_terminal() {
    let name = "a\u{1b}[2J\u{9b}2J\u{7f}\r";
    let named = file("named.json", json!({"noisebox": 1, "map": {"name": name}}).to_string());
    let misspelt = file("misspelt.json", json!({"noisebox": 1, name: 0}).to_string());
    for arguments in
        [&["maps", &named][..], &["maps", &named, "--json"], &["check", &named], &["maps", &misspelt]]
    {
        let Output { stdout, stderr, .. } = run(arguments);
        let printed = String::from_utf8([stdout, stderr].concat()).unwrap().replace('\n', "");
        assert!(printed.contains("[2") && !printed.contains(char::is_control), "{printed:?}");
    }
    assert_eq!(answer(&["maps", &named])[0]["name"], name);
}

#[test]
fn a_file_may_be_utf_16_with_its_mark_and_any_other_encoding_is_named() {
    let json = "{\"noisebox\": 1,\n\"map\": {\"name\": \"é🔊\"}}";
    let complaint =
        |bytes: &[u8]| String::from_utf8(run(&["maps", &file("encoding.json", bytes)]).stderr).unwrap();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = format!("\u{feff}{json}").encode_utf16().flat_map(order).collect();
        assert_eq!(answer(&["maps", &file("encoding.json", &bytes)])[0]["name"], "é🔊");
        assert!(complaint(&bytes[..bytes.len() - 1]).contains("line 2 is not UTF-16"));
        assert!(complaint(&bytes[2..]).contains("line 1 is not UTF-8"));
    }
    assert!(complaint(b"{\n\"caf\xe9\"}").contains("line 2 is not UTF-8"));
}
