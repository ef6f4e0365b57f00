//! Read-only questions about a level.

use noisebox_map::{Heights, LineFlag, LineId, SectorId, Thing, ThingId};
use noisebox_rules::{ActorType, Category, GameInfo, Rules, Weapon};
use noisebox_scenario::{Carried, limits};

use super::Level;
use noisebox_engine::sight::check_sight;
use noisebox_engine::state::{Actor, Exit, Heard, Inventory};
use noisebox_engine::work::WorkBudget;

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
    /// Whether a line of sight joins a thing to the player, whichever way they face.
    pub fn is_in_sight_of_player(&self, thing: ThingId) -> bool {
        let work = WorkBudget::new(u32::MAX);
        let geometry = self.state.geometry(&self.data, &work);
        let pair = self.thing(thing).zip(self.player());
        pair.is_some_and(|(thing, player)| check_sight(geometry, thing.sight_body(), player.sight_body()))
    }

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

    /// The things in play, by ascending id, without puffs, fog and the like.
    pub fn things(&self) -> impl Iterator<Item = &Actor> {
        self.state.things.iter().filter(|actor| self.type_of(actor).category != Category::Effect)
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

    /// Whether a thing is a player's body other than the one that is steered.
    pub fn is_doll(&self, id: ThingId) -> bool {
        self.state.player.id != Some(id)
            && self.thing(id).is_some_and(|actor| self.type_of(actor).category == Category::Player)
    }

    /// The weapon in the player's hand.
    pub fn weapon(&self) -> &Weapon {
        &self.state.player.weapon
    }

    /// What a player of Doom carries.
    pub fn inventory(&self) -> &Inventory {
        &self.state.player.inventory
    }

    /// How the level ended, if it has.
    pub fn exit(&self) -> Option<Exit> {
        self.state.exit
    }

    /// Whether the player is dead and has pressed use, on which the game would start the level again.
    pub fn wants_restart(&self) -> bool {
        self.state.player.wants_restart
    }

    /// How many of the demo's commands have been played; `None` once it is over or has been taken over.
    pub fn commands_played(&self) -> Option<usize> {
        self.state.player.next_command
    }

    /// What a demo would take from here to its next map.
    pub fn carried(&self) -> Carried {
        let (player, random) = (&self.state.player, &self.state.random);
        let Inventory { health, armour, armour_class, ammo, has_backpack, weapons, .. } = player.inventory;
        Carried {
            clock: random.clock,
            draws: random.draws,
            random: random.words().to_vec(),
            health: if player.is_dead { 0 } else { health },
            armour,
            armour_class,
            ammo,
            backpack: has_backpack,
            weapons,
            weapon: player.hands.ready as u8,
            held: [player.hands.is_attack_held, player.use_down],
        }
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
        let flags = self.state.changed_flags.get(&id).unwrap_or(&line.flags);
        let impassable = flags.contains(LineFlag::Impassable) && !self.state.lines.is_broken(line);
        Some(LineStatus { special, used_up, impassable })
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
