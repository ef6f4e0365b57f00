//! Saying that a game lacks something, and which games have it.

use noisebox_rules::{RuleSet, Rules};
use noisebox_view::Choice;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Lack {
    pub text: String,
    /// The closest game that has it.
    pub game: Option<Choice>,
}

impl Lack {
    /// `what` follows "has no".
    pub fn new(set: RuleSet, what: &str, has: impl Fn(RuleSet) -> bool) -> Self {
        let others: Vec<_> = RuleSet::ALL.into_iter().filter(|&other| has(other)).collect();
        let labels: Vec<_> = others.iter().map(|other| other.label().to_owned()).collect();
        let elsewhere = match labels.len() {
            0 => "Nor has any other game.".to_owned(),
            1 => format!("{} does.", labels[0]),
            _ => format!("{} do.", listed(&labels, "and")),
        };
        let closest = others.into_iter().min_by_key(|&other| (other as usize).abs_diff(set as usize));
        Self {
            text: format!("{} has no {what}. {elsewhere}", set.label()),
            game: closest.map(|game| Choice::new(game.name(), game.label())),
        }
    }

    pub fn of_carriers(rules: &Rules) -> Option<Self> {
        let has = |set: RuleSet| !set.rules().carrier_styles().is_empty();
        rules.carrier_styles().is_empty().then(|| Self::new(rules.set, "carriers", has))
    }
}

/// "a, b and c".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
