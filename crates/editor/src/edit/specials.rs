//! Edits that make doors, lifts and teleporters with the rule set's own numbers.

use noisebox_map::{Activation, Fixed, Line, LineFlag, LineId, Map, Point, SectorId, Thing};
use noisebox_rules::{LineRecipe, Mover, Purpose, Trigger};

use super::{Draft, EditError, Selection, item, refuse};
use crate::draw::{self, Fit};
use crate::special_names::NamedSpecial;

/// How high a new lift stands above the floor that it was drawn on.
const LIFT_HEIGHT: Fixed = Fixed::units(64);
/// Room for a player on a new lift.
const HEADROOM: Fixed = Fixed::units(64);

pub(super) fn clear_special(line: &mut Line) {
    (line.special, line.activation, line.args) = (0, None, [0; 5]);
    line.flags -= LineFlag::ACTIVATIONS;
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
        self.adopt_loose_lines(drawn.sectors[0], Mover::Door);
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
        self.adopt_loose_lines(drawn.sectors[0], Mover::Lift);
        self.select(Selection::of_sectors(drawn.sectors));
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

        let destination =
            self.push_thing(Thing { kind: "teleport-destination".into(), at: to, angle, ..Thing::default() });
        self.give(&lines, recipe, 0);
        self.lead_to(&lines, destination, to)
    }

    /// Doom finds a destination by its sector's tag, so a sector whose tag is taken gets a small one inside it.
    pub(super) fn landing_pad(&mut self, at: Point) -> Result<SectorId, EditError> {
        let square = [(-32, -32), (-32, 32), (32, 32), (32, -32)].map(|(x, y)| at + Point::units(x, y));
        Ok(self.draw(|map| draw::sector(map, &square, Fit::Floor))?.sectors[0])
    }

    pub(super) fn special(&mut self, lines: &[LineId], special: i32) -> Result<(), EditError> {
        let is_parameterized = self.rules().parameterized_specials;
        for &line in lines {
            let line = item(&mut self.map().lines, "line", line.0)?;
            if special == 0 || !is_parameterized {
                clear_special(line);
                line.special = special;
                continue;
            }
            // It goes on acting on the same tag, and being set off in the same ways.
            let (old, new) = (NamedSpecial::numbered(line.special), NamedSpecial::numbered(special));
            let tag = match line.activation {
                None if line.special != 0 => std::mem::take(&mut line.tag),
                _ if old.is_some_and(|old| !old.starts_with_tag()) => 0,
                _ => line.args[0],
            };
            line.args = new.map_or([0; 5], |new| new.defaults());
            line.args[0] = if new.is_none_or(|new| new.starts_with_tag()) { tag } else { 0 };
            let usual = if line.back.is_some() { Activation::PlayerCross } else { Activation::Use };
            (line.special, line.activation) = (special, line.activation.or(Some(usual)));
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

    pub(super) fn give(&mut self, lines: &[LineId], recipe: LineRecipe, tag: i32) {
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
