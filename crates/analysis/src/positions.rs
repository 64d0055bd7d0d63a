//! Every position that play can reach, with its value and its best moves.

use serde::Serialize;
use turnwise_core::budget::Lease;
use turnwise_core::{Amount, Outcome, Result, Total, Unit, Value};

use crate::{MoveList, Solver, is_false};

/// The table of a game's positions, those nearest the start first.
#[derive(Clone, Debug, Serialize)]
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
    /// In a game of one total, what play from here adds to it.
    #[serde(flatten)]
    pub total: Option<Total>,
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
    pub(crate) fn new(position: String, value: Value, unit: Unit, best: MoveList) -> Self {
        Self {
            position,
            outcome: matches!(value, Value::Outcome(_) | Value::Nim(_)).then(|| value.outcome()),
            total: value.total(),
            margin: value.margin().map(|margin| unit.of(margin)),
            nim_value: value.nim_value(),
            best_moves: best.moves,
            more_moves: best.more,
        }
    }

    /// Roughly what it costs to keep.
    pub(crate) fn bytes(&self) -> u64 {
        let texts = self.best_moves.iter().chain([&self.position]);
        (size_of::<Self>() + texts.map(|text| text.len() + 48).sum::<usize>()) as u64
    }
}

/// Shows every position that play can reach, with its value and best moves, keeping none.
pub fn each_position(
    solver: &Solver<'_>,
    mut visit: impl FnMut(PositionRow) -> Result<()>,
) -> Result<()> {
    // One heap is listed by the heaps that it leads to, and several as whole sums.
    let plain = solver.without_shortcuts(solver.options.order())?;
    let solver = if plain.backend().root_count() == 1 { &plain } else { solver };
    solver.backend().each_reachable(&mut |position| {
        let (value, best) = (solver.value(&position)?, solver.best_moves(&position)?);
        let row = PositionRow::new(solver.position_text(&position)?, value, solver.unit(), best);
        // Whoever writes it out makes a copy. Only so large a row is slow enough to need the clock.
        let _held = solver.budget().lease(2 * row.bytes())?;
        if row.bytes() > 1 << 16 {
            solver.budget().check()?;
        }
        visit(row)
    })
}

/// What is the value of every position that play can reach?
pub fn positions(solver: &Solver<'_>) -> Result<PositionTable> {
    let (mut positions, mut kept) = (Vec::new(), Lease::empty(solver.budget()));
    each_position(solver, |row| kept.grow(row.bytes()).map(|()| positions.push(row)))?;
    Ok(PositionTable { game: solver.name().into(), positions })
}
