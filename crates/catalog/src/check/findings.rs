//! What a check found, and how that is said.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use turnwise_analysis::Line;
use turnwise_core::words::{clipped, counted, listed, printable};
use turnwise_rules::InputValue;

use super::layout::Json;
use super::reply::first_difference;

/// The most of a program's output that is shown, and of its input.
const SHOWN: usize = 200;
const INPUT_SHOWN: usize = 4000;

/// What came of a check. It prints as text, and serializes as the command's JSON.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The game's name.
    pub game: String,
    /// The smallest failure; `None` if the program was always right.
    pub counterexample: Option<Counterexample>,
    /// How often the program ran.
    pub tried: u64,
    /// How many positions were left out because the exact answer met a limit or a fault in the rules.
    pub skipped: u64,
    /// What each input came to, over all that was tried.
    pub bounds: Vec<Bound>,
    /// Warnings about how well the program was tested.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// The extremes of one input. Each pair has both ends included.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// The input's name.
    pub name: String,
    /// Of a list or a text, its length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<[i64; 2]>,
    /// The number, or a list's numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<[i64; 2]>,
}

impl Bound {
    pub(super) fn include(&mut self, value: &InputValue) {
        let widened = |ends: Option<[i64; 2]>, one: i64| {
            Some(ends.map_or([one; 2], |[low, high]| [low.min(one), high.max(one)]))
        };
        if value.shape().depth() > 0 {
            self.length = widened(self.length, value.size());
        }
        if !value.shape().is_text() {
            self.values = value.rows().iter().flatten().copied().fold(self.values, widened);
        }
    }
}

impl Display for Bound {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ends = |[low, high]: [i64; 2]| {
            if low == high { low.to_string() } else { format!("{low}..{high}") }
        };
        let length = self.length.map(|length| format!(" of length {}", ends(length)));
        let link = if length.is_some() { "with values" } else { "=" };
        let values = self.values.map(|values| format!(" {link} {}", ends(values)));
        write!(f, "{}{}{}", self.name, length.unwrap_or_default(), values.unwrap_or_default())
    }
}

/// A test that the program got wrong.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The numbers; with several inputs, one item for each.
    pub(super) position: Json,
    /// The same by name.
    pub(super) inputs: Json,
    pub(super) expected: Json,
    /// None, if the program gave no readable answer.
    pub(super) got: Option<Json>,
    /// Why the program gave no readable answer, to follow "the program".
    pub failure: Option<String>,
    /// What the program was given.
    pub input: String,
    /// What it printed.
    pub output: String,
    /// A whole game of best moves, unless finding one met a limit.
    pub line: Option<Line>,
    /// What it should have printed.
    #[serde(skip)]
    pub right_output: String,
    #[serde(skip)]
    pub(super) named: String,
    #[serde(skip)]
    pub(super) complaint: String,
    #[serde(skip)]
    pub(super) is_tie: bool,
}

impl Display for Findings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tried = counted(self.tried, "input");
        if let Some(found) = &self.counterexample {
            write!(f, "{found}\nThis is the smallest failure in {tried} tried.")?;
        } else {
            write!(f, "The program was right on all {tried} tried. That is not a proof.")?;
            if !self.bounds.is_empty() {
                write!(f, "\nThey had {}.", listed(&self.bounds, "and"))?;
            }
        }
        if self.skipped > 0 {
            let skipped = counted(self.skipped, "more position");
            write!(f, "\nLeft out for want of an exact answer: {skipped}.")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\nNote: {note}."))
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let indented = |text: &str| {
            let shown = clipped(text.trim_end(), INPUT_SHOWN);
            Vec::from_iter(shown.lines().map(printable)).join("\n  ")
        };
        let failure = self.failure.as_deref().unwrap_or("is wrong");
        writeln!(f, "The program {failure} on this input:\n  {}", indented(&self.input))?;
        if !self.named.is_empty() {
            writeln!(f, "That is {}.", self.named)?;
        }
        if self.failure.is_some() && !self.complaint.is_empty() {
            writeln!(f, "On standard error it said:\n  {}", indented(&self.complaint))?;
        }
        let [output, right] = [&self.output, &self.right_output]
            .map(|text| clipped(&printable(&text.trim().replace('\n', " ")), SHOWN));
        if !output.is_empty() {
            write!(f, "It printed `{output}`. ")?;
        }
        write!(f, "The right answer is {right}.")?;
        let differs = first_difference(&self.output, &self.right_output);
        if let Some(place) = differs.filter(|&place| place > 3 && self.failure.is_none()) {
            write!(f, " They first differ at word {}.", place + 1)?;
        }
        if self.is_tie && self.got.is_some() {
            f.write_str(" The totals are equal: if a tie has a winner, say who with ‹ties›.")?;
        }
        // The best moves explain a wrong answer, but not a crash.
        let line = self.line.as_ref().filter(|_| self.failure.is_none());
        if let Some(line) = line.filter(|line| line.iter().next().is_some()) {
            write!(f, "\nBest line: {}.", clipped(&line.to_string(), INPUT_SHOWN))?;
        }
        Ok(())
    }
}
