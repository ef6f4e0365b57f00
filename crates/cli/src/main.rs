//! The `noisebox` command: arguments and printing only.

mod arguments;
mod check;
mod demos;
mod explain;
mod hearing;
mod input;
mod listeners;
mod listing;
mod output;
mod run;
mod specials;
mod tiles;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};
use output::{Failure, Output};

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let mut out = Output::new(json);
    let outcome = match command {
        Command::Grid { text_file, steps } => listing::grid(&mut out, &text_file, steps),
        Command::Maps { file } => listing::maps(&mut out, &file),
        Command::Specials { files, rules } => specials::specials(&mut out, &files, rules),
        Command::Link { source } => listing::link(&mut out, &source),
        Command::Flood { source, origin, open_doors } => {
            hearing::flood(&mut out, &source, &origin, open_doors)
        }
        Command::Why { source, at: Some(at), thing, open_doors, .. } => {
            hearing::why(&mut out, &source, at, thing, open_doors)
        }
        Command::Why { source, thing, seconds, .. } => {
            explain::thing(&mut out, &source, thing, seconds.unwrap_or_default())
        }
        Command::Hear { source, place, sound, volume } => {
            listeners::hear(&mut out, &source, &place, sound.as_deref(), volume)
        }
        Command::Table { source, place } => listeners::table(&mut out, &source, &place),
        Command::Legend { source } => tiles::legend(&mut out, &source),
        Command::Export { source } => tiles::export(&mut out, &source),
        Command::Check { source, all } => check::check(&mut out, &source, all),
        Command::Run { source, beside, seconds } => run::run(&mut out, &source, &beside, seconds),
        Command::Trace { source, beside } => demos::trace(&mut out, &source, &beside),
    };
    match outcome.and_then(|()| out.flush()) {
        // The pipe was closed by a reader such as `head`.
        Ok(()) | Err(Failure::ClosedPipe) => out.status,
        Err(Failure::Refusal(message)) => {
            output::print_diagnostic("error", &message);
            ExitCode::from(2)
        }
    }
}
