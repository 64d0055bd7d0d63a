//! Notices bare numbers whose first lines say that they are not simply one row.

use super::commas::ambiguity;
use crate::layout::Start;
use crate::marks::{MarkHint, check_long_numbers};
use crate::number::{Mark, counts_up, is_currency, is_number, is_number_with};
use crate::text::{Line, words};
use crate::{Format, Result, quoted};

/// Refuses or warns, and says where the numbers seem to have come from.
pub(super) fn check(lines: &[Line], start: &mut Start, format: &Format) -> Result<MarkHint> {
    let (in_list, is_column, notes) = (start.list.is_some(), start.is_column(), &mut start.notes);
    if in_list {
        check_spaces(&lines[..lines.len().min(1)], false, notes)?;
    } else if format.counted != Some(true) {
        check_spaces(lines, is_column, notes)?;
        check_columns(lines, is_column, notes)?;
    }
    let is_pasted = is_column || lines.len() > 1 && are_numbers(lines);
    if is_pasted && !in_list {
        check_long_numbers(lines, notes);
    }
    let has = |c| lines.iter().any(|line| line.text.trim().contains(c));
    Ok(match has(';') {
        true => MarkHint::Commas,
        false if !in_list && (is_pasted || has('\t')) => MarkHint::Cell,
        false => MarkHint::Typed,
    })
}

/// The first line with a decimal comma, if every line could be one number.
pub(crate) fn decimal_comma<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let found = lines.iter().find(|line| has_decimal_comma(line.text))?;
    are_numbers(lines).then_some(*found)
}

fn are_numbers(lines: &[Line]) -> bool {
    lines.iter().all(|line| is_number(line.text.trim()))
}

fn has_decimal_comma(line: &str) -> bool {
    line.contains(',') && is_number(line.trim()) && !is_number_with(line.trim(), Mark::Point)
}

/// Looks for numbers such as `1 500` where something other than spaces does the separating.
fn check_spaces(lines: &[Line], headed: bool, notes: &mut Vec<String>) -> Result<()> {
    let is_simple = |c| matches!(c, '0'..='9' | ' ' | '-' | '.');
    let first = lines.first().filter(|line| lines.len() > 1 || !line.text.chars().all(is_simple));
    let Some(first) = first else { return Ok(()) };
    let separator = [";", "\t", ", "].into_iter().find(|&separator| first.text.contains(separator));
    let cells = lines.iter().flat_map(|line| {
        line.text.split(separator.unwrap_or("\n")).map(|cell| (cell.trim(), line.number))
    });
    let cells = cells.filter(|(cell, _)| !cell.is_empty());
    let is_spaced = |(cell, _): &(&str, u64)| {
        cell.as_bytes().windows(3).any(|at| matches!(at, [b'0'..=b'9', b' ', b'0'..=b'9']))
    };
    let spaced = Vec::from_iter(cells.clone().filter(is_spaced));
    if spaced.is_empty() || !cells.clone().all(|(cell, _)| is_number(cell)) {
        return Ok(());
    }
    let ((cell, line), count) = (spaced[0], cells.count());
    let is_usual = count > 1 && (headed || separator.is_some() && 2 * spaced.len() >= count);
    if is_usual || spaced.iter().any(|(cell, _)| cell.contains(|c| c == ',' || is_currency(c))) {
        return Err(ambiguity(cell, line));
    } else if count > 1 {
        let cure = "if the space groups thousands, remove it";
        note!(notes, line, "read {} as separate numbers; {cure}", quoted(cell));
    }
    Ok(())
}

/// Refuses, or warns of, a table of numbers alone.
fn check_columns(lines: &[Line], headed: bool, notes: &mut Vec<String>) -> Result<()> {
    let [Line { number, text: first, .. }, .., last] = *lines else { return Ok(()) };
    let count = |line: &Line| words(line.text).count();
    let is_single = |line: &Line| line.number < last.number && !line.text.contains(',');
    // Pairs that commas join cannot be the rows of a table, or a wrapped row, amid single numbers.
    if let Some(pair) = decimal_comma(lines).filter(|pair| !pair.text.contains(is_currency))
        && lines.iter().filter(|line| has_decimal_comma(line.text)).count() > 1
        && lines.iter().any(is_single)
    {
        return Err(ambiguity(pair.text.trim(), pair.number));
    }
    let delimiter = ['\t', ';', ',', ' '].into_iter().find(|&c| first.contains(c));
    let Some(delimiter) = delimiter else { return Ok(()) };
    let cells = first.split(delimiter).count();
    let is_even =
        delimiter != ' ' && lines.iter().all(|line| line.text.split(delimiter).count() == cells);
    let full = lines.iter().filter(|line| is_even && count(line) >= cells).count();
    if let Some(short) = lines.iter().find(|line| full > 0 && count(line) < cells) {
        // At the very end it may be a trailing separator, and after a comma a list that wraps.
        if full > 1 && short.number < last.number && delimiter != ',' {
            refuse!(short.number, "a cell is empty; put a number in it");
        }
        note!(notes, short.number, "this line is short; if a cell is empty there, fill it in");
        return Ok(());
    }
    let width = count(&lines[0]);
    if width < 2 || lines.len() < 3 || lines.iter().any(|line| count(line) != width) {
        return Ok(());
    }
    let delimited = first.trim().contains([',', ';', '\t']) && !first.trim_end().ends_with(',');
    let doubt = "the first column counts up like an index";
    let cure = "‹column› 2 reads the second alone";
    if !counts_up(lines.iter().filter_map(|line| words(line.text).next())) {
        // A comma that may be inside a number is judged elsewhere.
        let has_clusters = first.contains(',') && (first.contains(';') || is_number(first.trim()));
        if delimited && width <= 5 && !has_clusters {
            note!(notes, number, "read all {width} columns, line by line; {cure}");
        }
    } else if delimited && are_numbers(lines) {
        let with_cure = |why: &str| format!("{why}; if {doubt}, {cure}");
        return Err(ambiguity(first.trim(), number).reworded(with_cure));
    } else if delimited || headed {
        refuse!(number, "{doubt}; {cure}, and brackets around the numbers read them all");
    } else {
        note!(notes, number, "read every number, though {doubt}; {cure}");
    }
    Ok(())
}
