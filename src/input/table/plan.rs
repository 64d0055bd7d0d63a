//! Finds a table's delimiter and its header.

use super::columns::Columns;
use super::records::{BLANKS, Record, Splitter, UNDIVIDED};
use super::{is_named, value_in};
use crate::input::marks::Marks;
use crate::input::number::{is_number, looks_numeric, stands_for_number};
use crate::input::text::{lines, quoted, remark};
use crate::{Error, Result};

/// How many lines are enough to judge by.
const SAMPLE: usize = 500;
/// How far down a header may be.
const MOST_TITLES: usize = 20;

/// How to read a table.
pub(in crate::input) struct Plan {
    pub(super) delimiter: u8,
    /// The line of the first row of values.
    pub(super) first_line: u64,
    pub(super) column: usize,
    /// How many cells a row may have.
    pub(super) width: usize,
    pub(super) marks: Marks,
    pub(super) notes: Vec<String>,
}

impl Plan {
    /// One number to a line.
    pub(in crate::input) fn single_column(first_line: u64, notes: Vec<String>) -> Self {
        let mut marks = Marks::default();
        marks.preview("0,5", first_line);
        Self { delimiter: UNDIVIDED, first_line, column: 0, width: 1, marks, notes }
    }

    /// The plan for the table that `text` opens, if it is one. With a `name`, it must be.
    pub(in crate::input) fn find(
        text: &str,
        first_line: u64,
        name: Option<&str>,
    ) -> Result<Option<Self>> {
        let declared = declared_delimiter(text);
        let split = |delimiter| Sample::new(text, first_line, delimiter, declared.is_some());
        let candidates =
            declared.map_or(vec![BLANKS, b',', b'|', b';', b'\t'], |delimiter| vec![delimiter]);
        let samples = candidates
            .into_iter()
            .filter(|&delimiter| delimiter == BLANKS || text.as_bytes().contains(&delimiter))
            .map(split);
        let mut samples: Vec<Sample> = samples.collect::<Result<_>>()?;
        samples.retain(|sample| name.is_some() || sample.is_table());
        // Of equals the last wins: a comma is likelier than a tab to lie inside a cell.
        let best = samples.into_iter().max_by_key(|sample| {
            let named = name.and_then(|name| sample.header_with(name)).is_some();
            (
                named,
                sample.delimiter != BLANKS && sample.rows().next().is_some(),
                sample.rows().count(),
            )
        });
        best.map(|sample| sample.plan(name)).transpose()
    }
}

/// The delimiter that a first line such as `sep=;` names.
fn declared_delimiter(text: &str) -> Option<u8> {
    match lines(text, 0).next()?.text.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] if delimiter.is_ascii() => {
            Some(*delimiter)
        }
        _ => None,
    }
}

fn has_number(record: &Record) -> bool {
    record.cells().any(|cell| is_number(&value_in(cell)))
}

/// Whether the cell is likelier a spoilt value than a label or a date.
pub(super) fn is_spoilt(cell: &str) -> bool {
    let is_date = cell.matches(['-', '/', '.']).count() > 1 || cell.contains(':');
    stands_for_number(cell) || (looks_numeric(cell) && !is_date)
}

/// The first records of the input, split at one delimiter.
struct Sample {
    delimiter: u8,
    records: Vec<Record>,
    /// The commonest width of those that hold a number.
    width: usize,
}

impl Sample {
    fn new(text: &str, first_line: u64, delimiter: u8, skip_first: bool) -> Result<Self> {
        let mut splitter = Splitter::new(delimiter);
        let mut records = Vec::new();
        for line in lines(text, first_line).skip(skip_first.into()).take(SAMPLE) {
            records.extend(splitter.split(line)?.cloned());
        }
        let widths: Vec<usize> =
            records.iter().filter(|record| has_number(record)).map(Record::width).collect();
        let frequency = |width: &usize| {
            (widths.iter().filter(|other| *other == width).count(), std::cmp::Reverse(*width))
        };
        let width = widths.iter().copied().max_by_key(frequency).unwrap_or(0);
        Ok(Self { delimiter, records, width })
    }

