//! What is made of a game's values from 0 up, once their period is known: a formula, a guess, a plot.

use turnwise_classics::heaps::{Column, Losing, Measure, Pattern, Period};
use turnwise_core::{Budget, Error, Result, Value};
use turnwise_formula as formula;
use turnwise_formula::{Effort, MOST_SAMPLES, Target};

use crate::Detail;
use crate::formulas::{Table, as_number, claim};
use crate::report::Plot;

/// Past a proved period, no more heaps than this are plotted, or tried on a guess.
const MOST_PLOTTED: u64 = 1 << 22;
const MOST_GUESSED: u64 = 1 << 28;

#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub last: Option<u64>,
    pub detail: Detail,
    pub guess: Option<&'a str>,
    pub plots: bool,
}

impl Inquiry<'_> {
    pub(crate) const DEFAULT: Self =
        Self { last: None, detail: Detail::NimValues, guess: None, plots: false };
}

/// The values that were computed. A proved period may reach further.
pub(crate) struct Run<'a> {
    pub(crate) values: &'a Column,
    /// In a scored game, one for each value.
    pub(crate) margins: &'a [i64],
    pub(crate) effort: Effort,
    pub(crate) fixed: &'a [(String, i64)],
}

impl Run<'_> {
    pub(crate) fn finish(
        &self,
        pattern: Pattern,
        inquiry: Inquiry<'_>,
        budget: &Budget,
    ) -> Result<(Pattern, String)> {
        let (computed, last) = (self.values.len() as u64, pattern.checked_to);
        let entry = |heap: u64| {
            let place = pattern
                .period
                .filter(|_| heap >= computed)
                .map_or(heap, |period| period.fold(heap));
            self.values.get(place as usize) as u64
        };
        let value = |heap: u64| match pattern.largest {
            Some(_) => Value::Nim(entry(heap)),
            None if self.margins.len() as u64 == computed => {
                Value::Margin(self.margins[heap as usize].into())
            }
            None => Value::Outcome(Measure::outcome(entry(heap))),
        };
        let table = Table {
            names: std::slice::from_ref(&pattern.variable),
            fixed: self.fixed,
            range: format!("{} = 0..{last}", pattern.variable),
            len: last + 1,
            cell: &|heap| ([heap as i64, 0, 0, 0], value(heap)),
            budget,
        };
        if inquiry.guess.is_some() && last > computed.max(MOST_GUESSED) {
            return Err(Error::limit(
                "a guess is tried on every heap, and on at most 2^28; lower ‹to›",
            ));
        }
        let guess = inquiry.guess.map(|guess| table.test(guess)).transpose()?;
        let find = |period: Option<Period>, target| match period.filter(|period| period.proved) {
            Some(Period { start, length, .. }) => {
                let round = Some(0..start + length)
                    .filter(|round| round.end <= computed.min(MOST_SAMPLES as u64));
                let values = round.and_then(|round| {
                    round
                        .map(|heap| as_number(claim(value(heap), target)?))
                        .collect::<Option<Vec<_>>>()
                });
                Ok((
                    values.and_then(|values| {
                        formula::of_period(&pattern.variable, &values, start as usize, target)
                    }),
                    true,
                ))
            }
            None => table.search(target, self.effort).map(|found| (found, false)),
        };
        let losing = pattern.losing.as_ref().map(Losing::period);
        let formula =
            table.formula([find(losing, Target::Truth)?, find(pattern.period, Target::Number)?]);
        let plot = inquiry.plots.then(|| {
            Plot::new(&pattern, last.min((computed - 1).max(MOST_PLOTTED)), entry).to_string()
        });
        let mut pattern = pattern;
        (pattern.formula, pattern.guess) = (formula, guess);
        Ok((pattern, plot.unwrap_or_default()))
    }
}
