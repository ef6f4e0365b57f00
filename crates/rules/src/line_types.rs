//! The games' line types, and how each is read into a [`Special`].

use noisebox_map::{EnumSet, Fixed, Line, LineFlag};

use crate::Course::{AndBack, OneWay, Perpetual, Toggle};
use crate::Goal::{FrontFloor, Headroom, Highest, Lowest, Next, Own, ShortestTexture};
use crate::Plane::{Ceiling, Floor};
use crate::{
    Alarm, Change, Course, Effect, Goal, Lighting, Lock, Model, Motion, MoverKind, NewType, Plane, Response,
    Special, Stairs, Teleport, Trigger, Who,
};

/// An effect and its numbers, in the order W1, WR, S1, SR, G1, GR, D1, DR; 0 where it has none. A control
/// line has its numbers in any order.
pub(crate) type Row = (Option<Effect>, &'static [u16]);

pub(crate) const UP: bool = true;
pub(crate) const DOWN: bool = false;
/// The locked types of each colour: blue, yellow and red.
pub(crate) const LOCKED: [[u16; 4]; 3] = [[26, 32, 133, 99], [27, 34, 137, 136], [28, 33, 135, 134]];
pub(crate) const MONSTERS_ONLY: [u16; 8] = [125, 126, 264, 265, 266, 267, 268, 269];

const fn units(units: i32) -> Fixed {
    Fixed::units(units)
}

pub(crate) const fn motion(mover: MoverKind, rising: bool, goal: Goal, offset: i32, speed: Fixed) -> Motion {
    Motion {
        mover,
        rising,
        goal,
        offset: units(offset),
        offset_unless_level: false,
        speed,
        return_speed: speed,
        course: OneWay,
        delay: 0,
        wait: 0,
        crushes: false,
        damage: 10,
        yields: false,
        slows: false,
        change: None,
    }
}

impl Motion {
    /// A door that opens or closes and stays so.
    pub const fn door(opens: bool, speed: Fixed) -> Self {
        let (goal, offset) = if opens { (Lowest(Ceiling), -4) } else { (Own(Floor), 0) };
        motion(MoverKind::Door, opens, goal, offset, speed)
    }

    pub const fn floor(rising: bool, goal: Goal, offset: i32, speed: Fixed) -> Self {
        motion(MoverKind::Floor, rising, goal, offset, speed)
    }

    pub const fn ceiling(rising: bool, goal: Goal, offset: i32, speed: Fixed) -> Self {
        motion(MoverKind::Ceiling, rising, goal, offset, speed)
    }

    pub const fn then(self, course: Course, wait: u32) -> Self {
        Self { course, wait, ..self }
    }

    pub(crate) const fn crushing(self, crushes: bool) -> Self {
        Self { crushes, ..self }
    }

    const fn slowing(self, slows: bool) -> Self {
        Self { slows, ..self }
    }

    pub(crate) const fn changing(self, model: Model, new_type: NewType, on_arrival: bool) -> Self {
        Self { change: Some(Change { model, new_type, on_arrival }), ..self }
    }

    /// From the fields of a generalized floor or ceiling.
    pub(crate) const fn with_generalized_change(self, change: usize, model: usize) -> Self {
        let Some(new_type) = change.checked_sub(1) else { return self };
        self.changing(
            [Model::Trigger, Model::Numeric][model],
            [NewType::Zero, NewType::Kept, NewType::Copied][new_type],
            true,
        )
    }

    pub(crate) const fn effect(self) -> Option<Effect> {
        Some(Effect::Move(self))
    }
}

const fn door(opens: bool, speed: i32) -> Motion {
    Motion::door(opens, units(speed))
}

const fn floor(rising: bool, goal: Goal, offset: i32, speed: i32) -> Motion {
    Motion::floor(rising, goal, offset, units(speed))
}

pub(crate) const fn lift(rising: bool, goal: Goal, offset: i32, speed: Fixed) -> Motion {
    motion(MoverKind::Lift, rising, goal, offset, speed)
}

const fn crusher(speed: i32) -> Motion {
    Motion::ceiling(DOWN, Own(Floor), 8, units(speed)).crushing(true)
}

const fn elevator(rising: bool, goal: Goal) -> Option<Effect> {
    motion(MoverKind::Elevator, rising, goal, 0, units(4)).effect()
}

const fn teleport(teleport: Teleport) -> Option<Effect> {
    Some(Effect::Teleport(teleport))
}

const fn scroll(flat: Option<Plane>, carries: bool, drive: Response) -> Option<Effect> {
    Some(Effect::Scroll { flat, carries, drive })
}

const fn ceiling(rising: bool, goal: Goal, offset: i32) -> Motion {
    Motion::ceiling(rising, goal, offset, Fixed::ONE)
}

/// A floor that rises at half speed and takes the flat in front of the line. It is a lift, so a thing in the
/// way sends it back.
const fn rising_lift(goal: Goal, offset: i32, new_type: NewType) -> Option<Effect> {
    lift(UP, goal, offset, Fixed(1 << 15)).changing(Model::Trigger, new_type, false).effect()
}

const fn stairs(step: i32, speed: Fixed) -> Option<Effect> {
    Some(Effect::Stairs(Stairs {
        step: units(step),
        speed,
        any_flat: false,
        alternates: false,
        pause: 0,
        reset: 0,
    }))
}

const fn widen(both: bool, split: Option<Goal>) -> Option<Effect> {
    Some(Effect::Widen { both, floor_speed: Fixed::ONE, ceiling_speed: Fixed::ONE, split })
}

const fn light(lighting: Lighting) -> Option<Effect> {
    Some(Effect::Light(lighting))
}

const DOOR: Option<Effect> = door(UP, 2).then(AndBack, 150).effect();
const LIFT: Option<Effect> = lift(DOWN, Lowest(Floor), 0, units(4)).then(AndBack, 105).effect();
const DONUT: Option<Effect> =
    Some(Effect::Donut { pillar_speed: Fixed(1 << 15), ring_speed: Fixed(1 << 15) });
const HARMLESS_CRUSHER: Option<Effect> = crusher(1).crushing(false).slowing(true).then(Perpetual, 0).effect();
const SLOW_CRUSHER: Option<Effect> = crusher(1).slowing(true).then(Perpetual, 0).effect();
const FAST_CRUSHER: Option<Effect> = crusher(2).then(Perpetual, 0).effect();
const LOWER_AND_CHANGE: Option<Effect> =
    floor(DOWN, Lowest(Floor), 0, 1).changing(Model::Numeric, NewType::Copied, true).effect();
const RAISE_24_AND_CHANGE: Option<Effect> =
    floor(UP, Own(Floor), 24, 1).changing(Model::Trigger, NewType::Copied, false).effect();
const LOWER_TO_8_ABOVE_FLOOR: Option<Effect> = ceiling(DOWN, Own(Floor), 8).slowing(true).effect();
const SLOW_STAIRS: Option<Effect> = stairs(8, Fixed(1 << 14));
const FAST_STAIRS: Option<Effect> = stairs(16, units(4));
const APPEARANCE: Option<Effect> = Some(Effect::Appearance);
const PERPETUAL_LIFT: Option<Effect> = lift(DOWN, Lowest(Floor), 0, units(1)).then(Perpetual, 105).effect();
const CLOSE_FOR_30_SECONDS: Option<Effect> = door(DOWN, 2).then(AndBack, 1050).effect();

pub(crate) const DOOM: &[Row] = &[
    (DOOR, &[4, 90, 29, 63, 0, 0, 0, 1]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 26]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 27]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 28]),
    (door(UP, 8).then(AndBack, 150).effect(), &[108, 105, 111, 114, 0, 0, 0, 117]),
    (door(UP, 2).effect(), &[2, 86, 103, 61, 0, 46, 31]),
    (door(UP, 2).effect(), &[0, 0, 0, 0, 0, 0, 32]),
    (door(UP, 2).effect(), &[0, 0, 0, 0, 0, 0, 33]),
    (door(UP, 2).effect(), &[0, 0, 0, 0, 0, 0, 34]),
    (door(UP, 8).effect(), &[109, 106, 112, 115, 0, 0, 118]),
    (door(UP, 8).effect(), &[0, 0, 133, 99]),
    (door(UP, 8).effect(), &[0, 0, 135, 134]),
    (door(UP, 8).effect(), &[0, 0, 137, 136]),
    (door(DOWN, 2).effect(), &[3, 75, 50, 42]),
    (door(DOWN, 8).effect(), &[110, 107, 113, 116]),
    (CLOSE_FOR_30_SECONDS, &[16, 76]),
    (LIFT, &[10, 88, 21, 62]),
    (lift(DOWN, Lowest(Floor), 0, units(8)).then(AndBack, 105).effect(), &[121, 120, 122, 123]),
    (PERPETUAL_LIFT, &[53, 87]),
    (floor(DOWN, Lowest(Floor), 0, 1).effect(), &[38, 82, 23, 60]),
    (LOWER_AND_CHANGE, &[37, 84]),
    (floor(DOWN, Highest(Floor), 0, 1).effect(), &[19, 83, 102, 45]),
    (Motion { offset_unless_level: true, ..floor(DOWN, Highest(Floor), 8, 4) }.effect(), &[36, 98, 71, 70]),
    (floor(UP, Headroom, 0, 1).effect(), &[5, 91, 101, 64, 24]),
    (floor(UP, Headroom, -8, 1).crushing(true).effect(), &[56, 94, 55, 65]),
    (floor(UP, Next(Floor), 0, 1).effect(), &[119, 128, 18, 69]),
    (floor(UP, Next(Floor), 0, 4).effect(), &[130, 129, 131, 132]),
    (rising_lift(Next(Floor), 0, NewType::Zero), &[22, 95, 20, 68, 47]),
    (DONUT, &[0, 0, 9]),
    (Motion::ceiling(UP, Highest(Ceiling), 0, units(1)).effect(), &[40]),
    (SLOW_CRUSHER, &[25, 73, 49]),
    (SLOW_CRUSHER, &[141]),
    (FAST_CRUSHER, &[6, 77]),
    (teleport(Teleport::Noisy), &[39, 97]),
    (floor(UP, Own(Floor), 24, 1).effect(), &[58, 92]),
    (RAISE_24_AND_CHANGE, &[59, 93]),
    (floor(UP, Own(Floor), 512, 1).effect(), &[0, 0, 140]),
    (floor(UP, ShortestTexture, 0, 1).effect(), &[30, 96]),
    (rising_lift(Own(Floor), 24, NewType::Kept), &[0, 0, 15, 66]),
    (rising_lift(Own(Floor), 32, NewType::Kept), &[0, 0, 14, 67]),
    (ceiling(DOWN, Own(Floor), 0).effect(), &[0, 0, 41, 43]),
    (LOWER_TO_8_ABOVE_FLOOR, &[44, 72]),
    (Some(Effect::Stop(MoverKind::Lift)), &[54, 89]),
    (Some(Effect::Stop(MoverKind::Ceiling)), &[57, 74]),
    (SLOW_STAIRS, &[8, 0, 7]),
    (FAST_STAIRS, &[100, 0, 127]),
    (light(Lighting::Set(35)), &[35, 79, 0, 139]),
    (light(Lighting::Set(255)), &[13, 81, 0, 138]),
    (light(Lighting::Brightest), &[12, 80]),
    (light(Lighting::Darkest), &[104]),
    (light(Lighting::Strobe), &[17]),
    (Some(Effect::Exit { secret: false }), &[52, 0, 11]),
    (Some(Effect::Exit { secret: true }), &[124, 0, 51]),
    (APPEARANCE, &[48]),
];

