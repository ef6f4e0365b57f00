//! The sound grid laid over a map of lines and sectors.
