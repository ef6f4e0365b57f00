//! Doom's flood by sector, and the grid's levels as a picture.

use noisebox_acoustics::{GridView, GridWindow};
use noisebox_doom::flood;
use noisebox_events::What;
use noisebox_world::{Timeline, World};

/// For each sector: 0 no sound target, 1 reached freely, 2 reached behind one block.
pub fn flood_marks(world: &World) -> Vec<u8> {
    let mark = |sector| world.level().heard(sector).map_or(0, |heard| heard.mark);
    world.map().sector_ids().map(mark).collect()
}

/// How many lines each sector lies from the latest alert.
pub fn flood_hops(timeline: &Timeline) -> Vec<u32> {
    let world = timeline.world();
    let mut past = timeline.events().between(0, world.event_count());
    let source =
        past.rfind(|event| matches!(event.what, What::Alert { .. })).and_then(|alert| alert.subject.sector);
    source.map_or_else(Vec::new, |sector| {
        flood(world.map(), world.space(), world.level().heights(), sector).hops
    })
}

/// RGBA pixels and how many are in a row, or `None` if all is silent. A very large window has fewer pixels than
/// squares. `ramp` holds red, green and blue for each of the 20 levels.
pub fn sound_pixels(
    world: &World,
    view: GridView,
    window: GridWindow,
    ramp: &[u8],
) -> Option<(Vec<u8>, u32)> {
    let mut levels = Vec::new();
    let columns = world.acoustics().overview(view, window, &mut levels);
    if levels.iter().all(|&level| level == 0) {
        return None;
    }
    let mut pixels = vec![[0; 4]; levels.len()];
    let (colours, _) = ramp.as_chunks::<3>();
    for (pixel, level) in pixels.iter_mut().zip(levels).filter(|(_, level)| *level > 0) {
        let [red, green, blue] = colours.get(usize::from(level) - 1).copied().unwrap_or_default();
        *pixel = [red, green, blue, 255];
    }
    Some((pixels.into_flattened(), columns))
}
