//! The wording that the reader's notes and refusals share.

use std::fmt::Display;

use turnwise_core::Error;
use turnwise_core::words::clipped;

/// Returns the refusal of a line, with a message as `format!` takes it.
macro_rules! refuse {
    ($line:expr, $($message:tt)+) => {
        return Err($crate::message::refusal($line, format_args!($($message)+)))
    };
}

/// Adds a note about a line to a list of notes.
macro_rules! note {
    ($notes:expr, $line:expr, $($message:tt)+) => {
        $notes.push($crate::message::on_line($line, format_args!($($message)+)))
    };
}

pub(crate) const NOT_TEXT: &str =
    "this is not text, or is UTF-16 without a byte-order mark; save it as text, in UTF-8";

pub(crate) fn on_line(line: u64, message: impl Display) -> String {
    format!("line {line}: {message}")
}

#[cold]
pub fn refusal(line: u64, message: impl Display) -> Error {
    Error::input(on_line(line, message))
}

pub fn no_numbers() -> Error {
    Error::input(
        "the input holds no numbers; give a position such as 1 5 2, or [] for an empty row",
    )
}

/// The first line of some input, made short and safe to print.
pub fn quoted(text: &str) -> String {
    let line = clipped(text.trim().split(['\n', '\r']).next().unwrap_or(""), 40).replace('\t', " ");
    let safe = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    format!("`{}`", line.chars().map(safe).collect::<String>())
}
