//! Heap games, and the method for each.

use std::time::Duration;

use super::{Method, Options, Position, Study, Task};
use crate::budget::MeteredVec;
use crate::heaps::{Heap, HeapRule, Measure, MisereSum, Table};
use crate::solve::{Goal, NimSum, Sum};
use crate::words::grouped;
use crate::{Error, Game, Result};

/// The most moves that a line of play may need.
const LONGEST_LINE: u64 = 10_000_000;

/// How long misère play is searched, unless there is a time limit. The positions grow
/// exponentially, so a search that has not ended by then seldom will.
const MISERE_SEARCH: Duration = Duration::from_secs(15);

pub(super) fn solved<T: Task>(
    rule: &HeapRule,
    position: &Position<'_>,
    options: &Options,
    task: T,
) -> Result<T::Output> {
    let (game, heaps) = read(rule, position, options)?;
    if options.line && rule.line_length(&heaps) > LONGEST_LINE {
        return Err(Error::limit(format!(
            "a game on these heaps may last more than {} moves, the limit for a line; leave out \
             ‹line› to see the best first moves",
            grouped(LONGEST_LINE)
        )));
    }
    let (sum, budget) = (Sum::new(&game, heaps.iter().copied())?, &options.budget);
    match (options.method, options.misere) {
        (Method::Auto, false) => {
            let largest = heaps.iter().copied().max().unwrap_or(0);
            let mut table = Table::new(rule.up_to(largest), Measure::NimValue, budget);
            table.reach(largest, budget)?;
            task.run(&NimSum::new(&sum, table, budget))
        }
        (_, false) => task.run(&NimSum::new(&sum, options.solver(&game, Goal::NimValue)?, budget)),
        (Method::Auto, true) => {
            let sum = sum.misere();
            if let Some(shortcut) = MisereSum::new(&sum, budget)? {
                return task.run(&shortcut);
            }
            // The search keeps at least this for each move of its first line.
            let depth = rule.line_length(&heaps).saturating_mul(size_of::<Vec<u64>>() as u64);
            drop(budget.lease(depth).map_err(needs_search)?);
            task.run(&for_misere_search(options).solver(&sum, Goal::Result)?).map_err(needs_search)
        }
        (_, true) => task.run(&options.solver(&sum.misere(), Goal::Result)?),
    }
}

pub(super) fn unsolved<S: Study>(
    rule: &HeapRule,
    position: &Position<'_>,
    options: &Options,
    study: S,
) -> Result<S::Output> {
    let (game, heaps) = read(rule, position, options)?;
    if !options.misere {
        return study.run(&game, &heaps, Goal::NimValue);
    }
    let sum = Sum::new(&game, heaps.iter().copied())?.misere();
    study.run(&sum, &[sum.start()], Goal::Result)
}

/// The same options, with a time limit for a search of misère play.
pub(super) fn for_misere_search(options: &Options) -> Options {
    let budget = match options.budget.time_limit() {
        Some(_) => options.budget.clone(),
        None => options.budget.clone().with_timeout(MISERE_SEARCH),
    };
    Options { budget, ..options.clone() }
}

fn needs_search(error: Error) -> Error {
    if !error.kind().is_limit() {
        return error;
    }
    error.reworded(|why| format!("misère play here needs a search of whole lists of heaps: {why}"))
}

/// The heaps, and the game on the largest of them.
fn read(
    rule: &HeapRule,
    position: &Position<'_>,
    options: &Options,
) -> Result<(Heap, MeteredVec<u64>)> {
    let (numbers, unit) = (position.only_numbers()?, position.unit);
    let mut heaps = MeteredVec::with_capacity(numbers.len(), &options.budget)?;
    let one = 10i128.saturating_pow(unit.decimals);
    for &number in numbers {
        if number < 0 || i128::from(number) % one != 0 {
            let number = unit.of(number);
            return Err(Error::input(format!(
                "{number} is not the size of a heap, which is a whole number from 0 to 2^63 − 1"
            )));
        }
        heaps.push((i128::from(number) / one) as u64)?;
    }
    Ok((Heap::new(rule.clone(), heaps.iter().copied().max().unwrap_or(0)), heaps))
}
