//! The format: reading it, and its published schema.

mod reading;
#[cfg(feature = "schema")]
mod schema;
