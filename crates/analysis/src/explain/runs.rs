//! What a run of each approach counts, and top-down watched beside the plain recursion it improves on.

use serde::Serialize;
use turnwise_core::budget::{MeteredMap, MeteredVec};
use turnwise_core::show::{Cost, Lesson};
use turnwise_core::solve::{Order, Step};
use turnwise_core::{Budget, Result};

use super::Graph;
use crate::{AnyPosition, Solver, is_false};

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
    pub(super) fn measured(positions: u64, calls: u64, cache_hits: u64, depth: u64) -> Self {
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
pub(super) struct TopDownRun {
    /// Its steps, as long as they are few enough for a [`Graph`].
    steps: MeteredVec<(Call, AnyPosition)>,
    positions: u64,
    hits: u64,
    depth: u64,
    /// What each open call has asked for so far.
    open: MeteredVec<Subtree>,
    roots: Subtree,
    subtrees: MeteredMap<AnyPosition, Subtree>,
    /// After a repeat, the solver's steps are no longer those of top-down.
    pub(super) met_repeat: bool,
}

impl TopDownRun {
    fn new(budget: &Budget) -> Self {
        let (steps, open) = (MeteredVec::new(budget), MeteredVec::new(budget));
        let (roots, subtrees) = (Subtree::default(), MeteredMap::new(budget));
        Self { steps, positions: 0, hits: 0, depth: 0, open, roots, subtrees, met_repeat: false }
    }

    pub(super) fn watch(solver: &Solver<'_>, most_moves: u64) -> Result<Self> {
        let mut run = Self::new(solver.budget());
        solver.backend().watch(Order::TopDown, most_moves, &mut |step| {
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
        Ok(run)
    }

    /// Frees all but the steps.
    pub(super) fn into_steps(self) -> MeteredVec<(Call, AnyPosition)> {
        self.steps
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

    /// Those of plain recursion, and of top-down.
    pub(super) fn counts(&self) -> [Counts; 2] {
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
