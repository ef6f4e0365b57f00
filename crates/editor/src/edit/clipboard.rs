//! Copying and pasting. What is copied is a small scenario, so it also opens as one.

use noisebox_map::{Bounds, Fixed, Point};
use noisebox_scenario::{Scenario, ScenarioError};

use super::story::{detached, moved_label};
use super::{Draft, EditError, Selection, refuse};
use crate::draw;

/// A pasted part moves by whole multiples of this, so that it stays on the drawing grid.
const SNAP: i32 = 16;

/// The selected sectors, things, labels and paint, as text.
pub fn copy(scenario: &Scenario, selection: &Selection) -> Result<String, EditError> {
    let selection = selection.within(scenario);
    let Selection { sectors, things, labels, paint, .. } = &selection;
    if sectors.len() + things.len() + labels.len() + paint.len() == 0 {
        return refuse("Lines are copied with their sectors. Select a sector, a thing, a label or paint.");
    }
    let mut part = Scenario::new(draw::copy(&scenario.map, sectors, things)?, scenario.rules);
    part.labels = labels
        .iter()
        .map(|&index| detached(scenario, &scenario.labels[index as usize]))
        .collect::<Result<_, _>>()?;
    part.grid.paint = paint.iter().map(|&index| scenario.grid.paint[index as usize].clone()).collect();
    part.grid.materials = scenario.grid.materials.clone();
    Ok(part.to_json())
}

impl Draft {
    pub(super) fn paste(&mut self, text: &str, at: Point) -> Result<(), EditError> {
        let mut part = match Scenario::read(text) {
            Err(ScenarioError::NotAScenario | ScenarioError::Empty) => {
                return refuse("The clipboard holds nothing copied from noisebox.");
            }
            other => other?,
        };
        // The things that they follow get other numbers here.
        part.labels = part.labels.iter().map(|label| detached(&part, label)).collect::<Result<_, _>>()?;
        let places = (part.map.vertices.iter().copied())
            .chain(part.map.things.iter().map(|thing| thing.at))
            .chain(part.labels.iter().map(|label| label.at))
            .chain(part.grid.paint.iter().flat_map(|paint| [paint.from, paint.to]));
        let Bounds { min, max } = Bounds::of(places);
        let step = |to: Fixed, low: Fixed, high: Fixed| {
            Fixed::units((to.floor() - (low.floor() + high.floor()) / 2 + SNAP / 2).div_euclid(SNAP) * SNAP)
        };
        let by = Point::new(step(at.x, min.x, max.x), step(at.y, min.y, max.y));

        let old_things = self.scenario.map.things.len();
        let drawn = self.draw(|map| draw::paste(map, &part.map, by))?;
        self.renumber_things(old_things, self.scenario.map.things.len(), &Some);

        let Scenario { labels, grid, .. } = &mut self.scenario;
        let numbers = |first: usize, count: usize| (first as u32..).take(count).collect();
        let pasted = Selection {
            labels: numbers(labels.len(), part.labels.len()),
            paint: numbers(grid.paint.len(), part.grid.paint.len()),
            ..Selection::default()
        };
        for label in &part.labels {
            labels.push(moved_label(label, by)?);
        }
        grid.paint.append(&mut part.grid.paint);
        part.grid.materials.retain(|new| grid.materials.iter().all(|own| own.name != new.name));
        grid.materials.append(&mut part.grid.materials);
        self.shift(&Selection { paint: pasted.paint.clone(), ..Selection::default() }, by)?;
        self.outcome.placed.extend(&drawn.things);
        self.select(Selection { things: drawn.things, sectors: drawn.sectors, ..pasted });
        Ok(())
    }
}
