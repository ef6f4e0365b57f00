//! The limits that a scenario can reach while it runs.

use enumset::EnumSetType;
use noisebox_scenario::limits;

/// Something that noisebox left undone, and a game would have done. Each is reported once.
#[derive(Debug, Hash, EnumSetType)]
#[non_exhaustive]
pub enum Limit {
    Work,
    Movers,
    Carriers,
    Spawned,
    SoundSquares,
    BodySquares,
    Coverage,
    StepSounds,
}

pub(crate) fn sound_limit() -> String {
    let [squares, parts, area] =
        [limits::MAX_SQUARES, limits::MAX_PARTS, limits::MAX_AREA].map(|limit| limit / 1_000_000);
    format!(
        "the limit on live sound ({squares} million squares, {parts} million of them moving, over {area} million of the map)"
    )
}

impl Limit {
    pub fn describe(self) -> String {
        let (limit, what, outcome) = match self {
            Self::Work => (
                limits::MAX_WORK as usize,
                "steps of work in one tic",
                "things, lines and the script stop here. Try fewer things or actions in one place",
            ),
            Self::Movers => (limits::MAX_MOVERS, "doors, lifts and floors at work", "the rest do not move"),
            Self::Carriers => {
                (limits::MAX_CARRIERS, "pairs of a control line and a sector", "the rest carry nothing")
            }
            Self::Spawned => (limits::MAX_SPAWNED, "things beyond the map's own", "no more appear for now"),
            Self::StepSounds => {
                (limits::MAX_STEP_SOUNDS, "monsters' steps in one tic", "the rest make no sound")
            }
            Self::SoundSquares => {
                return format!(
                    "{} was reached, so sounds end early, the furthest from a listener first",
                    sound_limit()
                );
            }
            Self::BodySquares => {
                (limits::MAX_BODY_SQUARES, "squares filled by bodies", "the rest dampen nothing")
            }
            Self::Coverage => {
                (4 * limits::MAX_AREA as usize, "squares of coverage", "it shows no new places")
            }
        };
        format!("the limit of {limit} {what} was reached, so {outcome}")
    }
}
