//! Which game a map is for. No field says so, so the evidence is weighed.

use std::collections::BTreeSet;

use crustywad::WadKind;
use noisebox_map::{ExtraValue, Line, LineFlag, Map, ThingFlag, ThingKind};

use crate::binary::FLAG_BITS;
use crate::draft::Draft;
use crate::map_lumps::{Format, MapLumps, name_of};
use crate::problem::{Problems, first_few};
use crate::{Error, File, Game, udmf};

/// How many of a WAD's maps are consulted when one alone is inconclusive.
const MAX_SIBLINGS: usize = 40;
/// A stray number or two does not make a map Doom's.
const ENOUGH_CLUES: usize = 3;

/// The game that a map looks made for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    pub game: Game,
    /// `doom-1.9`, `boom`, `mbf`, `mbf21`, `heretic`, `hexen` or `strife`.
    pub rules: &'static str,
    /// The evidence, as a sentence.
    pub why: String,
}

impl Guess {
    fn new(rules: &'static str, why: impl Into<String>) -> Self {
        Self { game: Game::of_rules(rules).unwrap_or(Game::Doom), rules, why: why.into() }
    }
}

/// The distinct numbers and names that one or more maps use.
#[derive(Default)]
struct Usage {
    things: BTreeSet<i32>,
    /// Doom-style types only.
    lines: BTreeSet<i32>,
    sectors: BTreeSet<i32>,
    /// Floors other than the sky, in upper case.
    flats: BTreeSet<String>,
    has_current: bool,
    has_friend: bool,
    has_mbf21_flag: bool,
    namespace: String,
}

/// A candidate game, to be weighed against Doom.
struct Candidate {
    name: &'static str,
    rules: &'static str,
    has_thing: fn(i32) -> bool,
    sectors: std::ops::Range<i32>,
    flats: &'static [&'static str],
    last_line_type: i32,
}

const HERETIC: Candidate = Candidate {
    name: "Heretic",
    rules: "heretic",
    has_thing: |n| matches!(n, 1..=56 | 64..=66 | 68..=70 | 73..=87 | 90 | 92 | 94..=96 | 1200..=1209 | 2001..=2005 | 2035),
    sectors: 20..52,
    flats: &["FLTWAWA", "FLTLAVA", "FLTSLUD", "FLTFLWW", "FLTTELE", "FLATHUH", "FLAT50", "FLAT51", "FLAT52"],
    last_line_type: 107,
};
// Without the map spots and sound sequences that ZDoom gives every game.
const HEXEN: Candidate = Candidate {
    name: "Hexen",
    rules: "hexen",
    has_thing: |n| matches!(n, 1..=124 | 140 | 254 | 3000..=3002 | 8000..=8509 | 10000..=10503),
    sectors: 0..0,
    flats: &["F_0", "X_0"],
    last_line_type: i32::MAX,
};
const STRIFE: Candidate = Candidate {
    name: "Strife",
    rules: "strife",
    has_thing: |n| matches!(n, 1..=236 | 2001..=2007 | 2010..=2012 | 2014 | 2018 | 2019 | 2024..=2028 | 2046..=2048 | 3001..=3006),
    sectors: 0..0,
    flats: &["F_"],
    last_line_type: 235,
};

fn doom_has_thing(number: i32) -> bool {
    matches!(number, 1..=89 | 2001..=2008 | 2010..=2015 | 2018 | 2019 | 2022..=2026 | 2028 | 2035 | 2045..=2049 | 3001..=3006 | 5001 | 5002)
}

