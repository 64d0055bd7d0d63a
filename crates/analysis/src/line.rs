//! A list of moves that may be many millions long.

use std::fmt;

use serde::{Serialize, Serializer};
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result};

/// Ends each move. No UTF-8 text holds this byte.
const END: u8 = 0xFF;

/// The moves of one game, in the order that they are played.
pub struct Line(MeteredVec<u8>);

impl Line {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self(MeteredVec::new(budget))
    }

    pub(crate) fn push(&mut self, text: &str) -> Result<()> {
        self.0.extend_from_slice(text.as_bytes())?;
        self.0.push(END)
    }

    pub(crate) fn pop(&mut self) {
        self.0.pop();
        self.0.truncate(self.0.iter().rposition(|&byte| byte == END).map_or(0, |end| end + 1));
    }

    /// Each move as people write it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> {
        let moves = self.0.split_inclusive(|&byte| byte == END);
        moves.map(|text| str::from_utf8(&text[..text.len() - 1]).unwrap_or_default())
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
