//! Termites in O(n log n), by the method of Idziaszek's paper on coins in a row.
//!
//! Each stretch fuses to a valley. At an end of the whole row, two pieces x ≤ y, with y the further
//! from the gap, are a trap: whoever takes x loses y − x, so both players leave all traps to the
//! last. Every other piece is then taken in falling order, whichever stretch it is in.

use std::cmp::Reverse;

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::game::finished;
use turnwise_core::solve::{BestMoves, Solution, each_turn_played};
use turnwise_core::{Budget, Flow, Game, MoveOf, Result, Stop, Value};

use super::pizza::take_text;
use super::valley::{FusedRun, Valley, larger_ends};
use super::{End, Span, Termites, shares, sum};

pub struct SolvedTermites<'a> {
    game: Termites<'a>,
    start: Vec<Span>,
    at_start: Pieces,
    budget: Budget,
}

impl<'a> SolvedTermites<'a> {
    pub fn new(game: Termites<'a>, budget: &Budget) -> Result<Self> {
        let start = game.start();
        let at_start = Pieces::of(game, &start, budget)?;
        Ok(Self { game, start, at_start, budget: budget.clone() })
    }

    fn with_pieces<T>(&self, spans: &[Span], ask: impl FnOnce(&Pieces) -> Result<T>) -> Result<T> {
        if spans == self.start {
            ask(&self.at_start)
        } else {
            ask(&Pieces::of(self.game, spans, &self.budget)?)
        }
    }

    /// Shows the index of each value, in the order that a perfect game takes them.
    fn each_taken(&self, take: &mut dyn FnMut(usize) -> Result<()>) -> Result<()> {
        let mut fuser = Fuser::new(self.game, &self.budget);
        let mut turns = MeteredVec::new(&self.budget);
        for (which, &span) in self.start.iter().enumerate() {
            fuser.each_run(span, |side, run, is_trap| {
                // Traps have no rank, which sorts them last and leaves them in their order.
                let rank = Reverse((!is_trap).then_some(run.worth));
                turns.push(((rank, turns.len()), which, side, run.coins))
            })?;
        }
        turns.sort_unstable_by_key(|&(order, ..)| order);
        let mut spans = self.start.clone();
        for &(_, which, side, coins) in turns.iter() {
            for _ in 0..coins {
                let index;
                (index, spans[which]) = spans[which].take(side);
                take(index)?;
            }
        }
        Ok(())
    }

    /// Visits the best moves, each with the number of its stretch. A move changes one stretch, so
    /// its value costs only as much as that stretch is long.
    fn each_best(
        &self,
        spans: &[Span],
        mut visit: impl FnMut(usize, (usize, Span)) -> Flow,
    ) -> Result<bool> {
        self.with_pieces(spans, |pieces| {
            let margin = pieces.margin();
            let mut fuser = Fuser::new(self.game, &self.budget);
            let mut old = MeteredVec::new(&self.budget);
            let mut changed = MeteredVec::new(&self.budget);
            for (which, &span) in spans.iter().enumerate() {
                old.truncate(0);
                let other_traps = pieces.traps - fuser.add_pieces(span, &mut old)?;
                for (index, rest) in self.game.takes(span) {
                    changed.truncate(0);
                    changed.extend_from_slice(&old)?;
                    let traps = other_traps + fuser.add_pieces(rest, &mut changed)?;
                    let reply = pieces.sum_with(&mut changed) + trapped(pieces.values - 1, traps);
                    let is_best = i128::from(self.game.values[index]) - reply == margin;
                    if is_best && !finished(visit(which, (index, rest)))? {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        })
    }
}

impl<'a> Solution<Termites<'a>> for SolvedTermites<'a> {
    fn game(&self) -> &Termites<'a> {
        &self.game
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn method(&self) -> &'static str {
        "fusion"
    }

    fn value(&self, spans: &Vec<Span>) -> Result<Value> {
        self.with_pieces(spans, |pieces| Ok(Value::Margin(pieces.margin())))
    }

    fn best_moves(&self, spans: &Vec<Span>) -> Result<BestMoves<Termites<'a>>> {
        let mut best = BestMoves::default();
        self.each_best(spans, |_, (index, _)| best.add(index))?;
        Ok(best)
    }

    fn perfect_move(&self, spans: &Vec<Span>) -> Result<Option<MoveOf<Termites<'a>>>> {
        let mut first = None;
        self.each_best(spans, |which, take| {
            first = Some(self.game.as_move(spans, which, take));
            Err(Stop::Enough)
        })?;
        Ok(first)
    }

    fn line(&self, write: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        self.each_taken(&mut |index| write(&take_text(index)))
    }

    /// Finding each move afresh takes quadratic time, so a long row follows the line instead.
    fn each_turn(&self, show: &mut dyn FnMut(&str, i64, bool) -> Result<()>) -> Result<()> {
        if self.game.values.len() < 1000 {
            return each_turn_played(self, show);
        }
        self.each_taken(&mut |index| show(&take_text(index), self.game.values[index], false))
    }

    fn scores(&self) -> Result<Option<[i128; 2]>> {
        Ok(Some(shares(sum(self.game.values), self.at_start.margin())))
    }
}

