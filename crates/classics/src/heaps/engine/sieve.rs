//! Wins and losses of a subtraction game, by a sieve.
//!
//! A heap is a win if it is a losing heap plus an amount. Losing heaps are usually few, so marking
//! forward from them is far cheaper than looking back from every heap.

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result, parallel};

use super::Task;
use super::subtraction::each_new_amount;
use crate::heaps::{Column, Measure};

/// The heaps that one thread marks at a time, which fit in its core's cache.
const SEGMENT: usize = 1 << 17;

pub(in crate::heaps) struct Sieve {
    amounts: MeteredVec<usize>,
    losses: MeteredVec<usize>,
}

impl Sieve {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { amounts: MeteredVec::new(budget), losses: MeteredVec::new(budget) }
    }

    pub(super) fn extend(&mut self, wins: &mut Column, task: &Task<'_>) -> Result<()> {
        let (end, misere) = (task.end, task.measure == Measure::MisereWins);
        let known = self.amounts.last().copied().unwrap_or(0);
        each_new_amount(task, known, |amount| self.amounts.push(amount))?;
        let first_with_move = self.amounts.first().copied().unwrap_or(end);
        while wins.len() < end {
            let first = wins.len();
            let mut marks =
                MeteredVec::zeroed((end - first).min(SEGMENT * parallel::threads()), task.budget)?;
            parallel::try_map(marks.chunks_mut(SEGMENT).enumerate(), |(number, segment)| {
                self.mark(segment, first + number * SEGMENT, &|| task.report(first))
            })?;
            for place in 0..marks.len() {
                let heap = first + place;
                let is_win = marks[place] || (misere && heap < first_with_move);
                if !is_win {
                    self.losses.push(heap)?;
                    let later = &mut marks[place..];
                    let fitting = self.amounts.partition_point(|&amount| amount < later.len());
                    self.amounts[..fitting].iter().for_each(|&amount| later[amount] = true);
                    if self.losses.len().is_multiple_of(1 << 10) {
                        task.report(heap)?;
                    }
                }
                wins.push(is_win.into())?;
            }
            task.report(wins.len())?;
        }
        Ok(())
    }

    /// Marks the heaps from `first` on that are a known loss plus an amount.
    fn mark(
        &self,
        marks: &mut [bool],
        first: usize,
        report: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        // The sum is symmetric, and the longer list makes the better inner loop.
        let (mut outer, mut inner) = (&*self.amounts, &*self.losses);
        if outer.len() > inner.len() {
            (outer, inner) = (inner, outer);
        }
        let end = first + marks.len();
        for batch in outer.chunks(1 << 8) {
            for &one in batch {
                let from = inner.partition_point(|&other| one + other < first);
                for &other in inner[from..].iter().take_while(|&&other| one + other < end) {
                    marks[one + other - first] = true;
                }
            }
            report()?;
        }
        Ok(())
    }
}
