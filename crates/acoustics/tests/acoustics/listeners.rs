//! Guards what bodies do to sound, what listeners hear, and that seeking gives the same result as playing.

use noisebox_acoustics::{Acoustics, Heard, Presence};
use noisebox_events::{EarState, Unheard};
use noisebox_map::{Body, Fixed, Point, ThingId};
use noisebox_scenario::{GridSettings, limits};

use crate::rig::*;

/// What is left of a level of 10 in the square of a body that stands in a tunnel.
fn behind(body: &Body, radius: i32) -> f64 {
    let mut map = row(&[256], 32);
    (map.sectors[0].floor, map.sectors[0].ceiling) = (Fixed::units(32), Fixed::units(64));
    let mut acoustics = lay(&map, &without_echo());
    let (z, height, radius) = (Fixed::units(32), Fixed::units(32), Fixed::units(radius));
    acoustics.set_bodies([Presence { z, height, radius, ..creature(0, 48, 16, Some(body)) }]);
    shout(&mut acoustics, 16, 16, 11);
    (0..2).for_each(|_| _ = acoustics.step());
    acoustics.probe(Point::units(80, 16), None).unwrap().level + 1.0
}

#[test]
fn a_body_dampens_by_its_size_and_material() {
    let padded = Body { material: "padding".to_owned(), ..Default::default() };
    assert_eq!([0, 8, 16].map(|radius| behind(&Body::default(), radius)), [10.0, 9.5, 9.0]);
    assert_eq!(behind(&padded, 16), 4.0);
}

#[test]
fn a_carried_item_dampens_or_amplifies() {
    assert_eq!(behind(&Body { dampening: 50, ..Default::default() }, 0), 5.0);
    assert_eq!(behind(&Body { amplification: 50, ..Default::default() }, 0), 15.0);
}

#[test]
fn a_listener_notices_each_sound_once_and_only_above_its_threshold() {
    let mut acoustics = lay(&row(&[256], 256), &GridSettings::default());
    let hard_of_hearing = Body { hearing: 12, ..Default::default() };
    let no_ears = Presence { ears: false, ..creature(2, 112, 16, None) };
    acoustics.set_bodies([
        creature(0, 208, 112, None),
        creature(1, 16, 112, Some(&hard_of_hearing)),
        no_ears,
    ]);
    for _ in 0..2 {
        shout(&mut acoustics, 112, 112, 10);
        assert_eq!(
            play_out(&mut acoustics),
            [Heard::Noticed { thing: ThingId(0), level: 6, from: 180, tag: 7 }]
        );
    }
}

#[test]
fn a_listener_is_told_of_the_loudest_sound_even_in_its_source_square() {
    let mut acoustics = lay(&row(&[256], 256), &without_echo());
    acoustics.set_bodies([creature(0, 112, 112, None)]);
    for (volume, tag) in [(2, 1), (7, 2), (1, 3)] {
        acoustics.emit(Point::units(112, 112), Fixed::units(40), volume, tag).unwrap();
    }
    assert_eq!(play_out(&mut acoustics), [Heard::Noticed { thing: ThingId(0), level: 9, from: 0, tag: 2 }]);
}

#[test]
fn a_siren_dulls_and_deafens_bare_ears_which_recover_and_spares_protected_ones() {
    let mut acoustics = lay(&row(&[256], 256), &without_echo());
    let protected = Body { ear_protection: "padding".to_owned(), ..Default::default() };
    acoustics.set_bodies([creature(0, 144, 112, None), creature(1, 80, 112, Some(&protected))]);
    let mut changes = Vec::new();
    for step in 0..400 {
        if step < 12 {
            shout(&mut acoustics, 112, 112, 20);
        }
        changes.extend(acoustics.step().iter().filter(|heard| matches!(heard, Heard::Ears { .. })).copied());
        if step == 11 {
            let [bare, covered] = [0, 1].map(|thing| acoustics.ears(ThingId(thing)).unwrap());
            assert_eq!((bare.level, bare.state, bare.threshold), (17.1, EarState::Deaf, None));
            assert_eq!((covered.decibels, covered.dose, covered.threshold), (54.72, 0.0, Some(3)));
        }
    }
    let expected = [(EarState::Dulled, Some(7)), (EarState::Deaf, Some(7)), (EarState::Normal, None)];
    assert_eq!(changes, expected.map(|(state, tag)| Heard::Ears { thing: ThingId(0), state, tag }));
}

