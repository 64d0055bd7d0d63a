//! The recurrence at one position, written out with its numbers.

use serde::Serialize;
use turnwise_core::{Outcome, Result, Stop, Value};

use crate::report::plain_value;
use crate::{AnyMove, AnyPosition, GameInfo, Solver, is_false};

/// Names the entry of the table for a position.
type Namer<'a> = &'a dyn Fn(&AnyPosition) -> Result<String>;

/// How one entry of the table is made from others.
#[derive(Clone, Debug, Serialize)]
pub struct Working {
    /// The entry, such as `f(0, 4)`.
    pub name: String,
    pub moves: Vec<WorkedMove>,
    #[serde(skip_serializing_if = "is_false")]
    pub(crate) more_moves: bool,
    /// Such as `f(0, 4) = max(222, -222) = 222`.
    pub(crate) conclusion: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct WorkedMove {
    #[serde(rename = "move")]
    pub text: String,
    /// Its term of the recurrence, such as `1 − f(1, 4)`.
    pub term: String,
    /// What that comes to, such as `1 − (-221) = 222`.
    pub arithmetic: String,
    pub best: bool,
    /// What it brings to the max or the mex.
    #[serde(skip)]
    pub worth: Value,
}

impl Working {
    /// The most moves, or values of moves, that are written out for one entry of a summary.
    pub(super) const SHOWN: usize = 10;

    /// Works the first `most` moves.
    pub(super) fn of(
        solver: &Solver<'_>,
        position: &AnyPosition,
        name: Namer<'_>,
        most: usize,
    ) -> Result<Self> {
        let value = solver.value(position)?;
        let mut moves = Vec::new();
        let listed_all = solver.each_move(position, |choice| {
            if moves.len() == most {
                return Err(Stop::Enough);
            }
            moves.push(work(solver, choice, value, name)?);
            Ok(())
        })?;
        let (name, worths) = (name(position)?, moves.iter().map(|worked| worked.worth).collect());
        let conclusion = format!("{name} = {}", conclude(value, worths, listed_all, &solver.info));
        Ok(Self { name, moves, more_moves: !listed_all, conclusion })
    }

    /// Keeps the first few moves and a best one. A heap has no best move of its own unless it is
    /// played `alone`.
    pub(super) fn abridged(&self, alone: bool) -> Self {
        let first_best = self.moves.iter().position(|worked| worked.best && alone);
        let kept = self.moves.iter().enumerate();
        let kept = kept.filter(|&(place, _)| place < Self::SHOWN || Some(place) == first_best);
        let moves = kept.map(|(_, kept)| WorkedMove { best: kept.best && alone, ..kept.clone() });
        let moves = Vec::from_iter(moves);
        let more_moves = self.more_moves || moves.len() < self.moves.len();
        Self { name: self.name.clone(), moves, more_moves, conclusion: self.conclusion.clone() }
    }
}

/// A value as it stands in the table.
pub(super) fn value_text(value: Value, info: &GameInfo) -> String {
    match value {
        Value::Margin(margin) => info.unit.of(margin).to_string(),
        Value::Outcome(Outcome::Win) if info.wins_lesson.is_some() => "true".into(),
        Value::Outcome(Outcome::Loss) if info.wins_lesson.is_some() => "false".into(),
        _ => plain_value(value),
    }
}

/// `best` is the value of the position that the move is made at.
fn work(solver: &Solver<'_>, choice: AnyMove, best: Value, name: Namer<'_>) -> Result<WorkedMove> {
    let (mut worth, unit) = (solver.value_of_move(&choice)?, solver.unit());
    let best = !best.is_lost_game() && worth.rank() == best.rank();
    let (entry, result) = (name(&choice.to)?, value_text(worth, &solver.info));
    let (term, arithmetic) = match solver.value(&choice.to)? {
        Value::Margin(after) => {
            let (score, sign) = (unit.of(choice.score), if choice.again { '+' } else { '−' });
            let after = unit.of(after);
            let after = if after.count < 0 { format!("({after})") } else { after.to_string() };
            (format!("{score} {sign} {entry}"), format!("{score} {sign} {after} = {result}"))
        }
        Value::Total(after) => {
            let is_negated = after.maximises != choice.again;
            let score = if is_negated { -i128::from(choice.score) } else { choice.score.into() };
            (format!("{score} + {entry}"), format!("{score} + {after} = {result}"))
        }
        Value::Outcome(after) if solver.info.wins_lesson.is_some() && after != Outcome::Draw => {
            (format!("not {entry}"), format!("not {} = {result}", after == Outcome::Win))
        }
        Value::Outcome(after) if choice.again => {
            (entry, format!("{after} for the same player, who goes again"))
        }
        Value::Outcome(Outcome::Draw) => (entry, result),
        Value::Outcome(after) => (entry, format!("{after} for the opponent, so a {result}")),
        Value::Nim(_) => {
            let (mut names, mut values, mut xor) = (Vec::new(), Vec::new(), 0);
            for part in choice.parts() {
                let value = solver.value(part)?.nim_value().unwrap_or_default();
                names.push(name(part)?);
                values.push(value.to_string());
                xor ^= value;
            }
            let total = if choice.splits() { format!(" = {xor}") } else { String::new() };
            worth = Value::Nim(xor);
            (names.join(" xor "), values.join(" xor ") + &total)
        }
    };
    Ok(WorkedMove { text: choice.label, term, arithmetic, best, worth })
}

fn conclude(value: Value, mut worths: Vec<Value>, listed_all: bool, info: &GameInfo) -> String {
    let result = value_text(value, info);
    if worths.is_empty() {
        return format!("{result}, as the game is over");
    }
    if value.nim_value().is_some() {
        worths.sort_unstable_by_key(|worth| worth.nim_value());
        worths.dedup();
    }
    // A position with too many moves to list has long values too.
    let most = if listed_all { Working::SHOWN } else { 2 };
    let shown = worths.iter().take(most).map(|&worth| value_text(worth, info));
    let rest = (!listed_all || worths.len() > Working::SHOWN).then(|| "…".into());
    let list = shown.chain(rest).collect::<Vec<_>>().join(", ");
    match value {
        Value::Total(total) if !total.maximises => format!("min({list}) = {result}"),
        Value::Margin(_) | Value::Total(_) => format!("max({list}) = {result}"),
        Value::Nim(_) => format!("mex {{{list}}} = {result}"),
        Value::Outcome(Outcome::Win) => format!("{result}, as some move wins"),
        Value::Outcome(Outcome::Loss) => format!("{result}, as every move loses"),
        Value::Outcome(Outcome::Draw) => format!("{result}, as no move wins but not all lose"),
    }
}
