//! Guards what must hold on every terrain: symmetry, sums, sealed rooms, dampening and exact rewinding.

use noisebox_grid::{Cell, Effect, Grid, Level, Material, Reading, Region};
use proptest::prelude::*;

use crate::scene::{Scene, scenes, seeded};

/// The scene with one axis reversed and then two exchanged, and where that puts a square.
fn turned(scene: &Scene, mirror: usize, [a, b]: [usize; 2]) -> (Scene, impl Fn(Cell) -> Cell + use<>) {
    let size = scene.size;
    let place = move |mut at: Cell| {
        at[mirror] = size[mirror] - 1 - at[mirror];
        at.swap(a, b);
        at
    };
    let mut turned = scene.clone();
    turned.size.swap(a, b);
    turned.sounds.iter_mut().for_each(|sound| sound.0 = place(sound.0));
    for at in scene.region().cells() {
        let mut tile = scene.tile(at);
        tile.walls.swap(2 * mirror, 2 * mirror + 1);
        (0..2).for_each(|side| tile.walls.swap(2 * a + side, 2 * b + side));
        let index = turned.index(place(at));
        turned.tiles[index] = tile;
    }
    (turned, place)
}

/// The loudest that the front and that any one part gets in each square.
fn peaks(scene: &Scene) -> [Vec<Level>; 2] {
    let (mut grid, squares) = (scene.start(), scene.region().cells().collect::<Vec<_>>());
    let [mut front, mut any] = [(); 2].map(|()| vec![Level::SILENT; squares.len()]);
    while !grid.is_silent() {
        grid.for_each_part_in(&squares, |index, part| {
            any[index] = any[index].max(part.level);
            front[index] = front[index].max(if part.echo { Level::SILENT } else { part.level });
        });
        grid.step();
    }
    [front, any]
}

