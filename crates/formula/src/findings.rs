//! A formula that was found and a guess that was tested, each with its sentences.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::Found;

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
    words: [String; 2],
    /// What the value is called.
    #[serde(skip)]
    noun: &'static str,
    /// Where it was observed, such as `n = 0..100`.
    #[serde(skip)]
    range: String,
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
    place: String,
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

impl Guess {
    /// With no `miss`, the `place` is the range on which it holds.
    #[doc(hidden)]
    pub fn new(miss: Option<(Vec<i64>, Claim, Claim)>, place: String) -> Self {
        let counterexample = miss.map(|(at, expected, got)| Miss { at, expected, got });
        Self { holds: counterexample.is_none(), counterexample, place }
    }
}

#[doc(hidden)]
impl Formula {
    /// From where the mover loses, and the value. `None`, if neither was found.
    pub fn new(found: [Option<Found>; 2], noun: &'static str, range: &str) -> Option<Self> {
        let (exists, [losing, value]) = (found != [None, None], found);
        let is_proved = |found: &Option<Found>| found.as_ref().is_some_and(|found| found.is_proved);
        let (losing_proved, value_proved) = (is_proved(&losing), is_proved(&value));
        let (losing, of_losing) = losing.map(|found| (found.code, found.words)).unzip();
        let (value, of_value) = value.map(|found| (found.code, found.words)).unzip();
        let (words, range) = ([of_losing, of_value].map(Option::unwrap_or_default), range.into());
        exists.then_some(Self { losing, value, losing_proved, value_proved, words, noun, range })
    }

    pub fn who_loses(&self) -> Option<String> {
        self.losing.as_deref().map(|code| match code {
            "true" => "The player to move always loses.".into(),
            "false" => "The player to move never loses.".into(),
            _ => format!("The player to move loses exactly when {}.", self.words[0]),
        })
    }

    /// A line for each expression, as it may be pasted.
    pub fn write_code(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut write = |noun: &str, code: &Option<String>, proved| {
            let standing = if proved { "proved" } else { "observed" };
            code.iter()
                .try_for_each(|code| write!(f, "\nFormula for the {noun} ({standing}): {code}"))
        };
        write("loss", &self.losing, self.losing_proved)?;
        write(self.noun, &self.value, self.value_proved)
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let value = self.value.as_ref().map(|_| format!("The {} is {}.", self.noun, self.words[1]));
        f.write_str(&Vec::from_iter(self.who_loses().into_iter().chain(value)).join("\n"))?;
        if self.words.iter().any(|words| words.contains('φ')) {
            f.write_str(" Here φ is the golden ratio.")?;
        }
        self.write_code(f)?;
        let found = [self.losing.is_some(), self.value.is_some()];
        if found != [self.losing_proved, self.value_proved] {
            write!(f, "\nWhat is observed holds for {}, and is not proved.", self.range)?;
        }
        Ok(())
    }
}

impl Display for Guess {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(Miss { expected, got, .. }) = &self.counterexample else {
            return write!(f, "The guess holds for {}. That is not a proof.", self.place);
        };
        write!(f, "The guess fails first at {}: ", self.place)?;
        match (expected, got) {
            (Claim::Value(expected), Claim::Value(got)) => {
                write!(f, "it gives {got}, and the value is {expected}.")
            }
            (Claim::Loses(true), _) => f.write_str("it is false, and the player to move loses."),
            (Claim::Loses(_), _) => write!(f, "it is true, and the player to move does not lose."),
            _ => f.write_str("play never ends there."),
        }
    }
}
