//! What reports need to know of a game, beyond its rules.

use super::Options;
use crate::pattern::Formula;
use crate::show::Lesson;
use crate::{Error, Kind, Player, Result, Unit, Value, Winner};

#[derive(Clone, Debug, Default)]
pub(crate) struct GameInfo {
    pub(crate) name: String,
    /// What its scores count.
    pub(crate) unit: Unit,
    /// Who wins if the totals are equal.
    pub(crate) ties: Option<Player>,
    /// Whether its problem asks for `true` or `false`.
    pub(crate) true_or_false: bool,
    /// Whether it is known that no position can come round again.
    pub(crate) always_ends: bool,
    /// How it is played, in words. Only a solver that may be explained has this and `given`.
    pub(crate) rules: String,
    /// A rule file's inputs, as they are typed.
    pub(crate) given: String,
    pub(crate) row: Option<RowInfo>,
    /// Takes the place of the game's own, if it is to be taught by win and loss alone.
    pub(crate) wins_lesson: Option<Box<Lesson>>,
    /// What an explanation says of the game's small positions.
    pub(crate) formula: Option<Box<Formula>>,
}

/// A row of coins alone gets more: both openings, and the greedy and parity plans.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowInfo {
    pub(crate) len: usize,
    /// The sums of the odd places and of the even ones, if the row is even.
    pub(crate) parity_sums: Option<[i128; 2]>,
}

impl GameInfo {
    /// Refuses the options that have no meaning for this kind of game.
    pub(crate) fn new(name: &str, kind: Kind, options: &Options) -> Result<Self> {
        match kind {
            Kind::Total if options.ties.is_some() => Err(Error::usage(format!(
                "‹ties› says who wins on equal totals, and {name} has just one total"
            ))),
            Kind::Scored | Kind::Total if options.misere => Err(Error::usage(format!(
                "‹misere› changes who wins for want of a move, and {name} is won on score"
            ))),
            Kind::Unscored | Kind::Impartial if options.ties.is_some() => Err(Error::usage(
                format!("‹ties› says who wins on equal totals, and {name} has no scores"),
            )),
            _ => Ok(Self { name: name.into(), ties: options.ties, ..Self::default() }),
        }
    }

    /// For a game written in code.
    pub(crate) fn of_code(name: &str, kind: Kind, options: &Options) -> Result<Self> {
        let info = Self::new(name, kind, options)?;
        if options.misere {
            return Err(Error::usage("a game written in code says for itself who wins when stuck"));
        }
        Ok(info)
    }

    /// The [winner](Self::winner), as JSON gives it: `None` in a game of one total.
    pub(crate) fn any_winner(&self, value: Value) -> Option<Winner> {
        value.total().is_none().then(|| self.winner(value))
    }

    /// Who wins, if this is the value for the first player.
    pub(crate) fn winner(&self, value: Value) -> Winner {
        match (value, self.ties) {
            (Value::Margin(0), Some(favoured)) => favoured.into(),
            _ => Player::First.winner(value.outcome()),
        }
    }
}
