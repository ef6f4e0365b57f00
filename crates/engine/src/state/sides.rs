//! MBF's lists of friends and of enemies, whose order decides whom a monster finds first.

use noisebox_map::ThingId;
use noisebox_rules::ActorFlag;

use super::{Actor, Things};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Enemies,
    Friends,
}

impl Side {
    pub fn of(actor: &Actor) -> Self {
        if actor.is(ActorFlag::Ally) { Self::Friends } else { Self::Enemies }
    }

    pub fn other(self) -> Self {
        if self == Self::Friends { Self::Enemies } else { Self::Friends }
    }
}

/// A thing's place in a list. Each list is a ring.
#[derive(Clone, Copy, Debug)]
pub struct SideLink {
    side: Side,
    previous: ThingId,
    next: ThingId,
}

impl Things {
    pub fn first_of_side(&self, side: Side) -> Option<ThingId> {
        self.side_heads[side as usize]
    }

    pub fn next_of_side(&self, id: ThingId) -> Option<ThingId> {
        let link = self[id].side_link?;
        Some(link.next).filter(|&next| Some(next) != self.first_of_side(link.side))
    }

    fn relink(&mut self, id: ThingId, change: impl FnOnce(&mut SideLink)) {
        self[id].side_link.as_mut().map(change);
    }

    pub fn leave_side(&mut self, id: ThingId) {
        let Some(SideLink { side, previous, next }) = self[id].side_link.take() else { return };
        self.relink(previous, |link| link.next = next);
        self.relink(next, |link| link.previous = previous);
        if self.first_of_side(side) == Some(id) {
            self.side_heads[side as usize] = (next != id).then_some(next);
        }
    }

    /// Moves a thing to the tail of the list that its flags name.
    pub fn join_side(&mut self, id: ThingId) {
        self.leave_side(id);
        let side = Side::of(&self[id]);
        let next = *self.side_heads[side as usize].get_or_insert(id);
        let previous = self[next].side_link.map_or(id, |link| link.previous);
        self[id].side_link = Some(SideLink { side, previous, next });
        self.relink(previous, |link| link.next = id);
        self.relink(next, |link| link.previous = id);
    }

    /// Rotates a thing's list so that it comes first.
    pub fn start_side_at(&mut self, id: ThingId) {
        if let Some(link) = self[id].side_link {
            self.side_heads[link.side as usize] = Some(id);
        }
    }
}
