//! An exact solver for two-player games of taking turns: who wins, by how much, with which move,
//! and why.
//!
//! A game says what its moves are, a solver knows no game, and everything else is a view of a solved
//! game.
//!
//! | To | Start from |
//! |---|---|
//! | Answer one of the three classic problems | [`coins::predict_the_winner`], [`coins::parity`], [`divisor`] |
//! | Do what the `turnwise` command does | [`catalog`] |
//! | Ask a solved game many questions, or write a bot | [`Solver`] |
//! | Solve a game of your own, in Rust | [`Game`], then [`Solver::new`] or [`solve`] |
//! | Solve one from a few lines of text | [`rules`] |
//! | Read numbers as people write them | [`input`] |
//!
//! ```
//! assert!(turnwise::coins::predict_the_winner(&[1, 5, 233, 7])?);
//! assert!(!turnwise::divisor::game_bottomup(3)?);
//! # Ok::<(), turnwise::Error>(())
//! ```
//!
//! A result is exact, or else an [`Error`]. All work keeps to a [`Budget`] of memory and time.
//!
//! # Features
//!
//! Three are on by default. `cli` adds the command and its dependencies. `native` compiles rule files
//! to machine code, with Cranelift. `threads` uses every core; without it the library starts no thread.
//! `playground` is for building the web page of that name, and adds nothing here.

// Some helpers serve only the command. With it, the lint still finds what nothing uses.
#![cfg_attr(not(all(feature = "cli", feature = "native")), allow(dead_code, unused_imports))]

mod amount;
pub mod analysis;
mod arithmetic;
mod budget;
pub mod catalog;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod code;
pub mod coins;
mod error;
mod formula;
mod game;
mod grid;
pub mod heaps;
mod hints;
pub mod input;
mod parallel;
mod pattern;
#[cfg(feature = "playground")]
mod playground;
mod preview;
pub mod report;
pub mod rules;
pub mod show;
pub mod solve;
mod solver;
mod value;
mod words;

pub use amount::{Amount, Unit};
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result, spell_options};
pub use game::{Ending, Flow, Game, Kind, Move, MoveOf, Stop, Visit};
pub use heaps::divisor;
pub use solver::{AnyMove, AnyPosition, Method, MoveList, Options, Solver};
pub use value::{Outcome, Player, Total, Value, Winner};
