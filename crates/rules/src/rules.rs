//! The ways in which the games differ. `games.rs` gives each game's values.

use noisebox_map::{Fixed, ThingFlag};

use crate::line_types::Row;
use crate::sectors::SectorTypes;
use crate::{Engine, GameOption, Options, RuleSet};

/// Everything in which one rule set can differ from another.
#[derive(Clone, Copy)]
pub struct Rules {
    pub set: RuleSet,
    pub name: &'static str,
    pub label: &'static str,
    /// For the many small changes that one of Doom's descendants made, and that have no field here.
    pub engine: Engine,
    pub options: Options,

    // Things.
    pub(crate) tables: Tables,
    pub has_doom2_things: bool,
    pub default_weapon: &'static str,
    pub morphs: Option<Morphs>,
    /// Things other than monsters and players face a 256th of a turn, not an eighth.
    pub fine_thing_angles: bool,
    /// Things with this flag are only for other player classes, and do not spawn.
    pub other_class_flag: Option<ThingFlag>,
    pub has_dormant_flag: bool,
    pub has_ally_and_stand_flags: bool,
    /// A corpse's height; without one, a quarter of the living thing's.
    pub corpse_height: Option<Fixed>,
    /// How long a corpse lies on nightmare before it may respawn.
    pub respawn_tics: Option<u32>,

    // Lines.
    /// Tables of Doom-style line types; the first that has a number decides.
    pub(crate) line_types: &'static [&'static [Row]],
    /// Walk-over types above this do nothing.
    pub(crate) last_walk_type: i32,
    /// No type above this does anything.
    pub(crate) last_line_type: i32,
    /// The types that things other than players can set off, by walking, using or shooting.
    pub(crate) open_to_non_players: &'static [u16],
    pub(crate) generalized_types: bool,
    /// Lines have an activation and five arguments, as in Hexen's map format.
    pub parameterized_specials: bool,
    /// Those specials work as in ZDoom where that differs from Hexen.
    pub zdoom_specials: bool,
    /// Monsters need no flag to work a player's slow doors, lifts and teleports.
    pub(crate) lax_activation: bool,
    /// Every monster and projectile can set off those specials, not only the flagged ones.
    pub(crate) all_things_activate: bool,
    /// A type that moves nothing in Doom may move something here.
    pub redefines_doom_line_types: bool,
    /// The missiles that set off no walk-over line.
    pub excluded_missiles: &'static [&'static str],
    /// No missile or corpse sets off a walk-over line, glass aside.
    pub refuses_missiles_and_corpses: bool,
    /// A one-shot walk-over or gun line is used up even if nothing came of it.
    pub wastes_lines: bool,
    /// The one-shot specials that are used up like that when they act on the sector behind the line.
    pub wasted_manual_specials: &'static [i32],
    pub missile_impacts: MissileImpacts,
    /// The use key goes on through a line flagged to pass it.
    pub pass_use: bool,
    /// Flagged things set off push and impact lines by running into them.
    pub bumping_activates_lines: bool,
    /// An impassable line flagged as a railing lets things over it from 32 above the floor.
    pub has_railings: bool,
    /// Floating things obey the block-floaters flag instead of the block-monsters one.
    pub has_block_floaters_flag: bool,
    /// A special can clear its line's impassable flag.
    pub has_breakable_glass: bool,

    // Doors, lifts and teleports.
    /// Using a manual door while it moves reverses it.
    pub manual_doors_reverse: bool,
    /// The locked door types that a monster keeps walking into as if it had opened them.
    pub doors_that_stall_monsters: &'static [i32],
    /// A teleport's tag names a thing's id, not a sector that holds a destination.
    pub teleports_to_thing_ids: bool,
    /// A sector's floor and ceiling can move at once.
    pub mover_per_plane: bool,
    /// A lift that has risen for good still keeps its sector busy.
    pub raised_lifts_stay_busy: bool,
    /// A crusher whose special names no mode is held back by what it hurts.
    pub(crate) crushers_yield: bool,
    /// A stuck thing never stops a sinking floor or a rising ceiling.
    pub opening_planes_ignore_things: bool,
    /// Building stairs takes the tag from their first step.
    pub stairs_lose_tag: bool,
    pub stomping: Stomping,
    /// Missiles without the no-teleport flag are teleported.
    pub teleports_missiles: bool,

    // Movement.
    /// Fast moves west and south are split in two, as those east and north always are.
    pub splits_negative_moves: bool,
    /// The 0 that heads each blockmap list is read as line 0.
    pub reads_line_zero: bool,
    /// A thing that is not solid passes through one that is.
    pub only_solids_collide: bool,
    /// Every thing can pass over and under others, not only the flagged ones.
    pub all_pass_over: bool,
    pub step_up: StepHeights,
    pub drop_off: Fixed,
    /// A missile vanishes at any wall under a sky, not only at the part above that ceiling.
    pub sky_swallows_low_missiles: bool,
    /// A missile that rises into a sky ceiling vanishes without exploding.
    pub sky_swallows_rising_missiles: bool,
    /// A player who overlaps a wall may move out of it.
    pub frees_stuck_players: bool,
    /// Raw angle added when sliding along a sloped wall.
    pub slide_nudge: u32,
    /// A sliding thing that is blocked by another tries each axis alone.
    pub slides_around_things: bool,
    /// Voodoo dolls come to rest whatever keys the player holds.
    pub dolls_ignore_input: bool,
    /// Raw thrust along the facing from forward and from sideways input in the air.
    pub air_thrust: [i32; 2],
    pub player_air_friction: Option<Fixed>,
    pub jump: Option<Jump>,
    pub ice: Ice,
    /// Weightless things with no vertical momentum skip the vertical move.
    pub hovering_skips_vertical: bool,

    // Carriers.
    pub(crate) sector_types: SectorTypes,
    /// Point sources move monsters and shootable things too, with an inverse-square force.
    pub inverse_square_points: bool,

    // Hearing and sight.
    pub sight: Sight,
    /// Deep water hides things on opposite sides of its surface.
    pub water_hides: bool,
    /// Things in one subsector always see each other.
    pub sees_within_subsector: bool,
    /// A player who lands hard, or on one of these flats, raises the alert.
    pub noisy_landings: Option<&'static [&'static str]>,
    /// The maps on which rebels turn on the player.
    pub hostile_maps: &'static [&'static str],

    // Monsters.
    /// A fixed reach for melee; without one, 44 plus the target's radius.
    pub melee_range: Option<Fixed>,
    pub float_speed: Fixed,
    /// The cap on the roll out of 256 that a distant monster needs in order to fire.
    pub min_missile_chance: i32,
}