impl File {
    /// Guesses the game from the map's format, the file's other lumps, and the numbers that the map uses.
    pub fn guess(&self, name: &str) -> Result<Guess, Error> {
        let level = self.level(name)?;
        let own = Usage::default().with(&Draft::read(&level, Game::Boom, &mut Problems::default())?);
        if let Some(guess) = by_label(&level, &own).or_else(|| self.by_complevel()) {
            return Ok(guess);
        }
        let siblings = || {
            let levels = self.levels().filter(|other| std::ptr::eq(other.wad, level.wad));
            let levels = levels.filter(|other| is_episodic(other) == is_episodic(&level)).take(MAX_SIBLINGS);
            levels.filter_map(|other| Draft::read(&other, Game::Boom, &mut Problems::default()).ok())
        };
        let candidate = match level.format() {
            _ if is_episodic(&level) => &HERETIC,
            Format::Doom => &STRIFE,
            _ => &HEXEN,
        };
        let (mut subject, (mut clues, mut doom_clues)) = ("It has", own.weigh(candidate));
        if clues.is_empty() && doom_clues < ENOUGH_CLUES {
            subject = "The file's maps have";
            (clues, doom_clues) =
                siblings().fold(Usage::default(), |all, draft| all.with(&draft)).weigh(candidate);
        }
        if clues.len() > doom_clues {
            let why = format!(
                "{subject} what {} has and Doom lacks: {}.",
                candidate.name,
                first_few(clues.into_iter())
            );
            return Ok(Guess::new(candidate.rules, why));
        }
        if level.format() == Format::Hexen && doom_clues == 0 && !is_episodic(&level) {
            return Ok(Guess::new("hexen", "It is in Hexen's format, and has none of Doom's own things."));
        }
        if level.format().has_hexen_specials(&own.namespace) {
            return Ok(Guess::new(
                "boom",
                "It is a Doom map for a port such as ZDoom, to which Boom's rules are nearest.",
            ));
        }
        let Some(port) = own.port() else {
            return Ok(Guess::new(
                "doom-1.9",
                "It uses nothing that Doom lacks, and no other game fits better.",
            ));
        };
        // A game's own maps share one engine, and stray numbers in a few of them are left-overs.
        if level.wad.kind() == WadKind::Iwad {
            let ports: Vec<_> =
                siblings().map(|draft| Usage::default().with(&draft).port().is_some()).collect();
            if 2 * ports.iter().filter(|&&port| port).count() < ports.len() {
                let why = "It has a few of Boom's numbers, but most maps of this IWAD use only Doom's.";
                return Ok(Guess::new("doom-1.9", why));
            }
        }
        Ok(port)
    }

    fn by_complevel(&self) -> Option<Guess> {
        let rules = match &self.lumps_named("COMPLVL").last()?.trim_ascii().to_ascii_lowercase()[..] {
            b"vanilla" => "doom-1.9",
            b"boom" => "boom",
            b"mbf" => "mbf",
            b"mbf21" => "mbf21",
            _ => return None,
        };
        Some(Guess::new(rules, "The file's COMPLVL lump asks for these rules."))
    }
}

fn is_episodic(level: &MapLumps) -> bool {
    matches!(level.name.as_bytes(), [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..])
}

/// A guess from a namespace or a lump that identifies the game.
fn by_label(level: &MapLumps, usage: &Usage) -> Option<Guess> {
    if let Some(candidate) =
        [HERETIC, HEXEN, STRIFE].iter().find(|candidate| candidate.rules == usage.namespace)
    {
        return Some(Guess::new(candidate.rules, format!("Its UDMF namespace is {}'s.", candidate.name)));
    }
    level.wad.lumps().iter().find_map(|lump| {
        let name = name_of(lump).to_ascii_uppercase();
        let candidate = match name.as_bytes() {
            b"ENDSTRF" | b"XLATAB" => STRIFE,
            [b'S', b'C', b'R', b'I', b'P', b'T', b'0'..=b'9', b'0'..=b'9']
                if level.format() == Format::Doom =>
            {
                STRIFE
            }
            b"ENDTEXT" | b"MUS_E1M1" => HERETIC,
            _ => return None,
        };
        Some(Guess::new(candidate.rules, format!("The file has {}'s {name} lump.", candidate.name)))
    })
}

