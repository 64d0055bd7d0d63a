//! An explanation as one web page that needs nothing else.
//!
//! The template holds what never changes, escaped. The scripts draw the rest from [`data`], and
//! only ever set text.

mod data;

use minijinja::{Environment, Value, context};

use super::Verdict;
use super::explain::{Listing, Section, on_repeats};
use crate::analysis::Subject;
use crate::analysis::explain::{Explanation, Graph};
use crate::{Budget, Error, ErrorKind, Result};

/// Each comes after those that it imports.
const SCRIPTS: [&str; 8] = [
    include_str!("dom.js"),
    include_str!("figures.js"),
    include_str!("table.js"),
    include_str!("tree.js"),
    include_str!("steps.js"),
    include_str!("match.js"),
    include_str!("board.js"),
    include_str!("main.js"),
];

/// On its way into the page, the graph takes up about this many times its own room.
const COPIES: u64 = 8;

pub(crate) fn page(
    explanation: &Explanation,
    graph: &Graph,
    subject: &Subject<'_>,
    given: &str,
    budget: &Budget,
) -> Result<String> {
    let _held = budget.lease(graph.bytes * COPIES)?;
    // Inside a script element, only `<` can start anything but text.
    let data = data::json(explanation, graph, subject).map_err(unwritable)?.replace('<', "\\u003c");
    // The scripts are modules, for the linters' sake. Joined into one, they need no imports.
    let script = SCRIPTS.iter().flat_map(|script| script.lines());
    let script: Vec<&str> = script.filter(|line| !line.starts_with("import ")).collect();
    let answer = explanation.answer.to_string();
    let verdict = Verdict { winner: explanation.answer.winner, scores: explanation.answer.scores };
    let [sum, methods, strategies] =
        Section::all(explanation).map(|one| Vec::from_iter(one.map(section)));
    let values = context! {
        game => subject.name,
        given => given.trim(),
        verdict => verdict.to_string(),
        advice => answer.lines().nth(1).unwrap_or_default(),
        subproblem => explanation.subproblem.as_str(),
        recurrence => explanation.recurrence.clone(),
        repeats => on_repeats(explanation).unwrap_or_default(),
        sum => sum,
        comparisons => [methods, strategies].concat(),
        style => Value::from_safe_string(format!("<style>\n{}</style>", include_str!("page.css"))),
        scripts => Value::from_safe_string(format!(
            "<script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{}\n</script>",
            script.join("\n")
        )),
    };
    let template = include_str!("page.html");
    Environment::new().render_named_str("page.html", template, values).map_err(unwritable)
}

fn section(Section { heading, listing: Listing { headings, rows }, paragraphs }: Section) -> Value {
    context! { heading => heading, headings => headings.to_vec(), rows => rows, paragraphs => paragraphs }
}

fn unwritable(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the page: {cause}")).with_source(cause)
}
