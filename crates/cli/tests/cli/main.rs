//! What is released: the command line, and the libraries that it is built from.

mod commands;
mod libraries;