impl Rules {
    #[inline]
    pub fn has(&self, option: GameOption) -> bool {
        self.options.switches.contains(option)
    }

    /// Whether its own things and weapons run on state tables.
    #[inline]
    pub fn has_state_tables(&self) -> bool {
        !self.tables.states.is_empty()
    }

    /// Boom or later.
    #[inline]
    pub fn is_boom(&self) -> bool {
        self.engine >= Engine::Boom
    }

    /// MBF or later.
    #[inline]
    pub fn is_mbf(&self) -> bool {
        self.engine >= Engine::Mbf
    }

    #[inline]
    pub fn is_mbf21(&self) -> bool {
        self.engine == Engine::Mbf21
    }

    /// Whether lines can have Hexen's and ZDoom's specials, and ZDoom's flags.
    #[inline]
    pub fn reads_hexen_specials(&self) -> bool {
        self.parameterized_specials || self.zdoom_specials
    }

    /// Whether a line with tag 0 works every untagged sector.
    pub fn tag_zero_matches(&self) -> bool {
        self.has(GameOption::CompZeroTags)
    }
}

/// The text of a game's tables, from which its `GameInfo` is read.
#[derive(Clone, Copy)]
pub(crate) struct Tables {
    pub things: &'static str,
    pub weapons: &'static str,
    pub states: &'static str,
}

/// The names of what a monster and a player are morphed into, and of a morphed player's weapon.
#[derive(Clone, Copy)]
pub struct Morphs {
    pub monster: &'static str,
    pub player: &'static str,
    pub weapon: &'static str,
}

/// A player's jump.
#[derive(Clone, Copy)]
pub struct Jump {
    pub speed: Fixed,
    pub morphed_speed: Fixed,
    /// Tics from one jump to the next.
    pub period: u32,
    /// The eye must have recovered from the last step or landing.
    pub needs_steady_eye: bool,
}

/// The highest step that a thing can go up.
#[derive(Clone, Copy)]
pub struct StepHeights {
    pub normal: Fixed,
    pub bloodless: Fixed,
    pub missile: Fixed,
}

/// Which gun lines a blocked missile works.
#[derive(Clone, Copy, PartialEq)]
pub enum MissileImpacts {
    None,
    /// A player's missile shoots every special line that it touched.
    PlayersShootAll,
    /// Any missile shoots the last line looked at and the last special one, as a monster would.
    LastLines,
}

/// Who takes an occupied teleport destination by force.
#[derive(Clone, Copy, PartialEq)]
pub enum Stomping {
    /// Players; and anything on map 30, or without `comp_telefrag` the boss's monsters.
    Players,
    Flagged,
    EitherIsPlayer,
}

/// What makes a floor slippery.
#[derive(Clone, Copy, PartialEq)]
pub enum Ice {
    None,
    /// The sector type, taken before the move. Thrust is quartered.
    SectorType,
    /// This flat, taken after the move. Thrust is halved.
    Flat(&'static str),
}

/// How a sight check finds its lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Blockmap,
    Nodes,
    /// By nodes, passing over lines that lie clear of the box around the two things.
    NodesWithinBox,
}
