//! One column of a table whose cells are whole positions.

use std::io::Read;

use turnwise_core::budget::Lease;
use turnwise_core::{Budget, Result};

use crate::Cursor;
use crate::message::{no_numbers, note, quoted, refusal};
use crate::table::is_named;

/// Shows each cell of the column with its line. Returns the notes on the table.
pub fn each_cell(
    source: impl Read + Send,
    name: &str,
    budget: &Budget,
    mut visit: impl FnMut(u64, Result<&str>) -> Result<()>,
) -> Result<Vec<String>> {
    let (mut cursor, mut notes) = (Cursor::new(source, 1, budget)?, Vec::new());
    let text = cursor.all()?;
    let _cells: Lease = budget.lease(2 * text.len() as u64)?;
    let first_line = text.lines().find(|line| !line.trim().is_empty()).ok_or_else(no_numbers)?;
    // A tab or a semicolon outside quotes and brackets is no part of a list.
    let outside = String::from_iter(first_line.split(['"', '[', ']']).step_by(2));
    let delimiter =
        [b'\t', b';'].into_iter().find(|&delimiter| outside.contains(char::from(delimiter)));
    let delimiter = delimiter.unwrap_or(if outside.contains(',') { b',' } else { b'\t' });
    let mut table = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut column, mut width) = (None, 0);
    for row in table.records() {
        let row = row.map_err(|cause| turnwise_core::Error::input(cause.to_string()))?;
        let line = row.position().map_or(1, csv::Position::line);
        if row.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        if column.is_none() {
            let headed = row.iter().position(|cell| is_named(cell.trim(), name));
            let place = name.parse().ok().filter(|place| (1..=row.len()).contains(place));
            let missing = || {
                refusal(
                    line,
                    format_args!("there is no column {} in {}", quoted(name), quoted(first_line)),
                )
            };
            let found =
                *column.insert(place.map(|place| place - 1).or(headed).ok_or_else(missing)?);
            width = row.len();
            if place.is_none() {
                continue;
            } else if row[found].trim().starts_with(char::is_alphabetic)
                && !row[found].contains(char::is_numeric)
            {
                note!(notes, line, "skipped {} as a heading", quoted(&row[found]));
                continue;
            }
        }
        let cell = match column.and_then(|column| row.get(column)).map(str::trim) {
            Some(_) if delimiter == b',' && row.len() > width => Err(refusal(
                line,
                "this row has too many cells; put quotes around a list with commas",
            )),
            None | Some("") => {
                Err(refusal(line, "the cell is empty; put a position in it, or remove the row"))
            }
            Some(cell) => Ok(cell),
        };
        visit(line, cell)?;
    }
    Ok(notes)
}
