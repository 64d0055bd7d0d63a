//! Standard output, standard error and output files.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use same_file::Handle;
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

pub(crate) fn line(text: impl Display) -> Result<()> {
    write(|out| writeln!(out, "{text}"))
}

pub(crate) fn write_json(out: &mut impl Write, result: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, result)?;
    out.write_all(b"\n")
}

/// Prints a result as one line of JSON, or as text for people.
pub(crate) fn result(result: &(impl Display + Serialize), json: bool) -> Result<()> {
    if json { write(|out| write_json(out, result)) } else { line(result) }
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

/// Writes a plain file whole or not at all, and anything else through its own name.
pub(crate) fn save(path: &Path, content: &[u8]) -> Result<()> {
    let save = || {
        let (old, target) = (path.symlink_metadata().ok(), path.metadata().ok());
        if target.as_ref().is_some_and(|target| target.is_file()) {
            // Opening one of these again would wipe what a redirection has kept.
            let file = Handle::from_path(path).ok();
            if file.is_some() && file == Handle::stdout().ok() {
                return io::stdout().write_all(content).and_then(|()| io::stdout().flush());
            } else if file.is_some() && file == Handle::stderr().ok() {
                return io::stderr().write_all(content);
            } else if target.is_some_and(|target| target.permissions().readonly()) {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
        }
        if old.as_ref().is_some_and(|old| !old.is_file() || has_other_names(old)) {
            return std::fs::write(path, content);
        }
        let path = std::path::absolute(path)?;
        let create = |draft: &Path| std::fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
        draft.write_all(content)?;
        if let Some(old) = old {
            // Replacing a file needs no leave to write to it, so ask for that.
            std::fs::File::options().append(true).open(&path)?;
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    save().map_err(|cause| Error::io(format_args!("write {}", path.display()), cause))
}

fn has_other_names(_file: &std::fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(_file) > 1;
    #[cfg(not(unix))]
    false
}
