//! Time and memory for a WAD's first map, and for ten copies of it side by side. See docs/limits.md.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use noisebox_analysis::check;
use noisebox_map::{Bounds, Fixed, Line, Map, Point, SectorId, Thing, Time, VertexId};
use noisebox_scenario::{Action, Cue, Noise};
use noisebox_wad::{File, Game};
use noisebox_world::{RuleSet, Scenario, World};

const RUNS: usize = 15;

/// What was measured, with its milliseconds and megabytes.
type Row = (&'static str, [f64; 2]);

/// Copies of a map, four to a row, without its nodes. Tags stay within their copy.
fn tiled(map: &Map, copies: i32) -> Scenario {
    let Bounds { min, max } = map.bounds();
    let [width, height] = [max.x - min.x, max.y - min.y].map(|side| (side.floor() / 128 + 2) * 128);
    let (mut all, mut scenario) = (Map::default(), Scenario::default());
    for copy in 0..copies {
        let shift = Point::units((copy % 4 - 2) * width, (copy / 4 - 1) * height) - min;
        let (vertices, sectors) = (all.vertices.len() as u32, all.sectors.len() as u32);
        let own = |tag: i32| if tag == 0 { 0 } else { tag + (copy << 16) };
        all.vertices.extend(map.vertices.iter().map(|&vertex| vertex + shift));
        all.lines.extend(map.lines.iter().map(|line| Line {
            from: VertexId(line.from.0 + vertices),
            to: VertexId(line.to.0 + vertices),
            front: SectorId(line.front.0 + sectors),
            back: line.back.map(|back| SectorId(back.0 + sectors)),
            tag: own(line.tag),
            ..line.clone()
        }));
        all.sectors.extend(map.sectors.iter().cloned().map(|mut sector| {
            sector.tag = own(sector.tag);
            sector
        }));
        all.things.extend(map.things.iter().map(|thing| Thing { at: thing.at + shift, ..thing.clone() }));
        let noise = |thing: &Thing| Noise { at: thing.at + shift, z: Fixed::units(32), ..Noise::default() };
        let noises = map.things.iter().step_by(map.things.len() / 4 + 1).map(noise);
        scenario.script.extend(noises.map(|noise| Cue { time: Time::TIC, action: Action::Noise(noise) }));
    }
    (scenario.map, scenario.settings.chase, scenario.settings.attack) = (Arc::new(all), true, true);
    scenario
}

/// The least milliseconds of several runs, and the most megabytes held at once.
fn measure(work: &dyn Fn()) -> [f64; 2] {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    };
    let least = (0..RUNS).map(time).fold(f64::MAX, f64::min);
    [least, allocation_counter::measure(work).bytes_max as f64 / 1e6]
}

fn figures(scenario: Scenario) -> Result<[Row; 4], Box<dyn Error>> {
    let (json, scenario) = (scenario.to_json(), Arc::new(scenario));
    let (map, world) = (&scenario.map, World::new(scenario.clone())?);
    println!("{} lines, {} sectors, {} things", map.lines.len(), map.sectors.len(), map.things.len());
    let open = || {
        let world = World::new(Scenario::read(&json).expect("it was saved").into()).expect("it is valid");
        world.map().outlines();
    };
    let heights = noisebox_doom::open_doors(world.level().heights());
    let floods = || {
        let sectors = map.sector_ids().step_by(map.sectors.len() / 100 + 1);
        sectors.for_each(|from| drop(noisebox_doom::flood(map, world.space(), &heights, from)));
    };
    let run = || {
        let mut world = World::new(scenario.clone()).expect("it is valid");
        world.run_to(Time(5 * Time::SECOND.0));
        assert!(!world.level().has_stopped());
    };
    Ok([
        ("open", measure(&open)),
        ("100 floods", measure(&floods)),
        ("check", measure(&|| drop(check::check(&scenario, None)))),
        ("run 5 s", measure(&run)),
    ])
}

fn main() -> Result<(), Box<dyn Error>> {
    let file = File::open(std::fs::read(std::env::args().nth(1).ok_or("name a WAD")?)?)?;
    let name = file.maps().swap_remove(0).name;
    let rules = file.guess(&name)?.rules;
    let map = file.map(&name, Game::of_rules(rules).unwrap_or(Game::Doom))?.map;
    let [one, ten] = [1, 10].map(|copies| {
        let mut scenario = tiled(&map, copies);
        scenario.rules = RuleSet::from_name(rules).unwrap_or_default();
        figures(scenario)
    });
    for ((what, [ms, mb]), (_, [ten_ms, ten_mb])) in one?.into_iter().zip(ten?) {
        let (time, memory) = (ten_ms / ms, ten_mb / mb);
        println!("{what:10} {ms:8.1} {ten_ms:8.1} ms, x{time:4.1} {mb:8.2} {ten_mb:8.2} MB, x{memory:4.1}");
    }
    Ok(())
}
