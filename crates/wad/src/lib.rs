//! WAD, UDMF and PK3 files to and from noisebox maps.
//!
//! ```no_run
//! use noisebox_map::LineFlag;
//! use noisebox_wad::{File, export};
//!
//! let file = File::open(std::fs::read("castle.wad")?)?;
//! let game = file.guess("MAP01")?.game;
//! let mut map = file.map("MAP01", game)?.map;
//! map.lines[12].flags |= LineFlag::BlockSound;
//! std::fs::write("sealed.wad", export(&map, game, Some(&file))?.bytes)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod binary;
mod built;
mod clues;
mod draft;
mod error;
mod export;
mod file;
mod flags;
mod game;
mod guess;
mod import;
mod map_lumps;
mod other_files;
mod problem;
mod summary;
mod survey;
mod textures;
mod udmf;

pub use error::Error;
pub use export::{Exported, export, export_as};
pub use file::File;
pub use game::Game;
pub use guess::Guess;
pub use import::Imported;
#[doc(hidden)]
pub use other_files::other_kind_of_file;
pub use problem::Problem;
pub use summary::MapSummary;
