//! `run`: events are printed as they happen, so a long run needs no more memory than a short one.

use noisebox_events::Details;
use noisebox_map::{LineId, Point, SectorId, ThingId, Time};
use noisebox_world::{Event, World};
use serde::Serialize;

use crate::arguments::Source;
use crate::output::{Outcome, Output, printable};

#[derive(Serialize)]
struct Row {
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

pub fn run(out: &mut Output, source: &Source, end: Time) -> Outcome {
    let mut world = World::new(source.scenario(out)?.into())?;
    if out.wants_json {
        write!(out, "{{\"events\":[")?;
    }
    let mut separator = "";
    loop {
        for row in world.take_events().map(Row::from) {
            if out.wants_json {
                write!(out, "{separator}\n{}", serde_json::to_string(&row)?)?;
                separator = ",";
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
    let digest = world.digest();
    if out.wants_json {
        writeln!(out, "\n],\"digest\":\"{digest}\"}}")
    } else {
        writeln!(out, "digest {digest}")
    }
}
