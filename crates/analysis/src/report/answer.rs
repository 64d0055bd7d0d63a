//! An answer in sentences.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use turnwise_core::{Unit, Winner};

use super::{Headline, some_moves};
use crate::{Answer, Line, Opening};

/// The result on one line, then the best moves, then the line if there is one. With `{:#}` they are
/// all on one line.
impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let next = if f.alternate() { " " } else { "\n" };
        if self.true_or_false {
            write!(f, "{}. ", self.winner == Winner::First)?;
        }
        write!(f, "{}", Headline::of(self))?;
        if let Some(value) = self.nim_value {
            write!(f, " The nim-value is {value}.")?;
        }
        f.write_str(next)?;
        match (self.openings, self.margin) {
            (Some(openings), Some(margin)) => write_openings(f, openings, margin.unit)?,
            _ => self.write_best_moves(f)?,
        }
        match &self.line {
            Some(line) if line.iter().next().is_some() => write!(f, "{next}Best line: {line}."),
            _ => Ok(()),
        }
    }
}

impl Answer {
    fn write_best_moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scored = self.margin.is_some();
        match self.winner {
            Winner::Second if !scored && self.best_moves.is_empty() => {
                f.write_str("The first player has no winning move.")
            }
            _ if self.best_moves.is_empty() => f.write_str("The game is over before any move."),
            _ => write!(f, "Best first move: {}.", some_moves(&self.best_moves, self.more_moves)),
        }
    }
}

fn write_openings(f: &mut Formatter<'_>, [left, right]: [Opening; 2], unit: Unit) -> fmt::Result {
    let [left_coin, right_coin] = [left, right].map(|opening| unit.of(opening.coin));
    f.write_str("Best first move: ")?;
    let worse = match left.margin.cmp(&right.margin) {
        Ordering::Equal => return write!(f, "left ({left_coin}) or right ({right_coin})."),
        Ordering::Greater => {
            write!(f, "left ({left_coin}). Taking right ({right_coin})")?;
            right.margin
        }
        Ordering::Less => {
            write!(f, "right ({right_coin}). Taking left ({left_coin})")?;
            left.margin
        }
    };
    match worse.cmp(&0) {
        Ordering::Less => write!(f, " would lose by {}.", unit.of(-worse)),
        Ordering::Equal => f.write_str(" would only tie."),
        Ordering::Greater => write!(f, " would win by only {}.", unit.of(worse)),
    }
}

/// The moves with commas between them, as a review reads them.
impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(turn, text)| {
            f.write_str(if turn == 0 { "" } else { ", " })?;
            f.write_str(text)
        })
    }
}
