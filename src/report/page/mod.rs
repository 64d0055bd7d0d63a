//! An explanation as one web page that needs nothing else.
//!
//! The template's `{{slots}}` take what never changes, escaped. The scripts draw the rest from [`data`], and
//! only ever set text.

mod data;

use super::explain::{Listing, Section, on_repeats};
use super::{Headline, escaped};
use crate::analysis::explain::{Explanation, Purpose, Trace};
use crate::{Error, ErrorKind, Result, Solver};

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

/// The [explanation](fn@crate::analysis::explain) as a web page that works offline, with a table to
/// step through and a board to play on.
///
/// # Errors
///
/// A game of more than 6,000 positions or 30,000 moves is refused as a limit.
pub fn page(solver: &Solver<'_>) -> Result<String> {
    let trace = Trace::of(solver, Purpose::Page)?;
    let (explanation, graph) = (Explanation::of(solver, &trace)?, trace.whole_graph()?);
    let _held = solver.budget().lease(graph.bytes * COPIES)?;
    // Inside a script element, only `<` can start anything but text.
    let data = data::json(&explanation, graph, &solver.info).map_err(unwritable)?;
    let data = data.replace('<', "\\u003c");
    // The scripts are modules, for the linters' sake. Joined into one, they need no imports.
    let script = SCRIPTS.iter().flat_map(|script| script.lines());
    let script: Vec<&str> = script.filter(|line| !line.starts_with("import ")).collect();
    let given = solver.info.given.clone() + if solver.options.misere { " (misère)" } else { "" };
    let Explanation { answer, subproblem, recurrence, .. } = &explanation;
    let [sum, methods, strategies] =
        Section::all(&explanation).map(|one| one.map(section).unwrap_or_default());
    let formula = explanation.formula.as_ref().map_or(String::new(), |formula| {
        let paragraphs = elements("p", "", formula.to_string().lines());
        format!("<section class=\"card\">\n<h2>The formula</h2>\n{paragraphs}\n</section>\n")
    });
    let slot = |name: &str| match name {
        "game" => escaped(solver.name()),
        "given" => escaped(given.trim()),
        "given line" if given.is_empty() => String::new(),
        "given line" => format!("<p class=\"game\">Given: {}</p>", escaped(given.trim())),
        "verdict" => escaped(
            &Headline { winner: answer.winner, scores: answer.scores, total: answer.total }
                .to_string(),
        ),
        "advice" => escaped(answer.to_string().lines().nth(1).unwrap_or_default()),
        "subproblem" => escaped(subproblem),
        "recurrence" => elements("code", "", recurrence),
        "repeats" => elements("p", "", on_repeats(&explanation)),
        "sum" => sum.clone(),
        "comparisons" => format!("{formula}{methods}{strategies}"),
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

fn section(
    Section { heading, listing: Listing { headings, rows }, paragraphs }: Section,
) -> String {
    let row = |row: &Vec<String>| {
        let (name, figures) =
            (elements("th", " scope=\"row\"", &row[..1]), elements("td", "", &row[1..]));
        format!("<tr>{name}{figures}</tr>\n")
    };
    format!(
        "<section class=\"card\">\n<h2>{heading}</h2>\n\
         <div class=\"scroll\" tabindex=\"0\" role=\"group\" aria-label=\"{heading}\">\n\
         <table class=\"listing\"><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table>\n\
         </div>\n{}\n</section>\n",
        elements("th", " scope=\"col\"", headings),
        rows.iter().map(row).collect::<String>(),
        elements("p", "", paragraphs),
    )
}

/// An element for each of the texts.
fn elements(tag: &str, attributes: &str, texts: impl IntoIterator<Item: AsRef<str>>) -> String {
    let element = |text: &str| format!("<{tag}{attributes}>{}</{tag}>", escaped(text));
    texts.into_iter().map(|text| element(text.as_ref())).collect()
}

fn unwritable(cause: serde_json::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write the page: {cause}")).with_source(cause)
}
