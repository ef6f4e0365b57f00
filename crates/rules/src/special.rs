//! What a special line does, in one form for every game: how it is set off, by whom, and its effect.

use noisebox_map::Fixed;

/// A line's special, as a rule set understands it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Special {
    /// The line type or Hexen special.
    pub number: i32,
    pub trigger: Trigger,
    pub repeats: bool,
    pub who: Who,
    pub effect: Effect,
    /// What it acts on: sectors or lines with this tag, or for Hexen's teleports things with this id.
    /// `None` is the sector behind the line.
    pub tag: Option<i32>,
    pub lock: Option<Lock>,
}

/// The keys that a line needs. A key is a bit: blue, yellow and red cards, then the skulls in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    AnyOf(u8),
    EachColour,
    AllSix,
}

/// Where a sector's new flat and type come from, and which of them it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub model: Model,
    pub new_type: NewType,
    pub on_arrival: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    /// The sector in front of the line.
    Trigger,
    /// The first neighbour that is level with the goal.
    Numeric,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewType {
    Kept,
    Zero,
    Copied,
}

/// What a line does to its sectors' light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Set(i32),
    Brightest,
    Darkest,
    Strobe,
}

/// How a line is set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Walk,
    /// The use key, from the front.
    Use,
    /// A hitscan, and in some games a missile's impact.
    Gun,
    /// Hexen: bumping into it.
    Push,
    /// It is a control line, at work from the start.
    Always,
}

/// Who may set a line off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Players,
    /// Players, and anything else that the rule set does not exclude.
    Anyone,
    /// "Monsters only": as `Anyone`, but for players.
    NonPlayers,
    /// Hexen: things flagged to cross as monsters.
    FlaggedMonsters,
    /// Hexen: missiles flagged to cross as projectiles.
    FlaggedMissiles,
}

/// What a special does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    Move(Motion),
    /// Lowers a pillar and raises the ring around it.
    Donut,
    Stairs(Stairs),
    /// Raises the ceiling to the highest neighbour's, and lowers the floor to the lowest. Unless `both`, the
    /// floor moves only if no ceiling could.
    Widen {
        both: bool,
    },
    /// Freezes the lifts or the ceilings with its tag.
    Stop(MoverKind),
    /// Changes a floor's flat and type without moving it.
    Change(Model),
    Light(Lighting),
    Exit {
        secret: bool,
    },
    /// Boom: makes the floor icy or muddy.
    Friction,
    /// It changes only how the map is drawn.
    Appearance,
    Teleport(Teleport),
    /// Strife: the line stops being impassable.
    BreakGlass,
    /// Strife: the player raises a noise alert.
    Alarm(Alarm),
    /// Boom: moves a flat, the things on it, or both.
    Scroll {
        flat: Option<Plane>,
        carries: bool,
        drive: Response,
    },
    Wind,
    Current,
    PointForce,
    DeepWater,
}

/// A run of floors, each of which moves a `step` beyond the last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stairs {
    pub step: Fixed,
    pub speed: Fixed,
    /// Otherwise they must share the first one's flat.
    pub any_flat: bool,
}

/// How a floor or ceiling moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub mover: MoverKind,
    /// Whether it starts by rising.
    pub rising: bool,
    pub goal: Goal,
    /// Added to the goal.
    pub offset: Fixed,
    /// Units per tic.
    pub speed: Fixed,
    pub course: Course,
    /// Tics that it waits before it reverses.
    pub wait: u32,
    /// Whether it hurts a thing that does not fit.
    pub crushes: bool,
    /// Whether a thing in its way slows it to an eighth of a unit.
    pub slows: bool,
    pub change: Option<Change>,
}

/// What moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoverKind {
    Door,
    Lift,
    Floor,
    Ceiling,
    /// Floor and ceiling together.
    Elevator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Floor,
    Ceiling,
}

/// A plane's destination height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The lowest of the neighbours' floors or ceilings.
    Lowest(Plane),
    Highest(Plane),
    /// The neighbours' nearest in the direction of travel.
    Next(Plane),
    /// The sector's own, as the motion starts.
    Own(Plane),
    /// The floor in front of the line.
    FrontFloor,
    /// The lowest ceiling, the sector's own included.
    Headroom,
    /// As far as the shortest texture around it is tall.
    ShortestTexture,
}

/// What a plane does on reaching its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    OneWay,
    AndBack,
    Perpetual,
    /// To the ceiling at once, and back the next time.
    Toggle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Teleport {
    /// To a destination thing, losing all momentum.
    Noisy,
    /// Boom: height is kept, and facing and momentum are turned.
    Silent,
    /// Boom: to the same place along another line.
    LineToLine { reversed: bool },
    /// Hexen: momentum and facing are kept.
    Seamless,
    /// Strife: as `Noisy` without the sound. One type also puts the thing into a zombie's frame.
    Quiet { zombifies: bool },
}

/// When one of Strife's alarm lines goes off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    Always,
    /// Less than 16 above the floor.
    NearFloor,
    WithoutUniform,
    WithChalice,
    WithFlamethrower,
}

/// How a scroller responds to the heights of the sector in front of its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    Constant,
    Displacement,
    Accelerative,
}

impl MoverKind {
    pub fn label(self) -> &'static str {
        ["door", "lift", "floor", "ceiling", "elevator"][self as usize]
    }

    /// The planes that it keeps busy.
    pub fn planes(self) -> impl Iterator<Item = Plane> {
        [self.plane()].into_iter().chain((self == Self::Elevator).then_some(Plane::Ceiling))
    }

    /// The plane that it moves; an elevator's ceiling follows its floor.
    pub fn plane(self) -> Plane {
        if matches!(self, Self::Door | Self::Ceiling) { Plane::Ceiling } else { Plane::Floor }
    }
}

