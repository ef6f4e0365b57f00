//! The lessons that need damage or an inventory.

use noisebox_events::What;

use super::lesson::{lesson, point};

#[test]
fn a_chain_of_barrels_throws_the_doll_over_the_line() {
    let lesson = lesson("barrel-chain");
    let played = lesson.play();
    assert_eq!(played.who("exploded"), [2, 3, 4]);
    assert_eq!(played.who("line-fired"), [0]);
    assert!(
        played.about(0).any(|(_, what)| matches!(what, What::Hit { by: Some((_, by)), .. } if by.0 == 4))
    );
    assert!(played.all("killed").iter().all(|event| event.subject.thing.is_some_and(|thing| thing.0 > 1)));
    assert_eq!(played.all("mover-started").len(), 1);

    let broken = lesson.with_thing(3, |barrel| barrel.at = point([40, 80])).play();
    assert_eq!(broken.who("exploded"), [2]);
    assert!(broken.all("mover-started").is_empty());
}

#[test]
fn an_empty_pistol_alerts_nobody_and_the_fist_does() {
    let mut lesson = lesson("empty-weapon");
    let played = lesson.play();
    assert_eq!(played.all("out-of-ammo").len(), 1);
    assert!(played.times("alert").iter().all(|&time| time >= 3.0));
    assert!((3.0..4.0).contains(&played.waking(1).0));

    lesson.0.settings.inventory = false;
    assert!(lesson.play().waking(1).0 < 2.0);
}
