//! `check`: what is wrong with a map, or with every map of a file.

use std::process::ExitCode;

use noisebox_analysis::check::Report;
use noisebox_demo::Load;
use noisebox_wad::File;
use noisebox_world::Scenario;
use serde_json::{Value, json};

use crate::arguments::Source;
use crate::input::Input;
use crate::output::{Failure, Outcome, Output, list, mark_if_uncertain, print_diagnostic, printable, refuse};

pub fn check(out: &mut Output, source: &Source, all: bool) -> Outcome {
    let input = Input::open(&source.file)?;
    let names: Vec<_> = match &input {
        Input::Maps(file) if source.map.is_none() => file.maps().into_iter().map(|map| map.name).collect(),
        _ => Vec::new(),
    };
    if let (true, Input::Maps(file)) = (all, &input) {
        return check_all(out, source, file, &names);
    }
    let scenario = source.scenario_from(input, out)?;
    let report = report(out, source, &scenario);
    let others = names.get(1..).unwrap_or_default();
    let more = match others {
        [] => None,
        [only] => Some(format!("The file has another map, {only}. Check it with --map, or both with --all.")),
        _ => Some(format!(
            "The file has {} other maps. Check one with --map, or every one with --all.",
            others.len()
        )),
    };
    if !out.wants_json {
        print(out, &scenario, &report)?;
        return more.map_or(Ok(()), |more| writeln!(out, "{}", printable(&more)));
    }
    let mut answer = json!({ "findings": report.findings });
    mark_if_uncertain(&mut answer, &report.notes);
    if all {
        answer["findings"] = of_map(&scenario.map.name, answer["findings"].take()).into();
        answer["maps"] = json!([{ "name": scenario.map.name, "rules": scenario.rules.name() }]);
    } else if !others.is_empty() {
        answer["other_maps"] = json!(others);
    }
    out.notes.extend(report.notes);
    out.notes.extend(more);
    out.json(&answer)
}

fn report(out: &mut Output, source: &Source, scenario: &Scenario) -> Report {
    let report = noisebox_analysis::check::check(scenario, source.skill);
    if !report.findings.is_empty() {
        out.status = ExitCode::FAILURE;
    }
    report
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn print(out: &mut Output, scenario: &Scenario, Report { findings, notes }: &Report) -> Outcome {
    for finding in findings {
        writeln!(out, "{}: {}", finding.kind.name(), finding.message)?;
        if finding.things.len() > 1 {
            writeln!(out, "  things {}", list(&finding.things))?;
        }
    }
    notes.iter().try_for_each(|note| writeln!(out, "note: {}", printable(&note.message)))?;
    let name = if scenario.map.name.is_empty() { "the map".into() } else { printable(&scenario.map.name) };
    writeln!(out, "{} in {name} under {}.", counted(findings.len(), "finding"), scenario.rules.label())
}

/// The objects of a JSON list, each with the name of its map.
fn of_map(name: &str, list: Value) -> Vec<Value> {
    let Value::Array(mut items) = list else { return Vec::new() };
    items.iter_mut().for_each(|item| item["map"] = json!(name));
    items
}

/// A map that cannot be read does not keep the others from being checked.
fn check_all(out: &mut Output, source: &Source, file: &File, names: &[String]) -> Outcome {
    let mut answer = json!({});
    let (mut findings, mut notes, mut maps, mut unread) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (name, number) in names.iter().zip(1..) {
        print_diagnostic("checking", &format!("{name} ({number} of {})", names.len()));
        let one = Source { map: Some(name.clone()), ..source.clone() };
        let scenario = match one.import(file, &Load { files: vec![file], ..Load::default() }, out) {
            Err(Failure::Refusal(cause)) => {
                print_diagnostic("error", &cause);
                maps.push(json!({ "name": name, "error": cause }));
                unread.push(name);
                continue;
            }
            imported => imported?,
        };
        let report = report(out, source, &scenario);
        maps.push(json!({ "name": name, "rules": scenario.rules.name() }));
        findings.extend(of_map(name, json!(report.findings)));
        if out.wants_json {
            mark_if_uncertain(&mut answer, &report.notes);
            notes.extend(of_map(name, json!([out.notes.take(), report.notes].concat())));
        } else {
            print(out, &scenario, &report)?;
            out.flush()?;
        }
    }
    if out.wants_json {
        (answer["findings"], answer["notes"], answer["maps"]) = (findings.into(), notes.into(), maps.into());
        out.json(&answer)?;
    } else {
        writeln!(
            out,
            "{} in {}.",
            counted(findings.len(), "finding"),
            counted(names.len() - unread.len(), "map")
        )?;
    }
    out.flush()?;
    if unread.is_empty() {
        Ok(())
    } else {
        refuse(format!("these maps could not be read: {}", list(&unread)))
    }
}
