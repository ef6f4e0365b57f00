//! What a line does, and who may set it off.

use noisebox_map::{EnumSet, Line, LineFlag};

use crate::line_types::{LOCKED, MONSTERS_ONLY, generalized};
use crate::{
    ActorFlag, ActorType, Category, Effect, Lock, Refusal, Rules, Special, Trigger, Who, parameterized,
};

impl Rules {
    /// What a line does in this game; `None` if it has no special or one that is not simulated.
    pub fn special(&self, line: &Line) -> Option<Special> {
        let number = u16::try_from(line.special).ok().filter(|&number| number != 0)?;
        match line.activation {
            Some(_) => parameterized::special(line, self).filter(|_| self.reads_hexen_specials()),
            None if line.special > self.last_line_type => None,
            None if self.generalized_types && number >= 0x2f80 => generalized(line, self.is_mbf21()),
            None => self.special_from_tables(line, number),
        }
    }

    fn special_from_tables(&self, line: &Line, number: u16) -> Option<Special> {
        let (effect, column) = self.line_types.iter().copied().flatten().find_map(|(effect, numbers)| {
            Some((*effect, numbers.iter().position(|&listed| listed == number)?))
        })?;
        let who = match (self.open_to_non_players.contains(&number), MONSTERS_ONLY.contains(&number)) {
            (false, _) => Who::Players,
            (true, false) => Who::Anyone,
            (true, true) => Who::NonPlayers,
        };
        let colour = LOCKED.iter().position(|types| types.contains(&number));
        let mut special =
            Special::in_column(column, line, effect?, who, colour.map(|bit| Lock::AnyOf(0b1001 << bit)));
        special.reverses_door = special.tag.is_none() && special.repeats && self.manual_doors_reverse;
        // Doom 1.2 has one walk-over type beyond its last, a light.
        let is_known = line.special <= self.last_walk_type || number == 104;
        (special.trigger != Trigger::Walk || is_known).then_some(special)
    }

    /// Whether a special works with tag 0, and so acts on all that has no tag.
    pub fn accepts_tag_zero(&self, special: &Special) -> bool {
        match special.effect {
            _ if self.tag_zero_matches() || special.trigger == Trigger::Always => true,
            Effect::Light(_) | Effect::Exit { .. } | Effect::NoiseAlert { .. } => true,
            Effect::Teleport(_) => special.number <= 210,
            // Boom forgot the test for walk-over locked doors and for gun lifts.
            _ => matches!(
                (special.number, special.trigger),
                (0x3800..=0x3bff, Trigger::Walk) | (0x3400..=0x37ff, Trigger::Gun)
            ),
        }
    }

    /// A line's special in words, simulated or not; `None` if it has none.
    pub fn describe_line(&self, line: &Line) -> Option<String> {
        let omitted = || Some(format!("Type {}: {}", line.special, self.omission(line)?.describe(self)));
        self.special(line).map(|special| special.describe()).or_else(omitted)
    }

    /// A thing's flags, with those for setting off Hexen's specials that ZDoom gives the other games' things.
    pub fn activating_flags(&self, kind: &ActorType, flags: EnumSet<ActorFlag>) -> EnumSet<ActorFlag> {
        match kind.category {
            _ if !self.zdoom_specials || !self.all_things_activate => flags,
            Category::Missile => flags | ActorFlag::ProjectileCross | ActorFlag::Impact,
            Category::Monster | Category::Creature => {
                flags | ActorFlag::MonsterCross | ActorFlag::PushesWalls
            }
            Category::Player => flags | ActorFlag::PushesWalls,
            _ => flags,
        }
    }

    /// Whether a living thing of this kind may set off a walk-over line, or why not.
    pub fn may_cross(&self, special: &Special, kind: &ActorType) -> Result<(), Refusal> {
        self.may_cross_with_flags(special, kind, kind.flags)
    }

    /// The first part of `P_CrossSpecialLine`, for an actor whose flags may no longer be its type's.
    pub fn may_cross_with_flags(
        &self,
        special: &Special,
        kind: &ActorType,
        flags: EnumSet<ActorFlag>,
    ) -> Result<(), Refusal> {
        let flags = self.activating_flags(kind, flags);
        let (is, has) = (|flag| flags.contains(flag), |way| special.ways.contains(way));
        let (is_player, is_missile) = (is(ActorFlag::Player), is(ActorFlag::Missile));
        let takes_objects = self.zdoom_specials && matches!(special.effect, Effect::Teleport(_));
        let refusal = match special.by(Trigger::Walk).unwrap_or(*special).who {
            _ if is(ActorFlag::NoClip) => Refusal::NoClip,
            _ if is_missile && has(LineFlag::ProjectileCross) && is(ActorFlag::ProjectileCross) => {
                return Ok(());
            }
            _ if !is_missile && has(LineFlag::AnyCross) => return Ok(()),
            _ if !is_missile
                && !is_player
                && has(LineFlag::MonsterCross)
                && (takes_objects || is(ActorFlag::MonsterCross)) =>
            {
                return Ok(());
            }
            Who::Anyone if special.is_parameterized && !is_player => Refusal::NotFlagged,
            _ if special.effect == Effect::BreakGlass && is(ActorFlag::Missile) => return Ok(()),
            _ if special.effect == Effect::BreakGlass => Refusal::MissilesOnly,
            Who::Players | Who::Anyone if is(ActorFlag::Player) => return Ok(()),
            Who::Players => Refusal::PlayersOnly,
            Who::FlaggedMissiles if is(ActorFlag::ProjectileCross) => return Ok(()),
            Who::FlaggedMissiles if is(ActorFlag::Missile) => Refusal::NotFlagged,
            Who::FlaggedMissiles => Refusal::MissilesOnly,
            _ if is(ActorFlag::Player) => Refusal::MonstersOnly,
            Who::FlaggedMonsters if is(ActorFlag::MonsterCross) => return Ok(()),
            Who::FlaggedMonsters if is(ActorFlag::Missile) => Refusal::MonstersOnly,
            Who::FlaggedMonsters => Refusal::NotFlagged,
            _ if self.refuses_missiles_and_corpses && (is(ActorFlag::Missile) || is(ActorFlag::Corpse)) => {
                Refusal::MissileOrCorpse
            }
            _ if self.excluded_missiles.contains(&kind.name) => Refusal::Excluded(self.set),
            _ => return Ok(()),
        };
        Err(refusal)
    }
}