/// What the traps are worth to the player to move, who must take the first if the values left are even.
fn trapped(values: usize, traps: i128) -> i128 {
    if values.is_multiple_of(2) { -traps } else { traps }
}

/// A whole position, fused.
struct Pieces {
    /// The alternating sum of all that are not in traps.
    sum: i128,
    /// The same pieces, largest first, each with the alternating sum of those before it.
    falling: MeteredVec<[i128; 2]>,
    /// Every [`STRIDE`]th of them. A search starts here, where it stays in the cache.
    skip_index: MeteredVec<i128>,
    /// What all the traps cost.
    traps: i128,
    /// How many values are left.
    values: usize,
}

const STRIDE: usize = 32;

impl Pieces {
    fn of(game: Termites<'_>, spans: &[Span], budget: &Budget) -> Result<Self> {
        let (mut fuser, mut pieces) = (Fuser::new(game, budget), MeteredVec::new(budget));
        let traps: Result<i128> = spans.iter().map(|&s| fuser.add_pieces(s, &mut pieces)).sum();
        let (mut sum, mut falling) = (0, MeteredVec::with_capacity(pieces.len(), budget)?);
        for piece in unpaired(&mut pieces) {
            let before = sum;
            sum += sign(falling.len()) * piece;
            falling.push([piece, before])?;
        }
        let skip_index = MeteredVec::collect(falling.iter().step_by(STRIDE).map(|p| p[0]), budget)?;
        let values = spans.iter().map(|span| span.len()).sum();
        Ok(Self { sum, falling, skip_index, traps: traps?, values })
    }

    fn margin(&self) -> i128 {
        self.sum + trapped(self.values, self.traps)
    }

    /// How many pieces are larger than this one, and their alternating sum.
    fn above(&self, piece: i128) -> (usize, i128) {
        let start =
            STRIDE * self.skip_index.partition_point(|&first| first > piece).saturating_sub(1);
        // Reading a whole stretch lets its cache lines be fetched at once.
        let near = self.falling[start..].iter().take(STRIDE);
        let count = start + near.filter(|other| other[0] > piece).count();
        (count, self.falling.get(count).map_or(self.sum, |next| next[1]))
    }

    /// The alternating sum with more pieces. Equal pieces cancel, so adding one also removes one.
    fn sum_with(&self, extra: &mut [i128]) -> i128 {
        let (mut sum, mut passed, mut added) = (0, 0, 0);
        for piece in unpaired(extra) {
            let (larger, their_sum) = self.above(piece);
            sum += sign(added) * (their_sum - passed + sign(larger) * piece);
            (passed, added) = (their_sum, added + 1);
        }
        sum + sign(added) * (self.sum - passed)
    }
}

/// The pieces in falling order, without the equal pairs, which cancel in an alternating sum.
fn unpaired(pieces: &mut [i128]) -> impl Iterator<Item = i128> {
    pieces.sort_unstable_by_key(|&piece| Reverse(piece));
    pieces.chunk_by(i128::eq).filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0])
}

fn sign(rank: usize) -> i128 {
    if rank.is_multiple_of(2) { 1 } else { -1 }
}

/// Fuses one stretch after another.
struct Fuser<'a> {
    game: Termites<'a>,
    valley: Valley<FusedRun>,
    pacer: Pacer,
}

impl<'a> Fuser<'a> {
    fn new(game: Termites<'a>, budget: &Budget) -> Self {
        Self { game, valley: Valley::new(budget), pacer: budget.pacer("values", None) }
    }

    /// Visits a stretch's pieces in the order of play: from which end, and whether it is in a trap.
    fn each_run(
        &mut self,
        span: Span,
        mut visit: impl FnMut(End, FusedRun, bool) -> Result<()>,
    ) -> Result<()> {
        self.pacer.tick(span.len() as u64)?;
        let values = self.game.values[span.start..span.end].iter().copied();
        let [left, right] = End::BOTH.map(|side| self.game.is_open(span, side));
        self.valley.clear();
        if left { self.valley.extend(values) } else { self.valley.extend(values.rev()) }?;
        if left && right {
            return larger_ends(&self.valley).try_for_each(|(side, run)| visit(side, run, false));
        }
        let mut free = &*self.valley;
        while let [rest @ .., x, y] = free
            && x.worth <= y.worth
        {
            free = rest;
        }
        let side = if left { End::Left } else { End::Right };
        self.valley.iter().enumerate().try_for_each(|(k, &run)| visit(side, run, k >= free.len()))
    }

    /// Adds the pieces of a stretch to a list, but for its traps, whose cost it returns.
    fn add_pieces(&mut self, span: Span, pieces: &mut MeteredVec<i128>) -> Result<i128> {
        let mut traps = 0;
        self.each_run(span, |_, run, is_trap| {
            if !is_trap {
                return pieces.push(run.worth);
            }
            traps = run.worth - traps;
            Ok(())
        })?;
        Ok(traps)
    }
}
