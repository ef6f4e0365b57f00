//! What the legend makes of each tile.

use std::collections::BTreeMap;

use noisebox_scenario::{Meaning, SymbolKind, TileObject, TilePlace, Tiles};

/// Reads the legend entries that lie on each tile.
pub struct Reader<'a> {
    tiles: &'a Tiles,
    /// For each character, from the bottom up: a tile's entry and its layer's. A plain character is both.
    stacks: BTreeMap<char, Vec<[u32; 2]>>,
}

impl<'a> Reader<'a> {
    pub fn new(tiles: &'a Tiles) -> Self {
        let characters = (0..).zip(&tiles.legend).filter(|(_, entry)| entry.kind == SymbolKind::Character);
        let plain =
            characters.filter_map(|(index, entry)| Some((entry.symbol.chars().next()?, vec![[index; 2]])));
        let stacked = tiles.stacks.iter().map(|stack| (stack.character, stack.tiles.clone()));
        Self { tiles, stacks: plain.chain(stacked).collect() }
    }

    /// Every tile in reading order, with its stack.
    pub fn stacks(&self) -> impl Iterator<Item = (TilePlace, &[[u32; 2]])> {
        let [left, top] = self.tiles.origin;
        (top..).zip(&self.tiles.rows).flat_map(move |(row, text)| {
            let stack = |character| self.stacks.get(&character).map_or(&[][..], Vec::as_slice);
            (left..).zip(text.chars()).map(move |(column, character)| ([column, row], stack(character)))
        })
    }
}

pub fn covered(object: &TileObject) -> impl Iterator<Item = TilePlace> {
    let runs =
        object.runs.iter().flat_map(|&[first, row, length]| (0..length).map(move |step| [first + step, row]));
    runs.chain(object.runs.is_empty().then_some(object.at))
}

/// All that the legend puts on one tile. A door wins over a wall, and a wall over a floor, whatever their layers.
#[derive(Clone, Copy, Default)]
struct Contents<'a> {
    door: Option<&'a str>,
    wall: Option<&'a str>,
    /// With its step volume.
    floor: Option<Option<u8>>,
    dampening: u8,
    /// Whether something stands here, which needs a floor.
    is_occupied: bool,
}

impl<'a> Contents<'a> {
    fn add(&mut self, meaning: &'a Meaning) {
        match meaning {
            Meaning::Nothing | Meaning::AsLayer => {}
            Meaning::Floor { step_volume } => self.floor = Some(*step_volume),
            Meaning::Wall { material } => self.wall = Some(material),
            Meaning::Door { material } => self.door = Some(material),
            Meaning::Dampener { percent } => (self.dampening, self.is_occupied) = (*percent, true),
            Meaning::Guard | Meaning::Player | Meaning::Sound { .. } => self.is_occupied = true,
        }
    }

    fn is_empty(&self) -> bool {
        self.door.is_none() && self.wall.is_none() && self.floor.is_none() && !self.is_occupied
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fill<'a> {
    Wall(&'a str),
    Door(&'a str),
    Floor(Option<u8>),
}

/// A guard, a player or an emitter that the legend asks for.
pub struct Figure<'a> {
    pub at: TilePlace,
    pub entry: u32,
    pub object: Option<&'a TileObject>,
}

pub struct Plan<'a> {
    tiles: &'a Tiles,
    size: [i32; 2],
    contents: Vec<Contents<'a>>,
    pub figures: Vec<Figure<'a>>,
    /// The places that took the meaning of the legend's entry for nothing.
    pub empty: Vec<TilePlace>,
}

impl<'a> Plan<'a> {
    pub fn new(tiles: &'a Tiles) -> Self {
        let size @ [columns, rows] = tiles.size();
        let contents = vec![Contents::default(); (columns * rows) as usize];
        let mut plan = Self { tiles, size, contents, figures: Vec::new(), empty: Vec::new() };
        for (at, stack) in Reader::new(tiles).stacks() {
            for &[tile, layer] in stack {
                let entry = if tiles.legend[tile as usize].means == Meaning::AsLayer { layer } else { tile };
                plan.put(entry, at, None);
            }
        }
        for object in &tiles.objects {
            match plan.is_figure(object.entry) {
                true => plan.put(object.entry, object.at, Some(object)),
                false => covered(object).for_each(|at| plan.put(object.entry, at, None)),
            }
        }
        plan.empty = plan.places().filter(|&at| plan.contents(at).is_some_and(Contents::is_empty)).collect();
        if let Some(entry) = tiles.legend.iter().position(|entry| entry.kind == SymbolKind::Empty) {
            plan.empty.clone().into_iter().for_each(|at| plan.put(entry as u32, at, None));
        }
        plan
    }

    fn is_figure(&self, entry: u32) -> bool {
        matches!(
            self.tiles.legend[entry as usize].means,
            Meaning::Guard | Meaning::Player | Meaning::Sound { .. }
        )
    }

    fn put(&mut self, entry: u32, at: TilePlace, object: Option<&'a TileObject>) {
        if let Some(index) = self.index(at) {
            self.contents[index].add(&self.tiles.legend[entry as usize].means);
        }
        if self.is_figure(entry) {
            self.figures.push(Figure { at, entry, object });
        }
    }

    /// In reading order.
    pub fn places(&self) -> impl Iterator<Item = TilePlace> + use<> {
        let ([left, top], [columns, rows]) = (self.tiles.origin, self.size);
        (top..top + rows).flat_map(move |row| (left..left + columns).map(move |column| [column, row]))
    }

    /// A place's position among [`places`](Self::places).
    pub fn index(&self, at: TilePlace) -> Option<usize> {
        let [column, row] = [0, 1].map(|axis| at[axis] - self.tiles.origin[axis]);
        ((0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row))
            .then(|| (row * self.size[0] + column) as usize)
    }

    fn contents(&self, at: TilePlace) -> Option<&Contents<'a>> {
        Some(&self.contents[self.index(at)?])
    }

    pub fn dampening(&self, at: TilePlace) -> u8 {
        self.contents(at).map_or(0, |contents| contents.dampening)
    }

    /// Beyond the level's edge is wall of the grid's own material.
    pub fn fill(&self, at @ [column, row]: TilePlace) -> Fill<'a> {
        match self.contents(at).copied().unwrap_or_default() {
            Contents { door: Some(material), .. } => Fill::Door(material),
            Contents { wall: Some(material), .. } => Fill::Wall(material),
            Contents { floor: Some(step_volume), .. } => Fill::Floor(step_volume),
            // A character hides the floor that it stands on, which is most likely the commonest one beside it.
            Contents { is_occupied: true, .. } => {
                let around = [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]];
                let floors = || around.iter().filter_map(|&at| self.contents(at)?.floor);
                Fill::Floor(
                    floors().max_by_key(|&floor| floors().filter(|&other| other == floor).count()).flatten(),
                )
            }
            _ => Fill::Wall(""),
        }
    }
}
