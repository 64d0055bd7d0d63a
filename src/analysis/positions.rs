//! Every position that play can reach, with its value and its best moves.

use serde::Serialize;

use super::{Subject, is_false, move_texts};
use crate::solve::{Reachable, Solution};
use crate::{Amount, Game, Outcome, Result, Unit, Value};

/// The table of a game's positions, those nearest the start first.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PositionTable {
    /// The game's name.
    pub game: String,
    /// The positions.
    pub positions: Vec<PositionRow>,
}

/// One position, seen by the player who is to move there.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PositionRow {
    /// The position, as text.
    pub position: String,
    /// In an unscored game, whether that player wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// In a scored game, that player's total from here on, minus the other's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<Amount>,
    /// The nim-value, where the game's answers have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nim_value: Option<u64>,
    /// Every move that keeps the result.
    pub best_moves: Vec<String>,
    /// Whether there may be best moves that are not listed.
    #[serde(skip_serializing_if = "is_false")]
    pub more_moves: bool,
}

impl PositionRow {
    pub(super) fn new(position: String, value: Value, unit: Unit, best_moves: Vec<String>) -> Self {
        Self {
            position,
            outcome: value.margin().is_none().then(|| value.outcome()),
            margin: value.margin().map(|margin| unit.of(margin)),
            nim_value: value.nim_value(),
            best_moves,
            more_moves: false,
        }
    }

    pub(crate) fn each<G: Game>(
        solved: &dyn Solution<G>,
        reachable: &Reachable<'_, G>,
        subject: &Subject<'_>,
        visit: &mut dyn FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let (game, budget) = (solved.game(), solved.budget());
        let pacer = budget.pacer("positions", Some(reachable.positions().len() as u64));
        reachable.positions().iter().try_for_each(|position| {
            pacer.tick(1)?;
            let (value, best) = (solved.value(position)?, solved.best_moves(position)?);
            let (text, moves) = (game.position_text(position), move_texts(game, position, &best));
            visit(Self { more_moves: best.more, ..Self::new(text, value, subject.unit, moves) })
        })
    }

    /// Roughly what it costs to keep.
    pub(crate) fn bytes(&self) -> u64 {
        let texts = self.best_moves.iter().chain([&self.position]);
        (size_of::<Self>() + texts.map(|text| text.len() + 48).sum::<usize>()) as u64
    }
}
