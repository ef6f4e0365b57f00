//! Surfaces, sample families and sound calls.

/// At this 3D speed or less, in units a second, steps are silent. A jump is silent below it.
pub const SILENT_SPEED: f64 = 150.0;

macro_rules! named {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$case_meta:meta])* $case:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$case_meta])* $case,)+
        }

        impl $type {
            /// In the order of `as u8`.
            pub const ALL: &[Self] = &[$(Self::$case,)+];

            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$case => $name,)+
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().find(|case| case.name() == name).copied()
            }
        }
    };
}

named! {
    /// What a floor is made of.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Surface {
        #[default]
        Concrete = "concrete",
        Metal = "metal",
        Dirt = "dirt",
        Vent = "vent",
        Grate = "grate",
        Tile = "tile",
        Slosh = "slosh",
        Snow = "snow",
        /// Sounds like concrete.
        Wood = "wood",
        /// Sounds like concrete.
        Grass = "grass",
        /// Sounds like concrete.
        Glass = "glass",
    }
}

named! {
    /// A set of samples. The game's files are `player/pl_<name><variant>.wav`.
    #[non_exhaustive]
    pub enum Family {
        Step = "step",
        Metal = "metal",
        Dirt = "dirt",
        Duct = "duct",
        Grate = "grate",
        Tile = "tile",
        Slosh = "slosh",
        Wade = "wade",
        Snow = "snow",
        Ladder = "ladder",
    }
}

named! {
    /// The routine that made a sound call.
    #[non_exhaustive]
    pub enum Cause {
        /// The step timer was at 0. An ordinary landing is this too.
        Step = "step",
        Jump = "jump",
        /// A hard landing.
        Fall = "fall",
        /// Entering or leaving water.
        Splash = "splash",
        /// Jump held in deep water.
        Swim = "swim",
    }
}

named! {
    /// Feet alternate, and the first step is the left's.
    pub enum Foot {
        Right = "right",
        Left = "left",
    }
}

impl Surface {
    pub const fn family(self) -> Family {
        match self {
            Self::Concrete | Self::Wood | Self::Grass | Self::Glass => Family::Step,
            Self::Metal => Family::Metal,
            Self::Dirt => Family::Dirt,
            Self::Vent => Family::Duct,
            Self::Grate => Family::Grate,
            Self::Tile => Family::Tile,
            Self::Slosh => Family::Slosh,
            Self::Snow => Family::Snow,
        }
    }
}

impl Family {
    /// How many samples it has, numbered from 1.
    pub const fn variants(self) -> u8 {
        if matches!(self, Self::Tile) { 5 } else { 4 }
    }

    /// The two variants that a foot chooses between. Either foot may also play the fifth tile.
    pub(crate) const fn variants_of(self, foot: Foot) -> [u8; 2] {
        match (self, foot) {
            (Self::Wade, Foot::Right) => [1, 2],
            (Self::Wade, Foot::Left) => [3, 4],
            (_, Foot::Right) => [1, 3],
            (_, Foot::Left) => [2, 4],
        }
    }

    /// The volume of a running step.
    pub const fn step_volume(self) -> f32 {
        match self {
            Self::Ladder => 0.35,
            Self::Dirt => 0.55,
            Self::Wade => 0.65,
            Self::Duct => 0.7,
            _ => 0.5,
        }
    }
}

impl Foot {
    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}

/// One call to play a sample. All of a player's calls share one mixer channel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    pub cause: Cause,
    /// Splashes and swimming have none.
    pub foot: Option<Foot>,
    pub family: Family,
    /// From 1.
    pub variant: u8,
    /// From 0 to 1.
    pub volume: f32,
    /// A later call in the same frame replaces it, so it is never heard: the landing of a FOG 1 hop.
    pub dropped: bool,
}

impl Sound {
    pub const JUMP_VOLUME: f32 = 1.0;
}

/// The two variants that one hop plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HopPair {
    pub landing: u8,
    pub jump: u8,
    /// Each hop flips the foot twice, so one chain plays only the four pairs that share this.
    pub landing_foot: Foot,
}

impl HopPair {
    /// All eight, leaving aside the fifth tile: the right foot's four, then the left's.
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|index| {
            let landing_foot = Foot::ALL[index / 4];
            let landing = Family::Step.variants_of(landing_foot)[index / 2 % 2];
            Self { landing, jump: Family::Step.variants_of(landing_foot.other())[index % 2], landing_foot }
        })
    }
}
