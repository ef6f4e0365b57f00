//! Printing, and the ways in which a command can fail.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use noisebox_analysis::explain::Note;
use serde::Serialize;
use serde_json::{Value, json};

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

/// What bears on an answer without being part of it.
#[derive(Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub fn push(&mut self, note: impl Into<Note>) {
        self.0.push(note.into());
    }

    pub fn take(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.0)
    }
}

impl<T: Into<Note>> Extend<T> for Notes {
    fn extend<I: IntoIterator<Item = T>>(&mut self, notes: I) {
        notes.into_iter().for_each(|note| self.push(note));
    }
}

pub struct Output {
    stream: BufWriter<StdoutLock<'static>>,
    pub wants_json: bool,
    /// The exit status, unless the command fails.
    pub status: ExitCode,
    /// Those that no JSON object takes go to standard error at the end, so that a failed command prints only its error.
    pub notes: Notes,
}

impl Output {
    pub fn new(wants_json: bool) -> Self {
        Self {
            stream: BufWriter::new(io::stdout().lock()),
            wants_json,
            status: ExitCode::SUCCESS,
            notes: Notes::default(),
        }
    }

    /// Lets `write!` and `writeln!` print here.
    pub fn write_fmt(&mut self, text: Arguments) -> Outcome {
        self.stream.write_fmt(text).map_err(write_failure)
    }

    /// Prints an answer. An object takes the notes, after any of its own.
    pub fn json(&mut self, answer: &impl Serialize) -> Outcome {
        match (!self.notes.0.is_empty()).then(|| serde_json::to_value(answer)).transpose()? {
            Some(Value::Object(mut fields)) => {
                if let Value::Array(notes) = fields.entry("notes").or_insert_with(|| json!([])) {
                    notes.extend(self.notes.take().iter().map(|note| json!(note)));
                }
                self.json_part(&fields)?;
            }
            _ => self.json_part(answer)?,
        }
        writeln!(self)
    }

    pub fn json_part(&mut self, value: &impl Serialize) -> Outcome {
        // JSON allows the control characters from 127 to 159 as they are, and terminals obey some of them.
        for letter in serde_json::to_string(value)?.chars() {
            if letter.is_control() {
                write!(self, "\\u{:04x}", u32::from(letter))?
            } else {
                write!(self, "{letter}")?
            }
        }
        Ok(())
    }

    /// Sends out all that has been printed, and then the notes.
    pub fn flush(&mut self) -> Outcome {
        self.stream.flush().map_err(write_failure)?;
        self.notes.take().iter().for_each(|note| print_diagnostic("note", &note.message));
        Ok(())
    }
}

/// Marks a JSON answer that depends on something not simulated or not known.
pub fn mark_if_uncertain(answer: &mut Value, notes: &[Note]) {
    if notes.iter().any(|note| note.caveat) {
        answer["uncertain"] = json!(true);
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
