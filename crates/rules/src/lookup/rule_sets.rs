//! From a game's name to its tables.

use std::sync::{Arc, OnceLock};

use crate::{GameInfo, RuleSet, Rules, games, table};

impl RuleSet {
    #[doc(hidden)]
    pub fn rules(self) -> &'static Rules {
        &games::GAMES[self as usize]
    }

    /// The game's unpatched tables, which are read on first use.
    #[doc(hidden)]
    pub fn info(self) -> &'static Arc<GameInfo> {
        static INFO: [OnceLock<Arc<GameInfo>>; RuleSet::ALL.len()] = [const { OnceLock::new() }; _];
        INFO[self as usize].get_or_init(|| Arc::new(GameInfo::read(*self.rules())))
    }

    /// What files and the command line call it, such as `doom-1.9`.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// What people call it, such as "Doom 1.9".
    pub fn label(self) -> &'static str {
        self.rules().label
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| table::same_name(name, set.name()))
    }
}
