//! Why JSON was refused.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

pub(super) type Result<T, E = Cause> = std::result::Result<T, E>;

/// Why JSON was refused, and where.
#[derive(Debug)]
pub struct JsonError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// Whether it is JSON so far, but not what was wanted.
    pub is_data: bool,
}

/// Boxed, so that every result on the way is small.
#[derive(Debug)]
pub(super) struct Cause(pub Box<JsonError>);

impl Cause {
    #[inline(never)]
    pub fn new(is_data: bool, cause: fmt::Arguments) -> Self {
        Self(Box::new(JsonError { line: 0, column: 0, cause: fmt::format(cause), is_data }))
    }

    #[inline(never)]
    pub fn syntax(cause: &str) -> Self {
        Self::new(false, format_args!("{cause}"))
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Cause {}

impl de::Error for Cause {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(true, format_args!("{cause}"))
    }

    // serde's own wording of these two prints floats.
    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::new(true, format_args!("expected {expected}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}
