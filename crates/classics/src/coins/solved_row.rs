//! A row solved by fusion or by the vectorised table.

use std::cell::RefCell;

use once_cell::unsync::OnceCell;
use turnwise_core::solve::Solution;
use turnwise_core::{Budget, Game, Result, Value};

use super::valley::perfect_line;
use super::windows::Windows;
use super::{End, Fusion, Row, Shortcut, Span, shares, sum, table};

/// Neither method keeps more than the start and the two positions after it. Fusion answers for the
/// rest, and finds the line.
pub struct SolvedRow<'a> {
    row: Row<'a>,
    shortcut: Shortcut,
    /// The opponent's margin after the left coin is taken, and after the right.
    replies: OnceCell<[i128; 2]>,
    windows: RefCell<Windows>,
    budget: Budget,
}

impl<'a> SolvedRow<'a> {
    pub fn new(row: Row<'a>, shortcut: Shortcut, budget: &Budget) -> Self {
        let windows = RefCell::new(Windows::new(budget));
        Self { row, shortcut, replies: OnceCell::new(), windows, budget: budget.clone() }
    }

    /// The row must not be empty.
    fn find_replies(&self) -> Result<[i128; 2]> {
        let coins = self.row.coins;
        if self.shortcut == Shortcut::Table {
            let margins = table::margins(coins, coins.len() - 1, &self.budget)?;
            return Ok([margins[1], margins[0]]);
        }
        let fusion = Fusion::of(coins, &self.budget)?;
        let coin = |side| i128::from(coins[self.row.start().take(side).0]);
        Ok(End::BOTH.map(|side| fusion.margin_of(side).map_or(0, |margin| coin(side) - margin)))
    }

    fn margin(&self, span: Span) -> Result<i128> {
        let (coins, taken) = (self.row.coins, self.row.coins.len() - span.len());
        if span.len() == 0 {
            return Ok(0);
        } else if taken > 1 {
            return self.windows.borrow_mut().margin(coins, span);
        }
        let &[after_left, after_right] = self.replies.get_or_try_init(|| self.find_replies())?;
        Ok(match taken {
            0 => (i128::from(coins[0]) - after_left)
                .max(i128::from(coins[span.end - 1]) - after_right),
            _ if span.start == 1 => after_left,
            _ => after_right,
        })
    }
}

impl<'a> Solution<Row<'a>> for SolvedRow<'a> {
    fn game(&self) -> &Row<'a> {
        &self.row
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        if self.shortcut == Shortcut::Table { "bottom-up" } else { "linear" }
    }

    fn value(&self, &span: &Span) -> Result<Value> {
        self.margin(span).map(Value::Margin)
    }

    fn line(&self, write: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        perfect_line(self.row.coins, &self.budget, |side| write(side.name()))
    }

    fn scores(&self) -> Result<Option<[i128; 2]>> {
        Ok(Some(shares(sum(self.row.coins), self.margin(self.row.start())?)))
    }
}
