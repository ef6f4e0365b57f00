//! What a special line does, in one form for every game: how it is set off, by whom, and its effect.

use noisebox_map::{EnumSet, Fixed, LineFlag};

/// A line's special, as a rule set understands it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Special {
    /// The line type or Hexen special.
    pub number: i32,
    /// The first of them, if there are several. [`Self::by`] gives each.
    pub trigger: Trigger,
    pub repeats: bool,
    pub who: Who,
    pub effect: Effect,
    /// What it acts on: sectors or lines with this tag, or if it `names_things`, things with this id.
    /// `None` is the sector behind the line.
    pub tag: Option<i32>,
    pub lock: Option<Lock>,
    /// It is one of Hexen's or ZDoom's, with arguments.
    pub is_parameterized: bool,
    /// Every way of setting such a special off, and the flag that keeps it to the front.
    pub ways: EnumSet<LineFlag>,
    pub names_things: bool,
    /// ZDoom: the tag of the sectors in which a teleport looks for its things, or 0 for all.
    pub within: i32,
    /// ZDoom: a teleport keeps a thing's height above the floor.
    pub keeps_height: bool,
    /// Using it while its door moves turns that door round.
    pub reverses_door: bool,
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
    /// Heretic: the first neighbour, whatever its height.
    FirstNeighbour,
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
    Donut {
        pillar_speed: Fixed,
        ring_speed: Fixed,
    },
    Stairs(Stairs),
    /// Raises the ceiling to the highest neighbour's, and lowers the floor to the lowest. Unless `both`, the
    /// floor moves only if no ceiling could.
    Widen {
        both: bool,
        floor_speed: Fixed,
        ceiling_speed: Fixed,
        /// Strife's split door: the ceiling opens as a door does, and the floor goes here.
        split: Option<Goal>,
    },
    /// Freezes the lifts or the ceilings with its tag.
    Stop(MoverKind),
    /// ZDoom: ends whatever moves a plane.
    End(Plane),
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
    /// ZDoom: a noise alert between things with these ids. 0 is the one that set it off.
    NoiseAlert {
        target: i32,
        emitter: i32,
    },
    /// ZDoom: changes the block flags of the lines with its id.
    SetBlocking {
        set: EnumSet<LineFlag>,
        clear: EnumSet<LineFlag>,
    },
    /// ZDoom: it only gives its line an id.
    LineId,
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
    /// They build up and down by turns.
    pub alternates: bool,
    /// ZDoom: tics of rest after each step's height, and from the start until they go back; 0 for none.
    pub pause: u16,
    pub reset: u16,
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
    /// The offset is left out if the plane is level with the goal.
    pub offset_unless_level: bool,
    /// Units per tic.
    pub speed: Fixed,
    pub return_speed: Fixed,
    pub course: Course,
    /// Tics that it waits before it starts.
    pub delay: u16,
    /// Tics that it waits before it reverses.
    pub wait: u32,
    /// Whether it hurts a thing that does not fit.
    pub crushes: bool,
    /// How much, every fourth tic.
    pub damage: u16,
    /// Whether it is held back by what it hurts.
    pub yields: bool,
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
    /// The motion's offset itself, whichever way that lies.
    Height,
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
    /// ZDoom: as `Silent`, but turned the way that Boom meant.
    Turning,
    /// As `Noisy`, with fog and sound only at the destination.
    NoisyArrival,
    /// ZDoom: as `Noisy`, but momentum is kept.
    Unstopped,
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
    /// Whether its line is at work from the start, with nothing to set it off.
    pub fn is_control(self) -> bool {
        use Effect::{Appearance, Current, DeepWater, Friction, LineId, PointForce, Scroll, Wind};
        matches!(
            self,
            Scroll { .. } | Wind | Current | PointForce | DeepWater | Friction | Appearance | LineId
        )
    }

    /// A noun, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Move(motion) => motion.words(),
            Self::Donut { .. } => ("Donut", "lowers its pillar"),
            Self::Stairs { .. } => ("Stairs", "build"),
            Self::Widen { split: Some(_), .. } => ("Split door", "opens and stays"),
            Self::Widen { both: true, .. } => ("Ceiling and floor", "move apart"),
            Self::Widen { .. } => ("Ceiling", "rises"),
            Self::Stop(MoverKind::Lift) => ("Lift", "stops"),
            Self::Stop(_) => ("Crusher", "stops"),
            Self::End(Plane::Floor) => ("Floor", "stops"),
            Self::End(Plane::Ceiling) => ("Ceiling", "stops"),
            Self::NoiseAlert { .. } => ("Noise alert", "sounds"),
            Self::SetBlocking { .. } => ("Block flags", "change"),
            Self::LineId => ("Line id", "lets other lines name it"),
            Self::Change(_) => ("Floor", "changes its flat and type"),
            Self::Light(Lighting::Strobe) => ("Light", "starts to blink"),
            Self::Light(_) => ("Light", "changes"),
            Self::Exit { secret } => (if secret { "Secret exit" } else { "Exit" }, "ends the level"),
            Self::Friction => ("Friction", "makes ice if it is over 100 long, or else mud"),
            Self::Appearance => ("Visual effect", "changes nothing in play"),
            Self::Teleport(Teleport::Noisy | Teleport::NoisyArrival | Teleport::Unstopped) => {
                ("Teleport", "works")
            }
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
            MoverKind::Ceiling if self.crushes || self.course == Course::Perpetual => "Crusher",
            MoverKind::Ceiling => "Ceiling",
            MoverKind::Elevator => "Elevator",
        };
        let verb = match (self.mover == MoverKind::Door, self.course, self.rising) {
            (_, Course::Perpetual, _) => "starts",
            (_, Course::Toggle, _) => "toggles",
            _ if self.goal == Goal::FrontFloor => "comes to this floor",
            _ if self.goal == Goal::Height => "moves to a height",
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
    /// The special as one trigger sets it off, if that does.
    pub fn by(self, trigger: Trigger) -> Option<Self> {
        use LineFlag::*;
        if self.ways.is_empty() {
            return (self.trigger == trigger && (!self.is_parameterized || trigger == Trigger::Always))
                .then_some(self);
        }
        let (players, others) = match trigger {
            Trigger::Walk => (PlayerCross | AnyCross, MonsterCross | ProjectileCross | AnyCross),
            Trigger::Use => (PlayerUse | PlayerUseBack, MonsterUse.into()),
            Trigger::Gun if self.ways.contains(Impact) => (Impact.into(), MonsterActivate.into()),
            Trigger::Push => (PlayerPush.into(), MonsterPush.into()),
            Trigger::Gun | Trigger::Always => return None,
        };
        let who = match (self.ways.is_disjoint(players), self.ways & others) {
            (true, others) if others.is_empty() => return None,
            (true, others) if others == ProjectileCross => Who::FlaggedMissiles,
            (true, _) => Who::FlaggedMonsters,
            (false, others) if others.is_empty() => Who::Players,
            (false, _) => Who::Anyone,
        };
        Some(Self { trigger, who, ..self })
    }

    /// The special as each of its triggers sets it off. A control line has none.
    pub fn each_trigger(self) -> impl Iterator<Item = Self> {
        [Trigger::Walk, Trigger::Use, Trigger::Gun, Trigger::Push]
            .into_iter()
            .filter_map(move |trigger| self.by(trigger))
    }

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
        let codes = Vec::from_iter(self.each_trigger().map(|special| special.code()));
        let who = match self.who {
            _ if codes.is_empty() => return format!("{noun}, which nothing sets off (type {number})"),
            _ if self.each_trigger().any(|other| other.who != self.who) => "",
            Who::FlaggedMonsters if self.ways.contains(LineFlag::ProjectileCross) => ", not for players",
            Who::NonPlayers | Who::FlaggedMonsters => ", monsters only",
            Who::FlaggedMissiles => ", projectiles only",
            _ if self.lock.is_some() => ", with a key",
            _ => "",
        };
        format!("{noun}, {verb}{often}{who} ({}, type {number})", codes.join(" or "))
    }
}
