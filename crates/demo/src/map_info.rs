//! What UMAPINFO says about one map, and the boss actions of ZDoom's MAPINFO.

/// ZDoom's names for Doom's first types, in the order of its table. No later type has a boss's death.
const CLASSES: &str = "doomplayer zombieman shotgunguy archvile archvilefire revenant revenanttracer \
    revenanttracersmoke fatso fatshot chaingunguy doomimp demon spectre cacodemon baronofhell baronball hellknight \
    lostsoul spidermastermind arachnotron cyberdemon painelemental wolfensteinss commanderkeen bossbrain bosseye \
    bosstarget spawnshot spawnfire explosivebarrel";
const EXITS: [i32; 4] = [11, 51, 52, 124];

/// A map's entry: each key, in lower case, with its values.
#[derive(Default)]
pub struct MapInfo(Vec<(String, Vec<String>)>);

#[derive(PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Mark(char),
}

fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start();
            let Some((_, end)) =
                [("//", "\n"), ("/*", "*/")].into_iter().find(|marks| text.starts_with(marks.0))
            else {
                break;
            };
            text = text.split_once(end).map_or("", |parts| parts.1);
        }
        let first = text.chars().next()?;
        let (token, length) = if first == '"' {
            let mut is_escaped = false;
            let end = text[1..].find(|letter| {
                let closes = !is_escaped && letter == '"';
                is_escaped = !is_escaped && letter == '\\';
                closes
            })?;
            (Token::Word(&text[1..=end]), end + 2)
        } else if "{}=,".contains(first) {
            (Token::Mark(first), 1)
        } else {
            let end = text
                .find(|letter: char| letter.is_whitespace() || "{}=,\"".contains(letter))
                .unwrap_or(text.len());
            (Token::Word(&text[..end]), end)
        };
        text = &text[length..];
        Some(token)
    })
}

impl MapInfo {
    /// The last entry for a map, if the lump has any.
    pub fn find(lump: &[u8], map: &str) -> Option<Self> {
        let text = String::from_utf8_lossy(lump);
        let tokens: Vec<_> = tokens(&text).collect();
        let opens = |three: &[Token]| {
            matches!(three, [Token::Word(keyword), Token::Word(name), Token::Mark('{')]
                if keyword.trim_start_matches('\u{feff}').eq_ignore_ascii_case("map") && name.eq_ignore_ascii_case(map))
        };
        let body = tokens[tokens.windows(3).rposition(opens)? + 3..]
            .split(|token| *token == Token::Mark('}'))
            .next()?;
        let mut entry = Self::default();
        for (place, token) in body.iter().enumerate() {
            match (token, body.get(place + 1), entry.0.last_mut()) {
                (Token::Word(key), Some(Token::Mark('=')), _) => {
                    entry.0.push((key.to_ascii_lowercase(), Vec::new()))
                }
                (Token::Word(value), _, Some((_, values))) => values.push((*value).to_owned()),
                _ => {}
            }
        }
        Some(entry)
    }

    pub fn values(&self, key: &str) -> Option<&[String]> {
        self.0.iter().rfind(|entry| entry.0 == key).map(|entry| &entry.1[..])
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values(key)?.first().map(String::as_str)
    }

    /// The rows of a scenario's patch that replace the map's usual boss deaths.
    pub fn boss_rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for (_, values) in self.0.iter().filter(|entry| entry.0 == "bossaction") {
            match &values[..] {
                [clear] if clear.eq_ignore_ascii_case("clear") => rows = vec!["bosses".to_owned()],
                [class, special, tag] => rows.extend(boss_row(&class.to_ascii_lowercase(), special, tag)),
                _ => {}
            }
        }
        rows
    }
}

/// A line type that no game has, for an action that is known only by its tag.
const UNKNOWN_SPECIAL: &str = "-1";

/// A patch's rows for each `SpecialAction = "Class", "Special", tag` of a map in ZDoom's MAPINFO, in either syntax.
/// They do nothing in play, but tell the checks that the tag may move.
pub fn special_action_rows(lump: &[u8], map: &str) -> Vec<String> {
    let text = String::from_utf8_lossy(lump).to_ascii_lowercase();
    let word = |token| if let Token::Word(word) = token { Some(word) } else { None };
    let words: Vec<_> = tokens(text.trim_start_matches('\u{feff}')).filter_map(word).collect();
    let is_its_entry = |entry: &&[&str]| entry.first().is_some_and(|name| name.eq_ignore_ascii_case(map));
    let entry = words.split(|&word| word == "map").skip(1).filter(is_its_entry).last().unwrap_or_default();
    let actions = entry.windows(4).filter(|words| words[0] == "specialaction");
    actions.filter_map(|words| boss_row(words[1], UNKNOWN_SPECIAL, words[3])).collect()
}

fn boss_row(class: &str, special: &str, tag: &str) -> Option<String> {
    let numbered =
        || class.strip_prefix("deh_actor_")?.parse().ok().filter(|number| (145..250).contains(number));
    let number = CLASSES.split_whitespace().position(|name| name == class).or_else(numbered)?;
    let (special, tag): (i32, i32) = (special.parse().ok()?, tag.parse().ok()?);
    (tag != 0 || EXITS.contains(&special)).then(|| format!("boss {} special={special} tag={tag}", number + 1))
}
