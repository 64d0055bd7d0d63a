//! Notices bare numbers whose arrangement says that they are not simply one row.

use super::commas::ambiguity;
use super::number::{Mark, is_number, is_number_with};
use super::text::{Line, lines, refusal, remark, words};
use crate::Result;

/// How many lines are enough to judge by.
const SAMPLE: usize = 200;

fn sample(text: &str, first_line: u64) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text, first_line).filter(|line| words(line.text).next().is_some()).take(SAMPLE)
}

fn has_decimal_comma(line: &str) -> bool {
    line.contains(',') && is_number(line.trim()) && !is_number_with(line.trim(), Mark::Point)
}

/// Whether each line is one number, and some number has a decimal comma.
pub(super) fn is_column_of_decimals(text: &str) -> bool {
    let mut lines = sample(text, 0).map(|line| line.text);
    lines.clone().nth(1).is_some()
        && lines.clone().all(|line| is_number(line.trim()))
        && lines.any(has_decimal_comma)
}

/// Refuses, or warns of, a table without a header and numbers with spaces or commas inside them.
pub(super) fn check(text: &str, first_line: u64, headed: bool) -> Result<Option<String>> {
    let lines = sample(text, first_line);
    if let Some(line) = lines.clone().next().filter(|line| line.text.contains(';'))
        && let Some(cell) = spaced_number(line.text.split(';'))
    {
        return Err(ambiguity(cell, line.number));
    }
    if lines.clone().nth(1).is_none() {
        return Ok(None);
    }
    let lines: Vec<Line> = lines.collect();
    // Pairs that commas join cannot be the rows of a table, or a wrapped row, amid single numbers.
    let mut pairs = lines.iter().filter(|line| has_decimal_comma(line.text));
    if let (Some(pair), Some(_)) = (pairs.next(), pairs.next())
        && is_column_of_decimals(text)
        && lines[..lines.len() - 1].iter().any(|line| !line.text.contains(','))
    {
        return Err(ambiguity(pair.text.trim(), pair.number));
    }

    let Line { number, text: first, .. } = lines[0];
    let width = words(first).count();
    let is_grid =
        width > 1 && lines.len() > 2 && lines.iter().all(|line| words(line.text).count() == width);
    let delimited = first.trim().contains([',', ';', '\t']) && !first.trim_end().ends_with(',');
    if is_grid && counts_up(lines.iter().filter_map(|line| words(line.text).next())) {
        let doubt = "the first column counts up like an index";
        if lines.iter().all(|line| is_number(line.text.trim())) && delimited {
            let advice = |message: &str| format!("{message}; if {doubt}, use --column 2");
            return Err(ambiguity(first.trim(), number).reworded(advice));
        } else if delimited || headed {
            let cure = "choose a column, as in --column 2, or put brackets around the numbers to read them all";
            return Err(refusal(number, format_args!("{doubt}; {cure}")));
        }
        return Ok(Some(remark(
            number,
            format_args!("read every number, though {doubt}; --column 2 reads the second alone"),
        )));
    }
    if let Some(cell) = spaced_number(lines.iter().map(|line| line.text)) {
        let message =
            format!("read `{cell}` as separate numbers; if the space groups thousands, remove it");
        return Ok(Some(remark(
            number
                + lines
                    .iter()
                    .find(|line| line.text.contains(cell))
                    .map_or(0, |line| line.number - number),
            message,
        )));
    }
    // Commas between pairs have a warning of their own.
    let warn = is_grid
        && delimited
        && width <= 5
        && !has_decimal_comma(first)
        && !(first.contains(';') && first.contains(','));
    Ok(warn.then(|| {
        remark(
            number,
            format_args!(
                "read all {width} columns, line by line; --column 2 reads the second alone"
            ),
        )
    }))
}

/// A number such as `1 500`, if there are several cells and each can be one number.
fn spaced_number<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let mut cells = cells.map(str::trim).filter(|cell| !cell.is_empty());
    let spaced = |cell: &&str| {
        cell.as_bytes().windows(3).any(|at| matches!(at, [b'0'..=b'9', b' ', b'0'..=b'9']))
    };
    (cells.clone().nth(1).is_some() && cells.clone().all(is_number)).then(|| cells.find(spaced))?
}

/// Whether the cells are whole numbers, each one more than the last.
pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u32>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
    })
}
