//! An explanation as one web page that needs nothing else.
//!
//! Rust writes what is known as JSON: the `lesson`, the `graph` of positions, and their `figures`
//! with the `spots` at which each move is clicked. The scripts draw that, and only ever set text. The
//! playground is given the same JSON, and draws it with the same scripts and style.

mod figures;
mod graph;
mod lesson;
mod spots;

pub use {figures::FigureWriter, lesson::lesson, spots::spots};

use turnwise_core::Result;

use super::{Headline, escaped};
use crate::Solver;
use crate::explain::{Explanation, Purpose};

/// Each comes after those that it imports.
const SCRIPTS: [&str; 11] = [
    include_str!("dom.js"),
    include_str!("figures.js"),
    include_str!("table.js"),
    include_str!("tree.js"),
    include_str!("working.js"),
    include_str!("steps.js"),
    include_str!("lesson.js"),
    include_str!("match.js"),
    include_str!("spots.js"),
    include_str!("board.js"),
    include_str!("main.js"),
];

/// The [explanation](fn@crate::explain) as a web page that works offline, with a table to
/// step through and a board to play on.
///
/// # Errors
///
/// A game of more than 6,000 positions or 30,000 moves is refused as a limit.
pub fn page(solver: &Solver<'_>) -> Result<String> {
    let (explanation, graph) = Explanation::of(solver, Purpose::Page)?;
    let _held = lesson::lease(solver, graph.as_ref())?;
    let data = lesson::json(&explanation, graph.as_ref(), &solver.info);
    // Inside a script element, only `<` can start anything but text.
    let data = data.to_string().replace('<', "\\u003c");
    // The scripts are modules, for the linters' sake. Joined into one, they need no imports.
    let script = SCRIPTS.iter().flat_map(|script| script.lines());
    let script: Vec<&str> = script.filter(|line| !line.starts_with("import ")).collect();
    let given = solver.info.given.clone() + if solver.options.misere { " (misère)" } else { "" };
    let answer = &explanation.answer;
    let slot = |name: &str| match name {
        "game" => escaped(solver.name()),
        "given" => escaped(given.trim()),
        "verdict" => escaped(&Headline::of(answer).to_string()),
        "advice" => escaped(answer.to_string().lines().nth(1).unwrap_or_default()),
        "text" => Vec::from_iter(explanation.to_string().lines().map(escaped)).join("\n"),
        "style" => format!("<style>\n{}</style>", include_str!("page.css")),
        "scripts" => format!(
            "<script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{}\n</script>",
            script.join("\n")
        ),
        _ => unreachable!("the template has no slot called {name}"),
    };
    let fill = |piece: &str| match piece.split_once("}}") {
        Some((name, rest)) => slot(name.trim()) + rest,
        None => piece.into(),
    };
    Ok(include_str!("page.html").split("{{").map(fill).collect())
}
