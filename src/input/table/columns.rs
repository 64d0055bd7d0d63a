//! Chooses the column to read.

use super::plan::is_spoilt;
use super::records::Record;
use super::{is_named, value_in};
use crate::Result;
use crate::input::grid::counts_up;
use crate::input::number::is_number;
use crate::input::text::{quoted, refusal, remark};
use crate::words::{closest, listed};

/// How many columns a message names.
const MOST_NAMED: usize = 12;

/// A table's header and its first rows, of which there is at least one.
pub(super) struct Columns<'a> {
    pub header: Option<&'a Record>,
    pub rows: &'a [Record],
    pub width: usize,
}

impl Columns<'_> {
    fn heading(&self, column: usize) -> &str {
        self.header.map_or("", |header| header.cell(column))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    fn line(&self) -> u64 {
        self.header.unwrap_or(&self.rows[0]).line
    }

    /// The columns as a format names them: by heading, or else by place.
    fn names(&self, columns: impl Iterator<Item = usize>) -> String {
        let name = |(count, column)| match self.heading(column) {
            _ if count == MOST_NAMED => "more".into(),
            "" => (column + 1).to_string(),
            heading => quoted(heading),
        };
        listed(columns.enumerate().take(MOST_NAMED + 1).map(name), "and")
    }

    pub(super) fn named(&self, name: &str) -> Result<usize> {
        let matching: Vec<usize> =
            (0..self.width).filter(|&column| is_named(self.heading(column), name)).collect();
        let place = name.parse().ok().filter(|place| (1..=self.width).contains(place));
        let message = match (&matching[..], place) {
            (&[column], _) => return Ok(column),
            ([], Some(place)) => return Ok(place - 1),
            ([], None) => {
                let near = closest(name, (0..self.width).map(|column| self.heading(column)));
                let cure = near.map_or("give ‹column› one of them".into(), |near| {
                    format!("did you mean {}?", quoted(near))
                });
                format!(
                    "there is no column {}, only {}; {cure}",
                    quoted(name),
                    self.names(0..self.width)
                )
            }
            _ => {
                let places =
                    listed(matching.iter().take(MOST_NAMED).map(|column| column + 1), "or");
                format!(
                    "several columns are called {}; give ‹column› the place of one: {places}",
                    quoted(name)
                )
            }
        };
        Err(refusal(self.line(), message))
    }

    pub(super) fn only_numeric(&self, notes: &mut Vec<String>) -> Result<usize> {
        let has_number =
            |&column: &usize| self.cells(column).any(|cell| is_number(&value_in(cell)));
        let mut numeric: Vec<usize> = (0..self.width).filter(has_number).collect();
        let counts_up = |column| self.rows.len() > 1 && counts_up(self.cells(column));
        if numeric.len() == 2
            && numeric[0] == 0
            && self.header.is_some()
            && self.heading(0).is_empty()
            && counts_up(0)
        {
            notes.push(remark(
                self.line(),
                "skipped the unnamed first column as an index; ‹column› 1 reads it",
            ));
            numeric.remove(0);
        }
        // An index is the only numeric column just when the values themselves cannot be read.
        if let [column] = numeric[..] {
            const INDEXES: [&str; 9] =
                ["#", "id", "index", "no", "no.", "nr", "row", "position", "year"];
            let is_index = INDEXES.iter().any(|index| is_named(self.heading(column), index));
            let unreadable = |&other: &usize| {
                other != column
                    && (self.cells(other).any(is_spoilt)
                        || (is_index && !self.heading(other).is_empty()))
            };
            let others: Vec<usize> = (0..self.width).filter(unreadable).collect();
            let (name, other_names) =
                (self.names([column].into_iter()), self.names(others.iter().copied()));
            if others.is_empty() {
                return Ok(column);
            } else if is_index || (column == 0 && counts_up(0)) {
                let doubt =
                    format!("only column {name} holds plain numbers, and it looks like an index");
                return Err(refusal(
                    self.line(),
                    format_args!(
                        "{doubt}; put plain numbers in {other_names}, or choose it with ‹column›"
                    ),
                ));
            }
            notes.push(remark(
                self.line(),
                format_args!(
                    "read column {name}, since the cells of {other_names} are not plain numbers"
                ),
            ));
            return Ok(column);
        }
        let message = match numeric.len() {
            0 => {
                "no column of this table holds numbers; write the values like 5, -5 or 2.50".into()
            }
            _ => format!(
                "several columns hold numbers: {}; choose one with ‹column›",
                self.names(numeric.into_iter())
            ),
        };
        Err(refusal(self.line(), message))
    }
}
