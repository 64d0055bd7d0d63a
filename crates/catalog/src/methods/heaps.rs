//! Heap games, and the method for each.

use std::cell::RefCell;
use std::time::Duration;

use turnwise_analysis::Solver;
use turnwise_classics::heaps::{Heap, HeapRule, LazyTable, Measure, MisereSum};
use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::{Goal, Memo, NimSum, OwnedSum};
use turnwise_core::words::grouped;
use turnwise_core::{Error, Result};

use super::searched;
use crate::{Method, Options, Position};

/// The most moves that a line of play may need.
const LONGEST_LINE: u64 = 10_000_000;

/// How long misère play is searched, unless there is a time limit. The positions grow
/// exponentially, so a search that has not ended by then seldom will.
const MISERE_SEARCH: Duration = Duration::from_secs(15);

impl Position<'_> {
    pub(crate) fn sum_solver(&self, rule: &HeapRule, options: &Options) -> Result<Solver<'static>> {
        let (info, sum) = (self.info(options)?, self.heaps(rule, options)?);
        let budget = &options.budget;
        let method = match options.method {
            Method::Auto if rule.is_better_searched(sum.given_parts()) => Method::TopDown,
            method => method,
        };
        Ok(match (method, options.misere) {
            (Method::Auto, false) => {
                let table = LazyTable::new(sum.part_game(), Measure::NimValue, budget);
                Solver::over_parts(NimSum::new(sum, table, budget), options, info)
            }
            (_, false) => {
                let game = sum.part_game();
                let memo = Memo::for_goal(game, options.order(), Goal::NimValue, budget)?;
                Solver::over_parts(NimSum::new(sum, RefCell::new(memo), budget), options, info)
            }
            (Method::Auto, true) if MisereSum::suits(&sum) => {
                Solver::over(MisereSum::new(sum.misere(), budget), Goal::Result, options, info)
            }
            (Method::Auto, true) => {
                let options = for_misere_search(options);
                // The search keeps at least this for each move of its first line.
                let depth = rule.line_length(sum.given_parts());
                drop(options.budget.lease(depth.saturating_mul(size_of::<Vec<u64>>() as u64))?);
                searched(sum.misere(), &options, info)?
            }
            (_, true) => searched(sum.misere(), options, info)?,
        })
    }

    /// The heaps, as positions of the game on the largest of them.
    pub(crate) fn heaps(&self, rule: &HeapRule, options: &Options) -> Result<OwnedSum<Heap>> {
        let (numbers, unit) = (self.only_numbers()?, self.unit);
        let mut heaps = MeteredVec::with_capacity(numbers.len(), &options.budget)?;
        let one = 10i128.saturating_pow(unit.decimals);
        for &number in numbers {
            if number < 0 || i128::from(number) % one != 0 {
                let why = "is not the size of a heap, which is a whole number from 0 to 2^63 − 1";
                return Err(Error::input(format!("{} {why}", unit.of(number))));
            }
            heaps.push((i128::from(number) / one) as u64)?;
        }
        if options.line && rule.line_length(&heaps) > LONGEST_LINE {
            let most = grouped(LONGEST_LINE);
            return Err(Error::limit(format!(
                "a game on these heaps may last more than {most} moves, the limit for a line; \
                 leave out ‹line› to see the best first moves"
            )));
        }
        let game = Heap::new(rule.clone(), heaps.iter().copied().max().unwrap_or(0));
        OwnedSum::holding(game, heaps.into_vec())
    }
}

/// The same options, with a time limit for a search of misère play.
pub(crate) fn for_misere_search(options: &Options) -> Options {
    let reason = "misère play here needs a search of whole lists of heaps";
    let budget = options.budget.clone().with_reason(reason);
    let is_timed = budget.time_limit().is_some();
    options.clone().with_budget(if is_timed { budget } else { budget.with_timeout(MISERE_SEARCH) })
}
