//! Hexen's specials and ZDoom's additions to them, and how each is read into a [`Special`].

use noisebox_map::{Angle, EnumSet, Fixed, Line, LineFlag, Point};

use crate::Course::{AndBack, OneWay, Perpetual, Toggle};
use crate::Goal::{FrontFloor, Headroom, Height, Highest, Lowest, Next, Own};
use crate::Plane::{Ceiling, Floor};
use crate::line_types::{DOWN, UP, generalized_plane, lift, motion};
use crate::{
    Effect, Lock, Model, Motion, MoverKind, NewType, Response, Rules, Special, Stairs, Teleport, Who,
};

/// The floors' and ceilings' specials for each of Boom's six searches, and then for moving by the third argument,
/// by 8 times it, and by that at once. A row is floor down, floor up, ceiling down and ceiling up.
const PLANES: [[i32; 4]; 9] = [
    [256, 24, 263, 262],
    [21, 257, 253, 265],
    [22, 25, 264, 252],
    [258, 238, 192, 266],
    [260, 259, 254, 267],
    [261, 240, 269, 268],
    [20, 23, 40, 41],
    [36, 35, 199, 198],
    [66, 67, 193, 194],
];
/// These take no speed, since their goal normally lies the other way and they jump to it.
const JUMPS: [i32; 4] = [257, 260, 263, 267];
/// The flags of special 55, from its lowest bit. The seventh is a railing, which is not simulated.
const BLOCK_BITS: [Option<LineFlag>; 12] = {
    use LineFlag::*;
    [
        Some(Impassable),
        Some(BlockMonsters),
        Some(BlockPlayers),
        Some(BlockFloaters),
        Some(BlockProjectiles),
        Some(BlockEverything),
        None,
        Some(BlockUse),
        Some(BlockSight),
        Some(BlockHitscan),
        Some(BlockSound),
        Some(BlockLandMonsters),
    ]
};
const ALL_KEYS: u8 = 0b111_111;

/// A speed is given in eighths of a unit for each tic.
fn speed(arg: i32) -> Fixed {
    Fixed::units(arg.max(0)) >> 3
}

fn tics(arg: i32) -> u16 {
    arg.max(0) as u16
}

/// Some delays are given in eighths of a second.
fn eighths(arg: i32) -> u32 {
    u32::from(tics(arg)) * 35 / 8
}

/// UDMF's arguments can be any size, and a map's lengths cannot.
fn arguments(line: &Line) -> [i32; 5] {
    line.args.map(|arg| arg.clamp(-0x7fff, 0x7fff))
}

fn door(number: i32, [_, rate, third, fourth, _]: [i32; 5], rules: &Rules) -> Option<Motion> {
    let door = |opens| Motion::door(opens, speed(rate));
    Some(match number {
        10 | 11 => door(number == 11),
        13 if third == 0 && rules.zdoom_specials => door(UP),
        12 | 13 => door(UP).then(AndBack, tics(third).into()),
        105 => Motion { delay: tics(fourth), ..door(UP).then(AndBack, tics(third).into()) },
        106 => Motion { delay: tics(third), ..door(DOWN) },
        249 => door(DOWN).then(AndBack, eighths(third)),
        202 if third & 63 < 4 => {
            door(third & 2 == 0).then([AndBack, OneWay][third as usize & 1], eighths(fourth))
        }
        _ => return None,
    })
}

fn platform(number: i32, [_, rate, delay, fourth, fifth]: [i32; 5]) -> Option<Motion> {
    let lift = |rising, goal, offset| lift(rising, goal, offset, speed(rate));
    let returning = |motion: Motion| motion.then(AndBack, tics(delay).into());
    Some(match number {
        62 | 206 => returning(lift(DOWN, Lowest(Floor), if number == 62 { 8 } else { fourth })),
        60 | 207 => lift(DOWN, Lowest(Floor), if number == 60 { 8 } else { fourth })
            .then(Perpetual, tics(delay).into()),
        63 => returning(lift(DOWN, Own(Floor), -8 * fourth)),
        64 => returning(lift(UP, Highest(Floor), 0)),
        65 => returning(lift(UP, Own(Floor), 8 * fourth)),
        172 => returning(lift(UP, Next(Floor), 0)),
        203 => match fourth {
            1 | 4 => lift(DOWN, Lowest(Floor), 0),
            2 => lift(DOWN, Next(Floor), 0),
            3 => lift(DOWN, Lowest(Ceiling), 0),
            _ => lift(UP, Own(Floor), 8 * fifth),
        }
        .then(if fourth == 4 { Perpetual } else { AndBack }, eighths(delay)),
        228 => lift(UP, Next(Floor), 0).changing(Model::Trigger, NewType::Zero, false),
        230 => lift(UP, Own(Floor), 8 * delay).changing(Model::Trigger, NewType::Kept, false),
        231 => Motion { speed: Fixed::MAX, ..lift(UP, Own(Ceiling), 0) }.then(Toggle, 0).crushing(true),
        _ => return None,
    })
}

