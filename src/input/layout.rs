//! Works out from the opening of the input whether it is a list, a table or a row, and where it starts.

use super::header::Context;
use super::number::{self, Number, is_number};
use super::table::Plan;
use super::text::{Line, is_blank, line_ends, lines, quoted, refusal, remark, words};
use super::{Format, code, grid};
use crate::Result;

/// The most lines of titles that may stand above the numbers.
const MOST_TITLES: usize = 20;

pub(super) enum Layout {
    Row(Start),
    Table(Plan),
}

/// Where the numbers of a row or a list start, and what came before them.
#[derive(Default)]
pub(super) struct Start {
    pub offset: usize,
    pub line: u64,
    /// The bracket that ends a list.
    pub closer: Option<char>,
    /// Whether the list is source code, where a leading zero may mean octal.
    pub in_code: bool,
    /// A number above the list, and its line.
    pub count: Option<(Number, u64)>,
    pub context: Context,
    pub notes: Vec<String>,
}

/// `raw` is the opening and `text` its tidied form, to which a [`Start`] points.
pub(super) fn find(raw: &str, text: &str, first_line: u64, format: &Format) -> Result<Layout> {
    check_is_text(text, first_line)?;
    if format.column.is_none()
        && text.contains(['[', '(', '{'])
        && let Some(mut start) = code::find_list(text, first_line)?
    {
        let inside = text[start.offset..].split([']', ')', '}', '\n', '\r']).next().unwrap_or("");
        start.notes.extend(grid::check_cells(Line {
            number: start.line,
            offset: 0,
            text: inside,
        })?);
        return Ok(Layout::Row(start));
    }
    let mut content = lines(text, first_line).filter(|line| words(line.text).next().is_some());
    let titles: Vec<Line> =
        content.clone().take_while(|line| !is_numeric(line.text)).take(MOST_TITLES).collect();
    let body = content.nth(titles.len()).filter(|line| is_numeric(line.text));

    let heads_only_column = |name: &String| {
        body.is_some()
            && titles.last().is_some_and(|title| {
                super::table::is_named(title.text.trim_matches([' ', '"']), name)
            })
    };
    let column = format.column.as_ref().filter(|name| !heads_only_column(name));
    let indented = body.is_some_and(|line| line.text.starts_with([',', ';']));
    if (column.is_some() || !titles.is_empty() || indented || text.starts_with("#,"))
        && let Some(plan) = Plan::find(raw, first_line, column.map(String::as_str))?
    {
        return Ok(Layout::Table(plan));
    }

    if let Some(last) = titles.last().filter(|_| body.is_none() && !text.contains(char::is_numeric))
    {
        let cure = "give a position such as 1 5 2";
        return Err(refusal(
            last.number,
            format_args!("there are no numbers, only {}; {cure}", quoted(last.text)),
        ));
    }
    let mut start = skip_titles(text, &titles, body).unwrap_or_else(|| {
        // Reading from the line at fault will name the word that spoils it.
        let spoilt = titles.iter().find(|title| !is_heading(title.text) && !is_title(title.text));
        let line =
            spoilt.or(titles.iter().find(|title| numbers_in(title.text) > 0)).or(titles.first());
        Start {
            offset: line.map_or(0, |line| line.offset),
            line: line.map_or(first_line, |line| line.number),
            ..Start::default()
        }
    });
    let rest = &text[start.offset..];
    if start.context == Context::Value && grid::is_column_of_decimals(rest) {
        start.notes.push(remark(
            start.line,
            "took the commas as marking decimals, since one heading stands above them",
        ));
        return Ok(Layout::Table(Plan::single_column(start.line, start.notes)));
    }
    if start.context == Context::Value {
        start.notes.extend(grid::gap_in_column(rest, start.line));
    }
    start.notes.extend(grid::hidden_value(rest, start.line));
    if format.counted != Some(true) {
        start.notes.extend(grid::check(rest, start.line, start.context == Context::Value)?);
    }
    Ok(Layout::Row(start))
}

fn check_is_text(text: &str, first_line: u64) -> Result<()> {
    let Some(at) = memchr::memchr2(0, 0x1b, text.as_bytes()) else { return Ok(()) };
    let message = match text.as_bytes()[at] {
        0 => {
            "a zero byte shows that this is not text, or is UTF-16 without a byte-order mark; \
              save it as text or CSV, in UTF-8"
        }
        _ => "there are a terminal's colour codes here; write the input without colour",
    };
    Err(refusal(first_line + line_ends(&text[..at]), message))
}

/// Whether the line holds nothing but numbers.
fn is_numeric(line: &str) -> bool {
    words(line).all(|word| is_number(word) || number::lone_currency(word).is_some())
}

