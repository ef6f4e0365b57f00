//! Edits that make doors, lifts, triggers and teleporters with the rule set's own numbers.

use noisebox_map::{Activation, Fixed, LineId, Map, Point, SectorId, Thing};
use noisebox_rules::{Effect, LineRecipe, Mover, Purpose, Rules, Trigger, movers};
use serde::Deserialize;

use super::{Draft, EditError, Selection, item, refuse};
use crate::draw::{self, Fit};

/// How high a new lift stands above the floor that it was drawn on.
const LIFT_HEIGHT: Fixed = Fixed::units(64);
/// Room for a player on a new lift.
const HEADROOM: Fixed = Fixed::units(64);

/// How a new trigger line is set off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum SetOff {
    Crossing,
    Shooting,
    Using,
}

/// The door or lift nearest to a point.
pub fn nearest_mover(map: &Map, rules: &Rules, at: Point) -> Option<(SectorId, Mover)> {
    let movers = movers(map, rules);
    let sides = map.line_ids().flat_map(|line| map[line].sectors().map(move |sector| (line, sector)));
    sides
        .filter_map(|(line, sector)| {
            Some((movers[sector.index()]?, at.distance_to_segment(map.ends(line)), sector))
        })
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mover, _, sector)| (sector, mover))
}

impl Draft {
    pub(super) fn door(&mut self, polygon: &[Point]) -> Result<(), EditError> {
        // Clipped to the floor, a door fits a corridor, but one drawn through a wall would be two slivers.
        let mut trial = Map::clone(&self.scenario.map);
        let in_one_piece = draw::sector(&mut trial, polygon, Fit::Floor)
            .is_ok_and(|drawn| trial.outlines()[drawn.sectors[0].index()].loops.len() == 1);
        let fit = if in_one_piece { Fit::Floor } else { Fit::Polygon };
        let drawn = self.draw(|map| draw::sector(map, polygon, fit))?;
        if drawn.lines.is_empty() {
            return refuse("A door needs floor beside it. Draw it across a corridor or through a wall.");
        }
        let sector = &mut self.map()[drawn.sectors[0]];
        (sector.ceiling, sector.tag, sector.special) = (sector.floor, 0, 0);
        let recipe = self.recipe(Purpose::ManualDoor, Trigger::Use, true)?;
        self.give(&drawn.lines, recipe, 0);
        self.select(Selection::of_sectors(drawn.sectors));
        Ok(())
    }

    pub(super) fn lift(&mut self, polygon: &[Point]) -> Result<(), EditError> {
        let drawn = self.draw(|map| draw::sector(map, polygon, Fit::Floor))?;
        let tag = self.new_tag();
        let sector = &mut self.map()[drawn.sectors[0]];
        sector.floor += LIFT_HEIGHT;
        (sector.ceiling, sector.tag) = (sector.ceiling.max(sector.floor + HEADROOM), tag);
        let recipe = self.recipe(Purpose::Lift, Trigger::Use, true)?;
        self.give(&drawn.lines, recipe, tag);
        self.select(Selection::of_sectors(drawn.sectors));
        Ok(())
    }

    pub(super) fn trigger(&mut self, path: &[Point], by: SetOff, repeats: bool) -> Result<(), EditError> {
        let (trigger, lines) = match by {
            SetOff::Crossing => (Trigger::Walk, self.open_lines(path)?),
            SetOff::Shooting => (Trigger::Gun, self.draw(|map| draw::line(map, path))?.lines),
            SetOff::Using => (Trigger::Use, self.draw(|map| draw::line(map, path))?.lines),
        };
        let [from, to] = [path[0], path[path.len() - 1]];
        let middle = Point::new((from.x >> 1) + (to.x >> 1), (from.y >> 1) + (to.y >> 1));
        let Some((sector, mover)) = nearest_mover(&self.scenario.map, self.rules(), middle) else {
            return refuse("There is no door or lift for the line to work. Draw one first.");
        };
        let recipe =
            self.recipe(if mover == Mover::Door { Purpose::Door } else { Purpose::Lift }, trigger, repeats)?;
        let tag = self.tag_of(sector);
        self.give(&lines, recipe, tag);
        self.select(Selection::of_lines(lines));
        Ok(())
    }

