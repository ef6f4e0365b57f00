//! The longest piece of work in a scenario, which is the longest that it can block a page. See docs/limits.md.

use std::error::Error;
use std::time::{Duration, Instant};

use noisebox_map::Time;
use noisebox_world::{Scenario, Session};

/// How long it is played for, in wall-clock time.
const RUN_TIME: Duration = Duration::from_secs(20);

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a scenario")?)?;
    let mut session = Session::new(Scenario::read(&text)?.into())?;
    let (start, mut pieces) = (Instant::now(), Vec::new());
    while start.elapsed() < RUN_TIME {
        let before = Instant::now();
        let has_ended = session.advance_toward(Time::MAX);
        pieces.push((before.elapsed(), session.now()));
        if has_ended {
            break;
        }
    }
    pieces.sort();
    println!("{} s played in {} pieces; the longest:", session.now(), pieces.len());
    pieces.iter().rev().take(5).for_each(|(length, time)| println!("{length:8.1?} at {time} s"));
    Ok(())
}
