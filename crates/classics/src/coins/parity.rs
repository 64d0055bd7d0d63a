//! The strategy that never loses an even row.

use turnwise_core::{Error, Result, words};

use super::End;

/// Coins in a line: the first player's plan to take all the odd places or all the even ones.
///
/// - **Subproblem:** none is needed. With an even number of coins left, one end is at an odd place
///   and the other at an even one. Whichever is taken, both ends then have the other parity.
/// - **Recurrence:** so the opponent must uncover another coin of the chosen parity, at the same end.
///   The first player gets max(sum of odd places, sum of even places), which is at least half.
/// - **Time and space:** O(n) time to add the sums, then O(1) a move; O(1) space.
///
/// It never loses, but it is not perfect play. It fails if the number of coins is odd.
///
/// ```
/// # mod turnwise { pub use {turnwise_classics::{*, heaps::divisor}, turnwise_core::*}; }
/// use turnwise::coins::{End, parity};
///
/// let plan = parity(&[6, 5, 2, 7, 3, 5])?;
/// assert_eq!((plan.odd_sum, plan.even_sum), (11, 17)); // Perfect play gets 18.
/// assert_eq!(plan.opening(), End::Right);
/// assert_eq!(plan.reply(End::Left), End::Left);
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn parity(coins: &[i64]) -> Result<Parity> {
    let (pairs, []) = coins.as_chunks::<2>() else {
        let count = words::counted(coins.len() as u64, "coin");
        return Err(Error::usage(format!("parity needs an even row, and this one has {count}")));
    };
    let sum = |side: usize| pairs.iter().map(|pair| i128::from(pair[side])).sum();
    Ok(Parity { odd_sum: sum(0), even_sum: sum(1) })
}

/// The plan that [`parity`] makes. Places count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parity {
    /// The sum of the first coin, the third, and so on.
    pub odd_sum: i128,
    /// The sum of the second coin, the fourth, and so on.
    pub even_sum: i128,
}

impl Parity {
    /// Whether it takes the odd places, as it does if the sums are equal.
    pub fn takes_odd(&self) -> bool {
        self.odd_sum >= self.even_sum
    }

    /// The first move.
    pub fn opening(&self) -> End {
        if self.takes_odd() { End::Left } else { End::Right }
    }

    /// The answer to the opponent's move.
    pub fn reply(&self, opponent: End) -> End {
        opponent
    }

    /// Both totals at the end, whatever the opponent does.
    pub fn scores(&self) -> [i128; 2] {
        [self.odd_sum.max(self.even_sum), self.odd_sum.min(self.even_sum)]
    }
}
