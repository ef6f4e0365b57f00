//! Which projectiles set off the walk-over lines that are open to more than players, game by game.

use indexmap::IndexMap;
use noisebox_map::Line;
use noisebox_rules::{ActorFlag, ActorType, Effect, RuleSet, Rules};
use serde::Serialize;

/// The types that Doom opens to monsters, and so by accident to projectiles, each with what it does.
const LINE_TYPES: [(i32, &str); 7] = [
    (4, "W1 door"),
    (10, "W1 lift"),
    (88, "WR lift"),
    (39, "W1 teleport"),
    (97, "WR teleport"),
    (125, "W1 monster teleport"),
    (126, "WR monster teleport"),
];

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ProjectileTable {
    pub line_types: Vec<(i32, String)>,
    pub rows: Vec<ProjectileRow>,
}

/// The projectiles of one game that fare alike. A game's largest group is its last.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ProjectileRow {
    pub game: String,
    pub projectiles: Vec<String>,
    /// One for each line type.
    pub crossings: Vec<Crossing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Crossing {
    Fires,
    /// The line is used up, but the projectile is not teleported.
    Wasted,
    Nothing,
    /// The game has no such line type.
    Absent,
}

fn crossing(rules: &Rules, special: i32, missile: &ActorType) -> Crossing {
    let Some(special) = rules.special(&Line { special, tag: 1, ..Line::default() }) else {
        return Crossing::Absent;
    };
    let stays = missile.is(ActorFlag::NoTeleport) || !rules.teleports_missiles;
    if rules.may_cross(&special, missile).is_err() {
        Crossing::Nothing
    } else if !(stays && matches!(special.effect, Effect::Teleport(_))) {
        Crossing::Fires
    } else if rules.wastes_lines && !special.repeats {
        Crossing::Wasted
    } else {
        Crossing::Nothing
    }
}

pub fn projectile_table(games: &[RuleSet]) -> ProjectileTable {
    let rows_of = |game: &RuleSet| {
        let mut groups = IndexMap::<_, Vec<_>>::new();
        for missile in game
            .info()
            .missiles()
            .filter(|kind| game.rules().has_doom2_things || !kind.is(ActorFlag::FromDoom2))
        {
            let crossings = LINE_TYPES.map(|(special, _)| crossing(game.rules(), special, missile));
            groups.entry(crossings).or_default().push(missile.label.to_owned());
        }
        groups.sort_by_cached_key(|_, projectiles| projectiles.len());
        let game = game.label();
        groups.into_iter().map(move |(crossings, projectiles)| ProjectileRow {
            game: game.to_owned(),
            projectiles,
            crossings: crossings.into(),
        })
    };
    ProjectileTable {
        line_types: LINE_TYPES.map(|(number, name)| (number, name.to_owned())).into(),
        rows: games.iter().flat_map(rows_of).collect(),
    }
}
