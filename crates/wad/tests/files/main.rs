//! Reading and writing map files, through the public API.

mod archives;
mod binary;
mod damage;
mod engine;
mod export;
mod guess;
mod real;
mod support;
mod udmf;
