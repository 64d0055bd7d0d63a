//! Notices bare numbers whose arrangement says that they are not simply one row.

use super::commas::ambiguity;
use super::number::{Mark, is_number, is_number_with};
use super::text::{Line, lines, quoted, refusal, remark, words};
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

/// Warns of an empty row above a value: in a single column it may as well be an empty cell.
pub(super) fn gap_in_column(text: &str, first_line: u64) -> Option<String> {
    let mut below = lines(text, first_line)
        .take(SAMPLE)
        .skip_while(|line| !matches!(line.text.trim(), "" | "\"\""));
    let gap = below.next()?;
    let message = "skipped an empty row in the column; if a value is missing there, fill it in";
    below.any(|line| words(line.text).next().is_some()).then(|| remark(gap.number, message))
}

/// Refuses, or warns of, a table without a header and numbers with spaces or commas inside them.
pub(super) fn check(text: &str, first_line: u64, headed: bool) -> Result<Option<String>> {
    let lines = sample(text, first_line);
    if let Some(line) = lines.clone().next()
        && let Some(warning) = check_cells(line)?
    {
        return Ok(Some(warning));
    }
    if lines.clone().nth(1).is_none() {
        return Ok(None);
    }
    let lines: Vec<Line> = lines.collect();
    if let Some(warning) = check_empty_cells(&lines)? {
        return Ok(Some(warning));
    }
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
            let advice = |message: &str| format!("{message}; if {doubt}, use ‹column› 2");
            return Err(ambiguity(first.trim(), number).reworded(advice));
        } else if delimited || headed {
            let cure = "choose a column, as in ‹column› 2, or put brackets around the numbers to read them all";
            return Err(refusal(number, format_args!("{doubt}; {cure}")));
        }
        return Ok(Some(remark(
            number,
            format_args!("read every number, though {doubt}; ‹column› 2 reads the second alone"),
        )));
    }
    if lines.iter().all(|line| is_number(line.text.trim()))
        && let Some(line) = lines.iter().find(|line| is_spaced(line.text))
    {
        return Ok(Some(spaced_warning(line.text, line.number)));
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
                "read all {width} columns, line by line; ‹column› 2 reads the second alone"
            ),
        )
    }))
}

/// Looks for a line that has the same delimiters as all the others, and fewer numbers. At the very
/// end that may be just a trailing separator, and after a comma a list that wraps.
fn check_empty_cells(lines: &[Line]) -> Result<Option<String>> {
    let cells = |line: &Line, delimiter: char| line.text.split(delimiter).count();
    for delimiter in ['\t', ';', ','] {
        let width = cells(&lines[0], delimiter);
        let is_short = |line: &&Line| words(line.text).count() < width;
        let full = lines.len() - lines.iter().filter(is_short).count();
        if let Some(short) = lines.iter().find(is_short).filter(|_| full > 0 && width > 1)
            && lines.iter().all(|line| cells(line, delimiter) == width)
        {
            let is_last = short.number == lines[lines.len() - 1].number;
            if full > 1 && !is_last && delimiter != ',' {
                return Err(refusal(short.number, "a cell is empty; put a number in it"));
            }
            let doubt =
                "this line is shorter than the others; if a cell is empty there, fill it in";
            return Ok(Some(remark(short.number, doubt)));
        }
    }
    Ok(None)
}

/// Warns of a comment that may be a value: a spreadsheet shows a number too wide for its column as
/// `#####`. Only a line between two numbers is suspect, since comments are ruled off so too.
pub(super) fn hidden_value(text: &str, first_line: u64) -> Option<String> {
    let lines: Vec<Line> = lines(text, first_line).take(SAMPLE).collect();
    let is_hashes = |line: &str| line.len() > 2 && line.bytes().all(|byte| byte == b'#');
    let is_suspect = |three: &&[Line]| {
        is_hashes(three[1].text) && is_number(three[0].text) && is_number(three[2].text)
    };
    let message = "skipped a comment that may be a value too wide for its spreadsheet column";
    lines.windows(3).find(is_suspect).map(|three| remark(three[1].number, message))
}

/// Looks for numbers such as `1 500` in a line whose semicolons or commas do the separating.
pub(super) fn check_cells(line: Line) -> Result<Option<String>> {
    if !line.text.contains([',', ';']) {
        return Ok(None);
    }
    let separator = if line.text.contains(';') { ";" } else { ", " };
    let cells =
        line.text.split(separator).map(str::trim).filter(|cell| !cell.is_empty()).take(SAMPLE);
    let mut spaced = cells.clone().filter(|cell| is_spaced(cell));
    let Some(first) = spaced.next().filter(|_| cells.clone().all(is_number)) else {
        return Ok(None);
    };
    match cells.count() {
        ..2 => Ok(None),
        count if 2 * (1 + spaced.count()) >= count => Err(ambiguity(first, line.number)),
        _ => Ok(Some(spaced_warning(first, line.number))),
    }
}

fn is_spaced(cell: &str) -> bool {
    cell.as_bytes().windows(3).any(|at| matches!(at, [b'0'..=b'9', b' ', b'0'..=b'9']))
}

fn spaced_warning(cell: &str, line: u64) -> String {
    let advice = "if the space groups thousands, remove it";
    remark(line, format_args!("read {} as separate numbers; {advice}", quoted(cell)))
}

/// Whether the cells are whole numbers, each one more than the last.
pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<u32>> = cells.map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
    })
}
