//! Counter-Strike 1.6 player movement and step sounds.
