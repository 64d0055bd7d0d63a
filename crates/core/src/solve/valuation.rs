//! The recurrences: how the values of a position's moves make its own. Every value is an integer.

use crate::{Ending, Move, Value};

/// One kind of value.
pub(super) trait Valuation: Default {
    /// What must be remembered of a move until the position after it is solved.
    type Link: Copy + Default;
    /// What has been made of a position's moves so far.
    type Tally: Copy;

    /// Whether these are nim-values. Only they add over the parts of a split. And only their tally
    /// is too large to set aside, so a position's moves must be added in one unbroken run.
    const IS_NIM: bool = false;

    fn link<P, L>(choice: &Move<P, L>) -> Self::Link;

    fn begin(&mut self) -> Self::Tally;

    /// Counts a move to a position worth `after`. Returns whether no other move can matter.
    fn add(&mut self, tally: &mut Self::Tally, link: Self::Link, after: i128) -> bool;

    /// The value of a position with at least one move.
    fn total(&mut self, tally: Self::Tally) -> i128;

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
    type Tally = i128;

    #[inline]
    fn link<P, L>(choice: &Move<P, L>) -> (i64, bool) {
        (choice.score, choice.again)
    }

    #[inline]
    fn begin(&mut self) -> i128 {
        i128::MIN
    }

    #[inline]
    fn add(&mut self, best: &mut i128, (score, again): (i64, bool), after: i128) -> bool {
        *best = (*best).max(i128::from(score) + for_mover(after, again));
        false
    }

    #[inline]
    fn total(&mut self, best: i128) -> i128 {
        best
    }
}

/// 1 for a win, 0 for a draw, −1 for a loss. One winning move settles it.
#[derive(Default)]
pub(super) struct WinOrLoss;

impl Valuation for WinOrLoss {
    type Link = bool;
    type Tally = i8;

    #[inline]
    fn link<P, L>(choice: &Move<P, L>) -> bool {
        choice.again
    }

    #[inline]
    fn begin(&mut self) -> i8 {
        -1
    }

    #[inline]
    fn add(&mut self, best: &mut i8, again: bool, after: i128) -> bool {
        *best = (*best).max(for_mover(after, again) as i8);
        *best == 1
    }

    #[inline]
    fn total(&mut self, best: i8) -> i128 {
        best.into()
    }
}

/// An outcome that fades by one with each move to the end, so that the greatest value belongs to
/// the fastest win and the slowest loss.
#[derive(Default)]
pub(super) struct Distance;

impl Distance {
    /// A win that takes no moves. No game that fits in memory is this long.
    pub(super) const WON: i128 = 1 << 48;

    #[inline]
    pub(super) fn of_move(after: i128, again: bool) -> i128 {
        for_mover(after - after.signum(), again)
    }
}

impl Valuation for Distance {
    type Link = bool;
    type Tally = i64;

    #[inline]
    fn link<P, L>(choice: &Move<P, L>) -> bool {
        choice.again
    }

    #[inline]
    fn begin(&mut self) -> i64 {
        i64::MIN
    }

    #[inline]
    fn add(&mut self, best: &mut i64, again: bool, after: i128) -> bool {
        *best = (*best).max(Self::of_move(after, again) as i64);
        false
    }

    #[inline]
    fn total(&mut self, best: i64) -> i128 {
        best.into()
    }

    fn of_ending(ending: Ending) -> i128 {
        Value::from(ending).rank().signum() * Self::WON
    }
}

/// The least number that no move reaches (Sprague and Grundy).
///
/// A value of v needs v other positions, so these bits are few beside the table, and not leased.
#[derive(Default)]
pub(super) struct Nim {
    below_64: u64,
    from_64: Vec<u64>,
}

impl Valuation for Nim {
    type Link = ();
    type Tally = ();

    const IS_NIM: bool = true;

    #[inline]
    fn link<P, L>(_: &Move<P, L>) {}

    #[inline]
    fn begin(&mut self) {
        self.below_64 = 0;
        self.from_64.clear();
    }

    #[inline]
    fn add(&mut self, (): &mut (), (): (), after: i128) -> bool {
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
    fn total(&mut self, (): ()) -> i128 {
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