    pub(super) fn teleporter(
        &mut self,
        path: &[Point],
        to: Point,
        angle: i32,
        monsters_only: bool,
    ) -> Result<(), EditError> {
        let lines = self.open_lines(path)?;
        let sector = self.require_floor(to)?;
        let mut recipe = self.recipe(Purpose::Teleport, Trigger::Walk, true)?;
        if monsters_only {
            match recipe.activation {
                Some(_) => recipe.activation = Some(Activation::MonsterCross),
                None => recipe.special = 126,
            }
            if self.rules().special(&recipe.sample()).is_none() {
                return refuse(format!(
                    "{} has no teleporter for monsters only.",
                    self.scenario.rules.label()
                ));
            }
        }

        let mut destination =
            Thing { kind: "teleport-destination".into(), at: to, angle, ..Thing::default() };
        let tag = if recipe.activation.is_some() {
            destination.tag = self.new_tag();
            destination.tag
        } else {
            let pad = self.landing_pad(sector, to)?;
            self.tag_of(pad)
        };
        // The pad may have split the lines, so they are found again.
        let lines = if recipe.activation.is_some() { lines } else { self.open_lines(path)? };
        self.push_thing(destination);
        self.give(&lines, recipe, tag);
        self.select(Selection::of_lines(lines));
        Ok(())
    }

    /// Doom finds a destination by its sector's tag, so a sector whose tag is taken gets a small one inside it.
    fn landing_pad(&mut self, sector: SectorId, at: Point) -> Result<SectorId, EditError> {
        if self.scenario.map[sector].tag == 0 {
            return Ok(sector);
        }
        let square = [(-32, -32), (-32, 32), (32, 32), (32, -32)].map(|(x, y)| at + Point::units(x, y));
        let pad = self.draw(|map| draw::sector(map, &square, Fit::Floor))?.sectors[0];
        self.map()[pad].tag = 0;
        Ok(pad)
    }

    pub(super) fn special(&mut self, lines: &[LineId], special: i32) -> Result<(), EditError> {
        let common = self.rules().common_lines();
        let hexen_style = common.iter().find(|recipe| recipe.activation.is_some());
        for &line in lines {
            let line = item(&mut self.map().lines, "line", line.0)?;
            line.special = special;
            match hexen_style.filter(|_| special != 0) {
                None => (line.activation, line.args) = (None, [0; 5]),
                Some(any) => {
                    let tag = if line.activation.is_some() { line.args[0] } else { line.tag };
                    line.activation = line.activation.or(any.activation);
                    line.args = common.iter().find(|recipe| recipe.special == special).unwrap_or(any).args;
                    (line.args[0], line.tag) = (tag, 0);
                }
            }
        }
        Ok(())
    }

    pub(super) fn aim(&mut self, lines: &[LineId], sector: SectorId) -> Result<(), EditError> {
        item(&mut self.map().sectors, "sector", sector.0)?;
        let (tag, rules) = (self.tag_of(sector), self.rules());
        for &line in lines {
            let line = item(&mut self.map().lines, "line", line.0)?;
            match (rules.special(line), line.activation) {
                (Some(special), Some(_)) if matches!(special.effect, Effect::Teleport(_)) => {
                    return refuse(
                        "Hexen's teleports go to a thing, not a sector. Give its id as the first argument.",
                    );
                }
                (Some(special), None) if special.tag.is_none() => {
                    return refuse(
                        "This line type works the sector behind the line. Choose a type that takes a tag.",
                    );
                }
                (_, Some(_)) => line.args[0] = tag,
                (_, None) => line.tag = tag,
            }
        }
        Ok(())
    }

    fn recipe(&self, purpose: Purpose, trigger: Trigger, repeats: bool) -> Result<LineRecipe, EditError> {
        let game = self.scenario.rules.label();
        let missing = || {
            refuse(format!(
                "{game} has no such line. Try another way to set it off, or change whether it repeats."
            ))
        };
        self.rules().line_for(purpose, trigger, repeats).map_or_else(missing, Ok)
    }

    fn give(&mut self, lines: &[LineId], recipe: LineRecipe, tag: i32) {
        let map = self.map();
        lines.iter().for_each(|&line| recipe.apply(&mut map[line], tag));
    }

    /// The sector's tag, after giving it a new one if it had none.
    pub(super) fn tag_of(&mut self, sector: SectorId) -> i32 {
        if self.scenario.map[sector].tag == 0 {
            self.map()[sector].tag = self.new_tag();
        }
        self.scenario.map[sector].tag
    }

    /// The lowest number that nothing uses, since Hexen's arguments are single bytes.
    pub(super) fn new_tag(&self) -> i32 {
        let map = &self.scenario.map;
        let mut used: Vec<_> = (map.sectors.iter().map(|sector| sector.tag))
            .chain(map.lines.iter().flat_map(|line| [line.tag, line.args[0]]))
            .chain(map.things.iter().map(|thing| thing.tag))
            .collect();
        used.sort_unstable();
        (1..).find(|tag| used.binary_search(tag).is_err()).unwrap_or_default()
    }
}
