//! Guards the collider under long random play: against plain boxes, and on real maps.

use noisebox_footsteps::{Block, Boxes, Input, Player, Surface, Vec3};
use noisebox_map::{Fixed, LineFlag, Sector, SectorId, Space, Thing, ThingId, ThingKind};
use noisebox_runner::{Collider, Runner};
use noisebox_scenario::Drive;
use noisebox_test_inputs::iwad;
use noisebox_wad::{File, Game};
use serde_json::json;

use crate::scene::{field_with, outline, rectangle};

struct Dice(u32);

impl Dice {
    fn below(&mut self, count: u32) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 16) % count
    }
}

#[test]
fn sectors_and_boxes_of_the_same_shape_give_the_same_play() {
    let block = |min: [f64; 3], max: [f64; 3]| Block { min: min.into(), max: max.into() };
    let boxes = Boxes {
        solids: vec![
            (block([60.0, -50.0, 0.0], [160.0, 50.0, 120.0]), Surface::Tile),
            (block([-150.0, -60.0, 0.0], [-40.0, 60.0, 16.0]), Surface::Dirt),
            (block([-50.0, 80.0, 50.0], [50.0, 160.0, 512.0]), Surface::Concrete),
        ],
        water: vec![block([-30.0, -160.0, -8.0], [50.0, -40.0, 24.0])],
        ladders: vec![block([56.0, -50.0, 0.0], [60.0, 50.0, 120.0])],
        ..Boxes::default()
    };
    let mut map = field_with(
        &rectangle([60, -50], [160, 50]),
        json!({"floor": 120, "ceiling": 512, "surface": "tile"}),
    );
    map.lines[4].flags |= LineFlag::Ladder;
    for (corners, sector) in [
        (rectangle([-150, -60], [-40, 60]), json!({"floor": 16, "ceiling": 512, "surface": "dirt"})),
        (rectangle([-50, 80], [50, 160]), json!({"ceiling": 50})),
        (rectangle([-30, -160], [50, -40]), json!({"ceiling": 512, "water": 24})),
    ] {
        let id = SectorId::new(map.sectors.len());
        map.sectors.push(serde_json::from_value(sector).unwrap());
        outline(&mut map, &corners, id, Some(SectorId(0)));
    }
    let (space, heights) = (Space::new(&map), map.sectors.iter().map(Sector::heights).collect::<Vec<_>>());
    let sectors = Collider::new(&map, &space, &heights);

    for seed in 0..100 {
        let (mut dice, mut input) = (Dice(seed), Input::default());
        let [mut among_boxes, mut among_sectors] = [(); 2].map(|()| Player::new(Vec3::ZERO, 250.0, seed));
        for frame in 0..1000 {
            if frame % 40 == 0 {
                let homeward = (-among_boxes.origin).yaw();
                input =
                    Input { yaw: homeward + f64::from(dice.below(241)) - 120.0, ..Input::keys(1, 0, 250.0) };
                (input.buttons.jump, input.buttons.duck) = (dice.below(4) == 0, dice.below(4) == 0);
            }
            let ms = [4, 8, 10, 16][seed as usize % 4];
            assert_eq!(among_boxes.frame(&input, ms, &boxes), among_sectors.frame(&input, ms, &sectors));
            let apart = (among_boxes.origin - among_sectors.origin).length();
            assert!(apart < 1e-6, "seed {seed}, frame {frame}: {among_boxes:?} and {among_sectors:?}");
        }
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn a_runner_stays_inside_freedooms_maps() {
    let file = File::open(std::fs::read(iwad("freedoom2.wad")).unwrap()).unwrap();
    for name in ["MAP01", "MAP07", "MAP12", "MAP15", "MAP28"] {
        let map = file.map(name, Game::Doom).unwrap().map;
        let (space, heights) =
            (Space::new(&map), map.sectors.iter().map(Sector::heights).collect::<Vec<_>>());
        let mut dice = Dice(1);
        let is_start = |thing: &&Thing| matches!(thing.kind, ThingKind::Number(1 | 11));
        let mut moving = 0;
        for start in map.things.iter().filter(is_start).take(6) {
            let mut runner = Runner::new(ThingId(0), start, &map, &space, &heights, 1);
            for frame in 0..3000 {
                if frame % 50 == 0 {
                    let yaw = Some(Fixed::units(dice.below(360) as i32));
                    let [jump, duck] = [(); 2].map(|()| dice.below(3) == 0);
                    runner.drive(&Drive {
                        forward: 1,
                        yaw,
                        jump,
                        duck,
                        auto_strafe: true,
                        ..Drive::default()
                    });
                }
                moving += u32::from(runner.frame(&map, &space, &heights).speed > 50.0);
                let sector = space.sector_containing(&map, runner.position());
                let room = heights[sector.unwrap_or_else(|| panic!("{name}: in the void")).index()];
                let feet = runner.z() + Fixed::ONE;
                assert!(
                    feet > room.floor && runner.z() + runner.height() <= room.ceiling,
                    "{name}: {runner:?}"
                );
            }
        }
        assert!(moving > 1000, "{name}: it moved in only {moving} frames");
    }
}
