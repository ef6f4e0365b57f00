//! Guards how lines, sectors and paint become squares: nothing leaks, and openings that should pass sound do.

use noisebox_events::Unheard;
use noisebox_map::{Fixed, Map, Point};
use noisebox_scenario::{GridSettings, Paint};
use proptest::prelude::*;

use crate::rig::*;

/// The loudest that a shout of 20 in the west room gets in the first square of the east room.
fn next_door(map: &Map, settings: &GridSettings) -> u8 {
    let mut acoustics = lay(map, settings);
    shout(&mut acoustics, 16, 48, 20);
    play_out(&mut acoustics);
    loudest_at(&acoustics, Point::units(144, 48))
}

#[test]
fn a_shut_door_thinner_than_a_square_passes_what_its_material_does() {
    for flat in [false, true] {
        for (material, expected) in [("", 0), ("padding", 0), ("wood", 6), ("glass", 9), ("curtain", 11)] {
            let mut map = rooms_with_door();
            map.sectors[1].ceiling_material = material.to_owned();
            assert_eq!(next_door(&map, &GridSettings { flat, ..without_echo() }), expected, "{material}");
        }
    }
}

#[test]
fn a_lines_own_material_comes_before_its_sectors() {
    let mut map = rooms_with_door();
    map.sectors[1].ceiling_material = "wood".to_owned();
    map.lines[5].material = "padding".to_owned();
    assert_eq!(next_door(&map, &without_echo()), 0);
}

#[test]
fn the_grid_follows_a_door_and_a_lift() {
    for (flat, is_lift) in [(false, false), (false, true), (true, false), (true, true)] {
        let map = row(&[124, 8, 124], 128);
        let (mut acoustics, mut now) = (lay(&map, &GridSettings { flat, ..without_echo() }), heights(&map));
        for (gap, expected) in [(0, 0.0), (64, 16.0), (0, 0.0)] {
            match is_lift {
                true => now[1].floor = Fixed::units(128 - gap),
                false => now[1].ceiling = Fixed::units(gap),
            }
            acoustics.follow(&now);
            shout(&mut acoustics, 16, 48, 20);
            (0..4).for_each(|_| _ = acoustics.step());
            assert_eq!(acoustics.probe(Point::units(144, 48), None).unwrap().level, expected);
            play_out(&mut acoustics);
        }
    }
}

#[test]
fn on_a_flat_grid_two_open_sectors_with_no_opening_between_them_are_apart() {
    let mut map = row(&[128, 128], 128);
    (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(128), Fixed::units(256));
    assert_eq!(next_door(&map, &GridSettings { flat: true, ..without_echo() }), 0);
}

#[test]
fn a_source_beside_a_thin_wall_stays_on_its_own_side() {
    let mut map = row(&[138, 118], 128);
    map.lines[2].two_sided = Some(false);
    let mut acoustics = lay(&map, &GridSettings::default());
    // Its own square's centre, at 144, is behind the wall.
    shout(&mut acoustics, 136, 48, 20);
    play_out(&mut acoustics);
    assert_eq!([112, 144].map(|x| loudest_at(&acoustics, Point::units(x, 48))), [20, 0]);
}

#[test]
fn a_sound_on_a_wall_enters_the_room_and_one_behind_it_does_not() {
    let mut acoustics = lay(&row(&[128], 128), &GridSettings::default());
    for (x, y, z) in [(0, 0, 0), (128, 50, 128), (128, 128, 40), (60, 0, 40)] {
        assert_eq!(acoustics.emit(Point::units(x, y), Fixed::units(z), 9, 0), Ok(()));
    }
    for at in [Point::units(-1, 50), Point::new(Fixed::MAX, Fixed::MIN)] {
        assert_eq!(acoustics.emit(at, Fixed::ZERO, 9, 0), Err(Unheard::NoAir));
    }
}

#[test]
fn a_painted_slab_puts_one_room_above_another_at_any_square_size() {
    let (bottom, top) = (Some(Fixed::units(70)), Some(Fixed::units(74)));
    let slab =
        Paint { to: Point::units(128, 128), bottom, top, solid: "stone".to_owned(), ..Default::default() };
    for square in [8, 20, 32] {
        let settings = GridSettings { square, paint: vec![slab.clone()], ..Default::default() };
        let mut acoustics = lay(&row(&[128], 128), &settings);
        shout(&mut acoustics, 64, 64, 20);
        let upstairs = Some(acoustics.frame().level_at(Fixed::units(100)));
        while acoustics.live_sounds() > 0 {
            assert_eq!(
                acoustics.probe(Point::units(64, 64), upstairs).map(|probe| (probe.solid, probe.level)),
                Some((false, 0.0))
            );
            acoustics.step();
        }
    }
}

#[test]
fn later_paint_replaces_earlier_paint() {
    let strip = |dampening| Paint {
        from: Point::units(64, 0),
        to: Point::units(32, 128),
        dampening,
        ..Default::default()
    };
    let level = |paint| next_door(&row(&[256], 128), &GridSettings { paint, ..without_echo() });
    assert_eq!(level(vec![strip(90), strip(40)]), 8);
    assert_eq!(level(vec![strip(40), strip(0)]), 16);
}

