//! What a position is worth, always to the player who is to move.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

/// How a game ends for one player. A better outcome compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The other player wins.
    Loss = -1,
    /// Neither wins.
    Draw = 0,
    /// This player wins.
    Win = 1,
}

impl Outcome {
    pub(crate) fn from_sign(number: i128) -> Self {
        match number.cmp(&0) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }

    /// The same result, seen by the other player.
    pub fn reversed(self) -> Self {
        Self::from_sign(-(self as i128))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What a position is worth to the player to move, when both play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// That player's total from here on, minus the other's.
    Margin(i128),
    /// Whether that player wins.
    Outcome(Outcome),
    /// The size of the equivalent heap of nim. That player loses exactly when it is 0.
    Nim(u64),
}

impl Value {
    /// Whether the player to move wins. Equal totals are a draw.
    pub fn outcome(self) -> Outcome {
        Outcome::from_sign(self.rank())
    }

    /// The margin, in a scored game.
    pub fn margin(self) -> Option<i128> {
        if let Self::Margin(margin) = self { Some(margin) } else { None }
    }

    /// The nim-value, if it was computed.
    pub fn nim_value(self) -> Option<u64> {
        if let Self::Nim(value) = self { Some(value) } else { None }
    }

    /// Whether this is a loss in an unscored game, where no move is better than another.
    pub(crate) fn is_lost_game(self) -> bool {
        matches!(self, Self::Outcome(Outcome::Loss) | Self::Nim(0))
    }

    /// The number that the player to move maximises: the margin, or else 1, 0 or −1.
    pub(crate) fn rank(self) -> i128 {
        match self {
            Self::Margin(margin) => margin,
            Self::Outcome(outcome) => outcome as i128,
            Self::Nim(0) => -1,
            Self::Nim(_) => 1,
        }
    }
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The one who moves at the start.
    First = 0,
    /// The other.
    Second = 1,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    /// Who wins, if this is the outcome for this player.
    pub(crate) fn winner(self, outcome: Outcome) -> Winner {
        match (outcome, self) {
            (Outcome::Draw, _) => Winner::Draw,
            (Outcome::Win, Self::First) | (Outcome::Loss, Self::Second) => Winner::First,
            _ => Winner::Second,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Winner::from(*self).fmt(f)
    }
}

/// Who wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The player who moves at the start.
    First,
    /// The other player.
    Second,
    /// Neither.
    Draw,
}

impl From<Player> for Winner {
    fn from(player: Player) -> Self {
        player.winner(Outcome::Win)
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        })
    }
}
