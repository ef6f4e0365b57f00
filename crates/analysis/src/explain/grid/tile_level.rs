//! A scenario as the file that `noisebox/grid` and the grid crate load.

use std::sync::Arc;

use noisebox_acoustics::Meter;
use noisebox_grid::Material;
use noisebox_grid::tiles::{Emitter, Guard, Sound, TileLevel};
use noisebox_map::{Reaction, Thing};
use noisebox_scenario::{Scenario, lay_out_json};
use noisebox_world::World;

/// The most squares that are exported.
const MAX_SQUARES: i64 = 1 << 20;

/// The level as it starts, as JSON, or why it cannot be exported.
pub fn to_json(scenario: &Scenario) -> Result<String, String> {
    let grid = &scenario.grid;
    if !grid.flat {
        return Err("only a flat grid can be exported for a game; make the grid flat first".into());
    }
    let mut start = scenario.clone();
    start.script.clear();
    let world = World::new(Arc::new(start)).map_err(|error| error.to_string())?;
    let (live, map, mut preview) = (world.acoustics(), world.map(), world.preview());
    let (columns, rows) = (live.frame().columns, live.frame().rows);
    if i64::from(columns) * i64::from(rows) > MAX_SQUARES {
        return Err(format!(
            "the grid is {columns} by {rows} squares, and at most {MAX_SQUARES} can be exported; use larger squares"
        ));
    }
    let usual = grid.find_material(&grid.material, &String::new).ok().flatten().unwrap_or(Material::ROCK);
    let terrain = preview.tile_level(live, usual, &|sector| map[sector].step_volume);

    let guard = |Meter { thing, at, protection, .. }| {
        let source @ Thing { body, angle, .. } = map.things.get(thing.index())?;
        let still = noisebox_map::Guard { speed: 0, reaction: Reaction::Ignore, ..Default::default() };
        let habits = source.guard.as_ref().unwrap_or(&still);
        Some(Guard {
            name: world.title_of(thing),
            at: preview.place_of_ear(live, thing).unwrap_or_else(|| live.place_at(at)),
            hearing: body.clone().unwrap_or_default().hearing,
            protection,
            facing: angle.rem_euclid(360),
            patrol: habits.patrol.iter().map(|&stop| live.place_at(stop)).collect(),
            speed: f64::from(habits.speed) / f64::from(grid.square),
            reaction: habits.reaction.name().into(),
            calms_after: habits.calms_after.seconds(),
        })
    };
    let emitter = |thing: &Thing| {
        let emits = thing.emits.as_ref()?;
        let volume = grid.sound(&emits.sound).map_or(emits.volume, |sound| sound.volume);
        let (start, every) = (emits.start.seconds(), emits.every.seconds());
        Some(Emitter { at: live.place_at(thing.at), sound: emits.sound.clone(), volume, start, every })
    };
    let level = TileLevel {
        loss: live.loss().to_f64(),
        steps_per_second: grid.steps_per_second,
        echo: grid.echo,
        round: grid.round,
        sounds: grid
            .sounds
            .iter()
            .map(|sound| Sound { name: sound.name.clone(), volume: sound.volume, reach: sound.reach })
            .collect(),
        guards: live.meters().filter_map(guard).collect(),
        player: world.level().player().map(|player| live.place_at(player.at)),
        emitters: map.things.iter().filter_map(emitter).collect(),
        ..terrain
    };
    Ok(lay_out_json(&serde_json::to_string(&level).map_err(|error| error.to_string())?))
}
