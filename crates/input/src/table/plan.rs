//! Finds a table's delimiter and its header.

use super::columns::Columns;
use super::records::{BLANKS, Record, Splitter, UNDIVIDED};
use super::{column_at, is_malformed, is_named, is_value, value_in};
use crate::layout::{SAMPLE, Start};
use crate::marks::{DecimalMarks, check_long_numbers};
use crate::number::{NumberError, is_number, lone_currency, stands_for_number};
use crate::text::{Line, first_line, is_digit, lines};
use crate::titles::MOST_TITLES;
use crate::{Result, no_numbers, quoted};

/// How to read a table.
#[derive(Default)]
pub(crate) struct Plan {
    pub(super) delimiter: u8,
    /// The first line below the titles and the header.
    pub(super) first_line: u64,
    pub(super) column: usize,
    /// How many cells a row may have.
    pub(super) width: usize,
    /// Whether the rows have a space after each comma.
    pub(super) is_prose: bool,
    pub(super) marks: DecimalMarks,
    pub(super) notes: Vec<String>,
}

impl Plan {
    /// One number to a line, with the decimal mark of `example`.
    pub fn single_column(start: Start, example: Line) -> Result<Self> {
        let Start { line: first_line, notes, .. } = start;
        let mut plan =
            Self { delimiter: UNDIVIDED, first_line, width: 1, notes, ..Self::default() };
        plan.marks.learn(example.text.trim(), example.number).map(|_| plan)
    }

    /// The plan for the table that `text` opens, if it is one. With a `name`, it must be.
    pub fn find(text: &str, line: u64, name: Option<&str>) -> Result<Option<Self>> {
        let declared = match *first_line(text).trim_matches('"').as_bytes() {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte @ ..=0x7f, ..] => Some(byte),
            _ => None,
        };
        let lines = Vec::from_iter(lines(text, line).skip(declared.is_some().into()).take(SAMPLE));
        // Of equals the last wins: a comma is likelier than a tab to lie inside a cell.
        let mut delimiters =
            declared.map_or(vec![BLANKS, b',', b'|', b';', b'\t'], |one| vec![one]);
        delimiters.retain(|delimiter| *delimiter == BLANKS || text.as_bytes().contains(delimiter));
        let samples = delimiters.into_iter().map(|delimiter| Sample::new(&lines, delimiter, name));
        let mut samples = samples.collect::<Result<Vec<_>>>()?;
        if let Some((cell, line)) = samples.iter().rev().find_map(Sample::unreadable_value)
            && samples.iter().all(|sample| !sample.is_table())
        {
            return Err(NumberError::NotANumber.refusal(cell, line));
        }
        samples.retain(|sample| name.is_some() || sample.is_table());
        let best = samples.into_iter().max_by_key(Sample::evidence);
        best.map(|sample| sample.plan(name, line + u64::from(declared.is_some()))).transpose()
    }
}

fn has_number(record: &Record) -> bool {
    record.cells().any(is_value)
}

/// The first records of the input, split at one delimiter.
struct Sample {
    delimiter: u8,
    records: Vec<Record>,
    /// The commonest width of those that hold a number.
    width: usize,
    /// The place of the record that has the name asked for.
    named: Option<usize>,
}

impl Sample {
    fn new(lines: &[Line], delimiter: u8, name: Option<&str>) -> Result<Self> {
        let (mut splitter, mut records) = (Splitter::new(delimiter), Vec::new());
        for &line in lines {
            records.extend(splitter.split(line)?.filter(|record| !record.is_comment).cloned());
        }
        let mut widths =
            Vec::from_iter(records.iter().filter(|row| has_number(row)).map(Record::width));
        widths.sort_unstable();
        let commonest = widths.chunk_by(usize::eq).rev().max_by_key(|run| run.len());
        let width = commonest.map_or(0, |run| run[0]);
        // A small number is the place of a column, and may well be some value too.
        let name = name.filter(|name| column_at(name, width).is_none());
        let has_name = |&place: &usize| {
            name.is_some_and(|name| records[place].cells().any(|cell| is_named(cell, name)))
        };
        let places = (0..records.len().min(MOST_TITLES)).filter(has_name);
        let named = places.min_by_key(|&place| records[place].width() < width);
        Ok(Self { delimiter, records, width, named })
    }

