//! Which kind of value a table holds, and that kind's arithmetic in the fast searches.

use super::Goal;
use super::tree::{AGAIN, Edge};
use super::valuation::Distance;
use crate::{Error, Kind, Result};

/// Each stands for the `Valuation` of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Margin,
    WinOrLoss,
    Distance,
    Nim,
}

/// In the fast searches, a win that takes no moves. They give up long before a game is this deep.
pub const WON: i64 = 1 << 30;

impl ValueKind {
    pub(super) fn of(goal: Goal, kind: Kind) -> Result<Self> {
        match (goal, kind) {
            (Goal::Result, Kind::Scored | Kind::Total) => Ok(Self::Margin),
            (Goal::Result, _) => Ok(Self::WinOrLoss),
            (Goal::NimValue, Kind::Impartial) => Ok(Self::Nim),
            (Goal::NimValue, _) => Err(Error::usage("only an impartial game has nim-values")),
        }
    }

    /// Whether the values are wins, draws and losses, which retrograde analysis can find.
    pub(super) fn is_outcome(self) -> bool {
        matches!(self, Self::WinOrLoss | Self::Distance)
    }

    /// `ending` is a payment, or an outcome's sign.
    #[inline(always)]
    pub fn of_ending(self, ending: i64) -> i64 {
        match self {
            Self::Distance => ending * WON,
            Self::Nim => 0,
            _ => ending,
        }
    }

    /// What a move to a position worth `after` is worth to the mover. Not for nim-values.
    #[inline(always)]
    pub fn of_move<K>(self, edge: &Edge<K>, after: i64) -> i64 {
        let after = if self == Self::Distance { after - after.signum() } else { after };
        edge.score() + if edge.has(AGAIN) { after } else { -after }
    }

    /// A move is worth at least `goal` exactly when the position after it reaches this, if the mover
    /// goes again, or else falls short of it.
    #[inline(always)]
    pub(crate) fn goal_after(self, score: i64, again: bool, goal: i64) -> i64 {
        let goal = if again { goal - score } else { score - goal + 1 };
        match self {
            Self::Distance if goal > 0 => goal + 1,
            Self::Distance => goal - 1,
            _ => goal,
        }
    }

    /// A fast search's value, as a general solver has it.
    #[inline]
    pub(super) fn widened(self, value: i64) -> i128 {
        i128::from(value) + self.widening() * i128::from(value.signum())
    }

    pub(super) fn narrowed(self, value: i128) -> Option<i64> {
        (value - self.widening() * value.signum()).try_into().ok()
    }

    fn widening(self) -> i128 {
        if self == Self::Distance { Distance::WON - i128::from(WON) } else { 0 }
    }
}
