//! The two general solvers, watched as they run, and the plain recursion that they improve on.

use serde::Serialize;

use super::Graph;
use crate::analysis::is_false;
use crate::budget::{Lease, MeteredMap, MeteredVec};
use crate::show::{Cost, Lesson};
use crate::solve::{Goal, Order, Solved, Step};
use crate::{Budget, Game, Result};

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

/// What one approach did at this position, and how that grows.
#[derive(Debug, Serialize)]
pub(crate) struct Run {
    pub(crate) method: Approach,
    #[serde(flatten)]
    pub(crate) counts: Counts,
    pub(crate) time: String,
    pub(crate) space: String,
}

impl Run {
    pub(super) fn all([plain, top_down, bottom_up]: &[Counts; 3], lesson: &Lesson) -> [Self; 3] {
        const ONCE: &str = "one step for each move of each position that it solves";
        let run = |method, &counts: &Counts, own: &Cost, time: &str, space: &str| {
            let or = |own: &str, general| if own.is_empty() { general } else { own }.to_owned();
            Self { method, counts, time: or(&own.time, time), space: or(&own.space, space) }
        };
        [
            run(
                Approach::PlainRecursion,
                plain,
                &lesson.plain,
                "one call for each line of play that it tries, which can grow exponentially",
                "a stack as deep as the longest of those lines",
            ),
            run(
                Approach::TopDown,
                top_down,
                &lesson.top_down,
                ONCE,
                "a value for each of those positions, and the stack",
            ),
            run(
                Approach::BottomUp,
                bottom_up,
                &lesson.bottom_up,
                ONCE,
                "a value for each position",
            ),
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

impl Subtree {
    fn add(&mut self, child: Self) {
        self.calls = self.calls.saturating_add(child.calls);
        self.height = self.height.max(child.height);
    }
}

/// A watched run of top-down.
///
/// Plain recursion makes the same calls, but repeats a position's whole subtree where top-down has
/// a cache hit. So adding up subtrees counts it exactly, however long it would take to run.
pub(super) struct Search<P> {
    /// Its steps, as long as they are few enough for a [`Graph`].
    steps: MeteredVec<(Call, P)>,
    positions: u64,
    hits: u64,
    depth: u64,
    /// What each open call has asked for so far.
    open: MeteredVec<Subtree>,
    roots: Subtree,
    subtrees: MeteredMap<P, Subtree>,
    owned: Lease,
    /// Set when the solver begins again, which it does at a repeat.
    is_over: bool,
}

impl<P: Clone + Eq + std::hash::Hash> Search<P> {
    /// Also returns the counts of plain recursion and of top-down.
    pub(super) fn run<G: Game<Position = P>>(
        game: &G,
        roots: &[P],
        goal: Goal,
        budget: &Budget,
    ) -> Result<(Self, [Counts; 2])> {
        let mut search = Self {
            steps: MeteredVec::new(budget),
            positions: 0,
            hits: 0,
            depth: 0,
            open: MeteredVec::new(budget),
            roots: Subtree::default(),
            subtrees: MeteredMap::new(budget),
            owned: Lease::empty(budget),
            is_over: false,
        };
        let solved = Solved::on_demand(game, Order::TopDown, goal, budget)?;
        solved.watch_all(roots, &mut |step| search.see(game, step))?;
        if search.is_over && !solved.repeats() {
            // A move split, and only nim-values add.
            return Self::run(game, roots, Goal::NimValue, budget);
        }
        let counts = search.counts();
        Ok((search, counts))
    }

    pub(super) fn met_repeat(&self) -> bool {
        self.is_over
    }

    /// Frees all but the steps, and the lease on what their positions own.
    pub(super) fn into_steps(self) -> (MeteredVec<(Call, P)>, Lease) {
        (self.steps, self.owned)
    }

    fn see<G: Game<Position = P>>(&mut self, game: &G, step: Step<'_, P>) -> Result<()> {
        let (call, position) = match step {
            Step::Enter(position) if !self.is_over => (Call::Enter, position),
            Step::Hit(position) if !self.is_over => (Call::Hit, position),
            Step::Solve(position) if !self.is_over => (Call::Solve, position),
            _ => {
                self.is_over = true;
                return Ok(());
            }
        };
        if self.steps.len() <= Graph::MOST_STEPS {
            self.owned.grow(game.owned_bytes(position))?;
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
                self.owned.grow(game.owned_bytes(position))?;
                self.subtrees.insert(position.clone(), subtree)?;
                subtree
            }
        };
        self.open.last_mut().unwrap_or(&mut self.roots).add(finished);
        Ok(())
    }

    fn counts(&self) -> [Counts; 2] {
        let top_down = Counts {
            basis: if self.is_over { Basis::StoppedAtRepeat } else { Basis::Measured },
            positions: Some(self.positions),
            calls: Some((self.positions + self.hits).into()),
            more_calls: false,
            cache_hits: Some(self.hits),
            depth: Some(self.depth),
        };
        let plain = match self.is_over {
            true => Counts { basis: Basis::NeverEnds, ..Counts::default() },
            false => Counts {
                basis: Basis::Computed,
                calls: Some(self.roots.calls),
                more_calls: self.roots.calls == u128::MAX,
                cache_hits: Some(0),
                depth: Some(self.roots.height),
                ..top_down
            },
        };
        [plain, top_down]
    }
}

/// A watched run of bottom-up.
pub(super) struct Filling<'g, G: Game> {
    pub(super) solved: Solved<'g, G>,
    /// The positions as they were solved, as long as they are few enough for a [`Graph`].
    pub(super) order: MeteredVec<G::Position>,
    pub(super) counts: Counts,
    _owned: Lease,
}

impl<'g, G: Game> Filling<'g, G> {
    pub(super) fn run(
        game: &'g G,
        roots: &[G::Position],
        goal: Goal,
        budget: &Budget,
    ) -> Result<Self> {
        let (mut order, mut owned) = (MeteredVec::new(budget), Lease::empty(budget));
        let mut positions = 0;
        let solved = Solved::on_demand(game, Order::BottomUp, goal, budget)?;
        solved.watch_all(roots, &mut |step| {
            let Step::Solve(position) = step else {
                positions = 0;
                order.truncate(0);
                return Ok(());
            };
            positions += 1;
            if order.len() > Graph::MOST_POSITIONS {
                return Ok(());
            }
            owned.grow(game.owned_bytes(position))?;
            order.push(position.clone())
        })?;
        let counts = Counts {
            basis: Basis::Measured,
            positions: Some(positions),
            calls: Some(0),
            more_calls: false,
            cache_hits: Some(0),
            depth: Some(0),
        };
        Ok(Self { solved, order, counts, _owned: owned })
    }
}
