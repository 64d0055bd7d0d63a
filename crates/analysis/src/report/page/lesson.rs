//! An explanation as JSON for the scripts. `Lesson` in `data.d.ts` is its type.

use serde_json::{Value as Json, json};
use turnwise_core::Result;
use turnwise_core::budget::Lease;

use super::graph;
use crate::explain::{Explanation, Graph, Purpose};
use crate::report::Headline;
use crate::report::explain::{Section, from_margin_to_totals, on_repeats};
use crate::{GameInfo, Solver};

/// On its way into a page, the graph takes up about this many times its own room.
const COPIES: u64 = 8;

/// The lesson for the playground, and its graph if the game is small enough to have one.
pub fn lesson(solver: &Solver<'_>) -> Result<(Json, Option<Graph>)> {
    let (explanation, graph) = Explanation::of(solver, Purpose::PageIfSmall)?;
    let _held = lease(solver, graph.as_ref())?;
    Ok((json(&explanation, graph.as_ref(), &solver.info), graph))
}

/// Room for the JSON and its text.
pub(super) fn lease(solver: &Solver<'_>, graph: Option<&Graph>) -> Result<Lease> {
    solver.budget().lease(graph.map_or(0, |graph| graph.bytes * COPIES))
}

pub(super) fn json(explanation: &Explanation, graph: Option<&Graph>, info: &GameInfo) -> Json {
    let [sum, methods, strategies] = Section::all(explanation);
    let formula = explanation.formula.as_ref().map(ToString::to_string);
    let mut lesson = json!({
        "verdict": Headline::of(&explanation.answer).to_string(),
        "rules": explanation.rules,
        "subproblem": explanation.subproblem,
        "recurrence": explanation.recurrence,
        "names": explanation.names,
        "onRepeats": on_repeats(explanation),
        "worked": explanation.worked,
        "totals": from_margin_to_totals(&explanation.answer),
        "sum": sum,
        "formula": formula.map(|text| Vec::from_iter(text.lines().map(String::from))),
        "comparisons": Vec::from_iter([methods, strategies].into_iter().flatten()),
    });
    lesson["graph"] = graph.map(|graph| graph::json(explanation, graph, info)).into();
    lesson
}
