//! The options of Boom and its successors, which a demo's header or an OPTIONS lump sets.

use enumset::{EnumSet, EnumSetType, enum_set};

/// The line of Doom's descendants. Each keeps most changes of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    Vanilla,
    Boom,
    Mbf,
    Mbf21,
}

macro_rules! options {
    ($($(#[$doc:meta])* $variant:ident $name:literal $since:ident,)*) => {
        /// An option that is on or off. With a `Comp` option on, the game does as Doom 1.9 did.
        #[derive(Debug, EnumSetType)]
        pub enum GameOption { $($(#[$doc])* $variant,)* }

        /// Each option's name in an OPTIONS lump, and the first engine in which it can be changed.
        const OPTIONS: &[(GameOption, &str, Engine)] = &[$((GameOption::$variant, $name, Engine::$since),)*];
    };
}

options! {
    Fast "fast" Vanilla,
    Respawn "respawn" Vanilla,
    NoMonsters "nomonsters" Vanilla,
    /// The things of cooperative play appear too.
    CoopSpawns "coop_spawns" Vanilla,
    MonstersRemember "monsters_remember" Boom,
    VariableFriction "variable_friction" Boom,
    WeaponRecoil "weapon_recoil" Boom,
    AllowPushers "allow_pushers" Boom,
    PlayerBobbing "player_bobbing" Boom,
    DemoInsurance "demo_insurance" Boom,
    Infighting "monster_infighting" Mbf,
    MonsterBacking "monster_backing" Mbf,
    AvoidHazards "monster_avoid_hazards" Mbf,
    MonsterFriction "monster_friction" Mbf,
    HelpFriends "help_friends" Mbf,
    DogJumping "dog_jumping" Mbf,
    Monkeys "monkeys" Mbf,
    CompTelefrag "comp_telefrag" Mbf,
    CompDropoff "comp_dropoff" Mbf,
    CompVile "comp_vile" Mbf,
    CompPain "comp_pain" Mbf,
    CompSkull "comp_skull" Mbf,
    CompBlazing "comp_blazing" Mbf,
    CompDoorLight "comp_doorlight" Mbf,
    CompModel "comp_model" Mbf,
    CompGod "comp_god" Mbf,
    CompFalloff "comp_falloff" Mbf,
    CompFloors "comp_floors" Mbf,
    CompSkyMap "comp_skymap" Mbf,
    CompPursuit "comp_pursuit" Mbf,
    CompDoorStuck "comp_doorstuck" Mbf,
    CompStayLift "comp_staylift" Mbf,
    CompZombie "comp_zombie" Mbf,
    CompStairs "comp_stairs" Mbf,
    CompInfCheat "comp_infcheat" Mbf,
    CompZeroTags "comp_zerotags" Mbf,
    CompRespawn "comp_respawn" Mbf21,
    CompSoul "comp_soul" Mbf21,
    CompLedgeBlock "comp_ledgeblock" Mbf21,
    CompFriendlySpawn "comp_friendlyspawn" Mbf21,
    CompVoodooScroller "comp_voodooscroller" Mbf21,
    CompReservedLineFlag "comp_reservedlineflag" Mbf21,
}

impl GameOption {
    pub fn name(self) -> &'static str {
        OPTIONS[self as usize].1
    }

    /// The compatibility options, in the order in which a demo stores them.
    pub fn compatibility() -> impl Iterator<Item = Self> {
        OPTIONS[Self::CompTelefrag as usize..].iter().map(|option| option.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub switches: EnumSet<GameOption>,
    /// How many of the other players' starts spawn a dog.
    pub helpers: i32,
    /// How near a friend comes to a friend that it follows.
    pub friend_distance: i32,
    /// Which program plays Doom 1.9: 2 for Doom II, 3 for Ultimate Doom and 4 for Final Doom. 0 goes by the
    /// map's name.
    pub complevel: i32,
}

impl Options {
    pub(crate) const fn of(engine: Engine) -> Self {
        use GameOption::*;
        let always =
            enum_set!(PlayerBobbing | Infighting | CompZombie | CompFriendlySpawn | CompReservedLineFlag);
        let vanilla = enum_set!(
            CompVile
                | CompPain
                | CompSkull
                | CompBlazing
                | CompDoorLight
                | CompModel
                | CompGod
                | CompFloors
                | CompDoorStuck
                | CompStairs
                | CompZeroTags
                | CompLedgeBlock
        );
        let before_mbf = enum_set!(
            CompTelefrag | CompDropoff | CompFalloff | CompSkyMap | CompPursuit | CompStayLift | CompInfCheat
        );
        let before_mbf21 = enum_set!(CompRespawn | CompSoul | CompVoodooScroller);
        let boom = enum_set!(MonstersRemember | VariableFriction | AllowPushers);
        let mbf = enum_set!(AvoidHazards | MonsterFriction | DogJumping);
        let mbf21 = enum_set!(CompPursuit | CompLedgeBlock);
        let switches = match engine {
            Engine::Vanilla => enumset::enum_set_union!(always, vanilla, before_mbf, before_mbf21),
            Engine::Boom => enumset::enum_set_union!(always, boom, before_mbf, before_mbf21),
            Engine::Mbf => enumset::enum_set_union!(always, boom, mbf, before_mbf21),
            Engine::Mbf21 => enumset::enum_set_union!(always, boom, mbf, mbf21),
        };
        Self { switches, helpers: 0, friend_distance: 128, complevel: 0 }
    }

    /// Sets an option by name, unless the engine lacks it. `None` if no engine has it.
    pub fn set(&mut self, engine: Engine, name: &str, value: i32) -> Option<()> {
        match name {
            "complevel" => self.complevel = value,
            "player_helpers" | "friend_distance" if engine < Engine::Mbf => {}
            "player_helpers" => self.helpers = value,
            "friend_distance" => self.friend_distance = value,
            _ => {
                let &(option, _, since) = OPTIONS.iter().find(|option| option.1 == name)?;
                if engine >= since {
                    self.switches = if value == 0 { self.switches - option } else { self.switches | option };
                }
            }
        }
        Some(())
    }
}
