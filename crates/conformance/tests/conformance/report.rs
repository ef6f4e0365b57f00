//! Finding the recordings, and tallying how they went.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The files in one folder of recordings that have this extension, sorted. There is at least one.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    // Cargo runs tests in the crate's folder, but a relative path is typed at the workspace's root.
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folder = workspace.join(other_recordings().unwrap_or("tests/reference".into())).join(folder);
    let entries = folder.read_dir().unwrap_or_else(|why| panic!("{}: {why}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty(), "{} has no .{extension} file", folder.display());
    paths
}

fn other_recordings() -> Option<OsString> {
    std::env::var_os("NOISEBOX_REFERENCE")
}

/// Fails unless as many cases ran as `tests/reference` holds. Other recordings need only hold some.
pub fn assert_count(what: &str, count: usize, in_repository: usize) {
    match other_recordings() {
        Some(_) => assert!(count > 0, "{what}: there is no case"),
        None => assert_eq!(count, in_repository, "{what}: the number of cases"),
    }
}

/// The tally for one folder.
#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
    notes: String,
}

impl Report {
    /// Counts a case. A failure's message starts with the first tic, frame or step that differs.
    pub fn case(&mut self, name: &str, outcome: Result<(), String>) {
        match outcome {
            Ok(()) => self.passed += 1,
            Err(difference) => {
                self.failed += 1;
                self.notes += &format!("  FAILED {name}: {difference}\n");
            }
        }
    }

    pub fn finish(self, what: &str, in_repository: usize) {
        let Self { passed, failed, notes } = self;
        println!("\n{notes}{what}: {passed} passed, {failed} failed");
        assert_eq!(failed, 0, "{what} differs from its recordings");
        assert_count(what, passed, in_repository);
    }
}
