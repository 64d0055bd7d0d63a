//! Memoised search, with a stack of its own.
//!
//! A frame holds a position and a few of its unsolved moves, never all of them: a game a million
//! moves deep must not keep a million lists. If there were more, the moves are listed again once
//! those few are solved, and four times as many are taken, so a position with b moves is listed
//! O(log b) times.

use super::cells::Known;
use super::pass::Pass;
use super::valuation::Valuation;
use super::{Abort, Attempt, Step, cycle};
use crate::budget::{Lease, MeteredVec, Pacer};
use crate::game::visit_moves;
use crate::{ErrorKind, Game, Kind, MoveOf, Result, Stop};

/// Solves the roots and whatever they need. Returns how many moves that took.
pub(super) fn fill<G: Game, V: Valuation>(pass: Pass<'_, '_, G>) -> Attempt<u64> {
    let (roots, is_traced) = (pass.roots, pass.observer.is_some());
    let mut search = Search::<G, V>::new(pass, is_traced);
    roots.iter().try_for_each(|root| search.solve(root.clone())).map(|()| search.pacer.done())
}

pub(super) struct Search<'a, 'o, G: Game, V: Valuation> {
    pub(super) pass: Pass<'a, 'o, G>,
    /// Whether to show the observer each call. Moves are then tried strictly in order, as in the
    /// textbook. Otherwise those whose values are known come first.
    is_traced: bool,
    valuation: V,
    frames: MeteredVec<Frame<G::Position, V>>,
    /// The positions that the frames wait for; the next to solve is on top.
    waiting: MeteredVec<(G::Position, V::Link)>,
    /// For what the positions on both stacks own.
    owned: Lease,
    pacer: Pacer,
    /// An open position that failed while it was off the stack.
    relisting: Option<G::Position>,
}

struct Frame<Position, V: Valuation> {
    position: Position,
    /// The move that led here.
    link: V::Link,
    best: V::Best,
    /// How many of the waiting positions are this frame's.
    waits_for: u32,
    /// How often its moves have been listed.
    listings: u8,
    /// Whether `best` is final once nothing is waiting.
    complete: bool,
}

impl<'a, 'o, G: Game, V: Valuation> Search<'a, 'o, G, V> {
    pub fn new(pass: Pass<'a, 'o, G>, is_traced: bool) -> Self {
        Self {
            is_traced,
            valuation: V::default(),
            frames: MeteredVec::new(pass.budget),
            waiting: MeteredVec::new(pass.budget),
            owned: Lease::empty(pass.budget),
            pacer: pass.budget.pacer("moves", None),
            relisting: None,
            pass,
        }
    }

    /// After a failure that is not for want of memory, the store is still good. After any other
    /// [`Abort`] it is not.
    pub fn solve(&mut self, root: G::Position) -> Attempt<()> {
        let outcome = self.run(root);
        if matches!(&outcome, Err(Abort::Failed(error)) if error.kind() != ErrorKind::Memory) {
            for open in self.frames.iter().map(|frame| &frame.position).chain(&self.relisting) {
                self.pass.store.set(self.pass.game, open, Known::Unknown)?;
            }
        }
        outcome
    }

    fn run(&mut self, root: G::Position) -> Attempt<()> {
        self.owned.grow(self.pass.game.owned_bytes(&root))?;
        self.ask(root, V::Link::default())?;
        while let Some(frame) = self.frames.last_mut() {
            if frame.waits_for > 0 {
                frame.waits_for -= 1;
                let Some((position, link)) = self.waiting.pop() else { break };
                self.ask(position, link)?;
            } else if let Some(frame) = self.frames.pop() {
                let Frame { position, link, best, listings, complete, .. } = frame;
                if complete {
                    self.record(&position, link, self.valuation.value(best))?;
                } else {
                    let listed = self.list_moves(position.clone(), link, best, listings);
                    listed.inspect_err(|_| self.relisting = Some(position))?;
                }
            }
        }
        Ok(())
    }

    /// The textbook's recursive call.
    #[inline(always)]
    fn ask(&mut self, position: G::Position, link: V::Link) -> Attempt<()> {
        let known = self.pass.store.get(self.pass.game, &position);
        if self.is_traced && known != Known::Open {
            let step = if known == Known::Unknown { Step::Enter } else { Step::Hit };
            self.pass.notify(step(&position))?;
        }
        match known {
            Known::Solved(value) => {
                self.answer(&position, link, value);
                Ok(())
            }
            Known::Open => Err(self.repeat_at(&position)),
            Known::Unknown => {
                if let Some(ending) = self.pass.game.ending(&position)? {
                    return Ok(self.record(&position, link, V::of_ending(ending))?);
                }
                self.list_moves(position, link, V::WORST, 0)
            }
        }
    }

