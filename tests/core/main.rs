//! The general solvers against plain minimax, and the `Solver` over each family of games.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod graph;
mod limits;
mod messages;
mod pruning;
mod solver;
mod solvers;