impl Usage {
    fn with(mut self, Draft { map, lines, .. }: &Draft) -> Self {
        let Map { things, sectors, .. } = map;
        for thing in things {
            if let ThingKind::Number(number) = thing.kind {
                self.things.insert(number);
            }
            self.has_friend |= thing.flags.contains(ThingFlag::Ally);
        }
        self.lines
            .extend(lines.iter().filter(|each| each.line.activation.is_none()).map(|each| each.line.special));
        // An editor that sets bit 2048 has filled the bits above it with rubbish.
        let is_careless = |line: &Line| matches!(line.extra.get(FLAG_BITS), Some(ExtraValue::Int(bits)) if bits & 0x800 != 0);
        self.has_mbf21_flag |= lines.iter().map(|each| &each.line).any(|line| {
            !line.flags.is_disjoint(LineFlag::BlockPlayers | LineFlag::BlockLandMonsters)
                && !is_careless(line)
        });
        for sector in sectors {
            self.sectors.insert(sector.special);
            self.has_current |= sector.special == 18 && (100..180).contains(&sector.tag);
            let flat = sector.floor_flat.to_ascii_uppercase();
            if !flat.starts_with("F_SKY") && flat.bytes().all(|byte| byte.is_ascii_graphic()) {
                self.flats.insert(flat);
            }
        }
        self.namespace = udmf::namespace(map);
        self
    }

    /// The clues for the candidate, and the number of clues for Doom.
    fn weigh(&self, candidate: &Candidate) -> (Vec<String>, usize) {
        let only = |has: fn(i32) -> bool, lacks: fn(i32) -> bool| {
            self.things.iter().filter(move |&&n| has(n) && !lacks(n))
        };
        let mut clues: Vec<_> =
            only(candidate.has_thing, doom_has_thing).map(|n| format!("thing {n}")).collect();
        clues.extend(self.sectors.range(candidate.sectors.clone()).map(|n| format!("sector type {n}")));
        if self.has_current && candidate.rules == STRIFE.rules {
            clues.push("a current (sector type 18)".to_owned());
        }
        // Texture packs carry flats from game to game, so they all count as one clue.
        let flat = self.flats.iter().find(|flat| candidate.flats.iter().any(|start| flat.starts_with(start)));
        clues.extend(flat.map(|flat| format!("flat {flat}")));
        let doom_lines = self.lines.iter().filter(|&&special| special > candidate.last_line_type);
        (clues, only(doom_has_thing, candidate.has_thing).count() + doom_lines.count())
    }

    /// Boom, MBF or MBF21, if a Doom map needs one.
    fn port(&self) -> Option<Guess> {
        let using = |lines: fn(i32) -> bool, sectors: fn(i32) -> bool, things: fn(i32) -> bool| {
            let kinds = [
                ("line type", &self.lines, lines),
                ("sector type", &self.sectors, sectors),
                ("thing", &self.things, things),
            ];
            let mut found = Vec::new();
            for (noun, numbers, is_new) in kinds {
                found.extend(numbers.iter().filter(|&&n| is_new(n)).map(|n| format!("{noun} {n}")));
            }
            found
        };
        let mut mbf21 = using(|n| matches!(n, 1024..=1026), |n| matches!(n, 4096..16384), |_| false);
        mbf21.extend(self.has_mbf21_flag.then(|| "lines that block players or land monsters".to_owned()));
        let mut mbf = using(|n| matches!(n, 271 | 272), |_| false, |n| n == 888);
        mbf.extend(self.has_friend.then(|| "friendly things".to_owned()));
        let boom = using(
            |n| matches!(n, 78 | 85 | 142..=269 | 0x2f80..0x8000),
            |n| matches!(n, 32..4096),
            |n| matches!(n, 5001 | 5002),
        );
        let ports =
            [("mbf21", "MBF21", mbf21), ("mbf", "MBF or its successors", mbf), ("boom", "Boom", boom)];
        let (rules, engine, found) = ports.into_iter().find(|port| !port.2.is_empty())?;
        Some(Guess::new(
            rules,
            format!("It uses what {engine} added to Doom: {}.", first_few(found.into_iter())),
        ))
    }
}
