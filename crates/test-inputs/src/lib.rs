//! Finds the files and programs outside the repository that some tests need, and panics if one is missing.
//!
//! Such a test is `#[ignore = "needs …"]`, and has the input in its name: `freedoom`, `recorded_freedoom`,
//! `dsda_doom` or `community`. By those words `scripts/test.mjs` runs the tests whose inputs are present.

use std::env;
use std::path::PathBuf;

/// The places where an IWAD may be, in the order to try them.
pub fn iwad_candidates(name: &str) -> impl Iterator<Item = PathBuf> {
    let folders = env::var_os("DOOMWADDIR").map(PathBuf::from).into_iter();
    folders.chain(["/usr/share/games/doom".into()]).map(move |folder| folder.join(name))
}

pub fn iwad(name: &str) -> PathBuf {
    let found = iwad_candidates(name).find(|path| path.is_file());
    found.unwrap_or_else(|| panic!("{name} is in neither $DOOMWADDIR nor /usr/share/games/doom"))
}

/// Phase 1 and Phase 2.
pub fn freedoom() -> [PathBuf; 2] {
    ["freedoom1.wad", "freedoom2.wad"].map(iwad)
}

pub fn dsda_doom() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/games".into()]);
    let found = folders.map(|folder| folder.join("dsda-doom")).find(|path| path.is_file());
    found.expect("dsda-doom is neither on PATH nor in /usr/games")
}

/// The folder of other people's maps.
pub fn community_folder() -> PathBuf {
    env::var_os("NOISEBOX_MAPS").expect("$NOISEBOX_MAPS is not set").into()
}

/// That folder's files with one of these extensions, sorted. There is at least one.
pub fn community_files(extensions: &[&str]) -> Vec<PathBuf> {
    let entries = community_folder().read_dir().expect("$NOISEBOX_MAPS is not a folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())));
    paths.sort();
    assert!(!paths.is_empty(), "$NOISEBOX_MAPS has no file of the kinds {extensions:?}");
    paths
}
