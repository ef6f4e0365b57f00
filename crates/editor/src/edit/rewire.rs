//! Makes lines act on something else, and leaves every other line acting on what it did.

use noisebox_map::{Fixed, LineId, Point, SectorId, Space, Thing, ThingId};
use noisebox_rules::{Aim, Effect, PUSH_FLAG, Teleport, movers};
use noisebox_view::{Circuit, circuits, destinations};

use super::{Draft, EditError, Selection, item, refuse};

/// How close to a destination or a line a link's end must be dropped.
const REACH: Fixed = Fixed::units(32);

impl Draft {
    /// `from` is the sector that the link is taken from, if the lines act on several.
    pub(super) fn rewire(
        &mut self,
        lines: &[LineId],
        from: Option<SectorId>,
        to: Point,
    ) -> Result<(), EditError> {
        let mut effects = Vec::new();
        for &id in lines {
            let rules = self.rules();
            let line = item(&mut self.map().lines, "line", id.0)?;
            match rules.special(line).zip(rules.aim(line)) {
                None => {
                    return refuse(format!(
                        "Line {id} acts on no other part of the map. Give it a type first."
                    ));
                }
                Some((_, Aim::Behind(_))) => {
                    return refuse(
                        "This line type works the sector behind the line. Choose a type that takes a tag.",
                    );
                }
                Some((special, _)) => effects.push(special.effect),
            }
        }
        let is_teleport = |effect: &Effect| matches!(effect, Effect::Teleport(_));
        let is_to_line = |effect: &Effect| matches!(effect, Effect::Teleport(Teleport::LineToLine { .. }));
        if !effects.iter().any(is_teleport) {
            self.rewire_to_sector(lines, from, to)
        } else if effects.iter().all(is_to_line) {
            self.rewire_to_line(lines, to)
        } else if effects.iter().all(|effect| is_teleport(effect) && !is_to_line(effect)) {
            self.rewire_to_destination(lines, to)
        } else {
            refuse("These lines act on different kinds of thing. Rewire them one at a time.")
        }
    }

    fn rewire_to_sector(
        &mut self,
        lines: &[LineId],
        from: Option<SectorId>,
        to: Point,
    ) -> Result<(), EditError> {
        let sector = self.require_floor(to)?;
        let before = self.circuit_of(lines);
        if before.sectors.contains(&sector) && self.scenario.map[sector].tag != 0 {
            return Ok(());
        }
        if let Some(mover) = movers(&self.scenario.map, self.rules())[sector.index()] {
            lines.iter().try_for_each(|&line| self.suit(line, mover)).or_else(|lack| refuse(lack.text))?;
        }
        let (map, rules) = (&self.scenario.map, self.rules());
        let pushes = |&line: &LineId| {
            let effect = rules.special(&map[line]).map(|special| special.effect);
            matches!(effect, Some(Effect::Wind | Effect::Current | Effect::PointForce))
        };
        let flag = if lines.iter().any(pushes) { rules.sector_flag(PUSH_FLAG) } else { 0 };
        // A sector has one tag, so one end of several can move alone only while no other line needs that tag.
        let movable =
            from.filter(|from| before.sectors.len() > 1 && before.sectors.contains(from)).filter(|&from| {
                map[from].tag != 0
                    && map[sector].tag == 0
                    && self.lines_using(map[from].tag).all(|line| lines.contains(&line))
            });
        if let Some(from) = movable {
            self.map()[sector].tag = std::mem::take(&mut self.map()[from].tag);
        } else {
            let tag = self.tag_of(sector);
            self.retag(lines, tag);
            let sharing = self.scenario.map.sectors.iter().filter(|other| other.tag == tag).count();
            if sharing > 1 {
                self.notice(format!("{sharing} sectors have tag {tag}, so the line acts on them all."));
            }
            if from.is_some() && before.sectors.len() > 1 {
                self.notice(format!(
                    "A line has one tag, so it has let go of all {} of its old sectors.",
                    before.sectors.len()
                ));
            }
        }
        self.map()[sector].special |= flag;
        Ok(())
    }

