//! Actor types. A table row is `name editor-number category radius height`, then flags and `key=value` fields.

use enumset::{EnumSet, EnumSetType};
use noisebox_map::Fixed;

use crate::table::{entry, length, number, numbers, rows};
use crate::{ProjectileGroup, TableType, TypeNumber};

/// An actor type's place in its game's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ActorTypeId(pub(crate) u32);

/// One kind of thing in one game: the engines' `mobjinfo_t`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ActorType {
    pub id: ActorTypeId,
    /// What files call it: the engine's id in kebab-case.
    pub name: &'static str,
    pub label: &'static str,
    /// Its editor number, if it can be placed in a WAD.
    pub number: Option<i32>,
    /// The one that it had before any patch. A teleport destination stays one, whatever number it is given.
    pub stock_number: Option<i32>,
    pub category: Category,
    pub radius: Fixed,
    pub height: Fixed,
    pub health: i32,
    pub flags: EnumSet<ActorFlag>,
    /// A missile's units per tic, or a monster's per step.
    pub speed: Fixed,
    /// Tics between an idle monster's looks; 0 if it never looks.
    pub look_period: u32,
    /// The name of the missile that it fires.
    pub fires: Option<&'static str>,
    /// Hitscans in each of its shots.
    pub hitscans: u32,
    pub nightmare_speed: Option<Fixed>,
    /// Tics between a woken monster's calls of `A_Chase`; 0 if it never chases.
    pub chase_period: u32,
    /// Calls of `A_Chase` before it may first fire.
    pub reaction_time: i32,
    pub melee: Option<AttackFrames>,
    pub ranged: Option<AttackFrames>,
    /// `P_CheckMissileRange` halves the distance this many times.
    pub missile_range_shift: u32,
    /// Overrides the rule set's.
    pub min_missile_chance: Option<i32>,
    /// It holds fire nearer than the first and farther than the second.
    pub firing_range: [i32; 2],
    /// Strife: tics between its calls of `A_ZombieInSpecialSector`; 0 if it makes none.
    pub sector_check_period: u32,
    /// Strife: tics after waking until it erases its sector's sound target; 0 if it never does.
    pub forgets_after: u32,
    /// Strife: the reach of the four hitscans that its blast sends out.
    pub blast_range: Fixed,
    /// A player's walking and running input, and the raw thrust of one unit of it.
    pub forward_move: [i8; 2],
    pub side_move: [i8; 2],
    pub thrust: i32,
    /// `None` for a type that runs on the simplified timers.
    pub type_number: Option<TypeNumber>,
    pub table: TableType,
}

/// An attack's animation, in tics.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackFrames {
    pub length: u32,
    /// How many of the last tics repeat while the target stays in view.
    pub looped: u32,
    /// The tics on which it strikes or fires.
    pub strikes: Vec<u32>,
}

/// What sort of thing a kind is, for pickers and glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    Player,
    /// A start for another player or for deathmatch.
    Start,
    Monster,
    Missile,
    /// A shard, splash or other effect that the engine treats as a missile.
    Debris,
    /// A puff, fog or the like, which is simulated but not shown.
    Effect,
    Pickup,
    Key,
    Scenery,
    Marker,
    Creature,
    Runner,
    #[default]
    Unknown,
}

const CATEGORIES: [(Category, &str); 13] = [
    (Category::Player, "player"),
    (Category::Start, "start"),
    (Category::Monster, "monster"),
    (Category::Missile, "missile"),
    (Category::Debris, "debris"),
    (Category::Effect, "effect"),
    (Category::Pickup, "pickup"),
    (Category::Key, "key"),
    (Category::Scenery, "scenery"),
    (Category::Marker, "marker"),
    (Category::Creature, "creature"),
    (Category::Runner, "runner"),
    (Category::Unknown, "unknown"),
];

impl Category {
    pub fn name(self) -> &'static str {
        CATEGORIES[self as usize].1
    }
}

