//! Games played on heaps of stones, in which whoever cannot move loses.
//!
//! A [`HeapRule`] says what may be taken, and a [`Heap`] is the game on one heap. Several heaps are
//! a [`Sum`](turnwise_core::solve::Sum).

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

pub use column::Column;
pub use game::{Heap, Take};
pub use misere::MisereSum;
pub use nim_values::LazyTable;
pub use rule::HeapRule;
pub use table::{HeapTable, Measure};

pub(crate) use pattern::Proof;
pub use pattern::{Largest, Losing, Pattern, Period};
