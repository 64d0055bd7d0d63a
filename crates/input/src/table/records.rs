//! Splits the lines of a table into cells.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::Result;
use crate::text::{Line, is_blank, may_be_cell, normalize, starts_comment};

/// The most text that one row may hold.
pub(super) const LONGEST: usize = 1 << 20;

/// Stands for any run of blanks.
pub(super) const BLANKS: u8 = b' ';
/// Stands for no delimiter at all: it cannot occur inside a line.
pub(super) const UNDIVIDED: u8 = 0;

/// One row of a table.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub line: u64,
    /// Whether an empty row comes just before it.
    pub set_apart: bool,
    /// Whether a space follows each of its commas, as in a sentence.
    pub is_prose: bool,
    /// Whether it starts as a comment does.
    pub is_comment: bool,
    text: String,
    ends: Vec<usize>,
}

impl Record {
    /// How many cells there are, empty ones included.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// How many cells there are up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.ends.partition_point(|&end| end < self.text.len()) + 1
    }

    /// The cell, which is empty beyond the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        let start = || column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.get(column).map_or("", |&end| &self.text[start()..end])
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    fn push(&mut self, cell: &str) {
        self.text += normalize(cell).trim_matches(is_blank);
        self.ends.push(self.text.len());
    }
}

/// Makes records of lines. A quoted cell may span several.
#[derive(Default)]
pub(super) struct Splitter {
    delimiter: char,
    csv: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `bytes` and `ends` an unfinished record fills.
    filled: Option<(usize, usize)>,
    after_empty: bool,
    record: Record,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter: delimiter.into(), csv, ..Self::default() }
    }

    /// The record that ends with this line, unless it is empty.
    pub fn split(&mut self, Line { number, text, .. }: Line) -> Result<Option<&Record>> {
        let (delimiter, record) = (self.delimiter, &mut self.record);
        if self.filled.is_none() {
            record.line = number;
            record.is_prose =
                delimiter == ',' && text.split(',').skip(1).all(|rest| rest.starts_with(' '));
            record.is_comment = is_comment(text.trim_start_matches(' '), delimiter);
            record.text.clear();
            record.ends.clear();
        }
        if delimiter == char::from(BLANKS) {
            text.split_ascii_whitespace().for_each(|cell| record.push(cell));
        } else if record.is_comment || self.filled.is_none() && !text.contains('"') {
            text.split(delimiter).for_each(|cell| record.push(cell));
        } else if !self.unquote(text)? {
            return Ok(None);
        }
        let cells = &self.record.text;
        let is_rule =
            cells.len() > 2 && cells.chars().all(|c| "-=:+".contains(c)) && cells.contains("--");
        if cells.is_empty() || is_rule {
            self.after_empty = !is_rule;
            return Ok(None);
        }
        self.record.set_apart = self.after_empty;
        self.after_empty &= self.record.is_comment;
        Ok(Some(&self.record))
    }

    /// Passes a line through the CSV parser, and says whether the record is complete.
    fn unquote(&mut self, line: &str) -> Result<bool> {
        let (mut bytes, mut cells) = self.filled.unwrap_or_default();
        if bytes + cells > LONGEST {
            self.finish()?;
        }
        self.bytes.resize(bytes + line.len() + 2, 0);
        self.ends.resize(cells + line.len() + 2, 0);
        for input in [line, "\n"].into_iter().filter(|input| !input.is_empty()) {
            let (text, ends) = (&mut self.bytes[bytes..], &mut self.ends[cells..]);
            let (result, _, more_bytes, more_cells) =
                self.csv.read_record(input.as_bytes(), text, ends);
            (bytes, cells) = (bytes + more_bytes, cells + more_cells);
            self.filled = (result != ReadRecordResult::Record).then_some((bytes, cells));
        }
        let mut start = 0;
        for &end in self.ends[..cells].iter().take_while(|_| self.filled.is_none()) {
            self.record.push(&String::from_utf8_lossy(&self.bytes[start..end]));
            start = end;
        }
        Ok(self.filled.is_none())
    }

    pub fn finish(&self) -> Result<()> {
        if self.filled.is_some() {
            let cure = "add the closing \", or remove the opening one";
            refuse!(self.record.line, "a quoted cell is never closed; {cure}");
        }
        Ok(())
    }
}

/// In a table, `#` may also head a column or start a label such as `#1` or `#ff0000`.
fn is_comment(line: &str, delimiter: char) -> bool {
    let is_plain = delimiter == ' ' || line.starts_with("# ") || !line.contains(delimiter);
    let is_cell = delimiter == char::from(UNDIVIDED) && may_be_cell(line);
    line.starts_with('#') && starts_comment(line) && is_plain && !is_cell
}
