//! A rule file's value at each combination of some inputs that are given as ranges.

use std::ops::RangeInclusive;

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Error, Kind, Result, Value};
use turnwise_formula::MOST_NAMES;
use turnwise_rules::{InputValue, Rules, Shape, is_violation};

use crate::grid::{Grid, count, inputs_at};
use crate::output::Printer;
use crate::rule_files::RuleFile;
use crate::{Detail, Options, Position};

/// Both ends are included. One number is a range too.
pub fn range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let number =
        |text: &str| text.trim().trim_start_matches('=').replace('_', "").parse::<i64>().ok();
    let range = number(low).zip(number(high)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty()).ok_or("expected whole numbers such as 1..20, low first")
}

/// An input's name, with its range.
pub(crate) type Axis = (String, RangeInclusive<i64>);

impl Position<'_> {
    /// Whether a rule file's number is given as a range, such as `0..50`. Then it has a [`grid`](Self::grid).
    pub fn has_ranges(&self) -> bool {
        self.inputs.iter().any(|input| self.is_range(input))
    }

    fn is_range(&self, (name, text): &(String, String)) -> bool {
        let input = self.entry.rules().and_then(|rules| rules.input(name).ok());
        text.contains("..") && input.is_some_and(|input| input.shape == Shape::Number)
    }

    /// The values over up to four inputs that are given as ranges, with both ends included.
    ///
    /// ```
    /// # mod turnwise { pub use turnwise_core::*; pub mod catalog { pub use {turnwise_analysis::*, turnwise_catalog::*, turnwise_codegen::Language}; } }
    /// use turnwise::catalog::{Detail, Entry, Options};
    ///
    /// let ranges = [("a".into(), "0..30".into()), ("b".into(), "0..30".into())];
    /// let (game, options) = (Entry::named("wythoff")?, Options::default());
    /// let grid = game.unset().with_inputs(&ranges).grid(Detail::Wins, &options)?;
    /// let formula = grid.pattern(None, &options.budget)?.formula.unwrap();
    /// assert!(formula.losing.unwrap().contains("isqrt(5 *"));
    /// # Ok::<(), turnwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](super::Problem::solve) at any cell, or no input is a range.
    pub fn grid(&self, detail: Detail, options: &Options) -> Result<Grid> {
        let (ranges, others): (Vec<_>, Vec<_>) =
            self.inputs.iter().cloned().partition(|input| self.is_range(input));
        let Some(rules) = self.entry.rules().filter(|_| (1..=MOST_NAMES).contains(&ranges.len()))
        else {
            return Err(Error::usage(
                "give one to four of a rule file's numbers a range, as in a=0..50",
            ));
        };
        if self.numbers.is_some() {
            return Err(Error::usage("beside a range, give the other inputs as name=value"));
        }
        let axis = |(name, text): (String, String)| match range(&text) {
            Ok(range) => Ok((name, range)),
            Err(why) => Err(Error::input(format!("{name}: {why}"))),
        };
        let axes = ranges.into_iter().map(axis).collect::<Result<Vec<_>>>()?;
        self.info(options)?;
        let rest = self.with_inputs(&others);
        let (fixed, _held) = RuleFile::new(rules, &rest).named(&options.budget)?;
        solve(rules, &axes, &fixed, detail, options).map_err(|error| self.with_way_round(error))
    }
}

pub(crate) fn solve(
    rules: &Rules,
    axes: &[Axis],
    fixed: &[(&str, InputValue)],
    detail: Detail,
    options: &Options,
) -> Result<Grid> {
    let (names, ranges): (Vec<_>, Vec<_>) = axes.iter().cloned().unzip();
    let (budget, size) = (&options.budget, ranges.iter().map(count).fold(1, u64::saturating_mul));
    drop(budget.lease(size.saturating_mul(64))?);
    let mut values = MeteredVec::collect((0..size).map(|_| None), budget)?;
    let mut inputs =
        Vec::from_iter(names.iter().map(|name| (&**name, 0.into())).chain(fixed.iter().cloned()));
    let mut varying = rules.starting_inputs(&inputs);
    varying.retain(|name| names.iter().any(|own| own == name));
    // Cells that differ only in where play starts come together, the largest first, and share a table.
    let subject = |place: usize| {
        let mut at = inputs_at(&ranges, place);
        at.iter_mut()
            .zip(&names)
            .filter(|(_, name)| varying.contains(&&***name))
            .for_each(|(at, _)| *at = 0);
        at
    };
    let mut order = MeteredVec::collect((0..size as usize).rev(), budget)?;
    order.sort_by_key(|&place| subject(place));
    let wants_nim =
        detail == Detail::NimValues && rules.kind() == Kind::Impartial && !options.misere;
    let (pacer, mut refusal) = (budget.pacer("positions", Some(size)), None);
    for alike in order.chunk_by(|&a, &b| subject(a) == subject(b)) {
        let mut table = None;
        for &place in alike {
            pacer.tick(1).and_then(|()| budget.check())?;
            inputs
                .iter_mut()
                .zip(inputs_at(&ranges, place))
                .take(names.len())
                .for_each(|(input, at)| input.1 = at.into());
            let mut value = || {
                let first = || {
                    Printer::keeping(
                        rules,
                        rules.game_varying(&inputs, &varying, budget)?,
                        wants_nim,
                        options,
                    )
                };
                let table = match &mut table {
                    Some(table) => table,
                    None => table.insert(first()?),
                };
                table.game_mut().restart(&inputs).and_then(|()| table.value_of_start())
            };
            match value() {
                Err(error) if is_violation(&error) => refusal = Some(error),
                value => values[place] = Some(value?),
            }
        }
    }
    if let Some(error) = refusal.filter(|_| values.iter().all(Option::is_none)) {
        return Err(error);
    }
    // Where positions repeat, some cells have no nim-value.
    let is_plain = |value: &Value| {
        matches!(value, Value::Outcome(_)) || detail == Detail::Wins && value.total().is_none()
    };
    if values.iter().flatten().any(is_plain) {
        values.iter_mut().flatten().for_each(|value| *value = Value::Outcome(value.outcome()));
    }
    Ok(Grid { game: rules.name().into(), names, ranges, fixed: numbers_among(fixed), values })
}

pub(crate) fn numbers_among(inputs: &[(&str, InputValue)]) -> Vec<(String, i64)> {
    let numbers = inputs.iter().filter(|(_, value)| value.shape() == Shape::Number);
    numbers.map(|(name, value)| (name.to_string(), value.size())).collect()
}
