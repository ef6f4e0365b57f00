//! Guards materials, effects, ears, limits and cost, each on a tiny grid with figures worked out from the rules.

use std::cell::Cell as Counter;

use noisebox_grid::*;

/// The loudest that each square of a one-row grid gets, from a sound in its first.
fn along_a_row(squares: &[Square], volume: u8) -> Vec<f64> {
    let mut settings = Settings::default();
    settings.echo = false;
    let mut grid =
        Grid::over(|at: Cell| squares[at[0] as usize], [squares.len() as i32, 1, 1], settings).unwrap();
    grid.emit([0; 3], volume, 0).unwrap();
    let mut peaks = vec![0f64; squares.len()];
    while !grid.is_silent() {
        peaks.iter_mut().zip(0..).for_each(|(peak, x)| *peak = peak.max(grid.level([x, 0, 0]).to_f64()));
        grid.step();
    }
    peaks
}

const AIR: Square = Square::AIR;

#[test]
fn a_dampener_takes_its_share_and_the_rest_carries_on() {
    assert_eq!(along_a_row(&[AIR, AIR.with_effect(Effect::dampen(50)), AIR], 10), [10.0, 4.5, 3.5]);
}

#[test]
fn a_part_is_amplified_only_once_and_never_past_twenty() {
    let loud = AIR.with_effect(Effect::amplify(100));
    assert_eq!(along_a_row(&[AIR, loud, loud, AIR], 6), [9.0, 10.0, 9.0, 8.0]);
    assert_eq!(along_a_row(&[loud, AIR], 15), [20.0, 19.0]);
}

#[test]
fn a_wall_passes_its_share_once_for_each_square_of_thickness() {
    let (pane, block) = (AIR.with_wall(Face::East, Material::CURTAIN), Square::solid(Material::CURTAIN));
    assert_eq!(along_a_row(&[pane, AIR], 11), [11.0, 7.0]);
    assert_eq!(along_a_row(&[AIR, block, AIR], 12), [12.0, 0.0, 7.0]);
    assert_eq!(along_a_row(&[AIR, block, block, AIR], 13), [13.0, 0.0, 0.0, 4.9]);
}

#[test]
fn padding_on_either_side_of_a_wall_seals_it() {
    let (wood, lined) = (Square::solid(Material::WOOD), |face| AIR.with_wall(face, Material::PADDING));
    assert_eq!(along_a_row(&[lined(Face::East), wood, AIR], 20), [20.0, 0.0, 0.0]);
    assert_eq!(along_a_row(&[AIR, wood, lined(Face::West)], 20), [20.0, 0.0, 0.0]);
}

#[test]
fn a_muffled_early_arrival_does_not_shut_out_a_louder_one_by_a_detour() {
    let mut grid = Grid::new([3, 3, 1]).unwrap();
    grid.set([1, 0, 0], AIR.with_effect(Effect::dampen(80)));
    grid.set([1, 1, 0], Square::solid(Material::PADDING));
    grid.emit([0, 0, 0], 20, 0).unwrap();
    let levels = [(); 4].map(|()| (grid.step(), grid.level([2, 0, 0]).to_f64()).1);
    assert_eq!(levels, [0.0, 2.8, 0.0, 16.0]);
}

#[test]
fn objects_add_to_the_paint_and_leave_it_as_it_was() {
    let mut grid = Grid::new([1, 1, 1]).unwrap();
    grid.set([0; 3], AIR.with_effect(Effect::dampen(20)));
    for (objects, expected) in [(2, 4), (0, 16)] {
        grid.set_objects(vec![([0; 3], Effect::dampen(50)); objects]);
        grid.emit([0; 3], 20, 0).unwrap();
        assert_eq!(grid.level([0; 3]), Level::new(expected));
        grid.step();
    }
}

#[test]
fn a_door_that_shuts_in_front_of_a_sound_stops_it() {
    let mut grid = Grid::new([9, 1, 1]).unwrap();
    grid.emit([0; 3], 20, 0).unwrap();
    (0..3).for_each(|_| grid.step());
    grid.set([4, 0, 0], Square::ROCK);
    while !grid.is_silent() {
        grid.step();
        assert!((4..9).all(|x| grid.level([x, 0, 0]) == Level::SILENT));
    }
}

