//! A row solved as it streams by.

use std::fmt;

use turnwise_core::fold::Fold;
use turnwise_core::preview::Preview;
use turnwise_core::{Budget, Result};

use super::valley::Valley;
use super::{End, shares, sum};

/// Coins are swept in blocks of this many, which stay in the L1 cache.
const BLOCK: usize = 1 << 11;
/// Room for a block's posts, and for sweeps that read them 64 at a time.
const POSTS: usize = BLOCK + 64 + 2;
/// Fewer than this are not worth a sweep.
const SWEEP_FROM: usize = 24;

/// About a millisecond's worth of coins.
const REPORT_EVERY: usize = 1 << 20;

/// A row of any length, solved in linear time and, unless it is close to sorted, in no space.
///
/// It keeps the two end coins, and between them a short row that is worth the same as the real one.
/// Pieces of a row can be fused on different threads and [appended](Self::append).
///
/// ```
/// # mod turnwise { pub use {turnwise_classics::{*, heaps::divisor}, turnwise_core::*}; }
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
    preview: Preview,
    total: i128,
    middle: Valley,
}

impl Fusion {
    /// An empty row.
    pub fn new(budget: &Budget) -> Self {
        Self { preview: Preview::default(), total: 0, middle: Valley::new(budget) }
    }

    /// A row of these coins.
    pub fn of(coins: &[i64], budget: &Budget) -> Result<Self> {
        let mut row = Self::new(budget);
        for (done, piece) in (0..).step_by(REPORT_EVERY).zip(coins.chunks(REPORT_EVERY)) {
            if done > 0 {
                budget.report("coins", done, Some(coins.len() as u64))?;
            }
            row.extend(piece)?;
        }
        Ok(row)
    }

    /// Adds coins on the right. After an error, which is for want of memory, the row is invalid.
    pub fn extend(&mut self, coins: &[i64]) -> Result<()> {
        let Some((last, inner)) = coins.split_last() else { return Ok(()) };
        let inner = match (self.preview.count(), self.preview.ends()) {
            (2.., Some([_, last])) => self.middle.push(last.into()).map(|()| inner)?,
            (0, _) => inner.get(1..).unwrap_or_default(),
            _ => inner,
        };
        self.preview.extend(coins);
        // The end coins, which are not fused yet.
        self.total += sum(&coins[..coins.len() - 1 - inner.len()]) + i128::from(*last);
        for block in inner.chunks(BLOCK) {
            self.total += match block.len() {
                ..SWEEP_FROM => push_each(block, &mut self.middle)?,
                _ => pulp::Arch::new().dispatch(FuseBlock(block, &mut self.middle))?,
            };
        }
        Ok(())
    }

    /// Adds a whole row on the right. After an error the row is invalid, as with `extend`.
    pub fn append(&mut self, later: Self) -> Result<()> {
        let Some([later_first, _]) = later.preview.ends() else { return Ok(()) };
        let Some([_, last]) = self.preview.ends() else {
            *self = later;
            return Ok(());
        };
        self.middle.extend((self.preview.count() > 1).then_some(last))?;
        self.middle.extend((later.preview.count() > 1).then_some(later_first))?;
        self.middle.append(later.middle)?;
        self.preview.append(&later.preview);
        self.total += later.total;
        Ok(())
    }

    /// The first player's margin after opening at this end; `None` if the row is empty.
    pub fn margin_of(&self, side: End) -> Option<i128> {
        let [first, last] = self.preview.ends()?.map(i128::from);
        Some(match side {
            _ if self.preview.count() == 1 => first,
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

    #[doc(hidden)]
    pub fn scores_at(&self, margin: i128) -> [i128; 2] {
        shares(self.total, margin)
    }

    #[doc(hidden)]
    pub fn preview(&self) -> &Preview {
        &self.preview
    }
}

impl fmt::Debug for Fusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fusion").field("coins", &self.preview.count()).finish_non_exhaustive()
    }
}

/// Adds coins to the valley, and returns their total.
fn push_each(coins: &[i64], valley: &mut Valley) -> Result<i128> {
    valley.extend(coins.iter().copied()).map(|()| sum(coins))
}

/// [`fuse_block`], compiled for each set of vector instructions.
struct FuseBlock<'a>(&'a [i64], &'a mut Valley);

impl pulp::WithSimd for FuseBlock<'_> {
    type Output = Result<i128>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        fuse_block(self.0, self.1)
    }
}

/// Adds a block of coins to the valley, and returns their total.
///
/// On random coins the valley's stack mispredicts a branch for nearly every one, so most of the
/// fusing is first done by sweeps that have no branch. They work on alternating prefix sums, called
/// *posts*: a number before, between and after the coins, such that each coin is the sum of the two
/// beside it. Fusing x, y, z into x − y + z then only removes the two posts beside y.
#[inline(always)]
fn fuse_block(block: &[i64], valley: &mut Valley) -> Result<i128> {
    // While every coin lies within this of zero, no post and no total can overflow.
    const SMALL: i64 = (1 << 62) / BLOCK as i64;
    let add = |(total, bits): (i64, i64), &coin: &i64| {
        (total.wrapping_add(coin), bits | coin.wrapping_add(SMALL))
    };
    let (total, bits) = block.iter().fold((0, 0), add);
    if !(0..2 * SMALL).contains(&bits) {
        return push_each(block, valley);
    }
    let mut posts = [0; POSTS];
    let mut post = 0;
    for (slot, coin) in posts[1..].iter_mut().zip(block) {
        post = coin - post;
        *slot = post;
    }
    let (mut before, mut len) = (usize::MAX, block.len() + 1);
    while len >= SWEEP_FROM && len < before / 4 * 3 {
        (before, len) = (len, sweep(&mut posts, len));
    }
    valley.extend(posts[..len].windows(2).map(|pair| pair[0] + pair[1]))?;
    Ok(total.into())
}

/// Fuses every peak of a row of two or more at once, and returns how many posts that leaves.
///
/// Two peaks may share a neighbour: fusing one only lowers that, so the other is still a peak.
#[inline(always)]
fn sweep(posts: &mut [i64; POSTS], len: usize) -> usize {
    // Neighbouring coins share a post, so the posts two apart compare as the coins do.
    let mut rises = [0u64; POSTS / 64 + 1];
    for (word, rises) in rises.iter_mut().enumerate().take(len.div_ceil(64)) {
        let posts = &posts[64 * word..][..66];
        *rises = (0..64).fold(0, |bits, bit| bits | u64::from(posts[bit] < posts[bit + 2]) << bit);
    }
    // The last coin is no peak: it is as if a larger one followed.
    rises[(len - 2) / 64] |= u64::MAX << ((len - 2) % 64);
    rises[(len - 2) / 64 + 1] = u64::MAX;

    let (mut kept, mut rose, mut after_peak) = (0, 0, 0);
    for (start, rises) in (0..len).step_by(64).zip(rises) {
        let peaks = (rises << 1 | rose) & !rises;
        let mut staying =
            !(peaks | peaks << 1 | after_peak) & u64::MAX >> (start + 64).saturating_sub(len);
        (rose, after_peak) = (rises >> 63, peaks >> 63);
        while staying != 0 {
            posts[kept] = posts[start + staying.trailing_zeros() as usize];
            (kept, staying) = (kept + 1, staying & (staying - 1));
        }
    }
    kept
}

/// Lets the reader fuse a row as it goes.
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
        self.preview.scale(factor);
        self.total *= i128::from(factor);
        self.middle.scale(factor);
        Ok(())
    }
}
