//! The ways to compute the values of more heaps, and the choice among them.

mod plain;

use super::rule::Family;
use super::table::formula;
use super::{Column, HeapRule, Measure};
use crate::{Budget, Result};

/// Told how many heaps are done, about once a millisecond. Its error ends the work.
type Progress<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

pub(super) enum Engine {
    Formula(HeapRule, Measure),
    Plain(HeapRule, Measure),
    MisereSearch(HeapRule),
}

impl Engine {
    pub(super) fn choose(rule: &HeapRule, measure: Measure, budget: &Budget) -> Self {
        match (&rule.family, measure) {
            (Family::Nim, _) => Self::Formula(rule.clone(), measure),
            (_, Measure::MisereWins) if rule.splits() => Self::MisereSearch(rule.clone()),
            _ => Self::Plain(rule.clone(), measure),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Formula(..) => "formula",
            Self::Plain(..) => "table",
            Self::MisereSearch(_) => "top-down",
        }
    }

    /// Adds heaps until there are `end`. After an error, those that were added are right.
    pub(super) fn extend(
        &mut self,
        values: &mut Column,
        end: usize,
        budget: &Budget,
        progress: Progress<'_>,
    ) -> Result<()> {
        match self {
            Self::Formula(rule, measure) => (values.len()..end)
                .filter_map(|heap| formula(rule, *measure, heap as u64))
                .try_for_each(|value| values.push(value as usize)),
            Self::Plain(rule, measure) => plain::extend(rule, *measure, values, end, progress),
            Self::MisereSearch(rule) => plain::search_misere(rule, values, end, budget),
        }?;
        progress(values.len())
    }
}