fn plane(number: i32, [_, rate, third, fourth, fifth]: [i32; 5]) -> Option<Motion> {
    let floor = |rising, goal, offset| Motion::floor(rising, goal, offset, speed(rate));
    let elevator = |rising, goal, offset| motion(MoverKind::Elevator, rising, goal, offset, speed(rate));
    let height = |scale: i32| third * if fourth == 0 { scale } else { -scale };
    Some(match number {
        37 | 68 => floor(UP, Height, height(if number == 37 { 1 } else { 8 })),
        47 | 69 => Motion::ceiling(UP, Height, height(if number == 47 { 1 } else { 8 }), speed(rate)),
        238 => floor(UP, Headroom, 0),
        239 => floor(UP, Own(Floor), third).changing(Model::Trigger, NewType::Copied, false),
        241 => floor(DOWN, Lowest(Floor), 0).changing(Model::Numeric, NewType::Copied, true),
        242 => Motion { offset_unless_level: fourth != 1, ..floor(DOWN, Highest(Floor), third - 128) },
        245 | 247 => elevator(number == 245, Next(Floor), 0),
        246 => elevator(UP, FrontFloor, 0),
        95 => elevator(DOWN, Own(Floor), -third),
        96 => elevator(UP, Own(Floor), third),
        200 | 201 => {
            let (plane, flags) = (if number == 200 { Floor } else { Ceiling }, fifth as usize);
            let motion = generalized_plane(plane, flags & 8 != 0, (fourth - 1) as usize, third, speed(rate));
            Motion { damage: 20, ..motion }
                .crushing(flags & 16 != 0)
                .with_generalized_change(flags & 3, flags >> 2 & 1)
        }
        _ => {
            let place = PLANES.as_flattened().iter().position(|&listed| listed == number)?;
            let (row, column) = (place / 4, place % 4);
            let by = third * if row > 6 { 8 } else { 1 };
            let rate = match row {
                8 => Fixed::units(by.abs().clamp(0, 0x3ffe) + 1),
                _ => speed(if JUMPS.contains(&number) { 16 } else { rate }),
            };
            generalized_plane([Floor, Ceiling][column / 2], column % 2 == 1, row, by, rate)
        }
    })
}

fn crusher(number: i32, [_, second, third, fourth, fifth]: [i32; 5], rules: &Rules) -> Option<Motion> {
    let ceiling = |gap, down, return_speed, course| Motion {
        return_speed,
        ..Motion::ceiling(DOWN, Own(Floor), gap, speed(down)).then(course, 0)
    };
    let (motion, damage, mode) = match number {
        28 => (Motion::floor(UP, Own(Ceiling), -8, speed(second)), third, fourth),
        99 => (Motion::floor(UP, Headroom, -8, speed(second)), third, fourth),
        42 => (ceiling(8, second, speed(second) >> 1, Perpetual), third, fourth),
        45 => (ceiling(8, second, speed(second) >> 1, AndBack), third, fourth),
        43 => (ceiling(8, second, speed(second), OneWay), third, fourth),
        196 | 197 => (ceiling(0, second, speed(third), Perpetual), fourth, fifth),
        195 | 255 => (ceiling(0, second, speed(third), AndBack), fourth, fifth),
        104 | 168 => (ceiling(second, third, speed(third), Perpetual), fourth, fifth),
        205 => (ceiling(8, second, speed(third), Perpetual), fifth, if second <= 24 { 3 } else { 1 }),
        _ => return None,
    };
    let (yields, slows) = match mode {
        1..=3 => (mode == 2, mode == 3),
        _ if rules.crushers_yield => (true, false),
        // Doom's own slow crushers are the ones that slow down.
        _ => (
            false,
            motion.mover == MoverKind::Ceiling && [motion.speed, motion.return_speed] == [Fixed::ONE; 2],
        ),
    };
    Some(Motion { crushes: true, damage: tics(damage), yields, slows, ..motion })
}

