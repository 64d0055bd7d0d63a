//! Retrograde analysis over native code, in flat arrays of 32-bit numbers.

use turnwise_core::budget::{MeteredVec, Pacer};
use turnwise_core::solve::WON;
use turnwise_core::solve::tree::{AGAIN, Attempt, Edges, Setback};
use turnwise_core::{Budget, hints};

use super::kernel::{Kernel, Listing};
use super::packing::Key;
use super::table::{Coding, KeyTable};

/// A position with more edges than this is left to the interpreter.
const WIDEST: usize = 1 << 22;
/// The most positions, so that a number and a flag fit 31 bits, and a distance 30.
const MOST_POSITIONS: usize = 1 << 30;
/// The bits that a position's number takes in a table of keys.
pub(super) const NUMBERING: Coding = Coding { bits: 32 };

/// A position's state is 0 until it is reached; then how many of its moves are undecided; then this
/// flag, with `WINS` if it is won, and how many moves that takes.
const DECIDED: u32 = 1 << 31;
const WINS: u32 = 1 << 30;
/// It is reached, and its moves are still to be counted.
const WAITING: u32 = DECIDED - 1;

pub(super) struct Retrograde<const WORDS: usize> {
    pub roots: MeteredVec<Key<WORDS>>,
    /// Each key's number, and each number's key. With neither, a key is its own number.
    numbering: Option<(KeyTable<WORDS>, MeteredVec<Key<WORDS>>)>,
    states: MeteredVec<u32>,
    /// The moves to position k are `arrivals[starts[k]..starts[k + 1]]`.
    starts: MeteredVec<u32>,
    edges: Edges<Key<WORDS>>,
    pacer: Pacer,
}

impl<const WORDS: usize> Retrograde<WORDS> {
    /// Solves the roots, and all that they reach.
    pub fn new(
        kernel: &mut Kernel,
        roots: MeteredVec<Key<WORDS>>,
        budget: &Budget,
    ) -> Attempt<Self> {
        // Two arrays have an entry for every key, and must leave room for the moves.
        let fits =
            |&places: &usize| places < MOST_POSITIONS && places as u64 * 32 < budget.memory_left();
        let places = kernel.packing.places.filter(fits);
        let numbers =
            places.is_none().then(|| KeyTable::new(None, NUMBERING, budget)).transpose()?;
        let mut analysis = Self {
            roots: MeteredVec::new(budget),
            numbering: numbers.map(|numbers| (numbers, MeteredVec::new(budget))),
            states: MeteredVec::table(places.unwrap_or(0), budget)?,
            starts: MeteredVec::table(places.unwrap_or(0) + 1, budget)?,
            edges: Edges::new(budget),
            pacer: budget.pacer("moves", None),
        };
        let reached = analysis.explore(kernel, &roots, budget)?;
        let mut decided = MeteredVec::table(reached, budget)?;
        let (arrivals, ends) = analysis.reverse(kernel, &mut decided, budget)?;
        analysis.spread(&arrivals, &mut decided, ends)?;
        Ok(Self { roots, starts: MeteredVec::new(budget), ..analysis })
    }

    /// As a distance; `None` if the position was not reached.
    pub fn value(&self, key: &Key<WORDS>) -> Option<i64> {
        let state = Some(self.states[self.number(key)?]).filter(|&state| state != 0)?;
        let left = WON - i64::from(state % WINS);
        Some(if state & DECIDED == 0 {
            0
        } else if state & WINS == 0 {
            -left
        } else {
            left
        })
    }

    #[inline(always)]
    fn number(&self, key: &Key<WORDS>) -> Option<usize> {
        match &self.numbering {
            Some((numbers, _)) => (numbers.get(key) as usize).checked_sub(1),
            None => Some(key.0[0] as usize),
        }
    }

    #[inline(always)]
    fn number_or_new(&mut self, key: &Key<WORDS>) -> Attempt<usize> {
        let number = self.number(key);
        let (None, Some((numbers, keys))) = (number, &mut self.numbering) else {
            return Ok(number.unwrap_or(0));
        };
        if keys.len() + 1 == MOST_POSITIONS {
            return Err(Setback::Unsuited);
        }
        keys.push(*key)?;
        numbers.set(key, keys.len() as u64)?;
        self.states.push(0)?;
        self.starts.push(0)?;
        Ok(keys.len() - 1)
    }

