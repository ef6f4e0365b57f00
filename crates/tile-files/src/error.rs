//! Why a level cannot be read.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TileFileError {
    #[error("the level has no tiles")]
    Empty,
    #[error(
        "line {line}, column {column} has {what}, which is not one tile wide; replace it with a plain character"
    )]
    Character { line: usize, column: usize, what: String },
    #[error("this map is {0}. The sound grid is made of squares, so only orthogonal and isometric maps open")]
    Orientation(String),
    #[error("this is a Tiled {0}, not a map. Open it together with the map that uses it")]
    NotAMap(String),
    #[error("the level does not fit: {0}")]
    Range(String),
    #[error("layer “{layer}” is damaged: {cause}")]
    Layer { layer: String, cause: String },
    #[error("the Tiled file is damaged: {0}")]
    Damaged(String),
    #[error("in {0}: {1}")]
    Companion(String, Box<Self>),
}

impl From<quick_xml::Error> for TileFileError {
    fn from(error: quick_xml::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
