//! Running both general solvers on a position, as far as that is quick.

use turnwise_core::show::Lesson;
use turnwise_core::solve::Order;
use turnwise_core::{Error, ErrorKind, Result, words};

use super::Graph;
use super::runs::{BottomUpRun, Counts, TopDownRun};
use crate::Solver;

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
pub(crate) struct Trace {
    pub(super) lesson: Option<Lesson>,
    pub(super) is_sum: bool,
    pub(super) repeats: bool,
    pub(super) counts: [Counts; 3],
    /// None, if it is too large to keep.
    pub(crate) graph: Option<Graph>,
}

impl Trace {
    pub(crate) fn of(solver: &Solver<'_>, purpose: Purpose) -> Result<Self> {
        let plain = solver.without_shortcuts(Order::BottomUp)?;
        if plain.backend().root_count() == 0 && purpose != Purpose::Summary {
            return Err(Error::input("there is no heap to draw; give at least one"));
        }
        let (lesson, is_sum) = (plain.lesson(), plain.backend().root_count() != 1);
        let mut trace =
            Self { lesson, is_sum, repeats: false, counts: Default::default(), graph: None };
        match trace.run(&plain, purpose).map_err(|error| (error.kind(), purpose, error)) {
            Err((ErrorKind::Limit, Purpose::Page, _)) => Err(too_large_for_a_page()),
            Err((_, Purpose::Page, error)) => Err(error),
            Ok(()) | Err((ErrorKind::Limit | ErrorKind::Memory, ..)) => Ok(trace),
            Err((.., error)) => Err(error),
        }
    }

    /// Fills in all that it can before it meets a limit. Each stage is larger than the one before.
    fn run(&mut self, plain: &Solver<'_>, purpose: Purpose) -> Result<()> {
        let top_down = TopDownRun::watch(plain, MOST_MOVES)?;
        self.counts[..2].copy_from_slice(&top_down.counts());
        self.repeats = top_down.met_repeat;
        let steps = top_down.into_steps();
        let bottom_up = BottomUpRun::watch(plain, MOST_MOVES)?;
        self.counts[2] = bottom_up.counts;
        self.repeats |= bottom_up.met_repeat;
        self.graph = Some(Graph::of(plain, &bottom_up.order, &steps, purpose)?);
        Ok(())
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
