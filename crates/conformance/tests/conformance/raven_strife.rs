//! The recordings of Heretic, Hexen and Strife: single cases, and sweeps over line and thing types.

use std::collections::BTreeSet;

use noisebox_doom::{Activity, Level, Staged, TicCommand};
use noisebox_events::{Event, Log, What};
use noisebox_map::{Fixed, LineId, Map, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Effect, MoverKind, Refusal, RuleSet, Trigger};
use noisebox_scenario::Action;
use noisebox_wad::Game;
use serde_json::{Value, json};

use crate::report::{Report, files};
use crate::stage::*;

/// Single cases, and sweeps.
const CASES: usize = 469 + 16;

#[test]
fn heretic_hexen_and_strife_play_as_recorded() {
    replay_all(Nodes::Built).finish("raven-strife", CASES);
}

#[test]
fn their_traces_are_the_same_on_maps_without_nodes() {
    replay_all(Nodes::Dropped).finish("Heretic, Hexen and Strife traces without nodes", CASES);
}

fn replay_all(nodes: Nodes) -> Report {
    let mut report = Report::default();
    for path in files("raven-strife", "json") {
        let file = read_json(&path);
        let cases: Vec<_> = list(&file["cases"]).iter().chain(list(&file["sweeps"])).collect();
        if cases.is_empty() {
            continue;
        }
        let (rules, wad) = (rule_set(&file["game"]), open_wad(&path.with_file_name(text(&file["wad"]))));
        let game = match rules {
            RuleSet::Heretic => Game::Heretic,
            RuleSet::Hexen => Game::Hexen,
            _ => Game::Strife,
        };
        for case in cases {
            let map = load(&wad, text(&case["map"]), game, nodes);
            let outcome =
                if case["vary"].is_null() { check(case, map, rules) } else { sweep(case, &map, rules) };
            report.case(&format!("{} {}", rules.name(), text(&case["id"])), outcome);
        }
    }
    report
}

/// A case being replayed.
struct Run<'a> {
    case: &'a Value,
    map: Map,
    level: Level,
    log: Log,
    subject: ThingId,
    listener: Option<ThingId>,
}

fn flags(flags: &Value) -> impl Iterator<Item = ActorFlag> {
    list(flags).iter().filter_map(|flag| match text(flag) {
        "AMBUSH" => Some(ActorFlag::Ambush),
        "STAND" => Some(ActorFlag::StandsStill),
        "ALLY" => Some(ActorFlag::Ally),
        "DORMANT" => Some(ActorFlag::Dormant),
        "SOLID" => Some(ActorFlag::Solid),
        "NOGRAVITY" => Some(ActorFlag::NoGravity),
        _ => None,
    })
}

impl<'a> Run<'a> {
    fn new(case: &'a Value, map: Map, rules: RuleSet) -> Result<Self, String> {
        let (mut level, mut log) = (start(map.clone(), rules, 3), Log::default());
        level.freeze();
        let thing = &case["thing"];
        let subject_kind = kind(rules, &thing["type"])?;
        // The recording gives the tics left in the first of the practice target's two pain frames. The second
        // lasts one tic, and the target next feels the current on leaving it. `timer` counts to that moment.
        let frames_to_come = i64::from(thing["state"] == "pain");
        let staged_subject = Staged {
            size: thing["radius"].is_number().then(|| (raw(&thing["radius"]), raw(&thing["height"]))),
            is_player: thing["player"] == true,
            fired_by_player: thing["owner"] == "player",
            corpse: thing["corpse"] == true,
            straddles: true,
            flags: flags(&thing["flags"]).collect(),
            timer: thing["state_tics"]
                .as_i64()
                .filter(|&tics| tics > 0)
                .map(|tics| (tics + frames_to_come) as u32),
            ..staged(thing)
        };
        let subject = level.stage(subject_kind.id, &staged_subject).ok_or("tic 0: the map has no player")?;
        let mut listener = None;
        if let Some(thing) = case.get("listener") {
            let kind = kind(rules, &thing["type"])?;
            let flags = flags(&thing["add_flags"]).collect();
            listener =
                level.stage(kind.id, &Staged { flags, timer: Some(kind.look_period), ..staged(thing) });
        }
        if let Some(weapon) = case["weapon"].as_str() {
            // Hexen's weapons are named by slot. A morphed player already holds its only one.
            let by_class = format!("{}-{weapon}", subject_kind.name.trim_start_matches("player-"));
            let name = [weapon, &by_class].into_iter().find(|name| rules.info().weapon(name).is_some());
            if subject_kind.name.starts_with("player") {
                let name = name.ok_or(format!("tic 0: there is no weapon {weapon}"))?;
                level.act(&Action::Weapon(name.into()), &mut log);
            }
        }
        Ok(Self { case, map, level, log, subject, listener })
    }

