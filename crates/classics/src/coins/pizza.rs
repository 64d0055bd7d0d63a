//! Pizza: a choice of first slice, followed by a row.

use std::cell::RefCell;

use once_cell::unsync::OnceCell;
use turnwise_core::budget::MeteredVec;
use turnwise_core::show::{Cost, Figure, Lesson, Show};
use turnwise_core::solve::Solution;
use turnwise_core::{Budget, Flow, Game, Kind, Move, MoveOf, Result, Value, Visit};

use super::row::drawn;
use super::valley::perfect_line;
use super::windows::Windows;
use super::{End, Shortcut, Span, shares, sum, table};

/// A position is the slices left, as a span of the ring written out twice. It starts in the first
/// copy, and at 0 if the ring is whole or gone. A move is labelled with the index of its slice.
#[derive(Clone, Copy)]
pub struct Pizza<'a> {
    slices: &'a [i64],
}

impl<'a> Pizza<'a> {
    pub fn new(slices: &'a [i64]) -> Self {
        Self { slices }
    }

    #[inline]
    fn wrapped(&self, index: usize) -> usize {
        index.checked_sub(self.slices.len()).unwrap_or(index)
    }

    #[inline]
    fn take(&self, index: usize, rest: Span) -> MoveOf<Self> {
        let place = self.wrapped(index);
        let start = if rest.len() == 0 { 0 } else { self.wrapped(rest.start) };
        Move::new(place, Span { start, end: start + rest.len() }).scoring(self.slices[place])
    }

    fn after_first(&self, place: usize) -> Span {
        Span { start: place + 1, end: place + self.slices.len() }
    }
}

/// How pizza and termites write a move.
pub(super) fn take_text(index: usize) -> String {
    format!("take {}", index + 1)
}

impl Game for Pizza<'_> {
    type Position = Span;
    type Label = usize;

    const IS_SCORED: Option<bool> = Some(true);

    fn kind(&self) -> Kind {
        Kind::Scored
    }

    fn start(&self) -> Span {
        Span { start: 0, end: self.slices.len() }
    }

    #[inline]
    fn moves(&self, &span: &Span, visit: &mut impl Visit<Self>) -> Flow {
        if span == self.start() {
            return (0..span.end).try_for_each(|k| visit(self.take(k, self.after_first(k))));
        }
        let wraps = span.end > self.slices.len();
        let by_place = if wraps { [End::Right, End::Left] } else { End::BOTH };
        by_place.into_iter().take(span.len()).try_for_each(|side| {
            let (index, rest) = span.take(side);
            visit(self.take(index, rest))
        })
    }

    fn index_count(&self) -> usize {
        self.slices.len().saturating_mul(self.slices.len()).saturating_add(2)
    }

    #[inline]
    fn index(&self, span: &Span) -> Option<usize> {
        (span.start as u64 * self.slices.len() as u64 + span.len() as u64).try_into().ok()
    }

    fn move_text(&self, _: &Span, &index: &usize) -> String {
        take_text(index)
    }

    fn position_text(&self, span: &Span) -> String {
        format!("i = {}, k = {}", span.start, span.len())
    }
}

impl Show for Pizza<'_> {
    fn lesson(&self) -> Option<Lesson> {
        let slices = "c[1], …, c[n] are the slices; places wrap round the ring, so 0 stands for n";
        let lesson = Lesson::new(
            "f(i, k) is the margin of the player to move when the k slices that follow \
             slice i are left: that player's total minus the other's.",
            &[
                "f(i, 0) = 0",
                "f(i, k) = max(c[i + 1] − f(i + 1, k − 1), c[i + k] − f(i, k − 1))",
                "f(0, n) = max over every i of c[i] − f(i, n − 1)",
            ],
        )
        .naming(["i", "k"], vec![slices.into()])
        .costing(
            Cost::new("O(n · 2ⁿ)", "O(n)"),
            Cost::new("O(n²)", "O(n²)"),
            Cost::new("O(n²)", "O(n²), or O(n) keeping one column"),
        );
        Some(lesson)
    }

    fn cell(&self, span: &Span) -> Option<(i64, i64)> {
        Some((span.start as i64, span.len() as i64))
    }

    fn drawing(&self, span: &Span) -> Vec<Figure> {
        let is_left = |place| self.wrapped(place + self.slices.len() - span.start) < span.len();
        vec![Figure::Ring(drawn(self.slices, is_left))]
    }
}

/// A ring solved by fusion or by the vectorised table.
pub struct SolvedPizza<'a> {
    pizza: Pizza<'a>,
    shortcut: Shortcut,
    twice: MeteredVec<i64>,
    /// The margin on each row of all the slices but one, by where it starts.
    rows: OnceCell<MeteredVec<i128>>,
    windows: RefCell<Windows>,
    budget: Budget,
}

impl<'a> SolvedPizza<'a> {
    pub fn new(pizza: Pizza<'a>, shortcut: Shortcut, budget: &Budget) -> Result<Self> {
        Ok(Self {
            pizza,
            shortcut,
            twice: MeteredVec::collect(pizza.slices.iter().chain(pizza.slices).copied(), budget)?,
            rows: OnceCell::new(),
            windows: RefCell::new(Windows::new(budget)),
            budget: budget.clone(),
        })
    }

    fn solve_rows(&self) -> Result<MeteredVec<i128>> {
        let count = self.pizza.slices.len();
        if self.shortcut == Shortcut::Table {
            return table::margins(&self.twice, count.max(1) - 1, &self.budget);
        }
        // Every row crosses the point where the ring's two copies meet, so one fusion serves all.
        let mut windows = self.windows.borrow_mut();
        windows.cover(&self.twice, Span { start: 0, end: 2 * count })?;
        let mut rows = MeteredVec::zeroed(count, &self.budget)?;
        for place in 0..count {
            let row = self.pizza.after_first(place);
            rows[self.pizza.wrapped(row.start)] = windows.margin(&self.twice, row)?;
        }
        Ok(rows)
    }

    fn margin(&self, span: Span) -> Result<i128> {
        let rows = self.rows.get_or_try_init(|| self.solve_rows())?;
        let opening = |(place, &slice)| i128::from(slice) - rows[self.pizza.wrapped(place + 1)];
        Ok(match self.pizza.slices.len() - span.len() {
            0 => self.pizza.slices.iter().enumerate().map(opening).max().unwrap_or(0),
            1 => rows[span.start],
            _ => self.windows.borrow_mut().margin(&self.twice, span)?,
        })
    }
}

impl<'a> Solution<Pizza<'a>> for SolvedPizza<'a> {
    fn game(&self) -> &Pizza<'a> {
        &self.pizza
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        if self.shortcut == Shortcut::Table { "bottom-up" } else { "fusion" }
    }

    fn value(&self, &span: &Span) -> Result<Value> {
        self.margin(span).map(Value::Margin)
    }

    fn line(&self, write: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        let Some(opening) = self.perfect_move(&self.pizza.start())? else { return Ok(()) };
        write(&take_text(opening.label))?;
        let mut span = opening.to;
        perfect_line(&self.twice[span.start..span.end], &self.budget, |side| {
            let index;
            (index, span) = span.take(side);
            write(&take_text(self.pizza.wrapped(index)))
        })
    }

    fn scores(&self) -> Result<Option<[i128; 2]>> {
        Ok(Some(shares(sum(self.pizza.slices), self.margin(self.pizza.start())?)))
    }
}
