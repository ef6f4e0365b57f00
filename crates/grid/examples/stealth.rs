//! Loads a level that the sandbox exported, and finds out who would hear a thief.
//!
//! `cargo run -p noisebox-grid --example stealth`

use noisebox_grid::tiles::{Place, TileError, TileGrid};

const LEVEL: &str = include_str!("../../../public/examples/stealth/heist.grid.json");

/// A line for each guard that hears a sound.
fn who_hears(grid: &mut TileGrid, name: &str, at: Place) -> Result<Vec<String>, TileError> {
    let arrivals = grid.hear(at, grid.sound(name, at)?, &grid.guards())?;
    let level = grid.level();
    let heard = level.guards.iter().zip(arrivals).filter_map(|(guard, arrival)| {
        let seconds = f64::from(arrival.delay?) / f64::from(level.steps_per_second);
        Some(format!(
            "{} hears the {name} at {at:?} after {seconds} s, at level {}",
            guard.name,
            arrival.level.to_f64()
        ))
    });
    Ok(heard.collect())
}

fn heist() -> Result<Vec<String>, TileError> {
    let mut grid = TileGrid::from_json(LEVEL)?;
    let mut lines = who_hears(&mut grid, "footstep", [16, 7])?; // on the carpet
    lines.extend(who_hears(&mut grid, "footstep", [16, 8])?); // beside it
    lines.extend(who_hears(&mut grid, "coin", [18, 2])?); // behind a shut door
    grid.set([18, 5], '.')?;
    lines.extend(who_hears(&mut grid, "coin", [18, 2])?); // and with that door open

    // A game that shows its sounds, or lets them add up, steps them instead.
    grid.emit([18, 2], grid.sound("coin", [18, 2])?)?;
    (0..3).for_each(|_| grid.step());
    lines.push(format!("After three steps the doorway is at level {}", grid.level_at([18, 5]).to_f64()));
    Ok(lines)
}

fn main() -> Result<(), TileError> {
    heist()?.iter().for_each(|line| println!("{line}"));
    Ok(())
}

#[test]
fn the_carpet_and_the_door_hide_the_thief() {
    let expected = [
        "Vault guard hears the footstep at [16, 8] after 0.1 s, at level 6",
        "Vault guard hears the coin at [18, 2] after 0.15 s, at level 3.6",
        "Vault guard hears the coin at [18, 2] after 0.2 s, at level 9",
        "After three steps the doorway is at level 9.75",
    ];
    assert_eq!(heist().unwrap(), expected);
}
