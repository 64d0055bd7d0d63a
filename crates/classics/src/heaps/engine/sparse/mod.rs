//! Nim-values of games that split heaps, by the sparse-space method (Gangolli and Plambeck;
//! Flammenkamp; Grossman).
//!
//! In many games a few heaps have rare values and all the others common ones, where two common
//! values XOR to a rare one. A heap's common options then come from the short list of rare heaps,
//! and the least common value that they miss is almost always its nim-value. A block of heaps is
//! guessed that way and then verified; a guess that fails is a new rare heap. Any division into
//! rare and common gives exact values. A good one only makes it fast.

mod exact;
mod space;
mod splits;
mod verify;

use std::ops::Range;

use space::{Histogram, SparseSpace};
use splits::Moves;
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result, parallel};
use verify::Anchors;

use super::Task;
use super::planes::{MOST_PLANES, Planes, TILE};
use super::stencil::{Stencil, StencilGame};
use crate::heaps::column::with_cells;
use crate::heaps::{Column, HeapRule};

/// Guessing pays once rare heaps come at least this far apart.
const WORTHWHILE_GAP: usize = 12;

/// Heaps are scanned on all cores once each has this many splits with a rare part.
const PARALLEL_FROM: usize = 1 << 11;

/// The heaps that are scanned together, and that one thread verifies at a time.
const SCAN_BLOCK: usize = 192;
const VERIFY_BLOCK: usize = 1 << 12;

pub(in crate::heaps) struct Sparse {
    moves: Moves,
    histogram: Histogram,
    space: SparseSpace,
    /// Each rare heap from 1 up, with its value.
    rare: MeteredVec<(usize, usize)>,
    /// The same, as moves from a common heap's index to another.
    stencil: Stencil,
    /// The indexes of the common heaps, and how many planes they need.
    planes: Planes,
    plane_count: usize,
    anchors: Anchors,
    /// No value is larger.
    largest: usize,
}

impl Sparse {
    pub(super) fn new(rule: &HeapRule, budget: &Budget) -> Self {
        Self {
            moves: Moves::new(rule),
            histogram: Histogram::default(),
            space: SparseSpace::default(),
            rare: MeteredVec::new(budget),
            stencil: Stencil::new(budget),
            planes: Planes::new(budget),
            plane_count: 1,
            anchors: Anchors::default(),
            largest: 0,
        }
    }

    pub(super) fn extend(&mut self, values: &mut Column, task: &Task<'_>) -> Result<()> {
        let Task { end, budget, .. } = *task;
        let space = self.histogram.best_space(values, self.moves.split_parity());
        if space != self.space {
            self.adopt(space, values, budget)?;
        }
        self.choose_anchors(values);
        while values.len() < end {
            let (first, gap) = (values.len(), self.gap(values.len()));
            let block = (gap / 4).next_multiple_of(TILE).min(self.stencil.stride());
            let guessed = first..end.min(first + block);
            if gap < WORTHWHILE_GAP || !self.prepare_planes(values, guessed.end, budget)? {
                self.solve_exactly(values, end, budget)?;
            } else if !self.guess_and_verify(values, guessed)? {
                self.solve_exactly(values, values.len() + 1, budget)?;
            }
            task.report(values.len())?;
        }
        Ok(())
    }

    /// Sorts the heaps so far into the classes of another space.
    fn adopt(&mut self, space: SparseSpace, values: &Column, budget: &Budget) -> Result<()> {
        self.rare.truncate(0);
        (self.stencil, self.planes) = (Stencil::new(budget), Planes::new(budget));
        (self.space, self.anchors, self.plane_count) = (space, Anchors::default(), 1);
        (1..values.len()).try_for_each(|heap| self.classify(heap, values.get(heap)))
    }

