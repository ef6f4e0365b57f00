//! GoldSrc runners on a map of lines and sectors.
