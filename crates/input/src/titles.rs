//! The lines of words that may stand above a row: headings, titles and a label.

use crate::code::ends_example;
use crate::header::Context;
use crate::layout::Start;
use crate::number::{self, is_number, is_year, looks_numeric, resembles_amount, stands_for_number};
use crate::quoted;
use crate::text::{Line, content, is_among, is_blank, is_digit, lines, words};

/// The most lines that may stand above the numbers.
pub(crate) const MOST_TITLES: usize = 20;

/// The lines above the first that holds nothing but numbers, and that line.
pub(crate) fn split(text: &str, first_line: u64) -> (Vec<Line<'_>>, Option<Line<'_>>) {
    let mut lines = content(text, first_line).peekable();
    let titles = std::iter::from_fn(|| lines.next_if(|line| !is_numeric(line.text)));
    let titles: Vec<Line> = titles.take(MOST_TITLES).collect();
    let body = lines.next().filter(|line| titles.len() < MOST_TITLES || is_numeric(line.text));
    (titles, body)
}

/// Starts below the titles, of which there is at least one. If that might skip a value, starts at
/// the line at fault, so that reading it names the word that spoils it.
pub(crate) fn start_below(text: &str, titles: &[Line], body: Option<Line>) -> Start {
    skip(text, titles, body).unwrap_or_else(|| {
        let malformed = titles.iter().find(|line| !is_heading(line.text) && !is_title(line.text));
        let numbered = titles.iter().find(|title| numbers_in(title.text) > 0);
        let line = malformed.or(numbered).unwrap_or(&titles[0]);
        Start::at(line.offset, line.number, Context::Bare)
    })
}

fn skip(text: &str, titles: &[Line], body: Option<Line>) -> Option<Start> {
    let example_end = titles.iter().skip(1).position(|title| ends_example(title.text));
    let (mut skipped, body) = example_end.map_or((titles, body), |end| (&titles[..=end], None));
    let (last, above) = skipped.split_last()?;
    // A title that holds a number is skipped only if something clearer parts it from the values.
    let (most_with_numbers, mut start);
    if let Some(length) = label_length(last.text) {
        (skipped, most_with_numbers) = (above, usize::from(numbers_in(&last.text[length..]) > 1));
        start = Start::at(last.offset + length, last.number, Context::Labelled);
    } else {
        let (body, name) = (body?, last.text.split('(').next()?);
        let set_apart = body.number > last.number + 1;
        most_with_numbers = if is_heading(last.text) { 2 } else { set_apart.into() };
        let has_cells = !set_apart || words(body.text).count() == 1 || is_number(body.text.trim());
        let is_column = words(name).count() == 1 && has_cells && !introduces_input(last.text);
        // The line just below the heading may be an empty cell, or one that looks like a comment.
        let next = lines(&text[last.offset..], last.number).nth(1)?;
        let context = if is_column { Context::Value } else { Context::Bare };
        start = Start::at(last.offset + next.offset, next.number, context);
    }
    let mut numbered = skipped.iter().filter(|title| !is_heading(title.text));
    let is_safe = numbered.clone().count() <= most_with_numbers;

    for title in skipped.iter().filter(|title| !introduces_input(title.text)) {
        note!(start.notes, title.number, "skipped {} as a heading", quoted(title.text));
    }
    (is_safe && numbered.all(|title| is_title(title.text))).then_some(start)
}

fn is_numeric(line: &str) -> bool {
    let is_value = |word| is_number(word) || number::lone_currency(word).is_some();
    let is_numeric = |cell| words(cell).all(is_value) || is_number(cell.trim_matches([' ', '"']));
    words(line).all(is_value) || line.split(['\t', ';']).all(is_numeric)
}

fn numbers_in(line: &str) -> usize {
    words(line).filter(|word| is_number(word)).count()
}

/// Whether the line could hold no value, not even a mistyped one.
fn is_heading(line: &str) -> bool {
    let is_caption =
        words(line).any(|word| is_among("input example sample case test problem", word));
    let is_harmless = |word: &str| {
        let (name, value) = word.rsplit_once(['=', ':']).unwrap_or_default();
        (looks_numeric(name) || !looks_numeric(value))
            && (!is_number(word) || is_year(word) || is_caption)
    };
    words(line).next().is_some_and(|word| !looks_numeric(word) && !stands_for_number(word))
        && words(line).all(is_harmless)
        && numbers_in(line) <= 1
        && !resembles_amount(line.trim_matches([' ', '"']))
}

/// Whether the line is mostly words, and so may be skipped when something sets it apart.
fn is_title(line: &str) -> bool {
    let first = words(line).next().unwrap_or("");
    let others = words(line).count() - numbers_in(line);
    let is_amount = looks_numeric(first) || resembles_amount(line.trim_matches([' ', '"']));
    let stands_in = others == 1 && words(line).any(stands_for_number);
    (is_year(first) || !is_amount) && !stands_in && numbers_in(line) <= others.div_ceil(2)
}

/// The length of a label such as `Input: nums =` before the numbers on this line.
fn label_length(line: &str) -> Option<usize> {
    let end = line.rfind([':', '='])?;
    let (label, rest) = (&line[..end], &line[end + 1..]);
    let is_time =
        label.ends_with(is_digit) && line[end..].starts_with(':') && !rest.starts_with(is_blank);
    let named = is_heading(label) && !label.contains([',', ';']) && !ends_example(label);
    (named && !is_time && is_numeric(rest) && numbers_in(rest) > 0).then_some(end + 1)
}

/// Whether this is a judge's caption, a code fence or a `sep=` line, which heads no column.
pub(crate) fn introduces_input(title: &str) -> bool {
    let title = title.trim().to_lowercase();
    let is_marker = title.starts_with("```") || title.starts_with("sep=") || title == "copy";
    is_marker || title.ends_with(':') || title.contains("input")
}
