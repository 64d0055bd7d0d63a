//! The one error type. Its message says what went wrong and how to fix it.

use std::fmt;
use std::ops::Range;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The options that a message may name.
const OPTIONS: &str = "answer batch cases column counted even length line max_memory misere \
                       no_counted ties timeout to values wins";

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The position or a move could not be read, or is out of range.
    Input,
    /// The request has no meaning for this game.
    Usage,
    /// The game's rules are at fault, or failed at some position.
    Rules,
    /// A file or stream could not be read or written.
    Io,
    /// The work needs more memory than the [`Budget`](crate::Budget) allows.
    Memory,
    /// The work needs more time than the [`Budget`](crate::Budget) allows.
    Timeout,
    /// Another stated limit was reached.
    Limit,
    /// The budget's watcher asked to stop.
    Cancelled,
}

impl ErrorKind {
    /// Whether the request was sound, but too large.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::Memory | Self::Timeout | Self::Limit)
    }
}

type Source = Box<dyn std::error::Error + Send + Sync>;

/// A refusal, with a message for people. A front end passes that through [`spell_options`].
// Boxed, so that the `Result` of every move in an inner loop fits a register.
#[derive(thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<Details>);

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Details {
    kind: ErrorKind,
    message: String,
    source: Option<Source>,
    /// The name of the rule file at fault, and the bytes of it.
    place: Option<(String, Range<usize>)>,
}

impl Error {
    /// An error whose message starts in lower case and has no final full stop.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), source: None, place: None }))
    }

    /// Attaches the cause, which [`std::error::Error::source`] gives back.
    pub fn with_source(mut self, source: impl Into<Source>) -> Self {
        self.0.source = Some(source.into());
        self
    }

    /// Why there is no answer.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

#[doc(hidden)]
impl Error {
    pub fn placed(mut self, file: &str, bytes: Range<usize>) -> Self {
        self.0.place = Some((file.into(), bytes));
        self
    }

    /// The bytes of this rule file that are at fault, for an editor to mark.
    pub fn place_in(&self, file: &str) -> Option<Range<usize>> {
        self.0.place.clone().filter(|(name, _)| name == file).map(|(_, bytes)| bytes)
    }

    /// Rewrites the message, keeping the kind and the cause.
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub fn rules(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rules, message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// `action` completes "cannot …", as in "read row.txt".
    pub fn io(action: impl fmt::Display, cause: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {action}: {cause}")).with_source(cause)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.0.kind, self.0.message)
    }
}

/// Spells the options that a message names, as one front end does.
///
/// Errors and notes write an option as `‹max_memory›`, since only a front end knows whether its
/// users type a flag or a keyword, or click a box.
///
/// ```
/// # use turnwise_core as turnwise;
/// let text = turnwise::spell_options("raise ‹max_memory›", |name| name.to_uppercase());
/// assert_eq!(text, "raise MAX_MEMORY");
/// ```
pub fn spell_options(message: &str, spell: impl Fn(&str) -> String) -> String {
    let spelt = |text: String, name: &str| text.replace(&format!("‹{name}›"), &spell(name));
    OPTIONS.split(' ').fold(message.into(), spelt)
}
