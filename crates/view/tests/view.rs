//! Guards what the page is given to draw.

use std::sync::Arc;

use noisebox_view::{self as view, Crossing, ForceShape, Glyph, Passage, Topic};
use noisebox_world::{RuleSet, Scenario, Time, Timeline};

fn lesson(name: &str, seconds: f64) -> Timeline {
    let path = format!("{}/../../web/lessons/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let scenario = Scenario::read(&std::fs::read_to_string(path).unwrap()).unwrap();
    let mut timeline = Timeline::of(Arc::new(scenario)).unwrap();
    timeline.seek(Time::from_seconds(seconds).unwrap());
    timeline
}

#[test]
fn every_player_start_but_the_last_is_drawn_as_a_doll() {
    let timeline = lesson("voodoo-doll", 0.0);
    let things = view::things(timeline.world());
    let looks = || (0..things.id.0.len()).map(|row| &things.look[row]);
    assert_eq!(looks().filter(|look| look.glyph == Glyph::Player).count(), 1);
    assert_eq!(looks().find(|look| look.glyph == Glyph::Doll).unwrap().name, "voodoo doll");
}

#[test]
fn a_sectors_loops_and_corners_add_up() {
    let timeline = lesson("shut-door", 0.0);
    let sectors = view::sectors(timeline.world());
    let total = |counts: &[u32]| counts.iter().sum::<u32>() as usize;
    assert_eq!(sectors.loop_count.0.len(), timeline.world().map().sectors.len());
    assert_eq!(total(&sectors.loop_count.0), sectors.corner_count.0.len());
    assert_eq!(total(&sectors.corner_count.0), sectors.corners.x.0.len());
    assert_eq!(sectors.style.values.iter().filter(|style| style.door).count(), 1);
}

#[test]
fn the_floods_hops_count_lines_from_the_shot() {
    let timeline = lesson("block-lines", 2.0);
    let (hops, marks) = (view::flood_hops(&timeline), view::flood_marks(timeline.world()));
    let mut reached: Vec<_> =
        hops.iter().zip(&marks).filter(|pair| *pair.1 > 0).map(|pair| *pair.0).collect();
    reached.sort_unstable();
    reached.dedup();
    assert!(reached.len() > 1 && reached.iter().copied().eq(0..reached.len() as u32), "{reached:?}");
    assert!(view::flood_hops(&lesson("belts", 1.0)).is_empty());
}

#[test]
fn a_belts_vector_is_the_speed_that_it_gives() {
    let timeline = lesson("belts", 1.0);
    let forces = view::forces(timeline.world());
    let belts = (0..forces.sector.0.len()).filter(|&row| forces.look[row].shape == ForceShape::Belt);
    let speeds: Vec<_> = belts.map(|row| forces.vector.x.0[row].hypot(forces.vector.y.0[row])).collect();
    let reached = timeline.world().level().forces().into_iter().map(|force| force.reached as f32);
    assert!(!speeds.is_empty());
    assert!((speeds.iter().copied().fold(0.0, f32::max) - reached.fold(0.0, f32::max)).abs() < 0.01);
}

#[test]
fn a_timelines_column_shows_its_most_important_event() {
    let timeline = lesson("block-lines", 4.0);
    assert_eq!(view::event_marks(&timeline, 8.0, 1).0, [Some(Topic::Woke)]);
    assert_eq!(view::event_marks(&timeline, 80.0, 2).0[1], None);
}

#[test]
fn the_flood_goes_deep_first_and_returns_by_a_better_way() {
    use Passage::{AfterOneBlock, Free, SecondBlock};
    let visits = view::flood_visits(&lesson("flood-order", 1.0)).unwrap();
    let order: Vec<_> = visits.attempts.iter().map(|attempt| (attempt.to.0, attempt.passage)).collect();
    let first = [(1, AfterOneBlock), (2, AfterOneBlock), (3, AfterOneBlock), (4, SecondBlock)];
    let again = [(3, Free), (2, Free), (1, Free), (4, AfterOneBlock), (5, SecondBlock)];
    assert_eq!(order, [&first[..], &again].concat());
}

#[test]
fn the_floods_visits_end_in_the_worlds_own_marks() {
    for name in ["flood-order", "block-lines", "shut-door", "late-arrival", "teleport-closet", "opening"] {
        let timeline = lesson(name, 1.0);
        let visits = view::flood_visits(&timeline).unwrap();
        let mut marks = vec![0; timeline.world().map().sectors.len()];
        marks[visits.source.index()] = 1;
        for attempt in visits.attempts {
            match attempt.passage {
                Passage::Free => marks[attempt.to.index()] = 1,
                Passage::AfterOneBlock => marks[attempt.to.index()] = 2,
                Passage::Shut | Passage::SecondBlock => {}
            }
        }
        assert_eq!(marks, view::flood_marks(timeline.world()), "{name}");
    }
}

#[test]
fn the_side_view_has_floors_water_ladders_and_a_ducked_runner() {
    let pools = view::side_view(lesson("air-ground-water", 0.0).world());
    let heights: Vec<_> =
        pools.stretches.iter().map(|at| [at.floor, at.surface].map(|z| z.floor())).collect();
    assert_eq!(heights, [[0, 0], [-96, -12], [0, 0], [-96, -12]]);
    let climb = view::side_view(lesson("ladder-and-duck", 5.0).world());
    assert_eq!(
        (climb.ladders, climb.bodies[0].z.floor(), climb.bodies[0].height.floor()),
        (vec![352.0], 160, 36)
    );
}

/// Each cell is checked by firing its row's projectiles across such a line.
#[test]
fn the_projectile_table_agrees_with_playing() {
    let lanes = lesson("projectile-table", 0.0).world().scenario().clone();
    let mut cells = 0;
    for game in RuleSet::ALL {
        let table = view::projectile_table(&[game]);
        for row in &table.rows {
            for (&(special, _), &expected) in table.line_types.iter().zip(&row.crossings) {
                let mut scenario = Scenario::clone(&lanes);
                scenario.rules = game;
                scenario.steps.clear();
                let map = Arc::make_mut(&mut scenario.map);
                let line = map.lines.iter().position(|line| line.special == special).unwrap();
                (0..)
                    .zip(&mut map.lines)
                    .filter(|(other, _)| *other != line)
                    .for_each(|(_, other)| other.special = 0);
                let kinds = game
                    .info()
                    .missiles()
                    .filter(|kind| row.projectiles.iter().any(|label| label == kind.label));
                let outcomes: Vec<_> = kinds.map(|kind| outcome(&scenario, kind.name, line as u32)).collect();
                let expected = if expected == Crossing::Absent { Crossing::Nothing } else { expected };
                assert!(outcomes.contains(&expected), "{game:?}, type {special}: {outcomes:?}");
                // One that falls short or steps over the line does nothing, but none may do something else.
                assert!(
                    outcomes.iter().all(|&seen| seen == expected || seen == Crossing::Nothing),
                    "{game:?}, {special}"
                );
                cells += 1;
            }
        }
    }
    assert!(cells >= 7 * RuleSet::ALL.len());
}

fn outcome(scenario: &Scenario, missile: &str, line: u32) -> Crossing {
    let mut scenario = scenario.clone();
    Arc::make_mut(&mut scenario.map).things[0].shoots.as_mut().unwrap().missile = missile.into();
    let mut timeline = Timeline::of(Arc::new(scenario)).unwrap();
    timeline.seek(Time::from_seconds(3.0).unwrap());
    let world = timeline.world();
    if timeline.events().between(0, world.event_count()).any(|event| event.what.name() == "line-fired") {
        Crossing::Fires
    } else if view::spent_lines(world).contains(&line) {
        Crossing::Wasted
    } else {
        Crossing::Nothing
    }
}
