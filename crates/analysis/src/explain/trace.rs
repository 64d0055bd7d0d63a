//! Running both general solvers on a position, as far as that is quick.

use turnwise_core::budget::MeteredVec;
use turnwise_core::show::Lesson;
use turnwise_core::solve::{Order, Step};
use turnwise_core::{Error, ErrorKind, Result, words};

use super::Graph;
use super::runs::{Counts, TopDownRun};
use crate::{AnyPosition, Solver};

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
    pub(super) fn of(solver: &Solver<'_>, purpose: Purpose) -> Result<Self> {
        let plain = solver.without_shortcuts(Order::BottomUp)?;
        if plain.backend().root_count() == 0 && purpose != Purpose::Summary {
            return Err(Error::input("there is no heap to draw; give at least one"));
        }
        let (lesson, is_sum) = (plain.lesson(), plain.backend().root_count() != 1);
        let mut trace =
            Self { lesson, is_sum, repeats: false, counts: Default::default(), graph: None };
        let Err(error) = trace.run(&plain, purpose) else { return Ok(trace) };
        match error.kind() {
            ErrorKind::Limit | ErrorKind::Memory if purpose != Purpose::Page => Ok(trace),
            ErrorKind::Limit => Err(too_large_for_a_page()),
            _ => Err(error),
        }
    }

    /// Fills in all that it can before it meets a limit. Each stage is larger than the one before.
    fn run(&mut self, plain: &Solver<'_>, purpose: Purpose) -> Result<()> {
        let top_down = TopDownRun::watch(plain, MOST_MOVES)?;
        self.counts[..2].copy_from_slice(&top_down.counts());
        self.repeats = top_down.met_repeat;
        let steps = top_down.into_steps();
        let order = self.watch_bottom_up(plain)?;
        self.graph = Some(Graph::of(plain, &order, &steps, purpose)?);
        Ok(())
    }

    /// The positions as they were solved, as long as they are few enough for a [`Graph`].
    fn watch_bottom_up(&mut self, plain: &Solver<'_>) -> Result<MeteredVec<AnyPosition>> {
        let (mut order, mut solved, mut met_repeat) = (MeteredVec::new(plain.budget()), 0, false);
        plain.backend().watch(Order::BottomUp, MOST_MOVES, &mut |step| {
            solved += u64::from(matches!(step, Step::Solve(_)));
            match step {
                Step::Restart { at_repeat } => {
                    order.truncate(0);
                    (solved, met_repeat) = (0, at_repeat);
                }
                Step::Solve(at) if order.len() <= Graph::MOST_POSITIONS => {
                    order.push(at.clone())?
                }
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
