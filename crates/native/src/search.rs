//! Memoised search over native code: the general top-down solver, on batches of moves.
//!
//! Native code can look moves up in its table, and a solve takes a fifth of the instructions that
//! the general solver and the interpreter take.

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::solve::tree::{Edges, PLUS};
use turnwise_core::solve::{Abort, Attempt, Order, RACE_MOVES, TableSpec, ValueKind, WON};

use super::MOST_MOVES;
use super::kernel::{Kernel, Listing};
use super::packing::Key;
use super::sweep::Sweep;
use super::table::{Coding, KeyTable};

/// The edges that may wait on the stack, before each frame keeps only a few and lists its moves again.
const STACK_EDGES: u64 = 1 << 20;

/// What a position costs a search besides its moves, and what a move costs it, in turns of a sweep's loop.
const COSTS: [u64; 2] = [24, 2];

pub(super) struct Search<const WORDS: usize> {
    kind: ValueKind,
    coding: Coding,
    table: KeyTable<WORDS>,
    frames: MeteredVec<Frame<WORDS>>,
    edges: Edges<Key<WORDS>>,
    stack_edges: usize,
    /// For each nim-value, the last listing that reached it; and the number of this listing.
    reached: (MeteredVec<u64>, u64),
    pacer: Pacer,
    /// How many moves it has looked up itself, and the most that it may.
    pub moves: u64,
    most_moves: u64,
    entered: u64,
    /// After so many positions are entered, it asks whether a sweep would be faster.
    next_review: u64,
}

/// A position that waits for the edges from `next` to the top of the stack.
#[derive(Clone, Copy)]
struct Frame<const WORDS: usize> {
    key: Key<WORDS>,
    best: i64,
    first: u32,
    next: u32,
    /// How often its moves have been listed, if they must be again.
    listings: Option<u8>,
}

impl<const WORDS: usize> Search<WORDS> {
    /// In a race it uses no array, so that it sees every move, and it gives up early.
    pub fn new(kernel: &Kernel, spec: &TableSpec, coding: Coding, in_race: bool) -> Attempt<Self> {
        let TableSpec { kind, order, ref budget, .. } = *spec;
        let may_sweep = order == Order::Auto && kernel.traits.looks_up;
        Ok(Self {
            kind,
            coding,
            table: KeyTable::new(kernel.packing.places.filter(|_| !in_race), coding, budget)?,
            frames: MeteredVec::new(budget),
            edges: Edges::new(budget),
            stack_edges: STACK_EDGES.min(budget.memory_limit() >> 9) as usize,
            reached: (MeteredVec::new(budget), 0),
            pacer: budget.pacer("moves", None),
            moves: 0,
            most_moves: if in_race { RACE_MOVES } else { u64::MAX },
            entered: 0,
            next_review: if may_sweep { 1 << 14 } else { u64::MAX },
        })
    }

    /// After an error, the search is of no further use.
    pub fn value(&mut self, kernel: &mut Kernel, root: Key<WORDS>) -> Attempt<i64> {
        if let Some(value) = self.coding.decode(self.table.get(&root)) {
            return Ok(value);
        }
        let mut call = (root, 0);
        loop {
            self.entered += 1;
            if self.entered == self.next_review {
                self.consider_sweep(kernel)?;
            }
            let mut returned = self.enter(kernel, call.0, call.1)?;
            call = loop {
                let Some(frame) = self.frames.last_mut() else {
                    return returned.ok_or(Abort::Unsupported);
                };
                let (mut best, mut next) = (frame.best, frame.next as usize);
                let waits_for = loop {
                    let Some(edge) = self.edges.room[..self.edges.len].get(next) else {
                        break None;
                    };
                    let after = match returned.take() {
                        Some(after) => after,
                        None => match self.table.get(&edge.to) {
                            Coding::UNKNOWN => break Some(edge.to),
                            code => self.coding.decode(code).ok_or(Abort::Repeat)?,
                        },
                    };
                    (best, next) = (best.max(self.kind.of_move(edge, after)), next + 1);
                    if best == 1 && self.kind == ValueKind::WinOrLoss {
                        frame.listings = None;
                        break None;
                    }
                };
                if let Some(key) = waits_for {
                    (frame.best, frame.next) = (best, next as u32);
                    break (key, 0);
                }
                let Frame { key, first, listings, .. } = *frame;
                self.frames.pop();
                self.edges.len = first as usize;
                match listings {
                    Some(listings) => break (key, listings),
                    None => returned = Some(self.record(&key, best)?),
                }
            };
        }
    }

    #[cfg(test)]
    pub fn has_swept(&self) -> bool {
        self.next_review == u64::MAX
    }