    fn alerted(&self) -> Value {
        self.map
            .sector_ids()
            .filter(|&sector| self.level.heard(sector).is_some())
            .map(|sector| sector.0)
            .collect()
    }

    /// The values that the recordings report whenever they change.
    fn watched(&self) -> [(&'static str, Value); 4] {
        let line = self.case["line"].as_u64().and_then(|line| self.level.line(LineId(line as u32)));
        [
            ("line_special", json!(line.map(|line| line.special))),
            ("impassable", json!(line.map(|line| line.impassable))),
            ("health", json!(self.level.thing(self.subject).map(|thing| thing.health))),
            ("alerted", self.alerted()),
        ]
    }

    /// Runs a tic, and returns its events in the recordings' words.
    fn tic(&mut self, tic: i64) -> BTreeSet<String> {
        let input = &self.case["input"];
        let [forward_move, side_move] =
            ["forward", "side"].map(|field| int(&input[field]).try_into().unwrap());
        self.level.set_command(TicCommand {
            forward_move,
            side_move,
            attack: input["fire_on_tic"] == tic,
            ..TicCommand::default()
        });
        let (before, was_in_play) = (self.watched(), self.level.thing(self.subject).is_some());
        self.level.tic(&mut self.log);
        let fresh = std::mem::take(&mut self.log.fresh);
        let mut events: BTreeSet<_> = fresh.iter().flat_map(|event| self.words_for(event)).collect();
        let changes =
            self.watched().into_iter().zip(before).filter(|(now, before)| now != before && !now.1.is_null());
        events.extend(changes.map(|((name, value), _)| format!("{name} {value}")));
        if was_in_play && self.level.thing(self.subject).is_none() {
            events.insert("exploded".into());
        }
        events
    }

    fn words_for(&self, event: &Event) -> Vec<String> {
        let is_subject = event.subject.thing == Some(self.subject);
        let (fired, wasted) = match event.what {
            // The recorder saw a press by the engine's firing routine, which the beak alone goes around.
            What::Attack { .. } if self.level.weapon().name == "chicken-beak" => return Vec::new(),
            // The recordings list the actions that the engine called. Hexen checks the side before it calls the
            // teleport, so it lists none; the other games check inside the call.
            What::LineRefused { why: Refusal::WrongSide, .. }
                if self.map[event.subject.line.unwrap()].activation.is_some() =>
            {
                return Vec::new();
            }
            What::Attack { .. } => return vec!["attack".into()],
            What::Impact { .. } if is_subject => return vec!["exploded".into()],
            What::Teleported { .. } if is_subject => return vec!["teleported".into()],
            What::LineFired { .. } => (true, false),
            // These come after the thing was let in, so the engine did try the action.
            What::LineRefused {
                why:
                    Refusal::Busy
                    | Refusal::NoSector
                    | Refusal::WrongSide
                    | Refusal::MissilesNeverTeleport
                    | Refusal::NoDestination
                    | Refusal::DestinationOccupied,
                ..
            } => (false, self.map[event.subject.line.unwrap()].activation.is_none()),
            _ => return Vec::new(),
        };
        let special = self.level.rules().special(&self.map[event.subject.line.unwrap()]).unwrap();
        let action = match special.effect {
            Effect::Move(motion) if motion.mover != MoverKind::Ceiling => Some(motion.mover.label()),
            Effect::Teleport(_) => Some("teleport"),
            _ => None,
        };
        let switch =
            (matches!(special.trigger, Trigger::Gun | Trigger::Use) && (fired || wasted)).then_some("switch");
        action.into_iter().chain(switch).map(|action| format!("action \"{action}\"")).collect()
    }

    /// The events recorded for a tic.
    fn recorded(&self, tic: i64) -> BTreeSet<String> {
        let events = list(&self.case["events"]).iter().filter(|event| event[0] == tic);
        let words = events.map(|event| match (text(&event[1]), &event[2]) {
            // Whether a missile leaves an explosion behind is animation, which no table records.
            ("removed", _) => "exploded".into(),
            ("line_flags", flags) => format!("impassable {}", int(flags) & 1 == 1),
            (name, Value::Null) => name.into(),
            (name, value) => format!("{name} {value}"),
        });
        words.collect()
    }
}

fn check(case: &Value, map: Map, rules: RuleSet) -> Result<(), String> {
    let mut run = Run::new(case, map, rules)?;
    let thing = run.level.thing(run.subject).unwrap();
    same(0, "the sector", i64::from(thing.sector.0), int(&case["thing"]["sector"]))?;
    let target = case["target_sector"].as_u64().map(|sector| SectorId(sector as u32));
    let planes = |run: &Run| target.map(|sector| run.level.heights()[sector.index()]);
    // There the alert's tic depends on weapon animation, so only the end is compared.
    let compares_alerts = !text(&case["id"]).starts_with("shoot-wall");
    let (mut last, mut woke) = (0, None);
    while last < int(&case["tics"]) && woke.is_none() {
        last += 1;
        let before = planes(&run);
        let (mut events, mut recorded) = (run.tic(last), run.recorded(last));
        if let Some(wanted) = case["trace"].get(last as usize - 1) {
            same(last, "the thing", run.level.thing(run.subject).map(row), Some(ints(wanted)))?;
        }
        for events in [&mut events, &mut recorded] {
            events.retain(|event| compares_alerts || !event.starts_with("alerted"));
        }
        same(last, "what happened", events, recorded)?;
        let moved = planes(&run).filter(|&now| Some(now) != before);
        let got = moved.map(|now| vec![last, now.floor.0.into(), now.ceiling.0.into()]);
        same(last, "the planes", got, list(&case["planes"]).iter().find(|row| row[0] == last).map(ints))?;
        let listener = run.listener.and_then(|id| run.level.thing(id));
        woke = listener.filter(|listener| listener.activity != Activity::Idle).map(|_| last);
    }
    same(last, "when the listener woke", woke, case["woke_tic"].as_i64())?;
    let [special, _, _, alerted] = run.watched();
    for (field, got) in [("line_special_after", special.1), ("alerted_after", alerted.1)] {
        case.get(field).map_or(Ok(()), |recorded| same(last, field, &got, recorded))?;
    }
    Ok(())
}

fn sweep(case: &Value, map: &Map, rules: RuleSet) -> Result<(), String> {
    for (outcome, values) in case["outcomes"].as_object().into_iter().flatten() {
        for value in list(values) {
            let (mut case, mut map) = (case.clone(), map.clone());
            let line = LineId(int(&case["line"]) as u32);
            match text(&case["vary"]) {
                "line_special" => map[line].special = int(value) as i32,
                "thing.type" => case["thing"]["type"] = value.clone(),
                other => return Err(format!("tic 0: a sweep over {other} is unknown")),
            }
            let mut run = Run::new(&case, map, rules)?;
            let tics = int(&case["tics"]);
            let events: BTreeSet<_> = (1..=tics).flat_map(|tic| run.tic(tic)).collect();
            let mut got: BTreeSet<_> = events.iter().filter_map(|event| outcome_word(event)).collect();
            if outcome.ends_with("blown") {
                let blown = run.level.thing(run.subject).is_some_and(|thing| thing.momentum.y != Fixed::ZERO);
                got = [if blown { "blown" } else { "not blown" }].into();
            }
            let recorded = outcome.split('+').filter(|&word| word != "nothing").collect();
            same(tics, &format!("the outcome for {value}"), got, recorded)?;
        }
    }
    Ok(())
}

fn outcome_word(event: &str) -> Option<&str> {
    match event {
        "teleported" => Some(event),
        "line_special 0" => Some("used-up"),
        "impassable false" => Some("unblocked"),
        _ => event.strip_prefix("action ").map(|action| action.trim_matches('"')),
    }
}
