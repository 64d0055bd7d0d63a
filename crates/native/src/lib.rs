//! A rule file as machine code, made by Cranelift once a solve proves to be long.
//!
//! `generate` writes a [`Kernel`]: one routine that lists a position's moves as a batch, with no
//! labels, over the keys of a [`Packing`]. A memoised [`Search`], [`Retrograde`] analysis or the
//! general alpha-beta runs on that, and a search may call on a `sweep`. [`Native`] chooses among them, and makes a wider packing and new
//! code when a number does not fit.
//!
//! Native code never reports a fault in the rules. It only stops, as it does at whatever it has no
//! code for, and the interpreter starts again. So errors are the interpreter's, word for word.

mod code;
mod generate;
mod kernel;
mod packing;
mod retrograde;
mod search;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

use kernel::{Kernel, KernelTree};
use packing::{Key, Miss, Packing};
use retrograde::Retrograde;
use search::Search;
use table::Coding;
use turnwise_core::budget::MeteredVec;
use turnwise_core::game::each_move;
use turnwise_core::solve::tree::{Attempt, Setback};
use turnwise_core::solve::{
    AlphaBeta, Brief, Order, Question, Rival, Scale, Specialist, pruning_pays,
};
use turnwise_core::{Budget, ErrorKind, Game, Stop};

use turnwise_language::{Extent, Instance, Interval, Position};

/// After so many wider packings, the game is left to the interpreter.
const MOST_PACKINGS: u32 = 48;

pub struct Native {
    scale: Scale,
    plan: Plan,
    /// Whether the choice of method was left open.
    may_sweep: bool,
    coding: Coding,
    extents: Vec<Extent>,
    packings: u32,
    /// Absent until it is needed, and whenever it must be made again.
    running: Option<(Kernel, Box<dyn Engine>)>,
    budget: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    /// A race will choose between the next two.
    Race,
    Search,
    Pruning,
    Retrograde,
}

impl Native {
    /// `None`, for bottom-up without repeats, which only the interpreter runs.
    pub fn new(
        game: &(impl Game + Instance),
        Brief { scale, order, repeats, budget }: Brief<'_>,
    ) -> Option<Self> {
        let plan = match order {
            _ if repeats => Plan::Retrograde,
            Order::BottomUp => return None,
            Order::Fastest if scale != Scale::Nim => Plan::Race,
            Order::Pruning if scale != Scale::Nim => Plan::Pruning,
            _ => Plan::Search,
        };
        let bits = match scale {
            _ if repeats => retrograde::NUMBERING.bits,
            Scale::WinOrLoss => 3,
            Scale::Margin if has_small_scores(game) => 8,
            Scale::Nim => 16,
            _ => 32,
        };
        let (coding, extents, budget) =
            (Coding { bits }, game.binding().extents.to_vec(), budget.clone());
        let may_sweep = order == Order::Fastest;
        Some(Self { scale, plan, may_sweep, coding, extents, packings: 0, running: None, budget })
    }

    fn start(&mut self, game: &dyn Instance) -> Attempt<(Kernel, Box<dyn Engine>)> {
        self.packings += 1;
        let packing = Packing::new(&self.extents, self.coding.bits)
            .filter(|_| self.packings <= MOST_PACKINGS);
        let looked_up = matches!(self.scale, Scale::Margin | Scale::WinOrLoss)
            .then_some((self.scale, self.coding));
        let kernel = generate::kernel(
            &game.binding(),
            packing.ok_or(Setback::Unsuited)?,
            looked_up,
            &self.budget,
        )?;
        if kernel.traits.splits && self.scale != Scale::Nim {
            return Err(Setback::Split);
        }
        let engine: Box<dyn Engine> = match kernel.packing.words {
            1 => Box::new(Table::<1>::Empty),
            2 => Box::new(Table::<2>::Empty),
            _ => Box::new(Table::<4>::Empty),
        };
        Ok((kernel, engine))
    }

    /// Makes room for a number that did not fit, or else for larger values.
    fn widen(&mut self, miss: Option<Miss>, game: &dyn Instance) -> Attempt<()> {
        let Some(Miss { field, is_item, number }) = miss else {
            self.coding.bits = [16, 32, 62]
                .into_iter()
                .find(|&bits| bits > self.coding.bits)
                .ok_or(Setback::Unsuited)?;
            return Ok(());
        };
        // The interpreter can tell whether the search has gone there, or has only seen the way.
        if self.packings > 1
            && matches!(self.extents[field], Extent::Number(_))
            && game.runs_away(field, number)
        {
            return Err(Setback::Unsuited);
        }
        let (before, mut after) = (self.extents[field], self.extents[field]);
        match &mut after {
            Extent::Number(range) => range.include(number),
            Extent::List { items, .. } if is_item => items.include(number),
            Extent::List { len, .. } => {
                *len = Interval { least: 0, greatest: len.greatest.max(number + number / 4) }
            }
        }
        // A field that keeps on growing gets room faster.
        let padded =
            after.padded(before, if self.packings > 4 { &[] } else { game.binding().input_sizes });
        self.extents[field] = (4..self.packings.min(8)).fold(padded, |extent, _| extent.doubled());
        Ok(())
    }
}

