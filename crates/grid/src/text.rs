//! The text notation: one character for each square.
//!
//! `0` or `.` is silent air, `X` or `#` is rock, and `1` to `9` and `a` to `k` are levels 1 to 20. An empty
//! line separates z-levels, lowest first, and a line that holds only `>` separates steps.

use crate::{Cell, Grid, MAX_SIDE, Region, Settings, Square, Terrain};

/// The most squares that a text may have.
pub const MAX_SQUARES: usize = 1 << 22;

/// Why a text is not a grid. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct TextError {
    pub line: usize,
    pub column: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("there are no squares")]
    Empty,
    #[error("'{0}' is not a square; use 0 or . for air, X or # for rock, and 1-9 or a-k for a sound")]
    Character(char),
    #[error("this row has {0} squares, but the first has {1}")]
    Row(i32, i32),
    #[error("this z-level has {0} rows, but the first has {1}")]
    Level(i32, i32),
    #[error("the grid is too large; the limits are {MAX_SQUARES} squares, and {MAX_SIDE} along one axis")]
    TooLarge,
    #[error("there are more than {0} sounds")]
    TooManySounds(u32),
}

/// A text's first frame: rock, air and the sounds that start there. Its first row is row 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    size: Cell,
    rock: Vec<bool>,
    sounds: Vec<(Cell, u8)>,
}

impl std::str::FromStr for Scene {
    type Err = TextError;

    /// Takes any case, line ending and indentation, and stops at the first `>` line.
    fn from_str(text: &str) -> Result<Self, TextError> {
        let text = text.trim_start_matches('\u{feff}');
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
        let mut scene = Self { size: [0; 3], rock: Vec::new(), sounds: Vec::new() };
        let mut rows = 0;
        for (index, line) in lines.take_while(|line| line.trim() != ">").chain([""]).enumerate() {
            let error = |line, (column, fault)| TextError { line, column, fault };
            if !line.trim().is_empty() {
                scene.read_row(line, rows).map_err(|fault| error(index + 1, fault))?;
                rows += 1;
            } else if rows > 0 {
                if scene.size[2] > 0 && rows != scene.size[1] {
                    return Err(error(index, (1, Fault::Level(rows, scene.size[1]))));
                }
                scene.size = [scene.size[0], std::mem::take(&mut rows), scene.size[2] + 1];
            }
        }
        if scene.rock.is_empty() {
            Err(TextError { line: 1, column: 1, fault: Fault::Empty })
        } else {
            Ok(scene)
        }
    }
}

impl Scene {
    /// An error comes with its column.
    fn read_row(&mut self, line: &str, y: i32) -> Result<(), (usize, Fault)> {
        let indent = line.chars().take_while(|character| character.is_whitespace()).count();
        let (mut x, z, max_sounds) = (0, self.size[2], Settings::default().max_sounds);
        for character in line.trim().chars() {
            let fail = |fault| Err((indent + x as usize + 1, fault));
            if self.rock.len() == MAX_SQUARES || x.max(y).max(z) == MAX_SIDE {
                return fail(Fault::TooLarge);
            }
            let rock = matches!(character, 'X' | 'x' | '#');
            match if rock || character == '.' { Some(0) } else { character.to_digit(21) } {
                None => return fail(Fault::Character(character)),
                Some(0) => {}
                _ if self.sounds.len() == max_sounds as usize => {
                    return fail(Fault::TooManySounds(max_sounds));
                }
                Some(volume) => self.sounds.push(([x, y, z], volume as u8)),
            }
            self.rock.push(rock);
            x += 1;
        }
        if self.size[0] > 0 && x != self.size[0] {
            return Err((indent + x.min(self.size[0]) as usize + 1, Fault::Row(x, self.size[0])));
        }
        self.size[0] = x;
        Ok(())
    }

    /// Columns, rows and z-levels.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// Each sound's square and volume.
    pub fn sounds(&self) -> &[(Cell, u8)] {
        &self.sounds
    }

    /// The scene at step 0 with the default settings. Each sound's tag is its position in `sounds`.
    pub fn start(self) -> Grid<Self> {
        let (size, sounds) = (self.size, self.sounds.clone());
        let mut grid = Grid::over(self, size, Settings::default()).expect("reading checks the size");
        for ((at, volume), tag) in sounds.into_iter().zip(0..) {
            grid.emit(at, volume, tag).expect("reading checks the sounds");
        }
        grid
    }
}

impl Terrain for Scene {
    fn square(&self, at @ [x, y, z]: Cell) -> Square {
        let inside = Region::of_size(self.size).contains(at);
        let rock = inside && self.rock[((z * self.size[1] + y) * self.size[0] + x) as usize];
        if rock { Square::ROCK } else { Square::AIR }
    }
}

/// Writes a region, given each square's level or `None` where it is solid. Every row ends with a newline.
pub fn write(region: Region, level: impl Fn(Cell) -> Option<u8>) -> String {
    let mut text = String::new();
    for at in region.cells() {
        if at[..2] == region.min[..2] && at != region.min {
            text.push('\n');
        }
        text.push(level(at).and_then(|level| char::from_digit(level.min(20).into(), 21)).unwrap_or('X'));
        if at[0] == region.max[0] {
            text.push('\n');
        }
    }
    text
}

/// A whole grid as it is now.
pub fn frame<T: Terrain>(grid: &Grid<T>) -> String {
    write(grid.bounds(), |at| (!grid.terrain().square(at).is_solid()).then(|| grid.level(at).rounded()))
}

/// A text's frames from step 0 on, without end. To write several, put `">\n"` between them.
pub fn frames(text: &str) -> Result<impl Iterator<Item = String> + use<>, TextError> {
    let mut grid = text.parse::<Scene>()?.start();
    Ok((0u64..).map(move |step| {
        if step > 0 {
            grid.step();
        }
        frame(&grid)
    }))
}
