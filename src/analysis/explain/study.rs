//! Running both solvers on a position, as far as that is quick.

use super::Graph;
use super::ration::{Rationed, spent};
use super::runs::{Counts, Filling, Search};
use crate::show::{Lesson, Show};
use crate::solve::Goal;
use crate::{Budget, Error, ErrorKind, Result, Unit, words};

/// The moves that a run may cover: enough for a thousand coins.
const RATION: u64 = 1 << 20;

/// How much is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Whatever can be had quickly.
    Summary,
    /// The whole graph with its drawings, or else a refusal.
    Page,
}

/// What the general solvers' runs showed.
pub(crate) struct Findings {
    pub(super) lesson: Option<Lesson>,
    pub(super) is_sum: bool,
    pub(super) repeats: bool,
    pub(super) counts: [Counts; 3],
    pub(super) graph: Option<Graph>,
}

impl Findings {
    pub(crate) fn of<G: Show>(
        game: &G,
        parts: &[G::Position],
        goal: Goal,
        detail: Detail,
        unit: Unit,
        budget: &Budget,
    ) -> Result<Self> {
        if parts.is_empty() && detail == Detail::Page {
            return Err(Error::input("there is no heap to draw; give at least one"));
        }
        let mut findings = Self {
            lesson: game.lesson(),
            is_sum: parts.len() != 1,
            repeats: false,
            counts: Default::default(),
            graph: None,
        };
        let outcome = findings.run(game, parts, goal, detail, unit, budget);
        match outcome {
            Err(error) if detail == Detail::Page && error.kind() == ErrorKind::Limit => {
                Err(too_large_for_a_page())
            }
            Err(error) if detail == Detail::Page || !is_too_large(&error) => Err(error),
            _ => Ok(findings),
        }
    }

    pub(crate) fn whole_graph(&self) -> Result<&Graph> {
        self.graph.as_ref().ok_or_else(too_large_for_a_page)
    }

    /// Fills in all that it can before it meets a limit. Each stage is larger than the one before.
    fn run<G: Show>(
        &mut self,
        game: &G,
        parts: &[G::Position],
        goal: Goal,
        detail: Detail,
        unit: Unit,
        budget: &Budget,
    ) -> Result<()> {
        // Where the positions are numbered, a huge one shows before a single slow move is listed.
        let top = parts.iter().filter_map(|part| game.index(part)).max();
        if top.is_some_and(|top| top as u64 > RATION && game.position_at(top).is_some()) {
            return Err(spent());
        }
        // A search for nim-values lists each position's moves twice.
        let rationed =
            Rationed::new(game, if goal == Goal::NimValue { 2 * RATION } else { RATION });
        let (search, [plain, top_down]) = Search::run(&rationed, parts, goal, budget)?;
        self.counts = [plain, top_down, Counts::default()];
        self.repeats = search.met_repeat();
        let (steps, _owned) = search.into_steps();
        // Bottom-up lists them to find the positions, to order them and to solve them.
        rationed.refill(3 * RATION);
        let filling = Filling::run(&rationed, parts, goal, budget)?;
        self.counts[2] = filling.counts;
        self.repeats |= filling.solved.repeats();
        // The graph has limits of its own.
        rationed.refill(u64::MAX);
        self.graph = Some(Graph::of(game, parts, &filling, &steps, detail, unit)?);
        Ok(())
    }
}

fn is_too_large(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Limit | ErrorKind::Memory)
}

fn too_large_for_a_page() -> Error {
    Error::limit(format!(
        "a page holds at most {} positions, {} moves and {} of their text and drawings, and this \
         game has more; give a smaller position, or ask for the text, which gives a summary",
        words::grouped(Graph::MOST_POSITIONS as u64),
        words::grouped(Graph::MOST_MOVES as u64),
        words::bytes(Graph::MOST_BYTES),
    ))
}
