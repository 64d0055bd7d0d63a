//! Solvers that know no game.

mod solution;

pub use solution::{BestMoves, Solution};
