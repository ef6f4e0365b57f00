//! The one table of how the games differ. Each game is written as its changes to the one it grew from.

use noisebox_map::{Fixed, Map, ThingFlag};

use crate::rules::Tables;
use crate::sectors::SectorTypes;
use crate::{
    Engine, GameOption, Ice, Jump, MissileImpacts, Morphs, Options, RuleSet, Rules, Sight, StepHeights,
    Stomping, line_types,
};

macro_rules! tables {
    ($game:literal) => {
        Tables {
            things: include_str!(concat!("tables/", $game, "-things.txt")),
            weapons: include_str!(concat!("tables/", $game, "-weapons.txt")),
            states: "",
        }
    };
}

static GAMES: [Rules; 12] =
    [DOOM_1_2, DOOM_1_3, DOOM_1_4, DOOM_1_666, DOOM_1_9, BOOM, MBF, HERETIC, HEXEN, STRIFE, MBF21, ZDOOM];

/// Whom a map's format is for. Only ZDoom and the ports that follow it play Doom, Heretic or Strife with Hexen's
/// specials, so such a map brings their specials to any rule set.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Port {
    /// The game itself.
    None,
    /// ZDoom, with the game's own line and sector types.
    Translated,
    Zdoom,
    /// With lax activation: the default for Hexen's binary format, and DSDA-Doom's.
    LaxZdoom,
}

impl Port {
    pub const ALL: [Self; 4] = [Self::None, Self::Translated, Self::Zdoom, Self::LaxZdoom];

    /// For a map that was drawn.
    pub fn usual(set: RuleSet) -> Self {
        if GAMES[set as usize].zdoom_specials { Self::Zdoom } else { Self::None }
    }

    pub fn of(map: &Map, set: RuleSet) -> Self {
        let (game, namespace) = (&GAMES[set as usize], || map.extra.text("namespace"));
        let is = |name: &str| namespace().eq_ignore_ascii_case(name);
        let own = if game.zdoom_specials { Self::Translated } else { Self::None };
        match map.extra.text("map_format") {
            "hexen" if game.parameterized_specials => own,
            "hexen" => Self::LaxZdoom,
            "udmf" if is("doom") || is("heretic") || is("strife") => own,
            "udmf" if is("hexen") && game.parameterized_specials => own,
            "udmf" if is("zdoomtranslated") => Self::Translated,
            "udmf" if is("dsda") => Self::LaxZdoom,
            "udmf" => Self::Zdoom,
            _ if game.zdoom_specials && !map.is_in_doom_format() => Self::Zdoom,
            _ => own,
        }
    }

    pub fn rules(self, set: RuleSet) -> Rules {
        use GameOption::{AllowPushers, CompFloors, CompModel, CompStairs, CompZeroTags, VariableFriction};
        let game = GAMES[set as usize];
        let switches = (game.options.switches - (CompFloors | CompModel | CompStairs | CompZeroTags))
            | AllowPushers
            | VariableFriction;
        let translated = Rules { zdoom_specials: true, ..game };
        match self {
            Self::None => game,
            Self::Translated => translated,
            Self::Zdoom | Self::LaxZdoom => Rules {
                options: Options { switches, ..game.options },
                parameterized_specials: true,
                lax_activation: self == Self::LaxZdoom,
                has_dormant_flag: true,
                wastes_lines: false,
                wasted_manual_specials: &[],
                missile_impacts: MissileImpacts::None,
                pass_use: true,
                bumping_activates_lines: true,
                doors_that_stall_monsters: &[],
                teleports_to_thing_ids: true,
                mover_per_plane: true,
                raised_lifts_stay_busy: false,
                stairs_lose_tag: false,
                // The icy sector type works as a friction line does.
                ice: if game.ice == Ice::SectorType { Ice::None } else { game.ice },
                sector_types: SectorTypes::Zdoom,
                ..translated
            },
        }
    }
}

const DOOM_1_2: Rules = Rules {
    set: RuleSet::Doom12,
    name: "doom-1.2",
    label: "Doom 1.2",
    engine: Engine::Vanilla,
    options: Options::of(Engine::Vanilla),
    tables: Tables { states: include_str!("tables/doom-states.txt"), ..tables!("doom") },
    has_doom2_things: false,
    default_weapon: "pistol",
    morphs: None,
    fine_thing_angles: false,
    other_class_flag: None,
    has_dormant_flag: false,
    has_ally_and_stand_flags: false,
    corpse_height: None,
    respawn_tics: Some(420),
    line_types: &[line_types::DOOM],
    last_walk_type: 98,
    last_line_type: i32::MAX,
    open_to_non_players: &[1, 4, 10, 39, 46, 88, 97],
    generalized_types: false,
    parameterized_specials: false,
    zdoom_specials: false,
    lax_activation: false,
    all_things_activate: true,
    redefines_doom_line_types: false,
    excluded_missiles: &[],
    refuses_missiles_and_corpses: false,
    wastes_lines: true,
    wasted_manual_specials: &[],
    missile_impacts: MissileImpacts::None,
    pass_use: false,
    bumping_activates_lines: false,
    has_railings: false,
    has_block_floaters_flag: false,
    has_breakable_glass: false,
    manual_doors_reverse: true,
    doors_that_stall_monsters: &[32, 33, 34, 174, 195, 209, 210],
    teleports_to_thing_ids: false,
    mover_per_plane: false,
    raised_lifts_stay_busy: false,
    crushers_yield: false,
    opening_planes_ignore_things: false,
    stairs_lose_tag: false,
    stomping: Stomping::Players,
    teleports_missiles: false,
    splits_negative_moves: false,
    reads_line_zero: true,
    only_solids_collide: false,
    all_pass_over: false,
    step_up: StepHeights { normal: Fixed::units(24), bloodless: Fixed::units(24), missile: Fixed::units(24) },
    drop_off: Fixed::units(24),
    sky_swallows_low_missiles: true,
    sky_swallows_rising_missiles: false,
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
    min_missile_chance: 200,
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
    engine: Engine::Boom,
    options: Options::of(Engine::Boom),
    line_types: &[line_types::DOOM, line_types::DOOM_2, line_types::BOOM],
    open_to_non_players: &[
        1, 4, 10, 39, 46, 88, 97, 125, 126, 174, 195, 207, 208, 209, 210, 243, 244, 262, 263, 264, 265, 266,
        267, 268, 269,
    ],
    generalized_types: true,
    wastes_lines: false,
    pass_use: true,
    mover_per_plane: true,
    reads_line_zero: false,
    only_solids_collide: true,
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
    engine: Engine::Mbf,
    options: Options::of(Engine::Mbf),
    excluded_missiles: &[
        "rocket",
        "plasma",
        "bfg-ball",
        "imp-ball",
        "cacodemon-ball",
        "baron-ball",
        "beta-plasma-1",
        "beta-plasma-2",
    ],
    splits_negative_moves: true,
    frees_stuck_players: true,
    dolls_ignore_input: true,
    inverse_square_points: true,
    sees_within_subsector: true,
    ..BOOM
};

