//! Splits the lines of a table into cells.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::Result;
use crate::input::text::{Line, is_blank, refusal, starts_comment, tidy};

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
    /// Whether a space follows each of its delimiters, as in a sentence.
    pub is_prose: bool,
    text: String,
    ends: Vec<usize>,
}

impl Record {
    /// How many cells there are, empty ones included.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// How many cells there are up to the last that is not empty.
    pub(super) fn width(&self) -> usize {
        self.ends
            .iter()
            .position(|&end| end == self.text.len())
            .map_or(0, |last| last + usize::from(!self.text.is_empty()))
    }

    /// The cell, which is empty beyond the end of the row.
    pub(super) fn cell(&self, column: usize) -> &str {
        let start =
            column.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        self.ends.get(column).map_or("", |&end| &self.text[start..end])
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    fn push(&mut self, cell: &str) {
        self.text += tidy(cell).trim_matches(is_blank);
        self.ends.push(self.text.len());
    }
}

/// Makes records of lines. A quoted cell may span several.
pub(super) struct Splitter {
    delimiter: u8,
    csv: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `bytes` and `ends` an unfinished record fills.
    filled: Option<(usize, usize)>,
    after_empty: bool,
    record: Record,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        let csv = ReaderBuilder::new().delimiter(delimiter).build();
        let (bytes, ends) = (Vec::new(), Vec::new());
        Self {
            delimiter,
            csv,
            bytes,
            ends,
            filled: None,
            after_empty: false,
            record: Record::default(),
        }
    }

    /// The record that ends with this line, unless it is empty or a comment.
    pub(super) fn split(&mut self, line: Line) -> Result<Option<&Record>> {
        let delimiter = char::from(self.delimiter);
        if self.filled.is_none() {
            if is_comment(line.text, delimiter) {
                return Ok(None);
            }
            self.record.line = line.number;
            self.record.is_prose =
                delimiter == ',' && line.text.split(',').skip(1).all(|rest| rest.starts_with(' '));
            self.record.text.clear();
            self.record.ends.clear();
        }
        if self.delimiter == BLANKS {
            line.text.split_ascii_whitespace().for_each(|cell| self.record.push(cell));
        } else if self.filled.is_none() && !line.text.contains('"') {
            line.text.split(delimiter).for_each(|cell| self.record.push(cell));
        } else if !self.unquote(line.text)? {
            return Ok(None);
        }
        let is_rule = self.record.text.len() > 2
            && self.record.text.bytes().all(|byte| b"-=:+".contains(&byte))
            && self.record.text.contains("--");
        if self.record.text.is_empty() || is_rule {
            self.after_empty = !is_rule;
            return Ok(None);
        }
        self.record.set_apart = std::mem::take(&mut self.after_empty);
        Ok(Some(&self.record))
    }

    /// Passes a line through the CSV parser, and says whether the record is complete.
    fn unquote(&mut self, line: &str) -> Result<bool> {
        let (mut bytes, mut cells) = self.filled.take().unwrap_or_default();
        if bytes + cells > LONGEST {
            return Err(self.unclosed());
        }
        self.bytes.resize(bytes + line.len() + 2, 0);
        self.ends.resize(cells + line.len() + 2, 0);
        for input in [line, "\n"].into_iter().filter(|input| !input.is_empty()) {
            let (result, _, more_bytes, more_cells) = self.csv.read_record(
                input.as_bytes(),
                &mut self.bytes[bytes..],
                &mut self.ends[cells..],
            );
            (bytes, cells) = (bytes + more_bytes, cells + more_cells);
            if result == ReadRecordResult::Record {
                let mut start = 0;
                for &end in &self.ends[..cells] {
                    self.record.push(&String::from_utf8_lossy(&self.bytes[start..end]));
                    start = end;
                }
                return Ok(true);
            }
        }
        self.filled = Some((bytes, cells));
        Ok(false)
    }

    pub(super) fn finish(&self) -> Result<()> {
        if self.filled.is_some() { Err(self.unclosed()) } else { Ok(()) }
    }

    fn unclosed(&self) -> crate::Error {
        refusal(
            self.record.line,
            "a quoted cell is never closed; add the closing \", or remove the opening one",
        )
    }
}

/// In a table, `#` may also head a column or start a label such as `#1` or `#ff0000`.
fn is_comment(line: &str, delimiter: char) -> bool {
    let line = line.trim_start_matches(' ');
    starts_comment(line)
        && (delimiter == ' ' || line.starts_with("# ") || !line.contains(delimiter))
}