macro_rules! flags {
    ($($(#[$doc:meta])* $variant:ident $word:literal,)*) => {
        /// A flag of an actor type or of an actor. Most are the engines' own.
        #[derive(Debug, EnumSetType)]
        #[non_exhaustive]
        pub enum ActorFlag { $($(#[$doc])* $variant,)* }

        const FLAGS: &[(ActorFlag, &str)] = &[$((ActorFlag::$variant, $word),)*];
    };
}

flags! {
    Solid "solid",
    Shootable "shootable",
    Hangs "hangs",
    Floats "floats",
    NoGravity "weightless",
    LowGravity "light",
    Dropoff "dropoff",
    Missile "missile",
    Corpse "corpse",
    /// Sets off lines as a player does: the player, voodoo dolls and runners.
    Player "player",
    /// Outside the blockmap, so nothing runs into it.
    NoBlockmap "intangible",
    /// In no sector's list, so nothing carries it.
    NoSector "unlisted",
    NoClip "noclip",
    NoTeleport "no-teleport",
    PassesOver "passes-over",
    WindThrust "wind-thrust",
    Stomps "stomps",
    Bounces "bounces",
    NoBlood "bloodless",
    Slides "slides",
    Pushable "pushable",
    Rips "rips",
    PushesWalls "pushes-walls",
    MonsterCross "mcross",
    ProjectileCross "pcross",
    Impact "impact",
    /// Moves in eight steps a tic, with no limit on its speed.
    FastMissile "fast-missile",
    IgnoresMonsterBlocks "ignores-monster-blocks",
    Ambush "ambush",
    Dormant "dormant",
    StandsStill "stands-still",
    /// Strife's ally and MBF's friend.
    Ally "ally",
    /// An ally that turns on the player on the rule set's hostile maps.
    Turncoat "turncoat",
    /// Never wakes on sight alone.
    OnlyListens "only-listens",
    SeesAllRound "sees-all-round",
    /// Woken by a stabbing that it can see.
    Guard "guard",
    /// Raises an alert when it is hurt.
    AlertsWhenHurt "alerts-when-hurt",
    AlertsOnImpact "alerts-on-impact",
    /// Keeps its height above the floor and takes no part in the physics.
    Pinned "pinned",
    FromDoom2 "doom2",
    FromBoom "boom",

    // The rest are only for things on state tables.
    /// A pickup.
    Touchable "touchable",
    PicksUp "picks-up",
    /// It has flinched since it last decided whether to fire.
    JustHit "just-hit",
    JustAttacked "just-attacked",
    /// It ignores steps and headroom, and sets off no lines.
    Teleporting "teleporting",
    /// A monster left it, so it holds less and is destroyed by a crusher.
    Dropped "dropped",
    Shadow "shadow",
    /// A floater that is rising or sinking to get past a step.
    InFloat "in-float",
    CountsAsKill "counts-as-kill",
    CountsAsItem "counts-as-item",
    /// A lost soul in flight.
    Charging "charging",
    /// MBF: it dies when something solid touches it.
    Touchy "touchy",
    ShortRange "short-range",
    /// Those whom it hurts do not turn on it.
    NeverBlamed "never-blamed",
    BlastProof "blast-proof",
    ForcesBlast "forces-blast",
    FiresOften "fires-often",
    HalvesRange "halves-range",
    /// It turns on every new attacker at once.
    NoThreshold "no-threshold",
    LongMelee "long-melee",
    Boss "boss",
    Map07Boss1 "map07-boss-1",
    Map07Boss2 "map07-boss-2",
    E1M8Boss "e1m8-boss",
    E2M8Boss "e2m8-boss",
    E3M8Boss "e3m8-boss",
    E4M6Boss "e4m6-boss",
    E4M8Boss "e4m8-boss",
    // These change nothing in play, but patches set and test them as variables.
    UnusedSlide "unused-slide",
    NotDeathmatch "not-deathmatch",
    Colour1 "colour-1",
    Colour2 "colour-2",
    Translucent "translucent",
    FullVolume "full-volume",
}

impl ActorType {
    pub fn is(&self, flag: ActorFlag) -> bool {
        self.flags.contains(flag)
    }

    /// Whether a teleport may lead to it. ZDoom adds two kinds that put things at their own height.
    pub fn is_teleport_destination(&self) -> bool {
        matches!(self.stock_number, Some(TELEPORT_DESTINATION | 9043 | 9044))
    }

    /// Whether sound can wake it.
    pub fn has_ears(&self) -> bool {
        self.look_period > 0 || self.category == Category::Creature
    }

    fn read(id: ActorTypeId, words: &[&'static str], label: &'static str) -> Self {
        let category = CATEGORIES.iter().find(|known| known.1 == words[2]).map(|known| known.0);
        let mut kind = Self {
            id,
            name: words[0],
            label,
            number: words[1].parse().ok(),
            stock_number: words[1].parse().ok(),
            category: category.unwrap_or_else(|| panic!("{} is not a category", words[2])),
            radius: length(words[3]),
            height: length(words[4]),
            health: 1000,
            reaction_time: 8,
            firing_range: [0, i32::MAX],
            thrust: 2048,
            table: TableType { mass: 100, melee_range: Fixed::units(64), ..TableType::default() },
            ..Self::default()
        };
        match kind.category {
            Category::Missile | Category::Debris => kind.flags = ActorFlag::Missile | ActorFlag::NoBlockmap,
            Category::Player | Category::Runner => kind.flags = ActorFlag::Player | ActorFlag::Slides,
            _ => {}
        }
        words[5..].iter().for_each(|word| kind.set(entry(word)));
        kind
    }

    fn set(&mut self, (key, value): (&str, &'static str)) {
        let count = || number(value) as u32;
        let pair = || [0, 1].map(|place| numbers(value)[place] as i8);
        let frames = || {
            let tics = numbers(value);
            Some(AttackFrames { length: tics[0], looped: tics[1], strikes: tics[2..].to_vec() })
        };
        match key {
            "type" => self.type_number = Some(TypeNumber(count())),
            "knight-group" => self.table.projectile_group = ProjectileGroup::Knights,
            "speed" => self.speed = length(value),
            "fast" => self.nightmare_speed = Some(length(value)),
            "look" => self.look_period = count(),
            "fires" => self.fires = Some(value),
            "hitscans" => self.hitscans = count(),
            "chase" => self.chase_period = count(),
            "melee" => self.melee = frames(),
            "ranged" => self.ranged = frames(),
            "range-shift" => self.missile_range_shift = count(),
            "cap" => self.min_missile_chance = Some(number(value)),
            "near" => self.firing_range[0] = number(value),
            "far" => self.firing_range[1] = number(value),
            "sector-check" => self.sector_check_period = count(),
            "forgets" => self.forgets_after = count(),
            "blast" => self.blast_range = length(value),
            "forward" => self.forward_move = pair(),
            "side" => self.side_move = pair(),
            "thrust" => self.thrust = number(value),
            _ => match FLAGS.iter().find(|known| known.1 == key) {
                Some(known) => self.flags |= known.0,
                None => self.set_number(key, number(value)).expect("a type's flag or field"),
            },
        }
    }

    /// What a type beyond the table holds until a patch changes it.
    pub(crate) fn blank(id: ActorTypeId, number: TypeNumber) -> Self {
        let table = TableType { melee_range: Fixed::units(64), ..TableType::default() };
        let (name, label) = ("patched-thing", "patched thing");
        Self { id, name, label, type_number: Some(number), table, ..Self::default() }
    }

    /// Sets a field that a patch can change; `None` if there is no such field.
    pub(crate) fn set_number(&mut self, key: &str, value: i32) -> Option<()> {
        let mut replace = |meanings| {
            self.flags = (self.flags - flags_of_bits(meanings, -1)) | flags_of_bits(meanings, value);
        };
        match key {
            "bits" => replace(&DOOM_BITS),
            "mbf21-bits" => replace(&MBF21_BITS),
            "number" => self.number = (value > 0).then_some(value),
            "health" => self.health = value,
            "reaction" => self.reaction_time = value,
            "radius" => self.radius = Fixed(value),
            "height" => self.height = Fixed(value),
            _ => self.table.set_number(key, value)?,
        }
        Some(())
    }
}

/// A game's actor types, those of ZDoom's markers that it lacks, then noisebox's own. The last stands in for every unknown type.
pub(crate) fn read(table: &'static str, is_for_zdoom: bool) -> Vec<ActorType> {
    let mut all: Vec<_> = rows(table).collect();
    for marker in rows(if is_for_zdoom { include_str!("tables/zdoom-things.txt") } else { "" }) {
        if all.iter().all(|row| row.0[1] != marker.0[1]) {
            all.push(marker);
        }
    }
    all.extend(rows(include_str!("tables/own-things.txt")));
    (0..).zip(all).map(|(id, (words, label))| ActorType::read(ActorTypeId(id), &words, label)).collect()
}

/// The editor numbers that every game gives its first player and its teleport destination.
pub(crate) const PLAYER: i32 = 1;
pub const TELEPORT_DESTINATION: i32 = 14;

/// The flags of a patch's `Bits`, from bit 0.
pub const DOOM_BITS: [ActorFlag; 32] = {
    use ActorFlag::*;
    [
        Touchable,
        Solid,
        Shootable,
        NoSector,
        NoBlockmap,
        Ambush,
        JustHit,
        JustAttacked,
        Hangs,
        NoGravity,
        Dropoff,
        PicksUp,
        NoClip,
        UnusedSlide,
        Floats,
        Teleporting,
        Missile,
        Dropped,
        Shadow,
        NoBlood,
        Corpse,
        InFloat,
        CountsAsKill,
        CountsAsItem,
        Charging,
        NotDeathmatch,
        Colour1,
        Colour2,
        Touchy,
        Bounces,
        Ally,
        Translucent,
    ]
};

/// The flags of a patch's `MBF21 Bits`, from bit 0.
pub const MBF21_BITS: [ActorFlag; 19] = {
    use ActorFlag::*;
    [
        LowGravity,
        ShortRange,
        NeverBlamed,
        BlastProof,
        ForcesBlast,
        FiresOften,
        HalvesRange,
        NoThreshold,
        LongMelee,
        Boss,
        Map07Boss1,
        Map07Boss2,
        E1M8Boss,
        E2M8Boss,
        E3M8Boss,
        E4M6Boss,
        E4M8Boss,
        Rips,
        FullVolume,
    ]
};

/// The flags that a number's bits stand for.
pub fn flags_of_bits(meanings: &[ActorFlag], bits: i32) -> EnumSet<ActorFlag> {
    (0..).zip(meanings).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, &flag)| flag).collect()
}
