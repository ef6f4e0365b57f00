//! The edit that turns a dragged arrow into this game's belt, wind or current.

use noisebox_map::{Bounds, Fixed, Heights, Line, LineId, Point, SectorId, Space, Thing};
use noisebox_rules::{
    CarrierRecipe, CarrierStyle, Effect, LineRecipe, Plane, Response, Rules, Trigger, deep_water_line,
};
use serde::Deserialize;

use super::specials::clear_special;
use super::triggers::nearest_mover;
use super::{Draft, EditError, Selection, item, refuse};
use crate::draw;
use crate::lack::Lack;

const DEEP_WATER: i32 = 242;

/// An arrow dragged in a sector.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Arrow {
    /// The name of a [`CarrierStyle`].
    pub style: String,
    pub at: Point,
    pub vector: Point,
}

fn recipe(rules: &Rules, arrow: &Arrow) -> Result<CarrierRecipe, EditError> {
    if let Some(lack) = Lack::of_carriers(rules) {
        return refuse(lack.text);
    }
    let recipe =
        CarrierStyle::from_name(&arrow.style).and_then(|style| rules.carrier_for(style, arrow.vector));
    recipe.map_or_else(|| refuse("Drag a longer arrow."), Ok)
}

/// What an arrow would become, for a preview.
pub fn describe_carrier(rules: &Rules, arrow: &Arrow) -> String {
    match recipe(rules, arrow) {
        Ok(CarrierRecipe::ControlLine { line, vector, .. }) => {
            format!("line type {}, {} by {}", line.special, vector.x, vector.y)
        }
        Ok(CarrierRecipe::SectorType { special, tag }) => {
            let sector = noisebox_map::Sector { special, tag: tag.unwrap_or(0), ..Default::default() };
            rules.describe_sector(&sector).unwrap_or_default()
        }
        Err(refusal) => refusal.to_string(),
    }
}

impl Draft {
    pub(super) fn carrier(&mut self, arrow: &Arrow) -> Result<(), EditError> {
        let recipe = recipe(self.rules(), arrow)?;
        let mut sector = self.require_floor(arrow.at)?;
        match recipe {
            CarrierRecipe::SectorType { special, tag } => {
                let sector = &mut self.map()[sector];
                (sector.special, sector.tag) = (special, tag.unwrap_or(sector.tag));
            }
            CarrierRecipe::ControlLine { line: recipe, vector, sector_flag, source } => {
                self.give_own_tag(sector)?;
                self.remove_control_lines(sector, recipe)?;
                sector = self.require_floor(arrow.at)?;
                let tag = self.tag_of(sector);
                let map = self.map();
                map[sector].special |= sector_flag;
                let line = draw::control_line(map, vector)?;
                recipe.apply(&mut map[line], tag);
                let line = self.drive_by_mover(line, arrow.at)?;
                sector = self.require_floor(arrow.at)?;
                if let Some(kind) = source {
                    self.remove_sources(sector);
                    self.push_thing(Thing { kind: kind.into(), at: arrow.at, ..Thing::default() });
                }
                self.notice(format!(
                    "{} keeps this in a control line, which was added beside the map: line {line}, type {}, tag {tag}.",
                    if recipe.activation.is_some() { "ZDoom" } else { "Boom" },
                    recipe.special
                ));
            }
        }
        let map = &self.scenario.map;
        let space = Space::new(map);
        self.outcome
            .placed
            .extend(map.thing_ids().filter(|&id| space.sector_at(map, map[id].at) == Some(sector)));
        self.select(Selection::of_sectors(vec![sector]));
        Ok(())
    }

    /// A displacement or accelerative belt is driven by the sector in front of its line, so that sector is joined to
    /// the nearest door or lift. Returns the line's new number.
    fn drive_by_mover(&mut self, line: LineId, near: Point) -> Result<LineId, EditError> {
        let (map, rules) = (&self.scenario.map, self.rules());
        let effect = rules.special(&map[line]).map(|special| special.effect);
        if !matches!(
            effect,
            Some(Effect::Scroll { drive: Response::Displacement | Response::Accelerative, .. })
        ) {
            return Ok(line);
        }
        let Some((mover, _)) = nearest_mover(map, rules, near, None) else {
            return refuse("This kind of belt answers the movement of a door or lift. Draw one first.");
        };
        let dummy = map[line].front;
        let joined = self.draw(|map| draw::join_sectors(map, &[mover, dummy]))?;
        self.notice(format!("The belt answers the movement of sector {}.", joined.sectors[0]));
        Ok(joined.line_now(line).unwrap_or(line))
    }

