//! Finding the recordings, and tallying how they went.

use std::path::{Path, PathBuf};

/// The files in one folder of recordings that have this extension, sorted; none if the folder is absent.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let root = std::env::var_os("NOISEBOX_REFERENCE");
    // Cargo runs tests in the crate's folder, but a relative path is typed at the workspace's root.
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(root.unwrap_or("tests/reference".into()));
    assert!(root.is_dir(), "there is no folder of recordings at {}", root.display());
    let entries = std::fs::read_dir(root.join(folder)).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths
}

/// The tally for one folder.
#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
    skipped: usize,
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

    pub fn skip(&mut self, name: &str, why: &str) {
        self.skipped += 1;
        self.notes += &format!("  skipped {name}: {why}\n");
    }

    pub fn finish(self, folder: &str) {
        let Self { passed, failed, skipped, notes } = self;
        println!("\n{notes}{folder}: {passed} passed, {failed} failed, {skipped} skipped");
        assert_eq!(failed, 0, "{folder} differs from its recordings");
    }
}