    /// Retrograde analysis can take over for outcomes and for one total. Otherwise it is an error.
    #[cold]
    fn repeat_at(&self, position: &G::Position) -> Abort {
        if V::KIND.is_outcome() || self.pass.game.kind() == Kind::Total {
            return Abort::Repeat;
        }
        let path = self.frames.iter().map(|frame| &frame.position);
        let cycle = Vec::from_iter(path.skip_while(|&open| open != position));
        cycle::error(self.pass.game, &cycle, V::KIND).unwrap_or_else(|error| error).into()
    }

    /// Counts the moves whose values are known, and sets some of the others waiting.
    ///
    /// A frame's fields are passed apart so that they stay in registers: moving a whole frame just
    /// after writing one of its fields stalls the processor, and doubled the time of a search.
    #[inline(always)]
    fn list_moves(
        &mut self,
        position: G::Position,
        link: V::Link,
        mut best: V::Best,
        listings: u8,
    ) -> Attempt<()> {
        let in_order = self.is_traced && listings == 0;
        let quota = if in_order { 1 << 31 } else { 2 << (2 * listings.min(15)) };
        let (game, first_waiting) = (self.pass.game, self.waiting.len());
        let (mut stuck, mut settled, mut split) = (true, false, false);
        self.valuation.begin();
        let listed_all = visit_moves(
            game,
            &position,
            #[inline(always)]
            |choice: MoveOf<G>| {
                stuck = false;
                self.pacer.tick(1)?;
                if choice.splits() && !V::IS_NIM {
                    split = true;
                    return Err(Stop::Enough);
                }
                let link = V::link(choice.score, choice.again);
                if !in_order && let Some(after) = self.pass.store.value_after::<V>(game, &choice) {
                    settled = self.valuation.add(&mut best, link, after);
                    return if settled { Err(Stop::Enough) } else { Ok(()) };
                }
                if self.waiting.len() - first_waiting >= quota {
                    return Err(Stop::Enough);
                }
                if !choice.splits() {
                    return Ok(self.wait_for(choice.to, link)?);
                }
                Ok(choice.parts().try_for_each(|part| self.wait_for(part.clone(), link))?)
            },
        )?;
        if split {
            return Err(Abort::Split);
        }
        let unsolved = self.waiting.len() - first_waiting;
        if settled || unsolved == 0 {
            self.stop_waiting(unsolved);
            let value = match stuck {
                true => V::of_ending(game.when_stuck(&position)?),
                false => self.valuation.value(best),
            };
            return Ok(self.record(&position, link, value)?);
        }
        if listings == 0 {
            self.pass.store.set(game, &position, Known::Open)?;
        }
        self.waiting[first_waiting..].reverse();
        let (waits_for, listings) = (unsolved as u32, listings.saturating_add(1));
        let complete = listed_all && !V::IS_NIM;
        Ok(self.frames.push(Frame { position, link, best, waits_for, listings, complete })?)
    }

    #[inline(always)]
    fn wait_for(&mut self, position: G::Position, link: V::Link) -> Result<()> {
        self.owned.grow(self.pass.game.owned_bytes(&position))?;
        self.waiting.push((position, link))
    }

    #[inline(always)]
    fn record(&mut self, position: &G::Position, link: V::Link, value: i128) -> Result<()> {
        self.pass.record(position, value)?;
        self.answer(position, link, value);
        Ok(())
    }

    /// The textbook's return: hands a value to the frame that asked for it.
    #[inline(always)]
    fn answer(&mut self, position: &G::Position, link: V::Link, value: i128) {
        self.owned.shrink(self.pass.game.owned_bytes(position));
        if let Some(asker) = self.frames.last_mut()
            && !V::IS_NIM
            && self.valuation.add(&mut asker.best, link, value)
        {
            asker.complete = true;
            let needless = std::mem::take(&mut asker.waits_for);
            self.stop_waiting(needless as usize);
        }
    }

    #[inline]
    fn stop_waiting(&mut self, count: usize) {
        let (game, kept) = (self.pass.game, self.waiting.len() - count);
        let owned = self.waiting[kept..].iter().map(|(position, _)| game.owned_bytes(position));
        self.owned.shrink(owned.sum());
        self.waiting.truncate(kept);
    }
}