#[test]
fn at_the_default_settings_volume_15_saturates_at_most_a_few_squares_of_a_room() {
    let map = row(&[256], 256);
    for (x, y, z) in (0..64).map(|square| (square % 4, square / 4 % 4, square / 16)) {
        let mut acoustics = lay(&map, &GridSettings::default());
        acoustics.emit(Point::units(x * 32 + 16, y * 32 + 16), Fixed::units(z * 32 + 16), 15, 0).unwrap();
        play_out(&mut acoustics);
        let levels = coverage(&acoustics);
        let saturated = levels.iter().filter(|&&level| level == 20).count();
        // Off the middle, the first echoes of two or three walls can meet in a few squares.
        let allowed = if [x, y] == [3, 3] && (1..3).contains(&z) { 0 } else { 4 };
        assert!(saturated <= allowed, "from square {x}, {y}, {z}, {saturated} columns reach 20");
    }
}

#[test]
fn the_largest_map_takes_memory_only_where_sound_goes() {
    let mut map = row(&[2], 2);
    let edge = |at: Fixed| if at == Fixed::ZERO { Fixed::MIN } else { Fixed::MAX };
    map.vertices.iter_mut().for_each(|at| *at = Point::new(edge(at.x), edge(at.y)));
    (map.sectors[0].floor, map.sectors[0].ceiling) = (Fixed::MIN, Fixed::MAX);
    let allocated = allocation_counter::measure(|| {
        let mut acoustics = lay(&map, &GridSettings::default());
        assert_eq!([acoustics.frame().columns, acoustics.frame().highest], [2048, 1023]);
        for corner in [Fixed::MIN, Fixed::ZERO, Fixed::MAX] {
            acoustics.emit(Point::new(corner, corner), corner, 15, 0).unwrap();
        }
        play_out(&mut acoustics);
    });
    assert!(allocated.bytes_max < 16 << 20, "{} bytes", allocated.bytes_max);
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Corners on a lattice of 8 units often fall exactly on squares' centres.
    #[test]
    fn nothing_leaves_a_ring_of_walls_of_no_thickness(
        spokes in prop::array::uniform8(3..14i32), square in prop_oneof![Just(16u16), Just(32), 5..70u16], flat: bool,
    ) {
        let mut map = row(&[256], 256);
        map.sectors.push(Default::default());
        let clockwise = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)];
        let corner = |at: usize| Point::units(128 + clockwise[at].0 * spokes[at] * 8, 128 + clockwise[at].1 * spokes[at] * 8);
        let ring: Vec<_> = (0..8).map(|at| [corner(at), corner((at + 1) % 8)]).collect();
        for &ends in &ring {
            add_line(&mut map, ends, 1, Some(0));
            map.lines.last_mut().unwrap().two_sided = Some(false);
        }
        let mut acoustics = lay(&map, &GridSettings { square, flat, material: "rock".to_owned(), ..Default::default() });
        prop_assume!(acoustics.emit(Point::units(128, 128), Fixed::units(40), 20, 0).is_ok());
        play_out(&mut acoustics);
        prop_assert!(reached(&acoustics).into_iter().all(|centre| is_within(&ring, centre)));
    }

    #[test]
    fn a_tunnel_one_square_high_and_one_and_a_half_wide_lets_sound_through(
        degrees in prop_oneof![0..360, (0..8).prop_map(|eighth| eighth * 45)], shift in [0..32, 0..32, 0..32],
    ) {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let place = |at: Point| {
            let [x, y] = at.to_f64();
            let turned = [x * cos - y * sin + f64::from(shift[0]), x * sin + y * cos + f64::from(shift[1])];
            Point::from(turned.map(|at| Fixed::from_f64(at).unwrap()))
        };
        let width = if degrees % 90 == 0 { 32 } else { 48 };
        let mut map = row(&[400], width);
        map.vertices.iter_mut().for_each(|at| *at = place(*at));
        (map.sectors[0].floor, map.sectors[0].ceiling) = (Fixed::units(shift[2]), Fixed::units(shift[2] + 32));
        let mut acoustics = lay(&map, &without_echo());
        acoustics.emit(place(Point::units(30, width / 2)), map.sectors[0].floor, 20, 0).unwrap();
        play_out(&mut acoustics);
        let [x, y] = place(Point::units(370, width / 2)).to_f64();
        prop_assert!(reached(&acoustics).iter().any(|at| (at[0] - x).hypot(at[1] - y) < 40.0));
    }
}

#[test]
fn the_grid_follows_a_floor_however_far_it_sinks_and_keeps_its_sounds() {
    let map = row(&[256], 128);
    let (mut acoustics, mut now) = (lay(&map, &without_echo()), heights(&map));
    let level = |acoustics: &noisebox_acoustics::Acoustics, x, z| {
        let z_level = acoustics.frame().level_at(Fixed::units(z));
        acoustics.probe(Point::units(x, 48), Some(z_level)).map(|probe| probe.level)
    };
    shout(&mut acoustics, 16, 48, 20);
    acoustics.step();
    let before = acoustics.save();
    for floor in [-100, -32_000] {
        acoustics.restore(&before);
        assert_eq!((acoustics.frame().lowest, level(&acoustics, 48, 40)), (0, Some(19.0)));
        now[0].floor = Fixed::units(floor);
        acoustics.follow(&now);
        acoustics.emit(Point::units(240, 48), Fixed::units(floor + 40), 9, 8).unwrap();
        acoustics.step();
        assert_eq!([level(&acoustics, 80, 40), level(&acoustics, 208, floor + 40)], [Some(18.0), Some(8.0)]);
    }
}
