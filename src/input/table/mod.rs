//! Reads one column of a table as a spreadsheet saves it.

mod columns;
mod plan;
mod records;

use std::borrow::Cow;

pub(super) use plan::Plan;
use records::{Record, Splitter};

use super::header::{self, Context, Shape};
use super::marks::Custom;
use super::number::{Number, is_currency, is_number};
use super::text::{line_ends, lines, quoted, refusal, remark, tidy};
use super::values::Values;
use super::{Fold, Format, Reading};
use crate::words::counted;
use crate::{Budget, Error, Result};

/// Labels of rows that add up those above them.
const TOTALS: [&str; 10] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "summe",
    "gesamt",
    "somme",
    "totale",
    "totaal",
    "合计",
];
/// Labels of other rows that are worked out from the values.
const SUMMARIES: [&str; 9] =
    ["subtotal", "average", "avg", "mean", "median", "count", "min", "max", "mittelwert"];

pub(super) struct Table<'a, F> {
    format: &'a Format,
    plan: Plan,
    splitter: Splitter,
    values: Values<'a, F>,
    line: u64,
    /// The start of a line whose end has not arrived.
    partial: String,
    sum: Sum,
    /// The line of the last row, if its value is the sum of those above.
    unlabelled_total: Option<u64>,
}

impl<'a, F: Fold> Table<'a, F> {
    pub(super) fn new(plan: Plan, line: u64, format: &'a Format, budget: &'a Budget) -> Self {
        let (splitter, values) = (Splitter::new(plan.delimiter), Values::new(budget));
        Self {
            format,
            plan,
            splitter,
            values,
            line,
            partial: String::new(),
            sum: Sum::default(),
            unlabelled_total: None,
        }
    }

    pub(super) fn feed(&mut self, text: &str) -> Result<()> {
        let (whole, rest) = text.split_at(text.rfind(['\n', '\r']).map_or(0, |end| end + 1));
        if !whole.is_empty() {
            let lines = std::mem::take(&mut self.partial) + whole;
            self.read_lines(&lines)?;
        }
        self.partial += rest;
        if self.partial.len() > records::LONGEST {
            return Err(refusal(
                self.line,
                "this row of the table is over 1 MiB; save the column alone",
            ));
        }
        Ok(())
    }

