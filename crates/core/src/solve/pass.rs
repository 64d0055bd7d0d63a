//! What every general solver works with: a game, a table, and perhaps an observer of its steps.

use super::cells::Known;
use super::store::Store;
use crate::{Budget, Game, Result};

/// One thing that a solver did.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a, Position> {
    /// Top-down asked for a position that it had not met.
    Enter(&'a Position),
    /// Top-down asked for a position that it had already solved.
    Hit(&'a Position),
    /// The position's value was stored.
    Solve(&'a Position),
    /// The solver met a repeat or a split, and began again by another method.
    Restart { at_repeat: bool },
}

/// A callback for each step.
pub(super) type Observer<'a, 'o, Position> =
    Option<&'a mut (dyn FnMut(Step<'_, Position>) -> Result<()> + 'o)>;

/// One run of a solver, which is to put the values of `roots` in `store`.
pub(super) struct Pass<'a, 'o, G: Game> {
    pub(super) game: &'a G,
    pub(super) roots: &'a [G::Position],
    pub(super) store: &'a mut Store<G>,
    pub(super) budget: &'a Budget,
    pub(super) observer: Observer<'a, 'o, G::Position>,
}

impl<G: Game> Pass<'_, '_, G> {
    #[inline]
    pub fn notify(&mut self, step: Step<'_, G::Position>) -> Result<()> {
        self.observer.as_mut().map_or(Ok(()), |observer| observer(step))
    }

    #[inline(always)]
    pub fn record(&mut self, position: &G::Position, value: i128) -> Result<()> {
        self.store.set(self.game, position, Known::Solved(value))?;
        self.notify(Step::Solve(position))
    }
}
