//! The edit that turns a dragged arrow into this game's belt, wind or current.

use noisebox_map::{Bounds, Fixed, Heights, LineId, Point, SectorId, Space, Thing};
use noisebox_rules::{CarrierRecipe, CarrierStyle, Effect, Response, RuleSet, deep_water_line};
use serde::Deserialize;

use super::{Draft, EditError, Selection, item, nearest_mover, refuse};
use crate::draw;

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

fn recipe(set: RuleSet, arrow: &Arrow) -> Result<CarrierRecipe, EditError> {
    if set.rules().carrier_styles().is_empty() {
        return refuse(format!(
            "{} has no carriers. Change the rules to Boom, MBF, Heretic, Hexen or Strife.",
            set.label()
        ));
    }
    let recipe =
        CarrierStyle::from_name(&arrow.style).and_then(|style| set.rules().carrier_for(style, arrow.vector));
    recipe.map_or_else(|| refuse("Drag a longer arrow."), Ok)
}

/// What an arrow would become, for a preview.
pub fn describe_carrier(set: RuleSet, arrow: &Arrow) -> String {
    match recipe(set, arrow) {
        Ok(CarrierRecipe::ControlLine { special, vector, .. }) => {
            format!("line type {special}, {} by {}", vector.x, vector.y)
        }
        Ok(CarrierRecipe::SectorType { special, tag }) => {
            let sector = noisebox_map::Sector { special, tag: tag.unwrap_or(0), ..Default::default() };
            set.rules().describe_sector(&sector).unwrap_or_default()
        }
        Err(refusal) => refusal.to_string(),
    }
}

impl Draft {
    pub(super) fn carrier(&mut self, arrow: &Arrow) -> Result<(), EditError> {
        let recipe = recipe(self.scenario.rules, arrow)?;
        let mut sector = self.require_floor(arrow.at)?;
        match recipe {
            CarrierRecipe::SectorType { special, tag } => {
                let sector = &mut self.map()[sector];
                (sector.special, sector.tag) = (special, tag.unwrap_or(sector.tag));
            }
            CarrierRecipe::ControlLine { special, vector, sector_flag, source } => {
                self.remove_control_lines(sector, special)?;
                sector = self.require_floor(arrow.at)?;
                let tag = self.tag_of(sector);
                let map = self.map();
                map[sector].special |= sector_flag;
                let line = draw::control_line(map, vector)?;
                (map[line].special, map[line].tag) = (special, tag);
                let line = self.drive_by_mover(line, arrow.at)?;
                sector = self.require_floor(arrow.at)?;
                if let Some(kind) = source {
                    self.remove_sources(sector);
                    self.push_thing(Thing { kind: kind.into(), at: arrow.at, ..Thing::default() });
                }
                self.notice(format!(
                    "Boom keeps this in a control line, which was added beside the map: line {line}, type {special}, tag {tag}."
                ));
            }
        }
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
        let Some((mover, _)) = nearest_mover(map, rules, near) else {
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
            return refuse("Only Boom and MBF have deep water.");
        }
        if depth <= Fixed::ZERO && deep_water_line(&self.scenario.map, self.rules(), sector).is_none() {
            return Ok(());
        }
        let tag = self.tag_of(sector);
        let existing = deep_water_line(&self.scenario.map, self.rules(), sector);
        let map = self.map();
        let line = existing.map_or_else(|| draw::control_line(map, Point::units(32, 0)), Ok)?;
        (map[line].special, map[line].tag) = (if depth > Fixed::ZERO { DEEP_WATER } else { 0 }, tag);
        let (Heights { floor, ceiling }, control) = (map[sector].heights(), map[line].front);
        if depth > Fixed::ZERO {
            (map[control].floor, map[control].ceiling) = (floor + depth, ceiling.max(floor + depth));
        }
        Ok(())
    }

    /// Only a sector's last pusher or puller counts, so a new one replaces the others.
    fn remove_sources(&mut self, sector: SectorId) {
        let (map, info) = (&self.scenario.map, self.scenario.rules.info());
        let space = Space::new(map);
        let is_source = |thing: &Thing| {
            matches!(info.kind_or_inert(&thing.kind).name, "point-pusher" | "point-puller")
                && space.sector_at(map, thing.at) == Some(sector)
        };
        let sources: Vec<_> = map.thing_ids().filter(|&id| is_source(&map[id])).collect();
        self.delete_things(&sources);
    }

    /// A second arrow of the same kind replaces the first, where that acted on this sector alone.
    fn remove_control_lines(&mut self, sector: SectorId, special: i32) -> Result<(), EditError> {
        let map = &self.scenario.map;
        let tag = map[sector].tag;
        if tag == 0 || map.sectors.iter().filter(|other| other.tag == tag).count() > 1 {
            return Ok(());
        }
        let old: Vec<_> =
            map.line_ids().filter(|&line| (map[line].special, map[line].tag) == (special, tag)).collect();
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
        old.iter().for_each(|&line| self.map()[line].special = 0);
        if !dummies.is_empty() {
            self.draw(|map| draw::erase_sectors(map, &dummies))?;
        }
        Ok(())
    }
}
