//! What in a map means nothing under a rule set.

use noisebox_map::{LineFlag, LineId, Map, SectorId, ThingFlag, ThingId};

use crate::{ActorFlag, Category, GameInfo};

/// One kind of thing that the rule set ignores, and everywhere that it occurs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    pub message: String,
    pub things: Vec<ThingId>,
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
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
        if line.special != 0 && rules.special(line).is_none() {
            let style = if line.activation.is_some() { "Hexen special" } else { "Line type" };
            report(format!("{style} {} is not simulated in {game}", line.special));
        }
        if !rules.has_railings && line.flags.contains(LineFlag::Railing)
            || !rules.has_block_floaters_flag && line.flags.contains(LineFlag::BlockFloaters)
        {
            report(format!("{game} has no railing or block-floaters flag"));
        }
        if !rules.is_mbf21() && !line.flags.is_disjoint(LineFlag::BlockPlayers | LineFlag::BlockLandMonsters)
        {
            report(format!("{game} has no block-players or block-land-monsters flag"));
        }
        if !rules.pass_use && line.flags.contains(LineFlag::PassUse) {
            report(format!("{game} has no pass-use flag"));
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
