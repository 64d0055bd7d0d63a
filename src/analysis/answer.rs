//! Who wins, by how much, and with which first moves.

use serde::Serialize;

use super::{Line, Subject, is_false, move_texts};
use crate::game::each_move;
use crate::solve::{BestMoves, Solution};
use crate::{Amount, Game, Player, Result, Value, Winner};

/// The answer for one position.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The game's name.
    pub game: String,
    /// Who wins when both play perfectly.
    pub winner: Winner,
    /// In a scored game, the first player's total minus the second's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<Amount>,
    /// In a scored game, both totals, along the first best move at each turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<[Amount; 2]>,
    /// The nim-value, of heap games under normal play and of other games that split or add.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nim_value: Option<u64>,
    /// Every first move that keeps the result. None, in a lost unscored position.
    pub best_moves: Vec<String>,
    /// Whether there may be best moves that are not listed.
    #[serde(skip_serializing_if = "is_false")]
    pub more_moves: bool,
    /// A whole game of best moves, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Line>,
    /// The method that ran.
    pub method: &'static str,
    #[serde(skip)]
    pub(crate) true_or_false: bool,
    /// For coins in a row, what comes of taking each end.
    #[serde(skip)]
    pub(crate) openings: Option<[Opening; 2]>,
}

/// A first move on a row of coins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub(crate) coin: i64,
    pub(crate) margin: i128,
}

/// How much of an answer to work out. Each part may cost far more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    Result,
    BestMoves,
    Line,
}

impl Answer {
    /// An answer with no moves or totals yet.
    pub(crate) fn new(subject: &Subject<'_>, value: Value, method: &'static str) -> Self {
        Self {
            game: subject.name.into(),
            winner: subject.winner(Player::First, value),
            margin: value.margin().map(|margin| subject.unit.of(margin)),
            scores: None,
            nim_value: value.nim_value(),
            best_moves: Vec::new(),
            more_moves: false,
            line: None,
            method,
            true_or_false: subject.true_or_false,
            openings: None,
        }
    }

    pub(crate) fn of<G: Game>(
        solution: &dyn Solution<G>,
        subject: &Subject<'_>,
        wanted: Wanted,
    ) -> Result<Self> {
        let (game, start) = (solution.game(), solution.game().start());
        let best = match wanted {
            Wanted::Result => BestMoves::default(),
            _ => solution.best_moves(&start)?,
        };
        let mut answer = Self::new(subject, solution.value(&start)?, solution.method());
        answer.best_moves = move_texts(game, &start, &best);
        answer.more_moves = best.more;
        answer.scores = solution.scores()?.map(|totals| totals.map(|total| subject.unit.of(total)));
        if subject.row.is_some() {
            let mut openings = Vec::new();
            each_move(game, &start, |choice| {
                let margin = solution.value_of_move(&choice)?.rank();
                openings.push(Opening { coin: choice.score, margin });
                Ok(())
            })?;
            answer.openings = openings.try_into().ok();
        }
        if wanted == Wanted::Line {
            let line = answer.line.insert(Line::new(solution.budget()));
            solution.line(&mut |text| line.push(text))?;
        }
        Ok(answer)
    }
}
