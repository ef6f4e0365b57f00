//! Validation of runners, surfaces and controls.

use noisebox_footsteps::{Surface, Weapon};
use noisebox_map::{Fixed, Map, Run, Technique};

use crate::Drive;

/// The longest frame of a runner, in milliseconds.
pub const MAX_FRAME_MS: u8 = 100;
const MAX_PATH_POINTS: usize = 10_000;
/// The longest cycle of FOGs.
const MAX_FOGS: usize = 1000;
/// How much of a double duck's flight has room to duck and stand again, in milliseconds.
const SCROLL_WINDOW_MS: u8 = 180;

/// What is wrong, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RunnerError(String);

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(RunnerError(format!($($message)+)));
        }
    };
}

/// Checks every thing's `runs`, and every sector's surface and water.
pub fn validate_runners(map: &Map) -> Result<(), RunnerError> {
    for (index, sector) in map.sectors.iter().enumerate() {
        require!(
            sector.surface.is_empty() || Surface::named(&sector.surface).is_some(),
            "sector {index}: there is no surface \"{}\"; the surfaces are {}",
            sector.surface,
            list(&mut Surface::ALL.iter().map(|surface| surface.name())),
        );
        require!(sector.water >= Fixed::ZERO, "sector {index}: water is a depth, and cannot be negative");
    }
    for (index, thing) in map.things.iter().enumerate() {
        if let Some(run) = &thing.runs {
            validate_run(run).map_err(|error| RunnerError(format!("thing {index}: {error}")))?;
        }
    }
    Ok(())
}

/// Checks one runner's settings.
fn validate_run(run: &Run) -> Result<(), RunnerError> {
    let Run { weapon, frame_ms, path, fog, scrolls, .. } = run;
    require!(
        Weapon::named(weapon).is_some(),
        "a runner has no weapon \"{weapon}\"; the weapons are {}",
        list(&mut Weapon::ALL.iter().map(|weapon| weapon.name)),
    );
    require!(
        (1..=MAX_FRAME_MS).contains(frame_ms),
        "frame_ms is {frame_ms}; it must be from 1 to {MAX_FRAME_MS}"
    );
    require!(
        path.len() <= MAX_PATH_POINTS,
        "the path has {} points; the limit is {MAX_PATH_POINTS}",
        path.len()
    );
    require!(
        (1..=MAX_FOGS).contains(&fog.len()),
        "fog has {} numbers; it needs from 1 to {MAX_FOGS}",
        fog.len()
    );
    require!(!fog.contains(&0), "a fog of 0 is not possible: a hop needs at least 1 frame on the ground");
    require!(*scrolls > 0, "scrolls is 0; a double duck needs at least 1");
    let most = 1 + SCROLL_WINDOW_MS / (2 * frame_ms);
    require!(
        run.technique != Technique::DoubleDuck || *scrolls <= most,
        "scrolls is {scrolls}, but with {frame_ms} ms frames a double duck has time for only {most}"
    );
    Ok(())
}

impl Drive {
    /// Checks the ranges. The world checks whether `thing` is a runner.
    pub fn validate(&self) -> Result<(), RunnerError> {
        for (name, key) in [("forward", self.forward), ("side", self.side)] {
            require!((-1..=1).contains(&key), "a drive's {name} is {key}; it must be -1, 0 or 1");
        }
        let pitches = Fixed::units(-89)..=Fixed::units(89);
        require!(
            self.pitch.is_none_or(|pitch| pitches.contains(&pitch)),
            "a drive's pitch must be from -89 to 89 degrees"
        );
        Ok(())
    }
}

fn list(names: &mut dyn Iterator<Item = &str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}
