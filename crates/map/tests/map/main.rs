//! The saved form, outlines and the spatial index, on maps made with the editor's drawing operations.

mod model;
mod outlines;
mod space;

#[path = "../../../editor/tests/editor/draw/operation.rs"]
mod operation;
#[expect(dead_code, reason = "only some of it is needed here")]
#[path = "../../../editor/tests/editor/draw/support.rs"]
mod support;
