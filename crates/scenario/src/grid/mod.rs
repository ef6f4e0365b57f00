//! The sound grid's settings, materials and paint.

mod sounds;

use noisebox_map::{Body, Fixed, Point, Time, options};

pub use sounds::NamedSound;

options! {
    /// How the sound grid is laid over the map.
    pub struct GridSettings {
        /// The side of a square, from 4 to 1024 map units.
        square: u16 = 32,
        /// The levels that a sound loses each step, from 0.05 to 20.
        loss: f64 = 1.0,
        /// From 1 to 100. A sound travels one square a step.
        steps_per_second: u16 = 10,
        /// Whether walls, floors and ceilings reflect.
        echo: bool = true,
        /// Whether a diagonal step loses more, by its length, so that a sound reaches about as far in every direction.
        round: bool = false,
        /// Whether bodies dampen the sound that enters their squares. Items that they carry work either way.
        bodies_dampen: bool = true,
        /// One z-level, without floors or ceilings: a square is open unless its sector is shut.
        flat: bool = false,
        /// Whether sound leaves through the box around the map, as it leaves a text grid.
        open_edges: bool = false,
        /// Two opposite corners of an area that the grid covers as well as the map.
        covers: Option<[Point; 2]> = None,
        /// The material of whatever names none.
        material: String = "stone".to_owned(),
        /// More materials. One with a built-in name replaces that one.
        #[serde(deserialize_with = "materials")]
        materials: Vec<GridMaterial> = Vec::new(),
        /// The sounds that noises, throws and emitters can name. The player's steps make the one named `footstep`.
        sounds: Vec<NamedSound> = Vec::new(),
        /// Where two entries overlap, only the later one counts.
        #[serde(deserialize_with = "paint")]
        paint: Vec<Paint> = Vec::new(),
    }
}

noisebox_map::limited_lists! {
    materials: GridSettings::MAX_MATERIALS, "entries in \"materials\"";
    paint: GridSettings::MAX_PAINT, "entries in \"paint\"";
}

options! {
    /// What a wall, a body or ear protection is made of.
    pub struct GridMaterial {
        name: String = String::new(),
        /// The percentage that a wall of it reflects.
        reflection: u8 = 0,
        /// The percentage that a wall of it passes. With the reflection, at most 100.
        transmission: u8 = 0,
        /// The percentage that ear protection of it takes away, or a body that fills its square.
        dampening: u8 = 0,
    }
}

options! {
    /// A painted box: the squares whose centres are in it, and at least one along each axis. With no
    /// dampening, amplification or material it erases earlier paint.
    pub struct Paint {
        /// One corner, in map units.
        from: Point = Point::default(),
        /// The opposite corner.
        to: Point = Point::default(),
        /// The height that it starts at. None: the lowest z-level.
        bottom: Option<Fixed> = None,
        /// The height that it ends at. None: the highest z-level.
        top: Option<Fixed> = None,
        /// From 0 to 100 percent.
        dampening: u8 = 0,
        /// In percent.
        amplification: u16 = 0,
        /// The material that fills it. Empty: air.
        solid: String = String::new(),
    }
}

