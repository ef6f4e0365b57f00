//! Guards Counter-Strike movement and step sounds: every trace is replayed among its own boxes, and again
//! among sectors, through the collider that the app uses, whenever sectors can express its world.

mod sectors;
mod trace;

use noisebox_footsteps::{Buttons, Input, Player, Terrain, Vec3};
use noisebox_map::{Sector, Space};
use noisebox_runner::Collider;

use crate::report::{Report, assert_count, files};
use trace::Trace;

#[test]
fn goldsrc_traces_replay() {
    let mut report = Report::default();
    let mut among_sectors = 0;
    for path in files("goldsrc", "json") {
        let name = path.file_stem().unwrap().to_string_lossy();
        let outcome = Trace::read(&path).and_then(|trace| {
            replay(&trace, &trace.boxes())?;
            match sectors::build(&trace) {
                Ok(map) => {
                    let heights: Vec<_> = map.sectors.iter().map(Sector::heights).collect();
                    replay(&trace, &Collider::new(&map, &Space::new(&map), &heights))
                        .map_err(|difference| format!("{difference} (among sectors only)"))?;
                    among_sectors += 1;
                }
                Err(why) => println!("  {name} is replayed among boxes only: {why}"),
            }
            Ok(())
        });
        report.case(&name, outcome);
    }
    report.finish("goldsrc", 43);
    assert_count("GoldSrc traces among sectors", among_sectors, 43);
}

fn replay(trace: &Trace, terrain: &dyn Terrain) -> Result<(), String> {
    let mut player = Player::new(Vec3::ZERO, trace.max_speed, trace.rng_seed);
    player.origin = trace.start.origin.into();
    player.velocity = trace.start.velocity.into();
    for frame in 0..trace.frames.len() {
        let column = |name: &str| trace.value(frame, name);
        let down = |bit: u32| column("buttons") as u32 & bit != 0;
        let input = Input {
            buttons: Buttons {
                jump: down(2),
                duck: down(4),
                forward: down(8),
                back: down(16),
                left: down(512),
                right: down(1024),
            },
            forward: column("forward"),
            side: column("side"),
            pitch: column("pitch"),
            yaw: column("yaw"),
        };
        let outcome = player.frame(&input, trace.frame_ms, terrain);

        for (name, value, tolerance) in state(&player) {
            let agrees = (value - column(name)).abs() <= tolerance;
            if !agrees {
                return Err(format!("frame {frame}: {name} is {value}, recorded {}", column(name)));
            }
        }
        let played: Vec<_> = outcome
            .sounds()
            .map(|sound| {
                let sample = format!("player/pl_{}{}.wav", sound.family.name(), sound.variant);
                (sound.cause.name(), sample, f64::from(sound.volume))
            })
            .collect();
        let recorded: Vec<_> = trace.sounds_in(frame).collect();
        let agrees = played.len() == recorded.len()
            && played
                .iter()
                .zip(&recorded)
                .all(|(a, b)| a.0 == b.0 && a.1 == b.1 && (a.2 - b.2).abs() <= 1e-4);
        if !agrees {
            return Err(format!("frame {frame}: played {played:?}, recorded {recorded:?}"));
        }
    }
    Ok(())
}

/// Each column's value, with the tolerance that the recordings state.
fn state(player: &Player) -> [(&'static str, f64, f64); 14] {
    [
        ("x", player.origin.x, 0.05),
        ("y", player.origin.y, 0.05),
        ("z", player.origin.z, 0.05),
        ("vx", player.velocity.x, 0.02),
        ("vy", player.velocity.y, 0.02),
        ("vz", player.velocity.z, 0.02),
        ("stamina", player.stamina, 0.01),
        ("on_ground", player.on_ground.into(), 0.0),
        ("step_timer", player.step_timer.into(), 0.0),
        ("foot", (player.foot as u8).into(), 0.0),
        ("duck", (player.duck as u8).into(), 0.0),
        ("duck_timer", player.duck_timer.into(), 0.0),
        ("on_ladder", player.on_ladder.into(), 0.0),
        ("water_level", (player.water as u8).into(), 0.0),
    ]
}
