//! Reading DeHackEd, BEX and MBF21 patches into the rows of a scenario's patch.

use noisebox_rules::{RuleSet, StateAction};

/// Each of a block's keys, then what a scenario calls it. The keys that change nothing in play are left out.
const THING_KEYS: &str = "id #=number,initial frame=spawn,first moving frame=see,injury frame=pain,\
    close attack frame=melee-state,far attack frame=missile-state,death frame=death,exploding frame=gib,\
    respawn frame=rise,hit points=health,reaction time=reaction,pain chance=pain-chance,mass=mass,\
    missile damage=damage,width=radius,height=height,melee range=melee-range,speed=move,fast speed=fast-move,\
    alert sound=see-sound,death sound=death-sound,action sound=active-sound,dropped item=drops,\
    infighting group=infighting-group,projectile group=projectile-group,splash group=splash-group,bits=bits,\
    mbf21 bits=mbf21-bits";
const STATE_KEYS: &str = "sprite number=sprite,duration=tics,next frame=next,unknown 1=misc1,unknown 2=misc2,\
    args1=arg1,args2=arg2,args3=arg3,args4=arg4,args5=arg5,args6=arg6,args7=arg7,args8=arg8,mbf21 bits=bits";
// DeHackEd's names for raising and lowering are the wrong way round.
const WEAPON_KEYS: &str = "ammo type=ammo,deselect frame=raise,select frame=lower,bobbing frame=ready,\
    shooting frame=attack,firing frame=flash,ammo per shot=ammo-per-shot,mbf21 bits=bits";
const AMMO_KEYS: &str = "max ammo=max,per ammo=load";
const MISC_KEYS: &str = "initial health=initial-health,initial bullets=initial-bullets,max health=max-health,\
    max armor=max-armor,green armor class=green-armor-class,blue armor class=blue-armor-class,\
    max soulsphere=max-soulsphere,soulsphere health=soulsphere-health,megasphere health=megasphere-health,\
    bfg cells/shot=bfg-cells,monsters infight=species-infight";

/// The names of bits, from bit 0.
const THING_BITS: &str = "special solid shootable nosector noblockmap ambush justhit justattacked spawnceiling \
    nogravity dropoff pickup noclip slide float teleport missile dropped shadow noblood corpse infloat countkill \
    countitem skullfly notdmatch translation1 translation2 touchy bounces friend translucent";
const MBF21_THING_BITS: &str = "lograv shortmrange dmgignored noradiusdmg forceradiusdmg highermprob rangehalf \
    nothreshold longmelee boss map07boss1 map07boss2 e1m8boss e2m8boss e3m8boss e4m6boss e4m8boss rip fullvolsounds";
const WEAPON_BITS: &str = "nothrust silent noautofire fleemelee autoswitchfrom noautoswitchto";
const STATE_BITS: &str = "skill5fast";
/// The value of `Monsters Infight` that turns it on.
const INFIGHT: i32 = 221;

/// What the patches so far have said.
#[derive(Default)]
pub struct Dehacked {
    pub rows: Vec<String>,
    /// Par times in seconds, by episode and map. The episode is 0 in Doom II.
    pub pars: Vec<([u8; 2], i32)>,
    /// A patch file asks for another one to be read.
    pub has_include: bool,
    /// The first line that looks like an entry, but that the ports skip.
    pub skipped: Option<String>,
}

/// What the lines that follow a header are about.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    None,
    Fields { table: &'static str, keys: &'static str, number: Option<i32> },
    Pointer(i32),
    CodePointers,
    Pars,
    Ignored,
}

/// A number as C reads it: decimal, hexadecimal after `0x`, or octal after 0, with anything after it ignored.
fn leading_number(text: &str) -> Option<i32> {
    let text = text.trim_start();
    let (sign, text) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |rest| (-1, rest));
    let (radix, text) =
        text.strip_prefix("0x").map_or((if text.starts_with('0') { 8 } else { 10 }, text), |rest| (16, rest));
    let digits = text.split(|letter: char| !letter.is_digit(radix)).next()?;
    i64::from_str_radix(digits, radix).ok().map(|number| (sign * number) as i32)
}

fn bits(text: &str, names: &str) -> i32 {
    let bit = |word: &str| {
        leading_number(word)
            .or_else(|| names.split_whitespace().position(|name| name == word).map(|bit| 1 << bit))
    };
    text.split(['+', '|', ',', ' ', '\t']).filter_map(bit).fold(0, |all, bit| all | bit)
}

