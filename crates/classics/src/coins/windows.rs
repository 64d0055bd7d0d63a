//! The margins of many overlapping stretches of one row, without fusing each afresh.
//!
//! Fusing outwards from one point leaves a valley for every distance, and each shares all but its
//! outermost piece with an earlier one. A stretch across that point is two such valleys joined,
//! which on random coins is some dozens of pieces, and on sorted ones is the whole stretch.

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::{Budget, Result};

use super::Span;
use super::valley::{Piece, Valley};

pub(super) struct Windows {
    /// The coins that have been fused, outwards from `middle`.
    covered: Span,
    middle: usize,
    leftwards: PrefixValleys,
    rightwards: PrefixValleys,
    joined: Valley,
    reversed: MeteredVec<i128>,
    pacer: Pacer,
}

impl Windows {
    pub fn new(budget: &Budget) -> Self {
        Self {
            covered: Span::default(),
            middle: 0,
            leftwards: PrefixValleys::new(budget),
            rightwards: PrefixValleys::new(budget),
            joined: Valley::new(budget),
            reversed: MeteredVec::new(budget),
            pacer: budget.pacer("coins", None),
        }
    }

    /// Prepares for the stretches within `span` that cross its middle.
    pub fn cover(&mut self, coins: &[i64], span: Span) -> Result<()> {
        let middle = span.start.midpoint(span.end);
        self.covered = Span::default();
        self.middle = 0;
        self.pacer.tick(span.len() as u64)?;
        self.leftwards.fuse(coins[span.start..middle].iter().rev())?;
        self.rightwards.fuse(coins[middle..span.end].iter())?;
        (self.covered, self.middle) = (span, middle);
        Ok(())
    }

    /// The margin of the player to move on `coins[span]`. They must be the same coins each time.
    pub fn margin(&mut self, coins: &[i64], span: Span) -> Result<i128> {
        if ![self.covered.start, span.start, self.middle, span.end, self.covered.end].is_sorted() {
            // Play leaves the middle behind only by halving the row, so a whole game pays O(n) here.
            // One more coin at each end serves the position's siblings.
            let wider = Span { start: span.start.max(1) - 1, end: coins.len().min(span.end + 1) };
            self.cover(coins, if span.len() > 1 { wider } else { span })?;
        }
        self.joined.clear();
        self.joined.extend(self.leftwards.inwards(self.middle - span.start))?;
        self.reversed.truncate(0);
        let mut right = self.rightwards.inwards(span.end - self.middle);
        right.try_for_each(|piece| self.reversed.push(piece))?;
        self.pacer.tick((self.joined.len() + self.reversed.len()) as u64)?;
        self.joined.extend(self.reversed.iter().rev().copied())?;
        Ok(self.joined.margin())
    }
}

/// The valley of the first k coins, for every k: the piece `outermost[k − 1]`, and inside that the
/// valley of the first `inside[k − 1]` coins.
struct PrefixValleys {
    outermost: MeteredVec<i128>,
    inside: MeteredVec<usize>,
}

impl PrefixValleys {
    fn new(budget: &Budget) -> Self {
        Self { outermost: MeteredVec::new(budget), inside: MeteredVec::new(budget) }
    }

    fn fuse<'a>(&mut self, coins: impl ExactSizeIterator<Item = &'a i64>) -> Result<()> {
        self.outermost.truncate(0);
        self.inside.truncate(0);
        self.outermost.reserve(coins.len())?;
        self.inside.reserve(coins.len())?;
        for (count, &coin) in coins.enumerate() {
            let (mut piece, mut inside) = (i128::from(coin), count);
            while let Some((y, next)) = self.link(inside)
                && let Some((x, rest)) = self.link(next)
                && let Some(fused) = Piece::fuse_peak(x, y, piece)
            {
                (piece, inside) = (fused, rest);
            }
            self.outermost.push(piece)?;
            self.inside.push(inside)?;
        }
        Ok(())
    }

    fn link(&self, count: usize) -> Option<(i128, usize)> {
        let last = count.checked_sub(1)?;
        Some((self.outermost[last], self.inside[last]))
    }

    /// The valley of the first `count` coins, from its outermost piece.
    fn inwards(&self, count: usize) -> impl Iterator<Item = i128> {
        std::iter::successors(self.link(count), |&(_, inside)| self.link(inside))
            .map(|(piece, _)| piece)
    }
}
