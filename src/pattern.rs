//! What a game's values have in common: `heaps` finds it, and `report` words it.

use serde::Serialize;

/// The rule that a game's values follow, as far as they were checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The game's name.
    pub game: String,
    /// The period of the nim-values; or of wins and losses, if only those were computed.
    pub period: Option<Period>,
    /// The rule for the heaps at which the player to move loses.
    pub losing: Option<Losing>,
    /// How many heaps from 0 to `checked_to` are such losses.
    pub losing_count: u64,
    /// The largest nim-value up to `checked_to`, if nim-values were computed.
    pub largest: Option<Largest>,
    /// The last heap that this covers.
    pub checked_to: u64,
    /// A short expression that holds on all of those heaps, if one was found.
    pub formula: Option<Formula>,
    /// What came of the user's own formula, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<Guess>,
    /// What the number that varies is called.
    #[serde(skip)]
    pub(crate) variable: String,
    /// The first few losing heaps, up to the start of their rule if they have one.
    #[serde(skip)]
    pub(crate) early_losses: Vec<u64>,
    /// How many losing heaps come before that start.
    #[serde(skip)]
    pub(crate) early_loss_count: u64,
    /// What a proof of the losing rule would rest on.
    #[serde(skip)]
    pub(crate) proof: Option<Proof>,
}

/// Expressions of the rule language, in the names that vary. At least one of the two is there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Formula {
    /// True exactly where the player to move loses.
    pub losing: Option<String>,
    /// The nim-value, the margin or the total.
    pub value: Option<String>,
    /// Whether a theorem says that `losing` holds beyond the range too. If not, it was only observed.
    pub losing_proved: bool,
    /// The same for `value`.
    pub value_proved: bool,
    /// Each of the two for a sentence.
    #[serde(skip)]
    pub(crate) words: [String; 2],
    /// What the value is called.
    #[serde(skip)]
    pub(crate) noun: &'static str,
    /// Where it was observed, such as `n = 0..100`.
    #[serde(skip)]
    pub(crate) range: String,
}

/// The user's own formula, held against every cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// Whether it was right on all of them.
    pub holds: bool,
    /// Where it was wrong, with the least sum of `at`.
    pub counterexample: Option<Miss>,
    /// The same in words, or else the range.
    #[serde(skip)]
    pub(crate) place: String,
}

/// A cell at which a guess is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// The value of each name that varies.
    pub at: Vec<i64>,
    /// What the game has there.
    pub expected: Claim,
    /// What the guess gives.
    pub got: Claim,
}

/// What a formula says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Claim {
    /// Whether the player to move loses.
    Loses(bool),
    /// The nim-value, the margin or the total.
    Value(i128),
    /// That play never ends, which no formula says.
    Endless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    Parity,
    Nim,
    Window,
    GuySmith,
}

/// From heap `start` on, the player to move loses exactly when heap mod `modulus` is in `residues`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Losing {
    /// The first heap that follows the rule.
    pub start: u64,
    /// The least modulus that serves.
    pub modulus: u64,
    /// The losing remainders, rising.
    pub residues: Vec<u64>,
    /// Whether a theorem says that the rule goes on for ever. If not, it was only observed.
    pub proved: bool,
}

/// The largest nim-value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Largest {
    /// The value.
    pub value: u64,
    /// The first heap that has it.
    pub heap: u64,
}

/// From heap `start` on, each value comes again `length` heaps later. Both numbers are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Period {
    /// The first heap that follows the period.
    pub start: u64,
    /// How many heaps it takes to come round.
    pub length: u64,
    /// Whether a theorem says that it goes on for ever. If not, it was only observed.
    pub proved: bool,
}

impl Losing {
    /// How many heaps in `from..to` have a losing remainder.
    pub(crate) fn count(&self, from: u64, to: u64) -> u64 {
        let below = |end: u64| {
            let in_last_round = self.residues.partition_point(|&r| r < end % self.modulus);
            end / self.modulus * self.residues.len() as u64 + in_last_round as u64
        };
        below(to) - below(from)
    }
}