    /// Boom takes the water's surface from the floor in front of a control line.
    pub(super) fn deep_water(&mut self, sector: SectorId, depth: Fixed) -> Result<(), EditError> {
        item(&mut self.map().sectors, "sector", sector.0)?;
        if !self.rules().has_control_lines() {
            return refuse("Only Boom, MBF and ZDoom have deep water.");
        }
        if depth <= Fixed::ZERO && deep_water_line(&self.scenario.map, self.rules(), sector).is_none() {
            return Ok(());
        }
        let tag = self.tag_of(sector);
        let existing = deep_water_line(&self.scenario.map, self.rules(), sector);
        let recipe = self.rules().control_line(DEEP_WATER);
        let map = self.map();
        let line = existing.map_or_else(|| draw::control_line(map, Point::units(32, 0)), Ok)?;
        recipe.apply(&mut map[line], tag);
        if depth <= Fixed::ZERO {
            clear_special(&mut map[line]);
        }
        let (Heights { floor, ceiling }, control) = (map[sector].heights(), map[line].front);
        if depth > Fixed::ZERO {
            (map[control].floor, map[control].ceiling) = (floor + depth, ceiling.max(floor + depth));
        }
        Ok(())
    }

    /// Only a sector's last pusher or puller counts, so a new one replaces the others.
    fn remove_sources(&mut self, sector: SectorId) {
        let (map, info) = (&self.scenario.map, self.scenario.rules.info_for(&self.scenario.map));
        let space = Space::new(map);
        let is_source = |thing: &Thing| {
            matches!(info.kind_or_inert(&thing.kind).name, "point-pusher" | "point-puller")
                && space.sector_at(map, thing.at) == Some(sector)
        };
        let sources: Vec<_> = map.thing_ids().filter(|&id| is_source(&map[id])).collect();
        self.delete_things(&sources);
    }

    /// The parts of a split sector share its tag. This gives one its own, with copies of the control lines that it had.
    fn give_own_tag(&mut self, sector: SectorId) -> Result<(), EditError> {
        let (map, rules) = (self.scenario.map.clone(), self.rules());
        let tag = map[sector].tag;
        let sharing = map.sectors.iter().filter(|other| other.tag == tag).count();
        if tag == 0 || sharing == 1 {
            return Ok(());
        }
        let lines: Vec<_> = self.lines_using(tag).collect();
        let can_be_copied = |&line: &LineId| {
            rules.special(&map[line]).is_some_and(|special| match special.effect {
                Effect::Scroll { drive, .. } => drive == Response::Constant,
                _ => special.trigger == Trigger::Always,
            })
        };
        if !lines.iter().all(can_be_copied) {
            self.notice(format!(
                "Another line needs tag {tag}, so the arrow acts on all {sharing} sectors that have it."
            ));
            return Ok(());
        }
        let own = self.new_tag();
        let new = self.map();
        new[sector].tag = own;
        for line in lines {
            let ([from, to], front) = (map.ends(line), &map[map[line].front]);
            let copy = draw::control_line(new, to - from)?;
            let Line { special, activation, args, .. } = map[line];
            LineRecipe { special, activation, args, repeatable: false }.apply(&mut new[copy], own);
            let control = new[copy].front;
            (new[control].floor, new[control].ceiling) = (front.floor, front.ceiling);
        }
        Ok(())
    }

    /// A second arrow replaces the first, where the two would add up. Every kind of belt adds to every other.
    fn remove_control_lines(&mut self, sector: SectorId, recipe: LineRecipe) -> Result<(), EditError> {
        let (map, rules) = (&self.scenario.map, self.rules());
        let tag = map[sector].tag;
        if tag == 0 {
            return Ok(());
        }
        let is_belt = |line: &Line| {
            let effect = rules.special(line).map(|special| special.effect);
            matches!(effect, Some(Effect::Scroll { flat: None | Some(Plane::Floor), .. }))
        };
        let adds_up =
            |other: &Line| other.special == recipe.special || is_belt(other) && is_belt(&recipe.sample());
        let old: Vec<_> = self.lines_using(tag).filter(|&line| adds_up(&map[line])).collect();
        let is_dummy = |&room: &SectorId| {
            let lines: Vec<_> =
                map.line_ids().filter(|&line| map[line].sectors().any(|side| side == room)).collect();
            let is_plain_wall =
                |line: LineId| map[line].back.is_none() && (map[line].special == 0 || old.contains(&line));
            let bounds = Bounds::of(lines.iter().flat_map(|&line| map.ends(line)));
            let is_empty = map[room].tag == 0 && map.things.iter().all(|thing| !bounds.contains(thing.at));
            is_empty && lines.len() <= 4 && lines.iter().copied().all(is_plain_wall)
        };
        let dummies: Vec<_> = old.iter().map(|&line| map[line].front).filter(is_dummy).collect();
        old.iter().for_each(|&line| clear_special(&mut self.map()[line]));
        if !dummies.is_empty() {
            self.draw(|map| draw::erase_sectors(map, &dummies))?;
        }
        Ok(())
    }
}
