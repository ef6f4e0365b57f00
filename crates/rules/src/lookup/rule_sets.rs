//! From a game's name to its tables.

use std::sync::{Arc, OnceLock};

use noisebox_map::Map;

use crate::games::Port;
use crate::{GameInfo, RuleSet, Rules, table};

/// A value for each game and port, made on first use.
type Cache<T> = [[OnceLock<T>; Port::ALL.len()]; RuleSet::ALL.len()];

impl RuleSet {
    /// The game's own rules. Where there is a map, use [`Self::rules_for`].
    #[doc(hidden)]
    pub fn rules(self) -> &'static Rules {
        self.rules_in(Port::usual(self))
    }

    /// The rules that a map is played by. A map in one of ZDoom's formats brings ZDoom's specials to any game.
    #[doc(hidden)]
    pub fn rules_for(self, map: &Map) -> &'static Rules {
        self.rules_in(Port::of(map, self))
    }

    fn rules_in(self, port: Port) -> &'static Rules {
        static RULES: Cache<Box<Rules>> = [const { [const { OnceLock::new() }; _] }; _];
        RULES[self as usize][port as usize].get_or_init(|| Box::new(port.rules(self)))
    }

    /// The game's unpatched tables, which are read on first use.
    #[doc(hidden)]
    pub fn info(self) -> &'static Arc<GameInfo> {
        self.info_in(Port::usual(self))
    }

    /// As [`Self::info`], with the rules of [`Self::rules_for`].
    #[doc(hidden)]
    pub fn info_for(self, map: &Map) -> &'static Arc<GameInfo> {
        self.info_in(Port::of(map, self))
    }

    fn info_in(self, port: Port) -> &'static Arc<GameInfo> {
        static INFO: Cache<Arc<GameInfo>> = [const { [const { OnceLock::new() }; _] }; _];
        INFO[self as usize][port as usize].get_or_init(|| Arc::new(GameInfo::read(*self.rules_in(port))))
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