    fn read_lines(&mut self, text: &str) -> Result<()> {
        let Self { plan, splitter, values, sum, .. } = self;
        let first_line = plan.first_line;
        for line in lines(text, self.line).filter(|line| line.number >= first_line) {
            let Some(record) = splitter.split(line)? else { continue };
            let number = read_cell(record, plan)?;
            let is_sum = sum.equals(number);
            if let Some(label) = summary_label(record) {
                plan.notes.truncate(20);
                plan.notes.push(skip_total(label, is_sum, record.line)?);
                continue;
            }
            self.unlabelled_total =
                Some(record.line).filter(|_| is_sum && values.count() > 2 && number.units != 0);
            values.push(number, record.line)?;
            sum.add(number);
        }
        self.line += line_ends(text);

        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Reading<F>> {
        let last = std::mem::take(&mut self.partial);
        self.read_lines(&last)?;
        self.splitter.finish()?;
        if self.values.count() == 0 {
            return Err(Error::input(super::NO_NUMBERS));
        }
        let mut notes = self.plan.notes;
        self.plan.marks.check_column()?;
        notes.extend(self.plan.marks.warning());
        let message =
            "kept this value, though it is the sum of those above; if it is their total, remove it";
        notes.extend(self.unlabelled_total.map(|line| remark(line, message)));
        let shape = Shape { context: Context::Value, ..Shape::default() };
        let has_header = header::is_present(&self.values, shape, self.format.counted, &mut notes)?;
        self.values.finish(!has_header, notes)
    }
}

fn read_cell(record: &Record, plan: &mut Plan) -> Result<Number> {
    let Plan { delimiter, column, width, .. } = *plan;
    if record.width() > width {
        let (found, cure) = (
            counted(record.width() as u64, "cell"),
            "put quotes around any cell that holds a comma or another delimiter",
        );
        return Err(refusal(
            record.line,
            format_args!("this row has {found}, where the table has {width}; {cure}"),
        ));
    }
    let cell = value_in(record.cell(column));
    if cell.is_empty() {
        let cure = "put a number in it, or remove the row";
        return Err(refusal(
            record.line,
            format_args!("the cell in column {} is empty; {cure}", column + 1),
        ));
    }
    let custom = match delimiter {
        _ if cell.contains(['$', '£']) => Custom::Points,
        b',' => Custom::Points,
        b';' => Custom::Commas,
        _ => Custom::Unknown,
    };
    plan.marks.read(&cell, custom, record.line).map_err(|error| {
        match record.line == plan.first_line && !is_number(&cell) {
            true => error.reworded(|why| format!("{why} (a table may have only one header row)")),
            false => error,
        }
    })
}

/// The number in a cell, without a comment or a spreadsheet's dressing: `'5`, `="5"` or `($5)` for a debt.
fn value_in(cell: &str) -> Cow<'_, str> {
    if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return cell.into();
    }
    let cell = cell.split_once(" #").map_or(cell, |(value, _)| value.trim_end());
    let cell = cell.strip_prefix("=\"").unwrap_or(cell).trim_matches(['"', '\'']);
    match cell.strip_suffix(')').and_then(|rest| rest.split_once('(')) {
        Some((sign, debt))
            if cell.contains(is_currency) && sign.trim().chars().all(is_currency) =>
        {
            format!("-{sign}{debt}").into()
        }
        _ => cell.into(),
    }
}

/// Whether the heading is this name, in any case.
pub(super) fn is_named(heading: &str, name: &str) -> bool {
    heading.to_lowercase() == tidy(name).trim().to_lowercase()
}

fn is_among(labels: &[&str], cell: &str) -> bool {
    labels.iter().any(|label| label.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}

fn summary_label(record: &Record) -> Option<&str> {
    let opens_total =
        |cell: &str| cell.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("total "));
    // Max is a name too.
    let is_summary = |cell: &str| is_among(&SUMMARIES, cell) && !["Max", "Min"].contains(&cell);
    record.cells().find(|cell| is_among(&TOTALS, cell) || is_summary(cell) || opens_total(cell))
}

/// A summary row is skipped only when arithmetic confirms its label.
fn skip_total(label: &str, is_sum: bool, line: u64) -> Result<String> {
    let shown = quoted(label);
    if is_sum {
        return Ok(remark(
            line,
            format_args!("skipped the row {shown}, which is the sum of those above"),
        ));
    }
    let cure = "remove the row, or rename it if it is a value";
    Err(refusal(
        line,
        format_args!("{shown} looks like a summary, but is not the sum of the rows above; {cure}"),
    ))
}

/// A running total. It saturates only for values that are refused as too fine for their size.
#[derive(Clone, Copy, Default)]
struct Sum {
    units: i128,
    decimals: u32,
}

impl Sum {
    /// The total and the number, in the finer of their units.
    fn aligned(self, number: Number) -> (i128, i128) {
        let finer = |units: i128, from: u32, to: u32| {
            units.saturating_mul(10i128.saturating_pow(to.saturating_sub(from)))
        };
        (
            finer(self.units, self.decimals, number.decimals),
            finer(number.units.into(), number.decimals, self.decimals),
        )
    }

    fn equals(self, number: Number) -> bool {
        let (total, value) = self.aligned(number);
        total == value
    }

    fn add(&mut self, number: Number) {
        let (total, value) = self.aligned(number);
        *self = Self {
            units: total.saturating_add(value),
            decimals: self.decimals.max(number.decimals),
        };
    }
}
