//! Guards that an opening smaller than a square passes its share, wherever it lies among the squares.

use noisebox_acoustics::{Acoustics, GridView};
use noisebox_map::{Fixed, Map, Point};
use noisebox_scenario::GridSettings;
use proptest::prelude::*;

use crate::rig::*;

/// The loudest that a shout of 20 gets in the squares beyond an opening.
fn beyond(map: &Map, settings: &GridSettings, source: [i32; 2], is_beyond: impl Fn([f64; 2]) -> bool) -> f64 {
    let mut acoustics = lay(map, settings);
    shout(&mut acoustics, source[0], source[1], 20);
    play_out(&mut acoustics);
    let frame = acoustics.frame();
    let field = acoustics.field(GridView { level: None, so_far: true }, frame.whole()).unwrap();
    let centre =
        |axis: usize, index: i32| f64::from(frame.origin[axis] + index * frame.square + frame.square / 2);
    let far = (0..)
        .zip(field.front)
        .filter(|(at, _)| is_beyond([centre(0, at % frame.columns), centre(1, at / frame.columns)]));
    f64::from(far.map(|(_, level)| level).max().unwrap()) / 10.0
}

/// Air takes next to nothing, so that only the opening counts.
fn still(flat: bool) -> GridSettings {
    GridSettings { loss: 0.05, flat, ..without_echo() }
}

/// One sector, nearly parted by two blocks of wall.
fn slit(west: i32, thickness: i32, south: i32, width: i32) -> Map {
    let (east, north, mut map) = (west + thickness, south + width, row(&[1], 1));
    let corners = [
        [0, 0],
        [0, 256],
        [west, 256],
        [west, north],
        [east, north],
        [east, 256],
        [512, 256],
        [512, 0],
        [east, 0],
        [east, south],
        [west, south],
        [west, 0],
    ];
    (map.vertices, map.lines) = Default::default();
    for at in 0..corners.len() {
        add_line(
            &mut map,
            [at, (at + 1) % corners.len()].map(|at| Point::units(corners[at][0], corners[at][1])),
            0,
            None,
        );
    }
    map
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_low_window_passes_its_share(west in 128..160, thickness in 1..150, sill in 0..96, height in 2..32) {
        let mut map = row(&[west, thickness, 128], 128);
        (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(sill), Fixed::units(sill + height));
        let level = beyond(&map, &still(false), [48, 48], |[x, _]| x > f64::from(west + thickness));
        prop_assert!((level - 19.7 * f64::from(height) / 32.0).abs() < 0.4, "{level}");
    }

    #[test]
    fn two_rooms_that_overlap_a_little_in_height_pass_that_share(floor in 60..120, height in 2..32) {
        let mut map = row(&[140, 128], 128);
        map.sectors[0].ceiling = Fixed::units(floor + height);
        (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(floor), Fixed::units(256));
        let level = beyond(&map, &still(false), [48, 48], |[x, _]| x > 140.0);
        prop_assert!((level - 19.7 * f64::from(height) / 32.0).abs() < 0.4, "{level}");
    }

    #[test]
    fn a_narrow_slit_passes_its_share(west in 128..160, thickness in 1..150, south in 96..128, width in 2..32, flat: bool, turned: bool) {
        let mut map = slit(west, thickness, south, width);
        if turned {
            map.vertices.iter_mut().for_each(|at| *at = Point::new(-at.y, at.x));
        }
        let source = [if turned { -112 } else { 48 }, if turned { 48 } else { 112 }];
        let level = beyond(&map, &still(flat), source, |at| at[usize::from(turned)] > f64::from(west + thickness));
        prop_assert!((level - 19.7 * f64::from(width) / 32.0).abs() < 0.4, "{level}");
    }

    #[test]
    fn a_slanting_slit_passes_some_sound(degrees in 0..360, thickness in 4..100, south in 96..128, width in 8..48) {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let turn = |[x, y]: [f64; 2]| [x * cos - y * sin, x * sin + y * cos];
        let mut map = slit(150, thickness, south, width);
        map.vertices.iter_mut().for_each(|at| *at = Point::from(turn(at.to_f64()).map(|at| Fixed::from_f64(at).unwrap())));
        let source = turn([64.0, 112.0]).map(|at| at as i32);
        let level = beyond(&map, &still(true), source, |[x, y]| x * cos + y * sin > f64::from(150 + thickness));
        prop_assert!(level > 0.0);
    }
}

fn peak_next_door(acoustics: &mut Acoustics) -> f64 {
    shout(acoustics, 16, 48, 20);
    let mut peak = 0.0;
    while acoustics.live_sounds() > 0 {
        acoustics.step();
        peak = acoustics.probe(Point::units(144, 48), None).unwrap().level.max(peak);
    }
    peak
}

#[test]
fn a_door_passes_more_as_it_opens_and_nothing_once_it_has_shut() {
    let map = rooms_with_door();
    let (mut acoustics, mut now) = (lay(&map, &without_echo()), heights(&map));
    let levels = [0, 8, 16, 24, 32, 8, 0].map(|gap| {
        now[1].ceiling = Fixed::units(gap);
        acoustics.follow(&now);
        peak_next_door(&mut acoustics)
    });
    assert_eq!(levels, [0.0, 4.0, 8.0, 12.0, 16.0, 4.0, 0.0]);
}
