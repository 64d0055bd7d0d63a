//! A rule file as machine code, made by Cranelift once a solve proves to be long.
//!
//! `generate` writes a `Kernel`: one routine that lists a position's moves as a batch, with no
//! labels, over the keys of a `Packing`. A memoised `Search`, `Retrograde` analysis or the
//! general alpha-beta runs on that, and a search may call on a `sweep`. [`Native`] runs the one that
//! is wanted, and makes a wider packing and new code when a number does not fit.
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
use turnwise_core::solve::{
    Abort, AlphaBeta, Attempt, FastSolver, Order, Question, TableSpec, ValueKind, solve_backwards,
};
use turnwise_core::{Game, Stop};
use turnwise_language::{Extent, Instance, Interval, Position};

/// After so many wider packings, the game is left to the interpreter.
const MOST_PACKINGS: u32 = 48;
/// So is a game with more moves than this at one position.
const MOST_MOVES: usize = 1 << 22;

pub struct Native {
    spec: TableSpec,
    /// Whether to use alpha-beta, once that is decided.
    prunes: Option<bool>,
    coding: Coding,
    extents: Vec<Extent>,
    packings: u32,
    /// Absent until it is needed, and whenever it must be made again.
    running: Option<(Kernel, AnySolver)>,
}

/// A solver for keys of one, two or four words. It is absent at first, and after it gives up.
enum AnySolver {
    One(Option<Box<Solver<1>>>),
    Two(Option<Box<Solver<2>>>),
    Four(Option<Box<Solver<4>>>),
}

enum Solver<const WORDS: usize> {
    TopDown(Search<WORDS>),
    AlphaBeta(AlphaBeta<Key<WORDS>>),
    Retrograde(Retrograde<WORDS>),
}

impl Native {
    /// `None`, for bottom-up without repeats, which only the interpreter runs.
    pub fn new(game: &(impl Game + Instance), spec: &TableSpec) -> Option<Self> {
        let bits = match spec.kind {
            _ if spec.repeats => retrograde::NUMBERING.bits,
            _ if spec.order == Order::BottomUp => return None,
            ValueKind::WinOrLoss => 3,
            ValueKind::Margin if has_small_scores(game) => 8,
            ValueKind::Nim => 16,
            _ => 32,
        };
        let (spec, coding, extents) =
            (spec.clone(), Coding { bits }, game.binding().extents.to_vec());
        Some(Self { spec, prunes: None, coding, extents, packings: 0, running: None })
    }

    fn solve(
        &mut self,
        game: &dyn Instance,
        positions: &[Position],
        question: Question,
    ) -> Attempt<i64> {
        let asked = (game, positions, question);
        loop {
            let (mut kernel, mut solver) =
                self.running.take().map_or_else(|| self.start(game), Ok)?;
            let answer = match &mut solver {
                AnySolver::One(slot) => self.answer(&mut kernel, slot, asked),
                AnySolver::Two(slot) => self.answer(&mut kernel, slot, asked),
                AnySolver::Four(slot) => self.answer(&mut kernel, slot, asked),
            };
            if let Err(Abort::Overflow) = answer {
                self.widen(kernel.miss, game)?;
                continue;
            }
            self.running = Some((kernel, solver));
            match (answer, self.prunes) {
                (Err(Abort::Unsupported), Some(true)) => self.prunes = Some(false),
                (answer, _) => return answer,
            }
        }
    }

    fn start(&mut self, game: &dyn Instance) -> Attempt<(Kernel, AnySolver)> {
        self.packings += 1;
        let TableSpec { kind, ref budget, .. } = self.spec;
        if self.packings > MOST_PACKINGS {
            return Err(Abort::Unsupported);
        }
        let packing = Packing::new(&self.extents, self.coding.bits).ok_or(Abort::Unsupported)?;
        let looks_up = matches!(kind, ValueKind::Margin | ValueKind::WinOrLoss);
        let looked_up = looks_up.then_some((kind, self.coding));
        let kernel = generate::kernel(&game.binding(), packing, looked_up, budget)?;
        let solver = match kernel.packing.words {
            _ if kernel.traits.splits && kind != ValueKind::Nim => return Err(Abort::Split),
            1 => AnySolver::One(None),
            2 => AnySolver::Two(None),
            _ => AnySolver::Four(None),
        };
        Ok((kernel, solver))
    }

    fn answer<const WORDS: usize>(
        &mut self,
        kernel: &mut Kernel,
        slot: &mut Option<Box<Solver<WORDS>>>,
        (game, positions, question): (&dyn Instance, &[Position], Question),
    ) -> Attempt<i64> {
        let mut keys = MeteredVec::with_capacity(positions.len(), &self.spec.budget)?;
        for &position in positions {
            let key = kernel.packing.key(game, position);
            kernel.miss = key.err();
            keys.push(key.map_err(|_| Abort::Overflow)?)?;
        }
        let mut solver = slot.take().map_or_else(|| self.new_solver(kernel, &keys[0]), Ok)?;
        let answer = match &mut *solver {
            Solver::TopDown(search) => keys.iter().try_fold(0, |_, &key| search.value(kernel, key)),
            Solver::AlphaBeta(search) => search.ask(&mut KernelTree(kernel), &keys[0], question),
            Solver::Retrograde(analysis) => analysis.value(kernel, &keys),
        };
        answer.inspect(|_| *slot = Some(solver))
    }

    fn new_solver<const WORDS: usize>(
        &mut self,
        kernel: &mut Kernel,
        start: &Key<WORDS>,
    ) -> Attempt<Box<Solver<WORDS>>> {
        let (spec, has_array) = (&self.spec, kernel.traits.looks_up);
        if self.prunes.is_none() {
            let prunes =
                spec.should_prune(&mut KernelTree(kernel), start, has_array, |tree, line| {
                    let mut search = Search::new(tree.0, spec, self.coding, true)?;
                    solve_backwards(line, |&key| search.value(tree.0, key).map(|_| search.moves))
                });
            self.prunes = Some(prunes?);
        }
        Ok(Box::new(match self.prunes {
            _ if spec.repeats => Solver::Retrograde(Retrograde::new(&spec.budget)),
            Some(true) => Solver::AlphaBeta(AlphaBeta::new(spec, 0)?),
            _ => Solver::TopDown(Search::new(kernel, spec, self.coding, false)?),
        }))
    }

    /// Makes room for a number that did not fit, or else for larger values.
    fn widen(&mut self, miss: Option<Miss>, game: &dyn Instance) -> Attempt<()> {
        let Some(Miss { field, is_item, number }) = miss else {
            let wider = [16, 32, 62].into_iter().find(|&bits| bits > self.coding.bits);
            self.coding.bits = wider.ok_or(Abort::Unsupported)?;
            return Ok(());
        };
        // The interpreter can tell whether the search has gone there, or has only seen the way.
        let is_number = matches!(self.extents[field], Extent::Number(_));
        if self.packings > 1 && is_number && game.runs_away(field, number) {
            return Err(Abort::Unsupported);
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

impl<G: Game<Position = Position> + Instance> FastSolver<G> for Native {
    fn ask(&mut self, game: &G, positions: &[Position], question: Question) -> Attempt<i64> {
        self.solve(game, positions, question)
    }

    fn method(&self) -> &'static str {
        match self.prunes {
            _ if self.spec.repeats => "bottom-up",
            Some(true) => "alpha-beta",
            _ => "top-down",
        }
    }
}
