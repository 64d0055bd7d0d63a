//! Games played on heaps of stones, in which whoever cannot move loses.
//!
//! A [`HeapRule`] says what may be taken, and a [`Heap`] is the game on one heap. Several heaps are
//! a [`Sum`](crate::solve::Sum).
//!
//! ```
//! use turnwise::heaps::Heap;
//! use turnwise::solve::{self, Goal, Solution};
//! use turnwise::{Budget, Value};
//!
//! let kayles = Heap::new("kayles".parse()?, 11);
//! let solved = solve::bottom_up(&kayles, Goal::NimValue, &Budget::default())?;
//! assert_eq!(solved.value(&11)?, Value::Nim(6));
//! # Ok::<(), turnwise::Error>(())
//! ```

pub use turnwise_classics::heaps::{
    Heap, HeapRule, Largest, Losing, Pattern, Period, Take, divisor,
};
