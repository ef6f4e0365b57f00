//! The Doom engines' play simulation, a tic at a time.
