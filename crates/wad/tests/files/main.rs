//! Reading and writing map files, through the public API.

mod archives;
mod binary;
mod damage;
mod engine;
mod export;
mod guess;
mod other_files;
mod real;
mod support;
mod udmf;
