//! `bench-demo IWAD DEMO` prints how many tics a demo has and the least seconds that they take, without the grid.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use noisebox_demo::{Load, Playtest, Recording};
use noisebox_doom::Level;
use noisebox_events::Log;
use noisebox_map::Space;
use noisebox_wad::File;

const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, iwad, demo] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give an IWAD and a demo".into());
    };
    let iwad = File::open(std::fs::read(iwad)?)?;
    let load = Load { files: vec![&iwad], ..Load::default() };
    let scenarios = Playtest::new(&load, &Recording::read(&std::fs::read(demo)?)?)?.scenarios;
    let (mut tics, mut seconds) = (0, 0.0);
    for scenario in &scenarios {
        let count = scenario.demo.as_ref().map_or(0, |demo| demo.commands.0.len());
        let round = |_| {
            let (space, mut log) = (Arc::new(Space::new(&scenario.map)), Log::default());
            let mut level = Level::of_scenario(scenario, scenario.map.clone(), space, &mut log);
            let start = Instant::now();
            for _ in 0..count {
                level.tic(&mut log);
                log.fresh.clear();
            }
            start.elapsed().as_secs_f64()
        };
        tics += count;
        seconds += (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min);
    }
    println!("{tics} {seconds}");
    Ok(())
}
