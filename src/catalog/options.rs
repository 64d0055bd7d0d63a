//! How a problem is to be solved.

use std::str::FromStr;

use crate::solve::{Goal, Order, Solved};
use crate::{Budget, Error, Game, Kind, Player, Result};

/// The choices that every verb shares. Start from the default and set its fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which method runs.
    pub method: Method,
    /// Who wins a scored game when the totals are equal. With `None` it is a draw, except in
    /// `predict-the-winner`.
    pub ties: Option<Player>,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// Whether an answer includes a whole game of best moves.
    pub line: bool,
    /// The limits on memory and time.
    pub budget: Budget,
}

impl Options {
    /// The general solver that these options ask for: top-down, unless they say bottom-up. It does
    /// no work until it is asked for a value.
    pub(crate) fn solver<'g, G: Game>(&self, game: &'g G, goal: Goal) -> Result<Solved<'g, G>> {
        Solved::on_demand(game, self.order(), goal, &self.budget)
    }

    pub(super) fn order(&self) -> Order {
        if self.method == Method::BottomUp { Order::BottomUp } else { Order::TopDown }
    }

    /// Refuses the options that have no meaning for this kind of game.
    pub(super) fn suit(&self, name: &str, kind: Kind) -> Result<()> {
        match kind {
            Kind::Scored if self.misere => Err(Error::usage(format!(
                "‹misere› changes who wins for want of a move, and {name} is won on score"
            ))),
            Kind::Unscored | Kind::Impartial if self.ties.is_some() => Err(Error::usage(format!(
                "‹ties› says who wins on equal totals, and {name} has no scores"
            ))),
            _ => Ok(()),
        }
    }
}

/// A way to solve. All agree whenever they finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Method {
    /// The fastest exact one.
    #[default]
    Auto,
    /// Memoised search.
    TopDown,
    /// A table, or retrograde analysis.
    BottomUp,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::Auto),
            "top-down" => Ok(Self::TopDown),
            "bottom-up" => Ok(Self::BottomUp),
            _ => Err(Error::usage(format!(
                "there is no method `{name}`; use auto, top-down or bottom-up"
            ))),
        }
    }
}
