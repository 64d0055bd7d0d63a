//! A review in sentences and a list.

use std::fmt::{self, Display, Formatter};

use turnwise_core::{Value, Winner};

use super::some_moves;
use crate::{Mistake, Review, ReviewedMove};

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.first_mistake {
            None => writeln!(f, "No mistake: every move keeps the result.")?,
            Some(Mistake { turn, player, played, best_moves, more_moves, .. }) => {
                let fault = judgement(&self.moves[turn - 1]);
                write!(f, "The first mistake is at turn {turn}: ")?;
                writeln!(f, "the {player} player played {played}, which {fault}.")?;
                writeln!(f, "Best there: {}.", some_moves(best_moves, *more_moves))?;
            }
        }
        let turn_width = self.moves.len().to_string().len();
        let width = self.moves.iter().map(|step| step.played.chars().count()).max().unwrap_or(0);
        // Formatting refuses a width past 16 bits.
        let width = width.min(40);
        for step in &self.moves {
            let ReviewedMove { turn, player, played, .. } = step;
            write!(f, "\n  {turn:turn_width$}. {player:6}  {played:width$}  {}", judgement(step))?;
        }
        f.write_str(if self.moves.is_empty() { "" } else { "\n\n" })?;
        f.write_str(if self.finished { "The game is over: " } else { "From here, " })?;
        match (self.total, self.winner) {
            (Some(total), _) => write!(f, "the total is {total}")?,
            (_, Winner::Draw) => f.write_str("it is a draw")?,
            (_, winner) => write!(f, "the {winner} player wins")?,
        }
        match self.margin.filter(|_| self.winner != Winner::Draw) {
            Some(margin) if margin.count == 0 => f.write_str(" the tie")?,
            Some(margin) => write!(f, " by {}", margin.unit.of(margin.count.abs()))?,
            None => {}
        }
        f.write_str(if self.finished { "." } else { " with perfect play." })
    }
}

fn judgement(step: &ReviewedMove) -> String {
    let [before, after] = step.values;
    match step.cost {
        _ if before.is_lost_game() => "already lost".into(),
        _ if step.best => "best".into(),
        Some(cost) => format!("costs {cost}"),
        None => format!("turns {} into {}", prospect(before), prospect(after)),
    }
}

fn prospect(value: Value) -> String {
    match value.total() {
        Some(_) if value.may_be_endless() => "endless play".into(),
        Some(_) => "a game that ends".into(),
        None => format!("a {}", value.outcome()),
    }
}
