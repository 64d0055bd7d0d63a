//! Reads one column of a table as a spreadsheet saves it.
//!
//! A [`Plan`] is made from the first rows: it has the delimiter, and the column that `columns`
//! chose. [`Table`] then takes `records` one by one, and hands each value to `totals`.

mod columns;
mod plan;
mod records;
mod totals;

use std::mem::take;

pub(super) use plan::Plan;
use records::{LONGEST, Record, Splitter};
use totals::Totals;
use turnwise_core::words::counted;

use crate::header::{Context, LineShape};
use crate::marks::{DecimalMarks, MarkHint};
use crate::number::{Number, is_number, resembles_amount, stands_for_number};
use crate::text::{lines, normalize};
use crate::values::Values;
use crate::{Fold, Reading, Request, Result, no_numbers, quoted};

/// The most memory that splitting takes for each byte of a row.
const SPLITTING_BYTES: u64 = 20;

pub(super) struct Table<'a, F> {
    plan: Plan,
    splitter: Splitter,
    values: Values<'a, F>,
    totals: Totals,
    line: u64,
    /// The start of a line whose end has not arrived.
    partial: String,
}

impl<'a, F: Fold> Table<'a, F> {
    pub fn new(mut plan: Plan, request: Request<'a>) -> Self {
        let values = Values::new(take(&mut plan.marks), take(&mut plan.notes), request);
        let (splitter, totals) = (Splitter::new(plan.delimiter), Totals::default());
        Self { plan, splitter, values, totals, line: request.line, partial: String::new() }
    }

    pub fn feed(&mut self, text: &str) -> Result<()> {
        let _room =
            self.values.request.budget.lease(SPLITTING_BYTES * self.partial.len() as u64)?;
        let (whole, rest) = text.split_at(text.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        if !whole.is_empty() {
            self.read_lines(whole)?;
        }
        self.partial += rest;
        if self.partial.len() > LONGEST {
            refuse!(self.line, "this row of the table is over 1 MiB; save the column alone");
        }
        Ok(())
    }

    /// Reads the lines that `text` completes.
    fn read_lines(&mut self, text: &str) -> Result<()> {
        let Self { plan, splitter, values, totals, partial, .. } = self;
        for line in lines(&(take(partial) + text), self.line) {
            self.line += 1;
            let row = splitter.split(line)?.filter(|row| row.line >= plan.first_line);
            let Some(row) = row else { continue };
            if !row.is_comment {
                totals.add(row, read_cell(row, plan, &mut values.marks)?, values)?;
            } else if may_be_row(row, plan) {
                let cure = "remove it, or put its first cell in quotes";
                refuse!(row.line, "{} may be a comment or a row; {cure}", quoted(line.text));
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Reading<F>> {
        self.read_lines("")?;
        self.splitter.finish()?;
        self.totals.finish(&mut self.values)?;
        if self.values.count == 0 {
            return Err(no_numbers());
        }
        self.values.marks.check_column()?;
        self.values.finish(LineShape { context: Context::Value, ..LineShape::default() })
    }
}

/// Whether a comment is written just as the rows are, with something like a value in the column.
fn may_be_row(comment: &Record, plan: &Plan) -> bool {
    let cell = comment.cell(plan.column);
    let is_spaced_alike = !comment.is_prose || plan.is_prose;
    comment.width() <= plan.width && is_spaced_alike && (is_value(cell) || is_malformed(cell))
}

fn read_cell(row: &Record, plan: &Plan, marks: &mut DecimalMarks) -> Result<Number> {
    let Plan { delimiter, column, width, .. } = *plan;
    if row.len() > width && row.width() > width {
        let found = counted(row.width() as u64, "cell");
        let cure = "put quotes around any cell that holds a comma or another delimiter";
        refuse!(row.line, "this row has {found}, where the table has {width}; {cure}");
    }
    let cell = value_in(row.cell(column));
    if cell.is_empty() {
        let cure = "put a number in it, or remove the row";
        refuse!(row.line, "the cell in column {} is empty; {cure}", column + 1);
    }
    let hint = match delimiter {
        b',' => MarkHint::Points,
        _ if cell.contains(['$', '£']) => MarkHint::Points,
        b';' => MarkHint::Commas,
        _ => MarkHint::Cell,
    };
    let may_be_header = || row.line == plan.first_line && !is_number(cell) && !is_malformed(cell);
    let with_rule = |why: &str| format!("{why} (a table may have only one header row)");
    let number = marks.read(cell, hint, row.line);
    number.map_err(|error| if may_be_header() { error.reworded(with_rule) } else { error })
}

/// The number in a cell, without a comment or the quotes of `'5` and `="5"`.
fn value_in(cell: &str) -> &str {
    if cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return cell;
    }
    let cell = cell.split_once(" #").map_or(cell, |(value, _)| value.trim_end());
    cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(['"', '\''])
}

fn is_value(cell: &str) -> bool {
    is_number(value_in(cell))
}

/// Whether the cell is more likely a value that cannot be read than a label or a date.
fn is_malformed(cell: &str) -> bool {
    stands_for_number(cell) || resembles_amount(cell)
}

/// The column that a name such as `2` chooses by its place, in a table so wide.
pub(super) fn column_at(name: &str, width: usize) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width)
}

/// Whether the heading is this name, in any case.
pub(super) fn is_named(heading: &str, name: &str) -> bool {
    heading.to_lowercase() == normalize(name).trim().to_lowercase()
}
