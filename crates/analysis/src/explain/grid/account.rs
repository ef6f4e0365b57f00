//! One sound's level at one listener, as a sum: its volume, less each loss on the way.

use noisebox_acoustics::{Course, Loudness, Meter};
use noisebox_events::EarState;
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_world::World;

use super::names::OWN_BODY;
use super::{noise_height, question};
use crate::explain::{Answer, Explainer, Note, SoundLoss, SoundRoute};

/// What a sound alone comes to at a listener, with the doors and bodies standing still.
#[derive(Clone)]
pub(super) struct Account {
    /// In thousandths, as are the terms.
    volume: i32,
    /// Each gain or loss, with the words that follow its number.
    terms: Vec<(i32, String)>,
    route: Option<SoundRoute>,
    remarks: Vec<String>,
    /// Its peak is this sound's.
    pub meter: Meter,
}

/// Rounded down, so that a level just short of a threshold does not seem to reach it.
fn tenths(thousandths: i32) -> i32 {
    thousandths.div_euclid(100)
}

fn number(tenths: i32) -> String {
    (f64::from(tenths.abs()) / 10.0).to_string()
}

impl Account {
    pub fn level(&self) -> i32 {
        self.volume + self.terms.iter().map(|term| term.0).sum::<i32>()
    }

    /// Adds the term that brings the sum to a level.
    pub fn reach(&mut self, level: i32, words: &str) {
        self.terms.push((level - self.level(), words.into()));
    }

    /// "Volume 15, less 9 of air, less 4 for the wooden door: 2, and it needs 3". Each number is the change in the rounded
    /// sum, so that they add up as they are written.
    fn sum(&self, heard: bool) -> String {
        let (mut text, mut level) = (number(tenths(self.volume)), self.volume);
        for (change, words) in &self.terms {
            let shown = tenths(level + change) - tenths(level);
            level += change;
            if shown != 0 {
                text += &format!(", {} {} {words}", if shown < 0 { "less" } else { "plus" }, number(shown));
            }
        }
        let needs = self.meter.needs.map_or("but it is deaf".into(), |needs| {
            let needs = tenths(libm::round(needs * 1000.0) as i32 + 99);
            format!("and it needs {}", number(if heard { needs.min(tenths(level)) } else { needs }))
        });
        format!("Volume {text}: {}, {needs}.", number(tenths(level)))
    }

    pub fn answer(&self, opening: &str, heard: bool) -> Answer {
        let Meter { protection, ears, .. } = self.meter;
        let first = Note::new(format!("{opening} {}", self.sum(heard)));
        let mut answer = Answer::new(question(heard), first);
        answer.notes.extend(self.remarks.iter().map(Note::new));
        let protected = format!("Its ear protection takes {protection}% off every level, so it needs more.");
        answer.notes.extend((protection > 0).then(|| Note::new(protected)));
        let harm = match ears {
            EarState::Normal => None,
            EarState::Dulled => Some("Loud sound has dulled its hearing, so it needs more."),
            EarState::Deaf => Some("Loud sound has deafened it for a while."),
            EarState::Burst => Some("Loud sound has burst its eardrums."),
        };
        answer.notes.extend(harm.map(Note::new));
        Answer { sound_route: self.route.clone(), ..answer }
    }
}

impl Explainer {
    /// Why a listener would hear a noise made now, or why not. `None` if the thing does not hear by the grid, or
    /// the place has no open square.
    pub fn preview_noise(
        &mut self,
        world: &World,
        at: Point,
        loudness: impl Into<Loudness>,
        thing: ThingId,
    ) -> Option<Answer> {
        let account = self.account(world, at, noise_height(world, at)?, loudness.into(), thing)?;
        let heard = account.meter.peak.is_some_and(|peak| peak.heard);
        let opening = format!("It would {}hear a noise here.", if heard { "" } else { "not " });
        let answer = account.answer(&opening, heard);
        Some(if heard { Answer { question: "Why would it hear?".into(), ..answer } } else { answer })
    }

    pub(super) fn account(
        &mut self,
        world: &World,
        at: Point,
        z: Fixed,
        loudness: Loudness,
        thing: ThingId,
    ) -> Option<Account> {
        let (live, preview) = (world.acoustics(), self.preview(world));
        let plan = preview.play(live, at, z, loudness).ok()?;
        let meter = plan.arrivals.iter().find(|arrival| arrival.meter.thing == thing)?.meter;
        let peak = meter.peak.map_or(0, |peak| peak.level.thousandths().into());
        let (course, has_ear) = (preview.course(live, at, z, loudness, thing), preview.has_ear(live, thing));
        let volume = i32::from(loudness.volume.min(20)) * 1000;
        let mut account = Account { volume, terms: Vec::new(), route: None, remarks: Vec::new(), meter };
        match course {
            Some(course) => {
                self.follow(world, &mut account, course, peak > 0);
                account.reach(peak, if peak < account.level() { "for the limit" } else { "of echoes" });
            }
            None => {
                account.reach(peak, "on the way");
                account.remarks.push(match has_ear {
                    true => "The way is left out: it is too long to find.".into(),
                    false => "Its ears are in no open square of the grid, so nothing can reach them.".into(),
                });
            }
        }
        let limit = "The sound is too large to follow to its end here, so more of it may arrive.";
        account.remarks.extend(plan.is_cut_short.then(|| limit.into()));
        Some(account)
    }

    fn follow(&self, world: &World, account: &mut Account, course: Course, arrives: bool) {
        account.terms.push((-course.air, "of air".into()));
        let (mut losses, mut last) = (Vec::new(), None);
        for loss in course.losses {
            let (name, before) = (self.change(world, &loss.change, account.meter.thing), account.level());
            let all = if loss.is_fatal && !arrives { "(all that is left) " } else { "" };
            account.terms.push((-loss.thousandths, format!("{all}for {name}")));
            let shown = tenths(account.level()) - tenths(before);
            let (sign, label) = (if shown > 0 { '+' } else { '−' }, name.trim_start_matches("the "));
            // A wall that takes the little that is left would look weak as a number.
            let text = match loss.is_fatal && !arrives {
                true => format!("{label} stops it"),
                false => format!("{sign}{} {label}", number(shown)),
            };
            // The listener itself is drawn where its own body's share would be written.
            losses.extend((shown != 0 && name != OWN_BODY).then_some(SoundLoss { at: loss.at, text }));
            last = loss.is_fatal.then_some(name);
        }
        let end = course.end.filter(|_| !arrives);
        if let Some(end) = end {
            let remark = last.map(|name| format!("{name} stops what is left of it.")).unwrap_or_else(|| {
                losses.push(SoundLoss { at: course.points[end], text: "dies away".into() });
                let squares = course.squares_short + 1;
                let plural = if squares == 1 { "" } else { "s" };
                format!("It dies away {squares} square{plural} short: it is too quiet to travel so far.")
            });
            account.remarks.push(remark);
        }
        let square = f64::from(world.acoustics().frame().square);
        if let [first, corners @ .., last] = &course.points[..]
            && arrives
            && corners.iter().any(|corner| corner.distance_to_segment([*first, *last]) > 3.0 * square)
        {
            let round = "It goes round what is in its way. Sound bends round corners, and a short detour costs it nothing. \
                         To stop it, leave no gap.";
            account.remarks.push(round.into());
        }
        account.route =
            Some(SoundRoute { points: course.points, losses, arrives, end: end.map(|end| end as u32) });
    }
}
