//! The general solvers, for any [`Game`](crate::Game).
//!
//! [`top_down`], [`bottom_up`] and [`alpha_beta`] each give a [`Solved`] game, which answers as a
//! [`Solution`]. A [`Sum`] plays several impartial games at once.

pub use turnwise_core::solve::{
    BestMoves, Goal, PartMove, Solution, Solved, Sum, Turns, alpha_beta, bottom_up, top_down,
};