    #[cold]
    fn consider_sweep(&mut self, kernel: &mut Kernel) -> Attempt<()> {
        self.next_review += self.next_review / 2;
        let cost = COSTS[0] * self.entered + COSTS[1] * self.pacer.done();
        let budget = self.frames.budget();
        if !self.table.cells().is_empty()
            && let Some(sweep) = Sweep::plan(kernel, &self.table, (self.kind, self.coding), budget)
            && sweep.beats(cost)
        {
            self.next_review = u64::MAX;
            sweep.run::<WORDS>(kernel, self.table.cells_mut(), budget)?;
        }
        Ok(())
    }

    /// The position's value, or else `None` and a new frame for it.
    #[inline(always)]
    fn enter(&mut self, kernel: &mut Kernel, key: Key<WORDS>, listed: u8) -> Attempt<Option<i64>> {
        let first = self.edges.len;
        let kept = if first < self.stack_edges { 1 << 12 } else { 2 } << (2 * listed.min(4));
        let cells = if kernel.traits.looks_up { self.table.cells() } else { &[] };
        let is_looked_up = !cells.is_empty();
        let room = if is_looked_up { kept } else { kernel.width };
        let (mut best, mut is_cut) = match kernel.list(&key, &mut self.edges, room, cells)? {
            // In a hash table, an end is cheaper to find again than to keep.
            Listing::Over(ending)
                if self.table.cells().is_empty() && self.kind != ValueKind::Nim =>
            {
                return Ok(Some(self.kind.of_ending(ending)));
            }
            Listing::Over(ending) => {
                return self.record(&key, self.kind.of_ending(ending)).map(Some);
            }
            Listing::Moves { best, is_cut, work } => {
                self.pacer.tick(work).map(|()| (best, is_cut))?
            }
        };
        if !is_looked_up {
            self.moves += (self.edges.len - first) as u64;
            if self.moves > self.most_moves {
                return Err(Abort::Unsupported);
            }
            best = self.take_known(first)?;
            if is_cut && (self.edges.len == first || listed > 0) && !self.is_won(best) {
                kernel.widen(MOST_MOVES)?;
            }
            is_cut |= self.edges.len > first + kept;
            self.edges.len = self.edges.len.min(first + kept);
        }
        if self.is_won(best) || (self.edges.len == first && !is_cut) {
            self.edges.len = first;
            return self.record(&key, best).map(Some);
        } else if self.edges.len >= WON as usize {
            return Err(Abort::Unsupported);
        }
        self.table.set(&key, Coding::OPEN)?;
        let listings = (is_cut || self.kind == ValueKind::Nim).then_some(listed.saturating_add(1));
        self.frames.push(Frame { key, best, first: first as u32, next: first as u32, listings })?;
        Ok(None)
    }

    #[inline(always)]
    fn is_won(&self, best: i64) -> bool {
        best == 1 && self.kind == ValueKind::WinOrLoss
    }

    /// Takes off the edges from `first` on whose values are known, and returns what they come to.
    #[inline(always)]
    fn take_known(&mut self, first: usize) -> Attempt<i64> {
        let edges = &mut self.edges.room[first..self.edges.len];
        edges.iter().for_each(|edge| self.table.prefetch(&edge.to));
        let (mut best, mut unknown, mut parts) = (i64::MIN, 0, 0);
        let (reached, listing) = (&mut self.reached.0, self.reached.1 + 1);
        self.reached.1 = listing;
        if self.kind == ValueKind::Nim && reached.len() <= edges.len() {
            reached.resize(edges.len() + 1, 0)?;
        }
        for place in 0..edges.len() {
            let edge = edges[place];
            match self.coding.decode(self.table.get(&edge.to)) {
                None => (edges[unknown], unknown) = (edge, unknown + 1),
                Some(part) if edge.has(PLUS) => parts ^= part,
                Some(part) if self.kind == ValueKind::Nim => {
                    let value = std::mem::take(&mut parts) ^ part;
                    if let Some(mark) = reached.get_mut(value as usize) {
                        *mark = listing;
                    }
                }
                Some(after) => {
                    best = best.max(self.kind.of_move(&edge, after));
                    if best == 1 && self.kind == ValueKind::WinOrLoss {
                        break;
                    }
                }
            }
        }
        self.edges.len = first + unknown;
        Ok(match self.kind {
            ValueKind::Nim => reached.iter().take_while(|&&mark| mark == listing).count() as i64,
            _ => best,
        })
    }

    #[inline(always)]
    fn record(&mut self, key: &Key<WORDS>, value: i64) -> Attempt<i64> {
        self.table.set(key, self.coding.encode(value).ok_or(Abort::Overflow)?)?;
        Ok(value)
    }
}
