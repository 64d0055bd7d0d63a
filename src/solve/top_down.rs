//! Memoised search, with a stack of its own.
//!
//! A frame holds a position and a few of its unsolved moves, never all of them: a game a million
//! moves deep must not keep a million lists. If there were more, the moves are listed again once
//! those few are solved, and four times as many are taken, so a position with b moves is listed
//! O(log b) times.

use super::cells::Entry;
use super::store::Store;
use super::valuation::Valuation;
use super::{Halt, Observer, Step, tell};
use crate::budget::{Lease, MeteredVec, Pacer};
use crate::game::finished;
use crate::{Budget, Game, MoveOf, Result, Stop};

/// Solves `root` and whatever that needs. After a [`Halt`], the store is of no further use.
pub(super) fn search<G: Game, V: Valuation>(
    game: &G,
    root: &G::Position,
    store: &mut Store<'_, G>,
    budget: &Budget,
    observer: Observer<'_, '_, G::Position>,
) -> Result<(), Halt<G::Position>> {
    let mut search = Search {
        game,
        store,
        valuation: V::default(),
        frames: MeteredVec::new(budget),
        waiting: MeteredVec::new(budget),
        owned: budget.lease(game.owned_bytes(root))?,
        pacer: budget.pacer("moves", None),
        observer,
    };
    search.ask(root.clone(), V::Link::default())?;
    search.run()
}

struct Search<'a, 'g, 'o, 'p, G: Game, V: Valuation> {
    game: &'a G,
    store: &'a mut Store<'g, G>,
    valuation: V,
    frames: MeteredVec<Frame<G::Position, V>>,
    /// The positions that the frames wait for; the next to solve is on top.
    waiting: MeteredVec<(G::Position, V::Link)>,
    /// For what the positions on both stacks own.
    owned: Lease,
    pacer: Pacer,
    observer: Observer<'o, 'p, G::Position>,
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

impl<G: Game, V: Valuation> Search<'_, '_, '_, '_, G, V> {
    fn run(&mut self) -> Result<(), Halt<G::Position>> {
        while let Some(frame) = self.frames.last_mut() {
            if frame.waits_for > 0 {
                frame.waits_for -= 1;
                let Some((position, link)) = self.waiting.pop() else { break };
                self.ask(position, link)?;
            } else if let Some(frame) = self.frames.pop() {
                if frame.complete {
                    let value = self.valuation.total(frame.tally);
                    self.record(&frame.position, frame.link, value)?;
                } else {
                    self.list_moves(frame)?;
                }
            }
        }
        Ok(())
    }

    /// The textbook's recursive call.
    #[inline(always)]
    fn ask(&mut self, position: G::Position, link: V::Link) -> Result<(), Halt<G::Position>> {
        match self.store.get(&position) {
            Entry::Solved(value) => {
                tell(&mut self.observer, Step::Hit(&position))?;
                self.answer(&position, link, value);
                Ok(())
            }
            Entry::Open => {
                let path = self.frames.iter().map(|frame| &frame.position);
                Err(Halt::Repeat(path.skip_while(|&open| *open != position).cloned().collect()))
            }
            Entry::Unknown => {
                tell(&mut self.observer, Step::Enter(&position))?;
                if let Some(ending) = self.game.ending(&position)? {
                    return Ok(self.record(&position, link, V::of_ending(ending))?);
                }
                let tally = self.valuation.begin();
                self.list_moves(Frame {
                    position,
                    link,
                    tally,
                    waits_for: 0,
                    listings: 0,
                    complete: false,
                })
            }
        }
    }

    /// Counts the moves whose values are known, and sets some of the others waiting.
    #[inline(always)]
    fn list_moves(&mut self, mut frame: Frame<G::Position, V>) -> Result<(), Halt<G::Position>> {
        let in_order = self.observer.is_some() && frame.listings == 0;
        let quota = if in_order { 1 << 31 } else { 2 << (2 * frame.listings.min(15)) };
        let (game, first_waiting) = (self.game, self.waiting.len());
        let (mut moves, mut settled, mut split) = (0, false, false);
        if V::IS_NIM {
            self.valuation.begin();
        }
        let listed_all = finished(game.moves(&frame.position, &mut |choice: MoveOf<G>| {
            moves += 1;
            self.pacer.tick(1)?;
            if choice.splits() && !V::IS_NIM {
                split = true;
                return Err(Stop::Enough);
            }
            let link = V::link(&choice);
            if !in_order && let Some(after) = self.store.value_after::<V>(&choice) {
                settled = self.valuation.add(&mut frame.tally, link, after);
                return if settled { Err(Stop::Enough) } else { Ok(()) };
            }
            if self.waiting.len() - first_waiting >= quota {
                return Err(Stop::Enough);
            }
            for part in choice.parts() {
                self.owned.grow(game.owned_bytes(part))?;
                self.waiting.push((part.clone(), link))?;
            }
            Ok(())
        }))?;
        if split {
            return Err(Halt::Split);
        }
        let unsolved = self.waiting.len() - first_waiting;
        if settled || unsolved == 0 {
            self.stop_waiting(unsolved);
            let value = match moves {
                0 => V::of_ending(game.when_stuck(&frame.position)?),
                _ => self.valuation.total(frame.tally),
            };
            return Ok(self.record(&frame.position, frame.link, value)?);
        }
        if frame.listings == 0 {
            self.store.set(&frame.position, Entry::Open)?;
        }
        self.waiting[first_waiting..].reverse();
        frame.waits_for = unsolved as u32;
        frame.listings = frame.listings.saturating_add(1);
        frame.complete = listed_all && !V::IS_NIM;
        Ok(self.frames.push(frame)?)
    }

    #[inline(always)]
    fn record(&mut self, position: &G::Position, link: V::Link, value: i128) -> Result<()> {
        self.store.set(position, Entry::Solved(value))?;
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
