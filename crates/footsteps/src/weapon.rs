//! How fast each weapon lets its holder run.

/// Something to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    pub name: &'static str,
    /// Units a second.
    pub max_speed: f64,
}

macro_rules! weapons {
    ($($speed:literal: $($name:literal)+;)+) => { &[$($(Weapon { name: $name, max_speed: $speed },)+)+] };
}

impl Weapon {
    /// Fastest first.
    pub const ALL: &[Self] = weapons! {
        260.0: "scout";
        250.0: "knife" "usp" "glock" "p228" "deagle" "elite" "five-seven" "grenade" "c4";
        250.0: "mp5" "tmp" "mac10" "ump45";
        245.0: "p90";
        240.0: "aug" "famas" "galil" "xm1014";
        235.0: "sg552";
        230.0: "m4a1" "m3";
        221.0: "ak47";
        220.0: "m249" "scout-zoomed";
        210.0: "awp" "g3sg1" "sg550";
        200.0: "sg552-zoomed";
        150.0: "awp-zoomed" "g3sg1-zoomed" "sg550-zoomed";
    };

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|weapon| weapon.name == name).copied()
    }
}
