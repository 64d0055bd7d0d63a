//! Standard output, standard error and output files.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::progress;
use crate::{Error, Result};

/// Standard output, which takes the progress bar away before it writes.
pub(super) struct Screen(Stdout);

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
pub(super) fn stream() -> BufWriter<Screen> {
    BufWriter::with_capacity(1 << 16, Screen(io::stdout()))
}

pub(super) fn unwritable(cause: io::Error) -> Error {
    Error::io("write to standard output", cause)
}

pub(super) fn write(content: impl FnOnce(&mut BufWriter<Screen>) -> io::Result<()>) -> Result<()> {
    let mut out = stream();
    content(&mut out).and_then(|()| out.flush()).map_err(unwritable)
}

pub(super) fn line(text: impl Display) -> Result<()> {
    write(|out| writeln!(out, "{text}"))
}

pub(super) fn write_json(out: &mut impl Write, result: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, result)?;
    out.write_all(b"\n")
}

/// Prints a result as one line of JSON, or as text for people.
pub(super) fn result(result: &(impl Display + Serialize), json: bool) -> Result<()> {
    if json { write(|out| write_json(out, result)) } else { line(result) }
}

/// Whether the reader has gone, as `head` does, which is no fault.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    cause.is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub(super) fn error(message: impl Display) {
    remark(AnsiColor::Red.on_default().bold(), "error", message);
}

pub(super) fn note(message: impl Display) {
    remark(AnsiColor::Yellow.on_default().bold(), "note", message);
}

/// A message from the library, with each option that it names spelt as a flag.
pub(super) fn with_flags(message: impl Display) -> String {
    crate::spell_options(&message.to_string(), |name| format!("--{}", name.replace('_', "-")))
}

fn remark(style: Style, label: &str, message: impl Display) {
    progress::clear();
    let remark = format!("{style}{label}:{style:#} {}\n", with_flags(message));
    // If this cannot be written, there is nowhere to say so.
    let _ = anstream::stderr().write_all(remark.as_bytes());
}

/// Writes a file whole or not at all.
pub(super) fn save(path: &Path, content: &[u8]) -> Result<()> {
    let save = || {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe must not be replaced by a file.
            return std::fs::write(path, content);
        }
        // Through a link, it is the target that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let create = |draft: &Path| std::fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        draft.write_all(content)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    save().map_err(|cause| Error::io(format_args!("write {}", path.display()), cause))
}
