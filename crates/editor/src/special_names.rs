//! What map editors call Hexen's and ZDoom's specials and their arguments.

/// A row of `special_names.txt`: the number and name, then after each comma an argument, with `=` and its usual value.
#[derive(Clone, Copy)]
pub(crate) struct NamedSpecial {
    pub number: i32,
    pub name: &'static str,
    /// Whether Hexen itself has it.
    pub is_hexens: bool,
    arguments: &'static str,
}

impl NamedSpecial {
    pub fn all() -> impl Iterator<Item = Self> {
        include_str!("special_names.txt").lines().filter_map(|row| {
            let (number, rest) = row.split_once(' ')?;
            let (name, arguments) = rest.split_once(", ").unwrap_or((rest, ""));
            let number = number.parse().ok()?;
            let is_hexens =
                matches!(number, 10..=13 | 20..=25 | 28 | 35 | 36 | 40..=45 | 60..=71 | 74 | 75 | 95 | 96);
            Some(Self { number, name, is_hexens, arguments })
        })
    }

    pub fn numbered(number: i32) -> Option<Self> {
        Self::all().find(|special| special.number == number)
    }

    /// Each argument's label and usual value. One that is not used has no label.
    pub fn arguments(self) -> impl Iterator<Item = (&'static str, i32)> {
        self.arguments.split_terminator(", ").map(|argument| {
            let (label, value) = argument.split_once('=').unwrap_or((argument, ""));
            (label.trim_start_matches('-'), value.parse().unwrap_or(0))
        })
    }

    pub fn defaults(self) -> [i32; 5] {
        std::array::from_fn(|place| self.arguments().nth(place).map_or(0, |argument| argument.1))
    }

    pub fn starts_with_tag(self) -> bool {
        self.arguments.starts_with("Tag")
    }
}
