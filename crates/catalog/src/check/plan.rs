//! Which positions may be made up, and what is asked about them.

use std::ops::RangeInclusive;

use turnwise_analysis::Field;
use turnwise_core::{Error, Result};

const MOST_LENGTH: i64 = 1_000_000;

/// Start from the default, and set the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// What the program prints. With `None`, it is what the rule file's `print` does.
    pub answer: Option<Field>,
    /// A rule file's inputs by name: each a text that fixes it, or a range such as `1..20`.
    pub inputs: Vec<(String, String)>,
    /// How long each list is, or how many heaps there are.
    pub length: Option<RangeInclusive<i64>>,
    /// How large the coins, the heaps or the items are.
    pub values: Option<RangeInclusive<i64>>,
    /// Whether each list has an even length.
    pub even: bool,
    /// Whether a list that states no length has one on a line above it.
    pub counted: bool,
    /// Whether a test holds several positions, after their number.
    pub cases: bool,
    /// Chooses the random positions.
    pub seed: u64,
    /// How many runs a check makes. With `None` it is 500, or fewer if the program is slow.
    pub tries: Option<usize>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            answer: None,
            inputs: Vec::new(),
            length: None,
            values: None,
            even: false,
            counted: false,
            cases: false,
            seed: 1,
            tries: None,
        }
    }
}

impl Plan {
    /// Sets [`answer`](Self::answer).
    pub fn with_answer(self, answer: Field) -> Self {
        Self { answer: Some(answer), ..self }
    }

    /// The lengths that are allowed, in rising order. There is at least one.
    pub(super) fn lengths(&self, default: RangeInclusive<i64>) -> Result<Vec<usize>> {
        let range = self.length.clone().unwrap_or(default);
        if *range.start() < 0 || *range.end() > MOST_LENGTH || range.is_empty() {
            return Err(Error::usage(format!("‹length› must be within 0..{MOST_LENGTH}")));
        }
        let lengths = Vec::from_iter(
            range.filter(|length| !self.even || length % 2 == 0).map(|length| length as usize),
        );
        if lengths.is_empty() {
            return Err(Error::usage("‹even› needs a ‹length› that allows an even one"));
        }
        Ok(lengths)
    }
}
