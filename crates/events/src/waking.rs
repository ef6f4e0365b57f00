//! Why a monster woke.

/// What woke a monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Waking {
    /// Its sector had a sound target.
    Heard,
    Saw,
    /// It lay in ambush, and saw the sound target.
    AmbushSaw,
    Hurt,
    /// Strife: it saw a stabbing.
    Witnessed,
    /// The level of its grid square.
    Grid,
}

impl Waking {
    /// What follows "woke: ".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Heard => "its sector has a sound target",
            Self::Saw => "it saw its prey",
            Self::AmbushSaw => "it lay in ambush, heard a noise and then saw its source",
            Self::Hurt => "it was hurt",
            Self::Witnessed => "it saw a stabbing",
            Self::Grid => "the sound in its square was loud enough",
        }
    }
}
