//! Showing edits while they are still being dragged.

use std::sync::Arc;

use noisebox_map::Time;
use noisebox_scenario::Scenario;
use noisebox_world::Session;

use crate::edit::{self, Edit, EditError};

/// Holds the real scenario while a session plays a changed one.
#[derive(Default)]
pub struct Preview(Option<Arc<Scenario>>);

impl Preview {
    /// The scenario without the edits being shown. A drag snaps to its vertices, or it would snap to itself.
    pub fn real(&self, session: &Session) -> Arc<Scenario> {
        self.0.as_ref().unwrap_or(session.scenario()).clone()
    }

    /// Plays the real scenario with these edits, from shortly before `now`. On an error nothing changes.
    pub fn show(&mut self, session: &mut Session, edits: Vec<Edit>, now: Time) -> Result<(), EditError> {
        let real = self.real(session);
        session.preview(Arc::new(edit::apply(&real, edits)?.0), now)?;
        self.0 = Some(real);
        Ok(())
    }

    /// Gives the session its real scenario back, and returns whether there was a preview.
    pub fn end(&mut self, session: &mut Session) -> bool {
        self.0.take().map(|real| session.rebuild(real).expect("it was running before the preview")).is_some()
    }
}
