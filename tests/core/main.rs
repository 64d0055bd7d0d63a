//! The general solvers against plain minimax, and the fast methods for coins against them.

mod boards;
mod coins;
#[path = "../common/mod.rs"]
mod common;
mod graph;
mod layers;
mod limits;
mod pruning;
mod solver;
mod solvers;
