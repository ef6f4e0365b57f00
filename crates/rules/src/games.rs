//! The one table of how the games differ. Each game is written as its changes to the one it grew from.

use std::sync::LazyLock;

use noisebox_map::Fixed;

use crate::line_types::{self, Row};
use crate::sectors::SectorTypes;
use crate::{ActorType, RuleSet, Weapon, kinds, weapons};

/// Everything in which one rule set can differ from another.
#[derive(Clone, Copy)]
pub struct Rules {
    pub set: RuleSet,
    pub name: &'static str,
    pub label: &'static str,

    // Things.
    pub(crate) cast: &'static LazyLock<GameInfo>,
    pub has_doom2_things: bool,
    pub usual_weapon: &'static str,
    /// What a monster and a player are morphed into, and the weapon that such a player has.
    pub morphs: Option<[&'static str; 3]>,
    /// Things other than monsters and players face a 256th of a turn, not an eighth.
    pub fine_thing_angles: bool,
    /// A corpse's height; without one, a quarter of the living thing's.
    pub corpse_height: Option<Fixed>,
    /// How long a corpse lies on nightmare before it may respawn.
    pub respawn_tics: Option<u32>,

    // Lines.
    /// Tables of Doom-style line types; the first that has a number decides.
    pub(crate) line_types: &'static [&'static [Row]],
    /// Walk-over types above this do nothing.
    pub(crate) last_walk_type: i32,
    /// The types that things other than players can set off, by walking, using or shooting.
    pub(crate) open_to_non_players: &'static [u16],
    pub(crate) generalized_types: bool,
    pub hexen_specials: bool,
    /// The missiles that set off no walk-over line.
    pub excluded_missiles: &'static [&'static str],
    /// No missile or corpse sets off a walk-over line, glass aside.
    pub refuses_missiles_and_corpses: bool,
    /// A one-shot walk-over or gun line is used up even if nothing came of it.
    pub wastes_lines: bool,
    pub tag_zero_matches: bool,
    pub missile_impacts: MissileImpacts,
    /// The use key goes on through a line flagged to pass it.
    pub pass_use: bool,
    /// The railing and block-floaters line flags, and the stands-still and ally thing flags.
    pub strife_flags: bool,

    // Doors, lifts and teleports.
    /// A sector's floor and ceiling can move at once.
    pub mover_per_plane: bool,
    /// A neighbour is any other sector behind a line, whatever the two-sided flag says.
    pub true_neighbours: bool,
    /// A moving plane disturbs only the things that touch its sector, not all those near it.
    pub planes_disturb_touching: bool,
    pub sinking_floors_jam: bool,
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
    /// The highest step for most things, for bloodless ones and for missiles.
    pub step_up: [Fixed; 3],
    pub drop_off: Fixed,
    pub momentum_leaves_ledges: bool,
    /// A missile vanishes at any wall under a sky, not only at the part above that ceiling.
    pub sky_swallows_low_missiles: bool,
    /// Objects that overhang a ledge tip off it.
    pub tipping: bool,
    /// A player who overlaps a wall may move out of it.
    pub frees_stuck_players: bool,
    /// Raw angle added when sliding along a sloped wall.
    pub slide_nudge: u32,
    /// A slider that a thing stops tries each axis alone.
    pub slides_around_things: bool,
    /// Voodoo dolls come to rest whatever keys the player holds.
    pub dolls_ignore_input: bool,
    /// Raw thrust along the facing from forward and from sideways input in the air.
    pub air_thrust: [i32; 2],
    pub player_air_friction: Option<Fixed>,
    pub jump: Option<Fixed>,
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
    /// The highest roll out of 256 that a distant monster needs in order to fire.
    pub reluctance_cap: i32,
}

