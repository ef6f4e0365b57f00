//! Answers to "why?" and "why not?". They only read a world, and never change what happens in it.

mod trial;

pub use trial::Trial;
