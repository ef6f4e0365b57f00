//! Guards the grid's rules: each reference file's first frame must run into all its others.

use noisebox_grid::text;

use crate::report::{Report, files};

fn replay(recording: &str) -> Result<(), String> {
    let recording = recording.replace("\r\n", "\n");
    let frames = text::frames(&recording).map_err(|error| error.to_string())?;
    for (step, (expected, found)) in recording.split(">\n").zip(frames).enumerate() {
        if expected.trim_end() != found.trim_end() {
            return Err(format!("step {step}: expected\n{expected}but found\n{found}"));
        }
    }
    Ok(())
}

#[test]
fn grid_frames_match_the_reference() {
    let mut report = Report::default();
    for path in files("grid", "txt") {
        let recording = std::fs::read_to_string(&path).map_err(|error| error.to_string());
        report.case(&path.file_name().unwrap().to_string_lossy(), recording.and_then(|text| replay(&text)));
    }
    report.finish("grid", 17);
}