pub(crate) const DOOM_2: &[Row] = &[(teleport(Teleport::Noisy), &[125, 126])];

pub(crate) const BOOM: &[Row] = &[
    (CLOSE_FOR_30_SECONDS, &[0, 0, 175, 196]),
    (PERPETUAL_LIFT, &[0, 0, 162, 181]),
    (lift(UP, Own(Ceiling), 0, Fixed::MAX).then(Toggle, 0).crushing(true).effect(), &[0, 212, 0, 211]),
    (LOWER_AND_CHANGE, &[0, 0, 159, 177]),
    (floor(UP, Own(Floor), 24, 1).effect(), &[0, 0, 161, 180]),
    (RAISE_24_AND_CHANGE, &[0, 0, 160, 179]),
    (floor(UP, Own(Floor), 512, 1).effect(), &[142, 147, 0, 178]),
    (floor(UP, ShortestTexture, 0, 1).effect(), &[0, 0, 158, 176]),
    (Some(Effect::Change(Model::Trigger)), &[153, 154, 189, 190]),
    (Some(Effect::Change(Model::Numeric)), &[239, 240, 241, 78]),
    (rising_lift(Own(Floor), 24, NewType::Kept), &[143, 148]),
    (rising_lift(Own(Floor), 32, NewType::Kept), &[144, 149]),
    (ceiling(DOWN, Own(Floor), 0).effect(), &[145, 152]),
    (LOWER_TO_8_ABOVE_FLOOR, &[0, 0, 167, 187]),
    (ceiling(DOWN, Lowest(Ceiling), 0).effect(), &[199, 201, 203, 205]),
    (ceiling(DOWN, Highest(Floor), 0).effect(), &[200, 202, 204, 206]),
    (SLOW_CRUSHER, &[0, 0, 0, 184]),
    (SLOW_CRUSHER, &[0, 150, 165, 185]),
    (FAST_CRUSHER, &[0, 0, 164, 183]),
    (Some(Effect::Stop(MoverKind::Lift)), &[0, 0, 163, 182]),
    (Some(Effect::Stop(MoverKind::Ceiling)), &[0, 0, 168, 188]),
    (SLOW_STAIRS, &[0, 256, 0, 258]),
    (FAST_STAIRS, &[0, 257, 0, 259]),
    (light(Lighting::Set(35)), &[0, 0, 170]),
    (light(Lighting::Set(255)), &[0, 0, 171]),
    (light(Lighting::Brightest), &[0, 0, 169, 192]),
    (light(Lighting::Darkest), &[0, 157, 173, 194]),
    (light(Lighting::Strobe), &[0, 156, 172, 193]),
    (Some(Effect::Exit { secret: false }), &[0, 0, 0, 0, 197]),
    (Some(Effect::Exit { secret: true }), &[0, 0, 0, 0, 198]),
    (Some(Effect::Friction), &[223]),
    (APPEARANCE, &[85, 213, 218, 249, 254, 255, 260, 261]),
    (APPEARANCE, &[271, 272, 1024, 1025, 1026]),
    (floor(DOWN, Next(Floor), 0, 1).effect(), &[219, 220, 221, 222]),
    (DONUT, &[146, 155, 0, 191]),
    (elevator(UP, Next(Floor)), &[227, 228, 229, 230]),
    (elevator(DOWN, Next(Floor)), &[231, 232, 233, 234]),
    (elevator(UP, FrontFloor), &[235, 236, 237, 238]),
    (widen(true, None), &[0, 151]),
    (widen(false, None), &[0, 0, 166, 186]),
    (teleport(Teleport::Noisy), &[0, 0, 174, 195]),
    (teleport(Teleport::Silent), &[207, 208, 209, 210]),
    (teleport(Teleport::Silent), &[268, 269]),
    (teleport(Teleport::LineToLine { reversed: false }), &[243, 244]),
    (teleport(Teleport::LineToLine { reversed: false }), &[266, 267]),
    (teleport(Teleport::LineToLine { reversed: true }), &[262, 263]),
    (teleport(Teleport::LineToLine { reversed: true }), &[264, 265]),
    (scroll(Some(Ceiling), false, Response::Constant), &[250]),
    (scroll(Some(Floor), false, Response::Constant), &[251]),
    (scroll(None, true, Response::Constant), &[252]),
    (scroll(Some(Floor), true, Response::Constant), &[253]),
    (scroll(Some(Ceiling), false, Response::Displacement), &[245]),
    (scroll(Some(Floor), false, Response::Displacement), &[246]),
    (scroll(None, true, Response::Displacement), &[247]),
    (scroll(Some(Floor), true, Response::Displacement), &[248]),
    (scroll(Some(Ceiling), false, Response::Accelerative), &[214]),
    (scroll(Some(Floor), false, Response::Accelerative), &[215]),
    (scroll(None, true, Response::Accelerative), &[216]),
    (scroll(Some(Floor), true, Response::Accelerative), &[217]),
    (Some(Effect::Wind), &[224]),
    (Some(Effect::Current), &[225]),
    (Some(Effect::PointForce), &[226]),
    (Some(Effect::DeepWater), &[242]),
];

