//! Keeps the script, the labels and the steps on the same parts when a map is built again.

use noisebox_map::{LineId, SectorId, ThingId};
use noisebox_scenario::{Action, Scenario};

/// Gives a part's new number, if it is still there.
type Now<'a, Id> = &'a dyn Fn(Id) -> Option<Id>;

fn keep<Id: Copy>(ids: &mut Vec<Id>, now: Now<Id>) {
    ids.retain_mut(|id| now(*id).map(|new| *id = new).is_some());
}

/// The scenario must still have its old map.
pub fn renumber(scenario: &mut Scenario, line: Now<LineId>, sector: Now<SectorId>, thing: Now<ThingId>) {
    scenario.script.retain_mut(|cue| {
        let id = match &mut cue.action {
            Action::Open(id) | Action::Shut(id) => return sector(*id).map(|new| *id = new).is_some(),
            Action::SetOff(id) => return line(*id).map(|new| *id = new).is_some(),
            Action::Hit(id) | Action::Kill(id) | Action::Resurrect(id) | Action::Morph(id) => id,
            Action::Drive(drive) => &mut drive.thing,
            _ => return true,
        };
        thing(*id).map(|new| *id = new).is_some()
    });
    for step in &mut scenario.steps {
        keep(&mut step.highlight.lines, line);
        keep(&mut step.highlight.sectors, sector);
        keep(&mut step.highlight.things, thing);
    }
    keep(&mut scenario.draggable, thing);
    for label in &mut scenario.labels {
        let gone = label.follows.filter(|&id| thing(id).is_none());
        // A label outlives the thing that it followed, and stays where that stood.
        if let Some(gone) = gone.and_then(|id| scenario.map.things.get(id.index())) {
            (label.at, label.arrow) = (label.at + gone.at, label.arrow.map(|tip| tip + gone.at));
        }
        label.follows = label.follows.and_then(thing);
    }
}
