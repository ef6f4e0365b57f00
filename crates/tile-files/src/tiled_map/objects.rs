//! A Tiled map's objects, from pixels to tiles.

use noisebox_scenario::{SymbolKind, TileObject, TilePlace, Tiles};
use tiled::{Layer, Map, Object, ObjectAlignment, ObjectShape, Orientation};

use super::legend::{Legend, UNKNOWN, properties, tile_symbol};
use crate::guess::{self, Properties};

/// A place in tiles, with fractions.
type Spot = [f64; 2];

/// How a map's pixels become tiles.
#[derive(Clone, Copy)]
pub struct Lattice {
    tile: [f64; 2],
    is_isometric: bool,
}

impl Lattice {
    pub fn of(map: &Map) -> Self {
        let is_isometric = map.orientation == Orientation::Isometric;
        // An isometric map measures both axes in tile heights.
        Self {
            tile: [if is_isometric { map.tile_height } else { map.tile_width }, map.tile_height]
                .map(f64::from),
            is_isometric,
        }
    }

    /// A layer's offset in tiles.
    pub fn shift(self, offset: [f64; 2]) -> Spot {
        if self.is_isometric { [0.0; 2] } else { [0, 1].map(|axis| offset[axis] / self.tile[axis]) }
    }

    /// The corners of an object's outline or the points of its path, and whether that is a path.
    fn outline(self, object: &Object, offset: [f64; 2]) -> (Vec<Spot>, bool) {
        let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x, y].map(f64::from)).collect();
        let (points, is_path): (Vec<Spot>, _) = match &object.shape {
            ObjectShape::Polyline { points } => (listed(points), true),
            ObjectShape::Polygon { points } => (listed(points), false),
            &ObjectShape::Ellipse { width, height } => {
                let turns = (0..32).map(|step| libm::sincos(f64::from(step) * std::f64::consts::TAU / 32.0));
                (
                    turns
                        .map(|(sin, cos)| {
                            [(1.0 + cos) * f64::from(width) / 2.0, (1.0 + sin) * f64::from(height) / 2.0]
                        })
                        .collect(),
                    false,
                )
            }
            &ObjectShape::Rect { width, height } => {
                (self.rectangle(object, [width, height].map(f64::from)), false)
            }
            _ => (vec![[0.0; 2]], false),
        };
        let ((sin, cos), shift) = (libm::sincos(f64::from(object.rotation).to_radians()), self.shift(offset));
        let place = |[x, y]: Spot| {
            let pixels = [f64::from(object.x) + x * cos - y * sin, f64::from(object.y) + x * sin + y * cos];
            [0, 1].map(|axis| pixels[axis] / self.tile[axis] + shift[axis])
        };
        (points.into_iter().map(place).collect(), is_path)
    }

    fn rectangle(self, object: &Object, [width, height]: Spot) -> Vec<Spot> {
        use ObjectAlignment::*;
        let alignment = object.get_tile().map_or(TopLeft, |tile| tile.get_tileset().object_alignment);
        if self.is_isometric && object.get_tile().is_some() {
            // Its picture stands upright, on the tile whose lowest corner it is placed at.
            let back = if matches!(alignment, Unspecified | Bottom) { -self.tile[1] / 2.0 } else { 0.0 };
            return vec![[back; 2]];
        }
        let left = match alignment {
            Top | Center | Bottom => -width / 2.0,
            TopRight | Right | BottomRight => -width,
            _ => 0.0,
        };
        let top = match alignment {
            TopLeft | Top | TopRight => 0.0,
            Left | Center | Right => -height / 2.0,
            _ => -height,
        };
        vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
    }
}

fn place([x, y]: Spot) -> TilePlace {
    [x, y].map(|tiles| libm::floor(tiles) as i32)
}

/// The runs of tiles whose middles are inside an outline. Where it is thinner than a tile, or is a path, the tiles that
/// it passes through, so that a thin wall has no gaps.
fn runs(outline: &[Spot], is_path: bool) -> Vec<[i32; 3]> {
    let closing = outline.first().filter(|_| !is_path);
    let edges = || outline.iter().zip(outline.iter().skip(1).chain(closing));
    let mut runs = Vec::new();
    let rows = outline.iter().map(|&corner| place(corner)[1]);
    for row in (rows.clone().min().unwrap_or(0)..=rows.max().unwrap_or(-1)).filter(|_| !is_path) {
        let y = f64::from(row) + 0.5;
        let crossing = edges().filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
        let mut crossings: Vec<_> = crossing
            .map(|(from, to)| {
                libm::round(from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0])) as i32
            })
            .collect();
        crossings.sort_unstable();
        runs.extend(
            crossings
                .as_chunks()
                .0
                .iter()
                .filter(|[first, end]| first < end)
                .map(|&[first, end]| [first, row, end - first]),
        );
    }
    if runs.is_empty() {
        let middle = middle(outline);
        // A hair inside, so that an edge on a tile's border does not take the tile beyond.
        let inside = |spot: Spot| {
            if is_path {
                spot
            } else {
                [0, 1].map(|axis| spot[axis] + (middle[axis] - spot[axis]).clamp(-0.01, 0.01))
            }
        };
        for (from, to) in edges() {
            let count = (4.0 * (to[0] - from[0]).abs().max((to[1] - from[1]).abs())) as u32 + 1;
            let along = |step: u32| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / f64::from(count))
            };
            runs.extend(
                (0..=count).map(|step| place(inside(along(step)))).map(|[column, row]| [column, row, 1]),
            );
        }
        runs.sort_unstable();
        runs.dedup();
    }
    runs
}

