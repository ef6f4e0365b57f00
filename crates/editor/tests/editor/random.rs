//! Guards, on seeded random scenarios that use every mechanic, the invariants that links and undo depend on.

use std::sync::Arc;

use noisebox_editor::draw;
use noisebox_editor::edit::{self, Edit, EditError, History};
use noisebox_map::Time;
use noisebox_scenario::Action;
use noisebox_world::{RuleSet, Scenario, Session};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, from_value, json};

use crate::support::{hall, played};

fn point() -> impl Strategy<Value = [i32; 2]> {
    (-36..36, -20..20).prop_map(|(x, y)| [x * 16, y * 16])
}

fn an_edit() -> impl Strategy<Value = Edit> {
    let kinds =
        vec!["imp", "revenant", "barrel", "creature", "crate", "emitter", "shooter", "mummy", "ettin"];
    let styles = vec!["belt", "wind", "current", "accelerative", "point-push"];
    (0..20, point(), point(), 0..24u32, select(kinds), select(styles)).prop_map(|(which, a, b, n, kind, style)| {
        let area = json!([a, [a[0], b[1]], b, [b[0], a[1]]]);
        let by = [(b[0] - a[0]) / 64 * 16, (b[1] - a[1]) / 64 * 16];
        let edit: Value = match which {
            0 => json!({"room": area}),
            1 => json!({"wall": [a, b]}),
            2 => json!({"door": area}),
            3 => json!({"lift": area}),
            4 => json!({"block-line": [a, b]}),
            5 => json!({"trigger": {"path": [a, b], "request": {"by": if n % 3 == 0 { "projectile" } else { "player" }, "repeats": n % 2 == 0}}}),
            6 => json!({"teleporter": {"path": [a, b], "to": by, "angle": 90, "monsters_only": false}}),
            7 => json!({"carrier": {"style": style, "at": a, "vector": by}}),
            8 | 9 => json!({"add-thing": {"kind": kind, "at": a, "angle": n * 15}}),
            10 => json!({"add-thing": {"kind": kind, "at": a, "emits": {"every": 0.7, "alerts": n % 2 == 0}, "shoots": {}}}),
            11 => json!({"add-thing": {"kind": "runner", "at": a, "runs": {"path": [b, a], "loops": true, "technique": "bunny-hop"}}}),
            12 => json!({"player": {"at": a, "angle": 0, "doll": n % 3 == 0}}),
            13 => json!({"paint": {"from": a, "to": b, "dampening": n, "amplification": n % 2 * 80}}),
            14 => json!({"move": {"items": {"vertices": [n], "things": [n % 4]}, "by": by}}),
            15 => json!({"delete": {"lines": [n], "things": [n % 8]}}),
            16 => json!({"delete": {"sectors": [n % 6 + 1]}}),
            17 => json!({"settings": {"chase": true, "attack": true, "wake_by": if n % 2 == 0 { "grid" } else { "flood" }}}),
            18 => json!({"rewire": {"lines": [n], "to": a}}),
            _ => json!({"labels": [{"at": a, "text": "A \"Label\", {with}: [marks]\\\n"}]}),
        };
        from_value(edit).unwrap()
    })
}

fn an_action() -> impl Strategy<Value = Action> {
    (0..7, point(), 0..6u32).prop_map(|(which, at, n)| {
        let action = match which {
            0 => json!({"noise": {"at": at}}),
            1 => json!({"fire": {"from": at, "angle": f64::from(n) * 61.37}}),
            2 => json!({"steer": {"forward": 1, "turn": n % 2, "fire": n > 3, "using": n == 2}}),
            3 => json!({"open": n}),
            4 => json!({"kill": n}),
            5 => json!({"spawn": {"kind": "imp", "at": at}}),
            _ => json!("reset-hearing"),
        };
        from_value(action).unwrap()
    })
}

