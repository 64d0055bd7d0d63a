//! Why a position has its value: the recurrence, and the general solvers' own runs of it.
//!
//! The runs are rationed, so a position that only a shortcut can solve still gets its summary.

mod graph;
mod lesson;
mod ration;
mod runs;
mod strategies;
mod study;
mod table;
mod working;

use serde::Serialize;

pub(crate) use graph::{Graph, Node};
pub(crate) use runs::{Approach, Basis, Call, Run};
pub(crate) use strategies::Strategy;
pub(crate) use study::{Detail, Findings};
pub(crate) use table::{Entry, Table};
pub(crate) use working::Working;

use super::{Answer, Subject, Wanted};
use crate::Result;
use crate::show::Show;
use crate::solve::Solution;

/// The most heaps of a sum whose values are listed.
const MOST_PARTS: usize = 12;
/// The most heaps of a sum at which the recurrence is worked.
const MOST_WORKINGS: usize = 3;

/// The answer for one position, with the dynamic program that gives it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Who wins, by how much, and with which first moves.
    #[serde(flatten)]
    pub answer: Answer,
    /// What one entry of the table means.
    pub subproblem: String,
    /// The recurrence and its base cases, a line each.
    pub recurrence: Vec<String>,
    /// Whether a position can come round again.
    pub(crate) repeats: bool,
    /// The recurrence at the start; in a sum, at its first few heaps.
    pub(crate) worked: Vec<Working>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sum: Option<Addition>,
    /// None, if it is too large to keep.
    pub(crate) table: Option<Table>,
    /// Plain recursion, top-down and bottom-up.
    pub(crate) methods: [Run; 3],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) strategies: Vec<Strategy>,
}

/// Several heaps, and the XOR of their nim-values.
#[derive(Debug, Serialize)]
pub(crate) struct Addition {
    /// Those that have a move.
    pub(crate) parts: Vec<Part>,
    pub(crate) more_parts: bool,
    pub(crate) xor: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) nim_value: u64,
}

impl Explanation {
    /// `solution` comes from the fastest method, and fills in what the findings could not reach.
    pub(crate) fn of<G: Show>(
        solution: &dyn Solution<G>,
        subject: &Subject<'_>,
        findings: &Findings,
    ) -> Result<Self> {
        let (game, start) = (solution.game(), solution.game().start());
        let answer = Answer::of(solution, subject, Wanted::BestMoves)?;
        let value = solution.value(&start)?;
        let lesson = lesson::or_general(findings.lesson.clone(), value);
        let name = |arguments: &str| lesson::name(&lesson, arguments);
        let sum = match value.nim_value().filter(|_| findings.is_sum) {
            Some(xor) => {
                let part = |index| solution.part(&start, index).transpose();
                let parts = (0..MOST_PARTS).map_while(part).map(|part| {
                    part.map(|(text, nim_value)| Part { name: name(&text), nim_value })
                });
                let parts = parts.collect::<Result<_>>()?;
                Some(Addition { parts, more_parts: part(MOST_PARTS).is_some(), xor })
            }
            None => None,
        };
        let worked = match &findings.graph {
            Some(graph) => {
                let roots = graph.distinct_roots().take(MOST_WORKINGS);
                roots.map(|root| root.working.abridged(!findings.is_sum)).collect()
            }
            None if findings.is_sum => Vec::new(),
            None => {
                let name = |position: &G::Position| name(&game.position_text(position));
                vec![Working::of(solution, &start, subject.unit, &name, Working::SHOWN)?]
            }
        };
        Ok(Self {
            answer,
            repeats: findings.repeats,
            worked,
            sum,
            table: findings.graph.as_ref().map(|graph| Table::of(graph, subject.unit)),
            methods: Run::all(&findings.counts, &lesson),
            strategies: Strategy::all(solution, subject)?,
            subproblem: lesson.subproblem,
            recurrence: lesson.recurrence,
        })
    }
}
