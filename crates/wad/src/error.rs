//! Why a file cannot be read or written.

use noisebox_map::MapError;

/// A failure to read or write. Its message names the cause in words meant for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a WAD, zip or PK3 file: {0}")]
    NotAWad(&'static str),
    #[error("the WAD is truncated or damaged: {0}")]
    Truncated(String),
    #[error("the {0} holds no maps")]
    NoMaps(&'static str),
    #[error("the archive is encrypted; unpack it with its password and open the WAD")]
    Encrypted,
    #[error("the archive cannot be read: {0}")]
    Archive(String),
    #[error("in {path}: {cause}")]
    Member { path: String, cause: Box<Error> },
    #[error("{what} is over the limit of {limit} {unit}")]
    Limit { what: &'static str, limit: usize, unit: &'static str },
    #[error("the file has no map named {name}; it has {known}")]
    NoSuchMap { name: String, known: String },
    #[error("{map} cannot be read: {cause}")]
    Unreadable { map: String, cause: String },
    #[error("the map cannot be exported: {0}")]
    Unwritable(String),
    #[error(transparent)]
    Map(#[from] MapError),
}

impl Error {
    pub(crate) fn check_bytes(what: &'static str, bytes: u64, limit: usize) -> Result<(), Self> {
        if bytes > limit as u64 { Err(Self::Limit { what, limit: limit >> 20, unit: "MiB" }) } else { Ok(()) }
    }

    pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<(), MapError> {
        if count > limit { Err(MapError::TooMany { what, count, limit }) } else { Ok(()) }
    }
}
