//! Guards the documented items of the library crates: a program written for 0.1.0 must still compile and run.

use std::sync::Arc;

/// Compiles only if each path names a function or a constant.
macro_rules! values {
    ($($type:ty: $($item:ident)+;)*) => {$($(let _ = <$type>::$item;)+)*};
}

/// Compiles only if each type has these public fields.
macro_rules! fields {
    ($($type:ty: $($field:ident)+;)*) => {$($(let _ = |value: &$type| _ = &value.$field;)+)*};
}

#[allow(unused_imports, reason = "importing them is the check")]
mod names {
    use noisebox_footsteps::{
        Block, Boxes, Buttons, Cause, Duck, Family, Foot, HopPair, Input, Outcome, Plane, Player,
        SILENT_SPEED, Sound, Surface, Sweep, TakeOff, Terrain as _, Vec3, WaterLevel, Weapon,
    };
    use noisebox_grid::text::{MAX_SQUARES, Scene, TextError, frame, frames, write};
    use noisebox_grid::{
        Cell, Condition, Ears, Effect, EmitError, Face, Grid, GridError, Hearing, Level, MAX_SIDE,
        MAX_THICKNESS, Material, Part, Reading, Region, Settings, SoundId, Square, Squares, State, Terrain,
    };
    use noisebox_map::{
        Activation, Blockmap, Body, Bounds, Built, Child, Emission, EnumSet, Extra, ExtraValue, Fixed,
        Heights, Line, LineFlag, LineId, Map, MapError, Node, Point, Reject, Run, Sector, SectorId, Shots,
        Side, Subsector, Technique, Thing, ThingFlag, ThingId, ThingKind, Time, VertexId,
    };
    use noisebox_wad::{Error, Exported, File, Game, Guess, Imported, MapSummary, Problem, export};
}

#[test]
fn a_world_runs_a_scenario_from_its_link() {
    use noisebox_world::{Event, RuleSet, Scenario, ScenarioError, Time, World};
    values! {
        Scenario: VERSION MAX_BYTES MAX_CUES MAX_LABELS MAX_RUNNERS MAX_TEXT default;
        RuleSet: Doom12 Doom13 Doom14 Doom1666 Doom19 Boom Mbf Heretic Hexen Strife;
        ScenarioError: Empty NotAScenario Newer Link Map Grid Runner;
    }
    fields! {
        Scenario: schema title caption rules seed settings grid view labels script map;
        Event: id time cause subject what;
    }
    let rules = RuleSet::from_name("boom").unwrap();
    assert_eq!((rules.name(), rules.label()), ("boom", "Boom"));
    let mut scenario = Scenario::new(noisebox_map::Map::default(), rules);
    scenario.script = serde_json::from_str(r#"[{"time": 0.5, "do": "reset-hearing"}]"#).unwrap();
    assert_eq!((scenario.validate(), scenario.foreign_names()), (Ok(()), Vec::<String>::new()));
    assert_eq!(Scenario::read(&scenario.to_json()).as_ref(), Ok(&scenario));
    assert!(matches!(Scenario::read("{"), Err(ScenarioError::Json { line: 1, column: _, cause: _ })));

    let started: Result<World, ScenarioError> =
        World::new(Arc::new(Scenario::read(&scenario.to_link()).unwrap()));
    let mut world = started.unwrap();
    world.run_to(Time::SECOND);
    let events: Vec<Event> = world.take_events().collect();
    assert_eq!((events[0].what.name(), events[0].time.tic()), ("hearing-reset", 17));
    assert!(!events[0].describe().is_empty());
    assert_eq!((world.now(), world.digest().len(), &**world.scenario()), (Time::SECOND, 16, &scenario));
}

#[test]
fn a_wad_is_opened_changed_and_exported() {
    use noisebox_map::*;
    use noisebox_wad::{File, Game, export};
    values! {
        Fixed: ZERO ONE MIN MAX units from_f64 to_f64 floor abs times over;
        Point: ZERO new units to_f64;
        Bounds: around union overlaps contains;
        Time: ZERO MILLISECOND TIC SECOND MAX from_seconds seconds tic;
        Map: MAX_VERTICES MAX_LINES MAX_SECTORS MAX_THINGS MAX_NODE_DEPTH validate ends line_ids sector_ids thing_ids bounds;
        Line: is_two_sided sectors;
        Sector: heights;
        Heights: opening is_shut;
        Extra: get;
        Technique: ALL;
        LineId: new index;
        File: MAX_SIZE maps;
        Game: of_rules;
    }
    fields! {
        Map: name vertices lines sectors things built extra;
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference/doom/sound.wad");
    let file = File::open(std::fs::read(path).unwrap()).unwrap();
    let name = &file.maps()[0].name;
    let game = file.guess(name).unwrap().game;
    let mut map = file.map(name, game).unwrap().map;
    map.lines[0].flags ^= LineFlag::BlockSound;
    let exported = File::open(export(&map, game, Some(&file)).unwrap().bytes).unwrap();
    assert_eq!(exported.map(name, game).unwrap().map.lines, map.lines);
    assert!(Bounds::of(map.vertices.iter().copied()).overlaps(map.bounds()));
}

#[test]
fn a_grid_is_stepped_read_and_rewound() {
    use noisebox_grid::*;
    values! {
        Grid: over bounds terrain terrain_mut refresh sounds is_silent cut_short is_coverage_full digest;
        Square: AIR ROCK solid with_wall with_effect is_solid;
        Material: ROCK STONE BRICK METAL WOOD GLASS CURTAIN PADDING new reflection transmission;
        Effect: NONE dampen amplify and;
        Level: SILENT MAX new from_thousandths thousandths rounded to_f64;
        Region: of_size contains overlap cells;
        Ears: expose condition dose threshold notice;
        Hearing: heard;
        State: bytes;
    }
    let mut grid = Grid::new([8, 1, 1]).unwrap();
    grid.set([7, 0, 0], Square::solid(Material::ROCK));
    grid.set_objects([]);
    grid.emit([0, 0, 0], 9, 42).unwrap();
    let saved = grid.save();
    grid.step();
    assert_eq!((grid.level([1, 0, 0]).rounded(), grid.parts_at([1, 0, 0])[0].tag), (8, 42));
    let mut seen = Vec::new();
    grid.for_each_part_in(&[[1, 0, 0]], |_, part| seen.push(part.tag));
    assert_eq!(seen, [42]);
    let mut loudest = 0;
    grid.for_each_level(Reading::Now, grid.bounds(), |_, level| loudest = loudest.max(level));
    assert_eq!(loudest, 8);
    grid.restore(&saved);
    assert_eq!(grid.level([1, 0, 0]), Level::SILENT);
}

#[test]
fn a_player_who_runs_makes_step_sounds() {
    use noisebox_footsteps::*;
    values! {
        Input: WALK keys;
        Weapon: ALL;
        Surface: ALL name named family;
        Family: variants step_volume;
        Vec3: ZERO EAST NORTH UP new from_yaw yaw dot cross length unit level right abs;
        Sweep: GAP new clip fraction end contact normal started_inside;
        Player: STEP_HEIGHT feet set_feet teleport ground_frames;
    }
    let speed = Weapon::named("usp").unwrap().max_speed;
    let (mut player, input) = (Player::new(Vec3::ZERO, speed, 1), Input::keys(1, 0, speed));
    let steps: usize = (0..120).map(|_| player.frame(&input, 10, &Boxes::default()).sounds().count()).sum();
    assert_eq!(steps, 3);
}
