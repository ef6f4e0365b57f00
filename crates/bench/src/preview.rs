//! The preview's workload: a pointer that moves over a small level, with a noise tried at each place.

use std::sync::Arc;

use noisebox_acoustics::{Acoustics, PeakPlan, Presence, Preview};
use noisebox_map::{Fixed, Line, Map, Point, Sector, Space, ThingId, VertexId};
use noisebox_scenario::{GridSettings, Paint};

pub struct Pointer {
    live: Acoustics,
    preview: Preview,
    square: i32,
    moves: i32,
}

impl Pointer {
    /// A room of 60 by 40 squares, parted by a stone wall with a doorway and by a wooden screen.
    pub fn new(mut settings: GridSettings) -> Self {
        let square = i32::from(settings.square);
        let at = |[x, y]: [i32; 2]| Point::units(x * square, y * square);
        let paint = |from, to, solid: &str, dampening| Paint {
            from: at(from),
            to: at(to),
            solid: solid.into(),
            dampening,
            ..Default::default()
        };
        settings.paint = vec![
            paint([30, 0], [31, 17], "stone", 0),
            paint([30, 23], [31, 40], "stone", 0),
            paint([8, 26], [22, 27], "wood", 0),
            paint([40, 8], [44, 20], "", 50),
        ];
        let line = |from| Line { from: VertexId(from), to: VertexId((from + 1) % 4), ..Default::default() };
        let map = Arc::new(Map {
            vertices: [[0, 0], [0, 40], [60, 40], [60, 0]].map(at).to_vec(),
            lines: (0..4).map(line).collect(),
            sectors: vec![Sector::default()],
            ..Default::default()
        });
        let space = Arc::new(Space::new(&map));
        let mut live = Acoustics::new(map.clone(), space.clone(), &settings).expect("the settings are valid");
        live.set_bodies((0..).zip([[14, 32], [36, 20], [50, 12]]).map(|(thing, place)| Presence {
            thing: ThingId(thing),
            at: at(place),
            z: Fixed::ZERO,
            radius: Fixed::units(16),
            height: Fixed::units(56),
            body: None,
            ears: true,
        }));
        Self {
            live,
            preview: Preview::new(map, space, &settings).expect("the settings are valid"),
            square,
            moves: 0,
        }
    }

    pub fn preview(&mut self) -> PeakPlan {
        self.moves += 1;
        let at =
            Point::units((2 + self.moves * 7 % 56) * self.square, (2 + self.moves * 5 % 36) * self.square);
        self.preview.play(&self.live, at, Fixed::units(32), 15).expect("there is air within reach")
    }
}
