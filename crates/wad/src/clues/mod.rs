//! The evidence for a map's game, and its weight.

mod base;
mod usage;

pub(crate) use base::Base;
use base::fits;
pub(crate) use usage::Usage;

use crate::File;
use crate::map_lumps::{MapLumps, name_of};

/// The points for each kind of clue.
const USUAL_THING: i32 = 2;
const MISSING_THING: i32 = -3;
const MAYBE_NEW_THING: i32 = -1;
const TEXTURE: i32 = 3;
const SECTOR_TYPE: i32 = 3;
const MISSING_LINE_TYPE: i32 = -2;
const LUMP_OF_ITS_WAD: i32 = 15;
const LUMP_ELSEWHERE: i32 = 8;
/// Texture packs go from game to game, and ports lend specials, so only this many of each count for a game.
const MOST_OF_A_KIND: usize = 4;
/// The lead that settles it.
const CLEAR_LEAD: i32 = 6;

pub(crate) struct Clue {
    what: String,
    /// For each of `Base::ALL`.
    points: [i32; 4],
    /// Whether it could be a slip, as a number or a texture can.
    may_be_stray: bool,
}

impl Clue {
    fn new(what: String, points: impl Fn(Base) -> i32) -> Self {
        Self { what, points: Base::ALL.map(points), may_be_stray: true }
    }

    fn for_one(what: String, base: Base, points: i32) -> Self {
        Self::new(what, |other| if other == base { points } else { 0 })
    }

    fn lead(&self, base: Base, over: Base) -> i32 {
        self.points[base as usize] - self.points[over as usize]
    }
}

pub(crate) fn gather(file: &File, level: &MapLumps, usage: &Usage) -> Vec<Clue> {
    let mut clues = things(file, usage);
    if !level.format().has_hexen_specials(&usage.namespace) {
        clues.extend(specials(usage));
    }
    for base in Base::ALL {
        let is_stock = |name: &&String| base.textures().split(' ').any(|pattern| fits(name, pattern));
        // A file that brings a texture along is not counting on the game to have it.
        let is_brought = |name: &str| file.added_names().any(|added| added.eq_ignore_ascii_case(name));
        let stock = usage.textures.iter().filter(is_stock).take(4 * MOST_OF_A_KIND);
        let stock = stock.filter(|name| !is_brought(name)).take(MOST_OF_A_KIND);
        clues.extend(
            stock.map(|name| Clue::for_one(format!("texture {}", name.escape_debug()), base, TEXTURE)),
        );
        clues.extend(lump(file, level, base));
    }
    clues
}

fn things(file: &File, usage: &Usage) -> Vec<Clue> {
    let defines_things = ["DECORATE", "ZSCRIPT", "DEHACKED"].iter().any(|name| file.has_member(name));
    let known = usage.things.iter().filter(|&&n| Base::ALL.iter().any(|base| base.has_thing(n)));
    let clue = |&number: &i32| {
        // New things are often given numbers that Hexen or Strife happens to use.
        let may_be_new = defines_things && !Base::Doom.has_thing(number) && !Base::Heretic.has_thing(number);
        Clue::new(format!("thing {number}"), |base| match () {
            () if base.is_usual_thing(number) => USUAL_THING,
            () if base.has_thing(number) => 0,
            () if may_be_new => MAYBE_NEW_THING,
            () => MISSING_THING,
        })
    };
    known.map(clue).collect()
}

/// By the Doom-style types of lines and sectors.
fn specials(usage: &Usage) -> Vec<Clue> {
    const HERETICS_LAST: i32 = 107;
    const STRIFES_LAST: i32 = 235;
    let lines = usage.lines.range(HERETICS_LAST + 1..).rev().take(MOST_OF_A_KIND).map(|&n| {
        let has = |base| base == Base::Doom || base == Base::Strife && n <= STRIFES_LAST;
        Clue::new(format!("line type {n}"), |base| if has(base) { 0 } else { MISSING_LINE_TYPE })
    });
    // Scrolling floors and wind.
    let sectors = usage.sectors.range(20..52).take(MOST_OF_A_KIND);
    let sectors = sectors.map(|n| Clue::for_one(format!("sector type {n}"), Base::Heretic, SECTOR_TYPE));
    // It takes a type and a tag that agree, which is no slip.
    let current = usage.has_current.then(|| Clue {
        may_be_stray: false,
        ..Clue::for_one("a current (sector type 18)".to_owned(), Base::Strife, LUMP_ELSEWHERE)
    });
    lines.chain(sectors).chain(current).collect()
}