/// The scenario at the start, and after each edit that was not refused.
fn drawn() -> impl Strategy<Value = Vec<Arc<Scenario>>> {
    let rules = select(vec![
        RuleSet::Doom12,
        RuleSet::Boom,
        RuleSet::Mbf,
        RuleSet::Heretic,
        RuleSet::Hexen,
        RuleSet::Strife,
    ]);
    (rules, prop::collection::vec(an_edit(), 1..24)).prop_map(|(rules, edits)| {
        let mut steps = vec![Arc::new(hall(&format!(r#""rules": "{}""#, rules.name())))];
        for edit in edits {
            steps.extend(
                edit::apply(steps.last().unwrap(), vec![edit]).map(|(scenario, _)| Arc::new(scenario)),
            );
        }
        steps
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_edits_keep_the_map_valid(steps in drawn()) {
        for scenario in &steps {
            prop_assert_eq!(draw::faults(&scenario.map), []);
        }
    }

    #[test]
    fn a_tangle_of_lines_is_edited_or_refused_without_a_panic(
        vertices in prop::collection::vec(point(), 6),
        lines in prop::collection::vec((0..6, 0..6, 0..3, prop::option::weighted(0.8, 0..3), select(vec![0, 1, 242, 253])), 1..8),
        edits in prop::collection::vec(an_edit(), 60),
    ) {
        let line = |&(from, to, front, back, special)| json!({"from": from, "to": to, "front": front, "back": back, "special": special, "tag": 1});
        let map = json!({"vertices": vertices, "lines": Vec::from_iter(lines.iter().map(line)), "sectors": [{}, {"tag": 1}, {"ceiling": 0}]});
        let scenario = Scenario::read(&json!({"noisebox": 1, "rules": "boom", "map": map}).to_string()).unwrap();
        for edit in edits {
            let refusal = edit::apply(&scenario, vec![edit]).err();
            prop_assert!(!matches!(refusal, Some(EditError::Scenario(_))), "{refusal:?}");
        }
    }

    #[test]
    fn undo_and_redo_restore_each_step_exactly(steps in drawn()) {
        let files: Vec<_> = steps.iter().map(|scenario| scenario.to_json()).collect();
        let mut history = History::default();
        steps[..steps.len() - 1].iter().for_each(|before| history.mark(before.clone(), Time::ZERO));
        let mut current = steps[steps.len() - 1].clone();
        for file in files.iter().rev().skip(1) {
            current = history.undo(&current).unwrap().unwrap().scenario;
            prop_assert_eq!(&current.to_json(), file);
        }
        prop_assert!(!history.can_undo());
        // Redo goes through the stored form.
        let mut history = History::from_json(&history.to_json(&current)).unwrap();
        for file in &files[1..] {
            current = history.redo(&current).unwrap().unwrap().scenario;
            prop_assert_eq!(&current.to_json(), file);
        }
    }

    #[test]
    fn seeking_and_acting_give_what_the_saved_scenario_plays(
        steps in drawn(),
        moves in prop::collection::vec((0..5 * Time::SECOND.0, prop::option::of(an_action())), 1..10),
    ) {
        let mut session = Session::new(steps[steps.len() - 1].clone()).unwrap();
        for (time, action) in moves {
            session.seek(Time(time));
            // One that names a sector which is not there is refused, and must leave no trace.
            action.into_iter().for_each(|action| drop(session.act(action)));
        }
        session.seek(session.now());
        let scenario = &**session.scenario();
        prop_assert_eq!(&Scenario::read(&scenario.to_json()).unwrap(), scenario);
        let linked = Scenario::read(&scenario.to_link()).unwrap();
        prop_assert_eq!(&linked, scenario);

        let (events, digest) = played(&linked, session.now());
        let kept: Vec<_> = session.panes()[0].events().between(0, session.world().event_count()).cloned().collect();
        prop_assert_eq!(kept, events);
        prop_assert_eq!(session.world().digest(), digest);
    }
}
