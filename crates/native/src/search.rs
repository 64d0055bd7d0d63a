//! Memoised search over native code: the general top-down solver, on batches of moves.

use turnwise_core::Budget;
use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::solve::tree::{Attempt, Edges, PLUS, Setback};
use turnwise_core::solve::{Scale, WON};

use super::kernel::{Kernel, Listing};
use super::packing::Key;
use super::sweep::Sweep;
use super::table::{Coding, KeyTable};

/// A position with more edges than this is left to the interpreter.
const WIDEST: usize = 1 << 22;
/// The edges that may wait on the stack, before each frame keeps only a few and lists its moves again.
const ROOMY: u64 = 1 << 20;

/// What a position costs a search besides its moves, and what a move costs it, in turns of a sweep's loop.
const COSTS: [u64; 2] = [24, 2];

pub(super) struct Search<const WORDS: usize> {
    scale: Scale,
    coding: Coding,
    table: KeyTable<WORDS>,
    frames: MeteredVec<Frame<WORDS>>,
    edges: Edges<Key<WORDS>>,
    roomy: usize,
    /// For each nim-value, the last listing that reached it.
    reached: (MeteredVec<u64>, u64),
    pacer: Pacer,
    entered: u64,
    /// After so many positions are entered, it asks whether a sweep would be faster.
    next_review: u64,
    budget: Budget,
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
    pub fn new(
        kernel: &Kernel,
        scale: Scale,
        coding: Coding,
        may_sweep: bool,
        budget: &Budget,
    ) -> Attempt<Self> {
        Ok(Self {
            scale,
            coding,
            table: KeyTable::new(kernel.packing.places, coding, budget)?,
            frames: MeteredVec::new(budget),
            edges: Edges::new(budget),
            roomy: ROOMY.min(budget.memory_limit() >> 9) as usize,
            reached: (MeteredVec::new(budget), 0),
            pacer: budget.pacer("moves", None),
            entered: 0,
            next_review: if may_sweep && kernel.traits.looks_up { 1 << 14 } else { u64::MAX },
            budget: budget.clone(),
        })
    }

    /// After a setback, the search is of no further use.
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
                    return returned.ok_or(Setback::Unsuited);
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
                            code => self.coding.decode(code).ok_or(Setback::Repeat)?,
                        },
                    };
                    (best, next) = (best.max(self.scale.of_move(edge, after)), next + 1);
                    if best == 1 && self.scale == Scale::WinOrLoss {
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
        let has_array = !self.table.cells().is_empty();
        let sweep = has_array.then(|| Sweep::plan(kernel, &self.table, &self.budget)).flatten();
        if let Some(sweep) = sweep.filter(|sweep| sweep.beats(cost)) {
            self.next_review = u64::MAX;
            sweep.run::<WORDS>(
                kernel,
                self.table.cells_mut(),
                (self.scale, self.coding),
                &self.budget,
            )?;
        }
        Ok(())
    }

    /// The position's value, or else `None` and a new frame for it.
    #[inline(always)]
    fn enter(
        &mut self,
        kernel: &mut Kernel,
        key: Key<WORDS>,
        listings: u8,
    ) -> Attempt<Option<i64>> {
        let first = self.edges.len;
        let kept = if first < self.roomy { 1 << 12 } else { 2 } << (2 * listings.min(4));
        let cells = if kernel.traits.looks_up { self.table.cells() } else { &[] };
        let (is_looked_up, room) =
            (!cells.is_empty(), if cells.is_empty() { kernel.width } else { kept });
        let (mut best, mut is_cut) = match kernel.list(&key, &mut self.edges, room, cells)? {
            // In a hash table, an end is cheaper to find again than to keep.
            Listing::Over(ending) if self.table.cells().is_empty() && self.scale != Scale::Nim => {
                return Ok(Some(self.scale.of_ending(ending)));
            }
            Listing::Over(ending) => {
                return self.record(&key, self.scale.of_ending(ending)).map(Some);
            }
            Listing::Moves { best, is_cut, work } => {
                self.pacer.tick(work).map(|()| (best, is_cut))?
            }
        };
        if !is_looked_up {
            best = self.take_known(first)?;
            if is_cut && (self.edges.len == first || listings > 0) && !self.is_won(best) {
                kernel.widen(WIDEST)?;
            }
            is_cut |= self.edges.len > first + kept;
            self.edges.len = self.edges.len.min(first + kept);
        }
        if self.is_won(best) || (self.edges.len == first && !is_cut) {
            self.edges.len = first;
            return self.record(&key, best).map(Some);
        } else if self.edges.len >= WON as usize {
            return Err(Setback::Unsuited);
        }
        self.table.set(&key, Coding::OPEN)?;
        let listings = (is_cut || self.scale == Scale::Nim).then_some(listings.saturating_add(1));
        self.frames.push(Frame { key, best, first: first as u32, next: first as u32, listings })?;
        Ok(None)
    }

    #[inline(always)]
    fn is_won(&self, best: i64) -> bool {
        best == 1 && self.scale == Scale::WinOrLoss
    }

    /// Takes off the edges from `first` on whose values are known, and returns what they come to.
    #[inline(always)]
    fn take_known(&mut self, first: usize) -> Attempt<i64> {
        let edges = &mut self.edges.room[first..self.edges.len];
        edges.iter().for_each(|edge| self.table.prefetch(&edge.to));
        let (mut best, mut unknown, mut parts) = (i64::MIN, 0, 0);
        let (reached, listing) = (&mut self.reached.0, self.reached.1 + 1);
        self.reached.1 = listing;
        if self.scale == Scale::Nim && reached.len() <= edges.len() {
            reached.resize(edges.len() + 1, 0)?;
        }
        for place in 0..edges.len() {
            let edge = edges[place];
            match self.coding.decode(self.table.get(&edge.to)) {
                None => (edges[unknown], unknown) = (edge, unknown + 1),
                Some(part) if edge.has(PLUS) => parts ^= part,
                Some(part) if self.scale == Scale::Nim => {
                    if let Some(mark) =
                        reached.get_mut((std::mem::take(&mut parts) ^ part) as usize)
                    {
                        *mark = listing;
                    }
                }
                Some(after) => {
                    best = best.max(self.scale.of_move(&edge, after));
                    if best == 1 && self.scale == Scale::WinOrLoss {
                        break;
                    }
                }
            }
        }
        self.edges.len = first + unknown;
        Ok(match self.scale {
            Scale::Nim => reached.iter().take_while(|&&mark| mark == listing).count() as i64,
            _ => best,
        })
    }

    #[inline(always)]
    fn record(&mut self, key: &Key<WORDS>, value: i64) -> Attempt<i64> {
        self.table.set(key, self.coding.encode(value).ok_or(Setback::Outgrown)?)?;
        Ok(value)
    }
}
