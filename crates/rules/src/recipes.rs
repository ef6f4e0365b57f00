//! Chooses a game's line and sector types for the editor's trigger lines and carriers.

use noisebox_map::{Activation, Fixed, Line, LineFlag, Point};

use crate::sectors::SectorTypes;
use crate::{Rules, SectorEffect, Trigger};

/// What a trigger line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Opens the tagged sectors.
    Door,
    /// Opens the sector behind the line when it is used.
    ManualDoor,
    Lift,
    Teleport,
}

/// The fields that make a line special.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineRecipe {
    pub special: i32,
    pub activation: Option<Activation>,
    /// A Hexen special's arguments, with 0 in place of the tag.
    pub args: [i32; 5],
    /// Hexen's flag; other games say it in the type.
    pub repeatable: bool,
}

impl LineRecipe {
    /// Gives a line this special, acting on `tag`. Hexen's teleports take it as a thing id.
    pub fn apply(&self, line: &mut Line, tag: i32) {
        // Beside a Hexen special or none, a line's own tag is its id.
        let id = if line.activation.is_some() || line.special == 0 { line.tag } else { 0 };
        (line.special, line.activation, line.args, line.tag) =
            (self.special, self.activation, self.args, tag);
        if self.activation.is_some() {
            (line.args[0], line.tag) = (tag, id);
        }
        line.flags -= LineFlag::ACTIVATIONS | LineFlag::Repeatable;
        if self.repeatable {
            line.flags.insert(LineFlag::Repeatable);
        }
    }

    /// A line with this special and nothing else, for [`Rules::special`] and [`Rules::describe_line`].
    pub fn sample(&self) -> Line {
        let mut line = Line::default();
        self.apply(&mut line, 1);
        line
    }

    pub(crate) fn typed(special: i32) -> Self {
        Self { special, activation: None, args: [0; 5], repeatable: false }
    }
}

/// A way of carrying things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarrierStyle {
    Belt,
    BeltWithoutFlat,
    FlatOnly,
    Displacement,
    Accelerative,
    Wind,
    Current,
    PointPush,
    PointPull,
}

impl CarrierStyle {
    pub const ALL: [Self; 9] = [
        Self::Belt,
        Self::BeltWithoutFlat,
        Self::FlatOnly,
        Self::Displacement,
        Self::Accelerative,
        Self::Wind,
        Self::Current,
        Self::PointPush,
        Self::PointPull,
    ];

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn label(self) -> &'static str {
        self.row().1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|style| style.name() == name)
    }

    /// Name, label and Boom's line type.
    fn row(self) -> (&'static str, &'static str, i32) {
        match self {
            Self::Belt => ("belt", "Belt", 253),
            Self::BeltWithoutFlat => ("belt-without-flat", "Belt with a still flat", 252),
            Self::FlatOnly => ("flat-only", "Scrolling flat only", 251),
            Self::Displacement => ("displacement", "Displacement belt", 248),
            Self::Accelerative => ("accelerative", "Accelerative belt", 217),
            Self::Wind => ("wind", "Wind", 224),
            Self::Current => ("current", "Current", 225),
            Self::PointPush => ("point-push", "Point pusher", 226),
            Self::PointPull => ("point-pull", "Point puller", 226),
        }
    }
}

/// What to put in a map to get a carrier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CarrierRecipe {
    /// A line of this type and vector, with the sector's tag. The sector's type gains `sector_flag`, and a
    /// thing of the kind `source` goes in it.
    ControlLine { line: LineRecipe, vector: Point, sector_flag: i32, source: Option<&'static str> },
    /// The sector's type, and its tag where that sets the force.
    SectorType { special: i32, tag: Option<i32> },
}

impl Rules {
    /// This game's line for a purpose, if it has one. A walk-over line is one that monsters can set off
    /// too, where there is a choice.
    pub fn line_for(&self, purpose: Purpose, trigger: Trigger, repeats: bool) -> Option<LineRecipe> {
        let (activation, pair) = match trigger {
            Trigger::Use => (Activation::Use, 1),
            _ if purpose == Purpose::ManualDoor => return None,
            Trigger::Walk => (Activation::PlayerCross, 0),
            Trigger::Gun => (Activation::Impact, 2),
            Trigger::Push if self.parameterized_specials => (Activation::Push, 0),
            Trigger::Push | Trigger::Always => return None,
        };
        if self.parameterized_specials {
            let (special, args) = match purpose {
                Purpose::Door | Purpose::ManualDoor => (12, [0, 16, 150, 0, 0]),
                Purpose::Lift => (62, [0, 32, 105, 0, 0]),
                Purpose::Teleport => (70, [0; 5]),
            };
            return Some(LineRecipe { special, activation: Some(activation), args, repeatable: repeats });
        }
        let types = match purpose {
            Purpose::Door => [4, 90, 29, 63, 0x3d24, 46],
            Purpose::ManualDoor => [0, 0, 31, 1, 0, 0],
            Purpose::Lift => [10, 88, 21, 62, 0x344c, 0x344d],
            Purpose::Teleport => [39, 97, 174, 195, 0, 0],
        };
        let recipe = LineRecipe::typed(types[pair * 2 + usize::from(repeats)]);
        self.special(&recipe.sample()).filter(|special| special.trigger == trigger).map(|_| recipe)
    }

