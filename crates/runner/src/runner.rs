//! One runner, frame by frame.

use noisebox_footsteps::{Player, Vec3, Weapon};
use noisebox_map::{Fixed, Heights, Map, Point, Space, Thing, ThingId, Time};
use noisebox_scenario::{Drive, MAX_FRAME_MS};

use crate::collider::{fixed, point, vector};
use crate::controls::Controls;
use crate::pilot::Pilot;
use crate::{Collider, Frame, room};

/// A Counter-Strike player in the world. It follows its thing's `runs` until it is first driven.
#[derive(Clone, Debug)]
pub struct Runner {
    id: ThingId,
    player: Player,
    frame_ms: u8,
    pilot: Option<Pilot>,
    controls: Controls,
    /// The floor and ceiling around its box when last checked, to detect that they moved. `None` after a teleport.
    room: Option<Heights>,
}

impl Runner {
    /// A runner where the thing stands, or as near as its box fits. The thing should have passed validation: an invalid
    /// setting is replaced by a usable one.
    pub fn new(id: ThingId, thing: &Thing, map: &Map, space: &Space, heights: &[Heights], seed: u32) -> Self {
        let terrain = Collider::new(map, space, heights);
        let run = thing.runs.clone().unwrap_or_default();
        let max_speed = Weapon::named(&run.weapon).map_or(250.0, |weapon| weapon.max_speed);
        let floor = terrain.heights_at(vector(thing.at, 0.0)).floor;
        let feet = vector(thing.at, floor.to_f64() + thing.z.to_f64().max(0.0));
        // Spreads the ids, so that runners side by side do not play the same variants.
        let seed = seed ^ id.0.wrapping_mul(0x9e37_79b9);
        let mut runner = Self {
            id,
            player: Player::new(feet, max_speed, seed),
            frame_ms: run.frame_ms.clamp(1, MAX_FRAME_MS),
            pilot: Some(Pilot::new(run)),
            controls: Controls::facing(thing.angle.into()),
            room: None,
        };
        runner.make_room(&terrain);
        runner
    }

    pub fn id(&self) -> ThingId {
        self.id
    }

    pub fn frame_length(&self) -> Time {
        Time(u32::from(self.frame_ms) * Time::MILLISECOND.0)
    }

    /// Sets the controls from the next frame on, and turns the pilot off permanently.
    pub fn drive(&mut self, drive: &Drive) {
        self.pilot = None;
        self.controls.set(drive);
    }

    /// Runs one frame. `heights` holds every sector's floor and ceiling as they are now.
    pub fn frame(&mut self, map: &Map, space: &Space, heights: &[Heights]) -> Frame {
        let terrain = Collider::new(map, space, heights);
        self.make_room(&terrain);
        let input = match &mut self.pilot {
            Some(pilot) => pilot.input(&self.player, self.controls.yaw, self.frame_ms),
            None => self.controls.input(&self.player, self.frame_ms),
        };
        self.controls.yaw = input.yaw;
        let outcome = self.player.frame(&input, self.frame_ms, &terrain);
        self.room = Some(terrain.room_around(self.player.origin));
        Frame::new(&self.player, input.buttons, outcome)
    }

    pub fn position(&self) -> Point {
        point(self.player.origin)
    }

    /// The height of its feet, on the same scale as floors.
    pub fn z(&self) -> Fixed {
        fixed(self.player.feet().z)
    }

    /// How tall its box is now.
    pub fn height(&self) -> Fixed {
        fixed(2.0 * self.player.duck.half().z)
    }

    /// Degrees anticlockwise from east, from -180 to 180.
    pub fn yaw(&self) -> Fixed {
        fixed(Vec3::from_yaw(self.controls.yaw).yaw())
    }

    /// Puts its feet at a place and height, at rest, facing `yaw` degrees.
    pub fn teleport(&mut self, at: Point, z: Fixed, yaw: Fixed) {
        self.player.teleport(vector(at, z.to_f64()));
        self.controls.yaw = yaw.to_f64();
        self.room = None;
    }

    /// Feeds its state to a checksum.
    pub fn digest(&self, word: &mut impl FnMut(u32)) {
        word(self.id.0);
        self.player.digest(word);
        self.controls.digest(word);
        if let Some(pilot) = &self.pilot {
            pilot.digest(word);
        }
    }

    fn make_room(&mut self, terrain: &Collider) {
        let room = terrain.room_around(self.player.origin);
        if self.room != Some(room) {
            if let Some(before) = self.room {
                room::ride(&mut self.player, before, room);
            }
            room::unstick(&mut self.player, terrain);
            self.room = Some(terrain.room_around(self.player.origin));
        }
    }
}
