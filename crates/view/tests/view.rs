//! Guards what the page is given to draw.

use std::sync::Arc;

use noisebox_view::{self as view, ForceShape, Glyph, Topic};
use noisebox_world::{Scenario, Time, Timeline};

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