    /// A short list for a picker.
    pub fn common_lines(&self) -> Vec<LineRecipe> {
        if !self.parameterized_specials {
            let types = [
                1, 31, 4, 90, 2, 3, 103, 63, 46, 10, 88, 62, 38, 24, 39, 97, 125, 126, 208, 244, 263, 182,
                150,
            ];
            let simulated = |recipe: &LineRecipe| self.special(&recipe.sample()).is_some();
            return types.into_iter().map(LineRecipe::typed).filter(simulated).collect();
        }
        use Activation::{Impact, MonsterCross, PlayerCross, ProjectileCross, Push, Use};
        let mut recipes = Vec::new();
        for purpose in [Purpose::Door, Purpose::Lift, Purpose::Teleport] {
            let activations = [PlayerCross, MonsterCross, ProjectileCross, Use, Impact, Push];
            for &activation in &activations[..if purpose == Purpose::Teleport { 2 } else { 6 }] {
                let recipe = self.line_for(purpose, Trigger::Walk, true);
                recipes.extend(recipe.map(|recipe| LineRecipe { activation: Some(activation), ..recipe }));
            }
        }
        recipes
    }

    /// Every Doom-style type that is simulated, ascending, but for Boom's generalized ones.
    pub fn all_lines(&self) -> Vec<LineRecipe> {
        (1..=269).map(LineRecipe::typed).filter(|recipe| self.special(&recipe.sample()).is_some()).collect()
    }

    /// This game's form of one of Boom's belts, pushers or deep water, acting by the line's own vector.
    pub fn control_line(&self, boom_type: i32) -> LineRecipe {
        let (special, args) = match boom_type {
            _ if !self.parameterized_specials => return LineRecipe::typed(boom_type),
            251..=253 => (223, [0, 4, boom_type - 251, 0, 0]),
            248 => (223, [0, 5, 2, 0, 0]),
            217 => (223, [0, 6, 2, 0, 0]),
            224 => (218, [0, 0, 0, 1, 0]),
            225 => (220, [0, 0, 0, 1, 0]),
            226 => (227, [0, 0, 0, 1, 0]),
            _ => (209, [0; 5]),
        };
        LineRecipe { special, activation: Some(Activation::PlayerCross), args, repeatable: false }
    }

    /// The carriers that this game has.
    pub fn carrier_styles(&self) -> &'static [CarrierStyle] {
        match self.sector_types {
            SectorTypes::Doom => &[],
            SectorTypes::Boom | SectorTypes::Zdoom => &CarrierStyle::ALL,
            SectorTypes::Heretic | SectorTypes::Hexen => &[CarrierStyle::Belt, CarrierStyle::Wind],
            SectorTypes::Strife => &[CarrierStyle::Current],
        }
    }

    /// The carrier nearest to a dragged arrow. In every game the arrow is as long as the control line of a
    /// Boom belt that carries as fast, so a length of 32 is one unit a tic.
    pub fn carrier_for(&self, style: CarrierStyle, arrow: Point) -> Option<CarrierRecipe> {
        let whole = |part: Fixed| Fixed::units((part + Fixed(1 << 15)).floor());
        let vector = Point::new(whole(arrow.x), whole(arrow.y));
        if !self.carrier_styles().contains(&style) || vector == Point::ZERO {
            return None;
        }
        if self.has_control_lines() {
            let source = match style {
                CarrierStyle::PointPush => Some("point-pusher"),
                CarrierStyle::PointPull => Some("point-puller"),
                _ => None,
            };
            let special = style.row().2;
            let sector_flag =
                if (224..=226).contains(&special) { self.sector_flag(crate::PUSH_FLAG) } else { 0 };
            return Some(CarrierRecipe::ControlLine {
                line: self.control_line(special),
                vector,
                sector_flag,
                source,
            });
        }
        let wanted = (arrow >> 5).times(Fixed(6144)).rough_length();
        let error = |&(special, tag): &(i32, Option<i32>)| {
            let (angle, thrust) = match (style, self.sector_effect(special, tag.unwrap_or(0))?) {
                (CarrierStyle::Belt, SectorEffect::Scroll { angle, thrust, lava: false, .. })
                | (CarrierStyle::Wind, SectorEffect::Wind { angle, thrust })
                | (CarrierStyle::Current, SectorEffect::Current { angle, thrust }) => (angle, thrust),
                _ => return None,
            };
            Some((((angle - arrow.bearing()).0 as i32).unsigned_abs(), (thrust - wanted).abs(), special, tag))
        };
        let currents = (101..180).filter(|tag| tag % 10 != 0).map(|tag| (18, Some(tag)));
        let candidates: Vec<_> = (20..=224).map(|special| (special, None)).chain(currents).collect();
        let (_, _, special, tag) = candidates.iter().filter_map(error).min()?;
        Some(CarrierRecipe::SectorType { special, tag })
    }
}
