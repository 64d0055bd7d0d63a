//! What reports need to know of a game, beyond its rules.

use turnwise_core::show::Lesson;
use turnwise_core::{Error, Kind, Player, Result, Unit, Value, Winner};
use turnwise_formula::Formula;

use super::Options;

#[derive(Clone, Debug, Default)]
pub struct GameInfo {
    pub name: String,
    /// What its scores count.
    pub unit: Unit,
    /// Who wins if the totals are equal.
    pub ties: Option<Player>,
    /// Whether its problem asks for `true` or `false`.
    pub true_or_false: bool,
    /// Whether it is known that no position can come round again.
    pub always_ends: bool,
    /// How it is played, in words. Only a solver that may be explained has this and `given`.
    pub rules: String,
    /// A rule file's inputs, as they are typed.
    pub given: String,
    pub row: Option<RowInfo>,
    /// Takes the place of the game's own, if it is to be taught by win and loss alone.
    pub wins_lesson: Option<Box<Lesson>>,
    /// What an explanation says of the game's small positions.
    pub formula: Option<Box<Formula>>,
}

/// A row of coins alone gets more: both openings, and the greedy and parity plans.
#[derive(Clone, Copy, Debug)]
pub struct RowInfo {
    pub len: usize,
    /// The sums of the odd places and of the even ones, if the row is even.
    pub parity_sums: Option<[i128; 2]>,
}

impl GameInfo {
    /// Refuses the options that have no meaning for this kind of game.
    pub fn new(name: &str, kind: Kind, options: &Options) -> Result<Self> {
        let lack = if kind == Kind::Total { "just one total" } else { "no scores" };
        let why = if options.ties.is_some() && kind != Kind::Scored {
            format!("‹ties› says who wins on equal totals, and {name} has {lack}")
        } else if options.misere && kind.has_scores() {
            format!("‹misere› changes who wins for want of a move, and {name} is won on score")
        } else {
            return Ok(Self { name: name.into(), ties: options.ties, ..Self::default() });
        };
        Err(Error::usage(why))
    }

    /// The [winner](Self::winner), as JSON gives it: `None` in a game of one total.
    pub fn any_winner(&self, value: Value) -> Option<Winner> {
        value.total().is_none().then(|| self.winner(value))
    }

    /// Who wins, if this is the value for the first player.
    pub fn winner(&self, value: Value) -> Winner {
        match (value, self.ties) {
            (Value::Margin(0), Some(favoured)) => favoured.into(),
            _ => Player::First.winner(value.outcome()),
        }
    }
}