#[test]
fn a_door_that_shuts_right_in_front_of_a_sound_echoes() {
    let mut grid = Grid::new([9, 1, 1]).unwrap();
    grid.emit([0; 3], 20, 0).unwrap();
    (0..3).for_each(|_| grid.step());
    grid.set([4, 0, 0], Square::ROCK);
    assert_eq!([3, 2, 1].map(|x| (grid.step(), grid.level([x, 0, 0]).rounded()).1), [16, 15, 14]);
}

#[test]
fn a_flat_sound_among_moving_walls_is_the_same_as_one_under_a_padded_ceiling() {
    // The second grid has two z-levels, so it takes none of the flat grid's short cuts.
    let rock = |[x, y, _]: Cell, time: i32| (x * x * 7 + y * y * 13 + x * y + (x + y) * (time / 2)) % 11 < 3;
    let [flat, tall] = [1, 2].map(|levels| {
        let mut grid = Grid::new([40, 40, levels]).unwrap();
        let floor = Region::of_size([40, 40, 1]);
        (0..20)
            .map(|time| {
                for at in floor.cells() {
                    let square = if rock(at, time) { Square::ROCK } else { AIR };
                    grid.set(at, square.with_wall(Face::Up, Material::PADDING));
                }
                (10..30).step_by(3).filter(|_| time == 0).for_each(|x| _ = grid.emit([x, 49 - x, 0], 20, 0));
                grid.step();
                grid.digest()
            })
            .collect::<Vec<_>>()
    });
    assert_eq!(flat, tall);
}

#[test]
fn what_cannot_be_done_is_refused() {
    assert_eq!(Grid::new([4, 0, 1]).err(), Some(GridError::Size(0)));
    let mut settings = Settings::default();
    settings.max_sounds = 1;
    let mut grid =
        Grid::over(|at: Cell| if at[0] == 1 { Square::ROCK } else { AIR }, [2, 1, 1], settings).unwrap();
    for at in [[1, 0, 0], [-1, 0, 0], [i32::MAX; 3], [i32::MIN; 3]] {
        assert_eq!(grid.emit(at, 5, 0), Err(EmitError::NoAir));
    }
    assert_eq!(grid.emit([0; 3], 255, 0), Ok(SoundId(0)));
    assert_eq!(grid.emit([0; 3], 5, 0), Err(EmitError::TooManySounds(1)));
    settings.loss = Level::SILENT;
    assert_eq!(Grid::over(Squares::default(), [1; 3], settings).err(), Some(GridError::NoLoss));
}

#[test]
fn a_sound_that_outgrows_the_limit_is_cut_short_and_counted() {
    let mut settings = Settings::default();
    (settings.loss, settings.max_squares) = (Level::from_thousandths(1), 50_000);
    let mut grid = Grid::over(Squares::default(), [1000; 3], settings).unwrap();
    grid.emit([500; 3], 20, 0).unwrap();
    (0..30).for_each(|_| grid.step());
    assert_eq!((grid.is_silent(), grid.cut_short()), (true, 1));
}

#[test]
fn the_work_follows_the_sound_and_not_the_size_of_the_grid() {
    let asked = [64, MAX_SIDE].map(|side| {
        let asked = Counter::new(0);
        let terrain = |_: Cell| (asked.set(asked.get() + 1), AIR).1;
        let mut grid = Grid::over(terrain, [side; 3], Settings::default()).unwrap();
        grid.step();
        assert_eq!(asked.get(), 0);
        grid.emit([24; 3], 10, 0).unwrap();
        (0..10).for_each(|_| grid.step());
        asked.get()
    });
    assert_eq!(asked[0], asked[1]);
}

