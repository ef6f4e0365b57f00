//! WAD, UDMF and PK3 files to and from noisebox maps.

mod binary;
mod built;
mod error;
mod file;
mod flags;
mod game;
mod import;
mod level;
mod problem;

pub use error::Error;
pub use file::File;
pub use game::Game;
pub use import::Imported;
pub use problem::Problem;
