//! The map and the paint that a tile level gives by itself, before any tuning.

use noisebox_map::{Body, Emission, Extra, ExtraValue, Guard, Map, Thing, Time};
use noisebox_scenario::{GridSettings, Meaning, Paint, Scenario, Tiles};

use crate::geometry::geometry;
use crate::plan::{Figure, Fill, Plan};

/// The fields of a thing's `extra` that say where in the level it came from.
pub const SYMBOL: &str = "tile_symbol";
pub const SOURCE: &str = "tile_source";

pub struct Built {
    pub map: Map,
    pub paint: Vec<Paint>,
    /// What could not be built as the legend asks.
    pub notes: Vec<String>,
}

/// The scenario gives the rules and the materials.
pub fn build(tiles: &Tiles, scenario: &Scenario) -> Built {
    let (plan, grid) = (Plan::new(tiles), &scenario.grid);
    let transmission = |name: &str| {
        GridSettings::shares(&grid.materials, if name.is_empty() { &grid.material } else { name })
            .map_or(0, |shares| shares[1])
    };
    let mut map = geometry(&plan, scenario.rules_in_force(), &transmission);
    let (mut notes, is_player) =
        (Vec::new(), |figure: &&Figure| tiles.legend[figure.entry as usize].means == Meaning::Player);
    let (standing, walled): (Vec<_>, Vec<_>) =
        plan.figures.iter().partition(|figure| matches!(plan.fill(figure.at), Fill::Floor(_)));
    if let Some(Figure { at: [column, row], .. }) = walled.first() {
        notes.push(format!("Guards, players and sounds that are not on a floor were left out: {}, the first at {column}, {row}.", walled.len()));
    }
    let (players, others): (Vec<&Figure>, Vec<_>) = standing.into_iter().partition(is_player);
    if let [Figure { at: [column, row], .. }, _, ..] = players[..] {
        notes.push(format!(
            "The level has {} players. Only the one at {column}, {row} was kept.",
            players.len()
        ));
    }
    map.things = players.into_iter().take(1).chain(others).map(|figure| thing(figure, tiles)).collect();
    notes.extend(
        map.sectors.is_empty().then(|| "The legend makes nothing a floor, so the level is empty.".into()),
    );
    Built { map, paint: dampeners(&plan), notes }
}

fn thing(&Figure { at, entry, object }: &Figure, tiles: &Tiles) -> Thing {
    let entry = &tiles.legend[entry as usize];
    let source =
        object.map_or_else(|| format!("{},{}", at[0], at[1]), |object| format!("object {}", object.id));
    let extra = [(SYMBOL, entry.symbol.clone()), (SOURCE, source)]
        .map(|(name, text)| (name.into(), ExtraValue::Text(text)));
    let (object, at) = (object.cloned().unwrap_or_default(), Tiles::centre(at));
    let thing = Thing { at, angle: object.facing, extra: Extra(extra.into()), ..Thing::default() };
    match &entry.means {
        Meaning::Player => Thing { kind: "player".into(), ..thing },
        Meaning::Sound { name } => {
            let emits =
                Emission { sound: name.clone(), every: Time(3 * Time::SECOND.0), ..Emission::default() };
            Thing { kind: "emitter".into(), emits: Some(emits), ..thing }
        }
        _ => {
            // No sound is louder than 160 dB, so a gunshot leaves the next sound's numbers as they were.
            let body = Body {
                hearing: object.hearing.unwrap_or(Body::default().hearing),
                tolerance: 160,
                ..Body::default()
            };
            let guard = Guard {
                name: object.name,
                patrol: object.patrol.into_iter().map(Tiles::centre).collect(),
                ..Guard::default()
            };
            Thing { kind: "creature".into(), body: Some(body), guard: Some(guard), ..thing }
        }
    }
}

/// Each run of like dampeners along a row is joined to the same run in the rows below.
fn dampeners(plan: &Plan) -> Vec<Paint> {
    // The percentage of the run that starts at a place, and the column after its end.
    let run = |column: i32, row: i32| {
        let percent = plan.dampening([column, row]);
        let end = || (column..).find(|&column| plan.dampening([column, row]) != percent);
        (percent > 0 && plan.dampening([column - 1, row]) != percent).then(|| Some((percent, end()?)))?
    };
    let paint = |[column, row]: [i32; 2]| {
        let first @ (dampening, end) =
            run(column, row).filter(|&first| run(column, row - 1) != Some(first))?;
        let below = (row..).find(|&row| run(column, row) != Some(first))?;
        Some(Paint {
            from: Tiles::corner([column, below]),
            to: Tiles::corner([end, row]),
            dampening,
            ..Paint::default()
        })
    };
    plan.places().filter_map(paint).collect()
}
