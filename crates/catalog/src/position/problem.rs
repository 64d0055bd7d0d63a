//! The verbs as methods, for those who ask one question and keep no solver.

use turnwise_analysis::{self as analysis, Answer, Explanation, Review, Wanted, report};
use turnwise_core::Result;

use crate::{Detail, Options, Position};

/// The verbs of a [`Position`]. Each makes a [`Solver`](analysis::Solver), and calls the function
/// of the same name.
pub trait Problem {
    /// See [`analysis::solve`].
    fn solve(&self, options: &Options) -> Result<Answer>;

    /// See [`analysis::explain`](fn@analysis::explain).
    fn explain(&self, options: &Options) -> Result<Explanation>;

    /// See [`report::page`](fn@report::page).
    fn page(&self, options: &Options) -> Result<String>;

    /// See [`analysis::review`](fn@analysis::review).
    fn review(&self, moves: &[impl AsRef<str>], options: &Options) -> Result<Review>;
}

impl Problem for Position<'_> {
    fn solve(&self, options: &Options) -> Result<Answer> {
        self.answer(options, Wanted::by(options))
    }

    fn explain(&self, options: &Options) -> Result<Explanation> {
        analysis::explain(&self.solver_to_explain(Detail::NimValues, options)?)
    }

    fn page(&self, options: &Options) -> Result<String> {
        report::page(&self.solver_to_explain(Detail::NimValues, options)?)
    }

    fn review(&self, moves: &[impl AsRef<str>], options: &Options) -> Result<Review> {
        analysis::review(&self.lend_solver(options)?, moves)
    }
}
