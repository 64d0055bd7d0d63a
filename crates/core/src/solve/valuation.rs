//! The recurrences: how the values of a position's moves make its own. Every value is an integer.

use super::ValueKind;
use crate::{Ending, Value};

/// One kind of value.
pub(super) trait Valuation: Default {
    /// What must be remembered of a move until the position after it is solved.
    type Link: Copy + Default;
    /// The best of a position's moves so far.
    type Best: Copy + Into<i128>;

    const KIND: ValueKind;
    /// The best of no moves.
    const WORST: Self::Best;
    /// Only nim-values add over the parts of a split. And only they need the set of all the moves'
    /// values, which is too large for a frame, so a position's moves must be added in one run.
    const IS_NIM: bool = matches!(Self::KIND, ValueKind::Nim);

    fn link(score: i64, again: bool) -> Self::Link;

    /// Starts such a run.
    fn begin(&mut self) {}

    /// Counts a move to a position worth `after`. Returns whether no other move can matter.
    fn add(&mut self, best: &mut Self::Best, link: Self::Link, after: i128) -> bool;

    /// The value of a position with at least one move.
    fn value(&self, best: Self::Best) -> i128 {
        best.into()
    }

    fn of_ending(ending: Ending) -> i128 {
        Value::from(ending).rank()
    }
}

/// A value for whoever moves next, seen by whoever has just moved.
#[inline]
fn for_mover(after: i128, again: bool) -> i128 {
    if again { after } else { -after }
}

/// The best of each move's score, less the opponent's margin after it.
#[derive(Default)]
pub(super) struct Margin;

impl Valuation for Margin {
    type Link = (i64, bool);
    type Best = i128;

    const KIND: ValueKind = ValueKind::Margin;
    const WORST: i128 = i128::MIN;

    #[inline]
    fn link(score: i64, again: bool) -> (i64, bool) {
        (score, again)
    }

    #[inline]
    fn add(&mut self, best: &mut i128, (score, again): (i64, bool), after: i128) -> bool {
        *best = (*best).max(i128::from(score) + for_mover(after, again));
        false
    }
}

/// 1 for a win, 0 for a draw, −1 for a loss. One winning move settles it.
#[derive(Default)]
pub(super) struct WinOrLoss;

impl Valuation for WinOrLoss {
    type Link = bool;
    type Best = i8;

    const KIND: ValueKind = ValueKind::WinOrLoss;
    const WORST: i8 = -1;

    #[inline]
    fn link(_: i64, again: bool) -> bool {
        again
    }

    #[inline]
    fn add(&mut self, best: &mut i8, again: bool, after: i128) -> bool {
        *best = (*best).max(for_mover(after, again) as i8);
        *best == 1
    }
}

/// An outcome whose size falls by one with each move to the end, so that the greatest value is
/// that of the fastest win and the slowest loss.
#[derive(Default)]
pub(super) struct Distance;

impl Distance {
    /// A win that takes no moves. No game that fits in memory is this long.
    pub const WON: i128 = 1 << 48;

    #[inline]
    pub fn of_move(after: i128, again: bool) -> i128 {
        for_mover(after - after.signum(), again)
    }
}

impl Valuation for Distance {
    type Link = bool;
    type Best = i64;

    const KIND: ValueKind = ValueKind::Distance;
    const WORST: i64 = i64::MIN;

    #[inline]
    fn link(_: i64, again: bool) -> bool {
        again
    }

    #[inline]
    fn add(&mut self, best: &mut i64, again: bool, after: i128) -> bool {
        *best = (*best).max(Self::of_move(after, again) as i64);
        false
    }

    #[inline]
    fn of_ending(ending: Ending) -> i128 {
        Value::from(ending).rank().signum() * Self::WON
    }
}

/// The mex: the least number that no move reaches (Sprague and Grundy).
///
/// A value of v needs v other positions, so these bits are few beside the table, and not leased.
#[derive(Default)]
pub(super) struct Nim {
    below_64: u64,
    from_64: Vec<u64>,
}

impl Valuation for Nim {
    type Link = ();
    /// Unused: the set is kept in `self`.
    type Best = u8;

    const KIND: ValueKind = ValueKind::Nim;
    const WORST: u8 = 0;

    #[inline]
    fn link(_: i64, _: bool) {}

    #[inline]
    fn begin(&mut self) {
        self.below_64 = 0;
        self.from_64.clear();
    }

    #[inline]
    fn add(&mut self, _: &mut u8, (): (), after: i128) -> bool {
        let (word, bit) = (after as usize / 64, 1 << (after as usize % 64));
        if word == 0 {
            self.below_64 |= bit;
        } else {
            if self.from_64.len() < word {
                self.from_64.resize(word, 0);
            }
            self.from_64[word - 1] |= bit;
        }
        false
    }

    #[inline]
    fn value(&self, _: u8) -> i128 {
        let mut least = 0;
        for word in std::iter::once(&self.below_64).chain(&self.from_64) {
            least += i128::from(word.trailing_ones());
            if *word != u64::MAX {
                break;
            }
        }
        least
    }

    fn of_ending(_: Ending) -> i128 {
        0
    }
}
