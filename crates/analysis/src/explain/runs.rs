//! The two general solvers, watched as they run, and the plain recursion that they improve on.

use serde::Serialize;
use turnwise_core::budget::{MeteredMap, MeteredVec};
use turnwise_core::show::{Cost, Lesson};
use turnwise_core::solve::{Order, Step};
use turnwise_core::{Budget, Error, ErrorKind, Result, words};

use super::Graph;
use crate::{AnyPosition, Solver, is_false};

/// The moves that a run may cover: enough for a thousand coins.
const MOST_MOVES: u64 = 1 << 20;

/// What a trace is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Whatever can be had quickly.
    Summary,
    /// The whole graph with its drawings, or else a refusal.
    Page,
    /// The same, or else whatever can be had quickly.
    PageIfSmall,
}

/// What the general solvers' runs showed.
pub(super) struct Trace {
    pub(super) lesson: Option<Lesson>,
    pub(super) is_sum: bool,
    pub(super) repeats: bool,
    pub(super) counts: [Counts; 3],
    /// None, if it is too large to keep.
    pub(super) graph: Option<Graph>,
}

impl Trace {
    pub fn of(solver: &Solver<'_>, purpose: Purpose) -> Result<Self> {
        let plain = solver.without_shortcuts(Order::BottomUp)?;
        if plain.backend().root_count() == 0 && purpose != Purpose::Summary {
            return Err(Error::input("there is no heap to draw; give at least one"));
        }
        let (lesson, is_sum) = (plain.lesson(), plain.backend().root_count() != 1);
        let counts = Default::default();
        let mut trace = Self { lesson, is_sum, repeats: false, counts, graph: None };
        let Err(error) = trace.run(&plain, purpose) else { return Ok(trace) };
        match error.kind() {
            ErrorKind::Limit | ErrorKind::Memory if purpose != Purpose::Page => Ok(trace),
            ErrorKind::Limit => Err(too_large_for_a_page()),
            _ => Err(error),
        }
    }

    /// Fills in all that it can before it meets a limit. Each stage is larger than the one before.
    fn run(&mut self, plain: &Solver<'_>, purpose: Purpose) -> Result<()> {
        let (steps, counts) = TopDownRun::watch(plain)?;
        self.counts[..2].copy_from_slice(&counts);
        self.repeats = counts[1].basis == Basis::StoppedAtRepeat;
        let order = self.watch_bottom_up(plain)?;
        self.graph = Some(Graph::of(plain, &order, &steps, purpose)?);
        Ok(())
    }

    /// The positions as they were solved, as long as they are few enough for a [`Graph`].
    fn watch_bottom_up(&mut self, plain: &Solver<'_>) -> Result<MeteredVec<AnyPosition>> {
        let (mut order, mut solved, mut met_repeat) = (MeteredVec::new(plain.budget()), 0, false);
        let most = Graph::MOST_POSITIONS;
        plain.backend().watch(Order::BottomUp, MOST_MOVES, &mut |step| {
            solved += u64::from(matches!(step, Step::Solve(_)));
            match step {
                Step::Restart { at_repeat } => {
                    order.truncate(0);
                    (solved, met_repeat) = (0, at_repeat);
                }
                Step::Solve(at) if order.len() <= most => order.push(at.clone())?,
                _ => {}
            }
            Ok(())
        })?;
        self.counts[2] = Counts::measured(solved, 0, 0, 0);
        self.repeats |= met_repeat;
        Ok(order)
    }
}

pub(super) fn too_large_for_a_page() -> Error {
    Error::limit(format!(
        "a page holds at most {} positions, {} moves and {} of their text and drawings, and this \
         game has more; give a smaller position, or ask for the text, which gives a summary",
        words::grouped(Graph::MOST_POSITIONS as u64),
        words::grouped(Graph::MOST_MOVES as u64),
        words::bytes(Graph::MOST_BYTES),
    ))
}

/// A way to run a recurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Approach {
    PlainRecursion,
    TopDown,
    BottomUp,
}

/// What a run's counts rest on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Basis {
    /// The solver ran, and was watched.
    Measured,
    /// They follow exactly from top-down's calls.
    Computed,
    /// The solver ran until it asked for a position that it was still solving.
    StoppedAtRepeat,
    /// It would go round a cycle for ever.
    NeverEnds,
    /// It was too long a run.
    #[default]
    NotMeasured,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) basis: Basis,
    pub(crate) positions: Option<u64>,
    pub(crate) calls: Option<u128>,
    /// Whether there are too many calls to count, so that `calls` is only a lower bound.
    #[serde(skip_serializing_if = "is_false")]
    pub(crate) more_calls: bool,
    pub(crate) cache_hits: Option<u64>,
    /// The most calls that are open at once.
    pub(crate) depth: Option<u64>,
}

impl Counts {
    fn measured(positions: u64, calls: u64, cache_hits: u64, depth: u64) -> Self {
        let [positions, cache_hits, depth] = [positions, cache_hits, depth].map(Some);
        let calls = Some(calls.into());
        Self { basis: Basis::Measured, positions, calls, more_calls: false, cache_hits, depth }
    }
}

