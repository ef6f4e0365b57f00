//! A Tiled map's layers, laid on one another.

use std::collections::BTreeMap;

use noisebox_scenario::{Basis, Meaning, Stack, SymbolKind, TilePlace, Tiles};
use tiled::{ChunkData, Layer, LayerTile, LayerType, Map, TileLayer};

use super::legend::{Legend, UNKNOWN, properties};
use super::objects::{self, Lattice};
use crate::TileFileError;
use crate::guess::{self, FLOOR};

/// Every layer that is not a group, from the bottom up, with its groups' names and its offset in pixels. Hidden ones
/// count too, since that is where games keep their collisions.
fn flatten<'a>(
    layers: impl Iterator<Item = Layer<'a>>,
    path: &str,
    offset: [f64; 2],
    all: &mut Vec<(Layer<'a>, String, [f64; 2])>,
) {
    for layer in layers {
        let (path, offset) = (
            format!("{path}{}", layer.name),
            [offset[0] + f64::from(layer.offset_x), offset[1] + f64::from(layer.offset_y)],
        );
        match layer.layer_type() {
            LayerType::Group(group) => flatten(group.layers(), &format!("{path}/"), offset, all),
            _ => all.push((layer, path, offset)),
        }
    }
}

/// In reading order.
fn tiles_of<'a>(layer: &TileLayer<'a>) -> Vec<(TilePlace, LayerTile<'a>)> {
    let block = |[left, top]: TilePlace, [columns, rows]: [u32; 2]| {
        let places = (top..top + rows as i32)
            .flat_map(move |row| (left..left + columns as i32).map(move |column| [column, row]));
        places.filter_map(|at| Some((at, layer.get_tile(at[0], at[1])?)))
    };
    let size = [ChunkData::WIDTH, ChunkData::HEIGHT];
    let mut tiles: Vec<_> = match layer {
        TileLayer::Finite(finite) => block([0, 0], [finite.width(), finite.height()]).collect(),
        TileLayer::Infinite(infinite) => infinite
            .chunks()
            .flat_map(|((x, y), _)| block([x * size[0] as i32, y * size[1] as i32], size))
            .collect(),
    };
    tiles.sort_by_key(|&([column, row], _)| (row, column));
    tiles
}

pub fn read(map: &Map, notes: &mut Vec<String>) -> Result<Tiles, TileFileError> {
    let (mut layers, mut legend) = (Vec::new(), Legend::default());
    flatten(map.layers(), "", [0.0; 2], &mut layers);
    let (mut stacks, mut placed) = (BTreeMap::<TilePlace, Vec<[u32; 2]>>::new(), Vec::new());
    for (layer, path, offset) in &layers {
        match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                let guess =
                    || guess::of(&properties(&layer.properties), &[&layer.user_type, &layer.name, path]);
                let entry = legend
                    .entry(SymbolKind::Layer, path.clone(), || (guess().unwrap_or(UNKNOWN), String::new()));
                // On an isometric map an offset stands for height, and the tile stays on its place.
                let shift =
                    Lattice::of(map).shift(*offset).map(|tiles| libm::round(tiles.clamp(-1e4, 1e4)) as i32);
                for ([column, row], tile) in tiles_of(&tiles) {
                    stacks
                        .entry([column + shift[0], row + shift[1]])
                        .or_default()
                        .push([legend.tile(tile.get_tileset(), tile.id()), entry]);
                }
            }
            LayerType::Objects(objects) => {
                placed.extend(objects.objects().map(|object| (object, *layer, *offset)))
            }
            _ => {}
        }
    }
    let objects = objects::read(map, &placed, &mut legend, notes);

    let [origin, last] = match map.infinite() {
        true => [i32::min, i32::max]
            .map(|pick| stacks.keys().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])])),
        false => [Some([0, 0]), Some([map.width, map.height].map(|count| count.min(1 << 30) as i32 - 1))],
    };
    let (origin, last) = origin
        .zip(last)
        .filter(|(origin, last)| origin[0] <= last[0] && origin[1] <= last[1])
        .ok_or(TileFileError::Empty)?;
    if !Tiles::is_in_range(origin) || !Tiles::is_in_range(last) {
        let range = Tiles::RANGE;
        return Err(TileFileError::Range(format!(
            "it runs from tile {}, {} to {}, {}; columns and rows must be from -{range} to {}",
            origin[0],
            origin[1],
            last[0],
            last[1],
            range - 1
        )));
    }
    fill_gaps(&mut legend, &stacks, [origin, last]);

    let (mut characters, mut spare) = (BTreeMap::new(), ('a'..='z').chain('A'..='Z').chain('À'..=char::MAX));
    let mut character = |at| {
        stacks
            .get(&at)
            .map_or(' ', |stack| *characters.entry(stack).or_insert_with(|| spare.next().unwrap_or(' ')))
    };
    let rows = (origin[1]..=last[1])
        .map(|row| (origin[0]..=last[0]).map(|column| character([column, row])).collect())
        .collect();
    let stacks =
        characters.into_iter().map(|(stack, character)| Stack { character, tiles: stack.clone() }).collect();
    Ok(Tiles { origin, rows, stacks, objects, legend: legend.entries, ..Tiles::default() })
}

/// Guesses at the floors and walls that no name or property gives.
fn fill_gaps(
    legend: &mut Legend,
    stacks: &BTreeMap<TilePlace, Vec<[u32; 2]>>,
    [origin, last]: [TilePlace; 2],
) {
    let is_wall = |meaning: &Meaning| matches!(meaning, Meaning::Wall { .. });
    let is_floor = |meaning: &Meaning| *meaning == FLOOR;
    let has_wall = legend.has(is_wall);
    let lowest = legend.entries.iter().position(|entry| entry.kind == SymbolKind::Layer);
    if let Some(lowest) =
        lowest.filter(|&lowest| legend.entries[lowest].basis == Basis::Unsure && !legend.has(is_floor))
    {
        legend.entries[lowest].means = FLOOR;
    }
    if !has_wall {
        // Most levels have a wall round them.
        let mut counts = BTreeMap::new();
        let border = stacks
            .iter()
            .filter(|(at, _)| (0..2).any(|axis| at[axis] == origin[axis] || at[axis] == last[axis]));
        border.filter_map(|(_, stack)| stack.last()).for_each(|top| *counts.entry(*top).or_insert(0) += 1);
        if let Some(([tile, layer], _)) = counts.into_iter().max_by_key(|&(_, count)| count) {
            let is_own_layer = legend.entries[layer as usize].means == Meaning::Nothing;
            let is_named_floor = legend.entries[layer as usize].basis != Basis::Unsure;
            let is_everywhere = stacks.values().all(|stack| stack.contains(&[tile, layer]));
            let entry = &mut legend.entries[if is_own_layer { layer } else { tile } as usize];
            if matches!(entry.basis, Basis::Habit | Basis::Unsure) && !is_everywhere && !is_named_floor {
                (entry.means, entry.basis) = (guess::wall("stone"), Basis::Unsure);
            }
        }
    }
    let empty = if legend.has(is_floor) { guess::wall("stone") } else { FLOOR };
    legend.entry(SymbolKind::Empty, String::new(), || ((empty, Basis::Habit), String::new()));
}
