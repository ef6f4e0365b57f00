//! Whether a shot at one spot is heard at another: its route, or what stops it.

use noisebox_map::{Bounds, LineId, SectorId};

use super::openings::{Crossing, Gap};
use super::{Hearing, Note, Obstacle, Openings, Reach, Route, Spot, Stop, agreeing, ascending, named, point};

/// A cost that outweighs any number of the next smaller one, since a route has fewer lines than this.
const WORSE: u64 = 1 << 20;

fn blocks_on(way: &[Crossing]) -> Vec<LineId> {
    way.iter().filter(|crossing| crossing.blocks).map(|crossing| crossing.line).collect()
}

impl Openings<'_> {
    pub fn hearing(&self, from: Spot, to: Spot) -> Hearing {
        let open = self.best_way(from, to, &|line| (line.gap == Gap::Open).then_some(line.blocks.into()));
        if let Some((way, length)) = open.as_ref().filter(|(way, _)| blocks_on(way).len() < 2) {
            return self.heard(from, to, way, *length);
        }
        let through_doors = self.best_way(from, to, &|line| {
            (line.gap <= Gap::ShutForNow).then_some(u64::from(line.blocks) * WORSE + line.gap as u64)
        });
        let if_opened = through_doors.as_ref().filter(|(way, _)| blocks_on(way).len() < 2);
        let reach = if if_opened.is_some() { Reach::IfDoorsOpen } else { Reach::Never };
        // Given a shut door and a second block line, a mapper expects the one on the shorter route to be blamed.
        let mut ways: Vec<_> = if_opened.cloned().into_iter().chain(open).collect();
        ways.sort_by(|a, b| a.1.total_cmp(&b.1));
        if ways.is_empty() {
            let toll =
                |line: Crossing| Some(if line.gap > Gap::ShutForNow { WORSE } else { line.blocks.into() });
            ways.extend(through_doors.or_else(|| self.best_way(from, to, &toll)));
        }
        let mut notes: Vec<_> = ways.iter().flat_map(|(way, _)| self.obstacles(way)).collect();
        if ways.is_empty() {
            let (shot, listener) = (from.sector, to.sector);
            let walled = format!(
                "No chain of two-sided lines joins sector {listener} to the shot's sector, {shot}. Sound never passes a wall."
            );
            notes.push(Note::new(walled).sectors([listener]));
            notes.extend([shot, listener].into_iter().filter_map(|sector| self.self_reference(sector)));
        }
        let doors = ways.iter().flat_map(|(way, _)| way).filter(|crossing| crossing.gap == Gap::ShutForNow);
        let is_known = |way: &&Crossing| {
            [way.from, way.to].iter().any(|&side| self.travel.moves(side) && !self.travel.is_guessed(side))
        };
        let unknown_doors = doors.filter(|way| !is_known(way)).flat_map(|way| [way.from, way.to]);
        let is_shut = |sector: &SectorId| self.heights[sector.index()].is_shut();
        let (shut, beside): (Vec<_>, Vec<_>) = unknown_doors.partition(is_shut);
        notes.extend(self.movers_caveat(if shut.is_empty() { beside } else { shut }));
        notes.extend(self.portal_caveat(from.sector, Some(to.sector)));
        let route = ways.first().map(|(way, _)| self.route(from, to, way));
        notes.extend(route.as_ref().and_then(|route| self.flags_caveat(&route.blocks)));
        Hearing { reach, notes, walled_off: route.is_none().then_some([from.sector, to.sector]), route }
    }

    fn route(&self, from: Spot, to: Spot, way: &[Crossing]) -> Route {
        let legs = self.trace(from, to, way);
        let stop = self.stops(way).next().map(|stop| {
            let end = legs[stop.legs as usize - 1].points.last();
            Stop { at: end.copied().unwrap_or(stop.at), ..stop }
        });
        Route {
            sectors: [from.sector].into_iter().chain(way.iter().map(|crossing| crossing.to)).collect(),
            lines: way.iter().map(|crossing| crossing.line).collect(),
            blocks: blocks_on(way),
            legs,
            stop,
        }
    }

    fn heard(&self, from: Spot, to: Spot, way: &[Crossing], length: f64) -> Hearing {
        let route = self.route(from, to, way);
        let through = match &route.sectors[..] {
            [_, middle @ .., _] if !middle.is_empty() => format!(" through {}", named("sector", middle)),
            _ => String::new(),
        };
        let goes = format!("The sound goes from sector {}{through} to sector {}", from.sector, to.sector);
        let answer = match route.blocks[..] {
            _ if way.is_empty() => Note::new(format!(
                "It is in the shot's own sector, {}, and a sector hears everywhere at once.",
                to.sector
            )),
            [line, ..] => Note::new(format!(
                "{goes}. It crosses one block line, {line}, and it takes two to stop a sound."
            ))
            .lines([line]),
            [] => Note::new(format!("{goes}, and crosses no block line.")),
        };
        let mut notes = vec![answer];
        let portals =
            ascending(way.iter().filter(|crossing| crossing.portal.is_some()).map(|crossing| crossing.line));
        if !portals.is_empty() {
            let message =
                format!("It passes the linked portal of {}, as it does in GZDoom.", named("line", &portals));
            notes.push(Note::new(message).lines(portals));
        }
        notes.extend(self.idle_lines(&route));
        let shortest = self.best_way(from, to, &|line| (line.gap == Gap::Open).then_some(0));
        let blocked = shortest.filter(|(_, shorter)| *shorter < length).map(|(way, _)| blocks_on(&way));
        if let Some(lines) = blocked.filter(|lines| lines.len() > route.blocks.len()) {
            let detour = format!(
                "A shorter way crosses block {}, but the sound goes round by this one.",
                named("line", &lines)
            );
            notes.push(Note::new(detour).lines(lines));
        }
        for (&sector, leg) in route.sectors.iter().zip(&route.legs) {
            if leg.leaps && self.parts.is_joined(sector) {
                let joined = format!("Sector {sector} is in several parts, which all hear at once.");
                notes.push(Note::new(joined).sectors([sector]));
            }
        }
        notes.extend(self.flags_caveat(&route.lines));
        let reach = if route.blocks.is_empty() { Reach::Direct } else { Reach::BehindOneBlock };
        Hearing { reach, notes, route: Some(route), walled_off: None }
    }

    /// The lines on a route that look like block lines or doors, but have one sector on both sides.
    fn idle_lines(&self, route: &Route) -> Vec<Note> {
        let stretches = route.legs.iter().flat_map(|leg| leg.points.windows(2));
        let looks = std::cell::Cell::new(super::trace::MAX_LOOKS);
        let crossed =
            stretches.flat_map(|ends| self.lines_across([ends[0].to_f64(), ends[1].to_f64()], &looks));
        let idle = ascending(crossed.filter(|&line| self.map[line].back == Some(self.map[line].front)));
        let (blocks, mut doors): (Vec<_>, Vec<_>) = idle.into_iter().partition(|&line| self.blocks(line));
        doors.retain(|&line| {
            let line = &self.map[line];
            line.special != 0 && line.tag == 0 && line.args[0] == 0
                || line.flags.contains(noisebox_map::LineFlag::Impassable)
        });
        let groups = [
            (blocks, "block line", "The flag counts only between two different sectors."),
            (
                doors,
                "line",
                "A door stops sound only if it is a sector of its own, with its ceiling on its floor.",
            ),
        ];
        let note = |(lines, noun, lesson): (Vec<LineId>, &str, &str)| {
            let (subject, has) = (named(noun, &lines), agreeing(&lines, "has", "have"));
            Note::new(format!("{subject} on the way {has} the same sector on both sides. {lesson}"))
                .lines(lines)
        };
        groups.into_iter().filter(|group| !group.0.is_empty()).map(note).collect()
    }

    fn self_reference(&self, sector: SectorId) -> Option<Note> {
        let lines = self.space.lines_of(sector).iter().copied();
        let (inner, border): (Vec<_>, Vec<_>) =
            lines.partition(|&line| self.map[line].back == Some(self.map[line].front));
        let around = Bounds::of(border.iter().flat_map(|&line| self.map.ends(line)));
        let message = format!(
            "Sector {sector} is self-referencing: its lines have it on both sides, so no sound crosses them. \
            A shot from inside it is heard there."
        );
        inner
            .iter()
            .any(|&line| {
                border.is_empty() || !self.map.ends(line).into_iter().all(|end| around.contains(end))
            })
            .then(|| Note::new(message).sectors([sector]))
    }

    /// Everything that would stop a sound on a route, in order.
    fn stops(&self, way: &[Crossing]) -> impl Iterator<Item = Stop> {
        let mut blocks = 0;
        way.iter().zip(1..).filter_map(move |(crossing, legs)| {
            blocks += u32::from(crossing.blocks);
            let obstacle = match crossing.gap {
                Gap::ShutForNow => Obstacle::Door,
                Gap::ShutForGood => Obstacle::NoOpening,
                Gap::Unflagged => Obstacle::NoTwoSidedFlag,
                Gap::Open if crossing.blocks && blocks >= 2 => Obstacle::SecondBlock,
                Gap::Open => return None,
            };
            let shut = [crossing.to, crossing.from]
                .into_iter()
                .find(|sector| self.heights[sector.index()].is_shut());
            let (line, sector) = (crossing.line, shut.unwrap_or(crossing.to));
            Some(Stop { obstacle, line, sector, at: point(self.middle(line)), legs })
        })
    }

    /// One note for each kind of obstacle on a route, in the order in which the sound would meet them.
    fn obstacles(&self, way: &[Crossing]) -> Vec<Note> {
        let stops: Vec<_> = self.stops(way).collect();
        let (mut notes, mut told) = (Vec::new(), Vec::new());
        for &Stop { obstacle, line, sector, .. } in &stops {
            if told.contains(&obstacle) {
                continue;
            }
            told.push(obstacle);
            let is_shut = self.heights[sector.index()].is_shut();
            notes.push(match obstacle {
                Obstacle::SecondBlock => self.second_block(way),
                Obstacle::Door => {
                    let doors = stops.iter().filter(|stop| stop.obstacle == obstacle);
                    let mut later = ascending(doors.map(|stop| stop.sector));
                    later.retain(|&door| door != sector);
                    let first = match is_shut {
                        true => format!("The door in sector {sector} is shut, and stops the sound at line {line}."),
                        false => format!("{} A lift or door can change that.", self.no_opening(line)),
                    };
                    let rest = match later.is_empty() {
                        true => String::new(),
                        false => format!(" Beyond it, {} must open too.", named("sector", &later)),
                    };
                    Note::new(first + &rest).sectors(later.into_iter().chain([sector])).lines([line])
                }
                Obstacle::NoOpening if is_shut => Note::new(format!(
                    "Sector {sector} is shut, and nothing in the map opens it. It stops the sound at line {line}."
                ))
                .sectors([sector])
                .lines([line]),
                Obstacle::NoOpening => Note::new(self.no_opening(line)).lines([line]),
                Obstacle::NoTwoSidedFlag => Note::new(format!(
                    "Line {line} has a sector on each side but lacks the two-sided flag, so to sound it is a wall."
                ))
                .lines([line]),
            });
        }
        // The second block line may be a shut door's own.
        if blocks_on(way).len() >= 2 && !told.contains(&Obstacle::SecondBlock) {
            notes.push(self.second_block(way));
        }
        notes
    }

    fn second_block(&self, way: &[Crossing]) -> Note {
        let blocks = blocks_on(way);
        let (first, second) = (blocks[0], blocks[1]);
        Note::new(format!(
            "Line {second} is the second block line on the way, after line {first}, and stops the sound."
        ))
        .lines([first, second])
    }

    fn no_opening(&self, line: LineId) -> String {
        let sides = self.map[line].sectors().map(|sector| self.heights[sector.index()]);
        let opening = sides.reduce(|front, back| front.opening(back)).unwrap_or_default();
        let [floor, ceiling] = [opening.floor, opening.ceiling].map(|height| height.floor());
        format!(
            "Line {line} has no opening: the higher floor is at {floor}, and the lower ceiling at {ceiling}."
        )
    }
}