/// One of the game's lumps, in a loaded file or named in MAPINFO.
fn lump(file: &File, level: &MapLumps, base: Base) -> Option<Clue> {
    let is_its = |name: &&str| {
        // Beside Hexen's format, SCRIPT01 is the source of a map's ACS.
        base.lumps().iter().any(|pattern| fits(name, pattern))
            && (level.index_of("BEHAVIOR").is_none() || !fits(name, "SCRIPT##"))
    };
    let map_info = ["ZMAPINFO", "MAPINFO"].into_iter().find_map(|name| file.lump_for(level, name));
    let map_info = String::from_utf8_lossy(map_info.unwrap_or_default());
    let words = map_info.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let own = level.wad.lumps().iter().map(name_of).find(is_its).map(|name| (name, LUMP_OF_ITS_WAD));
    let (name, points) =
        own.or_else(|| Some((file.added_names().chain(words).find(is_its)?, LUMP_ELSEWHERE)))?;
    let what = format!("the lump {}", name.to_ascii_uppercase());
    Some(Clue { may_be_stray: false, ..Clue::for_one(what, base, points) })
}

/// The value in the first line such as `KEY = "value"` or `key value`, in lower case.
pub(crate) fn setting(lump: &[u8], key: &str) -> Option<String> {
    let text = String::from_utf8_lossy(lump).to_ascii_lowercase();
    text.trim_start_matches('\u{feff}').split(['\r', '\n']).find_map(|line| {
        let value = line.trim_start().strip_prefix(key)?.strip_prefix([' ', '\t', '='])?;
        let value = value.trim_start_matches([' ', '\t', '=']);
        let quoted = value.strip_prefix('"').and_then(|rest| rest.split('"').next());
        Some(quoted.or_else(|| value.split_whitespace().next())?.to_owned())
    })
}

/// A map's clues, added up for each game that reads its format.
pub(crate) struct Scores {
    clues: Vec<Clue>,
    /// The best first. Of equals, the likeliest for the map's name and format.
    ranking: Vec<Base>,
}

impl Scores {
    pub fn new(level: &MapLumps, clues: Vec<Clue>) -> Self {
        use Base::*;
        let likeliest =
            if level.is_episodic() { [Doom, Heretic, Hexen, Strife] } else { [Doom, Hexen, Strife, Heretic] };
        let mut ranking: Vec<_> = likeliest.into_iter().filter(|base| base.reads(level.format())).collect();
        ranking.sort_by_key(|&base| -clues.iter().map(|clue| clue.points[base as usize]).sum::<i32>());
        Self { clues, ranking }
    }

    fn lead(&self, base: Base, over: Base) -> i32 {
        self.clues.iter().map(|clue| clue.lead(base, over)).sum()
    }

    /// Whether the lead is clear, and would remain without any one number or texture.
    fn beats(&self, base: Base, other: Base) -> bool {
        let strays = self.clues.iter().filter(|clue| clue.may_be_stray);
        let lead = self.lead(base, other);
        lead >= CLEAR_LEAD && strays.map(|clue| clue.lead(base, other)).all(|stray| stray < lead)
    }

    pub fn clear_winner(&self) -> Option<Base> {
        let (&best, rest) = self.ranking.split_first()?;
        rest.iter().all(|&other| self.beats(best, other)).then_some(best)
    }

    /// The best game, if it clearly fits better than Doom, which most maps are for.
    pub fn best_beyond_doom(&self) -> Option<Base> {
        self.ranking.iter().copied().find(|&base| self.beats(base, Base::Doom))
    }

    /// Whether no game clearly fits better.
    pub fn allows(&self, base: Base) -> bool {
        self.ranking.contains(&base) && !self.ranking.iter().any(|&other| self.beats(other, base))
    }

    pub fn is_no_worse(&self, base: Base) -> bool {
        self.lead(base, self.ranking[0]) >= 0
    }

    /// What speaks for a game and not for Doom, the weightiest first.
    pub fn clues_for(&self, base: Base) -> Vec<String> {
        let mut clues: Vec<_> = self.clues.iter().filter(|clue| clue.lead(base, Base::Doom) > 0).collect();
        clues.sort_by_key(|clue| -clue.lead(base, Base::Doom));
        clues.into_iter().map(|clue| clue.what.clone()).collect()
    }
}
