//! What in a map means nothing under a rule set.

use enumset::{EnumSet, enum_set};
use noisebox_map::{LineFlag, LineId, Map, SectorId, ThingFlag, ThingId};

use crate::{ActorFlag, Category, GameInfo, Omission, Rules};

/// One kind of thing that the rule set ignores, and everywhere that it occurs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    pub message: String,
    pub things: Vec<ThingId>,
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
}

const ZDOOM_BLOCK_FLAGS: EnumSet<LineFlag> = enum_set!(
    LineFlag::BlockEverything
        | LineFlag::BlockProjectiles
        | LineFlag::BlockHitscan
        | LineFlag::BlockUse
        | LineFlag::BlockSight
);

impl Rules {
    /// The line flags that do nothing in this game.
    pub fn ignored_line_flags(&self) -> EnumSet<LineFlag> {
        let has_zdoom_flags = self.reads_hexen_specials();
        let groups = [
            (self.has_railings, LineFlag::Railing.into()),
            (self.has_block_floaters_flag || has_zdoom_flags, LineFlag::BlockFloaters.into()),
            (self.is_mbf21() || has_zdoom_flags, LineFlag::BlockPlayers | LineFlag::BlockLandMonsters),
            (self.pass_use || has_zdoom_flags, LineFlag::PassUse.into()),
            (has_zdoom_flags, ZDOOM_BLOCK_FLAGS),
        ];
        groups.into_iter().filter(|group| !group.0).flat_map(|group| group.1).collect()
    }
}

/// Any more are gathered into one last notice.
const MAX_NOTICES: usize = 200;

fn notice(notices: &mut Vec<Notice>, message: String) -> &mut Notice {
    let place = notices.iter().position(|notice| notice.message == message).unwrap_or_else(|| {
        if notices.len() < MAX_NOTICES {
            notices.push(Notice { message, ..Notice::default() });
        } else if notices.len() == MAX_NOTICES {
            notices.push(Notice { message: "More is not simulated".into(), ..Notice::default() });
        }
        notices.len() - 1
    });
    &mut notices[place]
}

/// Lists the kinds, missiles, specials and flags of a map that do nothing in a game. All are kept.
pub fn without_meaning(map: &Map, info: &GameInfo) -> Vec<Notice> {
    let (rules, game) = (&info.rules, info.rules.label);
    let mut notices = Vec::new();
    for id in map.thing_ids() {
        let thing = &map[id];
        let mut report = |message| notice(&mut notices, message).things.push(id);
        match info.kind(&thing.kind) {
            None => report(format!("{game} has no thing \"{}\", so it is inert", thing.kind)),
            Some(kind)
                if kind.is(ActorFlag::FromBoom)
                    && kind.category == Category::Marker
                    && !rules.has_control_lines() =>
            {
                report(format!("{game} has no {}, so it is inert", kind.label));
            }
            Some(kind) if kind.is(ActorFlag::FromDoom2) && !rules.has_doom2_things => {
                report(format!("{game} had no {}; it behaves as in Doom II", kind.label));
            }
            Some(_) => {}
        }
        if let Some(shots) = thing.shoots.as_ref().filter(|shots| info.missile(&shots.missile).is_none()) {
            report(format!("{game} has no projectile \"{}\", so it is not fired", shots.missile));
        }
        let is_unknown_ally = thing.flags.contains(ThingFlag::Ally) && !rules.is_mbf();
        if !rules.has_ally_and_stand_flags
            && (is_unknown_ally || thing.flags.contains(ThingFlag::StandsStill))
        {
            report(format!("The ally and stands-still flags are not simulated in {game}"));
        }
        if !rules.has_dormant_flag && thing.flags.contains(ThingFlag::Dormant) {
            report(format!("{game} has no dormant flag"));
        }
    }
    for id in map.line_ids() {
        let line = &map[id];
        let mut report = |message| notice(&mut notices, message).lines.push(id);
        if let Some(omission) = rules.omission(line) {
            let (style, number) =
                (if line.activation.is_some() { "Special" } else { "Line type" }, line.special);
            report(match omission {
                Omission::NotInGame => format!("{style} {number} does nothing in {game}"),
                Omission::Portal => "Portals are simulated only for sound".into(),
                Omission::Other => format!("{style} {number} is not simulated in {game}"),
                _ => format!("{style} {number} ({}) is not simulated", omission.label()),
            });
        }
        let ignored = line.flags & rules.ignored_line_flags();
        for (flags, names) in [
            (LineFlag::Railing | LineFlag::BlockFloaters, "railing or block-floaters"),
            (LineFlag::BlockPlayers | LineFlag::BlockLandMonsters, "block-players or block-land-monsters"),
            (LineFlag::PassUse.into(), "pass-use"),
            (ZDOOM_BLOCK_FLAGS, "block-everything, -projectiles, -hitscan, -use or -sight"),
        ] {
            if !ignored.is_disjoint(flags) {
                report(format!("{game} has no {names} flag"));
            }
        }
    }
    for id in map.sector_ids() {
        let special = map[id].special;
        if special != 0 && !rules.simulates_sector_type(special, map[id].tag) {
            notice(&mut notices, format!("Sector type {special} is not simulated in {game}"))
                .sectors
                .push(id);
        }
    }
    notices
}
