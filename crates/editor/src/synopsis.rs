//! What is in a scenario, in a few words that tell it from another.

use std::cmp::Reverse;

use noisebox_rules::{Category, Mover, movers};
use noisebox_scenario::Scenario;

use crate::lack::listed;

/// How many kinds of thing are named.
const MOST_KINDS: usize = 3;

/// As in "2 imps, 1 emitter, 1 door and 3 rooms".
pub fn synopsis(scenario: &Scenario) -> String {
    let (map, info) = (&scenario.map, scenario.info());
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for kind in map.things.iter().map(|thing| info.kind_or_inert(&thing.kind)) {
        if matches!(kind.category, Category::Pickup | Category::Key | Category::Start | Category::Player) {
            continue;
        }
        match counts.iter_mut().find(|(label, _)| *label == kind.label) {
            Some((_, count)) => *count += 1,
            None => counts.push((kind.label, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.truncate(MOST_KINDS);
    let movers = movers(map, scenario.rules_in_force());
    let count = |kind: Option<Mover>| movers.iter().filter(|&&mover| mover == kind).count();
    counts.extend([
        ("door", count(Some(Mover::Door))),
        ("lift", count(Some(Mover::Lift))),
        ("room", count(None)),
    ]);
    let words = |&(noun, count): &(&str, usize)| match (count, noun.strip_suffix("man")) {
        (0, _) => None,
        (1, _) => Some(format!("1 {noun}")),
        (_, Some(stem)) => Some(format!("{count} {stem}men")),
        _ => Some(format!("{count} {noun}{}", if noun.ends_with(['s', 'h', 'x']) { "es" } else { "s" })),
    };
    let parts: Vec<_> = counts.iter().filter_map(words).collect();
    if parts.is_empty() { "An empty map".into() } else { listed(&parts, "and") }
}