#[test]
fn a_warm_grid_does_not_allocate() {
    for levels in [1, 4] {
        let terrain = |[x, y, z]: Cell| match (x * 7 + y * 13 + z * 5) % 23 {
            0 => Square::ROCK,
            1 if x > 32 => Square::solid(Material::GLASS),
            _ => AIR,
        };
        let mut settings = Settings::default();
        settings.coverage = true;
        let mut grid = Grid::over(terrain, [64, 64, levels], settings).unwrap();
        let mut play = || {
            for step in 0..40 {
                grid.set_objects([([40, step, 0], Effect::dampen(30))]);
                _ = grid.emit([step, 30, 0], 15, 0);
                grid.step();
            }
        };
        (0..3).for_each(|_| play());
        assert_eq!(allocation_counter::measure(play).count_total, 0);
    }
}

/// Each change of condition with its time in tenths of a second, over spells of a level and a length.
fn changes(hearing: Hearing, spells: &[(u8, usize)]) -> Vec<(usize, Condition)> {
    let mut ears = Ears::default();
    let levels = spells.iter().flat_map(|&(level, tenths)| vec![Level::new(level); tenths]);
    levels.zip(1..).filter_map(|(level, time)| Some((time, ears.expose(hearing, level, 100)?))).collect()
}

#[test]
fn a_rising_dose_dulls_then_deafens_and_quiet_works_it_off() {
    // Level 16 is 16 dB over the tolerance, so each tenth of a second is 1.6 decibel-seconds.
    let expected = [(4, Condition::Dulled), (12, Condition::Deaf), (175, Condition::Normal)];
    assert_eq!(changes(Hearing::default(), &[(16, 12), (0, 200)]), expected);
}

#[test]
fn separate_exposures_add_up_until_the_eardrums_burst_for_good() {
    let spells = [[(18, 3), (0, 10)].repeat(7), vec![(0, 2000)]].concat();
    assert_eq!(changes(Hearing::default(), &spells).last(), Some(&(81, Condition::Burst)));
}

#[test]
fn one_blast_bursts_bare_ears_but_not_protected_ones() {
    assert_eq!(changes(Hearing::default(), &[(20, 1)]), [(1, Condition::Burst)]);
    assert_eq!(changes(Hearing { protection: 30, ..Hearing::default() }, &[(20, 100)]), []);
}

#[test]
fn dulled_ears_need_four_levels_more() {
    let (hearing, mut ears) = (Hearing::default(), Ears::default());
    let noticed = |ears: Ears| (0..=20).find(|&level| ears.notice(hearing, Level::new(level)));
    assert_eq!(noticed(ears), Some(3));
    ears.expose(hearing, Level::new(16), 500);
    assert_eq!(noticed(ears), Some(7));
    ears.expose(hearing, Level::new(16), 1000);
    assert_eq!(noticed(ears), None);
}

#[test]
fn dropping_the_terrain_that_has_no_sound_changes_nothing() {
    let start = || {
        let mut settings = Settings::default();
        settings.loss = Level::from_thousandths(500);
        let terrain = |[x, y, _]: Cell| if (x * 7 + y * 13) % 11 == 0 { Square::ROCK } else { AIR };
        let mut grid = Grid::over(terrain, [2304, 2304, 1], settings).unwrap();
        grid.emit([41, 40, 0], 20, 0).unwrap();
        (0..5).for_each(|_| grid.step());
        grid
    };
    let (mut kept, mut dropped) = (start(), start());
    // A sound of no volume leaves nothing but the terrain that it made the grid read: more than is kept.
    for [x, y, _] in Region::of_size([130, 130, 1]).cells() {
        _ = dropped.emit([x * 16, y * 16, 0], 0, 0);
    }
    while !kept.is_silent() {
        kept.step();
        dropped.step();
        assert!(Region::of_size([80, 80, 1]).cells().all(|at| kept.level(at) == dropped.level(at)));
    }
}

#[test]
fn coverage_takes_in_no_new_places_once_it_is_full() {
    let mut settings = Settings::default();
    (settings.coverage, settings.max_squares) = (true, 1024);
    let mut grid = Grid::over(Squares::default(), [1000, 1, 1], settings).unwrap();
    // Each is in a block of 256 squares of its own.
    (0..20).for_each(|block| _ = grid.emit([16 * block, 0, 0], 1, 0).unwrap());
    let mut covered = 0;
    grid.for_each_level(Reading::LoudestSoFar, grid.bounds(), |_, _| covered += 1);
    assert_eq!((covered, grid.is_coverage_full()), (16, true));
}
