//! A table of a game's values, set against formulas: those that the search finds, and the user's own.

use turnwise_core::budget::MeteredVec;
use turnwise_core::words::listed;
use turnwise_core::{Budget, Error, ErrorKind, Outcome, Result, Value};
use turnwise_formula as formula;
use turnwise_formula::{
    Claim, Effort, Formula, Found, Guess, MOST_NAMES, MOST_SAMPLES, Sample, Target,
};
use turnwise_rules::Evaluator;

use crate::grid::{Grid, GridPattern, inputs_at};

pub(crate) type Cell = ([i64; MOST_NAMES], Value);

pub(crate) struct Table<'a> {
    pub(crate) names: &'a [String],
    /// Numbers that a guess may read too.
    pub(crate) fixed: &'a [(String, i64)],
    pub(crate) range: String,
    /// There is at least one cell, and they come in order of the sum of their inputs.
    pub(crate) len: u64,
    pub(crate) cell: &'a dyn Fn(u64) -> Cell,
    pub(crate) budget: &'a Budget,
}

/// What a right formula says of this value. `None`, if there is no such formula for this game.
pub(crate) fn claim(value: Value, target: Target) -> Option<Claim> {
    match (value, target) {
        (Value::Total(_), Target::Truth) | (Value::Outcome(_), Target::Number) => None,
        (_, Target::Truth) => Some(Claim::Loses(value.outcome() == Outcome::Loss)),
        (Value::Nim(value), _) => Some(Claim::Value(value.into())),
        (Value::Total(total), _) => Some(total.count().map_or(Claim::Endless, Claim::Value)),
        _ => value.margin().map(Claim::Value),
    }
}

pub(crate) fn as_number(claim: Claim) -> Option<i64> {
    match claim {
        Claim::Loses(loses) => Some(loses.into()),
        Claim::Value(value) => value.try_into().ok(),
        _ => None,
    }
}

impl Table<'_> {
    /// A formula that holds on every cell. The search is an extra, so a limit only ends it.
    pub(crate) fn search(&self, target: Target, effort: Effort) -> Result<Option<Found>> {
        let sample =
            |(at, value): Cell| Some(Sample { at, value: as_number(claim(value, target)?)? });
        let samples = (0..self.len.min(MOST_SAMPLES as u64)).map(self.cell).map(sample);
        let Some(samples) = samples.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let found =
            formula::search(self.names, &samples, target, effort, self.budget).and_then(|found| {
                match found {
                    // The language itself has the last word, on every cell.
                    Some(found) => Ok(self.test(&found.code)?.holds.then_some(found)),
                    None => Ok(None),
                }
            });
        found.or_else(
            |error| if error.kind() == ErrorKind::Cancelled { Err(error) } else { Ok(None) },
        )
    }

    /// Each of the two comes with whether it is proved.
    pub(crate) fn formula(&self, found: [(Option<Found>, bool); 2]) -> Option<Formula> {
        let noun = || crate::report::value_noun((self.cell)(0).1);
        found
            .iter()
            .any(|(found, _)| found.is_some())
            .then(|| Formula::new(found, noun(), &self.range))
    }

    pub(crate) fn test(&self, guess: &str) -> Result<Guess> {
        let names = Vec::from_iter(
            self.names.iter().chain(self.fixed.iter().map(|(name, _)| name)).map(String::as_str),
        );
        let mut evaluator = Evaluator::new("guess", guess, &names, self.budget)?;
        let target = if evaluator.is_truth { Target::Truth } else { Target::Number };
        let pacer = self.budget.pacer("positions", Some(self.len));
        for (at, value) in (0..self.len).map(self.cell) {
            pacer.tick(1)?;
            let expected = claim(value, target).ok_or_else(|| Error::usage(match target {
                Target::Truth => "this game has no winner, so guess its total, as a number",
                Target::Number => "only who wins is known here, so guess where the player to move loses, as a truth value",
            }))?;
            let at = &at[..self.names.len()];
            let place =
                || listed(names.iter().zip(at).map(|(name, at)| format!("{name} = {at}")), "and");
            let got = evaluator
                .value(at.iter().copied().chain(self.fixed.iter().map(|&(_, number)| number)));
            let got =
                got.map_err(|error| error.reworded(|why| format!("at {}: {why}", place())))?;
            let got =
                if evaluator.is_truth { Claim::Loses(got == 1) } else { Claim::Value(got.into()) };
            if got != expected {
                return Ok(Guess::failing(at.into(), expected, got, place()));
            }
        }
        Ok(Guess::holding(&self.range))
    }
}

impl Grid {
    /// Looks for a short formula, and tests the `guess`: an expression of the rule language that is
    /// true where the player to move loses, or that gives the value.
    ///
    /// # Errors
    ///
    /// The guess is no such expression, or cannot be worked out at some cell.
    pub fn pattern(&self, guess: Option<&str>, budget: &Budget) -> Result<GridPattern> {
        self.pattern_within(Effort::Full, guess, budget)
    }

    pub(crate) fn pattern_within(
        &self,
        effort: Effort,
        guess: Option<&str>,
        budget: &Budget,
    ) -> Result<GridPattern> {
        let mut order = MeteredVec::collect(
            (0..self.values.len()).filter(|&place| self.values[place].is_some()),
            budget,
        )?;
        order.sort_by_key(|&place| {
            inputs_at(&self.ranges, place).map(i128::from).iter().sum::<i128>()
        });
        let cell = |rank: u64| {
            let place = order[rank as usize];
            (inputs_at(&self.ranges, place), self.values[place].expect("only positions are ranked"))
        };
        let (len, range) = (order.len() as u64, self.range_text());
        let table = Table {
            names: &self.names,
            fixed: &self.fixed,
            range: range.clone(),
            len,
            cell: &cell,
            budget,
        };
        let guess = guess.map(|guess| table.test(guess)).transpose()?;
        let found = [table.search(Target::Truth, effort)?, table.search(Target::Number, effort)?];
        let losses = self
            .values
            .iter()
            .flatten()
            .filter(|&&value| claim(value, Target::Truth) == Some(Claim::Loses(true)));
        Ok(GridPattern {
            game: self.game.clone(),
            names: self.names.clone(),
            checked: len,
            losing_count: losses.count() as u64,
            formula: table.formula(found.map(|found| (found, false))),
            guess,
            range,
            left_out: self.left_out(),
        })
    }

    /// An SVG image of a grid over one range or two.
    ///
    /// # Errors
    ///
    /// It has more ranges, or is over 1,000 cells along one.
    pub fn svg(&self) -> Result<String> {
        crate::report::Heatmap::new(self).map(|image| image.to_string())
    }
}
