//! Coins in a row, and two related games: the ring (pizza) and the broken row (termites).
//!
//! [`Row`] is the game, for the general solvers. [`Fusion`] is the fast way to its answer.

mod fusion;
mod parity;
mod pizza;
mod row;
mod solved_row;
mod solved_termites;
mod table;
mod termites;
mod top_down;
mod valley;
mod windows;

pub use fusion::Fusion;
pub use parity::{Parity, parity};
pub use pizza::{Pizza, SolvedPizza};
pub use row::{End, Row, Span};
pub use solved_row::SolvedRow;
pub use solved_termites::SolvedTermites;
pub use termites::Termites;

use turnwise_core::{Budget, Result};

/// The two fast ways to solve a row or a ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    /// Linear time: see `valley`.
    Fusion,
    /// The textbook's table, a diagonal at a time.
    Table,
}

/// Predict the Winner: whether the first player, taking from either end, gets at least half.
///
/// - **Subproblem:** f(i, j) is the margin of the player to move when `nums[i..j]` are left.
/// - **Recurrence:** f(i, i) = 0, and f(i, j) = max(nums\[i\] − f(i + 1, j), nums\[j − 1\] − f(i, j − 1)).
///   The answer is f(0, n) ≥ 0.
/// - **Time and space:** O(n²) of each by [memoised search](fn@turnwise_core::solve::top_down) on a
///   [`Row`]; O(n²) time and O(n) space by a table. This function gets the same number from
///   [`Fusion`], in O(n) time and at most O(n) space.
///
/// It fails only if that space is more than the default [`Budget`].
///
/// ```
/// # mod turnwise { pub use {turnwise_classics::{*, heaps::divisor}, turnwise_core::*}; }
/// use turnwise::coins::predict_the_winner;
/// assert!(!predict_the_winner(&[1, 5, 2])?);
/// assert!(predict_the_winner(&[1, 5, 233, 7])?);
/// assert!(predict_the_winner(&[1, 1])?);
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn predict_the_winner(nums: &[i64]) -> Result<bool> {
    Ok(Fusion::of(nums, &Budget::default())?.margin() >= 0)
}

fn sum(coins: &[i64]) -> i128 {
    coins.iter().map(|&coin| i128::from(coin)).sum()
}

/// No margin on these coins, or on any stretch of them, is further than this from zero.
fn magnitude(coins: &[i64]) -> u128 {
    coins.iter().map(|coin| u128::from(coin.unsigned_abs())).sum()
}

/// Both totals, when the two players share out everything.
#[inline]
fn shares(total: i128, margin: i128) -> [i128; 2] {
    [(total + margin) / 2, (total - margin) / 2]
}
