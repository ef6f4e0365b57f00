//! `why` without a shot: what the app's inspector says about a thing.

use noisebox_analysis::explain::{Answer, Explainer, Note};
use noisebox_events::{EventId, capitalised};
use noisebox_map::{ThingId, Time};
use noisebox_world::Timeline;
use serde_json::json;

use crate::arguments::Source;
use crate::output::{Outcome, Output, mark_if_uncertain, printable, refuse};

pub fn thing(out: &mut Output, source: &Source, thing: u32, time: Time) -> Outcome {
    let (mut timeline, id) = (Timeline::of(source.scenario(out)?.into())?, ThingId(thing));
    timeline.seek(time);
    let world = timeline.world();
    let answer = match Explainer::new(world.scenario().clone()).thing(&timeline, id) {
        Some(answer) => answer,
        None if world.level().thing(id).is_none() => {
            return refuse(format!("there is no thing {id} at {time} s"));
        }
        None => Answer {
            question: "What has it done?".into(),
            notes: vec![Note::from("It does not listen, and nothing has moved it.".to_owned())],
            ..Answer::default()
        },
    };
    let Answer { question, notes, chain, forecasts, freed_by, .. } = answer;
    let causes = chain.into_iter().filter_map(|id| timeline.event(EventId(id)));
    if out.wants_json {
        let causes: Vec<_> = causes.cloned().map(crate::run::Row::from).collect();
        let forecasts: Vec<_> = forecasts
            .iter()
            .map(|forecast| json!({ "title": forecast.title, "steps": forecast.steps }))
            .collect();
        let mut answer = json!({
            "question": question,
            "notes": notes,
            "events": causes,
            "forecasts": forecasts,
            "freed_by": freed_by,
        });
        mark_if_uncertain(&mut answer, &notes);
        return out.json(&answer);
    }
    writeln!(out, "{} at {time} s. {question}", printable(&capitalised(world.title_of(id))))?;
    notes.iter().try_for_each(|note| writeln!(out, "{}", printable(&note.message)))?;
    for event in causes {
        writeln!(out, "{:8.3} s  {}", event.time.seconds(), printable(&event.describe()))?;
    }
    for forecast in forecasts {
        writeln!(out, "{}:", forecast.title)?;
        for step in forecast.steps {
            writeln!(
                out,
                "  after {:7.3} s {:>13}  {}",
                step.seconds,
                format!("({} tics)", step.tics),
                printable(&step.message)
            )?;
        }
    }
    Ok(())
}
