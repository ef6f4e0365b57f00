//! Map errors.

/// Why a map cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    #[error("{owner} {index} names {missing} {number}, but the map has only {count} (numbered from 0)")]
    Dangling { owner: &'static str, index: usize, missing: &'static str, number: u32, count: usize },
    #[error("the map has {count} {what}; the limit is {limit}")]
    TooMany { what: &'static str, count: usize, limit: usize },
    #[error("the map has more than {limit} {what}, which is the limit")]
    Crowded { what: &'static str, limit: usize },
    #[error("the map's built block is damaged: {0}")]
    Built(&'static str),
}
