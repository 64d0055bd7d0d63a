//! Memoised search, with a stack of its own.
//!
//! A frame holds a position and a few of its unsolved moves, never all of them: a game a million
//! moves deep must not keep a million lists. If there were more, the moves are listed again once
//! those few are solved, and four times as many are taken, so a position with b moves is listed
//! O(log b) times.

use super::cells::Known;
use super::store::Store;
use super::valuation::Valuation;
use super::{Halt, Observer, Step, tell};
use crate::budget::{Lease, MeteredVec, Pacer};
use crate::game::visit_moves;
use crate::{Budget, ErrorKind, Game, MoveOf, Result, Stop};

/// Solves the roots and whatever they need. Returns how many moves that took.
///
/// After a failure that is not for want of memory, the store is still good. After any other [`Halt`]
/// it is not.
pub(super) fn search<G: Game, V: Valuation>(
    game: &G,
    roots: &[G::Position],
    store: &mut Store<G>,
    budget: &Budget,
    observer: Observer<'_, '_, G::Position>,
) -> Result<u64, Halt<G::Position>> {
    let mut search = Search {
        game,
        store,
        valuation: V::default(),
        frames: MeteredVec::new(budget),
        waiting: MeteredVec::new(budget),
        owned: Lease::empty(budget),
        pacer: budget.pacer("moves", None),
        observer,
        relisting: None,
    };
    let outcome = roots.iter().try_for_each(|root| {
        search.owned.grow(game.owned_bytes(root))?;
        search.ask(root.clone(), V::Link::default())?;
        search.run()
    });
    if let Err(Halt::Failed(error)) = &outcome
        && error.kind() != ErrorKind::Memory
    {
        for open in search.frames.iter().map(|frame| &frame.position).chain(&search.relisting) {
            search.store.set(game, open, Known::Unknown)?;
        }
    }
    outcome.map(|()| search.pacer.done())
}

struct Search<'a, 'o, 'p, G: Game, V: Valuation> {
    game: &'a G,
    store: &'a mut Store<G>,
    valuation: V,
    frames: MeteredVec<Frame<G::Position, V>>,
    /// The positions that the frames wait for; the next to solve is on top.
    waiting: MeteredVec<(G::Position, V::Link)>,
    /// For what the positions on both stacks own.
    owned: Lease,
    pacer: Pacer,
    observer: Observer<'o, 'p, G::Position>,
    /// An open position that failed while it was off the stack.
    relisting: Option<G::Position>,
}

struct Frame<Position, V: Valuation> {
    position: Position,
    /// The move that led here.
    link: V::Link,
    tally: V::Tally,
    /// How many of the waiting positions are this frame's.
    waits_for: u32,
    /// How often its moves have been listed.
    listings: u8,
    /// Whether the tally is complete once nothing is waiting.
    complete: bool,
}

impl<G: Game, V: Valuation> Search<'_, '_, '_, G, V> {
    fn run(&mut self) -> Result<(), Halt<G::Position>> {
        while let Some(frame) = self.frames.last_mut() {
            if frame.waits_for > 0 {
                frame.waits_for -= 1;
                let Some((position, link)) = self.waiting.pop() else { break };
                self.ask(position, link)?;
            } else if let Some(Frame { position, link, tally, listings, complete, .. }) =
                self.frames.pop()
            {
                if complete {
                    let value = self.valuation.total(tally);
                    self.record(&position, link, value)?;
                } else {
                    let listed = self.list_moves(position.clone(), link, tally, listings);
                    listed.inspect_err(|_| self.relisting = Some(position))?;
                }
            }
        }
        Ok(())
    }

    /// The textbook's recursive call.
    #[inline(always)]
    fn ask(&mut self, position: G::Position, link: V::Link) -> Result<(), Halt<G::Position>> {
        match self.store.get(self.game, &position) {
            Known::Solved(value) => {
                tell(&mut self.observer, Step::Hit(&position))?;
                self.answer(&position, link, value);
                Ok(())
            }
            Known::Open => {
                let path = self.frames.iter().map(|frame| &frame.position);
                Err(Halt::Repeat(path.skip_while(|&open| *open != position).cloned().collect()))
            }
            Known::Unknown => {
                tell(&mut self.observer, Step::Enter(&position))?;
                if let Some(ending) = self.game.ending(&position)? {
                    return Ok(self.record(&position, link, V::of_ending(ending))?);
                }
                let tally = self.valuation.begin();
                self.list_moves(position, link, tally, 0)
            }
        }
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
        mut tally: V::Tally,
        listings: u8,
    ) -> Result<(), Halt<G::Position>> {
        let in_order = self.observer.is_some() && listings == 0;
        let quota = if in_order { 1 << 31 } else { 2 << (2 * listings.min(15)) };
        let (game, first_waiting) = (self.game, self.waiting.len());
        let (mut stuck, mut settled, mut split) = (true, false, false);
        if V::IS_NIM {
            self.valuation.begin();
        }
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
                let link = V::link(&choice);
                if !in_order && let Some(after) = self.store.value_after::<V>(self.game, &choice) {
                    settled = self.valuation.add(&mut tally, link, after);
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
            return Err(Halt::Split);
        }
        let unsolved = self.waiting.len() - first_waiting;
        if settled || unsolved == 0 {
            self.stop_waiting(unsolved);
            let value = match stuck {
                true => V::of_ending(game.when_stuck(&position)?),
                false => self.valuation.total(tally),
            };
            return Ok(self.record(&position, link, value)?);
        }
        if listings == 0 {
            self.store.set(self.game, &position, Known::Open)?;
        }
        self.waiting[first_waiting..].reverse();
        let (waits_for, listings) = (unsolved as u32, listings.saturating_add(1));
        let complete = listed_all && !V::IS_NIM;
        Ok(self.frames.push(Frame { position, link, tally, waits_for, listings, complete })?)
    }

    #[inline(always)]
    fn wait_for(&mut self, position: G::Position, link: V::Link) -> Result<()> {
        self.owned.grow(self.game.owned_bytes(&position))?;
        self.waiting.push((position, link))
    }

    #[inline(always)]
    fn record(&mut self, position: &G::Position, link: V::Link, value: i128) -> Result<()> {
        self.store.set(self.game, position, Known::Solved(value))?;
        tell(&mut self.observer, Step::Solve(position))?;
        self.answer(position, link, value);
        Ok(())
    }

    /// The textbook's return: hands a value to the frame that asked for it.
    #[inline(always)]
    fn answer(&mut self, position: &G::Position, link: V::Link, value: i128) {
        self.owned.shrink(self.game.owned_bytes(position));
        if let Some(asker) = self.frames.last_mut()
            && !V::IS_NIM
            && self.valuation.add(&mut asker.tally, link, value)
        {
            asker.complete = true;
            let needless = std::mem::take(&mut asker.waits_for);
            self.stop_waiting(needless as usize);
        }
    }

    #[inline]
    fn stop_waiting(&mut self, count: usize) {
        let kept = self.waiting.len() - count;
        let owned =
            self.waiting[kept..].iter().map(|(position, _)| self.game.owned_bytes(position));
        self.owned.shrink(owned.sum());
        self.waiting.truncate(kept);
    }
}
