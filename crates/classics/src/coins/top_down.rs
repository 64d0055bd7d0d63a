//! Top-down on a long row, with nothing on its stack but the span that each call is solving.
//!
//! The general top-down solver runs twice the instructions on a row.

use turnwise_core::Game;
use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::{Attempt, FastSolver, Order, Question, TableSpec};

use super::{End, Row, Span, magnitude};

/// The margins by [`Game::index`], with the sign bit flipped so that 0 is unknown.
pub(super) struct RowSearch(MeteredVec<i64>);

impl RowSearch {
    /// `None`, unless top-down is wanted, every margin fits 64 bits, and a table of those fits in
    /// memory. The general table may still fit, in narrower cells.
    pub fn new(row: &Row<'_>, spec: &TableSpec) -> Option<Self> {
        let suits = spec.order == Order::TopDown && magnitude(row.coins) < i64::MAX as u128;
        suits.then(|| MeteredVec::table(row.index_count(), &spec.budget).ok().map(Self))?
    }
}

impl<'a> FastSolver<Row<'a>> for RowSearch {
    fn ask(&mut self, row: &Row<'a>, spans: &[Span], question: Question) -> Attempt<i64> {
        if question == Question::Prepare {
            return Ok(0);
        }
        let pacer = self.0.budget().pacer("positions", None);
        let (coins, margins) = (row.coins, &mut self.0[..]);
        let place = |start: usize, end: usize| {
            (coins.len() - start) * (coins.len() - start + 1) / 2 + end - start
        };
        let (mut span, mut callers) = (spans[0], Vec::with_capacity(spans[0].len()));
        loop {
            let Span { start, end } = span;
            let known = |start, end| match margins[place(start, end)] {
                0 => (start == end).then_some(0),
                stored => Some(stored ^ i64::MIN),
            };
            let margin = match known(start, end) {
                Some(margin) => margin,
                None => match (known(start + 1, end), known(start, end - 1)) {
                    (Some(left), Some(right)) => (coins[start] - left).max(coins[end - 1] - right),
                    (left, _) => {
                        callers.push(span);
                        span = span.take(if left.is_none() { End::Left } else { End::Right }).1;
                        continue;
                    }
                },
            };
            margins[place(start, end)] = margin ^ i64::MIN;
            pacer.tick(1)?;
            let Some(caller) = callers.pop() else { return Ok(margin) };
            span = caller;
        }
    }

    fn method(&self) -> &'static str {
        "top-down"
    }
}