/// A game's things and weapons.
pub(crate) struct GameInfo {
    pub kinds: Vec<ActorType>,
    pub weapons: Vec<Weapon>,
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
    Players,
    PlayersOrMap30,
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

macro_rules! cast {
    ($name:ident, $game:literal) => {
        static $name: LazyLock<GameInfo> = LazyLock::new(|| GameInfo {
            kinds: kinds::read(include_str!(concat!("tables/", $game, "-things.txt"))),
            weapons: weapons::read(include_str!(concat!("tables/", $game, "-weapons.txt"))),
        });
    };
}

cast!(DOOM_CAST, "doom");
cast!(HERETIC_CAST, "heretic");
cast!(HEXEN_CAST, "hexen");
cast!(STRIFE_CAST, "strife");

pub(crate) static GAMES: [Rules; 10] =
    [DOOM_1_2, DOOM_1_3, DOOM_1_4, DOOM_1_666, DOOM_1_9, BOOM, MBF, HERETIC, HEXEN, STRIFE];

const DOOM_1_2: Rules = Rules {
    set: RuleSet::Doom12,
    name: "doom-1.2",
    label: "Doom 1.2",
    cast: &DOOM_CAST,
    has_doom2_things: false,
    usual_weapon: "pistol",
    morphs: None,
    fine_thing_angles: false,
    corpse_height: None,
    respawn_tics: Some(420),
    line_types: &[line_types::DOOM],
    last_walk_type: 98,
    open_to_non_players: &[1, 4, 10, 39, 46, 88, 97],
    generalized_types: false,
    hexen_specials: false,
    excluded_missiles: &[],
    refuses_missiles_and_corpses: false,
    wastes_lines: true,
    tag_zero_matches: true,
    missile_impacts: MissileImpacts::None,
    pass_use: false,
    strife_flags: false,
    mover_per_plane: false,
    true_neighbours: false,
    planes_disturb_touching: false,
    sinking_floors_jam: true,
    stomping: Stomping::PlayersOrMap30,
    teleports_missiles: false,
    splits_negative_moves: false,
    reads_line_zero: true,
    only_solids_collide: false,
    all_pass_over: false,
    step_up: [Fixed::units(24); 3],
    drop_off: Fixed::units(24),
    momentum_leaves_ledges: false,
    sky_swallows_low_missiles: true,
    tipping: false,
    frees_stuck_players: false,
    slide_nudge: 0,
    slides_around_things: false,
    dolls_ignore_input: false,
    air_thrust: [0, 0],
    player_air_friction: None,
    jump: None,
    ice: Ice::None,
    hovering_skips_vertical: false,
    sector_types: SectorTypes::Doom,
    inverse_square_points: false,
    sight: Sight::Blockmap,
    water_hides: false,
    sees_within_subsector: false,
    noisy_landings: None,
    hostile_maps: &[],
    melee_range: Some(Fixed::units(64)),
    float_speed: Fixed::units(4),
    reluctance_cap: 200,
};

const DOOM_1_3: Rules = Rules { set: RuleSet::Doom13, name: "doom-1.3", label: "Doom 1.3", ..DOOM_1_2 };

const DOOM_1_4: Rules = Rules {
    set: RuleSet::Doom14,
    name: "doom-1.4",
    label: "Doom 1.4",
    excluded_missiles: &["rocket", "plasma", "bfg-ball", "imp-ball", "cacodemon-ball", "baron-ball"],
    last_walk_type: i32::MAX,
    sight: Sight::Nodes,
    melee_range: None,
    ..DOOM_1_3
};

const DOOM_1_666: Rules = Rules {
    set: RuleSet::Doom1666,
    name: "doom-1.666",
    label: "Doom 1.666",
    has_doom2_things: true,
    line_types: &[line_types::DOOM, line_types::DOOM_2],
    open_to_non_players: &[1, 4, 10, 39, 46, 88, 97, 125, 126],
    ..DOOM_1_4
};

const DOOM_1_9: Rules = Rules { set: RuleSet::Doom19, name: "doom-1.9", label: "Doom 1.9", ..DOOM_1_666 };

const BOOM: Rules = Rules {
    set: RuleSet::Boom,
    name: "boom",
    label: "Boom",
    line_types: &[line_types::DOOM, line_types::DOOM_2, line_types::BOOM],
    open_to_non_players: &[
        1, 4, 10, 39, 46, 88, 97, 125, 126, 174, 195, 207, 208, 209, 210, 243, 244, 262, 263, 264, 265, 266,
        267, 268, 269,
    ],
    generalized_types: true,
    wastes_lines: false,
    tag_zero_matches: false,
    pass_use: true,
    mover_per_plane: true,
    true_neighbours: true,
    planes_disturb_touching: true,
    sinking_floors_jam: false,
    reads_line_zero: false,
    only_solids_collide: true,
    momentum_leaves_ledges: true,
    sky_swallows_low_missiles: false,
    slide_nudge: 10,
    sector_types: SectorTypes::Boom,
    sight: Sight::NodesWithinBox,
    water_hides: true,
    ..DOOM_1_9
};

const MBF: Rules = Rules {
    set: RuleSet::Mbf,
    name: "mbf",
    label: "MBF",
    stomping: Stomping::Players,
    splits_negative_moves: true,
    tipping: true,
    frees_stuck_players: true,
    dolls_ignore_input: true,
    inverse_square_points: true,
    sees_within_subsector: true,
    ..BOOM
};

const HERETIC: Rules = Rules {
    set: RuleSet::Heretic,
    name: "heretic",
    label: "Heretic",
    cast: &HERETIC_CAST,
    usual_weapon: "wand",
    morphs: Some(["chicken", "chicplayer", "chicken-beak"]),
    respawn_tics: None,
    line_types: &[line_types::HERETIC, line_types::DOOM],
    last_walk_type: 106,
    open_to_non_players: &[1, 4, 39, 46, 97],
    missile_impacts: MissileImpacts::PlayersShootAll,
    stomping: Stomping::Flagged,
    teleports_missiles: true,
    ice: Ice::SectorType,
    sector_types: SectorTypes::Heretic,
    ..DOOM_1_2
};

const HEXEN: Rules = Rules {
    set: RuleSet::Hexen,
    name: "hexen",
    label: "Hexen",
    cast: &HEXEN_CAST,
    usual_weapon: "fighter-first",
    morphs: Some(["pig", "pigplayer", "pig-snout"]),
    fine_thing_angles: true,
    line_types: &[],
    open_to_non_players: &[],
    hexen_specials: true,
    wastes_lines: false,
    missile_impacts: MissileImpacts::None,
    slides_around_things: true,
    air_thrust: [256, 256],
    jump: Some(Fixed::units(9)),
    ice: Ice::Flat("F_033"),
    sector_types: SectorTypes::Hexen,
    noisy_landings: Some(&["X_005", "X_001", "X_009"]),
    ..HERETIC
};

const STRIFE: Rules = Rules {
    set: RuleSet::Strife,
    name: "strife",
    label: "Strife",
    cast: &STRIFE_CAST,
    usual_weapon: "assault-gun",
    corpse_height: Some(Fixed::ONE),
    respawn_tics: Some(560),
    line_types: &[line_types::STRIFE, line_types::DOOM, line_types::DOOM_2],
    open_to_non_players: &[1, 4, 10, 31, 39, 46, 88, 97, 125, 126, 182, 185, 195, 231],
    excluded_missiles: &[],
    refuses_missiles_and_corpses: true,
    missile_impacts: MissileImpacts::LastLines,
    strife_flags: true,
    stomping: Stomping::EitherIsPlayer,
    all_pass_over: true,
    step_up: [Fixed::units(16), Fixed::units(24), Fixed::units(4)],
    drop_off: Fixed::units(32),
    air_thrust: [256, 0],
    player_air_friction: Some(Fixed(0xfff0)),
    jump: Some(Fixed::units(8)),
    hovering_skips_vertical: true,
    sector_types: SectorTypes::Strife,
    hostile_maps: &["MAP03", "MAP34"],
    float_speed: Fixed::units(5),
    reluctance_cap: 150,
    ..DOOM_1_9
};
