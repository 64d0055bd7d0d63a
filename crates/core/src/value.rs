//! What a position is worth, always to the player who is to move.

use std::cmp::Ordering;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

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
    #[inline]
    #[doc(hidden)]
    pub fn from_sign(number: i128) -> Self {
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
        self.serialize(f)
    }
}

/// What a position is worth to the player to move, when both play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// That player's total from here on, minus the other's.
    Margin(i128),
    /// Whether that player wins.
    Outcome(Outcome),
    /// The size of the equivalent heap of nim. That player loses exactly when it is 0.
    Nim(u64),
    /// What play from here adds to the one total that one player wants large and the other small.
    Total(Total),
}

/// What play adds to the total, in a game of [one total](crate::Kind::Total).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    /// The total with the sign that makes more better for the player to move.
    rank: i128,
    /// Whether that player wants it large.
    #[doc(hidden)]
    pub maximises: bool,
}

impl Total {
    /// Stands for endless play. No game that fits in memory has half this total.
    #[doc(hidden)]
    pub const ENDLESS: i128 = 1 << 120;

    #[inline]
    #[doc(hidden)]
    pub fn new(rank: i128, maximises: bool) -> Self {
        let is_endless = rank.abs() > Self::ENDLESS / 2;
        Self { rank: if is_endless { Self::ENDLESS * rank.signum() } else { rank }, maximises }
    }

    /// The total; `None` if play never ends, which counts as more than any.
    pub fn count(self) -> Option<i128> {
        let count = if self.maximises { self.rank } else { -self.rank };
        (count.abs() < Self::ENDLESS).then_some(count)
    }
}

/// The number, or `endless`.
impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count() {
            Some(count) => count.fmt(f),
            None => f.pad("endless"),
        }
    }
}

/// Two fields: `total`, which is null if play never ends, and `endless`.
impl Serialize for Total {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Total", 2)?;
        fields.serialize_field("total", &self.count())?;
        fields.serialize_field("endless", &self.count().is_none())?;
        fields.end()
    }
}

impl Value {
    /// Whether the player to move wins. Equal totals are a draw, and so is any game of one total.
    #[inline]
    pub fn outcome(self) -> Outcome {
        if self.total().is_some() { Outcome::Draw } else { Outcome::from_sign(self.rank()) }
    }

    /// The total, in a game of one total.
    pub fn total(self) -> Option<Total> {
        if let Self::Total(total) = self { Some(total) } else { None }
    }

    /// The margin, in a scored game.
    pub fn margin(self) -> Option<i128> {
        if let Self::Margin(margin) = self { Some(margin) } else { None }
    }

    /// The nim-value, if it was computed.
    pub fn nim_value(self) -> Option<u64> {
        if let Self::Nim(value) = self { Some(value) } else { None }
    }
}

#[doc(hidden)]
impl Value {
    /// The same value for one player, who gains `score` and then is to move `again` or is not.
    #[inline]
    pub fn before(self, score: i128, again: bool) -> Self {
        let rank = if again { self.rank() } else { -self.rank() };
        match self {
            Self::Margin(_) => Self::Margin(rank + score),
            Self::Total(after) => Self::Total(Total::new(rank + score, after.maximises == again)),
            _ => Self::Outcome(Outcome::from_sign(rank)),
        }
    }

    /// Whether perfect play may go on for ever.
    pub fn may_be_endless(self) -> bool {
        self == Self::Outcome(Outcome::Draw)
            || self.total().is_some_and(|total| total.count().is_none())
    }

    /// Whether this is a loss in an unscored game, where no move is better than another.
    pub fn is_lost_game(self) -> bool {
        matches!(self, Self::Outcome(Outcome::Loss) | Self::Nim(0))
    }

    /// The number that the player to move maximises: the margin, or else 1, 0 or −1.
    #[inline]
    pub fn rank(self) -> i128 {
        match self {
            Self::Margin(margin) => margin,
            Self::Outcome(outcome) => outcome as i128,
            Self::Nim(0) => -1,
            Self::Nim(_) => 1,
            Self::Total(total) => total.rank,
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
    #[doc(hidden)]
    pub fn winner(self, outcome: Outcome) -> Winner {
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
        self.serialize(f)
    }
}
