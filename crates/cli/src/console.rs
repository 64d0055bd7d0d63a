//! A person at the keyboard, or a script standing in for one.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};
use turnwise_core::{Error, Result};

use crate::{output, progress};

/// No move is this long, and a stream with no line ends must not fill memory.
const LONGEST_LINE: u64 = 1 << 16;

/// Where a game is shown, and where moves are typed.
pub(crate) struct Console {
    /// Under `--json`, standard output is for the result alone.
    to_standard_error: bool,
    has_person: bool,
    editor: Option<DefaultEditor>,
}

impl Console {
    pub fn new(has_person: bool, to_standard_error: bool) -> Self {
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm);
        // On a terminal that it cannot steer, the editor writes its prompt to standard output.
        let editor = (has_person && !to_standard_error && io::stdin().is_terminal())
            .then(|| DefaultEditor::with_config(config.build()).ok());
        Self { to_standard_error, has_person, editor: editor.flatten() }
    }

    pub fn say(&self, text: impl std::fmt::Display) -> Result<()> {
        if !self.to_standard_error {
            return output::line(text);
        } else if !self.has_person {
            return Ok(());
        }
        progress::clear();
        writeln!(io::stderr(), "{text}")
            .map_err(|cause| Error::io("write to standard error", cause))
    }

    /// The next line typed; `None` at the end of input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let unreadable = |cause| Error::io("read a move", cause);
        progress::clear();
        if let Some(editor) = &mut self.editor {
            return match editor.readline(prompt) {
                Ok(line) => Ok(Some(line)),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(cause) => Err(unreadable(io::Error::other(cause))),
            };
        }
        let (mut line, is_typed) = (Vec::new(), io::stdin().is_terminal());
        if is_typed {
            write!(io::stderr(), "{prompt}").map_err(unreadable)?;
        }
        io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
        if line.is_empty() {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
        if !is_typed {
            self.say(format_args!("{prompt}{line}"))?;
        }
        Ok(Some(line))
    }
}