impl Effect {
    /// A noun, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move(motion) => motion.words(),
            Self::Donut => ("Donut", "lowers its pillar"),
            Self::Stairs { .. } => ("Stairs", "build"),
            Self::Widen { both: true } => ("Ceiling and floor", "move apart"),
            Self::Widen { .. } => ("Ceiling", "rises"),
            Self::Stop(MoverKind::Lift) => ("Lift", "stops"),
            Self::Stop(_) => ("Crusher", "stops"),
            Self::Change(_) => ("Floor", "changes its flat and type"),
            Self::Light(Lighting::Strobe) => ("Light", "starts to blink"),
            Self::Light(_) => ("Light", "changes"),
            Self::Exit { secret } => (if secret { "Secret exit" } else { "Exit" }, "ends the level"),
            Self::Friction => ("Friction", "makes ice if it is over 100 long, or else mud"),
            Self::Appearance => ("Visual effect", "changes nothing in play"),
            Self::Teleport(Teleport::Noisy) => ("Teleport", "works"),
            Self::Teleport(Teleport::LineToLine { reversed: false }) => ("Line-to-line teleport", "works"),
            Self::Teleport(Teleport::LineToLine { .. }) => ("Reversed line-to-line teleport", "works"),
            Self::Teleport(_) => ("Silent teleport", "works"),
            Self::BreakGlass => ("Glass", "breaks"),
            Self::Alarm(Alarm::Always) => ("Alarm", "sounds"),
            Self::Alarm(Alarm::NearFloor) => ("Floor alarm", "sounds"),
            Self::Alarm(Alarm::WithoutUniform) => ("Uniform alarm", "sounds"),
            Self::Alarm(Alarm::WithChalice) => ("Chalice alarm", "sounds"),
            Self::Alarm(Alarm::WithFlamethrower) => ("Flamethrower alarm", "sounds"),
            Self::Scroll { flat, carries, drive } => (
                ["Scroller", "Displacement scroller", "Accelerative scroller"][drive as usize],
                match (flat, carries) {
                    (None, _) => "carries things",
                    (_, true) => "moves the flat and carries things",
                    (Some(Plane::Floor), _) => "moves the floor's flat",
                    (Some(Plane::Ceiling), _) => "moves the ceiling's flat",
                },
            ),
            Self::Wind => ("Wind", "pushes players"),
            Self::Current => ("Current", "pushes players"),
            Self::PointForce => ("Point force", "pushes or pulls"),
            Self::DeepWater => ("Deep water", "as high as the floor in front"),
        }
    }
}

impl Motion {
    fn words(self) -> (&'static str, &'static str) {
        let fast = self.speed > Fixed::units(4);
        let noun = match self.mover {
            MoverKind::Door if fast => "Fast door",
            MoverKind::Door => "Door",
            MoverKind::Lift if fast && self.course != Course::Toggle => "Fast lift",
            MoverKind::Lift if self.course == Course::OneWay => "Floor",
            MoverKind::Lift => "Lift",
            MoverKind::Floor => "Floor",
            MoverKind::Ceiling if self.crushes => "Crusher",
            MoverKind::Ceiling => "Ceiling",
            MoverKind::Elevator => "Elevator",
        };
        let verb = match (self.mover == MoverKind::Door, self.course, self.rising) {
            (_, Course::Perpetual, _) => "starts",
            (_, Course::Toggle, _) => "toggles",
            _ if self.goal == Goal::FrontFloor => "comes to this floor",
            (true, Course::OneWay, true) => "opens and stays",
            (true, Course::OneWay, false) => "closes",
            (true, _, true) => "opens",
            (true, _, false) => "closes for a while",
            (false, _, true) => "rises",
            (false, _, false) => "lowers",
        };
        (noun, verb)
    }
}

impl Special {
    /// Whether it is one of Boom's types that are bit fields.
    pub fn is_generalized(&self) -> bool {
        self.number >= 0x2f80
    }

    /// A control line is always at work, and a line-to-line teleport needs a place along the line.
    pub fn can_be_set_off_by_hand(&self) -> bool {
        self.trigger != Trigger::Always
            && !matches!(self.effect, Effect::Teleport(Teleport::LineToLine { .. }))
    }

    pub fn without_lock(self) -> Self {
        Self { lock: None, ..self }
    }

    /// The editors' two letters, such as `W1`; none for a control line.
    pub fn code(&self) -> &'static str {
        let codes = match self.trigger {
            Trigger::Walk => ["W1", "WR"],
            Trigger::Use if self.tag.is_none() => ["D1", "DR"],
            Trigger::Use => ["S1", "SR"],
            Trigger::Gun => ["G1", "GR"],
            Trigger::Push => ["P1", "PR"],
            Trigger::Always => ["", ""],
        };
        codes[usize::from(self.repeats)]
    }

    /// For example, "Door, opens once (W1, type 4)".
    pub fn describe(&self) -> String {
        let ((noun, verb), number) = (self.effect.words(), self.number);
        if self.trigger == Trigger::Always {
            return format!("{noun}, {verb} (type {number})");
        }
        let often = match (self.repeats, verb.ends_with("stays")) {
            (true, false) => " every time",
            (true, true) => ", every time",
            (false, false) => " once",
            (false, true) => ", once",
        };
        let who = match self.who {
            Who::NonPlayers | Who::FlaggedMonsters => ", monsters only",
            Who::FlaggedMissiles => ", projectiles only",
            _ if self.lock.is_some() => ", with a key",
            _ => "",
        };
        format!("{noun}, {verb}{often}{who} ({}, type {number})", self.code())
    }
}
