//! Who wins, by how much, and with which first moves.

use serde::Serialize;
use turnwise_core::{Amount, Result, Total, Value, Winner};

use crate::{Field, GameInfo, Line, Options, Solver, is_false};

/// The answer for one position.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The game's name.
    pub game: String,
    /// Who wins when both play perfectly. In a game of one total neither does, and JSON has null.
    #[serde(skip)]
    pub winner: Winner,
    #[serde(rename = "winner")]
    pub(crate) any_winner: Option<Winner>,
    /// In a game of one total, what that comes to.
    #[serde(flatten)]
    pub total: Option<Total>,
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
    #[doc(hidden)]
    pub openings: Option<[Opening; 2]>,
}

/// A first move on a row of coins.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub coin: i64,
    pub margin: i128,
}

/// How much of an answer to work out. Each part may cost far more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wanted {
    Result,
    /// With the nim-value too, which the solver must have been made for.
    NimValue,
    /// Both totals, which take a walk along the best line.
    Scores,
    BestMoves,
    Line,
}

impl Wanted {
    pub fn by(options: &Options) -> Self {
        if options.line { Self::Line } else { Self::BestMoves }
    }

    pub fn for_field(field: Field) -> Self {
        match field {
            Field::NimValue => Self::NimValue,
            Field::Score => Self::Scores,
            _ => Self::Result,
        }
    }
}

impl Answer {
    /// An answer with no moves or totals yet.
    #[doc(hidden)]
    pub fn new(info: &GameInfo, value: Value, method: &'static str) -> Self {
        Self {
            game: info.name.clone(),
            winner: info.winner(value),
            any_winner: info.any_winner(value),
            total: value.total(),
            margin: value.margin().map(|margin| info.unit.of(margin)),
            scores: None,
            nim_value: value.nim_value(),
            best_moves: Vec::new(),
            more_moves: false,
            line: None,
            method,
            true_or_false: info.true_or_false,
            openings: None,
        }
    }
}

/// Who wins, by how much, and with which first moves? With [`Options::line`], also a whole game.
pub fn solve(solver: &Solver<'_>) -> Result<Answer> {
    answer(solver, Wanted::by(&solver.options))
}

pub fn answer(solver: &Solver<'_>, wanted: Wanted) -> Result<Answer> {
    let start = solver.start()?;
    let best = (wanted >= Wanted::BestMoves).then(|| solver.best_moves(&start));
    let best = best.transpose()?.unwrap_or_default();
    let mut answer = Answer::new(&solver.info, solver.value(&start)?, solver.backend().method());
    (answer.best_moves, answer.more_moves) = (best.moves, best.more);
    if wanted >= Wanted::Scores {
        let totals = solver.backend().scores()?;
        answer.scores = totals.map(|totals| totals.map(|total| solver.unit().of(total)));
    }
    if solver.info.row.is_some()
        && let [left, right] = &solver.moves(&start)?[..]
    {
        let opening = |coin, value: Value| Opening { coin, margin: value.rank() };
        let [of_left, of_right] = [left, right].map(|end| solver.value_of_move(end));
        answer.openings = Some([opening(left.score, of_left?), opening(right.score, of_right?)]);
    }
    if wanted == Wanted::Line {
        let line = answer.line.insert(Line::new(solver.budget()));
        solver.backend().line(&mut |text| line.push(text))?;
    }
    Ok(answer)
}
