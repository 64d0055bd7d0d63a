//! What is derived from a solved game. Nothing here knows which game it is.
//!
//! Each result serialises to the command line's JSON, and displays as its text.

mod answer;
pub(crate) mod explain;
mod line;
mod play;
mod positions;
mod review;

pub use answer::Answer;
pub(crate) use answer::{Opening, Wanted};
pub use explain::Explanation;
pub use line::Line;
pub(crate) use play::{Match, Robot};
pub use positions::{PositionRow, PositionTable};
pub use review::{Mistake, Review, ReviewedMove};

use crate::solve::BestMoves;
use crate::{Game, Player, Unit, Value, Winner};

/// What is known of a game beyond its rules.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject<'a> {
    pub(crate) name: &'a str,
    /// What its scores count.
    pub(crate) unit: Unit,
    /// Who wins if the totals are equal.
    pub(crate) ties: Option<Player>,
    /// Whether its problem asks for `true` or `false`.
    pub(crate) true_or_false: bool,
    /// Whether it is known that no position can come round again.
    pub(crate) always_ends: bool,
    /// The coins, if it is coins in a row.
    pub(crate) row: Option<&'a [i64]>,
}

impl Subject<'_> {
    /// Who wins, if this is the value for `player`.
    pub(crate) fn winner(&self, player: Player, value: Value) -> Winner {
        match (value, self.ties) {
            (Value::Margin(0), Some(favoured)) => favoured.into(),
            _ => player.winner(value.outcome()),
        }
    }
}

fn move_texts<G: Game>(game: &G, position: &G::Position, best: &BestMoves<G>) -> Vec<String> {
    best.labels.iter().map(|label| game.move_text(position, label)).collect()
}

fn is_false(flag: &bool) -> bool {
    !flag
}
