//! Demos of Doom 1.9, Boom, MBF and MBF21, each with a trace of the whole game at every tic.

use std::collections::BTreeMap;
use std::path::Path;

use noisebox_demo::{Load, Playtest, Recording, Tracer, trace};
use noisebox_test_inputs::iwad_candidates;
use noisebox_wad::File;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::report::{Report, files};
use crate::stage::{int, list, open_wad, read_json, text};

const IWAD_SHA256: &str = "c72de2af7e2d0c17f6213e751a167e2f1913278aaf37ae6957854fe3cd6588ca";

fn recorded_iwad() -> File {
    let mut found = iwad_candidates("freedoom2.wad").filter_map(|path| std::fs::read(path).ok());
    let bytes = found.find(|bytes| format!("{:x}", Sha256::digest(bytes)) == IWAD_SHA256);
    File::open(bytes.expect("neither $DOOMWADDIR nor /usr/share/games/doom has Freedoom 0.12.1")).unwrap()
}

/// Every case in the folder, or those whose names hold `$NOISEBOX_CASES`.
#[test]
#[ignore = "needs the recorded release of Freedoom"]
fn demos_on_the_recorded_freedoom_stay_in_sync_at_every_tic() {
    let path = files("demos", "json").remove(0);
    let (folder, cases, iwad) = (path.parent().unwrap(), read_json(&path), recorded_iwad());
    let wanted = std::env::var("NOISEBOX_CASES").unwrap_or_default();
    let (mut report, mut wads) = (Report::default(), BTreeMap::new());
    for case in list(&cases).iter().filter(|case| text(&case["name"]).contains(&wanted)) {
        let pwad = case["pwad"]
            .as_str()
            .map(|name| &*wads.entry(name).or_insert_with(|| open_wad(&folder.join(name))));
        report.case(text(&case["name"]), replay(folder, case, [&iwad].into_iter().chain(pwad).collect()));
    }
    report.finish("demos", 237);
}

/// The traces are gzip files whose header has no optional part.
fn gunzip(file: &[u8]) -> String {
    assert_eq!(file[..4], [0x1f, 0x8b, 8, 0]);
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec(&file[10..]).unwrap()).unwrap()
}

fn replay(folder: &Path, case: &Value, files: Vec<&File>) -> Result<(), String> {
    let read = |field: &str| case[field].as_str().map(|name| std::fs::read(folder.join(name)).unwrap());
    let (patch, demo) = (read("deh"), read("demo"));
    let load = Load { files, patches: Vec::from_iter(patch.as_deref()), names: Vec::new() };
    let demo = demo.as_deref().or(load.lump(text(&case["lump"]))).unwrap();
    let mut recording = Recording::read(demo).map_err(|why| why.to_string())?;
    // Only Doom's own header leaves the program unsaid.
    if int(&case["complevel"]) < 9 {
        recording.set_complevel(int(&case["complevel"]) as u8).unwrap();
    }
    let playtest = Playtest::new(&load, &recording).map_err(|why| why.to_string())?;
    let recorded = gunzip(&read("trace").unwrap());
    let mut rows = [Tracer::HEADER.to_owned()].into_iter().chain(playtest.scenarios.iter().flat_map(trace));
    for wanted in recorded.lines() {
        let tic = wanted.split(',').next().unwrap();
        let got = rows.next().ok_or(format!("tic {tic}: the demo has ended"))?;
        if got != wanted {
            let columns = Tracer::HEADER.split(',').zip(got.split(',').zip(wanted.split(',')));
            let differing = columns.filter(|(_, (got, wanted))| got != wanted);
            let parts: Vec<_> = differing
                .map(|(name, (got, wanted))| format!("{name} is {got}, recorded {wanted}"))
                .collect();
            return Err(format!("tic {tic}: {}", parts.join("; ")));
        }
    }
    rows.next().map_or(Ok(()), |_| Err("the demo goes on after its recording".into()))
}