fn effect(line: &Line, rules: &Rules) -> Option<Effect> {
    let (number, args @ [first, second, third, fourth, fifth]) = (line.special, arguments(line));
    let stairs = |rising: bool, any_flat, pause| {
        let (step, alternates) = (Fixed::units(if rising { third } else { -third }), number == 204);
        Effect::Stairs(Stairs { step, speed: speed(second), any_flat, alternates, pause, reset: tics(fifth) })
    };
    let block_flags = |bits: i32| {
        (0..).zip(BLOCK_BITS).filter(|(bit, _)| bits >> bit & 1 == 1).filter_map(|bit| bit.1).collect()
    };
    let drive = match second & 3 {
        0 => Response::Constant,
        1 => Response::Displacement,
        _ => Response::Accelerative,
    };
    Some(match number {
        61 => Effect::Stop(MoverKind::Lift),
        44 => Effect::Stop(MoverKind::Ceiling),
        275 => Effect::End(Floor),
        276 => Effect::End(Ceiling),
        217 | 270 => stairs(number == 217, false, tics(fourth)),
        204 => stairs(fourth & 1 != 0, fourth & 2 != 0, 0),
        250 => Effect::Donut { pillar_speed: speed(second), ring_speed: speed(third) },
        251 => {
            Effect::Widen { both: true, floor_speed: speed(second), ceiling_speed: speed(third), split: None }
        }
        70 | 71 if !rules.zdoom_specials => {
            Effect::Teleport(if number == 70 { Teleport::Noisy } else { Teleport::Seamless })
        }
        70 => Effect::Teleport(if third == 0 { Teleport::Noisy } else { Teleport::NoisyArrival }),
        154 => Effect::Teleport(Teleport::Unstopped),
        71 => Effect::Teleport(match second {
            1 => Teleport::Quiet { zombifies: false },
            2 => Teleport::Silent,
            3 => Teleport::Turning,
            _ => Teleport::Seamless,
        }),
        215 => Effect::Teleport(Teleport::LineToLine { reversed: third != 0 }),
        74 | 75 | 243 | 244 => Effect::Exit { secret: number == 244 },
        173 => Effect::NoiseAlert { target: first, emitter: second },
        55 => Effect::SetBlocking { set: block_flags(second), clear: block_flags(third) },
        223 => Effect::Scroll { flat: (third != 1).then_some(Floor), carries: third > 0, drive },
        224 => Effect::Scroll { flat: Some(Ceiling), carries: false, drive },
        218 => Effect::Wind,
        220 => Effect::Current,
        227 => Effect::PointForce,
        219 => Effect::Friction,
        209 => Effect::DeepWater,
        121 => Effect::LineId,
        // Horizons, mirrors, lights, colours, and the placing and scrolling of textures.
        9
        | 16
        | 50
        | 52
        | 53
        | 56
        | 100..=103
        | 109..=117
        | 157
        | 182..=189
        | 208
        | 210..=213
        | 221
        | 222
        | 225
        | 232..=234 => Effect::Appearance,
        // A sector's colour or sky.
        190 if matches!(second, 1 | 255) => Effect::Appearance,
        57 | 156 | 301 if !line.is_passable_portal() => Effect::Appearance,
        _ => {
            let motion = door(number, args, rules).or_else(|| platform(number, args));
            Effect::Move(motion.or_else(|| crusher(number, args, rules)).or_else(|| plane(number, args))?)
        }
    })
}

/// The keys of one of ZDoom's lock numbers. The other games have no inventory here, so any key will do.
fn lock(number: i32, rules: &Rules) -> Option<Lock> {
    let colour = |first: i32| [2, 0, 1][(number - first) as usize % 3];
    Some(match number {
        0 => return None,
        _ if !rules.has_state_tables() => Lock::AnyOf(ALL_KEYS),
        1..=3 => Lock::AnyOf(1 << colour(1)),
        4..=6 => Lock::AnyOf(8 << colour(4)),
        129..=134 => Lock::AnyOf(0b1001 << colour(129)),
        101 => Lock::AllSix,
        229 => Lock::EachColour,
        _ => Lock::AnyOf(ALL_KEYS),
    })
}

