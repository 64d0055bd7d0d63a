//! The divisor game: from n subtract a divisor of n that is less than n. Whoever cannot move loses.
//!
//! The first player wins exactly when n is even and not 0. Neither function here assumes that: both
//! run the recurrence, with the general solvers and the game's real moves.

use turnwise_core::solve::{Goal, Order, Solution, Solved};
use turnwise_core::{Budget, Outcome, Result};

use super::{Heap, HeapRule};

/// Whether the first player wins from `n`, by memoised search.
///
/// - **Subproblem:** win(k), whether the player to move wins from k.
/// - **Recurrence:** win(k) is true if win(k − d) is false for some divisor d of k with d < k. So
///   win(1) is false. The search starts at `n`, and leaves each k at its first winning move.
/// - **Time:** O(n log n), the number of divisors of all numbers up to n.
/// - **Space:** O(n) for the memo, and O(n) for a stack that is kept on the heap.
///
/// It fails if that space is more than the default [`Budget`] allows.
///
/// ```
/// # mod turnwise { pub use {turnwise_classics::{*, heaps::divisor}, turnwise_core::*}; }
/// use turnwise::divisor::game_topdown;
/// assert!(game_topdown(2)?);
/// assert!(!game_topdown(3)?);
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn game_topdown(n: u64) -> Result<bool> {
    first_player_wins(n, Order::TopDown)
}

/// Whether the first player wins from `n`, by filling a table.
///
/// - **Subproblem:** win(k), whether the player to move wins from k.
/// - **Recurrence:** win(k) is true if win(k − d) is false for some divisor d of k with d < k. The
///   table is filled for k = 0, 1, …, `n`, so each entry reads only earlier ones.
/// - **Time:** O(n log n), with the divisors from a sieve.
/// - **Space:** O(n), a byte for each k.
///
/// It fails if that space is more than the default [`Budget`] allows.
///
/// ```
/// # mod turnwise { pub use {turnwise_classics::{*, heaps::divisor}, turnwise_core::*}; }
/// use turnwise::divisor::game_bottomup;
/// assert!(game_bottomup(1000)?);
/// assert!(!game_bottomup(999)?);
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn game_bottomup(n: u64) -> Result<bool> {
    first_player_wins(n, Order::BottomUp)
}

fn first_player_wins(n: u64, order: Order) -> Result<bool> {
    let game = Heap::new(HeapRule::divisor(), n);
    let solved = Solved::<Heap>::new(&game, order, Goal::Result, &Budget::default())?;
    Ok(solved.value(&n)?.outcome() == Outcome::Win)
}
