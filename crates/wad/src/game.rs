//! The games, which give the same bits different meanings.

/// Whose numbering and flags a map uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    Doom,
    /// Boom, MBF and their descendants.
    Boom,
    Heretic,
    Hexen,
    Strife,
    /// Doom's things, with ZDoom's specials in Hexen's format or UDMF.
    Zdoom,
}

impl Game {
    /// The game of a rule set such as `doom-1.9` or `mbf`, in any letter case.
    pub fn of_rules(rules: &str) -> Option<Self> {
        match rules.to_ascii_lowercase().as_str() {
            "doom-1.2" | "doom-1.3" | "doom-1.4" | "doom-1.666" | "doom-1.9" => Some(Self::Doom),
            "boom" | "mbf" | "mbf21" => Some(Self::Boom),
            "zdoom" => Some(Self::Zdoom),
            "heretic" => Some(Self::Heretic),
            "hexen" => Some(Self::Hexen),
            "strife" => Some(Self::Strife),
            _ => None,
        }
    }
}