/// A line's activations, with those that monsters get from the player's. A monster has no keys.
fn ways(line: &Line, is_locked: bool, rules: &Rules) -> EnumSet<LineFlag> {
    use LineFlag::*;
    let [tag, rate, ..] = line.args;
    let (is_teleport, is_slow_door) = (matches!(line.special, 70 | 71), line.special == 12 && rate < 64);
    let lax_cross = is_teleport || is_slow_door || matches!(line.special, 62 | 206 | 215);
    let lax_use = (is_teleport || is_slow_door && tag == 0) && !line.flags.contains(Secret);
    let mut ways = line.activations() | line.flags & (MonsterActivate | FirstSideOnly);
    for (players, monsters, is_lax) in [
        (PlayerCross, MonsterCross, lax_cross),
        (PlayerUse, MonsterUse, lax_use),
        (PlayerPush, MonsterPush, false),
    ] {
        if ways.contains(players) && (ways.contains(MonsterActivate) || is_lax && rules.lax_activation) {
            ways |= monsters;
        }
    }
    if is_locked && rules.zdoom_specials {
        ways - (MonsterCross | MonsterUse | MonsterPush | MonsterActivate)
    } else {
        ways
    }
}

pub(crate) fn special(line: &Line, rules: &Rules) -> Option<Special> {
    let (number, effect, [first, second, third, fourth, fifth]) =
        (line.special, effect(line, rules)?, line.args);
    let key = match number {
        13 if fourth != 0 => fourth,
        202 if fifth != 0 => fifth,
        _ => line.extra.number("locknumber") as i32,
    };
    let lock = lock(key, rules);
    let mut special = Special {
        is_parameterized: true,
        tag: Some(first),
        ..Special::in_column(0, line, effect, Who::Players, lock)
    };
    match effect {
        Effect::Teleport(Teleport::LineToLine { .. }) => special.tag = Some(second),
        Effect::Teleport(_) if !rules.zdoom_specials && number != 154 => special.names_things = true,
        Effect::Teleport(_) => {
            let sectors = if number == 71 { third } else { second };
            (special.names_things, special.keeps_height) =
                (first != 0 || sectors == 0, number == 71 && fourth != 0);
            (special.tag, special.within) =
                if first == 0 { (Some(sectors), 0) } else { (Some(first), sectors) };
        }
        Effect::PointForce if first == 0 => (special.tag, special.names_things) = (Some(second), true),
        Effect::Move(_) if number == 202 && third & 128 != 0 => special.tag = None,
        Effect::Move(_)
        | Effect::Stairs(_)
        | Effect::Donut { .. }
        | Effect::Widen { .. }
        | Effect::End(_)
            if first == 0 && (rules.zdoom_specials || (11..=13).contains(&number)) =>
        {
            special.tag = None;
        }
        _ => {}
    }
    if effect.is_control() {
        return Some(special);
    }
    special.repeats = line.flags.contains(LineFlag::Repeatable);
    special.ways = ways(line, lock.is_some(), rules);
    special.reverses_door = rules.zdoom_specials
        && special.tag.is_none()
        && matches!(
            effect,
            Effect::Move(Motion { mover: MoverKind::Door, rising: true, course: AndBack, .. })
        )
        && !(number == 202 && third & 64 != 0);
    Some(special.each_trigger().next().unwrap_or(special))
}

impl Rules {
    /// The vector that a control line's arguments give in place of the line's own, if they do.
    pub fn carrier_vector(&self, line: &Line) -> Option<Point> {
        let [_, second, third, fourth, fifth] = arguments(line);
        match line.activation.map(|_| line.special)? {
            223 | 224 if second & 4 == 0 => Some(Point::units(fourth - 128, fifth - 128)),
            218 | 220 if fourth == 0 => Some(Angle((third as u32) << 24).times(Fixed::units(second))),
            227 if fourth == 0 => Some(Angle::EAST.times(Fixed::units(third))),
            219 if second != 0 => Some(Point::units(second.min(200), 0)),
            _ => None,
        }
    }
}
