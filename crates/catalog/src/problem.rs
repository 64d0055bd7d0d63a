//! The verbs as methods, for those who ask one question and keep no [`Solver`].

use turnwise_analysis as analysis;
use turnwise_analysis::{
    Answer, Explanation, GameInfo, PositionRow, PositionTable, Review, Solver, report,
};
use turnwise_core::Result;
use turnwise_core::show::Show;
use turnwise_core::solve::Goal;

use crate::Options;

pub trait LendsSolver {
    /// A solver for one call, which borrows the game's numbers.
    fn lend_solver(&self, options: &Options) -> Result<Solver<'_>>;
}

/// A game with its position: a named one's [`Position`](super::Position), or a [`Custom`] one. No
/// other type can implement it.
///
/// Each method makes a [`Solver`], and calls the function of the same name.
pub trait Problem: LendsSolver {
    /// See [`analysis::solve`].
    fn solve(&self, options: &Options) -> Result<Answer> {
        analysis::solve(&self.lend_solver(options)?)
    }

    /// See [`analysis::explain`](fn@analysis::explain).
    fn explain(&self, options: &Options) -> Result<Explanation> {
        analysis::explain(&self.lend_solver(options)?)
    }

    /// See [`report::page`](fn@report::page).
    fn page(&self, options: &Options) -> Result<String> {
        report::page(&self.lend_solver(options)?)
    }

    /// See [`analysis::review`](fn@analysis::review).
    fn review(&self, moves: &[impl AsRef<str>], options: &Options) -> Result<Review> {
        analysis::review(&self.lend_solver(options)?, moves)
    }

    /// See [`analysis::each_position`].
    fn each_position(
        &self,
        options: &Options,
        visit: impl FnMut(PositionRow) -> Result<()>,
    ) -> Result<()> {
        analysis::each_position(&self.lend_solver(options)?, visit)
    }

    /// See [`analysis::positions`](fn@analysis::positions).
    fn positions(&self, options: &Options) -> Result<PositionTable> {
        analysis::positions(&self.lend_solver(options)?)
    }
}

/// Your own [`Game`](turnwise_core::Game), with the verbs of [`Problem`]. `impl Show for MyGame {}` is
/// all that it needs besides. If its moves split, give a [`Sum`](turnwise_core::solve::Sum) of it.
#[derive(Clone, Copy, Debug)]
pub struct Custom<'a, G> {
    name: &'a str,
    game: &'a G,
    goal: Goal,
}

impl<'a, G: Show> Custom<'a, G> {
    /// `name` is what answers call it.
    pub fn new(name: &'a str, game: &'a G) -> Self {
        Self { name, game, goal: Goal::Result }
    }

    /// Says what to find out about each position, such as its nim-value.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }
}

impl<G: Show> LendsSolver for Custom<'_, G> {
    fn lend_solver(&self, options: &Options) -> Result<Solver<'_>> {
        let info = GameInfo::of_code(self.name, self.game.kind(), options)?;
        Solver::local(self.game, self.goal, options, info)
    }
}

impl<G: Show> Problem for Custom<'_, G> {}
