//! Guards dragging: its preview, what it takes hold of, and comparing with a kept map.

use std::sync::Arc;

use noisebox_acoustics::GridView;
use noisebox_editor::edit::History;
use noisebox_editor::picking::free_standing_wall;
use noisebox_editor::preview::Preview;
use noisebox_editor::undoable;
use noisebox_map::LineId;
use noisebox_scenario::{Scenario, Variant};
use noisebox_world::{Session, World};

use crate::support::{edited, hall, seconds};

const MOVE: &str = r#"[{"move": {"items": {"things": [0]}, "by": [96, 32]}}]"#;

fn sounding() -> Arc<Scenario> {
    let emitter =
        r#"[{"add-thing": {"kind": "emitter", "at": [0, 0], "emits": {"start": 0.3, "every": 0.7}}}]"#;
    Arc::new(edited(&hall(""), emitter).unwrap())
}

fn levels(world: &World) -> Vec<u8> {
    let mut levels = Vec::new();
    world.acoustics().levels(GridView::default(), world.acoustics().frame().whole(), &mut levels);
    levels
}

#[test]
fn a_preview_sounds_as_the_edit_will_and_leaves_the_scenario_alone() {
    let (mut session, mut preview) = (Session::new(sounding()).unwrap(), Preview::default());
    let mut edited = Session::new(Arc::new(edited(&sounding(), MOVE).unwrap())).unwrap();
    for now in [1.0, 90.25, 90.6, 0.5].map(seconds) {
        preview.show(&mut session, serde_json::from_str(MOVE).unwrap(), now).unwrap();
        [&mut session, &mut edited].into_iter().for_each(|session| session.seek(now));
        assert!(levels(edited.world()).iter().any(|&level| level > 0));
        assert_eq!(levels(session.world()), levels(edited.world()), "at {now}");
    }
    assert!(preview.end(&mut session));
    assert_eq!(session.scenario(), &sounding());
}

#[test]
fn a_wall_is_taken_whole_only_if_it_stands_free() {
    let faces = |wall: &str| {
        let world =
            World::new(edited(&hall(""), &format!(r#"[{{"wall": {wall}}}]"#)).unwrap().into()).unwrap();
        let found = world.map().line_ids().filter_map(|line| free_standing_wall(&world, line));
        found.map(|faces: Vec<LineId>| faces.len()).collect::<Vec<_>>()
    };
    assert_eq!(faces("[[0, -100], [0, 100]]"), [4; 4]);
    assert_eq!(faces("[[0, -256], [0, 100]]"), [0; 0]);
}

#[test]
fn a_kept_map_stays_as_it_was_through_edits_actions_and_a_link() {
    let mut session = Session::new(sounding()).unwrap();
    session.compare(Some(Variant::keeping(&sounding()))).unwrap();
    let door =
        serde_json::from_str(r#"[{"door": [[100, -256], [100, 256], [116, 256], [116, -256]]}]"#).unwrap();
    undoable::edit(&mut session, &mut History::default(), door).unwrap();
    session.act(serde_json::from_str(r#"{"open": 1}"#).unwrap()).unwrap();
    session.seek(seconds(2.0));

    let mut shared = Scenario::clone(session.scenario());
    shared.view.compare = session.variant().cloned();
    let reopened = Session::new(Scenario::read(&shared.to_link()).unwrap().into()).unwrap();
    for session in [&session, &reopened] {
        let kept = session.panes()[1].world().scenario();
        assert_eq!((&kept.map, kept.script.len(), session.scenario().script.len()), (&sounding().map, 0, 1));
    }
}
