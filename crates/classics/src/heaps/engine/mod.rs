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

/// Told how many heaps are done, about once a millisecond. Its error ends the work.
type Progress<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

/// Runs `work` with the best vector instructions of this processor. They apply only to what is
/// inlined, so mark the closure and all that it calls `#[inline(always)]`.
#[inline(always)]
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

pub(super) enum Engine {
    Formula(HeapRule, Measure),
    Plain(HeapRule, Measure),
    Search(HeapRule, Measure, Order),
    Sieve(Sieve),
    Subtraction(Subtraction),
    Sparse(Box<Sparse>),
}

impl Engine {
    pub(super) fn choose(rule: &HeapRule, measure: Measure, budget: &Budget) -> Self {
        match (&rule.family, measure) {
            (Family::Nim, _) => Self::Formula(rule.clone(), measure),
            (_, Measure::MisereWins) if rule.splits() => {
                Self::Search(rule.clone(), measure, Order::TopDown)
            }
            _ if rule.splits() => Self::Sparse(Box::new(Sparse::new(rule, budget))),
            (Family::Divisor | Family::Octal(_), _) => Self::Plain(rule.clone(), measure),
            // Taking primes leaves so many losing heaps that nim-values are cheaper than a sieve.
            (_, Measure::NimValue) | (Family::Primes, Measure::Wins) => {
                Self::Subtraction(Subtraction::new(rule, budget))
            }
            _ => Self::Sieve(Sieve::new(rule, measure, budget)),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Formula(..) => "formula",
            Self::Plain(..) | Self::Subtraction(_) => "table",
            Self::Sieve(_) => "sieve",
            Self::Sparse(_) => "sparse-space",
            Self::Search(..) => "search",
        }
    }

    /// Adds heaps until there are `end`. After an error, those that were added are right, but the
    /// engine is of no further use.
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
            Self::Search(rule, measure, order) => {
                plain::search(rule, *measure, *order, values, end, budget)
            }
            Self::Sieve(sieve) => sieve.extend(values, end, budget, progress),
            Self::Subtraction(engine) => engine.extend(values, end, budget, progress),
            Self::Sparse(engine) => engine.extend(values, end, budget, progress),
        }?;
        progress(values.len())
    }
}
