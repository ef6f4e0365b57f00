//! The heights of textures, by which some floors and ceilings move.

use std::collections::BTreeSet;

use noisebox_map::Map;
use noisebox_rules::{Effect, Goal, Rules};

/// The tag of the floors that the arachnotrons of MAP07 raise by a texture.
const MAP07_TAG: i32 = 667;

/// Each texture's name in lower case and its height, from TEXTURE1 and TEXTURE2 in that order.
pub fn read<'a>(lumps: impl Iterator<Item = &'a [u8]>) -> Vec<(String, i32)> {
    let mut textures = Vec::new();
    for lump in lumps {
        let word = |at: usize| Some(u32::from_le_bytes(*lump.get(at..)?.first_chunk()?) as usize);
        let entry = |index: usize| {
            let entry: &[u8; 16] = lump.get(word(4 + 4 * index)?..)?.first_chunk()?;
            let name = entry[..8].split(|&byte| byte == 0).next()?;
            Some((
                String::from_utf8_lossy(name).to_ascii_lowercase(),
                i16::from_le_bytes([entry[14], entry[15]]).into(),
            ))
        };
        textures.extend((0..word(0).unwrap_or(0)).map_while(entry));
    }
    textures
}

/// The textures whose heights can decide how far a plane of this map moves; `None` if no plane moves by one.
pub fn needed(map: &Map, rules: &Rules) -> Option<BTreeSet<String>> {
    let (mut tags, mut sectors) = (BTreeSet::from([MAP07_TAG]), BTreeSet::new());
    for line in &map.lines {
        if let Some(special) = rules.special(line)
            && matches!(special.effect, Effect::Move(motion) if motion.goal == Goal::ShortestTexture)
        {
            tags.extend(special.tag);
            sectors.extend(line.back.filter(|_| special.tag.is_none()));
        }
    }
    sectors.extend(map.sector_ids().filter(|&sector| tags.contains(&map[sector].tag)));
    let lines = map
        .lines
        .iter()
        .filter(|line| line.back.is_some() && line.sectors().any(|sector| sectors.contains(&sector)));
    let names = lines
        .flat_map(|line| [&line.front_side, &line.back_side])
        .flat_map(|side| [&side.lower, &side.upper]);
    let is_plain = |name: &&String| {
        !name.is_empty() && !name.contains(|letter: char| letter == '=' || !letter.is_ascii_graphic())
    };
    (!sectors.is_empty()).then(|| names.filter(is_plain).map(|name| name.to_ascii_lowercase()).collect())
}

/// The row of a scenario's patch that gives those heights. The first texture, and any unknown one, count as `-`.
pub fn row(needed: &BTreeSet<String>, textures: &[(String, i32)]) -> Option<String> {
    let height =
        |name: &str| textures.iter().position(|texture| texture.0 == name).filter(|&place| place > 0);
    let fields = needed
        .iter()
        .map(|name| format!(" {name}={}", height(name.as_str()).map_or(0, |place| textures[place].1)));
    Some(format!("textures -={}{}", textures.first()?.1, fields.collect::<String>()))
}
