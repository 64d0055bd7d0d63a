//! Top-down on a long row, with nothing on its stack but the span that each call is solving.

use turnwise_core::budget::MeteredVec;
use turnwise_core::solve::tree::{Attempt, Setback};
use turnwise_core::solve::{Brief, Order, Question, Specialist};
use turnwise_core::{Budget, Game};

use super::{Row, Span};

pub(super) struct RowMemo {
    /// By [`Game::index`], with the sign bit flipped so that 0 is unknown. Empty until it is asked.
    margins: MeteredVec<i64>,
    budget: Budget,
}

impl RowMemo {
    /// `None`, unless top-down is wanted and every margin fits 64 bits.
    pub(super) fn new(row: &Row<'_>, brief: Brief<'_>) -> Option<Self> {
        let bound: u128 = row.coins.iter().map(|coin| u128::from(coin.unsigned_abs())).sum();
        let (margins, budget) = (MeteredVec::new(brief.budget), brief.budget.clone());
        (brief.order == Order::TopDown && bound < i64::MAX as u128)
            .then_some(Self { margins, budget })
    }

    fn margin(&mut self, row: &Row<'_>, root: Span) -> Attempt<i64> {
        if self.margins.is_empty() {
            // The general table may still fit, in narrower cells.
            let table = MeteredVec::table(row.index_count(), &self.budget);
            self.margins = table.map_err(|_| Setback::Unsuited)?;
        }
        let (coins, margins) = (row.coins, &mut self.margins[..]);
        let place = |start: usize, end: usize| {
            (coins.len() - start) * (coins.len() - start + 1) / 2 + end - start
        };
        let (mut callers, pacer) =
            (Vec::with_capacity(root.len()), self.budget.pacer("positions", None));
        let mut span = root;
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
                        span = if left.is_none() {
                            Span { start: start + 1, end }
                        } else {
                            Span { start, end: end - 1 }
                        };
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
}

impl<'a> Specialist<Row<'a>> for RowMemo {
    fn ask(&mut self, row: &Row<'a>, question: Question<'_, Span>) -> Attempt<i64> {
        match question {
            Question::Value(&span) | Question::Bound(&span, _) => self.margin(row, span),
            Question::Prepare(_) => Ok(0),
        }
    }

    fn method(&self) -> &'static str {
        "top-down"
    }
}
