//! The lessons on what sets off a line.

use noisebox_editor::edit::Edit;
use noisebox_map::{Activation, Fixed};
use noisebox_rules::Refusal;
use noisebox_world::RuleSet;

use super::lesson::lesson;

#[test]
fn plasma_lowers_the_lift_in_1_3_and_not_in_1_4() {
    let lesson = lesson("plasma-lift");
    assert_eq!(lesson.0.rules, RuleSet::Doom13);
    assert_eq!(lesson.play().set_off_lines(), ["plasma bolt"]);
    assert_eq!(lesson.play().all("mover-started").len(), 2, "down and up");
    let repaired = lesson.compared().play();
    assert_eq!(repaired.refusals(), [("plasma bolt", Refusal::Excluded(RuleSet::Doom14))]);
    assert!(repaired.all("mover-started").is_empty());

    let on_foot = lesson.with(Edit::ClearScript).acting(0.5, r#"{"steer": {"forward": 1}}"#);
    for side in [on_foot.compared(), on_foot] {
        assert_eq!(side.play().set_off_lines(), ["player"]);
    }
}

#[test]
fn doom_2s_three_missiles_lower_lifts_until_repaired() {
    let lesson = lesson("forgotten-missiles");
    let played = lesson.play();
    assert_eq!(played.set_off_lines(), ["arachnotron plasma", "mancubus fireball", "revenant missile"]);
    assert_eq!(played.refusals(), [("imp fireball", Refusal::Excluded(RuleSet::Doom19))]);
    let repaired = lesson.compared().play();
    assert!(repaired.refusals().len() == 4 && repaired.all("mover-started").is_empty());

    let shifted = lesson.with_thing(2, |shooter| shooter.at.x = Fixed::units(74)).play();
    assert_eq!(shifted.set_off_lines(), ["arachnotron plasma", "revenant missile"]);
    assert_eq!(shifted.all("line-skipped").len(), 1);
}

#[test]
fn a_blown_pod_opens_a_type_4_door_and_no_other() {
    let lesson = lesson("heretic-pod");
    let played = lesson.play();
    assert_eq!((played.who("carried"), played.set_off_lines()), (vec![1], vec!["gas pod"]));
    assert_eq!(played.all("mover-started").len(), 1);
    let other = lesson.with(Edit::Special { lines: vec![lesson.line_at([448, 96])], special: 2 });
    assert_eq!(other.play().refusals(), [("gas pod", Refusal::PlayersOnly)]);
}

#[test]
fn hexens_projectile_lines_answer_only_flagged_projectiles() {
    let lesson = lesson("hexen-projectiles");
    let played = lesson.play();
    assert_eq!(played.set_off_lines(), ["afrit fireball"]);
    assert_eq!(
        played.refusals(),
        [("trap ripper ball", Refusal::NotFlagged), ("fighter", Refusal::MissilesOnly)]
    );
    let for_players = lesson.with_line([320, 48], |line| line.activation = Some(Activation::PlayerCross));
    assert_eq!(for_players.play().set_off_lines(), ["afrit fireball", "fighter"]);
}

#[test]
fn a_strife_bolt_breaks_glass_and_is_refused_by_the_lift() {
    let lesson = lesson("strife-glass");
    let played = lesson.play();
    assert_eq!(played.set_off_lines(), ["electric bolt", "player"]);
    assert_eq!(played.refusals()[0], ("electric bolt", Refusal::MissileOrCorpse));
    let unbroken = lesson.with(Edit::RemoveCue(0)).play();
    assert!(unbroken.set_off_lines().is_empty() && unbroken.moved(0)[0] < 192.0);
}

#[test]
fn a_revenants_missile_sets_off_three_of_the_seven_types_and_an_imps_none() {
    let lesson = lesson("projectile-table");
    assert_eq!(lesson.play().set_off_lines(), ["revenant missile"; 3]);
    assert_eq!(lesson.play().refusals(), [("revenant missile", Refusal::MissilesNeverTeleport); 4]);
    let imp = lesson.with_thing(0, |shooter| shooter.shoots.as_mut().unwrap().missile = "imp-ball".into());
    assert!(imp.play().set_off_lines().is_empty());
}
