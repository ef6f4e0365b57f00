//! Which game a map is for. No field says so, so the evidence is weighed.

use crustywad::WadKind;

use crate::clues::{self, Base, Scores, Usage};
use crate::draft::Draft;
use crate::map_lumps::{Format, MapLumps};
use crate::problem::{Problems, first_few};
use crate::{Error, File, Game};

/// How many of a file's other maps may be consulted, and how many that agree are enough.
const MAX_SIBLINGS: usize = 40;
const ENOUGH_SIBLINGS: usize = 3;

/// The game that a map looks made for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guess {
    pub game: Game,
    /// `doom-1.9`, `boom`, `mbf`, `mbf21`, `zdoom`, `heretic`, `hexen` or `strife`.
    pub rules: &'static str,
    /// The evidence, as a sentence.
    pub why: String,
}

impl Guess {
    fn new(rules: &'static str, why: impl Into<String>) -> Self {
        Self { game: Game::of_rules(rules).unwrap_or(Game::Doom), rules, why: why.into() }
    }
}

impl File {
    /// Guesses the game from the file's other lumps, the numbers and textures that the map uses, and the other maps.
    pub fn guess(&self, name: &str) -> Result<Guess, Error> {
        let level = self.level(name)?;
        let own = usage(&level)?;
        let (base, why) = self.declared(&level, &own).unwrap_or_else(|| self.weighed(&level, &own));
        if base != Base::Doom {
            return Ok(Guess::new(base.rules(), why));
        }
        if level.format().has_hexen_specials(&own.namespace) {
            return Ok(Guess::new("zdoom", "It is a Doom map with ZDoom's specials."));
        }
        if let Some(guess) = self.by_complevel(&level).or_else(|| self.by_patch(&level)) {
            return Ok(guess);
        }
        let Some(port) = own.port() else {
            return Ok(Guess::new(
                "doom-1.9",
                "It uses nothing that Doom lacks, and no other game fits better.",
            ));
        };
        // A game's own maps share one engine, and stray numbers in a few of them are left-overs.
        if level.wad.kind() == WadKind::Iwad {
            let maps = self.levels().filter(|other| std::ptr::eq(other.wad, level.wad)).take(MAX_SIBLINGS);
            let ports: Vec<_> = maps.filter_map(|map| Some(usage(&map).ok()?.port().is_some())).collect();
            if 2 * ports.iter().filter(|&&port| port).count() < ports.len() {
                let why = "It has a few of Boom's numbers, but most maps of this IWAD use only Doom's.";
                return Ok(Guess::new("doom-1.9", why));
            }
        }
        Ok(port)
    }

    /// The game that the map's namespace, an editor's lump or an IWAD names outright.
    fn declared(&self, level: &MapLumps, own: &Usage) -> Option<(Base, String)> {
        let by_namespace = || {
            let base = Base::ALL.into_iter().find(|base| base.rules() == own.namespace)?;
            Some((base, format!("Its UDMF namespace is {base}'s.")))
        };
        let by_lump = |(name, key)| {
            let named = |lump| Base::of_iwad_name(&clues::setting(lump, key)?);
            let base = named(self.lump_for(level, name)?)?;
            // An archive may hold projects for several games.
            let is_agreed = self.lumps_named(name).filter_map(named).all(|other| other == base);
            is_agreed.then(|| (base, format!("The file's {name} lump names {base}.")))
        };
        let by_iwad = || {
            let is_own = level.wad.kind() == WadKind::Iwad;
            let base = Base::of_iwad(if is_own { level.wad } else { self.iwads().next_back()? })?;
            Some((
                base,
                format!("{} an IWAD of {base}.", if is_own { "The file is" } else { "It is loaded with" }),
            ))
        };
        by_namespace()
            .or_else(|| [("GAMEINFO", "iwad"), ("__EUREKA", "game")].into_iter().find_map(by_lump))
            .or_else(by_iwad)
            .filter(|(base, _)| base.reads(level.format()))
    }

    fn weighed(&self, level: &MapLumps, own: &Usage) -> (Base, String) {
        let score = |level: &MapLumps, usage: &Usage| Scores::new(level, clues::gather(self, level, usage));
        let scores = score(level, own);
        let because = |base| {
            (base, format!("These point to {base}: {}.", first_few(scores.clues_for(base).into_iter())))
        };
        if let Some(base) = scores.clear_winner() {
            return because(base);
        }
        let mut votes = Base::ALL.map(|_| 0);
        for other in self.levels().filter(|other| other.name != level.name).take(MAX_SIBLINGS) {
            let Ok(other) = usage(&other).map(|usage| score(&other, &usage)) else { continue };
            let vote = other.clear_winner().or_else(|| other.best_beyond_doom());
            if let Some(base) = vote.filter(|&base| scores.allows(base)) {
                votes[base as usize] += 1;
            }
            if votes.contains(&ENOUGH_SIBLINGS) {
                break;
            }
        }
        // Of equals `max_by_key` takes the last, which is then Doom.
        let most = Base::ALL.into_iter().rev().max_by_key(|&base| votes[base as usize]);
        if let Some(base) = most.filter(|&base| votes[base as usize] > 0) {
            return (base, format!("It says little itself, and the file's other maps are {base}'s."));
        }
        match scores.best_beyond_doom() {
            Some(base) => because(base),
            None if level.format() == Format::Hexen
                && !own.has_zdoom_special
                && scores.is_no_worse(Base::Hexen) =>
            {
                (Base::Hexen, "It is in Hexen's format, and has none of Doom's own things.".to_owned())
            }
            None => (Base::Doom, String::new()),
        }
    }

    fn by_complevel(&self, level: &MapLumps) -> Option<Guess> {
        let text = String::from_utf8_lossy(self.lump_for(level, "COMPLVL")?).to_ascii_lowercase();
        let rules = match text.trim_matches(|letter: char| !letter.is_ascii_alphanumeric()) {
            "vanilla" => "doom-1.9",
            "boom" => "boom",
            "mbf" => "mbf",
            "mbf21" => "mbf21",
            _ => return None,
        };
        Some(Guess::new(rules, "The file's COMPLVL lump asks for these rules."))
    }

    fn by_patch(&self, level: &MapLumps) -> Option<Guess> {
        let patch = self.lump_for(level, "DEHACKED")?;
        let is_mbf21 = clues::setting(patch, "doom version").is_some_and(|version| version == "2021")
            || clues::setting(patch, "mbf21 bits").is_some();
        is_mbf21.then(|| Guess::new("mbf21", "The file's DeHackEd patch is for MBF21."))
    }
}

fn usage(level: &MapLumps) -> Result<Usage, Error> {
    Ok(Usage::of(&Draft::read(level, Game::Boom, &mut Problems::default())?))
}

impl Usage {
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