    fn classify(&mut self, heap: usize, value: usize) -> Result<()> {
        self.largest = self.largest.max(value);
        let index = self.space.index(value);
        if self.space.is_common(heap, value) {
            self.plane_count = self.plane_count.max(index / 8 + 1);
        } else if heap > 0 {
            self.rare.push((heap, value))?;
            self.stencil.add(heap, index)?;
        }
        Ok(())
    }

    /// How many heaps to expect before the next rare one.
    fn gap(&self, heap: usize) -> usize {
        let since =
            |count: usize| heap - self.rare.iter().nth_back(count - 1).map_or(0, |rare| rare.0);
        since(1).max(since(8) / 8)
    }

    /// Whether the planes are now ready for guessing up to `end`.
    fn prepare_planes(&mut self, values: &Column, end: usize, budget: &Budget) -> Result<bool> {
        let (space, most_taken) = (self.space, self.moves.most_taken);
        if self.plane_count > MOST_PLANES || values.len() <= most_taken {
            return Ok(false);
        }
        let history = (self.stencil.reach() + most_taken).max(self.anchors.reach);
        let entry = |heap, value| space.common_index(heap, value).filter(|_| heap > 0);
        self.planes.cover(values, (history, end), self.plane_count, budget, entry)
    }

    /// Adds the heaps that are guessed rightly. Returns whether all were.
    fn guess_and_verify(&mut self, values: &mut Column, heaps: Range<usize>) -> Result<bool> {
        let mut guesser = Guesser { moves: &self.moves, space: self.space, values, largest: 0 };
        let guessing = self.stencil.sweep(&mut self.planes, heaps.clone(), &mut guesser);
        self.largest = self.largest.max(guesser.largest);
        let end = values.len();
        let wrong = with_cells!(&values.cells, |cells| {
            parallel::try_map((heaps.start..end).step_by(VERIFY_BLOCK), |first| {
                Ok(self.first_wrong(cells, first..end.min(first + VERIFY_BLOCK)))
            })
        })?;
        if let Some(wrong) = wrong.into_iter().flatten().next() {
            values.truncate(wrong);
            self.planes.retract(wrong);
        }
        guessing.map(|()| values.len() == heaps.end)
    }

    /// Adds one heap, or several on all cores if there is enough to share, but none from `end` on.
    fn solve_exactly(&mut self, values: &mut Column, end: usize, budget: &Budget) -> Result<()> {
        let shared = self.rare.len() * self.moves.leaving_two.len() >= PARALLEL_FROM;
        let count = if shared && parallel::threads() > 1 { SCAN_BLOCK } else { 1 };
        let heaps = values.len()..end.min(values.len() + count);
        let _scans = budget.lease((heaps.len() * self.value_bound()) as u64)?;
        let scans = with_cells!(&values.cells, |cells| {
            parallel::try_map(heaps.clone(), |heap| Ok(self.scan(cells, heap)))
        })?;
        for (heap, options) in heaps.zip(scans) {
            let value = with_cells!(&values.cells, |cells| self.finish(cells, options));
            values.push(value)?;
            self.classify(heap, value)?;
        }
        Ok(())
    }
}

/// Takes each heap's value to be the least common one that it has no move to.
struct Guesser<'a> {
    moves: &'a Moves,
    space: SparseSpace,
    values: &'a mut Column,
    largest: usize,
}

impl StencilGame for Guesser<'_> {
    #[inline(always)]
    fn delays(&self) -> &[usize] {
        &self.moves.leaving_two
    }

    #[inline(always)]
    fn other_options(&self, heap: usize, mut offer: impl FnMut(usize)) {
        for taken in &self.moves.leaving_one {
            if let Some(index) = self.space.common_index(heap, self.values.get(heap - taken)) {
                offer(index);
            }
        }
    }

    #[inline(always)]
    fn accept(&mut self, heap: usize, index: usize) -> Result<()> {
        let value = self.space.common_value(heap, index);
        self.largest = self.largest.max(value);
        self.values.push(value)
    }
}
