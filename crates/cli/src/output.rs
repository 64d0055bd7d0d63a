//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use turnwise_core::{Error, Result};

use crate::progress;

/// Standard output, which takes the progress bar away before it writes.
pub(crate) struct Screen(Stdout);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::clear();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Standard output for a long stream. Flush it, and pass its errors through [`unwritable`].
pub(crate) fn stream() -> BufWriter<Screen> {
    BufWriter::with_capacity(1 << 16, Screen(io::stdout()))
}

pub(crate) fn unwritable(cause: io::Error) -> Error {
    Error::io("write to standard output", cause)
}

pub(crate) fn write(content: impl FnOnce(&mut BufWriter<Screen>) -> io::Result<()>) -> Result<()> {
    let mut out = stream();
    content(&mut out).and_then(|()| out.flush()).map_err(unwritable)
}

pub(crate) fn text(text: &str) -> Result<()> {
    write(|out| out.write_all(text.as_bytes()))
}

pub(crate) fn json(result: &impl Serialize) -> Result<()> {
    write(|out| write_json(out, result))
}

pub(crate) fn line(text: impl Display) -> Result<()> {
    write(|out| writeln!(out, "{text}"))
}

pub(crate) fn write_json(out: &mut impl Write, result: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, result)?;
    out.write_all(b"\n")
}

/// Prints a result as one line of JSON, or as text for people.
pub(crate) fn result(result: &(impl Display + Serialize), as_json: bool) -> Result<()> {
    if as_json { json(result) } else { line(result) }
}

/// Whether the reader has gone, as `head` does, which is no fault.
pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    cause.is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub(crate) fn error(message: impl Display) {
    remark(AnsiColor::Red.on_default().bold(), "error", message);
}

pub(crate) fn note(message: impl Display) {
    remark(AnsiColor::Yellow.on_default().bold(), "note", message);
}

/// A message from the library, with each option that it names spelt as a flag.
pub(crate) fn with_flags(message: impl Display) -> String {
    turnwise_core::spell_options(&message.to_string(), |name| {
        format!("--{}", name.replace('_', "-"))
    })
}

fn remark(style: Style, label: &str, message: impl Display) {
    progress::clear();
    let remark = format!("{style}{label}:{style:#} {}\n", with_flags(message));
    // If this cannot be written, there is nowhere to say so.
    let _ = anstream::stderr().write_all(remark.as_bytes());
}
