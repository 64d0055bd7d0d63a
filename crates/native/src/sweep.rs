//! Filling an array of values in the order of its keys, as a table written by hand is filled.
//!
//! On a dense game that takes as little as half the processor time of a search, but it takes every
//! position, so a search calls on it only once it has shown that it would be slower. A sweep
//! records a value only when all that it depends on is known, and passes over any other key. So a
//! poor order, or a position that play cannot reach and at which the rules fail, costs time and
//! nothing else.

use std::cmp::Ordering::{Greater, Less};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use turnwise_core::budget::Pacer;
use turnwise_core::parallel::on_threads;
use turnwise_core::solve::ValueKind;
use turnwise_core::solve::tree::Edges;
use turnwise_core::{Budget, Result};

use super::code::{Context, Routine, SharedCells, status};
use super::kernel::{GUESS_FUEL, Kernel};
use super::packing::{Digit, Key};
use super::table::{Coding, KeyTable};

const SAMPLES: usize = 1 << 10;
/// How many keys are filled between two looks at the budget.
const STRETCH: u64 = 1 << 8;
/// More threads than this mostly wait for one another.
const MOST_THREADS: usize = 4;
/// What a key costs a sweep besides its loops, in turns of a loop.
const KEY_COST: u64 = 6;

pub(super) struct Sweep {
    kind: ValueKind,
    coding: Coding,
    /// The loops, from the outermost.
    loops: Vec<Loop>,
    /// About what it costs, in turns of a loop.
    cost: u64,
    /// The share of the outermost loop in which the search has been, in 256ths.
    searched: u64,
}

#[derive(Clone, Copy)]
struct Loop {
    count: u64,
    weight: u64,
    is_rising: bool,
}

impl Loop {
    fn digit(self, key: u64) -> u64 {
        key / self.weight % self.count
    }

    /// Its share of the key, on this turn.
    #[inline(always)]
    fn at(self, turn: u64) -> u64 {
        self.weight * if self.is_rising { turn } else { self.count - 1 - turn }
    }
}

impl Sweep {
    /// Looks at some keys of the array. `None`, if their moves allow no order of loops.
    pub fn plan<const WORDS: usize>(
        kernel: &mut Kernel,
        table: &KeyTable<WORDS>,
        (kind, coding): (ValueKind, Coding),
        budget: &Budget,
    ) -> Option<Self> {
        let (places, mut random) = (kernel.packing.places? as u64, fastrand::Rng::with_seed(0));
        let (mut work, mut edges) = (0, Edges::new(budget));
        let (mut solved, mut moves) = (Vec::new(), Vec::new());
        for sample in 0..16 * SAMPLES {
            let key = Key::<WORDS>::at(random.u64(..places));
            let is_solved = table.get(&key) > Coding::OPEN;
            edges.len = 0;
            if sample < SAMPLES / 4 {
                work += KEY_COST + kernel.work_of_listing(&key, &mut edges);
            } else if is_solved && solved.len() < SAMPLES / 16 {
                kernel.work_of_listing(&key, &mut edges);
            }
            if is_solved {
                solved.push(key.0[0]);
                moves.extend(edges.room[..edges.len].iter().map(|edge| [key.0[0], edge.to.0[0]]));
            }
        }
        let loops = order(kernel.packing.digits(), moves)?;
        let outermost = loops[0];
        let turns = solved.iter().map(|&key| outermost.digit(key));
        let span = turns.clone().max()? - turns.min()? + 1;
        let cost = places.saturating_mul(work / (SAMPLES / 4) as u64);
        Some(Self { kind, coding, loops, cost, searched: (256 * span).div_ceil(outermost.count) })
    }

    /// Whether a search that has cost so much will go on to cost more than this.
    pub fn beats(&self, search_cost: u64) -> bool {
        // Its later turns tend to cost more than its first, and it has only one thread.
        4 * search_cost * 256 / self.searched > self.cost
    }

    pub fn run<const WORDS: usize>(
        &self,
        kernel: &Kernel,
        cells: &mut [u8],
        budget: &Budget,
    ) -> Result<()> {
        let run = match self.coding.bytes() {
            _ if WORDS == 2 => Self::in_rows::<2, 8>,
            1 => Self::in_rows::<1, 1>,
            2 => Self::in_rows::<1, 2>,
            _ => Self::in_rows::<1, 4>,
        };
        run(self, kernel.moves(), cells, budget)
    }

