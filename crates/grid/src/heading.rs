//! Headings, sets of them, and the tables that keep arithmetic on them out of the inner loops.
//!
//! A heading is `(dx + 1) + 3 (dy + 1) + 9 (dz + 1)`, and a set of headings has one bit for each.

pub type Heading = u8;

/// The zero heading.
pub const STAY: Heading = 13;
pub const ALL: u32 = (1 << 27) - 1;
/// The headings that keep their z-level.
pub const LEVEL: u32 = 0x1ff << 9;
/// The single-axis headings.
pub const AXES: u32 = 1 << 4 | 1 << 10 | 1 << 12 | 1 << 14 | 1 << 16 | 1 << 22;
/// The single-axis headings, in the order of `Face`.
pub const OF_FACE: [Heading; 6] = [12, 14, 10, 16, 4, 22];

/// The level headings, anticlockwise from east.
pub const COMPASS: [Heading; 8] = [14, 17, 16, 15, 12, 9, 10, 11];

const WEIGHT: [i32; 3] = [1, 3, 9];

pub const fn delta(heading: Heading) -> [i32; 3] {
    let heading = heading as i32;
    [heading % 3 - 1, heading / 3 % 3 - 1, heading / 9 - 1]
}

/// The heading of a front square, from its strays.
pub fn of_strays(strays: u8) -> [i32; 3] {
    let along = |back: u8| i32::from(strays >> back & 1) - i32::from(strays >> (back + 1) & 1);
    [along(0), along(2), along(4)]
}

/// The headings in a set, ascending.
pub fn each(mut set: u32) -> impl Iterator<Item = Heading> {
    std::iter::from_fn(move || {
        let heading = (set != 0).then(|| set.trailing_zeros() as Heading);
        set &= set.wrapping_sub(1);
        heading
    })
}

/// What the inner loops need to know about one heading.
#[derive(Clone, Copy)]
pub struct Facts {
    /// The headings from the square ahead that end on or next to this square.
    pub behind: u32,
    /// Its single-axis steps.
    pub axes: u32,
    /// A bit for each face that it does not head for. Joined over several steps, these give a front's heading.
    pub strays: u8,
    /// How many axes it moves along.
    pub span: u8,
    /// By the set of axes that are closed: the heading along the wall, and the heading afterwards.
    pub bounce: [[Heading; 2]; 8],
}

pub const fn facts(heading: Heading) -> &'static Facts {
    &FACTS[(heading & 31) as usize]
}

/// The headings that a front square tries for echoes. With no strays it is the source, which tries all.
pub fn tries(strays: u8) -> u32 {
    TRIES[usize::from(strays & 63)]
}

/// The axes that a set of single-axis steps lie on, as three bits.
pub fn axes_of(steps: u32) -> usize {
    let folded = |axis: usize| steps & (1 << OF_FACE[2 * axis] | 1 << OF_FACE[2 * axis + 1]) != 0;
    usize::from(folded(0)) | usize::from(folded(1)) << 1 | usize::from(folded(2)) << 2
}

/// The headings with nothing on each axis.
pub const ACROSS: [u32; 3] = [0x249_2492, 0x0e0_7038, LEVEL];

static FACTS: [Facts; 32] = {
    let mut table = [Facts { behind: 0, axes: 0, strays: 63, span: 0, bounce: [[STAY; 2]; 8] }; 32];
    let mut heading = 0;
    while heading < 27 {
        table[heading as usize] = work_out(heading);
        heading += 1;
    }
    table
};

const fn work_out(heading: Heading) -> Facts {
    let mut facts = Facts { behind: ALL, axes: 0, strays: 63, span: 0, bounce: [[heading; 2]; 8] };
    let mut axis = 0;
    while axis < 3 {
        let along = delta(heading)[axis];
        if along != 0 {
            let face = 2 * axis + (along > 0) as usize;
            facts.behind &= !toward(face);
            facts.axes |= 1 << OF_FACE[face];
            facts.strays &= !(1 << face);
            facts.span += 1;
        }
        let mut closed = 0;
        while closed < 8 {
            // With no axis closed, the ray has met a corner's tip and turns right round.
            if closed == 0 || closed >> axis & 1 == 1 {
                let [rest, after] = &mut facts.bounce[closed];
                *rest = (*rest as i32 - along * WEIGHT[axis]) as Heading;
                *after = (*after as i32 - 2 * along * WEIGHT[axis]) as Heading;
            }
            closed += 1;
        }
        axis += 1;
    }
    facts
}

/// The nine headings that lead out through a face.
const fn toward(face: usize) -> u32 {
    let (across, weight) = (ACROSS[face / 2], WEIGHT[face / 2]);
    if face % 2 == 1 { across << weight } else { across >> weight }
}

static TRIES: [u32; 64] = {
    let mut table = [ALL; 64];
    let mut index = 0;
    while index < 64 * 6 {
        let (strays, face) = (index / 6, index % 6);
        if strays >> face & 1 == 1 {
            table[strays] &= !toward(face);
        }
        index += 1;
    }
    table
};
