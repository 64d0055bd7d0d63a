//! A row solved as it streams by.

use std::hint::select_unpredictable;

use super::valley::Valley;
use super::{End, shares, sum};
use crate::glimpse::Glimpse;
use crate::input::Fold;
use crate::{Budget, Result};

/// Coins are swept in blocks of this many, which stay in the nearest cache.
const BLOCK: usize = 1 << 11;
/// Fewer than this are not worth a sweep.
const SWEEP_FROM: usize = 48;

/// A row of any length, solved in linear time and, unless it is close to sorted, in no space.
///
/// It keeps the two end coins, and between them a short row that is worth the same as the real one.
/// Pieces of a row can be fused on different threads and [appended](Self::append).
///
/// ```
/// use turnwise::{Budget, coins::{End, Fusion}};
///
/// let mut row = Fusion::new(&Budget::default());
/// row.extend(&[1, 5])?;
/// row.extend(&[233, 7])?;
/// assert_eq!(row.scores(), [234, 12]);
/// assert_eq!(row.margin_of(End::Right), Some(-222));
/// # Ok::<(), turnwise::Error>(())
/// ```
pub struct Fusion {
    glimpse: Glimpse,
    total: i128,
    middle: Valley,
}

impl Fusion {
    /// An empty row.
    pub fn new(budget: &Budget) -> Self {
        Self { glimpse: Glimpse::default(), total: 0, middle: Valley::new(budget) }
    }

    /// A row of these coins.
    pub fn of(coins: &[i64], budget: &Budget) -> Result<Self> {
        let mut row = Self::new(budget);
        row.extend(coins)?;
        Ok(row)
    }

    /// Adds coins on the right. After an error, which is for want of memory, the row is spoilt.
    pub fn extend(&mut self, coins: &[i64]) -> Result<()> {
        let Some((_, inner)) = coins.split_last() else { return Ok(()) };
        let inner = match (self.glimpse.count(), self.glimpse.ends()) {
            (2.., Some([_, last])) => self.middle.push(last.into()).map(|()| inner)?,
            (0, _) => inner.get(1..).unwrap_or_default(),
            _ => inner,
        };
        self.glimpse.extend(coins);
        self.total += sum(coins);
        inner.chunks(BLOCK).try_for_each(|block| fuse_block(block, &mut self.middle))
    }

    /// Adds a whole row on the right. After an error the row is spoilt, as with `extend`.
    pub fn append(&mut self, later: Self) -> Result<()> {
        let Some([later_first, _]) = later.glimpse.ends() else { return Ok(()) };
        let Some([_, last]) = self.glimpse.ends() else {
            *self = later;
            return Ok(());
        };
        self.middle.extend((self.glimpse.count() > 1).then_some(last))?;
        self.middle.extend((later.glimpse.count() > 1).then_some(later_first))?;
        self.middle.extend(later.middle.iter().copied())?;
        self.glimpse.append(&later.glimpse);
        self.total += later.total;
        Ok(())
    }

    /// The first player's margin after opening at this end; `None` if the row is empty.
    pub fn margin_of(&self, side: End) -> Option<i128> {
        let [first, last] = self.glimpse.ends()?.map(i128::from);
        Some(match side {
            _ if self.glimpse.count() == 1 => first,
            End::Left => first - self.middle.margin_with(End::Right, last),
            End::Right => last - self.middle.margin_with(End::Left, first),
        })
    }

    /// The first player's total minus the second's, under perfect play.
    pub fn margin(&self) -> i128 {
        self.margin_of(End::Left).max(self.margin_of(End::Right)).unwrap_or(0)
    }

    /// Both totals under perfect play.
    pub fn scores(&self) -> [i128; 2] {
        self.scores_at(self.margin())
    }

    pub(crate) fn scores_at(&self, margin: i128) -> [i128; 2] {
        shares(self.total, margin)
    }

    pub(crate) fn glimpse(&self) -> &Glimpse {
        &self.glimpse
    }
}

impl Fold for Fusion {
    fn new(budget: &Budget) -> Self {
        Self::new(budget)
    }

    fn extend(&mut self, coins: &[i64]) -> Result<()> {
        self.extend(coins)
    }

    fn append(&mut self, later: Self) -> Result<()> {
        self.append(later)
    }

    fn scale(&mut self, factor: i64) -> Result<()> {
        self.glimpse.scale(factor);
        self.total *= i128::from(factor);
        self.middle.scale(factor);
        Ok(())
    }
}

/// On random coins the valley's stack mispredicts a branch for nearly every one, so most of the
/// fusing is first done by sweeps that have no branch.
fn fuse_block(block: &[i64], valley: &mut Valley) -> Result<()> {
    let magnitudes = || block.iter().fold(0, |bits, coin| bits | coin.unsigned_abs());
    if block.len() < SWEEP_FROM || magnitudes() > i64::MAX as u64 / BLOCK as u64 {
        return valley.extend(block.iter().copied());
    }
    let [mut row, mut spare] = [&mut [0; BLOCK], &mut [0; BLOCK]];
    let (mut before, mut len) = (block.len(), sweep(block, row));
    while len >= SWEEP_FROM && len < before * 3 / 4 {
        (before, len) = (len, sweep(&row[..len], spare));
        std::mem::swap(&mut row, &mut spare);
    }
    valley.extend(row[..len].iter().copied())
}

/// Fuses every peak of a row of two or more at once, and returns how many pieces that leaves.
///
/// Two peaks may share a neighbour: fusing one only lowers that, so the other is still a peak.
fn sweep(row: &[i64], fused: &mut [i64; BLOCK]) -> usize {
    let (mut done, mut piece, mut after_peak) = (0, row[0], false);
    for three in row.windows(3) {
        let coin = three[1];
        let peak = (three[0] < coin) & (coin >= three[2]);
        let joins = peak | after_peak;
        fused[done % BLOCK] = piece;
        done += usize::from(!joins);
        piece = select_unpredictable(joins, piece, 0) + select_unpredictable(peak, -coin, coin);
        after_peak = peak;
    }
    let last = row[row.len() - 1];
    if after_peak {
        fused[done] = piece + last;
        return done + 1;
    }
    fused[done..done + 2].copy_from_slice(&[piece, last]);
    done + 2
}
