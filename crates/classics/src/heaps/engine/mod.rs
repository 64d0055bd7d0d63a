//! The ways to compute the values of more heaps, and the choice among them.

mod plain;
mod planes;
mod sieve;
mod sparse;
mod stencil;
mod subtraction;
#[cfg(test)]
mod tests;

use sieve::Sieve;
use sparse::Sparse;
use subtraction::Subtraction;
use turnwise_core::solve::Order;
use turnwise_core::{Budget, Result};

use super::rule::Family;
use super::table::formula;
use super::{Column, HeapRule, Measure};

/// A request to add heaps to a column until there are `end`.
pub(super) struct Task<'a> {
    pub(super) rule: &'a HeapRule,
    pub(super) measure: Measure,
    pub(super) end: usize,
    /// How many heaps are wanted in all, to show progress against.
    pub(super) total: Option<u64>,
    pub(super) budget: &'a Budget,
}

impl Task<'_> {
    /// An engine calls this about once a millisecond, and stops if it fails.
    fn report(&self, done: usize) -> Result<()> {
        self.budget.report("heaps", done as u64, self.total)
    }
}

/// Runs `work` with the best vector instructions of this processor. They apply only to what is
/// inlined, so mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

pub(super) enum Engine {
    Formula,
    Plain,
    Search(Order),
    Sieve(Sieve),
    Subtraction(Subtraction),
    Sparse(Box<Sparse>),
}

impl Engine {
    pub fn choose(rule: &HeapRule, measure: Measure, budget: &Budget) -> Self {
        match (&rule.family, measure) {
            (Family::Nim, _) => Self::Formula,
            (_, Measure::MisereWins) if rule.splits() => Self::Search(Order::TopDown),
            _ if rule.splits() => Self::Sparse(Box::new(Sparse::new(rule, budget))),
            (Family::Divisor | Family::Octal(_), _) => Self::Plain,
            // Taking primes leaves so many losing heaps that nim-values are cheaper than a sieve.
            (_, Measure::NimValue) | (Family::Primes, Measure::Wins) => {
                Self::Subtraction(Subtraction::new(budget))
            }
            _ => Self::Sieve(Sieve::new(budget)),
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Formula => "formula",
            Self::Plain | Self::Subtraction(_) => "table",
            Self::Sieve(_) => "sieve",
            Self::Sparse(_) => "sparse-space",
            Self::Search(..) => "search",
        }
    }

    /// After an error, the heaps that were added are right, but the engine is of no further use.
    pub fn extend(&mut self, values: &mut Column, task: &Task<'_>) -> Result<()> {
        match self {
            Self::Formula => (values.len()..task.end)
                .filter_map(|heap| formula(task.rule, task.measure, heap as u64))
                .try_for_each(|value| values.push(value as usize)),
            Self::Plain => plain::extend(values, task),
            Self::Search(order) => plain::search(*order, values, task),
            Self::Sieve(sieve) => sieve.extend(values, task),
            Self::Subtraction(engine) => engine.extend(values, task),
            Self::Sparse(engine) => engine.extend(values, task),
        }?;
        task.report(values.len())
    }
}
