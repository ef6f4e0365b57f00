//! Tic-by-tic traces of things, sectors and lines.

use std::path::Path;

use noisebox_doom::{Level, Staged, TicCommand};
use noisebox_events::{Log, What};
use noisebox_map::{LineId, Map, SectorId, ThingId};
use noisebox_rules::{ActorFlag, RuleSet};
use noisebox_scenario::Action;
use noisebox_wad::Game;
use serde_json::Value;

use crate::report::Report;
use crate::stage::*;

pub fn replay_file(path: &Path, file: &Value, nodes: Nodes, report: &mut Report) {
    let wad = open_wad(&path.with_file_name(text(&file["wad"])));
    for case in list(&file["cases"]) {
        let map = load(&wad, text(&case["map"]), Game::Boom, nodes);
        let outcome = list(&case["results"]).iter().try_for_each(|result| {
            list(&result["rules"]).iter().try_for_each(|rules| {
                replay(case, &result["trace"], &map, rule_set(rules))
                    .map_err(|why| format!("{why} under {rules}"))
            })
        });
        report.case(text(&case["id"]), outcome);
    }
}

fn stage(level: &mut Level, rules: RuleSet, actor: &Value) -> Result<Option<ThingId>, String> {
    if actor["kind"] == "map_thing" {
        return Ok(Some(ThingId(int(&actor["index"]) as u32)));
    }
    let staged = Staged {
        is_player: actor["kind"] == "player",
        timer: actor["first_look"].as_u64().map(|tics| tics as u32),
        flags: (actor["ambush"] == true).then_some(ActorFlag::Ambush).into_iter().collect(),
        ..staged(actor)
    };
    Ok(level.stage(kind(rules, &actor["kind"])?.id, &staged))
}

/// The row in force at a tic, without its own tic.
fn row_at(rows: &Value, tic: i64) -> Option<Vec<i64>> {
    list(rows).iter().rfind(|row| int(&row[0]) <= tic).map(|row| ints(row)[1..].to_vec())
}

fn marks(level: &Level) -> Vec<i64> {
    let mark = |sector| level.heard(SectorId::new(sector)).map_or(0, |heard| heard.mark.into());
    (0..level.heights().len()).map(mark).collect()
}

fn replay(case: &Value, trace: &Value, map: &Map, rules: RuleSet) -> Result<(), String> {
    let (mut level, mut log) = (start(map.clone(), rules, 4), Log::default());
    level.freeze();
    let (actors, last) = (list(&case["actors"]), int(&case["tics"]));
    let mut ids = vec![None; actors.len()];
    let mut floods = list(&trace["floods"]).iter();
    let mut history = Vec::new();
    for tic in 0..=last {
        for (id, actor) in ids.iter_mut().zip(actors).filter(|(_, actor)| int(&actor["tic"]) == tic) {
            *id = stage(&mut level, rules, actor)?;
        }
        for event in list(&case["events"]).iter().filter(|event| int(&event["tic"]) == tic) {
            apply(event, &mut level, &mut log)?;
            if let Some(flood) = (event["do"] == "alert").then(|| floods.next()).flatten() {
                let source = level.player().map(|player| i64::from(player.sector.0));
                same(tic, "the flood's source", source, flood["source_sector"].as_i64())?;
                same(tic, "the flood", marks(&level), ints(&flood["marks"]))?;
            }
        }
        log.fresh.clear();
        if tic > 0 {
            level.tic(&mut log);
        }
        history.extend(log.fresh.drain(..).map(|event| (tic, event)));
        compare_state(tic, &level, &ids, trace)?;
    }
    for (number, (id, recorded)) in ids.iter().zip(list(&trace["actors"])).enumerate() {
        let first =
            |name| history.iter().find(|(_, event)| event.subject.thing == *id && event.what.name() == name);
        for (name, field) in [("impact", "exploded"), ("woke", "woke")] {
            let (got, wanted) = (first(name).map(|found| found.0), recorded[field].as_i64());
            let tic = got.into_iter().chain(wanted).min().unwrap_or(last);
            same(tic, &format!("when actor {number} {field}"), got, wanted)?;
        }
        if let Some(thing) = id.and_then(|id| level.thing(id)) {
            same(
                last,
                &format!("actor {number}'s angle"),
                thing.angle.0,
                int(&recorded["final_angle"]) as u32,
            )?;
        }
    }
    if trace["alert_tics"].is_null() && trace["shot_tics"].is_null() {
        return Ok(());
    }
    let tics_of = |wanted: fn(&What) -> bool| -> Vec<i64> {
        history.iter().filter(|(_, event)| wanted(&event.what)).map(|found| found.0).collect()
    };
    let alerts = tics_of(|what| matches!(what, What::Alert { .. }));
    let shots = tics_of(|what| matches!(what, What::Shot { .. } | What::Launched { .. }));
    // The chainsaw reads the button every fourth tic, in a phase set by how long it took to raise.
    let first_recorded = trace["alert_tics"][0].as_i64().filter(|_| level.weapon().name == "chainsaw");
    let lag = first_recorded.zip(alerts.first()).map_or(0, |(recorded, got)| (recorded - got).clamp(-3, 3));
    for (field, got) in [("alert_tics", alerts), ("shot_tics", shots)] {
        let in_both_runs = |tic: &i64| *tic <= last + lag.min(0);
        let got: Vec<_> = got.iter().map(|tic| tic + lag).filter(in_both_runs).collect();
        let recorded: Vec<_> = ints(&trace[field]).into_iter().filter(in_both_runs).collect();
        let tic = got.iter().zip(&recorded).find(|(a, b)| a != b).map_or(last, |(a, b)| *a.min(b));
        same(tic, field, got, recorded)?;
    }
    Ok(())
}

fn apply(event: &Value, level: &mut Level, log: &mut Log) -> Result<(), String> {
    let number = |field| int(&event[field]) as i32;
    match text(&event["do"]) {
        "input" => level.set_command(TicCommand {
            forward_move: number("forward").try_into().unwrap(),
            side_move: number("side").try_into().unwrap(),
            angle_turn: number("turn").try_into().unwrap(),
            attack: event["fire"] == true,
            use_lines: event["use"] == true,
            ..TicCommand::default()
        }),
        "alert" => level.alert_from_player(log),
        "select_weapon" => level.act(&Action::Weapon(text(&event["weapon"]).into()), log),
        other => return Err(format!("tic {}: the event \"{other}\" is unknown", event["tic"])),
    }
    Ok(())
}

fn compare_state(tic: i64, level: &Level, ids: &[Option<ThingId>], trace: &Value) -> Result<(), String> {
    for (number, (id, recorded)) in ids.iter().zip(list(&trace["actors"])).enumerate() {
        let got = id.and_then(|id| level.thing(id)).map(row);
        same(tic, &format!("actor {number}"), got, row_at(&recorded["rows"], tic))?;
    }
    for (number, rows) in trace["sectors"].as_object().into_iter().flatten() {
        let sector = SectorId(number.parse().unwrap());
        let heights = level.heights()[sector.index()];
        let got =
            vec![heights.floor.0.into(), heights.ceiling.0.into(), level.heard(sector).is_some().into()];
        same(tic, &format!("sector {number}"), Some(got), row_at(rows, tic))?;
    }
    for (number, rows) in trace["lines"].as_object().into_iter().flatten() {
        let got = level.line(LineId(number.parse().unwrap())).map(|line| vec![line.special.into()]);
        same(tic, &format!("line {number}'s type"), got, row_at(rows, tic))?;
    }
    Ok(())
}
