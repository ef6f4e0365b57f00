//! Read-only questions about a level.

use noisebox_map::{Heights, LineId, SectorId, Thing, ThingId};
use noisebox_rules::{ActorType, GameInfo, Rules, Weapon};
use noisebox_scenario::limits;

use super::Level;
use crate::state::{Actor, Heard};

/// A line as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineStatus {
    /// Its type; 0 once it is used up.
    pub special: i32,
    pub used_up: bool,
    /// Strife's glass loses this flag when it breaks.
    pub impassable: bool,
}

impl Level {
    /// How many tics have run.
    pub fn tics(&self) -> u32 {
        self.state.tic
    }

    pub fn info(&self) -> &GameInfo {
        &self.data.info
    }

    pub fn rules(&self) -> &Rules {
        &self.data.info.rules
    }

    /// The things in play, by ascending id.
    pub fn things(&self) -> impl Iterator<Item = &Actor> {
        self.state.things.iter()
    }

    /// A thing that is in play.
    pub fn thing(&self, id: ThingId) -> Option<&Actor> {
        self.state.things.get(id)
    }

    /// As [`Self::thing`], but a removed thing is still found while it is a thing's or a sector's target.
    pub fn thing_even_if_removed(&self, id: ThingId) -> Option<&Actor> {
        self.state.things.get_even_if_removed(id)
    }

    pub fn type_of(&self, thing: &Actor) -> &ActorType {
        &self.data.info[thing.kind]
    }

    /// A thing's entry in the map, or the description that it was spawned from. A missile has neither.
    pub fn source<'a>(&'a self, thing: &'a Actor) -> Option<&'a Thing> {
        thing.source(&self.data.map)
    }

    pub fn player(&self) -> Option<&Actor> {
        self.state.player_thing()
    }

    /// The weapon in the player's hand.
    pub fn weapon(&self) -> &Weapon {
        &self.state.player.weapon
    }

    /// Each sector's floor and ceiling now.
    pub fn heights(&self) -> &[Heights] {
        &self.state.heights[..self.data.sector_count]
    }

    /// A sector's sound target, if it has one.
    pub fn heard(&self, sector: SectorId) -> Option<Heard> {
        self.state.sound_target(sector)
    }

    /// A line as it is now; `None` if the map has no such line.
    pub fn line(&self, id: LineId) -> Option<LineStatus> {
        let line = self.data.lines.get(id.index())?;
        let used_up = self.state.lines.is_used_up(line);
        let special = if used_up { 0 } else { self.data.map[id].special };
        Some(LineStatus { special, used_up, impassable: self.state.lines.is_impassable(line) })
    }

    /// Whether a tic has passed [`limits::MAX_WORK`]. Nothing in the level happens after that.
    pub fn has_stopped(&self) -> bool {
        self.state.work_left == 0
    }

    /// The steps of work since this tic began.
    pub fn work_done(&self) -> u32 {
        limits::MAX_WORK - self.state.work_left
    }

    /// About how much memory a clone holds.
    pub fn bytes(&self) -> usize {
        self.state.bytes()
    }

    /// Feeds the whole state to a hash.
    pub fn digest(&self, feed: &mut impl FnMut(u32)) {
        self.state.digest(feed);
    }
}
