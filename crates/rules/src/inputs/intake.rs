//! A position's inputs as they arrive, and what the file then asks of the next.

use turnwise_core::budget::{Lease, MeteredVec};
use turnwise_core::{Budget, Error, Result};
use turnwise_language::{Form, Id, Length, List};

use super::{Input, InputValue};
use crate::Rules;
use crate::compile::Calculator;

/// Inputs are known by their number: their place in [`Rules::inputs`].
pub struct Intake<'r> {
    pub(super) rules: &'r Rules,
    pub(super) calculator: Calculator,
    pub(super) given: Vec<Option<(InputValue, Lines)>>,
    pub(super) budget: Budget,
    held: Lease,
}

/// Where a value was read: for each line, its number and how many of the items came before it.
#[derive(Clone, Default)]
pub struct Lines {
    starts: Vec<(usize, u64)>,
    items: usize,
}

impl Lines {
    pub fn add(&mut self, items: usize, line: u64) {
        if self.starts.last().is_none_or(|&(_, last)| last != line) {
            self.starts.push((self.items, line));
        }
        self.items += items;
    }

    pub(super) fn of(&self, item: usize) -> Option<u64> {
        let after = self.starts.partition_point(|&(first, _)| first <= item);
        self.starts.get(after.saturating_sub(1)).map(|&(_, line)| line)
    }
}

/// How long a list is to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// It is not stated, or rests on a number that is still to come.
    Any,
    /// Its length is written before it.
    Counted,
    Exactly(u64),
}

/// The values that an item may have.
pub enum Allowed {
    /// Both ends are included, and it may be empty.
    Range(i64, i64),
    /// As the file lists them, and sorted.
    Listed(MeteredVec<i64>, MeteredVec<i64>),
}

impl Allowed {
    /// The values in the file's order, if they are listed.
    pub fn listed(&self) -> Option<&[i64]> {
        if let Self::Listed(items, _) = self { Some(items) } else { None }
    }

    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Range(least, greatest) => (least..=greatest).contains(&&value),
            Self::Listed(_, sorted) => sorted.binary_search(&value).is_ok(),
        }
    }
}

impl<'r> Intake<'r> {
    pub fn new(rules: &'r Rules, budget: &Budget) -> Result<Self> {
        let calculator = Calculator::new(rules, budget)?;
        let given = vec![None; rules.inputs().len()];
        Ok(Self { rules, calculator, given, budget: budget.clone(), held: Lease::empty(budget) })
    }

    /// Hands over the values so far, and starts afresh.
    pub fn take(&mut self) -> impl Iterator<Item = (&'r Input, InputValue)> + use<'r> {
        self.calculator.clear();
        self.held = Lease::empty(&self.budget);
        let given = Vec::from_iter(self.given.iter_mut().map(Option::take));
        self.rules.inputs().iter().zip(given).filter_map(|(input, given)| Some((input, given?.0)))
    }

    pub fn get(&self, number: usize) -> Option<&InputValue> {
        self.given[number].as_ref().map(|(value, _)| value)
    }

    pub fn give_named(&mut self, name: &str, value: InputValue, lines: Lines) -> Result<()> {
        let place = self.rules.input(name)?.place;
        let number = self.rules.inputs().partition_point(|input| input.place < place);
        match self.get(number) {
            Some(_) => Err(self.rules.inputs()[number].given_twice()),
            None => self.give(number, value, lines),
        }
    }

    /// Text may come as numbers, which [`validate`](Self::validate) turns into characters.
    pub fn give(&mut self, number: usize, value: InputValue, lines: Lines) -> Result<()> {
        let input = &self.rules.inputs()[number];
        let has_characters = input.shape.is_text() && self.form(number).allowed.is_some();
        if !(has_characters && value.shape().depth() == input.shape.depth()) {
            input.check_shape(value.shape())?;
        }
        self.held.grow(value.bytes())?;
        self.calculator.give(input.place, &value)?;
        self.given[number] = Some((value, lines));
        Ok(())
    }

    /// Gives each number that was left out the length of its list.
    pub fn infer_lengths(&mut self) -> Result<()> {
        for (number, input) in self.rules.inputs().iter().enumerate() {
            for (level, by) in input.sized_by.iter().enumerate() {
                let (Some(by), Some((value, lines))) =
                    (by.filter(|&by| self.get(by).is_none()), &self.given[number])
                else {
                    continue;
                };
                let length = match (level, value) {
                    (0, _) => value.size(),
                    _ => value.rows().first().map_or(0, Vec::len) as i64,
                };
                let starts = Vec::from_iter(lines.starts.first().copied());
                self.give(by, length.into(), Lines { starts, items: 1 })?;
            }
        }
        Ok(())
    }

    pub(super) fn form(&self, number: usize) -> &'r Form {
        &self.rules.program().globals[self.rules.inputs()[number].place].form
    }

    /// Whether every input that these expressions read has a value or a default.
    pub(super) fn is_ready(&self, roots: impl IntoIterator<Item = Id>) -> bool {
        let inputs = self.rules.inputs().iter().zip(&self.given);
        let mut missing =
            inputs.filter(|(input, given)| input.default.is_none() && given.is_none()).peekable();
        missing.peek().is_none() || {
            let is_read = self.rules.program().reads(roots, |_| false);
            !missing.any(|(input, _)| is_read[input.place])
        }
    }

    /// Of the input at level 0, and of each of its rows at level 1.
    pub fn extent(&mut self, number: usize, level: usize) -> Result<Extent> {
        let input = &self.rules.inputs()[number];
        match self.form(number).lengths.get(level) {
            Some(Length::Counted) => Ok(Extent::Counted),
            Some(&Length::Stated(length)) if self.is_ready(self.form(number).expressions()) => {
                let (value, _) = self.calculator.value(length)?;
                let negative =
                    |_| Error::input(format!("the length of `{}` cannot be {value}", input.name));
                u64::try_from(value).map(Extent::Exactly).map_err(negative)
            }
            _ => Ok(Extent::Any),
        }
    }

    /// One set for all the input's items, or one for each column; none, if it states no range.
    pub fn allowed(&mut self, number: usize) -> Result<Vec<Allowed>> {
        let Some(id) = self.form(number).allowed else { return Ok(Vec::new()) };
        let (list, heap) = self.calculator.value(id)?;
        let allowed = |list: i64| match heap.list(list) {
            List::Range { first, last } => Ok(Allowed::Range(first, last)),
            List::Items([]) => Ok(Allowed::Range(1, 0)),
            List::Items(items) => {
                let copy = || MeteredVec::collect(items.iter().copied(), &self.budget);
                let mut sorted = copy()?;
                sorted.sort_unstable();
                Ok(Allowed::Listed(copy()?, sorted))
            }
        };
        match self.rules.program()[id].holds.depth {
            1 => Ok(vec![allowed(list)?]),
            _ => heap.list(list).iter().map(allowed).collect(),
        }
    }

    /// Whether an `until` holds that stands above this input, or with `None`, anywhere.
    pub fn has_ended(&mut self, before: Option<usize>) -> Result<bool> {
        let end = before.map_or(usize::MAX, |number| self.rules.inputs()[number].place);
        for mark in self.rules.program().end_marks.iter().filter(|mark| mark.after <= end) {
            if self.is_ready([mark.test]) && self.calculator.value(mark.test)?.0 != 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
