//! What changes about the special lines.

use noisebox_rules::Refusal;

use crate::data::{LevelData, LineData};

#[derive(Clone, Default)]
pub struct LineState {
    pub used_up: bool,
    /// Strife's glass has lost its impassable flag.
    pub broken: bool,
    /// Generalized stairs will next build the other way.
    pub is_reversed: bool,
    pub last_refusal: Option<LastRefusal>,
    /// The refusals that are recorded once for each actor type, with that type's label.
    pub reported_refusals: Vec<(Refusal, &'static str)>,
}

/// A refusal that is not recorded again for a while.
#[derive(Clone, Copy)]
pub struct LastRefusal {
    pub why: Refusal,
    /// The label of the actor type that was refused; `None` for any monster.
    pub who: Option<&'static str>,
    pub until_tic: u32,
}

/// One state for each special line.
#[derive(Clone)]
pub struct LineStates(Vec<LineState>);

impl LineStates {
    pub(super) fn new(data: &LevelData) -> Self {
        Self(vec![LineState::default(); data.specials.len()])
    }

    pub(super) fn all(&self) -> &[LineState] {
        &self.0
    }

    /// The state of a line, which must be special.
    pub fn of(&mut self, line: &LineData) -> &mut LineState {
        &mut self.0[line.special_index.expect("only special lines are activated") as usize]
    }

    pub fn is_used_up(&self, line: &LineData) -> bool {
        line.special_index.is_some_and(|index| self.0[index as usize].used_up)
    }

    pub fn is_broken(&self, line: &LineData) -> bool {
        line.special_index.is_some_and(|index| self.0[index as usize].broken)
    }
}
