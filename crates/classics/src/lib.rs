//! The built-in games, each with a method much faster than a search.
//!
//! [`coins`] has the row, the ring and the broken row. [`heaps`] has the games of taking stones, with
//! their nim-values and periods. Each is a `Game` for the general solvers too, which is how its
//! shortcut is tested.

pub mod coins;
pub mod heaps;