pub(crate) const HERETIC: &[Row] = &[
    (door(UP, 6).then(AndBack, 150).effect(), &[0, 100]),
    (stairs(8, Fixed::ONE), &[8, 0, 7]),
    (stairs(16, Fixed::ONE), &[106, 0, 107]),
    (LOWER_TO_8_ABOVE_FLOOR, &[0, 0, 49]),
    (floor(DOWN, Highest(Floor), 8, 4).effect(), &[36, 98, 71, 70]),
    (
        floor(DOWN, Lowest(Floor), 0, 1).changing(Model::FirstNeighbour, NewType::Copied, true).effect(),
        &[37, 84],
    ),
    (Some(Effect::Exit { secret: true }), &[105]),
    (APPEARANCE, &[99]),
];

/// Many of these need a key, an item or a quest flag, all of which the player is taken to have.
pub(crate) const STRIFE: &[Row] = &[
    (DOOR, &[0, 216, 0, 172, 0, 0, 0, 159]),
    (DOOR, &[0, 0, 0, 173, 0, 0, 0, 160]),
    (DOOR, &[0, 0, 0, 176, 0, 0, 0, 161]),
    (DOOR, &[0, 0, 0, 191, 0, 0, 0, 166]),
    (DOOR, &[0, 0, 0, 192, 0, 0, 0, 169]),
    (DOOR, &[0, 0, 0, 223, 0, 0, 0, 170]),
    (DOOR, &[0, 0, 0, 234, 0, 0, 0, 190]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 213]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 217]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 221]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 224]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 225]),
    (DOOR, &[0, 0, 0, 0, 0, 0, 0, 232]),
    (door(UP, 2).effect(), &[188, 0, 171, 0, 0, 0, 156]),
    (door(UP, 2).effect(), &[200, 0, 194, 0, 0, 0, 157]),
    (door(UP, 2).effect(), &[230, 0, 0, 0, 0, 0, 158]),
    (door(UP, 8).effect(), &[0, 0, 162, 151]),
    (door(UP, 8).effect(), &[0, 0, 163, 152]),
    (door(UP, 8).effect(), &[0, 0, 164, 153]),
    (door(UP, 8).effect(), &[0, 0, 167, 168]),
    (door(DOWN, 2).effect(), &[227]),
    (door(DOWN, 8).effect(), &[197]),
    (widen(true, Some(Lowest(Floor))), &[174, 0, 40, 233]),
    (widen(true, Some(Lowest(Floor))), &[0, 0, 189]),
    (widen(true, Some(Lowest(Floor))), &[0, 0, 235]),
    (widen(true, Some(Highest(Floor))), &[183]),
    (lift(UP, Next(Floor), 0, units(4)).then(AndBack, 105).effect(), &[0, 184, 0, 155]),
    (lift(DOWN, Lowest(Floor), 0, units(1)).then(AndBack, 1050).effect(), &[0, 0, 0, 214]),
    (LIFT, &[0, 0, 0, 154]),
    (LIFT, &[0, 0, 0, 177]),
    (floor(DOWN, Highest(Floor), 0, 4).effect(), &[36, 98, 71, 70]),
    (floor(DOWN, Highest(Floor), 0, 1).effect(), &[0, 0, 219]),
    (floor(DOWN, Highest(Floor), 0, 1).effect(), &[0, 0, 220]),
    (floor(DOWN, Highest(Floor), 0, 1).effect(), &[0, 0, 226]),
    (floor(DOWN, Lowest(Floor), 0, 1).effect(), &[193]),
    (floor(DOWN, Lowest(Floor), 0, 1).effect(), &[196]),
    (floor(DOWN, Lowest(Floor), 0, 1).effect(), &[212]),
    (floor(UP, Own(Floor), 64, 1).effect(), &[58, 92]),
    (
        floor(UP, Own(Floor), 512, 1).changing(Model::Trigger, NewType::Copied, false).effect(),
        &[0, 0, 181, 0, 180],
    ),
    (stairs(-16, Fixed::ONE), &[178, 0, 146]),
    (stairs(-16, Fixed::ONE), &[0, 0, 209]),
    (ceiling(DOWN, Own(Floor), 0).effect(), &[179]),
    (ceiling(DOWN, Own(Floor), 0).crushing(true).slowing(true).effect(), &[44, 72, 199]),
    (crusher(4).then(Perpetual, 0).effect(), &[6, 77]),
    (HARMLESS_CRUSHER, &[25, 73, 49]),
    (HARMLESS_CRUSHER, &[141]),
    (Some(Effect::Exit { secret: false }), &[145, 0, 51]),
    (Some(Effect::Exit { secret: false }), &[186]),
    (Some(Effect::Exit { secret: false }), &[124]),
    (APPEARANCE, &[142, 143, 149]),
    (Some(Effect::BreakGlass), &[0, 0, 0, 0, 182]),
    (teleport(Teleport::Quiet { zombifies: false }), &[0, 185]),
    (teleport(Teleport::NoisyArrival), &[0, 231]),
    (teleport(Teleport::Quiet { zombifies: true }), &[0, 195]),
    (Some(Effect::Alarm(Alarm::Always)), &[0, 150]),
    (Some(Effect::Alarm(Alarm::NearFloor)), &[0, 175]),
    (Some(Effect::Alarm(Alarm::WithoutUniform)), &[0, 198]),
    (Some(Effect::Alarm(Alarm::WithChalice)), &[0, 206]),
    (Some(Effect::Alarm(Alarm::WithFlamethrower)), &[0, 208]),
];

