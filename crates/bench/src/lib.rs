//! The sound grid's benchmarks. The caller supplies the clock, so they run natively and in a browser.
//!
//! Jobs that are compared are interleaved within one run, and each figure is a median, so that a busy machine shifts
//! the times but hardly the ratios.

mod baseline;
mod field;
mod house;
mod manor;
mod preview;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::hint::black_box;
use std::sync::Arc;

use noisebox_acoustics::{Acoustics, GridView};
use noisebox_grid::{Cell, Grid};
use noisebox_map::Space;
use noisebox_scenario::GridSettings;

use baseline::Flood;
use field::{Field, Random};
use house::House;
use preview::Pointer;

/// Milliseconds since an arbitrary start.
pub type Clock<'a> = &'a dyn Fn() -> f64;
/// A name, and the function that makes its table.
pub type Benchmark = (&'static str, fn(Clock) -> String);

pub const BENCHMARKS: [Benchmark; 5] =
    [("hundred", hundred), ("crowd", crowd), ("house", house), ("hearing", hearing), ("preview", preview)];

/// Runs the jobs in turn, and gives each one's median time after the first `warm_up` rounds.
fn medians<const N: usize>(
    now: Clock,
    warm_up: usize,
    rounds: usize,
    mut jobs: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..warm_up + rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = now();
            job();
            times.push(now() - start);
        }
    }
    times.map(|mut times| {
        times[warm_up..].sort_by(f64::total_cmp);
        times[warm_up + rounds / 2]
    })
}

fn row(what: &str, milliseconds: f64, note: &str) -> String {
    format!("  {what:<48}{milliseconds:>9.3} ms  {note}").trim_end().to_owned() + "\n"
}

fn hundred(now: Clock) -> String {
    let field = Field { side: 256, muffled: false };
    let mut random = Random(1);
    let sources: Vec<Cell> = (0..100).map(|_| field.air(&mut random)).collect();
    let play = |field: Field| {
        let (mut grid, sources) = (field.grid(), &sources);
        move || {
            for &at in sources {
                grid.emit(at, 20, 0).expect("it is in the air");
            }
            (0..20).for_each(|_| black_box(&mut grid).step());
        }
    };
    let (mut flood, mut silent) = (Flood::new(field), Field { side: 4096, ..field }.grid());
    let [baseline, small, large, muffled, cold, silence] = medians(
        now,
        10,
        101,
        [
            &mut || _ = black_box(flood.run(&sources, 20)),
            &mut play(field),
            &mut play(Field { side: 4096, ..field }),
            &mut play(Field { muffled: true, ..field }),
            &mut || play(field)(),
            &mut || (0..1000).for_each(|_| black_box(&mut silent).step()),
        ],
    );
    let share = |time: f64| format!("{:.2} of the baseline", time / baseline);
    [
        "100 sounds of volume 20, on a flat 256x256 grid with 10% rock\n".to_owned(),
        row("baseline: a priority-queue flood, no echo", baseline, ""),
        row("20 steps with echo", small, &share(small)),
        row("the same in a corner of 4096x4096", large, &format!("{:.2} times as much", large / small)),
        row("the same with 2% of the squares dampening", muffled, &share(muffled)),
        row("the same on a new grid, reading the terrain", cold, &share(cold)),
        row("1,000 steps of a silent 4096x4096 grid", silence, ""),
    ]
    .concat()
}

fn crowd(now: Clock) -> String {
    let field = Field { side: 1024, muffled: false };
    let play = |fresh: u32| {
        let (mut grid, mut random): (Grid<Field>, _) = (field.grid(), Random(2));
        move || {
            for _ in 0..fresh {
                grid.emit(field.air(&mut random), 20, 0).expect("it is in the air");
            }
            black_box(&mut grid).step();
        }
    };
    let times = medians(now, 60, 101, [&mut play(50), &mut play(100), &mut play(250), &mut play(500)]);
    let rows = [1, 2, 5, 10].into_iter().zip(times).map(|(thousands, time)| {
        let what = format!("{thousands},000 live sounds, {} new each step", thousands * 50);
        row(&what, time, &format!("{:.1} times the first", time / times[0]))
    });
    "One step of a flat 1024x1024 grid with 10% rock\n".to_owned() + &rows.collect::<String>()
}

fn house(now: Clock) -> String {
    let [mut quiet, mut busy, mut loud] = [(); 3].map(|()| House::new(8));
    let times = medians(
        now,
        100,
        201,
        [&mut || _ = black_box(quiet.step(0)), &mut || _ = black_box(busy.step(1)), &mut || {
            _ = black_box(loud.step(10))
        }],
    );
    let (acoustics, mut levels) = (&loud.acoustics, Vec::new());
    let map = Arc::new(house::plan(27));
    let (space, settings) = (Arc::new(Space::new(&map)), GridSettings::default());
    let [view, save, new] = medians(
        now,
        10,
        101,
        [
            &mut || acoustics.levels(GridView::default(), acoustics.frame().whole(), black_box(&mut levels)),
            &mut || _ = black_box(acoustics.save()),
            &mut || _ = black_box(Acoustics::new(map.clone(), space.clone(), &settings)),
        ],
    );
    let live = |house: &House| format!("{} live", house.acoustics.live_sounds());
    [
        "64 rooms in three dimensions at the default settings: four materials, a moving door, 200 walking listeners\n".to_owned(),
        row("one step in silence", times[0], ""),
        row("one step with 1 new sound of volume 15", times[1], &live(&busy)),
        row("one step with 10 new sounds", times[2], &live(&loud)),
        row("the loudest in each column, with those", view, ""),
        row("saving that state", save, ""),
        row(&format!("laying the grid over a map of {} lines", map.lines.len()), new, ""),
    ]
    .concat()
}

fn hearing(now: Clock) -> String {
    let (sources, guards, mut flood, mut grid) =
        (manor::sources(), manor::guards(), manor::flood(), manor::grid());
    let [baseline, call] = medians(
        now,
        10,
        101,
        [
            &mut || {
                for &at in &sources {
                    let levels = flood.run(&[at], 20);
                    guards.iter().for_each(|guard| {
                        _ = black_box(levels[((guard.at[1] + 1) * 62 + guard.at[0] + 1) as usize])
                    });
                }
            },
            &mut || {
                sources
                    .iter()
                    .for_each(|&at| _ = black_box(grid.hear(at, 20, &guards).expect("it is in the air")))
            },
        ],
    );
    [
        format!(
            "Who hears a sound of volume 20, on 60x40 tiles with {} guards: {} calls from different places\n",
            guards.len(),
            sources.len()
        ),
        row("baseline: a priority-queue flood, no echo", baseline, ""),
        row(
            "hearing calls, with echo, delay and direction",
            call,
            &format!("{:.2} of the baseline", call / baseline),
        ),
    ]
    .concat()
}

fn preview(now: Clock) -> String {
    let fine = GridSettings { square: 16, loss: 0.4, steps_per_second: 24, flat: true, ..Default::default() };
    let [mut flat, mut tall] = [fine, GridSettings::default()].map(Pointer::new);
    let times =
        medians(now, 20, 201, [&mut || _ = black_box(flat.preview()), &mut || _ = black_box(tall.preview())]);
    [
        "The peak field of a noise of volume 15 under a moving pointer, on 60x40 squares with walls, a dampener and 3 listeners\n".to_owned(),
        row("flat, losing 0.4 a step", times[0], "the aim is under 4 ms"),
        row("4 z-levels, losing 1 a step", times[1], "the aim is under 4 ms"),
    ]
    .concat()
}