    /// The records with several cells and a number among them.
    fn rows(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.len() > 1 && has_number(record))
    }

    /// Whether a header or a column of labels makes this more than a row of numbers.
    fn is_table(&self) -> bool {
        let rows = self.rows().count();
        let header = self.header().map(|header| &self.records[header]);
        if self.delimiter == BLANKS {
            let even = |header: &Record| {
                self.records
                    .iter()
                    .all(|record| record.line < header.line || record.len() == header.len())
            };
            return rows > 1 && header.is_some_and(even);
        }
        let labelled = |row: &&Record| {
            row.cell(0).is_empty()
                || row.cells().any(|cell| {
                    cell.contains(char::is_alphabetic)
                        && !cell.contains(['=', ':'])
                        && !is_number(cell)
                })
        };
        let with_numbers = self.records.iter().filter(|record| has_number(record)).count();
        let headed = header.is_some_and(|header| header.width() > 1);
        rows > 0
            && 2 * rows >= with_numbers
            && (headed || self.rows().filter(labelled).count() >= 2.max(rows.div_ceil(2)))
    }

    fn header_with(&self, name: &str) -> Option<usize> {
        // A small number is the place of a column, and may well be some value too.
        let is_place = name.parse().is_ok_and(|place: usize| (1..=self.width).contains(&place));
        let has_name =
            |record: &Record| !is_place && record.cells().any(|cell| is_named(cell, name));
        let named = || self.records.iter().take(MOST_TITLES);
        named()
            .position(|record| has_name(record) && record.width() >= self.width)
            .or_else(|| named().position(has_name))
    }

    /// The first full row of words, unless it is plainly part of the titles above another.
    fn header(&self) -> Option<usize> {
        let (mut header, mut rows_above) = (None, 0);
        for (place, record) in self.records.iter().enumerate().take(MOST_TITLES) {
            let filled = record.cells().filter(|cell| !cell.is_empty()).count();
            if record.width() < self.width {
                continue;
            }
            let is_words = !has_number(record)
                && !record.cells().any(stands_for_number)
                && 2 * filled >= self.width;
            let below_prose = place > 0 && self.records[place - 1].is_prose && !record.is_prose;
            let has_rows = self.records.get(place + 1).is_some_and(has_number);
            let is_first = header.is_none() && rows_above == 0;
            if is_words
                && (is_first || (has_rows && rows_above <= 2 && (record.set_apart || below_prose)))
            {
                header = Some(place);
            } else if has_number(record) {
                // Once a header has values below it, a later row of words is a fault.
                rows_above +=
                    if header.is_some() && !record.is_prose && !record.cell(0).ends_with(':') {
                        MOST_TITLES
                    } else {
                        1
                    };
            }
        }
        header
    }

    fn plan(self, name: Option<&str>) -> Result<Plan> {
        let header = name.and_then(|name| self.header_with(name)).or_else(|| self.header());
        let is_title = |record: &&Record| {
            record.len() == 1 && self.width > 1 && !has_number(record) && !is_spoilt(record.cell(0))
        };
        let above = header.unwrap_or_else(|| self.records.iter().take_while(is_title).count());
        let (titles, rest) = self.records.split_at(above);
        // A header may leave its last columns unnamed.
        let is_header = |record: &&Record| {
            header.is_some() || (!has_number(record) && !record.cells().any(is_spoilt))
        };
        let header = rest.first().filter(is_header);
        let rows = &rest[usize::from(header.is_some())..];
        let first = rows.first().ok_or_else(|| Error::input(crate::input::NO_NUMBERS))?;
        let width = header.unwrap_or(first).len();
        let columns = Columns { header, rows, width };

        let mut notes = Vec::new();
        let skipped = titles.iter().filter(|title| title.width() > 1 || has_number(title));
        notes.extend(skipped.map(|title| {
            remark(title.line, format_args!("skipped the row {} as a title", quoted(title.cell(0))))
        }));
        let column = match name {
            Some(name) => columns.named(name)?,
            None => columns.only_numeric(&mut notes)?,
        };
        let heading = header.map(|header| header.cell(column));
        let first = match header {
            // What seemed a header is a row whose value is missing or spoilt.
            Some(header)
                if name.is_none()
                    && heading
                        .is_some_and(|text| is_spoilt(text) || (text.is_empty() && column > 0)) =>
            {
                header
            }
            _ => first,
        };
        if header.is_none() && name.is_none() {
            notes.push(remark(
                first.line,
                format_args!("found no header, so read column {} from this line on", column + 1),
            ));
        }
        let mut marks = Marks::default();
        rows.iter().for_each(|row| marks.preview(&value_in(row.cell(column)), row.line));
        Ok(Plan { delimiter: self.delimiter, first_line: first.line, column, width, marks, notes })
    }
}
