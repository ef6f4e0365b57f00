//! The recordings of Doom, Boom and MBF: traces on small maps, and floods on whole games.

mod floods;
mod traces;

use crate::report::{Report, files};
use crate::stage::{Nodes, read_json, text};

fn replay_all(nodes: Nodes, report: &mut Report) {
    for path in files("doom", "json") {
        let file = read_json(&path);
        match text(&file["format"]) {
            "doom-trace-1" => traces::replay_file(&path, &file, nodes, report),
            "doom-flood-1" if nodes == Nodes::Built => floods::replay_file(&path, &file, report),
            "doom-flood-1" | "doom-things-1" => {}
            other => {
                report.skip(&path.display().to_string(), &format!("its format, \"{other}\", is unknown"))
            }
        }
    }
}

#[test]
fn doom_boom_and_mbf_play_as_recorded() {
    let mut report = Report::default();
    replay_all(Nodes::Built, &mut report);
    report.finish("doom");
}

#[test]
fn the_doom_traces_are_the_same_on_maps_without_nodes() {
    let mut report = Report::default();
    replay_all(Nodes::Dropped, &mut report);
    report.finish("Doom traces without nodes");
}
