//! Works out from the opening of the input whether it is a list, a table or a row, and where it starts.

use crate::code::{self, List, ends_example};
use crate::header::Context;
use crate::number::{Number, is_currency};
use crate::table::{Plan, is_named};
use crate::text::{Line, content, line_ends, lines};
use crate::{NOT_TEXT, Request, Result, quoted, row, titles};

/// How many lines are enough to judge by.
pub(crate) const SAMPLE: usize = 500;

pub(crate) enum Layout {
    Row(Start),
    Table(Plan),
}

/// Where the numbers of a row or a list start, and what came before them.
#[derive(Default)]
pub(crate) struct Start {
    pub offset: usize,
    pub line: u64,
    pub list: Option<List>,
    /// A number above the list, and its line.
    pub count: Option<(Number, u64)>,
    pub context: Context,
    pub notes: Vec<String>,
}

impl Start {
    pub fn at(offset: usize, line: u64, context: Context) -> Self {
        Self { offset, line, context, ..Self::default() }
    }

    /// Whether the numbers stand below the heading of a spreadsheet's column.
    pub fn is_column(&self) -> bool {
        self.context == Context::Value && self.list.is_none()
    }

    /// Enough lines of the numbers to judge them by, without comments or what follows them.
    pub fn first_lines<'a>(&self, text: &'a str) -> Vec<Line<'a>> {
        let (text, closer) = (&text[self.offset..], self.list.as_ref().map(|list| list.closer));
        let text = &text[..closer.and_then(|closer| text.find(closer)).unwrap_or(text.len())];
        let lines = content(text, self.line).take_while(|line| !ends_example(line.text));
        let outside_comments = |line: Line<'a>| {
            let pieces = line.text.split('*').enumerate();
            let outside = pieces.filter(|(place, piece)| *place == 0 || piece.starts_with('/'));
            outside.map(move |(_, piece)| Line { text: piece.trim_matches('/'), ..line })
        };
        let pieces = lines.flat_map(outside_comments).filter(|line| !line.text.trim().is_empty());
        pieces.take(SAMPLE).collect()
    }
}

/// `raw` is the opening and `text` its normalized form, to which a [`Start`] points.
pub(crate) fn find(raw: &str, text: &str, request: Request) -> Result<Layout> {
    let (first_line, name) = (request.line, request.format.column.as_deref());
    check_is_text(text, first_line)?;
    let may_be_list = name.is_none() && text.contains(['[', '(', '{']);
    if may_be_list && let Some(start) = code::find_list(text, first_line)? {
        return Ok(Layout::Row(start));
    }
    let (titles, body) = titles::split(text, first_line);
    let heading = body.and(titles.last()).map(|title| title.text.trim_matches([' ', '"']));
    let name = name.filter(|name| !heading.is_some_and(|heading| is_named(heading, name)));
    let indented = body.is_some_and(|line| line.text.starts_with([',', ';']));
    let may_be_table = name.is_some() || !titles.is_empty() || indented || text.starts_with("#,");
    if may_be_table && let Some(plan) = Plan::find(raw, first_line, name)? {
        return Ok(Layout::Table(plan));
    }
    let Some(last) = titles.last() else {
        return Ok(Layout::Row(Start::at(0, first_line, Context::Bare)));
    };
    if body.is_none() && !text.contains(char::is_numeric) {
        let cure = "give a position such as 1 5 2";
        refuse!(last.number, "there are no numbers, only {}; {cure}", quoted(last.text));
    }
    below_heading(titles::start_below(text, &titles, body), last.text, text)
}

/// Numbers below a heading may be a spreadsheet's one column, with a whole cell on each line.
fn below_heading(mut start: Start, heading: &str, text: &str) -> Result<Layout> {
    let sample = start.first_lines(text);
    if let Some(decimal) = row::decimal_comma(&sample) {
        if start.is_column() && sample.len() > 1 {
            let reason = "since one heading stands above them";
            note!(start.notes, start.line, "took the commas as marking decimals, {reason}");
            return Plan::single_column(start, decimal).map(Layout::Table);
        }
        // Below several words, such as `Price in euros` or `Two per line`, either may be meant.
        let is_input = start.context == Context::Labelled || titles::introduces_input(heading);
        if !is_input && !decimal.text.contains(is_currency) {
            return Err(row::ambiguity(decimal.text.trim(), decimal.number));
        }
    }
    let end = sample.last().filter(|_| start.is_column()).map_or(0, |last| last.number);
    let mut rows = lines(&text[start.offset..], start.line).take_while(|row| row.number < end);
    if let Some(gap) = rows.find(|row| matches!(row.text.trim(), "" | "\"\"")) {
        let cure = "if a value is missing there, fill it in";
        note!(start.notes, gap.number, "skipped an empty row in the column; {cure}");
    }
    Ok(Layout::Row(start))
}

fn check_is_text(text: &str, first_line: u64) -> Result<()> {
    let Some(at) = memchr::memchr2(0, 0x1b, text.as_bytes()) else { return Ok(()) };
    let cause = match text.as_bytes()[at] {
        0 => NOT_TEXT,
        _ => "there are a terminal's colour codes here; write the input without colour",
    };
    refuse!(first_line + line_ends(&text[..at]), "{cause}")
}