impl Special {
    /// From a place in the order W1, WR, S1, SR, G1, GR, D1, DR.
    pub(crate) fn in_column(
        column: usize,
        line: &Line,
        effect: Effect,
        who: Who,
        lock: Option<Lock>,
    ) -> Self {
        let is_control = effect.is_control();
        let trigger = [Trigger::Walk, Trigger::Use, Trigger::Gun, Trigger::Use][column / 2 % 4];
        Self {
            number: line.special,
            trigger: if is_control { Trigger::Always } else { trigger },
            repeats: column % 2 == 1 && !is_control,
            who,
            effect,
            tag: (column < 6 || is_control).then_some(line.tag),
            lock,
            is_parameterized: false,
            ways: EnumSet::empty(),
            names_things: false,
            within: 0,
            keeps_height: false,
            reverses_door: false,
        }
    }
}

/// A floor or ceiling with one of Boom's six searches, or with any other `target` one that moves `by` an amount.
pub(crate) fn generalized_plane(own: Plane, rising: bool, target: usize, by: i32, speed: Fixed) -> Motion {
    let (mover, other) = if own == Floor { (MoverKind::Floor, Ceiling) } else { (MoverKind::Ceiling, Floor) };
    let nearest_other = if own == Floor { Lowest(other) } else { Highest(other) };
    match [Highest(own), Lowest(own), Next(own), nearest_other, Own(other), ShortestTexture].get(target) {
        Some(&goal) => motion(mover, rising, goal, 0, speed),
        None => motion(mover, rising, Own(own), if rising { by } else { -by }, speed),
    }
}

