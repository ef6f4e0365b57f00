//! Doom's state table. A row is a state's sprite, tics and next state, then `key=value` fields.

use crate::table::{entry, number};

/// A state's number, as in DeHackEd. Entering state 0 removes a thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(pub u32);

impl StateId {
    pub const NONE: Self = Self(0);

    pub fn exists(self) -> bool {
        self != Self::NONE
    }
}

/// One frame of a thing's or a weapon's animation.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// It decides what a pickup gives.
    pub sprite: i32,
    /// -1 lasts for ever.
    pub tics: i32,
    pub next: StateId,
    pub action: Option<StateAction>,
    /// The two parameters of MBF's actions.
    pub misc: [i32; 2],
    /// The arguments of MBF21's actions, and a bit for each that a patch gave.
    args: [i32; 8],
    given_args: u8,
    pub is_halved_when_fast: bool,
}

const INVISIBLE_SPRITE: i32 = 138;

impl State {
    /// What a state beyond the table holds until a patch changes it.
    pub(crate) fn blank(id: StateId) -> Self {
        Self {
            sprite: INVISIBLE_SPRITE,
            tics: -1,
            next: id,
            action: None,
            misc: [0; 2],
            args: [0; 8],
            given_args: 0,
            is_halved_when_fast: false,
        }
    }

    /// The first arguments, with these defaults for any that no patch gave.
    pub fn args_or<const N: usize>(&self, defaults: [i32; N]) -> [i32; N] {
        std::array::from_fn(|n| if self.given_args >> n & 1 == 1 { self.args[n] } else { defaults[n] })
    }

    /// Sets a numeric field; `None` if there is no such field.
    pub(crate) fn set_number(&mut self, key: &str, value: i32) -> Option<()> {
        match key.as_bytes() {
            b"sprite" => self.sprite = value,
            b"tics" => self.tics = value,
            b"next" => self.next = StateId(value as u32),
            b"misc1" => self.misc[0] = value,
            b"misc2" => self.misc[1] = value,
            b"bits" => self.is_halved_when_fast = value & 1 == 1,
            &[b'a', b'r', b'g', digit @ b'1'..=b'8'] => {
                self.args[usize::from(digit - b'1')] = value;
                self.given_args |= 1 << (digit - b'1');
            }
            _ => return None,
        }
        Some(())
    }
}

pub(crate) fn read(table: &'static str) -> Vec<State> {
    let read_row = |row: &'static str| {
        let (mut state, mut words) = (State::blank(StateId::NONE), row.split(' '));
        let leading: Vec<_> = ["sprite", "tics", "next"].into_iter().zip(&mut words).collect();
        for (key, value) in leading.into_iter().chain(words.map(entry)) {
            match key {
                "action" => state.action = Some(StateAction::named(value).expect("a known action")),
                _ => state.set_number(key, number(value)).expect("a state's field"),
            }
        }
        state
    };
    table.lines().map(read_row).collect()
}

macro_rules! actions {
    ($($name:ident)*) => {
        /// What entering a state does. The names are DeHackEd's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum StateAction { $($name,)* }

        const ACTIONS: &[StateAction] = &[$(StateAction::$name,)*];
        const ACTION_NAMES: &str = concat!($(stringify!($name), " ",)*);
    };
}

// Doom's, then MBF's from `Die`, then MBF21's from `SpawnObject`.
actions! {
    Light0 Light1 Light2 WeaponReady Lower Raise Punch ReFire FirePistol FireShotgun FireShotgun2 CheckReload
    OpenShotgun2 LoadShotgun2 CloseShotgun2 FireCGun GunFlash FireMissile Saw FirePlasma BFGsound FireBFG BFGSpray
    Explode Pain PlayerScream Fall XScream Look Chase FaceTarget PosAttack Scream SPosAttack VileChase VileStart
    VileTarget VileAttack StartFire Fire FireCrackle Tracer SkelWhoosh SkelFist SkelMissile FatRaise FatAttack1
    FatAttack2 FatAttack3 BossDeath CPosAttack CPosRefire TroopAttack SargAttack HeadAttack BruisAttack SkullAttack
    Metal SpidRefire BabyMetal BspiAttack Hoof CyberAttack PainAttack PainDie KeenDie BrainPain BrainScream BrainDie
    BrainAwake BrainSpit SpawnSound SpawnFly BrainExplode
    Die Stop Detonate Mushroom Spawn Turn Face Scratch PlaySound RandomJump LineEffect BetaSkullAttack FireOldBFG
    SpawnObject MonsterProjectile MonsterBulletAttack MonsterMeleeAttack RadiusDamage NoiseAlert HealChase
    SeekTracer FindTracer ClearTracer JumpIfHealthBelow JumpIfTargetInSight JumpIfTargetCloser JumpIfTracerInSight
    JumpIfTracerCloser JumpIfFlagsSet AddFlags RemoveFlags WeaponProjectile WeaponBulletAttack WeaponMeleeAttack
    WeaponSound WeaponAlert WeaponJump ConsumeAmmo CheckAmmo RefireTo GunFlashTo
}

impl StateAction {
    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let place = ACTION_NAMES.split_ascii_whitespace().position(|known| known.eq_ignore_ascii_case(name));
        place.map(|place| ACTIONS[place])
    }

    pub fn name(self) -> &'static str {
        ACTION_NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }

    pub fn is_chase(self) -> bool {
        use StateAction::{BabyMetal, Chase, HealChase, Hoof, Metal, VileChase};
        matches!(self, Chase | Hoof | Metal | BabyMetal | VileChase | HealChase)
    }

    pub fn needs_mbf(self) -> bool {
        self >= Self::Die
    }

    pub fn needs_mbf21(self) -> bool {
        self >= Self::SpawnObject
    }
}