const MBF21: Rules = Rules {
    set: RuleSet::Mbf21,
    name: "mbf21",
    label: "MBF21",
    engine: Engine::Mbf21,
    options: Options::of(Engine::Mbf21),
    ..MBF
};

/// DSDA-Doom plays ZDoom's specials on top of these rules. [`Port::rules`] adds what comes with them.
const ZDOOM: Rules =
    Rules { set: RuleSet::Zdoom, name: "zdoom", label: "ZDoom", zdoom_specials: true, ..MBF21 };

const HERETIC: Rules = Rules {
    set: RuleSet::Heretic,
    name: "heretic",
    label: "Heretic",
    tables: tables!("heretic"),
    default_weapon: "wand",
    morphs: Some(Morphs { monster: "chicken", player: "chicplayer", weapon: "chicken-beak" }),
    respawn_tics: None,
    line_types: &[line_types::HERETIC, line_types::DOOM],
    last_walk_type: 106,
    last_line_type: 107,
    sky_swallows_rising_missiles: true,
    open_to_non_players: &[1, 4, 39, 46, 97],
    missile_impacts: MissileImpacts::PlayersShootAll,
    doors_that_stall_monsters: &[32, 33, 34],
    raised_lifts_stay_busy: true,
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
    tables: tables!("hexen"),
    default_weapon: "fighter-first",
    morphs: Some(Morphs { monster: "pig", player: "pigplayer", weapon: "pig-snout" }),
    fine_thing_angles: true,
    line_types: &[],
    open_to_non_players: &[],
    parameterized_specials: true,
    all_things_activate: false,
    crushers_yield: true,
    // Hexen is played as the fighter.
    other_class_flag: Some(ThingFlag::NotFighter),
    has_dormant_flag: true,
    wasted_manual_specials: &[11],
    bumping_activates_lines: true,
    manual_doors_reverse: false,
    doors_that_stall_monsters: &[],
    teleports_to_thing_ids: true,
    wastes_lines: false,
    missile_impacts: MissileImpacts::None,
    slides_around_things: true,
    air_thrust: [256, 256],
    jump: Some(Jump {
        speed: Fixed::units(9),
        morphed_speed: Fixed::units(6),
        period: 18,
        needs_steady_eye: false,
    }),
    ice: Ice::Flat("F_033"),
    sector_types: SectorTypes::Hexen,
    noisy_landings: Some(&["X_005", "X_001", "X_009"]),
    ..HERETIC
};

const STRIFE: Rules = Rules {
    set: RuleSet::Strife,
    name: "strife",
    label: "Strife",
    tables: tables!("strife"),
    default_weapon: "assault-gun",
    corpse_height: Some(Fixed::ONE),
    respawn_tics: Some(560),
    line_types: &[line_types::STRIFE, line_types::DOOM, line_types::DOOM_2],
    open_to_non_players: &[1, 4, 10, 31, 39, 46, 88, 97, 125, 126, 182, 185, 195, 231],
    excluded_missiles: &[],
    refuses_missiles_and_corpses: true,
    missile_impacts: MissileImpacts::LastLines,
    has_doom2_things: false,
    has_ally_and_stand_flags: true,
    redefines_doom_line_types: true,
    doors_that_stall_monsters: &[32, 33, 34],
    has_railings: true,
    has_block_floaters_flag: true,
    has_breakable_glass: true,
    stomping: Stomping::EitherIsPlayer,
    all_pass_over: true,
    step_up: StepHeights { normal: Fixed::units(16), bloodless: Fixed::units(24), missile: Fixed::units(4) },
    drop_off: Fixed::units(32),
    air_thrust: [256, 0],
    player_air_friction: Some(Fixed(0xfff0)),
    jump: Some(Jump {
        speed: Fixed::units(8),
        morphed_speed: Fixed::units(8),
        period: 0,
        needs_steady_eye: true,
    }),
    sky_swallows_rising_missiles: true,
    opening_planes_ignore_things: true,
    stairs_lose_tag: true,
    hovering_skips_vertical: true,
    sector_types: SectorTypes::Strife,
    hostile_maps: &["MAP03", "MAP34"],
    float_speed: Fixed::units(5),
    min_missile_chance: 150,
    ..DOOM_1_9
};
