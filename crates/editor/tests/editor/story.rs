//! Guards that labels, steps and draggable things stay on the same parts through edits.

use noisebox_analysis::Selection;
use noisebox_editor::edit;
use noisebox_map::{Point, ThingId};
use noisebox_world::Scenario;
use serde_json::{Value, json};

use crate::support::{edited, hall};

fn told() -> Scenario {
    let edits = json!([
        {"add-thing": {"kind": "barrel", "at": [-200, 0]}},
        {"add-thing": {"kind": "imp", "at": [200, 0]}},
        {"block-line": [[-64, -256], [-64, 256]]},
        {"block-line": [[64, -256], [64, 256]]},
        {"labels": [
            {"at": [0, 40], "text": "barrel", "follows": 0},
            {"at": [0, 40], "text": "imp", "follows": 1},
            {"at": [300, 100], "text": "here", "arrow": [250, 50]},
        ]},
        {"draggable": [0, 1]},
    ]);
    let scenario = edited(&hall(""), &edits.to_string()).unwrap();
    let highlight = json!({"things": [1, 2], "labels": [1, 2], "lines": [line_at(&scenario, 64)]});
    after(&scenario, json!({"steps": [{"highlight": highlight}]}))
}

fn after(scenario: &Scenario, edit: Value) -> Scenario {
    edited(scenario, &json!([edit]).to_string()).unwrap()
}

/// The line that runs north and south at this x.
fn line_at(scenario: &Scenario, x: i32) -> u32 {
    let map = &scenario.map;
    map.line_ids().find(|&line| map.ends(line).iter().all(|end| end.x.floor() == x)).unwrap().0
}

#[test]
fn deleting_a_thing_takes_its_label_and_renumbers_the_rest() {
    let scenario = after(&told(), json!({"delete": {"things": [0]}}));
    let labels: Vec<_> = scenario.labels.iter().map(|label| (&*label.text, label.follows)).collect();
    assert_eq!(labels, [("imp", Some(ThingId(0))), ("here", None)]);
    let highlight = &scenario.steps[0].highlight;
    // The second is a thing that is made during play.
    assert_eq!(highlight.things, [ThingId(0), ThingId(1)]);
    assert_eq!((&highlight.labels[..], &scenario.draggable[..]), (&[0, 1][..], &[ThingId(0)][..]));
}

#[test]
fn a_highlighted_line_stays_highlighted_when_lines_are_renumbered() {
    let scenario = told();
    let erased = after(&scenario, json!({"delete": {"lines": [line_at(&scenario, -64)]}}));
    let cropped = after(&scenario, json!({"crop": [[0, -300], [600, 300]]}));
    for changed in [erased, cropped] {
        assert_ne!(line_at(&changed, 64), line_at(&scenario, 64));
        assert_eq!(
            changed.steps[0].highlight.lines.iter().map(|line| line.0).collect::<Vec<_>>(),
            [line_at(&changed, 64)]
        );
    }
}

#[test]
fn words_that_are_dragged_alone_keep_their_arrows_tip_and_move_once_with_their_thing() {
    let alone = after(&told(), json!({"move": {"items": {"labels": [2]}, "by": [16, 0]}}));
    assert_eq!(
        (alone.labels[2].at, alone.labels[2].arrow),
        (Point::units(316, 100), Some(Point::units(250, 50)))
    );
    let all = after(&told(), json!({"move": {"items": {"labels": [1, 2], "things": [1]}, "by": [16, 0]}}));
    assert_eq!((all.labels[1].at, all.labels[2].arrow), (Point::units(0, 40), Some(Point::units(266, 50))));
}

#[test]
fn a_copied_label_is_where_it_was_seen_and_follows_nothing() {
    let text = edit::copy(&told(), &Selection { labels: vec![1], ..Selection::default() }).unwrap();
    let label = &Scenario::read(&text).unwrap().labels[0];
    assert_eq!((label.at, label.follows), (Point::units(200, 40), None));
}

#[test]
fn only_a_shot_can_be_aimed_again() {
    let script =
        r#""script": [{"time": 1, "do": {"fire": {"from": [8, 8]}}}, {"time": 2, "do": "reset-hearing"}]"#;
    let aimed = after(&hall(script), json!({"aim": {"cue": 0, "angle": 90}}));
    assert_eq!(json!(aimed.script[0].action), json!({"fire": {"from": [8, 8], "angle": 90}}));
    assert!(edited(&aimed, r#"[{"aim": {"cue": 1, "angle": 90}}]"#).is_err());
}

#[test]
fn a_step_that_names_a_missing_part_is_refused_by_its_number() {
    let refusal = |edit: Value| edited(&told(), &json!([edit]).to_string()).unwrap_err().to_string();
    assert_eq!(
        refusal(json!({"steps": [{}, {"highlight": {"sectors": [99]}}]})),
        "step 2: there is no sector 99"
    );
    assert_eq!(refusal(json!({"draggable": [2]})), "draggable: there is no thing 2");
    assert!(refusal(json!({"frame": [[9, 9], [0, 0]]})).starts_with("frame: "));
}
