//! How a problem is to be solved.

use std::str::FromStr;

use turnwise_core::solve::{Goal, Order, Solved};
use turnwise_core::{Budget, Error, Game, Player, Result};

/// The choices that every verb shares. Start from the default, and chain the setters or set the fields.
///
/// ```
/// # mod turnwise { pub use {turnwise_analysis::{Method, Options}, turnwise_core::*}; }
/// use turnwise::{Budget, Method, Options};
///
/// let budget = Budget::default().with_memory(64 << 20);
/// let options = Options::default().with_method(Method::TopDown).with_line(true).with_budget(budget);
/// assert!(options.line);
/// ```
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
    /// Whether a rule file is only interpreted, and never compiled to native code.
    pub interpret: bool,
    /// The limits on memory and time.
    pub budget: Budget,
}

impl Options {
    /// Sets [`method`](Self::method).
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets [`ties`](Self::ties).
    pub fn with_ties(self, winner: Player) -> Self {
        Self { ties: Some(winner), ..self }
    }

    /// Sets [`misere`](Self::misere).
    pub fn with_misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Sets [`line`](Self::line).
    pub fn with_line(self, line: bool) -> Self {
        Self { line, ..self }
    }

    /// Sets [`interpret`](Self::interpret).
    pub fn with_interpret(self, interpret: bool) -> Self {
        Self { interpret, ..self }
    }

    /// Sets [`budget`](Self::budget).
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

#[doc(hidden)]
impl Options {
    /// The general solver that these options ask for. It does no work until it is asked.
    pub fn search<'g, G: Game>(&self, game: G, goal: Goal) -> Result<Solved<'g, G, G>> {
        Solved::on_demand(game, self.search_order(), goal, &self.budget)
    }

    pub fn search_order(&self) -> Order {
        match self.method {
            Method::Auto => Order::Auto,
            Method::AlphaBeta => Order::AlphaBeta,
            _ => self.order(),
        }
    }

    /// For work that needs many positions, where pruning is no help: top-down, unless they say bottom-up.
    pub fn order(&self) -> Order {
        if self.method == Method::BottomUp { Order::BottomUp } else { Order::TopDown }
    }
}

/// A way to solve. All agree whenever they finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fastest exact one.
    #[default]
    Auto,
    /// Memoised search.
    TopDown,
    /// A table, or retrograde analysis.
    BottomUp,
    /// Search that skips the moves which cannot change the answer. Where it cannot be used, as for
    /// nim-values, top-down runs.
    AlphaBeta,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "auto" => Ok(Self::Auto),
            "top-down" => Ok(Self::TopDown),
            "bottom-up" => Ok(Self::BottomUp),
            "alpha-beta" => Ok(Self::AlphaBeta),
            _ => Err(Error::usage(format!(
                "there is no method `{name}`; use auto, top-down, bottom-up or alpha-beta"
            ))),
        }
    }
}
