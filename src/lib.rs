//! An exact solver for two-player games of taking turns.
#![allow(dead_code, unused_imports)]

mod amount;
pub mod analysis;
mod arithmetic;
mod budget;
pub mod catalog;
#[cfg(feature = "cli")]
pub mod cli;
pub mod coins;
mod error;
mod game;
mod glimpse;
pub mod heaps;
pub mod input;
mod parallel;
mod report;
pub mod rules;
pub mod show;
pub mod solve;
mod value;
mod words;

pub use amount::{Amount, Unit};
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use game::{Ending, Flow, Game, Kind, Move, MoveOf, Stop, Visit};
pub use heaps::divisor;
pub use value::{Outcome, Player, Value, Winner};
