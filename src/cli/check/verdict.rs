//! Reading a program's answer, and saying what was wrong with it.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use crate::analysis::{Answer, Line};
use crate::cli::solve::AnswerField;
use crate::{Winner, words};

/// The most of a program's output that is shown.
const SHOWN: usize = 200;

/// The one value that a program is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(super) enum Reply {
    Number(i128),
    Winner(Winner),
}

impl Reply {
    pub(super) fn expected(field: AnswerField, answer: &Answer) -> Self {
        field
            .amount(answer)
            .map_or(Self::Winner(answer.winner), |amount| Self::Number(amount.count))
    }

    pub(super) fn read(field: AnswerField, output: &str) -> Option<Self> {
        if field != AnswerField::Winner {
            return whole_number(output).map(Self::Number);
        }
        Some(Self::Winner(match output.to_lowercase().as_str() {
            "true" | "yes" | "first" | "1" | "win" | "alice" => Winner::First,
            "false" | "no" | "second" | "0" | "2" | "lose" | "loss" | "bob" => Winner::Second,
            "draw" | "tie" => Winner::Draw,
            _ => return None,
        }))
    }
}

/// A language with only floats prints 7 as `7.0`, and ten million as `1.0E7`. Both are read exactly.
fn whole_number(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    whole.parse::<i128>().ok()?;
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
    let scale = 10i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift < 0 {
        (digits % scale == 0).then(|| digits / scale)
    } else {
        digits.checked_mul(scale)
    }
}

impl Display for Reply {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Winner(winner) => winner.fmt(f),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Counterexample {
    /// The numbers; with several inputs, one item for each.
    pub(super) position: serde_json::Value,
    pub(super) expected: Reply,
    /// None, if the program gave no readable answer.
    pub(super) got: Option<Reply>,
    /// Why there is none, to follow "the program".
    pub(super) failure: Option<String>,
    /// What the program was given, and what it printed.
    pub(super) input: String,
    pub(super) output: String,
    #[serde(skip)]
    pub(super) complaint: String,
    /// None, if finding it met a limit.
    pub(super) line: Option<Line>,
    #[serde(skip)]
    pub(super) is_tie: bool,
}

#[derive(Serialize)]
pub(super) struct Findings<'a> {
    pub(super) game: &'a str,
    pub(super) counterexample: Option<Counterexample>,
    pub(super) tried: u64,
    /// How many positions were left out because the exact answer met a limit or a fault in the rules.
    pub(super) skipped: u64,
}

impl Display for Findings<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tried = words::counted(self.tried, "position");
        match &self.counterexample {
            None => write!(f, "The program was right on all {tried} tried. That is not a proof.")?,
            Some(found) => write!(f, "{found}\nThis is the smallest failure in {tried} tried.")?,
        }
        match words::counted(self.skipped, "more position") {
            _ if self.skipped == 0 => Ok(()),
            skipped => write!(f, "\nLeft out for want of an exact answer: {skipped}."),
        }
    }
}

impl Display for Counterexample {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { expected, output, .. } = self;
        let indented = |text: &str| text.trim_end().replace('\n', "\n  ");
        let failure = self.failure.as_deref().unwrap_or("is wrong");
        write!(f, "The program {failure} on this input:\n  {}\n", indented(&self.input))?;
        if !output.is_empty() {
            let cut = if output.chars().count() > SHOWN { "…" } else { "" };
            write!(f, "It printed `{output:.SHOWN$}{cut}`. ")?;
        }
        write!(f, "The right answer is {expected}.")?;
        if self.is_tie && self.got.is_some() {
            f.write_str(" The totals are equal: if a tie has a winner, say who with --ties.")?;
        }
        if let Some(line) = self.line.as_ref().filter(|line| line.iter().next().is_some()) {
            write!(f, "\nBest line: {line}.")?;
        }
        if self.failure.is_some() && !self.complaint.is_empty() {
            write!(f, "\nOn standard error it said:\n  {}", indented(&self.complaint))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_what_is_plainly_an_answer() {
        let numbers = ["-7", "+7", "7.00", "7.5", "7 7", "", "seven"];
        let read =
            numbers.map(|output| Reply::read(AnswerField::Margin, output).map(|r| r.to_string()));
        assert_eq!(read.map(|reply| reply.unwrap_or_default()), ["-7", "7", "7", "", "", "", ""]);
        assert_eq!(Reply::read(AnswerField::Winner, "BOB"), Some(Reply::Winner(Winner::Second)));
        assert_eq!(Reply::read(AnswerField::Winner, "3"), None);
        let floats =
            ["1.0E7", "-1.25e+02", "70e-1", "1.25E1", "1e99", "e5", "1.-5e3"].map(whole_number);
        assert_eq!(floats, [Some(10_000_000), Some(-125), Some(7), None, None, None, None]);
    }
}
