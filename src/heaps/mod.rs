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

mod column;
pub mod divisor;
mod divisor_sieve;
mod engine;
mod game;
mod lesson;
mod misere;
mod nim_values;
mod pattern;
mod period;
mod reach;
mod rule;
mod rule_text;
mod table;

pub(crate) use column::Column;
pub use game::{Heap, Take};
pub(crate) use misere::MisereSum;
pub(crate) use nim_values::LazyTable;
pub use rule::HeapRule;
pub(crate) use table::{HeapTable, Measure};

pub(crate) use crate::pattern::Proof;
pub use crate::pattern::{Largest, Losing, Pattern, Period};