/// What one approach did at this position, and how that grows.
#[derive(Debug, Serialize)]
pub(crate) struct RunReport {
    pub(crate) method: Approach,
    #[serde(flatten)]
    pub(crate) counts: Counts,
    pub(crate) time: String,
    pub(crate) space: String,
}

impl RunReport {
    pub(super) fn all(counts: &[Counts; 3], lesson: &Lesson) -> [Self; 3] {
        const ONCE: &str = "one step for each move of each position that it solves";
        const LINES: &str =
            "one call for each line of play that it tries, which can grow exponentially";
        let run = |method, own: &Cost, time: &str, space: &str| {
            let or = |own: &str, general| if own.is_empty() { general } else { own }.to_owned();
            let counts = counts[method as usize];
            Self { method, counts, time: or(&own.time, time), space: or(&own.space, space) }
        };
        let stack = "a stack as deep as the longest of those lines";
        let memo = "a value for each of those positions, and the stack";
        [
            run(Approach::PlainRecursion, &lesson.plain, LINES, stack),
            run(Approach::TopDown, &lesson.top_down, ONCE, memo),
            run(Approach::BottomUp, &lesson.bottom_up, ONCE, "a value for each position"),
        ]
    }
}

/// One step of top-down.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Call {
    /// It asks for a position that it has not met.
    Enter,
    /// It asks for one that it has solved.
    Hit,
    /// It writes a value down.
    Solve,
}

type Steps = MeteredVec<(Call, AnyPosition)>;

/// The calls that plain recursion makes to solve one position, its own included.
#[derive(Clone, Copy, Default)]
struct Subtree {
    /// Stays at the largest number once it gets there.
    calls: u128,
    height: u64,
}

/// A watched run of top-down.
///
/// Plain recursion makes the same calls, but repeats a position's whole subtree where top-down has
/// a cache hit. So adding up subtrees counts it exactly, however long it would take to run.
struct TopDownRun {
    /// Its steps, as long as they are few enough for a [`Graph`].
    steps: Steps,
    positions: u64,
    hits: u64,
    depth: u64,
    /// What each open call has asked for so far.
    open: MeteredVec<Subtree>,
    roots: Subtree,
    subtrees: MeteredMap<AnyPosition, Subtree>,
    /// After a repeat, the solver's steps are no longer those of top-down.
    met_repeat: bool,
}

impl TopDownRun {
    fn new(budget: &Budget) -> Self {
        let (steps, open) = (MeteredVec::new(budget), MeteredVec::new(budget));
        let (roots, subtrees) = (Subtree::default(), MeteredMap::new(budget));
        Self { steps, positions: 0, hits: 0, depth: 0, open, roots, subtrees, met_repeat: false }
    }

    /// Its steps, with the counts of plain recursion and of top-down.
    fn watch(solver: &Solver<'_>) -> Result<(Steps, [Counts; 2])> {
        let mut run = Self::new(solver.budget());
        solver.backend().watch(Order::TopDown, MOST_MOVES, &mut |step| {
            match step {
                Step::Restart { at_repeat: true } => run.met_repeat = true,
                // A move split, so it begins again with nim-values.
                Step::Restart { .. } => run = Self::new(solver.budget()),
                _ if run.met_repeat => {}
                Step::Enter(position) => run.see(Call::Enter, position)?,
                Step::Hit(position) => run.see(Call::Hit, position)?,
                Step::Solve(position) => run.see(Call::Solve, position)?,
            }
            Ok(())
        })?;
        let counts = run.counts();
        Ok((run.steps, counts))
    }

    fn see(&mut self, call: Call, position: &AnyPosition) -> Result<()> {
        if self.steps.len() <= Graph::MOST_STEPS {
            self.steps.push((call, position.clone()))?;
        }
        let finished = match call {
            Call::Enter => {
                self.positions += 1;
                self.depth = self.depth.max(self.open.len() as u64 + 1);
                return self.open.push(Subtree::default());
            }
            Call::Hit => {
                self.hits += 1;
                self.depth = self.depth.max(self.open.len() as u64 + 1);
                self.subtrees[position]
            }
            Call::Solve => {
                let Subtree { calls, height } = self.open.pop().unwrap_or_default();
                let subtree = Subtree { calls: calls.saturating_add(1), height: height + 1 };
                self.subtrees.insert(position.clone(), subtree)?;
                subtree
            }
        };
        let caller = self.open.last_mut().unwrap_or(&mut self.roots);
        caller.calls = caller.calls.saturating_add(finished.calls);
        caller.height = caller.height.max(finished.height);
        Ok(())
    }

    fn counts(&self) -> [Counts; 2] {
        let Self { positions, hits, depth, roots, .. } = *self;
        let top_down = Counts::measured(positions, positions + hits, hits, depth);
        if self.met_repeat {
            let plain = Counts { basis: Basis::NeverEnds, ..Counts::default() };
            return [plain, Counts { basis: Basis::StoppedAtRepeat, ..top_down }];
        }
        let (calls, more_calls) = (Some(roots.calls), roots.calls == u128::MAX);
        let plain = Counts::measured(positions, 0, 0, roots.height);
        [Counts { basis: Basis::Computed, calls, more_calls, ..plain }, top_down]
    }
}