    /// The records with several cells and a number among them.
    fn rows(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.len() > 1 && has_number(record))
    }

    /// How well this delimiter explains the text, the strongest evidence first. Unreadable cells
    /// count too, or one of them would make the decimal commas look like the delimiter.
    fn evidence(&self) -> impl Ord + use<> {
        let has_digit = |row: &Record| row.cells().any(|cell| cell.contains(is_digit));
        let divided = self.records.iter().filter(|row| row.len() > 1 && has_digit(row));
        let has_rows = self.rows().next().map(|_| self.delimiter != BLANKS);
        (self.named.is_some(), self.has_matching_header(), has_rows, divided.count())
    }

    /// Whether a header is divided just as the rows are, which proves the delimiter.
    fn has_matching_header(&self) -> bool {
        let Some(header) = self.header().map(|place| &self.records[place]) else { return false };
        header.width() > 1 && self.rows().last().is_some_and(|row| row.is_prose || !header.is_prose)
    }

    /// The first value and its line, in a table whose values all have a unit, as `R$ 5` has.
    fn unreadable_value(&self) -> Option<(&str, u64)> {
        let has_unit = |cell: &&str| cell.contains(is_digit) && cell.contains(char::is_alphabetic);
        let rows = &self.records[self.records.iter().position(|row| row.len() > 1)? + 1..];
        let is_table = self.width == 0 && rows.iter().all(|row| row.width() > 1 && !row.is_prose);
        let first = rows.first().filter(|_| is_table && self.delimiter != BLANKS)?;
        Some((first.cells().filter(has_unit).max_by_key(|cell| is_malformed(cell))?, first.line))
    }

    /// Whether a header or a column of labels makes this more than a row of numbers.
    fn is_table(&self) -> bool {
        let rows = self.rows().count();
        let header = self.header().map(|header| &self.records[header..]);
        if self.delimiter == BLANKS {
            let is_odd = |cell: &str| cell.contains([',', ';']) || is_malformed(cell);
            let is_even = |rows: &[Record]| {
                rows.iter().all(|row| row.len() == rows[0].len()) && !rows[0].cells().any(is_odd)
            };
            // In `-R$ 5` or `(kr 5)`, the blank is inside the value.
            let is_sign = |cell: &str| {
                let last = cell.rsplit([',', ';']).next().unwrap_or(cell);
                let is_signed = last.len() > 1 && last.starts_with(['-', '(']) && !is_value(cell);
                is_signed || lone_currency(last).is_some()
            };
            let has_signs = self.rows().any(|row| row.cells().take(row.len() - 1).any(is_sign));
            return rows > 1 && header.is_some_and(is_even) && !has_signs;
        }
        let is_word = |cell: &str| cell.contains(char::is_alphabetic) && !is_number(cell);
        let is_label = |cell: &str| is_word(cell) && !cell.contains(['=', ':']);
        let is_labelled = |row: &&Record| row.cell(0).is_empty() || row.cells().any(is_label);
        let has_labels = self.rows().filter(is_labelled).count() >= 2.max(rows.div_ceil(2));
        let with_numbers = self.records.iter().filter(|record| has_number(record)).count();
        let headed = header.is_some_and(|records| records[0].width() > 1);
        rows > 0 && 2 * rows >= with_numbers && (headed || has_labels)
    }

    /// The first full row of words, unless it is plainly part of the titles above another.
    fn header(&self) -> Option<usize> {
        let (mut header, mut rows_above) = (None, 0);
        let records = self.records.iter().enumerate().take(MOST_TITLES);
        for (place, record) in records.filter(|(_, record)| record.width() >= self.width) {
            if has_number(record) {
                // Once a header has values below it, a later row of words is a fault.
                let is_title = |header: usize| record.is_prose && self.records[header].is_prose;
                if !header.is_none_or(is_title) && !record.cell(0).ends_with(':') {
                    break;
                }
                rows_above += 1;
                continue;
            }
            let filled = record.cells().filter(|cell| !cell.is_empty()).count();
            let is_words = !record.cells().any(stands_for_number) && 2 * filled >= self.width;
            let next = self.records.get(place + 1).filter(|next| has_number(next));
            let ends_prose = place > 0 && self.records[place - 1].is_prose && !record.is_prose;
            let follows_titles =
                next.is_some_and(|next| record.set_apart || ends_prose && !next.is_prose);
            let is_first = header.is_none() && rows_above == 0;
            if is_words && (is_first || follows_titles && rows_above <= 2) {
                header = Some(place);
            }
        }
        header
    }

    fn plan(self, name: Option<&str>, top_line: u64) -> Result<Plan> {
        let found = self.named.or_else(|| self.header());
        let is_words = |row: &Record| !has_number(row) && !row.cells().any(is_malformed);
        let is_title = |row: &&Record| row.len() == 1 && self.width > 1 && is_words(row);
        let above = found.unwrap_or_else(|| self.records.iter().take_while(is_title).count());
        let (titles, rest) = self.records.split_at(above);
        // A header may leave its last columns unnamed.
        let header = rest.first().filter(|row| found.is_some() || is_words(row));
        let rows = &rest[usize::from(header.is_some())..];
        let first = rows.first().ok_or_else(no_numbers)?;
        let width = header.unwrap_or(first).len();
        let (mut notes, mut marks) = (Vec::new(), DecimalMarks::default());
        for title in titles.iter().filter(|title| title.width() > 1 || has_number(title)) {
            note!(notes, title.line, "skipped the row {} as a title", quoted(title.cell(0)));
        }
        let columns = Columns { header, rows, width, line: rest[0].line };
        let column =
            name.map_or_else(|| columns.only_numeric(&mut notes), |name| columns.named(name))?;
        if name.is_none() && self.delimiter == b',' && !self.has_matching_header() {
            columns.check_commas_divide(column)?;
        }
        if name.is_none() && header.is_none() {
            let place = column + 1;
            note!(notes, first.line, "found no header, so read column {place} from this line on");
        }
        // What seemed a header may be a row whose value is missing or malformed.
        let is_row = |cell: &str| is_malformed(cell) || cell.is_empty() && column > 0;
        let header = header.filter(|header| name.is_some() || !is_row(header.cell(column)));
        let first_line = header.or(titles.last()).map_or(top_line, |above| above.line + 1);
        let cell =
            |row| Line { text: value_in(Record::cell(row, column)), number: row.line, offset: 0 };
        let cells = Vec::from_iter(rows.iter().map(cell));
        check_long_numbers(&cells, &mut notes);
        // A clash of marks is reported when its row is read, after any fault above it.
        let _ = cells.iter().try_for_each(|cell| marks.learn(cell.text, cell.number).map(drop));
        let Self { delimiter, .. } = self;
        Ok(Plan { delimiter, first_line, column, width, is_prose: first.is_prose, marks, notes })
    }
}
