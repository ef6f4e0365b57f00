//! A grid in the text notation, as a map.

use noisebox_grid::Terrain;
use noisebox_grid::text::Scene;
use noisebox_map::{Emission, Fixed, Line, Map, Point, Sector, Thing, VertexId};
use noisebox_scenario::{GridError, GridSettings, Paint, at_most, limits};

/// The most squares along one axis that fit in a map.
const MAX_SIDE: usize = 1000;

/// One sector with the rock painted in it and an emitter for each sound. Its run gives the text's frames.
pub fn from_text(text: &str) -> Result<(Map, GridSettings), GridError> {
    let scene: Scene = text.parse()?;
    let size @ [columns, rows, levels] = scene.size();
    for (what, count) in ["columns", "rows", "z-levels"].into_iter().zip(size) {
        at_most(what, count as usize, MAX_SIDE)?;
    }
    at_most("sounds", scene.sounds().len(), limits::MAX_SOUNDS as usize)?;

    let mut settings = GridSettings {
        flat: levels == 1,
        open_edges: true,
        material: "rock".to_owned(),
        ..Default::default()
    };
    let side = i32::from(settings.square);
    settings.paint = rock_as_paint(&scene, side);
    settings.validate()?;

    let emitter = |&([x, y, z], volume): &([i32; 3], u8)| Thing {
        kind: "emitter".into(),
        at: Point::units(x * side + side / 2, (rows - y) * side - side / 2),
        z: Fixed::units(z * side),
        emits: Some(Emission { volume, ..Default::default() }),
        ..Default::default()
    };
    // A flat grid has no ceiling, so its room may as well be high enough to walk in.
    let ceiling = if settings.flat { Sector::default().ceiling } else { Fixed::units(levels * side) };
    let corners = [[0, 0], [0, rows], [columns, rows], [columns, 0]];
    let map = Map {
        vertices: corners.map(|[x, y]| Point::units(x * side, y * side)).to_vec(),
        lines: (0..4)
            .map(|at| Line { from: VertexId(at), to: VertexId((at + 1) % 4), ..Default::default() })
            .collect(),
        sectors: vec![Sector { ceiling, ..Default::default() }],
        things: scene.sounds().iter().map(emitter).collect(),
        ..Default::default()
    };
    Ok((map, settings))
}

/// Each run of rock along a row, joined to the same run in the row before.
fn rock_as_paint(scene: &Scene, side: i32) -> Vec<Paint> {
    let [columns, rows, levels] = scene.size();
    let mut paint = Vec::new();
    for z in 0..levels {
        let is_rock = |x, y| scene.square([x, y, z]).is_solid();
        // Where the run that starts at a square ends.
        let run = |x: i32, y: i32| {
            (is_rock(x, y) && !is_rock(x - 1, y)).then(|| (x..).find(|&x| !is_rock(x, y)))?
        };
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            if let Some(end) = run(x, y).filter(|&end| run(x, y - 1) != Some(end)) {
                let below = (y..rows).find(|&y| run(x, y) != Some(end)).unwrap_or(rows);
                let height = |level: i32| (levels > 1).then_some(Fixed::units(level * side));
                paint.push(Paint {
                    from: Point::units(x * side, (rows - below) * side),
                    to: Point::units(end * side, (rows - y) * side),
                    bottom: height(z),
                    top: height(z + 1),
                    solid: "rock".to_owned(),
                    ..Default::default()
                });
            }
            if paint.len() > GridSettings::MAX_PAINT {
                return paint;
            }
        }
    }
    paint
}
