//! `check`: what is wrong with a map.

use std::process::ExitCode;

use serde_json::json;

use crate::arguments::Source;
use crate::output::{Outcome, Output, list, printable};

pub fn check(out: &mut Output, source: &Source) -> Outcome {
    let scenario = source.scenario(out)?;
    let findings = noisebox_analysis::check::check(&scenario, source.skill);
    if !findings.is_empty() {
        out.status = ExitCode::FAILURE;
    }
    if out.wants_json {
        return out.json(&json!({ "findings": findings }));
    }
    for finding in &findings {
        writeln!(out, "{}: {}", finding.kind.name(), finding.message)?;
        if finding.things.len() > 1 {
            writeln!(out, "  things {}", list(&finding.things))?;
        }
    }
    let name = if scenario.map.name.is_empty() { "the map".into() } else { printable(&scenario.map.name) };
    let plural = if findings.len() == 1 { "" } else { "s" };
    writeln!(out, "{} finding{plural} in {name} under {}.", findings.len(), scenario.rules.label())
}