impl Dehacked {
    pub fn read(&mut self, bytes: &[u8]) {
        // A `Text` block counts bytes, so each byte must stay one character.
        let bytes =
            bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).iter().take_while(|&&byte| byte != 0);
        let letter = |&byte: &u8| if byte.is_ascii() { char::from(byte.to_ascii_lowercase()) } else { '?' };
        let text: String = bytes.filter(|&&byte| byte != b'\r').map(letter).collect();
        let (mut rest, mut block, mut row) = (text.as_str(), Block::None, String::new());
        while !rest.is_empty() {
            let line;
            (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
            if matches!(block, Block::None | Block::CodePointers | Block::Pars) && !is_entry_of(block, line) {
                let lengths = line.strip_prefix("text ").into_iter().flat_map(str::split_whitespace).take(2);
                let skipped = lengths
                    .filter_map(|length| length.parse::<u32>().ok())
                    .map(|length| length as usize)
                    .sum();
                rest = rest.get(skipped..).unwrap_or_default();
                self.has_include |= line.starts_with("include ");
                block = header(line).unwrap_or(block);
                continue;
            }
            self.read_entry(block, line, &mut row);
            if (line.is_empty() || line.starts_with(' ') || rest.is_empty()) && block != Block::CodePointers {
                if let Block::Fields { table, number, .. } = block
                    && !row.is_empty()
                {
                    let number = number.map_or_else(String::new, |number| format!(" {number}"));
                    self.rows.push(format!("{table}{number}{}", std::mem::take(&mut row)));
                }
                block = Block::None;
            }
        }
    }

    fn read_entry(&mut self, block: Block, line: &str, row: &mut String) -> Option<()> {
        if block == Block::Pars {
            let numbers: Vec<i32> =
                line.split('#').next()?.split_whitespace().skip(1).filter_map(leading_number).collect();
            self.pars.push(match numbers[..] {
                [map, seconds] => ([0, map as u8], seconds),
                [episode, map, seconds] => ([episode as u8, map as u8], seconds),
                _ => return None,
            });
            return Some(());
        }
        let (key, value) = line.split_once('=').filter(|_| !line.starts_with('#'))?;
        let lacks_space = block != Block::CodePointers && !key.ends_with([' ', '\t']);
        let (key, value) = (key.trim(), value.trim());
        if block != Block::Ignored && lacks_space || block == Block::CodePointers && value.starts_with("a_") {
            self.skipped.get_or_insert_with(|| line.trim().to_owned());
            return None;
        }
        let (state, action) = match block {
            Block::Fields { table, keys, .. } => {
                let (_, name) =
                    keys.split(',').filter_map(|pair| pair.split_once('=')).find(|pair| pair.0 == key)?;
                let number = match (table, key) {
                    ("thing", "bits") => bits(value, THING_BITS),
                    ("thing", "mbf21 bits") => bits(value, MBF21_THING_BITS),
                    ("weapon", "mbf21 bits") => bits(value, WEAPON_BITS),
                    ("state", "mbf21 bits") => bits(value, STATE_BITS),
                    ("misc", "monsters infight") => (leading_number(value)? == INFIGHT).into(),
                    _ => leading_number(value)?,
                };
                *row += &format!(" {name}={number}");
                return Some(());
            }
            // It names the state that had the action before any patch.
            Block::Pointer(state) if key == "codep frame" => {
                let stock = RuleSet::Doom19.info();
                (
                    state,
                    stock.state_numbered(leading_number(value)?).and_then(|original| stock[original].action),
                )
            }
            Block::CodePointers => {
                let name = value.split_whitespace().next()?;
                let action = if name == "null" { None } else { Some(StateAction::named(name)?) };
                (key.strip_prefix("frame")?.trim().parse().ok()?, action)
            }
            _ => return None,
        };
        self.rows.push(format!(
            "state {state} action={}",
            action.map_or("none", StateAction::name).to_ascii_lowercase()
        ));
        Some(())
    }
}

/// The two blocks that go on past empty lines end at anything that is not their own.
fn is_entry_of(block: Block, line: &str) -> bool {
    match block {
        Block::CodePointers => line.trim_start().starts_with("frame") && line.contains('='),
        Block::Pars => line.trim_start().starts_with("par "),
        _ => false,
    }
}

fn header(line: &str) -> Option<Block> {
    let mut words = line.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty());
    let keyword = words.next().filter(|_| !line.starts_with(' '))?;
    let number = words.next().and_then(|word| word.parse().ok());
    let numbered = |table, keys, range: std::ops::RangeInclusive<i32>| match number {
        Some(number) if range.contains(&number) => Block::Fields { table, keys, number: Some(number) },
        _ => Block::Ignored,
    };
    Some(match keyword {
        "thing" => numbered("thing", THING_KEYS, 1..=i32::MAX),
        "frame" => numbered("state", STATE_KEYS, 0..=i32::MAX),
        "weapon" => numbered("weapon", WEAPON_KEYS, 0..=8),
        "ammo" => numbered("ammo", AMMO_KEYS, 0..=3),
        "misc" => Block::Fields { table: "misc", keys: MISC_KEYS, number: None },
        "[helper]" => Block::Fields { table: "misc", keys: "type=helper", number: None },
        "pointer" => words.nth(1).and_then(|word| word.parse().ok()).map_or(Block::Ignored, Block::Pointer),
        "[codeptr]" => Block::CodePointers,
        "[pars]" => Block::Pars,
        "text" => Block::None,
        "sound" | "sprite" | "cheat" => Block::Ignored,
        _ if keyword.starts_with('[') => Block::Ignored,
        _ => return None,
    })
}
