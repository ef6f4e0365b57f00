//! The map crate's tests, as one program so that they link once.

mod clipping;
mod dragging;
mod drawing;
mod erasing;
mod faults;
mod model;
mod operation;
mod outlines;
mod properties;
mod real_maps;
mod space;
mod support;
