//! Fusion: a row is worth the same as a shorter one that falls and then rises.
//!
//! Three neighbours x ≤ y ≥ z go to the same players in the same way as one coin x − y + z. Once
//! no such peak is left, taking the larger end is perfect play. Both facts are from T. Idziaszek,
//! "An optimal algorithm for calculating the profit in the coins in a row game" (2013).

use std::ops::Deref;

use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Result};

use super::End;

/// One coin, or several fused.
pub(super) trait Piece: Copy {
    fn worth(self) -> i128;

    fn fuse(x: Self, y: Self, z: Self) -> Self;

    /// The three as one, if the middle one is a peak.
    #[inline]
    fn fuse_peak(x: Self, y: Self, z: Self) -> Option<Self> {
        (x.worth() <= y.worth() && y.worth() >= z.worth()).then(|| Self::fuse(x, y, z))
    }
}

impl Piece for i128 {
    #[inline]
    fn worth(self) -> i128 {
        self
    }

    #[inline]
    fn fuse(x: Self, y: Self, z: Self) -> Self {
        x - y + z
    }
}

/// A piece that remembers how many coins it stands for. They are taken in turn from one end.
#[derive(Clone, Copy)]
pub(super) struct FusedRun {
    pub(super) worth: i128,
    pub(super) coins: usize,
}

impl From<i64> for FusedRun {
    fn from(coin: i64) -> Self {
        Self { worth: coin.into(), coins: 1 }
    }
}

impl Piece for FusedRun {
    #[inline]
    fn worth(self) -> i128 {
        self.worth
    }

    #[inline]
    fn fuse(x: Self, y: Self, z: Self) -> Self {
        Self { worth: i128::fuse(x.worth, y.worth, z.worth), coins: x.coins + y.coins + z.coins }
    }
}

/// A row of pieces with no peak.
pub(super) struct Valley<P = i128>(MeteredVec<P>);

impl<P: Piece> Valley<P> {
    pub fn new(budget: &Budget) -> Self {
        Self(MeteredVec::new(budget))
    }

    pub fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// Adds a piece on the right, in amortised constant time.
    #[inline]
    pub fn push(&mut self, piece: P) -> Result<()> {
        let (kept, piece) = self.absorb(End::Right, piece);
        self.0.truncate(kept.len());
        self.0.push(piece)
    }

    pub fn extend(&mut self, pieces: impl IntoIterator<Item = impl Into<P>>) -> Result<()> {
        pieces.into_iter().try_for_each(|piece| self.push(piece.into()))
    }

    pub fn append(&mut self, mut later: Self) -> Result<()> {
        let [only] = **self else { return self.extend(later.iter().copied()) };
        // The reader puts a first number back before all the rest, which must not be held twice.
        let (kept, piece) = later.absorb(End::Left, only);
        let (kept, fused) = (kept.len(), later.len() - kept.len());
        later.0.push(piece)?;
        later.0.copy_within(fused..fused + kept, 1);
        later.0[0] = piece;
        later.0.truncate(kept + 1);
        *self = later;
        Ok(())
    }

    /// What a new piece at one end would leave of the valley, and what it would become.
    #[inline]
    fn absorb(&self, side: End, mut piece: P) -> (&[P], P) {
        let mut kept = &*self.0;
        while let (End::Left, [y, x, rest @ ..]) | (End::Right, [rest @ .., x, y]) = (side, kept)
            && let Some(fused) = P::fuse_peak(*x, *y, piece)
        {
            (kept, piece) = (rest, fused);
        }
        (kept, piece)
    }

    /// The margin of the player to move.
    pub fn margin(&self) -> i128 {
        alternating_sum(larger_ends(self).map(|(_, piece)| piece.worth()))
    }

    /// The margin if there were one more piece at one end.
    pub fn margin_with(&self, side: End, piece: P) -> i128 {
        let (kept, piece) = self.absorb(side, piece);
        let mut falling = larger_ends(kept).map(|(_, piece)| piece.worth()).peekable();
        let mut extra = Some(piece.worth());
        alternating_sum(std::iter::from_fn(|| {
            falling.next_if(|&next| Some(next) > extra).or_else(|| extra.take())
        }))
    }
}

impl Valley {
    /// Multiplying every coin by a positive number moves no peak.
    pub fn scale(&mut self, factor: i64) {
        self.0.iter_mut().for_each(|piece| *piece *= i128::from(factor));
    }
}

impl<P> Deref for Valley<P> {
    type Target = [P];

    fn deref(&self) -> &[P] {
        &self.0
    }
}

/// Perfect play on a valley: its pieces in falling order, each with the end that it is taken from.
pub(super) fn larger_ends<P: Piece>(mut valley: &[P]) -> impl Iterator<Item = (End, P)> {
    std::iter::from_fn(move || {
        if valley.first()?.worth() >= valley.last()?.worth() {
            Some((End::Left, *valley.split_off_first()?))
        } else {
            Some((End::Right, *valley.split_off_last()?))
        }
    })
}

/// The first, less the second, plus the third, and so on.
fn alternating_sum(terms: impl Iterator<Item = i128>) -> i128 {
    let (sum, odd) = terms.fold((0, false), |(sum, odd), term| (term - sum, !odd));
    if odd { sum } else { -sum }
}

/// Shows the end that each coin is taken from in a perfect game, in linear time.
pub(super) fn perfect_line(
    coins: &[i64],
    budget: &Budget,
    mut take: impl FnMut(End) -> Result<()>,
) -> Result<()> {
    let mut valley = Valley::<FusedRun>::new(budget);
    valley.extend(coins.iter().copied())?;
    let pacer = budget.pacer("moves", Some(coins.len() as u64));
    let sides = larger_ends(&valley).flat_map(|(side, run)| std::iter::repeat_n(side, run.coins));
    sides.zip((0..coins.len()).rev()).try_for_each(|(side, left_after)| {
        pacer.tick(1)?;
        // The last coin is at both ends, and every other method calls it the left one.
        take(if left_after == 0 { End::Left } else { side })
    })
}
