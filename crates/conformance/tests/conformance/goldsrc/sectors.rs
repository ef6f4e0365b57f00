//! A trace's boxes as a map: the plan is cut along every box's edges, and each cell is a sector.

use noisebox_map::{Fixed, Line, LineFlag, Map, Point, Sector, SectorId, VertexId};

use super::trace::{Trace, Volume};

/// The map, or why sectors cannot express this world.
pub fn build(trace: &Trace) -> Result<Map, &'static str> {
    let [xs, ys] = [0, 1].map(|axis| cuts(trace, axis));
    let (columns, rows) = (xs.len() - 1, ys.len() - 1);
    let mut map = Map::default();
    for y in &ys {
        for x in &xs {
            map.vertices.push(Point::new(fixed(*x)?, fixed(*y)?));
        }
    }
    for y in ys.windows(2) {
        for x in xs.windows(2) {
            map.sectors.push(sector(trace, [(x[0] + x[1]) / 2.0, (y[0] + y[1]) / 2.0])?);
        }
    }
    let vertex = |column: usize, row: usize| VertexId::new(row * xs.len() + column);
    let cell = |column: usize, row: usize| {
        (column < columns && row < rows).then(|| SectorId::new(row * columns + column))
    };
    for row in 0..=rows {
        for column in 0..=columns {
            let (here, corner) = (cell(column, row), vertex(column, row));
            let north = (vertex(column, row + 1), here, cell(column.wrapping_sub(1), row));
            let east = (vertex(column + 1, row), cell(column, row.wrapping_sub(1)), here);
            for (end, right, left) in [north, east] {
                match (right, left) {
                    (Some(front), back) => {
                        map.lines.push(Line { from: corner, to: end, front, back, ..Line::default() })
                    }
                    (None, Some(front)) => {
                        map.lines.push(Line { from: end, to: corner, front, ..Line::default() })
                    }
                    (None, None) => {}
                }
            }
        }
    }
    for ladder in &trace.world.ladders {
        hang(&mut map, ladder)?;
    }
    Ok(map)
}

/// Every box edge on an axis, and outer walls well clear of the player.
fn cuts(trace: &Trace, axis: usize) -> Vec<f64> {
    let world = &trace.world;
    let volumes = world.solids.iter().chain(&world.water).chain(&world.ladders);
    let mut cuts: Vec<_> = volumes.flat_map(|volume| [volume.min[axis], volume.max[axis]]).collect();
    let reach = farthest(trace, ["x", "y"][axis]).ceil() + 256.0;
    cuts.extend([-reach, reach]);
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts
}

fn farthest(trace: &Trace, column: &str) -> f64 {
    (0..trace.frames.len()).map(|frame| trace.value(frame, column).abs()).fold(0.0, f64::max)
}

fn sector(trace: &Trace, centre: [f64; 2]) -> Result<Sector, &'static str> {
    let covers =
        |volume: &&Volume| (0..2).all(|axis| (volume.min[axis]..volume.max[axis]).contains(&centre[axis]));
    let mut solids: Vec<_> = trace.world.solids.iter().filter(covers).collect();
    solids.sort_by(|a, b| a.min[2].total_cmp(&b.min[2]));
    let (mut floor, mut ceiling, mut surface) =
        (trace.world.floor_z, 30_000.0f64, &trace.world.floor_material);
    for solid in solids {
        if solid.min[2] > floor {
            if farthest(trace, "z") >= solid.max[2] {
                return Err("the player may pass over a block that has room under it");
            }
            ceiling = ceiling.min(solid.min[2]);
        } else if solid.max[2] > floor {
            (floor, surface) = (solid.max[2], &solid.material);
        }
    }
    let mut depth = 0.0f64;
    for water in trace.world.water.iter().filter(covers) {
        if water.min[2] > floor {
            return Err("it has water with air under it");
        }
        depth = depth.max(water.max[2] - floor);
    }
    let (floor, ceiling, water) = (fixed(floor)?, fixed(ceiling)?, fixed(depth)?);
    Ok(Sector { floor, ceiling, water, surface: surface.clone(), ..Sector::default() })
}

/// Flags the line that stands for a ladder: one that is 4 units deep and covers the face of a ledge.
fn hang(map: &mut Map, ladder: &Volume) -> Result<(), &'static str> {
    let [min, max] = [ladder.min, ladder.max];
    let found = map.line_ids().find(|&id| {
        let (line, [from, to]) = (&map[id], map.ends(id).map(Point::to_f64));
        let Some(back) = line.back else { return false };
        let [front, back] = [line.front, back].map(|sector| map[sector].floor.to_f64());
        // Lines run north or east, so the front is east or south.
        let (across, front_side) = if from[0] == to[0] { (0, 4.0) } else { (1, -4.0) };
        let face = from[across] + if front < back { front_side } else { -front_side };
        [from[1 - across], to[1 - across]] == [min[1 - across], max[1 - across]]
            && [face.min(from[across]), face.max(from[across])] == [min[across], max[across]]
            && [front.min(back), front.max(back)] == [min[2], max[2]]
    });
    map[found.ok_or("its ladder is not 4 units deep over the whole face of a ledge")?].flags |=
        LineFlag::Ladder;
    Ok(())
}

fn fixed(units: f64) -> Result<Fixed, &'static str> {
    Fixed::from_f64(units).ok_or("it is larger than a map can be")
}
