//! One column of a table whose cells are whole positions.

use std::io::Read;

use crate::table::{column_at, is_named};
use crate::{Budget, Cursor, Error, Result, no_numbers, quoted, refusal};

/// Shows each cell of the column with its line. Returns the notes on the table.
pub fn each_cell(
    source: impl Read + Send,
    name: &str,
    budget: &Budget,
    mut visit: impl FnMut(u64, Result<&str>) -> Result<()>,
) -> Result<Vec<String>> {
    let (mut cursor, mut notes) = (Cursor::new(source, 1, budget)?, Vec::new());
    let text = cursor.all()?;
    let _cells = budget.lease(2 * text.len() as u64)?;
    let first_line = text.lines().find(|line| !line.trim().is_empty()).ok_or_else(no_numbers)?;
    // A tab or a semicolon outside quotes and brackets is no part of a list.
    let outside = String::from_iter(first_line.split(['"', '[', ']']).step_by(2));
    let delimiter = "\t;,".bytes().find(|byte| outside.as_bytes().contains(byte)).unwrap_or(b'\t');
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let (mut column, mut width) = (None, 0);
    for row in builder.from_reader(text.as_bytes()).records() {
        let row = row.map_err(|cause| Error::input(cause.to_string()))?;
        let line = row.position().map_or(1, csv::Position::line);
        if row.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        } else if column.is_none() {
            let headed = row.iter().position(|cell| is_named(cell.trim(), name));
            let place = column_at(name, row.len());
            (column, width) = (place.or(headed), row.len());
            let Some(cell) = column.map(|column| row[column].trim()) else {
                refuse!(line, "there is no column {} in {}", quoted(name), quoted(first_line))
            };
            if place.is_none() {
                continue;
            } else if cell.starts_with(char::is_alphabetic) && !cell.contains(char::is_numeric) {
                note!(notes, line, "skipped {} as a heading", quoted(cell));
                continue;
            }
        }
        let cell = match column.and_then(|column| row.get(column)).map(str::trim) {
            Some(_) if delimiter == b',' && row.len() > width => {
                Err("this row has too many cells; put quotes around a list with commas")
            }
            None | Some("") => Err("the cell is empty; put a position in it, or remove the row"),
            Some(cell) => Ok(cell),
        };
        visit(line, cell.map_err(|cause| refusal(line, cause)))?;
    }
    Ok(notes)
}