fn picture(grid: &Grid<Scene>, reading: Reading) -> Vec<u8> {
    let mut levels = vec![0; grid.terrain().tiles.len()];
    grid.for_each_level(reading, grid.bounds(), |at, level| levels[grid.terrain().index(at)] = level);
    levels
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn mirroring_or_rotating_the_grid_does_the_same_to_the_result(
        scene in scenes(true), mirror in 0..3usize, axes in [0..3usize, 0..3usize],
    ) {
        let (other, place) = turned(&scene, mirror, axes);
        let turn_back = |frame: &Vec<u16>| scene.region().cells().map(|at| frame[other.index(place(at))]).collect();
        prop_assert!(scene.frames() == other.frames().iter().map(turn_back).collect::<Vec<Vec<_>>>());
    }

    #[test]
    fn the_order_of_the_sounds_does_not_matter(scene in scenes(true)) {
        let reversed = Scene { sounds: scene.sounds.iter().rev().copied().collect(), ..scene.clone() };
        prop_assert!(scene.frames() == reversed.frames());
    }

    #[test]
    fn two_sounds_together_give_the_sum_of_each_alone(scene in scenes(true)) {
        let alone = [0, 1].map(|sound| Scene { sounds: vec![scene.sounds[sound]], ..scene.clone() }.frames());
        for (step, frame) in scene.frames().iter().enumerate() {
            for (index, &level) in frame.iter().enumerate() {
                let sum: u16 = alone.iter().filter_map(|frames| Some(frames.get(step)?[index])).sum();
                prop_assert_eq!(level, sum.min(20_000));
            }
        }
    }

    #[test]
    fn nothing_leaves_a_room_sealed_with_rock_or_padding(mut scene in scenes(true), padded: bool, reach in 0..6) {
        scene.sounds.truncate(1);
        let source = scene.sounds[0].0;
        let room = Region { min: source.map(|at| at - reach), max: source.map(|at| at + reach) };
        for at in room.overlap(scene.region()).unwrap().cells() {
            let index = scene.index(at);
            for face in (0..6).filter(|face| at[face / 2] == [room.min, room.max][face % 2][face / 2]) {
                scene.tiles[index].walls[face] = Some(if padded { Material::PADDING } else { Material::ROCK });
            }
        }
        for frame in scene.frames() {
            prop_assert!(scene.region().cells().zip(frame).all(|(at, level)| level == 0 || room.contains(at)));
        }
    }

    #[test]
    fn without_amplifiers_no_part_is_louder_than_its_source(mut scene in scenes(false)) {
        scene.sounds.truncate(1);
        prop_assert!(peaks(&scene)[1].iter().all(|&level| level <= Level::new(scene.sounds[0].1)));
    }

    #[test]
    fn more_dampening_never_raises_the_fronts_peak(scene in scenes(false), every in 2..30usize, more in 1..100u8) {
        let mut muffled = scene.clone();
        muffled.tiles.iter_mut().step_by(every).for_each(|tile| tile.effect = tile.effect.and(Effect::dampen(more)));
        prop_assert!(peaks(&muffled)[0].iter().zip(&peaks(&scene)[0]).all(|(muffled, clear)| muffled <= clear));
    }

    #[test]
    fn a_restored_grid_goes_on_as_the_saved_one_did(scene in scenes(true), steps in 0..20) {
        let (mut played, mut restored) = (scene.start(), scene.silent_grid());
        (0..steps).for_each(|_| played.step());
        // Another sound first, so that the two grids have read the terrain in different orders.
        restored.emit(scene.sounds[1].0, 9, 0).unwrap();
        (0..3).for_each(|_| restored.step());
        restored.restore(&played.save());
        for step in 0..12 {
            prop_assert_eq!(restored.digest(), played.digest());
            for reading in [Reading::Now, Reading::LoudestSoFar] {
                prop_assert!(picture(&restored, reading) == picture(&played, reading));
            }
            for grid in [&mut played, &mut restored] {
                grid.set_objects([([3 * step, step, 0], Effect::dampen(50))]);
                grid.step();
            }
        }
    }

    #[test]
    fn objects_put_on_a_used_grid_are_like_paint_on_a_new_one(scene in scenes(true), every in 20..300usize) {
        let (mut grid, mut painted) = (scene.start(), scene.clone());
        (0..70).for_each(|_| grid.step());
        let effect = Effect { dampening: 40, amplification: (every % 2 * 150) as u16 };
        painted.tiles.iter_mut().step_by(every).for_each(|tile| tile.effect = tile.effect.and(effect));
        grid.set_objects(scene.region().cells().step_by(every).map(|at| (at, effect)));
        scene.sounds.iter().for_each(|&(at, volume)| _ = grid.emit(at, volume, 0).unwrap());
        for frame in painted.frames() {
            prop_assert!(scene.region().cells().map(|at| grid.level(at).thousandths()).eq(frame));
            grid.step();
        }
    }

    /// Round waves never take the form of bits, and with a loss of a thousandth they lose what square ones do.
#[test]
fn bits_and_ordinary_parts_agree_when_a_wall_turns_to_wood_among_them(scene in scenes(false), steps in 1..9) {
let [mut bits, mut ordinary] = [false, true].map(|round| Scene { round, loss: Level::from_thousandths(1), ..scene.clone() }.start());
for step in 0..steps + 4 {
for grid in [&mut bits, &mut ordinary] {
if step == steps {
grid.terrain_mut().tiles.iter_mut().for_each(|tile| tile.solid = tile.solid.and(Some(Material::WOOD)));
grid.refresh(scene.region());
}
grid.step();
}
prop_assert_eq!(bits.digest(), ordinary.digest(), "step {}", step);
}
}

#[test]
    fn a_refreshed_grid_is_like_a_new_one(before in scenes(true), corner in [0..20, 0..8, 0..2], shift in 1..99usize) {
        let mut grid = before.start();
        (0..70).for_each(|_| grid.step());
        let (mut after, changed) = (before.clone(), Region { min: corner, max: corner.map(|at| at + 3) });
        for at in changed.cells().filter(|&at| before.region().contains(at)) {
            if before.sounds.iter().all(|sound| sound.0 != at) {
                after.tiles[before.index(at)] = before.tiles[(before.index(at) + shift) % before.tiles.len()];
            }
        }
        *grid.terrain_mut() = after.clone();
        grid.refresh(changed);
        after.sounds.iter().for_each(|&(at, volume)| _ = grid.emit(at, volume, 0).unwrap());
        for frame in after.frames() {
            prop_assert!(after.region().cells().map(|at| grid.level(at).thousandths()).eq(frame));
            grid.step();
        }
    }
}
