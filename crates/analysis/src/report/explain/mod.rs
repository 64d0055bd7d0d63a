//! An explanation as text for a terminal.

mod sections;
mod table;

use std::fmt::{self, Display, Formatter};

use comfy_table::{CellAlignment, presets};

pub(super) use sections::{Section, from_margin_to_totals, on_repeats};

use turnwise_core::words::printable;

use crate::explain::{Explanation, Working};

/// Sentences are wrapped to this width, and tables kept near it.
const WIDTH: usize = 96;
const INDENT: &str = "  ";

/// Plain text: the answer, then a section for each part of the reasoning.
impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let plain = &str::to_owned;
        Styled { explanation: self, echo: "", heading: plain, marked: plain }.fmt(f)
    }
}

/// The same text, with a terminal's own styles.
pub struct Styled<'a> {
    pub explanation: &'a Explanation,
    /// What was read, if that is to follow the answer.
    pub echo: &'a str,
    pub heading: &'a dyn Fn(&str) -> String,
    /// For the best line, which is marked in the text as well.
    pub marked: &'a dyn Fn(&str) -> String,
}

impl Display for Styled<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let explanation = self.explanation;
        write!(f, "{}", explanation.answer)?;
        if !self.echo.is_empty() {
            write!(f, "\n{}", self.echo)?;
        }
        let mut write = |heading: &str, blocks: Vec<Vec<String>>| {
            write!(f, "\n\n{}", (self.heading)(heading))?;
            let blocks: Vec<_> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
            blocks.join(&String::new()).iter().try_for_each(|line| match line.trim_end() {
                "" => f.write_str("\n"),
                line => write!(f, "\n{INDENT}{line}"),
            })
        };
        if !explanation.rules.is_empty() {
            write("The rules", vec![wrapped(&explanation.rules)])?;
        }
        write("The subproblem", vec![wrapped(&explanation.subproblem)])?;
        let recurrence = explanation.recurrence.iter().flat_map(|line| formula(line)).collect();
        let repeats = on_repeats(explanation).map(wrapped).unwrap_or_default();
        let names = explanation.names.iter().flat_map(|line| formula(line)).collect();
        write("The recurrence", vec![recurrence, names, repeats])?;
        if !explanation.worked.is_empty() {
            write("At this position", explanation.worked.iter().map(worked).collect())?;
        }
        if let Some([sentence, first, second]) = from_margin_to_totals(&explanation.answer) {
            write("From the margin to the totals", vec![wrapped(&sentence), vec![first, second]])?;
        }
        let [sum, methods, strategies] = Section::all(explanation);
        if let Some(sum) = sum {
            write(sum.heading, blocks(&sum))?;
        }
        write("The table", table::blocks(explanation.table.as_ref(), self.marked))?;
        if let Some(formula) = &explanation.formula {
            let lines = formula.to_string().lines().flat_map(self::formula).collect();
            write("The formula", vec![lines])?;
        }
        let mut rest = [methods, strategies].into_iter().flatten();
        rest.try_for_each(|section| write(section.heading, blocks(&section)))
    }
}

fn worked(working: &Working) -> Vec<String> {
    let rows = working.moves.iter().map(|worked| {
        let mark = if worked.best { "← best" } else { "" };
        let arithmetic = format!("= {}", worked.arithmetic);
        vec![worked.text.clone(), worked.term.clone(), arithmetic, mark.into()]
    });
    let mut lines = columns(rows, |_| false);
    lines.extend(working.more_moves.then(|| "… and more moves".into()));
    lines.extend(formula(&working.conclusion));
    lines
}

fn blocks(Section { listing, paragraphs, .. }: &Section) -> Vec<Vec<String>> {
    let headings = listing.headings.iter().map(|&heading| heading.into()).collect();
    let listing = columns([headings].into_iter().chain(listing.rows.clone()), |column| column > 0);
    [listing].into_iter().chain(paragraphs.iter().map(|text| wrapped(text))).collect()
}

/// Lines the rows up, with numbers to the right.
fn columns(rows: impl Iterator<Item = Vec<String>>, is_numeric: fn(usize) -> bool) -> Vec<String> {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING);
    table.add_rows(rows.map(|row| row.into_iter().map(|cell| printable(&cell))));
    for (place, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if place == 0 { 0 } else { 2 }, 0));
        if is_numeric(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    if table.is_empty() { Vec::new() } else { table.lines().collect() }
}

fn wrapped(text: &str) -> Vec<String> {
    wrap(text, "")
}

/// What runs over is set in, so that it does not read as a case of its own.
fn formula(text: &str) -> Vec<String> {
    wrap(text, "      ")
}

fn wrap(text: &str, hanging: &str) -> Vec<String> {
    let layout = textwrap::Options::new(WIDTH - INDENT.len())
        .subsequent_indent(hanging)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&printable(text), layout).into_iter().map(String::from).collect()
}