    /// Each thread takes the next row. A key mostly depends on the same part of earlier rows, so each
    /// can follow a little behind the last.
    fn in_rows<const WORDS: usize, const BYTES: usize>(
        &self,
        moves: Routine<'_>,
        cells: &mut [u8],
        budget: &Budget,
    ) -> Result<()> {
        let places = (cells.len() / BYTES) as u64;
        let Some(cells) = SharedCells::<BYTES>::new(cells) else { return Ok(()) };
        let counts = self.loops.iter().rev().map(|one| one.count);
        let row_len = counts.fold(1, |len, count| if len < 256 { len * count } else { len });
        let row_len = if row_len > 1 << 16 { 1 << 12 } else { row_len };
        let (taken, finished) = (AtomicU64::new(0), AtomicU64::new(0));
        let work = || {
            let pacer = budget.pacer("moves", None);
            loop {
                let row = taken.fetch_add(1, Relaxed);
                let turns = row * row_len..places.min((row + 1) * row_len);
                let is_first = || finished.load(Acquire) >= row;
                let is_empty = turns.is_empty();
                let filled = self.fill::<WORDS, BYTES>(turns, moves, cells, &is_first, &pacer);
                while filled.is_ok() && !is_first() {
                    std::thread::yield_now();
                }
                // The sample may have missed some costly keys.
                let goes_on = filled.is_ok() && !is_empty && pacer.done() / 4 < self.cost;
                let next = if goes_on { row + 1 } else { u64::MAX };
                if finished.fetch_max(next, AcqRel) == u64::MAX || !goes_on {
                    return filled;
                }
            }
        };
        on_threads(if self.cost < 1 << 24 { 1 } else { MOST_THREADS }, work).into_iter().collect()
    }

    /// Fills the cells of these turns. One that cannot be filled is tried until this row `is_first`.
    fn fill<const WORDS: usize, const BYTES: usize>(
        &self,
        mut turns: Range<u64>,
        moves: Routine<'_>,
        cells: SharedCells<'_, BYTES>,
        is_first: &dyn Fn() -> bool,
        pacer: &Pacer,
    ) -> Result<()> {
        let inner = self.loops[self.loops.len() - 1];
        let step = if inner.is_rising { inner.weight } else { inner.weight.wrapping_neg() };
        let mut may_wait = true;
        while !turns.is_empty() {
            let add = |(key, turn): (u64, u64), one: &Loop| {
                (key + one.at(turn % one.count), turn / one.count)
            };
            let (mut place, _) = self.loops.iter().rev().fold((0, turns.start), add);
            let count =
                (inner.count - turns.start % inner.count).min(turns.end - turns.start).min(STRETCH);
            let (mut left, mut steps) = (count, count);
            while left > 0 {
                let mut context = Context { fuel: GUESS_FUEL, ..Context::default() };
                let key = Key::<WORDS>::at(place);
                let value = match moves.run(&key, (&mut [], &mut []), cells.to_read(), &mut context)
                {
                    status::LISTED => Some(context.value),
                    status::OVER => Some(self.kind.of_ending(context.value)),
                    status::CUT if may_wait => {
                        std::thread::yield_now();
                        may_wait = !is_first();
                        continue;
                    }
                    _ => None,
                };
                if let Some(code) = value.and_then(|value| self.coding.encode(value)) {
                    cells.write(place as usize, code);
                }
                steps += (GUESS_FUEL - context.fuel) as u64;
                (place, left) = (place.wrapping_add(step), left - 1);
            }
            turns.start += count;
            pacer.tick(steps)?;
        }
        Ok(())
    }
}

/// Loops in which each move leads to an earlier key. The most significant digits go outside where they can.
fn order<'a>(
    digits: impl Iterator<Item = &'a Digit>,
    mut moves: Vec<[u64; 2]>,
) -> Option<Vec<Loop>> {
    let as_loop = |digit: &Digit| Loop {
        count: digit.range.count() as u64,
        weight: digit.weight,
        is_rising: true,
    };
    let mut left = Vec::from_iter(digits.map(as_loop).filter(|one| one.count > 1));
    let mut loops = Vec::new();
    while !left.is_empty() {
        let goes = |one: &Loop, way| {
            moves.iter().any(|&[from, to]| one.digit(to).cmp(&one.digit(from)) == way)
        };
        let place = left.iter().position(|one| !goes(one, Less) || !goes(one, Greater))?;
        let next = Loop { is_rising: !goes(&left[place], Greater), ..left[place] };
        moves.retain(|&[from, to]| next.digit(from) == next.digit(to));
        left.remove(place);
        loops.push(next);
    }
    (!loops.is_empty()).then_some(loops)
}
