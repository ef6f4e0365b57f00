//! Guards that "Why?" and "Why not?" name each loss, and that the numbers add up to what was simulated.

use noisebox_analysis::explain::Answer;
use noisebox_analysis::inspect::{Target, describe};
use noisebox_map::Point;
use noisebox_view::listeners;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::previews::{furnished, seeded};
use super::*;
use crate::support::assert_says;

fn why(scenario: &Value, time: f64) -> Answer {
    let (mut explainer, timeline) = played(scenario, time);
    let answer = explainer.thing(&timeline, LISTENER).unwrap();
    let words = format!("{:?} {:?}", answer.notes, describe(timeline.world(), Target::Thing(LISTENER)));
    let is_jargon = |word: &str| ["tic", "tics", "Boom", "Doom"].contains(&word);
    assert!(!words.split(|letter: char| !letter.is_alphabetic()).any(is_jargon), "{words}");
    answer
}

#[test]
fn a_wooden_door_is_named_with_what_it_takes_even_after_it_has_opened() {
    let mut scenario = shut_door(plain_rooms());
    noise(&mut scenario, 0.0, [112, 112], 12);
    let sum = "Volume 12, less 7 of air, less 4.2 for the wooden door, less 0.1 for its own body: 0.7, and it needs 3.";
    let answer = why(&scenario, 2.0);
    assert_eq!(answer.question, "Why not?");
    assert_eq!(answer.notes[0].message, format!("It did not hear the noise made at 0 s. {sum}"));
    let route = answer.sound_route.unwrap();
    assert_eq!(
        (route.losses[0].at, &*route.losses[0].text, route.arrives),
        (Point::units(256, 112), "−4.2 wooden door", true)
    );

    push(&mut scenario["script"], json!({"time": 2, "do": {"open": 1}}));
    assert_says(&why(&scenario, 2.2).notes, sum);
}

#[test]
fn a_sound_that_dies_has_the_route_that_it_would_have_taken() {
    let mut scenario = shut_door(plain_rooms());
    scenario["map"]["sectors"][1]["ceiling_material"] = json!("stone");
    noise(&mut scenario, 0.0, [112, 112], 12);
    noise(&mut scenario, 3.0, [496, 112], 3);
    for (time, words, end) in [(2.0, "The stone door stops", 272), (4.0, "It dies away 3 squares short", 400)]
    {
        let answer = why(&scenario, time);
        assert_says(&answer.notes, words);
        let route = answer.sound_route.unwrap();
        let ends = [route.points[route.end.unwrap() as usize], route.points[route.points.len() - 1]];
        assert_eq!((route.arrives, ends), (false, [Point::units(end, 112), Point::units(336, 112)]));
    }
}

#[test]
fn dampeners_other_sounds_and_protection_are_named() {
    let mut scenario = plain_rooms();
    scenario["grid"]["paint"] = json!([{"from": [288, 0], "to": [320, 256], "dampening": 50}]);
    scenario["map"]["things"][0]["body"] = json!({"ear_protection": "wood"});
    noise(&mut scenario, 0.0, [272, 112], 19);
    noise(&mut scenario, 0.0, [400, 112], 4);
    assert_says(&why(&scenario, 0.0).notes, "is still on its way");
    let answer = why(&scenario, 3.0);
    assert_eq!(answer.question, "Why did it hear?");
    for words in
        ["less 9 for the dampener", "plus 1.8 of other sounds: 9, and it needs 4.", "protection takes 25%"]
    {
        assert_says(&answer.notes, words);
    }
}

#[test]
fn a_small_opening_is_named_whether_or_not_it_holds_a_centre() {
    for sill in [36, 56] {
        let mut scenario = two_rooms();
        scenario["grid"] = json!({"echo": false});
        scenario["map"]["sectors"][1] = json!({"floor": sill, "ceiling": sill + 16});
        noise(&mut scenario, 0.0, [208, 112], 12);
        assert_says(&why(&scenario, 2.0).notes, "12, less 4 of air, less 5 for the small opening");
    }
}

#[test]
fn a_monster_that_the_grid_woke_says_by_which_sound() {
    let mut scenario = plain_rooms();
    (scenario["settings"], scenario["map"]["things"][0]["kind"]) = (json!({"wake_by": "grid"}), json!("imp"));
    noise(&mut scenario, 0.5, [272, 112], 12);
    let (mut explainer, timeline) = played(&scenario, 3.0);
    let answer = explainer.thing(&timeline, LISTENER).unwrap();
    assert_says(&answer.notes, "It heard the noise made at 0.5 s. Volume 12, less 2 of air");
    let noticed = timeline.events().get(answer.chain[1]).unwrap().describe();
    assert_eq!(noticed, "Imp 0 noticed the noise made at 0.5 s, when its square reached level 9.");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_written_numbers_add_up_to_the_meter(mut scenario in furnished(), at in [8..504, 8..248], volume in 1..=20u8) {
        noise(&mut scenario, 0.0, at, volume);
        let (peak, answer) = (listeners(played(&scenario, 12.0).1.world())[0].peak, why(&scenario, 12.0));
        let message = &answer.notes[0].message;
        prop_assume!(!answer.notes.iter().any(|note| note.message.contains("no open square within")));
        let (terms, total) = message.split_once(" s. Volume ").unwrap().1.split_once(": ").unwrap();
        let tenths = |text: &str| text.split([' ', ',']).next().unwrap().parse::<f64>().map(|level| (level * 10.0).round() as i32);
        let term = |term: &str| match term.split_once(' ') {
            Some(("less", rest)) => -tenths(rest).unwrap(),
            Some(("plus", rest)) => tenths(rest).unwrap(),
            _ => 0,
        };
        let sum = tenths(terms).unwrap() + terms.split(", ").map(term).sum::<i32>();
        prop_assert_eq!([sum, tenths(total).unwrap()], [(peak * 1000.0).round() as i32 / 100; 2], "{}", message);
        prop_assert!(!message.contains("moved") && !message.contains("limit"), "{}", message);
    }
}

#[test]
fn a_way_round_an_obstacle_is_said_to_be_one() {
    let said = |paint: Value| {
        let scenario = json!({
            "noisebox": 1,
            "grid": {"flat": true, "square": 16, "loss": 0.2, "echo": false, "paint": paint},
            "map": {
                "vertices": [[0, 0], [0, 256], [512, 256], [512, 0]],
                "lines": [{"from": 0, "to": 1}, {"from": 1, "to": 2}, {"from": 2, "to": 3}, {"from": 3, "to": 0}],
                "sectors": [{}],
                "things": [{"kind": "creature", "at": [440, 40]}]
            },
            "script": [{"time": 0, "do": {"noise": {"at": [40, 40]}}}]
        });
        why(&scenario, 4.0).notes.iter().any(|note| note.message.contains("goes round"))
    };
    assert!(!said(json!([])));
    assert!(said(json!([{"from": [240, 0], "to": [256, 160], "solid": "rock"}])));
}
