//! A sound-level grid with travel time, echo, materials and listeners, for any game.
