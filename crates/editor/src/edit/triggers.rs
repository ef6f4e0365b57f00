//! Trigger lines, made from who should set them off and what they should do.

use noisebox_map::{LineId, Map, Point, SectorId};
use noisebox_rules::{Aim, LineRecipe, Mover, Rules, SetOff, Trigger, TriggerAction, movers};
use noisebox_scenario::Scenario;
use noisebox_view::Choice;
use serde::{Deserialize, Serialize};

use super::{Draft, EditError, Selection, refuse};
use crate::draw;
use crate::lack::Lack;

/// What is asked of a new trigger line.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct TriggerRequest {
    pub by: SetOff,
    /// None: whatever suits the nearest door or lift.
    #[serde(default)]
    pub does: Option<TriggerAction>,
    pub repeats: bool,
}

/// What a request would give at some place.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct TriggerPlan {
    /// The line's type in words.
    pub label: String,
    /// The door or lift that it would work.
    pub sector: Option<SectorId>,
    /// A projectile to try it with.
    pub projectile: Option<Choice>,
    /// Why there is no such line.
    pub lack: Option<Lack>,
}

/// The door or lift nearest to a point, of one kind or of either.
pub(super) fn nearest_mover(
    map: &Map,
    rules: &Rules,
    at: Point,
    only: Option<Mover>,
) -> Option<(SectorId, Mover)> {
    let movers = movers(map, rules);
    let sides = map.line_ids().flat_map(|line| map[line].sectors().map(move |sector| (line, sector)));
    sides
        .filter_map(|(line, sector)| {
            let mover = movers[sector.index()].filter(|&mover| only.is_none_or(|only| only == mover))?;
            Some((mover, at.distance_to_segment(map.ends(line)), sector))
        })
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(mover, _, sector)| (sector, mover))
}

fn choose(
    scenario: &Scenario,
    request: TriggerRequest,
    at: Point,
) -> Result<(LineRecipe, Option<SectorId>), Lack> {
    let (set, TriggerRequest { by, does, repeats }) = (scenario.rules, request);
    let nearest = nearest_mover(&scenario.map, scenario.rules_in_force(), at, does.map(TriggerAction::mover));
    let actions = match does.or(nearest.map(|(_, mover)| TriggerAction::usual(mover))) {
        Some(action) => vec![action],
        // A lift first, since more games have one that repeats for anything but the player.
        None => vec![TriggerAction::LowerLift, TriggerAction::OpenDoor],
    };
    let in_game = |set: noisebox_rules::RuleSet| {
        actions.iter().find_map(|&action| set.rules_for(&scenario.map).trigger_line(by, action, repeats))
    };
    let recipe = in_game(set).ok_or_else(|| {
        let words: Vec<_> = actions.iter().map(|action| action.words()).collect();
        let what = format!("line that lets {} {}", by.words(), words.join(" or "));
        Lack::new(set, &what, |other| in_game(other).is_some())
    })?;
    Ok((recipe, nearest.map(|(sector, _)| sector)))
}

pub fn plan_trigger(scenario: &Scenario, request: TriggerRequest, at: Point) -> TriggerPlan {
    let (recipe, sector) = match choose(scenario, request, at) {
        Ok(chosen) => chosen,
        Err(lack) => return TriggerPlan { lack: Some(lack), ..TriggerPlan::default() },
    };
    let special = scenario.rules_in_force().special(&recipe.sample());
    let projectile = special
        .filter(|_| request.by == SetOff::Projectile)
        .and_then(|special| scenario.rules_in_force().surest_projectile(&special));
    TriggerPlan {
        label: special.map(|special| special.describe()).unwrap_or_default(),
        sector,
        projectile: projectile.map(|kind| Choice::new(kind.name, kind.label)),
        lack: None,
    }
}

impl Draft {
    pub(super) fn trigger(&mut self, path: &[Point], request: TriggerRequest) -> Result<(), EditError> {
        let lines = match request.by.trigger() {
            Trigger::Walk => self.open_lines(path)?,
            _ => self.draw(|map| draw::line(map, path))?.lines,
        };
        let [from, to] = [path[0], path[path.len() - 1]];
        let middle = Point::new((from.x >> 1) + (to.x >> 1), (from.y >> 1) + (to.y >> 1));
        let (recipe, sector) = choose(&self.scenario, request, middle).or_else(|lack| refuse(lack.text))?;
        let tag = match sector {
            Some(sector) => self.tag_of(sector),
            None => {
                let missing = request.does.map_or("door or lift", |action| noun(action.mover()));
                self.notice(format!("There is no {missing} yet. Draw one, and this line will work it."));
                self.new_tag()
            }
        };
        self.give(&lines, recipe, tag);
        self.note_repetition(recipe, request.repeats);
        self.select(Selection::of_lines(lines));
        Ok(())
    }

    /// Wires the lines that were drawn with nothing to work to the map's first door, or its first lift.
    pub(super) fn adopt_loose_lines(&mut self, sector: SectorId, mover: Mover) {
        let (map, rules) = (&self.scenario.map, self.rules());
        let all = movers(map, rules);
        let others: Vec<_> =
            map.sector_ids().filter(|&id| id != sector).filter_map(|id| all[id.index()]).collect();
        if others.contains(&mover) {
            return;
        }
        let is_loose = |&line: &LineId| {
            let action = rules.special(&map[line]).and_then(|special| TriggerAction::of(special.effect));
            action.is_some_and(|action| action.mover() == mover || others.is_empty())
                && matches!(rules.aim(&map[line]), Some(Aim::Sectors(tag)) if map.sectors.iter().all(|sector| sector.tag != tag))
        };
        let mut loose: Vec<_> = map.line_ids().filter(is_loose).collect();
        loose.retain(|&line| self.suit(line, mover).map_err(|lack| self.notice(lack.text)).is_ok());
        if !loose.is_empty() {
            let tag = self.tag_of(sector);
            self.retag(&loose, tag);
            self.notice(format!("The trigger line is now wired to this {}.", noun(mover)));
        }
    }

    /// Turns a door's line into a lift's, or the reverse, and keeps who sets it off. Any other line stays as it is.
    pub(super) fn suit(&mut self, line: LineId, mover: Mover) -> Result<(), Lack> {
        let (set, rules) = (self.scenario.rules, self.rules());
        let is_unsuited = |effect| TriggerAction::of(effect).is_some_and(|action| action.mover() != mover);
        let special = rules.special(&self.scenario.map[line]).filter(|special| is_unsuited(special.effect));
        let by = special.and_then(|special| SetOff::ALL.into_iter().find(|&by| rules.sets_off(by, &special)));
        let Some((special, by)) = special.zip(by) else { return Ok(()) };
        let action = TriggerAction::usual(mover);
        let recipe = rules.trigger_line(by, action, special.repeats).ok_or_else(|| {
            let what = format!("line that lets {} {}", by.words(), action.words());
            Lack::new(set, &what, |other| other.rules().trigger_line(by, action, special.repeats).is_some())
        })?;
        self.give(&[line], recipe, special.tag.unwrap_or_default());
        self.note_repetition(recipe, special.repeats);
        Ok(())
    }

    fn note_repetition(&mut self, recipe: LineRecipe, repeats: bool) {
        if self.rules().special(&recipe.sample()).is_some_and(|special| special.repeats != repeats) {
            let how = if repeats { "only once" } else { "every time" };
            self.notice(format!("In {} such a line works {how}.", self.scenario.rules.label()));
        }
    }
}

fn noun(mover: Mover) -> &'static str {
    if mover == Mover::Door { "door" } else { "lift" }
}
