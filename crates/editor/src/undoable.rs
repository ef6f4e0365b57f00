//! Changes to a session that can be undone. A stretch of steering or driving is one step.

use std::sync::Arc;

use noisebox_map::Time;
use noisebox_scenario::{Cue, ScenarioError};
use noisebox_world::Session;

use crate::edit::{self, Edit, EditError, History, Outcome, Step};

/// Applies edits as one step, and starts the world again. On an error nothing changes.
pub fn edit(session: &mut Session, history: &mut History, edits: Vec<Edit>) -> Result<Outcome, EditError> {
    let before = session.scenario().clone();
    let (after, outcome) = edit::apply(&before, edits)?;
    let has_changed = after != *before;
    session.rebuild(Arc::new(after))?;
    if has_changed {
        history.mark(before, Time::ZERO);
    }
    Ok(outcome)
}

/// Records an action, at the current time if its own has passed. Undoing it restores the loop that it stopped.
pub fn act(
    session: &mut Session,
    history: &mut History,
    cue: Cue,
    stopped_loop: Time,
) -> Result<(), ScenarioError> {
    let cue = Cue { time: cue.time.max(session.now()), ..cue };
    // A reference to the scenario forces the action to copy the script, so one is taken only when a step begins.
    let before = (!session.would_continue(&cue)).then(|| session.scenario().clone());
    session.act_at(cue.time, cue.action)?;
    before.into_iter().for_each(|before| history.mark(before, stopped_loop));
    Ok(())
}

/// Returns the length of the loop that the undone action stopped, or zero.
pub fn undo(session: &mut Session, history: &mut History) -> Result<Time, EditError> {
    let step = history.undo(session.scenario())?;
    take(session, step)
}

pub fn redo(session: &mut Session, history: &mut History) -> Result<Time, EditError> {
    let step = history.redo(session.scenario())?;
    take(session, step)
}

fn take(session: &mut Session, step: Option<Step>) -> Result<Time, EditError> {
    let Some(Step { scenario, stopped_loop }) = step else { return Ok(Time::ZERO) };
    session.rebuild(scenario)?;
    Ok(stopped_loop)
}