/// Whether the first moves suggest that margins will fit a byte.
fn has_small_scores(game: &impl Game) -> bool {
    let mut seen = 0;
    let listed = each_move(game, &game.start(), &mut |choice| {
        seen += 1;
        if choice.score.unsigned_abs() <= 4 && seen < 256 { Ok(()) } else { Err(Stop::Enough) }
    });
    listed.unwrap_or(false)
}

impl<G: Game<Position = Position> + Instance> Specialist<G> for Native {
    fn ask(&mut self, game: &G, question: Question<'_, Position>) -> Attempt<i64> {
        loop {
            let (mut kernel, mut engine) =
                self.running.take().map_or_else(|| self.start(game), Ok)?;
            let answer = engine.ask(self, &mut kernel, game, question);
            match answer {
                Err(Setback::Outgrown) => self.widen(kernel.miss, game)?,
                Err(Setback::Unsuited) if matches!(self.plan, Plan::Race | Plan::Pruning) => {
                    engine.clear();
                    (self.plan, self.running) = (Plan::Search, Some((kernel, engine)));
                }
                _ => {
                    if answer.is_err() {
                        engine.clear();
                    }
                    self.running = Some((kernel, engine));
                    return answer;
                }
            }
        }
    }

    fn method(&self) -> &'static str {
        match self.plan {
            Plan::Race | Plan::Search => "top-down",
            Plan::Pruning => "alpha-beta",
            Plan::Retrograde => "bottom-up",
        }
    }
}

/// A [`Table`], whatever the size of its keys.
trait Engine: Send {
    fn ask(
        &mut self,
        native: &mut Native,
        kernel: &mut Kernel,
        game: &dyn Instance,
        question: Question<'_, Position>,
    ) -> Attempt<i64>;

    fn clear(&mut self);
}

/// What has been solved so far, by whichever search the plan names.
enum Table<const WORDS: usize> {
    Empty,
    Search(Search<WORDS>),
    Pruning(AlphaBeta<Key<WORDS>>),
    Retrograde(Retrograde<WORDS>),
}

impl<const WORDS: usize> Engine for Table<WORDS> {
    fn ask(
        &mut self,
        native: &mut Native,
        kernel: &mut Kernel,
        game: &dyn Instance,
        question: Question<'_, Position>,
    ) -> Attempt<i64> {
        let (scale, coding, budget) = (native.scale, native.coding, native.budget.clone());
        let positions = match question {
            Question::Value(position) | Question::Bound(position, _) => {
                std::slice::from_ref(position)
            }
            Question::Prepare(positions) => positions,
        };
        let mut keys = MeteredVec::with_capacity(positions.len(), &budget)?;
        for &position in positions {
            let key = kernel.packing.key(game, position);
            keys.push(
                key.inspect_err(|&miss| kernel.miss = Some(miss)).map_err(|_| Setback::Outgrown)?,
            )?;
        }
        let Some(first) = keys.first() else { return Ok(0) };
        if native.plan == Plan::Race {
            let rival = if kernel.traits.looks_up { Rival::Array } else { Rival::HashTable };
            native.plan = match pruning_pays(&mut KernelTree(kernel), first, scale, rival, &budget)
            {
                Ok(true) => Plan::Pruning,
                Err(Setback::Failed(error)) if error.kind() != ErrorKind::Memory => {
                    return Err(error.into());
                }
                Err(Setback::Outgrown) => return Err(Setback::Outgrown),
                _ => Plan::Search,
            };
        }
        loop {
            match (&mut *self, question) {
                (Self::Search(search), _) => {
                    return keys.iter().try_fold(0, |_, &key| search.value(kernel, key));
                }
                (Self::Pruning(search), Question::Value(_)) => {
                    return search.value(&mut KernelTree(kernel), first);
                }
                (Self::Pruning(search), Question::Bound(_, goal)) => {
                    return search.bound(&mut KernelTree(kernel), first, goal);
                }
                (Self::Pruning(_), Question::Prepare(_)) => return Ok(0),
                (Self::Retrograde(analysis), _) => {
                    if let Some(value) = keys.iter().try_fold(0, |_, key| analysis.value(key)) {
                        return Ok(value);
                    }
                }
                (Self::Empty, _) => {}
            }
            // A new analysis covers the old roots too, so that questions cannot undo one another.
            let mut roots = match std::mem::replace(self, Self::Empty) {
                Self::Retrograde(analysis) => analysis.roots,
                _ => MeteredVec::new(&budget),
            };
            roots.extend_from_slice(&keys)?;
            *self = match native.plan {
                Plan::Race | Plan::Search => {
                    Self::Search(Search::new(kernel, scale, coding, native.may_sweep, &budget)?)
                }
                Plan::Pruning => Self::Pruning(AlphaBeta::new(scale, 0, &budget)?),
                Plan::Retrograde => Self::Retrograde(Retrograde::new(kernel, roots, &budget)?),
            };
        }
    }

    fn clear(&mut self) {
        *self = Self::Empty;
    }
}
