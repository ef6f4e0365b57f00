//! The drawing operations.

mod clipping;
mod dragging;
mod drawing;
mod erasing;
mod faults;
mod operation;
mod properties;
mod real_maps;
mod support;
