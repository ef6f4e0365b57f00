//! What the squares are made of, and where the grid gets them.

use crate::Effect;

/// A square's column, row and z-level.
pub type Cell = [i32; 3];

/// A box of squares, both corners included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub min: Cell,
    pub max: Cell,
}

impl Region {
    /// The box that starts at `[0, 0, 0]`.
    pub fn of_size(size: Cell) -> Self {
        Self { min: [0; 3], max: size.map(|side| side.saturating_sub(1)) }
    }

    pub fn contains(self, at: Cell) -> bool {
        (0..3).all(|axis| (self.min[axis]..=self.max[axis]).contains(&at[axis]))
    }

    /// The squares that are in both, if any are.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = [0, 1, 2].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1, 2].map(|axis| self.max[axis].min(other.max[axis]));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    /// Every square: along a row, then row by row, then level by level.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        std::iter::successors(self.contains(min).then_some(min), move |&[x, y, z]| {
            if x < max[0] {
                Some([x + 1, y, z])
            } else if y < max[1] {
                Some([min[0], y + 1, z])
            } else {
                (z < max[2]).then(|| [min[0], min[1], z + 1])
            }
        })
    }

    pub(crate) fn grown(self) -> Self {
        Self { min: self.min.map(|at| at.saturating_sub(1)), max: self.max.map(|at| at.saturating_add(1)) }
    }
}

/// The shares of a sound that a wall reflects and passes. It absorbs the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    pub(crate) reflection: u8,
    pub(crate) transmission: u8,
}

impl Material {
    pub const ROCK: Self = Self { reflection: 100, transmission: 0 };
    pub const STONE: Self = Self { reflection: 35, transmission: 0 };
    pub const BRICK: Self = Self { reflection: 40, transmission: 10 };
    pub const METAL: Self = Self { reflection: 70, transmission: 15 };
    pub const WOOD: Self = Self { reflection: 25, transmission: 40 };
    pub const GLASS: Self = Self { reflection: 40, transmission: 55 };
    pub const CURTAIN: Self = Self { reflection: 5, transmission: 70 };
    pub const PADDING: Self = Self { reflection: 0, transmission: 0 };

    /// From two percentages; `None` if together they are more than 100.
    pub const fn new(reflection: u8, transmission: u8) -> Option<Self> {
        if reflection.saturating_add(transmission) > 100 {
            None
        } else {
            Some(Self { reflection, transmission })
        }
    }

    pub const fn reflection(self) -> u8 {
        self.reflection
    }

    pub const fn transmission(self) -> u8 {
        self.transmission
    }

    /// This material in front of another: it reflects as this one, and passes what the tighter one does.
    pub fn backed_by(self, behind: Self) -> Self {
        Self { transmission: self.transmission.min(behind.transmission), ..self }
    }
}

/// One of a square's six faces. East is +x, north is +y and up is +z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    West,
    East,
    South,
    North,
    Down,
    Up,
}

/// What one square is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub(crate) solid: Option<Material>,
    pub(crate) walls: [Option<Material>; 6],
    pub(crate) effect: Effect,
}

impl Square {
    pub const AIR: Self = Self { solid: None, walls: [None; 6], effect: Effect::NONE };
    pub const ROCK: Self = Self::solid(Material::ROCK);

    pub const fn solid(material: Material) -> Self {
        Self { solid: Some(material), ..Self::AIR }
    }

    /// Adds a thin wall, floor or ceiling, or a lining on the solid square beyond. It works both ways.
    pub const fn with_wall(mut self, face: Face, material: Material) -> Self {
        self.walls[face as usize] = Some(material);
        self
    }

    pub const fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub const fn is_solid(&self) -> bool {
        self.solid.is_some()
    }
}

#[doc(hidden)]
impl Square {
    /// What fills it, its walls in the order of [`Face`], and its effect.
    pub fn contents(self) -> (Option<Material>, [Option<Material>; 6], Effect) {
        (self.solid, self.walls, self.effect)
    }
}

/// A source of squares, such as a game's own tile map. The grid asks only about squares that are inside it
/// and near a sound, and remembers the answers until [`Grid::refresh`](crate::Grid::refresh).
pub trait Terrain {
    fn square(&self, at: Cell) -> Square;

    /// Reads squares eastward from one. The grid calls a terrain through a pointer, and this makes that once a row.
    #[doc(hidden)]
    fn squares_from(&self, [x, y, z]: Cell, squares: &mut [Square]) {
        squares.iter_mut().zip(x..).for_each(|(square, x)| *square = self.square([x, y, z]));
    }

    /// Visits the vents that start in a region.
    #[doc(hidden)]
    fn vents(&self, _region: Region, _visit: &mut dyn FnMut(Vent)) {}
}

/// A way between two open squares that is too small to be made of squares. A front takes it within one step, loses
/// what the distance costs, and keeps a percentage of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Vent {
    pub from: Cell,
    pub to: Cell,
    pub share: u8,
}

impl Vent {
    pub(crate) fn squares(self) -> u32 {
        (0..3).map(|axis| self.from[axis].abs_diff(self.to[axis])).fold(1, u32::max)
    }
}

impl<F: Fn(Cell) -> Square> Terrain for F {
    fn square(&self, at: Cell) -> Square {
        self(at)
    }
}
