//! The source of every random number in a level.

use noisebox_rules::{GameOption, Rules};

use super::simplified::MurmurGenerator;

/// The routine that a number is for. With Boom's demo insurance each has a sequence of its own, by this number.
#[derive(Clone, Copy)]
pub enum RandomCaller {
    ChargeDamage,
    MissileDamage,
    CrushBlood,
    GeneralizedLiftDirection,
    DeathTics,
    FallForward,
    PainChance,
    Light,
    ExplosionTics,
    Respawn,
    /// Which player a new thing looks for first.
    Spawn,
    MapThingTics,
    Puff,
    Blood,
    MissileTics,
    AimAtInvisible,
    LiftDirection,
    PunchDamage,
    PunchAngle,
    Saw,
    PlasmaFlash,
    BulletDamage,
    BulletSpread,
    SuperShotgun,
    Bfg,
    SuitLeak,
    MissileRange = 27,
    Walk,
    DirectionSwap,
    DirectionOrder,
    Voice,
    FaceInvisible,
    ZombieShot,
    ShotgunnerShot,
    ChaingunnerShot,
    SpiderRefire,
    ImpClaw,
    DemonBite,
    CacodemonBite,
    BaronClaw,
    TracerSmoke,
    RevenantPunch,
    DeathVoice,
    BrainDeath,
    ChaingunnerRefire,
    BrainExplosion,
    CubeMonster,
    /// Without demo insurance, every caller's.
    Shared = 49,
    BlockedByDoor,
    FriendSearch = 52,
    SkipTarget = 54,
    BackOff,
    AvoidCrusher,
    StayOnLift,
    HelpFriend,
    DogJump,
    RandomJump,
    FriendRetaliate,
    Mbf21 = 63,
}

const CALLERS: usize = 64;
static DOOM_NUMBERS: &[u8; 256] = include_bytes!("random.bin");

#[derive(Clone)]
enum Generator {
    /// A place in Doom's table of 256 numbers.
    Table(u32),
    /// Boom's linear congruential sequences.
    Sequences {
        words: Box<[u32; CALLERS]>,
        is_insured: bool,
    },
    Murmur(MurmurGenerator),
}

#[derive(Clone)]
pub struct Random {
    generator: Generator,
    /// How many numbers have been drawn.
    pub draws: u32,
    /// The engines' count of commands, which unlike the level's time runs on through a pause.
    pub clock: u32,
}

impl Random {
    pub(super) fn new(rules: &Rules, seed: u32) -> Self {
        let generator = if rules.is_boom() {
            let mut word = seed.wrapping_mul(2).wrapping_add(1);
            let words = std::array::from_fn(|_| {
                word = word.wrapping_mul(69069);
                word
            });
            Generator::Sequences { words: Box::new(words), is_insured: rules.has(GameOption::DemoInsurance) }
        } else if rules.has_state_tables() {
            Generator::Table(seed)
        } else {
            Generator::Murmur(MurmurGenerator(seed))
        };
        Self { generator, draws: 0, clock: 0 }
    }

    /// `P_Random`: from 0 to 255.
    pub fn roll(&mut self, caller: RandomCaller) -> i32 {
        self.draws = self.draws.wrapping_add(1);
        let number = match &mut self.generator {
            Generator::Table(index) => {
                *index = index.wrapping_add(1);
                DOOM_NUMBERS[*index as usize % 256].into()
            }
            Generator::Sequences { words, is_insured } => {
                let (caller, offset) = if *is_insured {
                    (caller, self.clock.wrapping_mul(7))
                } else {
                    (RandomCaller::Shared, 0)
                };
                let word = words[caller as usize];
                words[caller as usize] =
                    word.wrapping_mul(1_664_525).wrapping_add(221_297 + 2 * caller as u32);
                (word >> 20).wrapping_add(offset) & 255
            }
            Generator::Murmur(generator) => generator.next_byte(),
        };
        number as i32
    }

    /// The difference of two rolls: from -255 to 255, most often near 0.
    pub fn spread(&mut self, caller: RandomCaller) -> i32 {
        self.roll(caller) - self.roll(caller)
    }

    /// One throw of a die with this many faces, from 1.
    pub fn die(&mut self, caller: RandomCaller, faces: i32) -> i32 {
        self.roll(caller).checked_rem(faces).unwrap_or(0) + 1
    }

    /// The generator's whole state, which goes on from one map to the next.
    pub fn words(&self) -> &[u32] {
        match &self.generator {
            Generator::Table(word) | Generator::Murmur(MurmurGenerator(word)) => std::slice::from_ref(word),
            Generator::Sequences { words, .. } => &words[..],
        }
    }

    /// Takes up the state that [`Self::words`] gave, if it is this generator's.
    pub(super) fn resume(&mut self, saved: &[u32]) {
        match (&mut self.generator, saved) {
            (Generator::Table(index), &[word]) => *index = word,
            (Generator::Sequences { words, .. }, _) if saved.len() == CALLERS => words.copy_from_slice(saved),
            _ => {}
        }
    }
}
