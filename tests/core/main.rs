//! The general solvers against plain minimax, and the fast methods for coins against them.

mod boards;
mod coins;
#[path = "../common/mod.rs"]
mod common;
mod graph;
mod limits;
mod messages;
mod pruning;
mod solver;
mod solvers;
