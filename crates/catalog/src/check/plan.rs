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

    /// The last setting of this input.
    pub(super) fn input(&self, name: &str) -> Option<&(String, String)> {
        self.inputs.iter().rfind(|(other, _)| other == name)
    }

    pub(super) fn lengths(&self, default: RangeInclusive<i64>) -> Result<Lengths> {
        let (least, most) = self.length.clone().unwrap_or(default).into_inner();
        if least < 0 || most > MOST_LENGTH || least > most {
            return Err(Error::usage(format!("‹length› must be within 0..{MOST_LENGTH}")));
        }
        let step = 1 + usize::from(self.even);
        let least = (least as usize).next_multiple_of(step);
        let none = || Error::usage("‹even› needs a ‹length› that allows an even one");
        let last = (most as usize).checked_sub(least).ok_or_else(none)? / step;
        Ok(Lengths { least, step, last })
    }

    /// The most positions in one test.
    pub(super) fn most_positions(&self) -> usize {
        if self.cases { 6 } else { 1 }
    }
}

/// The lengths that a list may have, in rising order. There is at least one.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    least: usize,
    step: usize,
    /// The index of the greatest.
    pub(super) last: usize,
}

impl Lengths {
    pub fn nth(self, index: usize) -> usize {
        self.least + index * self.step
    }

    pub fn contains(self, length: usize) -> bool {
        (self.least..=self.nth(self.last)).contains(&length) && length.is_multiple_of(self.step)
    }
}
