//! The recordings of Doom, Boom and MBF: traces on small maps, and floods on whole games.

mod floods;
mod traces;

use std::path::PathBuf;

use serde_json::Value;

use crate::report::{Report, files};
use crate::stage::{Nodes, read_json, text};

const TRACES: usize = 258;

/// The recordings in one format. A file in a format that no test reads is a failure.
fn recordings(format: &str) -> Vec<(PathBuf, Value)> {
    let read = |path: PathBuf| {
        let file = read_json(&path);
        let found = text(&file["format"]);
        let known = ["doom-trace-1", "doom-flood-1", "doom-things-1"];
        assert!(known.contains(&found), "{}: the format \"{found}\" is unknown", path.display());
        (found == format).then_some((path, file))
    };
    let recordings: Vec<_> = files("doom", "json").into_iter().filter_map(read).collect();
    assert!(!recordings.is_empty(), "there is no recording in the format {format}");
    recordings
}

fn replay_traces(nodes: Nodes) -> Report {
    let mut report = Report::default();
    for (path, file) in recordings("doom-trace-1") {
        traces::replay_file(&path, &file, nodes, &mut report);
    }
    report
}

#[test]
fn doom_boom_and_mbf_play_as_recorded() {
    replay_traces(Nodes::Built).finish("doom", TRACES);
}

#[test]
fn the_doom_traces_are_the_same_on_maps_without_nodes() {
    replay_traces(Nodes::Dropped).finish("Doom traces without nodes", TRACES);
}