fn middle(outline: &[Spot]) -> Spot {
    [0, 1].map(|axis| outline.iter().map(|corner| corner[axis]).sum::<f64>() / outline.len() as f64)
}

/// An object's class, or else the best thing to group it by, with its properties and its tile's.
fn class_of(object: &Object, layer: &Layer) -> (String, Properties) {
    let tile = object.get_tile();
    let known = tile.and_then(|tile| tile.get_tile());
    let mut all = properties(&layer.properties);
    all.extend(
        known.iter().flat_map(|tile| properties(&tile.properties)).chain(properties(&object.properties)),
    );
    let classes = [Some(&object.user_type), known.as_ref().map(|tile| &tile.user_type)];
    let class =
        classes.into_iter().flatten().find(|class| !class.is_empty()).cloned().unwrap_or_else(
            || match tile {
                _ if guess::of_name(&object.name).is_some()
                    && guess::of_name(&object.name) != guess::of_name(&layer.name) =>
                {
                    object.name.trim_end_matches(|letter: char| !letter.is_alphabetic()).into()
                }
                Some(tile) if guess::of_name(&layer.name).is_none() => {
                    tile_symbol(tile.get_tileset(), tile.id())
                }
                _ => layer.name.clone(),
            },
        );
    // Objects of one class that state different things need entries of their own.
    let stated =
        ["material", "dampening", "step_volume", "sound"].into_iter().filter_map(|name| all.get(name));
    (stated.fold(class, |class, value| format!("{class}, {value}")), all)
}

/// `placed` has each object with its layer, and that layer's offset.
pub fn read(
    map: &Map,
    placed: &[(Object, Layer, [f64; 2])],
    legend: &mut Legend,
    notes: &mut Vec<String>,
) -> Vec<TileObject> {
    let outlined = placed
        .iter()
        .map(|(object, layer, offset)| (object, layer, Lattice::of(map).outline(object, *offset)));
    let is_near = |outline: &[Spot]| {
        !outline.is_empty()
            && outline.as_flattened().iter().all(|tiles| tiles.abs() < f64::from(Tiles::RANGE))
    };
    let (near, far): (Vec<_>, Vec<_>) = outlined.partition(|(_, _, (outline, _))| is_near(outline));
    notes.extend(far.first().map(|(object, ..)| {
        format!(
            "Objects far outside the map were left out: {}, the first being object {}.",
            far.len(),
            object.id()
        )
    }));

    let is_line =
        |object: &Object| matches!(object.shape, ObjectShape::Polyline { .. } | ObjectShape::Polygon { .. });
    let lines: Vec<_> = near.iter().filter(|(object, ..)| is_line(object)).collect();
    // The line that a property names, or else one with the object's own name.
    let round_of = |object: &Object, all: &Properties| {
        let named =
            ["patrol", "path", "route"].into_iter().find_map(|name| all.get(name)).unwrap_or(&object.name);
        let is_named =
            |line: &Object| !named.is_empty() && (line.name == *named || line.id().to_string() == *named);
        lines
            .iter()
            .find(|(line, ..)| !is_line(object) && is_named(line))
            .map(|(line, _, (outline, _))| (line.id(), outline))
    };
    let rounds: Vec<_> = near
        .iter()
        .filter_map(|(object, layer, _)| Some(round_of(object, &class_of(object, layer).1)?.0))
        .collect();

    let read = |(object, layer, (outline, is_path)): &(&Object, &Layer, (Vec<Spot>, bool))| {
        let (class, all) = class_of(object, layer);
        let guess = || {
            guess::of(&all, &[class.split(", ").next().unwrap_or_default(), &layer.name]).unwrap_or(UNKNOWN)
        };
        let entry = legend.entry(SymbolKind::Class, class.clone(), || (guess(), String::new()));
        let at = place(if is_line(object) { outline[0] } else { middle(outline) });
        let round = round_of(object, &all).map(|round| round.1).or(is_line(object).then_some(outline));
        let mut patrol: Vec<_> =
            round.into_iter().flatten().copied().map(place).skip_while(|&stop| stop == at).collect();
        patrol.pop_if(|last| *last == at);
        let facing =
            all.get("facing").and_then(|degrees| degrees.parse().ok()).unwrap_or(-f64::from(object.rotation));
        TileObject {
            id: object.id(),
            entry,
            name: object.name.chars().take(25).collect(),
            at,
            runs: Some(runs(outline, *is_path))
                .filter(|runs| *runs != [[at[0], at[1], 1]])
                .unwrap_or_default(),
            patrol,
            facing: (libm::round(facing) as i32).rem_euclid(360),
            hearing: guess::number(&all, "hearing", 20).map(|hearing| hearing.max(1)),
        }
    };
    near.iter().filter(|(object, ..)| !(is_line(object) && rounds.contains(&object.id()))).map(read).collect()
}