/// Why the grid cannot be laid over a map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    #[error("{owner}: {field} must be {allowed}")]
    Range { owner: String, field: &'static str, allowed: &'static str },
    #[error("{owner}: there is no material \"{name}\"; there are {known}")]
    UnknownMaterial { owner: String, name: String, known: String },
    #[error("the grid has {count} {what}; the limit is {limit}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("the grid has more than {limit} {what}, which is the limit")]
    Crowded { what: &'static str, limit: usize },
    #[error(transparent)]
    Text(#[from] noisebox_grid::text::TextError),
}

/// Name, reflection, transmission and dampening. Like every default, these are part of the file format.
const BUILT_IN: [(&str, u8, u8, u8); 9] = [
    ("stone", 35, 0, 50),
    ("rock", 100, 0, 50),
    ("brick", 40, 10, 45),
    ("metal", 70, 15, 20),
    ("wood", 25, 40, 25),
    ("glass", 40, 55, 10),
    ("curtain", 5, 70, 30),
    ("padding", 0, 0, 60),
    ("flesh", 10, 40, 10),
];

impl GridSettings {
    pub const MAX_MATERIALS: usize = 256;
    pub const MAX_PAINT: usize = 100_000;
    /// The most paint entries over one block of 16 by 16 squares.
    pub const MAX_PAINT_DEPTH: usize = 8192;
    /// The most pairs of a paint entry and such a block that it reaches.
    pub const MAX_PAINT_BLOCKS: usize = 4_000_000;

    /// The time between steps.
    pub fn step_time(&self) -> Time {
        let steps = u32::from(self.steps_per_second.max(1));
        Time((Time::SECOND.0 + steps / 2) / steps)
    }

    /// Every material that can be named: the built-in ones, then the scenario's own.
    pub fn all_materials(&self) -> Vec<GridMaterial> {
        let kept = BUILT_IN.iter().filter(|entry| self.materials.iter().all(|own| own.name != entry.0));
        let built_in = kept.map(|&(name, reflection, transmission, dampening)| GridMaterial {
            name: name.to_owned(),
            reflection,
            transmission,
            dampening,
        });
        built_in.chain(self.materials.iter().cloned()).collect()
    }

    pub fn validate(&self) -> Result<(), GridError> {
        let grid = || "the grid".to_owned();
        require((4..=1024).contains(&self.square), &grid, "square", "from 4 to 1024")?;
        require((0.05..=20.0).contains(&self.loss), &grid, "loss", "from 0.05 to 20")?;
        require((1..=100).contains(&self.steps_per_second), &grid, "steps_per_second", "from 1 to 100")?;
        at_most("materials", self.materials.len(), Self::MAX_MATERIALS)?;
        at_most("paint entries", self.paint.len(), Self::MAX_PAINT)?;
        for (index, material) in self.materials.iter().enumerate() {
            let owner = || match material.name.as_str() {
                "" => "a material".to_owned(),
                name => format!("the material \"{name}\""),
            };
            let is_new = self.materials[..index].iter().all(|earlier| earlier.name != material.name);
            require(is_new && !material.name.is_empty(), &owner, "name", "given, and used only once")?;
            let together = material.reflection.saturating_add(material.transmission);
            require(together <= 100, &owner, "reflection plus transmission", "at most 100")?;
            require(material.dampening <= 100, &owner, "dampening", "from 0 to 100")?;
        }
        require(!self.material.is_empty(), &grid, "material", "a material's name")?;
        self.find_material(&self.material, &grid)?;
        self.validate_sounds()?;
        for (index, paint) in self.paint.iter().enumerate() {
            let owner = || format!("paint {index}");
            require(paint.dampening <= 100, &owner, "dampening", "from 0 to 100")?;
            let upright = paint.bottom.zip(paint.top).is_none_or(|(bottom, top)| bottom < top);
            require(upright, &owner, "top", "above bottom")?;
            self.find_material(&paint.solid, &owner)?;
        }
        Ok(())
    }

    /// Checks a thing's body. `owner` names the thing in the error.
    pub fn validate_body(&self, body: &Body, owner: &dyn Fn() -> String) -> Result<(), GridError> {
        require((1..=20).contains(&body.hearing), owner, "hearing", "from 1 to 20")?;
        require(body.dampening <= 100, owner, "dampening", "from 0 to 100")?;
        self.find_material(&body.material, owner)?;
        self.find_material(&body.ear_protection, owner).map(drop)
    }

    /// A material's reflection, transmission and dampening.
    pub fn shares(materials: &[GridMaterial], name: &str) -> Option<[u8; 3]> {
        let own = materials.iter().find(|own| own.name == name);
        own.map(|own| [own.reflection, own.transmission, own.dampening]).or_else(|| {
            BUILT_IN.iter().find(|entry| entry.0 == name).map(|entry| [entry.1, entry.2, entry.3])
        })
    }

    /// A material as a wall; `None` for the empty name.
    pub fn find_material(
        &self,
        name: &str,
        owner: &dyn Fn() -> String,
    ) -> Result<Option<noisebox_grid::Material>, GridError> {
        if name.is_empty() {
            return Ok(None);
        }
        let [reflection, transmission, _] = Self::shares(&self.materials, name).ok_or_else(|| {
            let names: Vec<_> = self.all_materials().into_iter().map(|material| material.name).collect();
            GridError::UnknownMaterial { owner: owner(), name: name.to_owned(), known: names.join(", ") }
        })?;
        Ok(noisebox_grid::Material::new(reflection, transmission))
    }
}

fn require(
    holds: bool,
    owner: &dyn Fn() -> String,
    field: &'static str,
    allowed: &'static str,
) -> Result<(), GridError> {
    if holds { Ok(()) } else { Err(GridError::Range { owner: owner(), field, allowed }) }
}

pub fn at_most(what: &'static str, count: usize, limit: usize) -> Result<(), GridError> {
    if count <= limit { Ok(()) } else { Err(GridError::TooMany { what, count, limit }) }
}