fn numbers_in(line: &str) -> usize {
    words(line).filter(|word| is_number(word)).count()
}

/// Whether the line could hold no value, not even a mistyped one.
fn is_heading(line: &str) -> bool {
    const NUMBERED: [&str; 6] = ["input", "example", "sample", "case", "test", "problem"];
    let mut all = words(line);
    let numbered =
        all.clone().any(|word| NUMBERED.iter().any(|known| known.eq_ignore_ascii_case(word)));
    let harmless =
        |word: &str| !is_number(word) || is_year(word) || (numbered && numbers_in(line) == 1);
    let opens_well = |word| !number::looks_numeric(word) && !number::stands_for_number(word);
    all.next().is_some_and(opens_well)
        && all.all(harmless)
        && numbers_in(line) <= 1
        && !words(line).any(names_number)
}

/// Whether this is a word such as `a=3` or `a:3`.
fn names_number(word: &str) -> bool {
    word.rsplit_once(['=', ':'])
        .is_some_and(|(name, value)| !number::looks_numeric(name) && number::looks_numeric(value))
}

/// Whether the line may be skipped when a heading or a blank line follows it.
fn is_title(line: &str) -> bool {
    let opens_well = |word| is_year(word) || !number::looks_numeric(word);
    let others = words(line).count() - numbers_in(line);
    let stand_in = others == 1 && words(line).any(number::stands_for_number);
    words(line).next().is_some_and(opens_well)
        && !stand_in
        && numbers_in(line) <= others.div_ceil(2)
}

fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u32| (1900..2100).contains(&year))
}

/// The length of a label such as `Input: nums =` before the numbers on this line.
fn label_length(line: &str) -> Option<usize> {
    let end = line.split('#').next()?.rfind([':', '='])?;
    let (label, rest) = (&line[..end], &line[end + 1..]);
    let is_time = label.ends_with(|c: char| c.is_ascii_digit())
        && line[end..].starts_with(':')
        && !rest.starts_with(is_blank);
    let named =
        is_heading(label) && !label.contains([',', ';']) && !code::ends_example(label.trim_start());
    (named && !is_time && is_numeric(rest) && numbers_in(rest) > 0).then_some(end + 1)
}

/// Starts below the titles and after any label, unless that might skip a value.
fn skip_titles(text: &str, titles: &[Line], body: Option<Line>) -> Option<Start> {
    let example_end =
        titles.iter().skip(1).position(|title| code::ends_example(title.text.trim_start()));
    let (titles, body) = example_end.map_or((titles, body), |end| (&titles[..=end], None));
    let (last, above) = titles.split_last()?;
    let numbered = above.iter().filter(|title| !is_heading(title.text)).count();
    if !above.iter().all(|title| is_heading(title.text) || is_title(title.text)) {
        return None;
    }
    let (skipped, offset, line, context) = if let Some(length) = label_length(last.text) {
        let allowed = usize::from(numbers_in(&last.text[length..]) > 1);
        (numbered <= allowed).then_some((
            above,
            last.offset + length,
            last.number,
            Context::Labelled,
        ))?
    } else {
        let body = body?;
        let set_apart = numbered == 0 && body.number > last.number + 1 && is_title(last.text);
        let is_column = !introduces_input(last.text);
        let context = if is_column
            && words(last.text).count() == 1
            && (body.number == last.number + 1 || words(body.text).count() == 1)
        {
            Context::Value
        } else {
            Context::Bare
        };
        // A column starts just below its heading, where a cell may be empty.
        let below =
            if context == Context::Value { next_line(*last, text) } else { None }.unwrap_or(body);
        (numbered <= 2 && (is_heading(last.text) || set_apart)).then_some((
            titles,
            below.offset,
            below.number,
            context,
        ))?
    };
    let note = |title: &Line| {
        remark(title.number, format_args!("skipped {} as a heading", quoted(title.text)))
    };
    let notes = skipped.iter().filter(|title| !introduces_input(title.text)).map(note).collect();
    Some(Start { offset, line, context, notes, ..Start::default() })
}

fn next_line<'a>(line: Line, text: &'a str) -> Option<Line<'a>> {
    lines(&text[line.offset..], line.number)
        .nth(1)
        .map(|next| Line { offset: line.offset + next.offset, ..next })
}

/// Whether this is a judge's caption, a code fence or a `sep=` line, which heads no column.
fn introduces_input(title: &str) -> bool {
    let title = title.trim().to_lowercase();
    title.ends_with(':')
        || title.starts_with("```")
        || title.starts_with("sep=")
        || title.contains("input")
        || title == "copy"
}
