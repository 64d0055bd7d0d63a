//! A game's own way to fill a table, faster than the general solvers but slower to start.

use super::tree::Attempt;
use super::{Order, Scale};
use crate::{Budget, Game};

/// What a table is to hold, and how it may be filled.
pub struct Brief<'a> {
    pub scale: Scale,
    pub order: Order,
    /// Whether positions are known to repeat, which leaves only retrograde analysis.
    pub repeats: bool,
    pub budget: &'a Budget,
}

/// Values are in the units of [`Scale`].
pub enum Question<'a, P> {
    Value(&'a P),
    /// A bound on the value, on the same side of this goal. The value itself will do.
    Bound(&'a P, i64),
    /// Prepare for questions about all of these. The answer is ignored.
    Prepare(&'a [P]),
}

impl<P> Clone for Question<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Question<'_, P> {}

pub trait Specialist<G: Game + ?Sized>: Send {
    fn ask(&mut self, game: &G, question: Question<'_, G::Position>) -> Attempt<i64>;

    /// The name of the method that has run.
    fn method(&self) -> &'static str;
}