/// Boom's types that are bit fields.
pub(crate) fn generalized(line: &Line, has_walk_over_crushers: bool) -> Option<Special> {
    let field = |mask: i32| ((line.special & mask) >> mask.trailing_zeros()) as usize;
    let speed = |slowest: i32| units(slowest << field(0x18));
    let (effect, monsters) = match line.special {
        0x4000..=0x7fff => {
            let plane = if line.special >= 0x6000 { Floor } else { Ceiling };
            let by = if field(0x380) == 7 { 32 } else { 24 };
            let motion = generalized_plane(plane, field(0x40) == 1, field(0x380), by, speed(1));
            let motion =
                motion.crushing(field(0x1000) == 1).with_generalized_change(field(0xc00), field(0x20));
            (motion.effect(), field(0xc20) == 1)
        }
        0x3c00..=0x3fff => {
            let course = if field(0x20) == 0 { AndBack } else { OneWay };
            let door =
                Motion::door(field(0x40) == 0, speed(2)).then(course, [35, 150, 300, 1050][field(0x300)]);
            (door.effect(), field(0x80) == 1 && !line.flags.contains(LineFlag::Secret))
        }
        0x3800..=0x3bff => {
            (Motion::door(UP, speed(2)).then([AndBack, OneWay][field(0x20)], 150).effect(), false)
        }
        0x3400..=0x37ff => {
            let goal = [Lowest(Floor), Next(Floor), Lowest(Ceiling), Lowest(Floor)][field(0x300)];
            let course = if field(0x300) == 3 { Perpetual } else { AndBack };
            let lift = lift(DOWN, goal, 0, speed(2)).then(course, [35, 105, 175, 350][field(0xc0)]);
            (lift.effect(), field(0x20) == 1)
        }
        0x3000..=0x33ff => {
            let step = units([4, 8, 16, 24][field(0xc0)] * [-1, 1][field(0x100)]);
            let speed = units([1, 2, 8, 16][field(0x18)]) >> 2;
            // The manual kinds always build the same way.
            let (any_flat, alternates) = (field(0x200) == 1, field(7) < 6);
            (
                Some(Effect::Stairs(Stairs { step, speed, any_flat, alternates, pause: 0, reset: 0 })),
                field(0x20) == 1,
            )
        }
        // Boom 2.02 and MBF forgot the walk-over crushers.
        0x2f80..=0x2fff if field(7) >= 2 || has_walk_over_crushers => {
            (crusher(1 << field(0x18)).slowing(field(0x18) < 2).then(Perpetual, 0).effect(), field(0x20) == 1)
        }
        _ => return None,
    };
    let who = if monsters { Who::Anyone } else { Who::Players };
    let lock = (0x3800..=0x3bff).contains(&line.special).then(|| match (field(0x1c0), field(0x200) == 1) {
        (0, _) => Lock::AnyOf(0b111_111),
        (7, true) => Lock::EachColour,
        (7, false) => Lock::AllSix,
        (key, true) => Lock::AnyOf(0b1001 << [2, 0, 1][(key - 1) % 3]),
        (key, false) => Lock::AnyOf(1 << [2, 0, 1, 5, 3, 4][key - 1]),
    });
    Some(Special::in_column(field(7), line, effect?, who, lock))
}