#[test]
fn a_sound_beyond_the_limit_is_refused_with_the_reason() {
    let mut acoustics = lay(&row(&[64], 64), &GridSettings::default());
    (0..limits::MAX_SOUNDS).for_each(|_| shout(&mut acoustics, 16, 16, 1));
    assert_eq!(acoustics.emit(Point::units(16, 16), Fixed::ZERO, 1, 0), Err(Unheard::TooManySounds));
}

/// One step of a scene with a swinging wooden door, two walkers and a shout now and then. A shout comes before
/// the walkers move, so that a restored state must know where they were.
fn busy_step(acoustics: &mut Acoustics, step: i32) -> &[Heard] {
    if step % 4 == 0 {
        shout(acoustics, 40 + step % 20 * 4, 48, 18);
    }
    let mut heights = [row_heights(128); 3];
    heights[1] = row_heights((step % 10 - 5).abs() * 24);
    acoustics.follow(&heights);
    acoustics
        .set_bodies([creature(0, 40 + step % 20 * 4, 48, None), creature(3, 230 - step % 20 * 4, 70, None)]);
    acoustics.step()
}

fn row_heights(ceiling: i32) -> noisebox_map::Heights {
    noisebox_map::Heights { floor: Fixed::ZERO, ceiling: Fixed::units(ceiling) }
}

fn busy(flat: bool) -> Acoustics {
    let mut map = rooms_with_door();
    map.sectors[1].ceiling_material = "wood".to_owned();
    lay(&map, &GridSettings { flat, material: "rock".to_owned(), ..Default::default() })
}

#[test]
fn seeking_gives_exactly_what_playing_gives() {
    for flat in [false, true] {
        let record = |acoustics: &mut Acoustics, step| {
            let (before, mut digest) = (coverage(acoustics), Vec::new());
            let heard = busy_step(acoustics, step).to_vec();
            acoustics.digest(&mut |word| digest.push(word));
            (before, heard, digest)
        };
        let mut played = busy(flat);
        let history: Vec<_> = (0..40).map(|step| (played.save(), record(&mut played, step))).collect();
        for from in [28, 3, 0, 16, 17] {
            for acoustics in [&mut played, &mut busy(flat)] {
                acoustics.restore(&history[from].0);
                for (step, (_, expected)) in history.iter().enumerate().skip(from).take(10) {
                    assert_eq!(record(acoustics, step as i32), *expected, "step {step}, from {from}");
                }
            }
        }
    }
}

#[test]
fn a_warm_step_with_doors_and_walkers_does_not_allocate() {
    let mut acoustics = busy(false);
    let mut play = || (0..100).for_each(|step| _ = busy_step(&mut acoustics, step));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

/// Whether one noise bursts a default creature's eardrums.
fn bursts(acoustics: &mut Acoustics, noise: [i32; 2], [x, y]: [i32; 2], volume: u8) -> bool {
    let silence = acoustics.save();
    acoustics.set_bodies([creature(0, x, y, None)]);
    acoustics.emit(Point::units(noise[0], noise[1]), Fixed::units(32), volume, 0).unwrap();
    let heard = play_out(acoustics);
    acoustics.restore(&silence);
    heard.iter().any(|heard| matches!(heard, Heard::Ears { state: EarState::Burst, .. }))
}

#[test]
fn one_default_noise_never_bursts_default_eardrums_though_a_louder_one_can() {
    let fine = GridSettings { square: 16, loss: 0.4, steps_per_second: 24, flat: true, ..Default::default() };
    for settings in [GridSettings::default(), fine] {
        let side = i32::from(settings.square);
        for (columns, rows, ceiling) in
            [(1, 1, 56), (2, 1, 64), (2, 2, 72), (3, 3, 96), (8, 2, 72), (5, 4, 128)]
        {
            let mut map = row(&[columns * side], rows * side);
            map.sectors[0].ceiling = Fixed::units(ceiling);
            let mut acoustics = lay(&map, &settings);
            let places =
                || (0..columns * rows).map(|at| [at % columns, at / columns].map(|at| at * side + side / 2));
            for (noise, listener) in
                places().flat_map(|noise| places().map(move |listener| (noise, listener)))
            {
                assert!(!bursts(&mut acoustics, noise, listener, 15), "{noise:?} to {listener:?} at {side}");
            }
        }
    }
    let mut corridor = row(&[1024], 64);
    corridor.sectors[0].ceiling = Fixed::units(72);
    assert!(bursts(&mut lay(&corridor, &GridSettings::default()), [48, 33], [16, 48], 20));
}