    /// Lists the edges of a position, or gives its ending.
    #[inline(always)]
    fn list(&mut self, kernel: &mut Kernel, number: usize) -> Attempt<Option<i64>> {
        let own = Key::at(number as u64);
        let key = self.numbering.as_ref().map_or(own, |(_, keys)| keys[number]);
        self.edges.len = 0;
        let work = match kernel.list_all(&key, &mut self.edges, WIDEST)? {
            Listing::Over(ending) => return Ok(Some(ending)),
            Listing::Moves { work, .. } => work,
        };
        if let Some((numbers, _)) = &self.numbering {
            self.edges.room[..self.edges.len].iter().for_each(|edge| numbers.prefetch(&edge.to));
        }
        Ok(self.pacer.tick(work).map(|()| None)?)
    }

    /// Counts the moves from and to each position, and returns how many positions there are. It
    /// takes them in the order of their numbers where it can, so that memory is read in order.
    fn explore(
        &mut self,
        kernel: &mut Kernel,
        roots: &[Key<WORDS>],
        budget: &Budget,
    ) -> Attempt<usize> {
        for root in roots {
            let number = self.number_or_new(root)?;
            self.states[number] = WAITING;
        }
        let (mut passed, mut swept, mut reached, mut moves) = (MeteredVec::new(budget), 0, 0, 0);
        loop {
            let from = passed.pop().map(|from: u32| from as usize).or_else(|| {
                swept += 1 + self.states[swept..].iter().position(|&state| state == WAITING)?;
                Some(swept - 1)
            });
            let Some(from) = from else { return Ok(reached) };
            self.states[from] = match self.list(kernel, from)? {
                None => self.edges.len as u32,
                // A draw is never decided.
                Some(0) => 1,
                Some(ending) => DECIDED | if ending > 0 { WINS } else { 0 },
            };
            (reached, moves) = (reached + 1, moves + self.edges.len);
            if moves > u32::MAX as usize {
                return Err(Setback::Unsuited);
            }
            for place in 0..self.edges.len {
                let to = self.number_or_new(&{ self.edges.room[place].to })?;
                self.starts[to] += 1;
                if self.states[to] == 0 {
                    self.states[to] = WAITING;
                    if to < swept {
                        passed.push(to as u32)?;
                    }
                }
            }
        }
    }

    /// Groups the moves by where they lead: each is twice the number of its position, plus one if the
    /// mover goes again. Also puts the ends that are decided in `decided`, and returns their count.
    fn reverse(
        &mut self,
        kernel: &mut Kernel,
        decided: &mut [u32],
        budget: &Budget,
    ) -> Attempt<(MeteredVec<u32>, usize)> {
        // Each group is filled from its end, which leaves its start behind.
        let mut total = 0;
        for start in self.starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let (mut arrivals, mut ends) = (MeteredVec::table(total as usize, budget)?, 0);
        for from in 0..self.states.len() {
            match self.states[from] {
                0 => continue,
                DECIDED.. => (decided[ends], ends) = (from as u32, ends + 1),
                _ => {
                    self.list(kernel, from)?;
                    for edge in &self.edges.room[..self.edges.len] {
                        let to = self.number(&edge.to).ok_or(Setback::Unsuited)?;
                        self.starts[to] -= 1;
                        arrivals[self.starts[to] as usize] =
                            2 * from as u32 + u32::from(edge.has(AGAIN));
                    }
                }
            }
        }
        Ok((arrivals, ends))
    }

    /// Spreads outcomes backwards, breadth first, from the `count` positions in `decided`.
    fn spread(&mut self, arrivals: &[u32], decided: &mut [u32], mut count: usize) -> Attempt<()> {
        let (states, starts) = (&mut self.states[..], &self.starts[..]);
        let group =
            |to: u32| &arrivals[starts[to as usize] as usize..starts[to as usize + 1] as usize];
        let mut next = 0;
        while next < count {
            // Each of the three reads for a position needs the one before, so each is begun in turn.
            let ahead = |steps: usize| decided[..count].get(next + steps).copied();
            ahead(24).into_iter().for_each(|to| hints::prefetch(&starts[to as usize]));
            ahead(16).and_then(|to| group(to).first()).into_iter().for_each(hints::prefetch);
            ahead(8)
                .and_then(|to| group(to).first())
                .into_iter()
                .for_each(|&edge| hints::prefetch(&states[edge as usize / 2]));
            let (to, after) = (decided[next], states[decided[next] as usize]);
            self.pacer.tick(group(to).len() as u64)?;
            for &edge in group(to) {
                let state = &mut states[edge as usize / 2];
                if *state < DECIDED {
                    let result = (after + 1) ^ if edge % 2 == 1 { 0 } else { WINS };
                    *state -= 1;
                    if result & WINS != 0 || *state == 0 {
                        (*state, decided[count], count) = (result, edge / 2, count + 1);
                    }
                }
            }
            next += 1;
        }
        Ok(())
    }
}
