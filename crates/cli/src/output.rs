//! Printing, and the ways in which a command can fail.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use serde::Serialize;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// What is wrong, in words for the user.
    Refusal(String),
    ClosedPipe,
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Refusal(error.to_string())
    }
}

pub fn refuse<T>(message: String) -> Outcome<T> {
    Err(Failure::Refusal(message))
}

pub struct Output {
    stream: BufWriter<StdoutLock<'static>>,
    pub wants_json: bool,
    /// The exit status, unless the command fails.
    pub status: ExitCode,
    /// For standard error. They are printed at the end, so that a failed command prints only its error.
    pub notes: Vec<String>,
}

impl Output {
    pub fn new(wants_json: bool) -> Self {
        Self {
            stream: BufWriter::new(io::stdout().lock()),
            wants_json,
            status: ExitCode::SUCCESS,
            notes: Vec::new(),
        }
    }

    /// Lets `write!` and `writeln!` print here.
    pub fn write_fmt(&mut self, text: Arguments) -> Outcome {
        self.stream.write_fmt(text).map_err(write_failure)
    }

    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        // JSON allows the control characters from 127 to 159 as they are, and terminals obey some of them.
        for letter in serde_json::to_string(value)?.chars() {
            if letter.is_control() {
                write!(self, "\\u{:04x}", u32::from(letter))?
            } else {
                write!(self, "{letter}")?
            }
        }
        writeln!(self)
    }

    pub fn finish(&mut self) -> Outcome {
        self.stream.flush().map_err(write_failure)?;
        if !self.wants_json {
            self.notes.iter().for_each(|note| print_diagnostic("note", note));
        }
        Ok(())
    }
}

/// Writes a line to standard error, if that can be written to.
pub fn print_diagnostic(kind: &str, message: &str) {
    _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

fn write_failure(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Refusal(format!("the output cannot be written: {error}")),
    }
}

/// Text from a file ends up in a terminal, which obeys control characters.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// "1, 2, 3", or "none".
pub fn list(items: &[impl Display]) -> String {
    if items.is_empty() {
        return "none".into();
    }
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
