//! The values of many starts of one game, and what they have in common.
//!
//! A `sequence` runs one number from 0 up, and a [`Grid`] runs up to four over `ranges`. For a rule
//! file, a `sweep` fills the sequence over the numbers that the file allows. `pattern` finds a
//! sequence's period, and `formulas` holds either kind of table against short expressions.

mod formulas;
mod grid;
mod pattern;
mod ranges;
mod sequence;
mod sweep;

use turnwise_core::{Error, Result};

pub(crate) use grid::Axis;
pub use grid::{Grid, GridPattern};
pub use pattern::PatternRequest;
pub use ranges::range;
pub use sequence::Sequence;

use crate::methods::rule_table::Purpose;

/// Which values of a game of one number are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Nim-values if the game has them, and otherwise who wins.
    #[default]
    NimValues,
    /// Only who wins, which can be far cheaper.
    Wins,
}

impl Detail {
    fn purpose(self) -> Purpose {
        if self == Self::Wins { Purpose::Results } else { Purpose::NimValues }
    }
}

/// As much of a result as was finished before a limit stopped the work, if one did.
pub struct Partial<T> {
    pub done: T,
    pub limit: Option<Error>,
}

impl<T> Partial<T> {
    /// The result, or else the limit as an error.
    pub fn whole(self) -> Result<T> {
        self.limit.map_or(Ok(self.done), Err)
    }
}

/// The limit that stopped some work, if part of it is worth keeping. Any other error is returned.
fn limit_met(outcome: Result<()>, has_progress: bool) -> Result<Option<Error>> {
    match outcome {
        Err(error) if !has_progress || !error.kind().is_limit() => Err(error),
        _ => Ok(outcome.err()),
    }
}
