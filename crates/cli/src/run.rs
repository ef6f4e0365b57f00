//! `run`: events are printed as they happen, so a long run needs no more memory than a short one.

use noisebox_analysis::explain::play_caveats;
use noisebox_events::Details;
use noisebox_map::{LineId, Point, SectorId, ThingId, Time};
use noisebox_world::{Event, World};
use serde::Serialize;

use crate::arguments::{Beside, Source};
use crate::output::{Outcome, Output, printable};

#[derive(Serialize)]
pub struct Row {
    id: u32,
    time: Time,
    tic: u32,
    kind: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thing: Option<ThingId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<LineId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sector: Option<SectorId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
    #[serde(flatten)]
    details: Details,
}

impl From<Event> for Row {
    fn from(event: Event) -> Self {
        Self {
            id: event.id.0,
            time: event.time,
            tic: event.time.tic(),
            kind: event.what.name(),
            text: event.describe(),
            cause: event.cause.map(|cause| cause.0),
            thing: event.subject.thing,
            line: event.subject.line,
            sector: event.subject.sector,
            at: event.subject.at,
            details: event.details(),
        }
    }
}

/// A demo's maps are played in turn. Each has its own times and event numbers, and the digest is the last one's.
pub fn run(out: &mut Output, source: &Source, beside: &Beside, mut seconds: Option<Time>) -> Outcome {
    let scenarios = beside.scenarios(source, out)?;
    if out.wants_json {
        write!(out, "{{\"events\":[")?;
    }
    let (mut separator, mut digest, count) = ("", String::new(), scenarios.len());
    for (index, scenario) in scenarios.into_iter().enumerate() {
        let length = scenario.demo.as_ref().map_or(Time::ZERO, |demo| demo.length());
        let end = seconds.map_or(length, |left| if index + 1 == count { left } else { left.min(length) });
        if count > 1 && !out.wants_json {
            writeln!(out, "{}", scenario.map.name)?;
        }
        let world = World::new(scenario.into())?;
        out.notes.extend(play_caveats(&world));
        digest = play(out, world, end, &mut separator)?;
        seconds = seconds.map(|left| Time(left.0 - end.0));
        if seconds == Some(Time::ZERO) {
            break;
        }
    }
    if out.wants_json {
        write!(out, "\n],\"digest\":\"{digest}\"")?;
        let notes = out.notes.take();
        if !notes.is_empty() {
            write!(out, ",\"notes\":")?;
            out.json_part(&notes)?;
        }
        writeln!(out, "}}")
    } else {
        writeln!(out, "digest {digest}")
    }
}

/// Prints a world's events up to a time, and returns its digest.
fn play(out: &mut Output, mut world: World, end: Time, separator: &mut &str) -> Outcome<String> {
    loop {
        for row in world.take_events().map(Row::from) {
            if out.wants_json {
                write!(out, "{separator}\n{}", serde_json::to_string(&row)?)?;
                *separator = ",";
            } else {
                let cause = row.cause.map(|cause| format!(" (from #{cause})")).unwrap_or_default();
                let id = format!("#{}", row.id);
                writeln!(
                    out,
                    "{id:>6} {:8.3} s  tic {:<5} {}{cause}",
                    row.time.seconds(),
                    row.tic,
                    printable(&row.text)
                )?;
            }
        }
        world.take_frames().for_each(drop);
        if world.now() == end {
            break;
        }
        world.run_to(end.min(world.now() + Time::TIC));
    }
    Ok(world.digest())
}
