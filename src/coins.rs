//! Coins in a row, and its two cousins: the ring (pizza) and the broken row (termites).
//!
//! [`Row`] is the game, for the general solvers. [`Fusion`] is the fast way to its answer.

pub use turnwise_classics::coins::{End, Fusion, Parity, Row, Span, parity, predict_the_winner};
