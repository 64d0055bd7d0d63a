//! A row solved by fusion or by the vectorised table.

use std::cell::RefCell;

use super::valley::perfect_line;
use super::windows::Windows;
use super::{End, Fusion, Row, Span, shares, sum, table};
use crate::solve::Solution;
use crate::{Budget, Game, Result, Value};

/// Neither method keeps more than the start and the two positions after it. Fusion answers for the
/// rest, and finds the line.
pub(crate) struct SolvedRow<'a> {
    row: Row<'a>,
    method: &'static str,
    /// The opponent's margin after the left coin is taken, and after the right.
    replies: [i128; 2],
    windows: RefCell<Windows>,
    budget: Budget,
}

impl<'a> SolvedRow<'a> {
    pub(crate) fn by_fusion(row: Row<'a>, budget: &Budget) -> Result<Self> {
        let fusion = Fusion::of(row.coins, budget)?;
        let reply = |side| {
            let coin = |_| i128::from(row.coins[row.start().take(side).0]);
            fusion.margin_of(side).map_or(0, |margin| coin(side) - margin)
        };
        Ok(Self::new(row, "linear", End::BOTH.map(reply), budget))
    }

    pub(crate) fn by_table(row: Row<'a>, budget: &Budget) -> Result<Self> {
        let replies = match *table::margins(row.coins, row.coins.len().max(1) - 1, budget)? {
            [without_right, without_left] => [without_left, without_right],
            _ => [0; 2],
        };
        Ok(Self::new(row, "bottom-up", replies, budget))
    }

    fn new(row: Row<'a>, method: &'static str, replies: [i128; 2], budget: &Budget) -> Self {
        let windows = RefCell::new(Windows::new(budget));
        Self { row, method, replies, windows, budget: budget.clone() }
    }

    fn margin(&self, span: Span) -> Result<i128> {
        let (coins, [after_left, after_right]) = (self.row.coins, self.replies);
        Ok(match coins.len() - span.len() {
            _ if span.len() == 0 => 0,
            0 => (i128::from(coins[0]) - after_left)
                .max(i128::from(coins[span.end - 1]) - after_right),
            1 if span.start == 1 => after_left,
            1 => after_right,
            _ => self.windows.borrow_mut().margin(coins, span)?,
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
        self.method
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
