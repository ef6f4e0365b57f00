//! Guards the hearing call, a sound's own reach, round waves and tile levels.

use noisebox_grid::tiles::{TileError, TileGrid};
use noisebox_grid::{Grid, Hearing, Level, Listener, Loudness, Settings, Square};
use proptest::prelude::*;

use crate::scene::{Scene, scenes, seeded};

fn listener(x: i32, y: i32) -> Listener {
    Listener { at: [x, y, 0], hearing: Hearing::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn hearing_gives_what_stepping_does_and_leaves_live_sounds_alone(scene in scenes(true), steps in 0..6) {
        let (at, volume) = scene.sounds[0];
        let frames = Scene { sounds: vec![(at, volume)], ..scene.clone() }.frames();
        let everywhere: Vec<_> = scene.region().cells().map(|at| Listener { at, hearing: Hearing::default() }).collect();
        let (mut asked, mut unasked) = (scene.start(), scene.start());
        (0..steps).for_each(|_| [&mut asked, &mut unasked].into_iter().for_each(Grid::step));
        for (index, arrival) in asked.hear(at, volume, &everywhere).unwrap().into_iter().enumerate() {
            let levels = || frames.iter().map(|frame| frame[index]);
            prop_assert_eq!(arrival.level.thousandths(), levels().max().unwrap_or(0));
            prop_assert_eq!(arrival.delay, levels().position(|level| level >= 3000).map(|step| step.max(1) as u32));
        }
        for _ in 0..4 {
            prop_assert_eq!(asked.digest(), unasked.digest());
            prop_assert!(scene.region().cells().all(|at| asked.level(at) == unasked.level(at)));
            [&mut asked, &mut unasked].into_iter().for_each(Grid::step);
        }
    }

    #[test]
    fn a_sound_with_a_reach_is_like_one_on_a_grid_with_that_loss(scene in scenes(true), reach in 1..40u16) {
        let (at, volume) = scene.sounds[0];
        let loudness = Loudness::reaching(volume, reach);
        let mut grid = scene.silent_grid();
        grid.emit_with(at, loudness, 0).unwrap();
        for frame in (Scene { sounds: vec![(at, volume)], loss: loudness.loss(Level::MAX), ..scene.clone() }).frames() {
            prop_assert!(scene.region().cells().map(|at| grid.level(at).thousandths()).eq(frame));
            grid.step();
        }
        prop_assert!(grid.is_silent());
    }
}

#[test]
fn a_sound_comes_from_its_source_in_plain_view_and_from_the_corner_otherwise() {
    let mut grid = Grid::new([12, 12, 1]).unwrap();
    (0..8).for_each(|y| grid.set([6, y, 0], Square::solid(noisebox_grid::Material::PADDING)));
    let heard = grid.hear([2, 2, 0], 20, &[listener(4, 7), listener(7, 2), listener(-5, 0)]).unwrap();
    assert_eq!(
        heard.iter().map(|arrival| arrival.from).collect::<Vec<_>>(),
        [[-2, -5, 0], [0, 1, 0], [0; 3]]
    );
    assert_eq!(heard.iter().map(|arrival| arrival.delay).collect::<Vec<_>>(), [Some(5), Some(12), None]);
}

#[test]
fn round_waves_lose_by_the_length_of_a_diagonal() {
    for (round, expected) in [(false, [10_000, 10_000]), (true, [10_000, 5860])] {
        let mut settings = Settings::default();
        settings.round = round;
        let mut grid = Grid::over(|_| Square::AIR, [30, 30, 1], settings).unwrap();
        let heard = grid.hear([5, 5, 0], 20, &[listener(15, 5), listener(15, 15)]).unwrap();
        assert_eq!([0, 1].map(|index| heard[index].level.thousandths()), expected);
    }
}

const LEVEL: &str = r##"{"noisebox_grid": 1, "origin": [-2, 10], "echo": false,
    "tiles": [{"symbol": "."}, {"symbol": ",", "step_volume": 4}, {"symbol": "#", "solid": {}}],
    "rows": [".,#.................", "..#................."],
    "sounds": [{"name": "footstep", "volume": 8, "reach": 16}]}"##;

#[test]
fn a_tile_level_has_its_own_places_floors_and_doors() {
    let mut grid = TileGrid::from_json(LEVEL).unwrap();
    let beyond = [([1, 10], Hearing::default())];
    let step = grid.sound("footstep", [-1, 10]).unwrap();
    assert_eq!(grid.hear([-1, 10], step, &beyond).unwrap()[0].level, Level::SILENT);
    grid.set([0, 10], '.').unwrap();
    assert_eq!(grid.hear([-1, 10], step, &beyond).unwrap()[0].level, Level::new(3));
    grid.emit([16, 11], 9).unwrap();
    let levels: Vec<_> = grid.levels().collect();
    assert_eq!((levels.len(), levels[20 + 18]), (40, Level::new(9)));
}

#[test]
fn a_bad_tile_level_is_refused_by_its_cause() {
    let refusal = |from: &str, to: &str| TileGrid::from_json(&LEVEL.replacen(from, to, 1)).err().unwrap();
    assert_eq!(refusal("\"noisebox_grid\": 1,", ""), TileError::Version);
    assert_eq!(refusal(".,#.", ".?#."), TileError::UnknownTile('?'));
    assert_eq!(refusal("..#.", "#"), TileError::Row(11));
    assert_eq!(refusal("{}", r#"{"reflection": 70, "transmission": 70}"#), TileError::Shares('#'));
    assert!(refusal("echo", "ecko").to_string().contains("ecko"));
}