    fn rewire_to_line(&mut self, lines: &[LineId], to: Point) -> Result<(), EditError> {
        let map = &self.scenario.map;
        let exit = Space::new(map).nearest_line(map, to, REACH);
        let Some(exit) = exit.filter(|exit| map[*exit].back.is_some() && !lines.contains(exit)) else {
            return refuse(
                "This teleporter leads to a line. Drop its link on another line that has floor on both sides.",
            );
        };
        let others = |draft: &Self| {
            let exits =
                |circuit: Circuit| circuit.lines.into_iter().map(move |line| (line, circuit.exits.clone()));
            let mut all: Vec<_> = draft
                .circuits()
                .into_iter()
                .filter(|circuit| !circuit.exits.is_empty())
                .flat_map(exits)
                .collect();
            all.retain(|(line, _)| !lines.contains(line) && *line != exit);
            all.sort();
            all
        };
        let before = others(self);
        if map[lines[0]].activation.is_some() {
            let id = map[exit].ids().next();
            let id = id.unwrap_or_else(|| self.new_tag());
            let map = self.map();
            lines.iter().for_each(|&line| map[line].args[1] = id);
            map[exit].tag = if map[exit].ids().next().is_some() { map[exit].tag } else { id };
        } else {
            let tag =
                if map[exit].special != 0 && map[exit].tag != 0 { map[exit].tag } else { self.new_tag() };
            self.retag(&[lines, &[exit]].concat(), tag);
        }
        if others(self) != before || self.circuit_of(lines).exits != [exit] {
            return refuse(
                "These teleporters find each other by one tag, so that would change where another one leads.",
            );
        }
        Ok(())
    }

    fn rewire_to_destination(&mut self, lines: &[LineId], to: Point) -> Result<(), EditError> {
        let (map, circuits) = (&self.scenario.map, self.circuits());
        let leading_to = |thing: ThingId| {
            let circuits = circuits.iter().filter(move |circuit| circuit.things.contains(&thing));
            circuits.flat_map(|circuit| circuit.lines.iter().copied())
        };
        let own = self.circuit_of(lines).things.first().copied();
        let is_under = |&thing: &ThingId| {
            Some(thing) != own && to.distance_to_segment([map[thing].at; 2]) < REACH.to_f64()
        };
        let under = destinations(map, self.scenario.rules).find(is_under);
        let in_use = under.and_then(|thing| self.rules().special(&map[leading_to(thing).next()?])?.tag);
        if let Some(tag) = in_use {
            self.retag(lines, tag);
            return Ok(());
        }
        let at = under.map_or(to, |thing| map[thing].at);
        let reused = under.or(own.filter(|&own| leading_to(own).all(|line| lines.contains(&line))));
        let angle = own.map_or(0, |own| map[own].angle);
        let thing = match reused {
            Some(thing) => thing,
            None => {
                self.push_thing(Thing { kind: "teleport-destination".into(), at, angle, ..Thing::default() })
            }
        };
        self.lead_to(lines, thing, at)
    }

    /// Puts a destination at a place, and makes it the one that these teleporters, and no others, lead to.
    pub(super) fn lead_to(
        &mut self,
        lines: &[LineId],
        destination: ThingId,
        at: Point,
    ) -> Result<(), EditError> {
        let sector = self.require_floor(at)?;
        // First, since a landing pad may split the lines, and the parts inherit it.
        let tag = self.new_tag();
        let old_tag = lines.first().map(|&line| self.scenario.map[line].tag);
        self.retag(lines, tag);
        self.map()[destination].at = at;
        if lines.iter().any(|&line| self.scenario.map[line].activation.is_some()) {
            self.map()[destination].tag = tag;
        } else {
            let map = &self.scenario.map;
            let space = Space::new(map);
            let is_rival =
                |other: ThingId| other != destination && space.sector_at(map, map[other].at) == Some(sector);
            let was_theirs =
                Some(map[sector].tag) == old_tag && self.lines_using(map[sector].tag).next().is_none();
            let is_free =
                (map[sector].tag == 0 || was_theirs) && !destinations(map, self.scenario.rules).any(is_rival);
            let pad = if is_free { sector } else { self.landing_pad(at)? };
            self.map()[pad].tag = tag;
        }
        self.select(Selection::of_lines(self.lines_using(tag).collect()));
        Ok(())
    }

    pub(super) fn retag(&mut self, lines: &[LineId], tag: i32) {
        for &line in lines {
            let line = &mut self.map()[line];
            *(if line.activation.is_some() { &mut line.args[0] } else { &mut line.tag }) = tag;
        }
    }

    /// The special lines that name a tag, simulated or not.
    pub(super) fn lines_using(&self, tag: i32) -> impl Iterator<Item = LineId> {
        let map = &self.scenario.map;
        map.line_ids().filter(move |&id| {
            let line = &map[id];
            line.special != 0 && tag == if line.activation.is_some() { line.args[0] } else { line.tag }
        })
    }

    fn circuits(&self) -> Vec<Circuit> {
        circuits(&self.scenario.map, &Space::new(&self.scenario.map), self.scenario.rules)
    }

    fn circuit_of(&self, lines: &[LineId]) -> Circuit {
        let has_all = |circuit: &Circuit| lines.iter().all(|line| circuit.lines.contains(line));
        self.circuits().into_iter().find(has_all).unwrap_or_default()
    }
}
