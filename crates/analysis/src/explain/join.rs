//! Letting a walled-off sector hear, by joining it to one that does.

use noisebox_map::{Map, Sector, SectorId};
use serde::Serialize;

use super::{Openings, Reach, listed};

/// The join that repairs a deaf sector, or why there is none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Join {
    /// A sector that hears, whose properties are kept, and the deaf one.
    pub sectors: Option<[SectorId; 2]>,
    /// What would change, or why no sector will do.
    pub message: String,
}

impl Openings<'_> {
    /// Finds a sector that hears a shot in `shot`, and that `deaf` can join with its monsters still able to leave.
    pub fn join(&self, shot: SectorId, deaf: SectorId) -> Join {
        let (map, reach) = (self.map, self.reach(shot));
        let hears = |sector: &SectorId| *sector != deaf && reach[sector.index()] != Reach::Never;
        let best = map.sector_ids().filter(hears).filter(|&sector| self.keeps_the_way_out(sector, deaf));
        let best = best.min_by_key(|&sector| {
            (!reach[sector.index()].hears(), differences(&map[sector], &map[deaf]).len(), sector != shot)
        });
        let Some(kept) = best else {
            let why = match self.travel.moves(deaf) {
                true => "Its floor or ceiling moves, and a joined sector may move differently",
                false => "No sector that hears has its heights, type and tag, and stays still",
            };
            let message = format!(
                "Joining sector {deaf} to another could trap its monsters. {why}. Draw a narrow passage for the sound."
            );
            return Join { sectors: None, message };
        };
        let when = if reach[kept.index()].hears() { "" } else { " once doors open" };
        let changes = changes_on_joining(map, kept, deaf).unwrap_or_else(|| {
            format!("It is exactly like sector {deaf}, so no height, type or tag changes.")
        });
        let message =
            format!("Sector {kept} hears the shot{when}, and joined sectors hear as one. {changes}");
        Join { sectors: Some([kept, deaf]), message }
    }

    /// Whether `deaf` works as before when it has the properties of `kept`.
    fn keeps_the_way_out(&self, kept: SectorId, deaf: SectorId) -> bool {
        let (new, old) = (&self.map[kept], &self.map[deaf]);
        // With no neighbour there is no step to climb, and only headroom matters.
        let is_alone = || self.crossings(deaf).next().is_none();
        let headroom = |sector: &Sector| i64::from(sector.ceiling.0) - i64::from(sector.floor.0);
        (new.special, new.tag) == (old.special, old.tag)
            // A mover's goal depends on the sector's neighbours, and joining adds to those.
            && !self.travel.moves(kept)
            && !self.travel.moves(deaf)
            && (new.heights() == old.heights() || headroom(new) >= headroom(old) && is_alone())
    }
}

/// A sentence on what `other` loses by joining `kept`, unless they are alike.
pub fn changes_on_joining(map: &Map, kept: SectorId, other: SectorId) -> Option<String> {
    let changes = differences(&map[kept], &map[other]);
    (!changes.is_empty()).then(|| format!("Sector {other} takes sector {kept}'s {}.", listed(&changes)))
}

fn differences(new: &Sector, old: &Sector) -> Vec<String> {
    let numbers = |sector: &Sector| {
        [
            ("floor height", sector.floor.to_f64()),
            ("ceiling height", sector.ceiling.to_f64()),
            ("type", sector.special.into()),
            ("tag", sector.tag.into()),
            ("light", sector.light.into()),
        ]
    };
    let changed = numbers(new).into_iter().zip(numbers(old)).filter(|(new, old)| new != old);
    let changed = changed.map(|((name, new), (_, old))| format!("{name} ({old} becomes {new})"));
    let materials = |sector: &Sector| {
        [&sector.wall_material, &sector.floor_material, &sector.ceiling_material, &sector.surface]
            .map(String::clone)
    };
    let others = [
        ("flats", (&new.floor_flat, &new.ceiling_flat) != (&old.floor_flat, &old.ceiling_flat)),
        ("materials", materials(new) != materials(old)),
        ("depth of water", new.water != old.water),
        ("imported fields", new.extra != old.extra),
    ];
    changed.chain(others.into_iter().filter(|other| other.1).map(|other| other.0.to_owned())).collect()
}
