//! Chooses the column to read.

use std::collections::BTreeSet;

use turnwise_core::words::{closest, listed};

use super::records::Record;
use super::{column_at, is_malformed, is_named, is_value};
use crate::number::{counts_up, is_date, is_number, is_year};
use crate::text::{is_among, is_digit};
use crate::{Result, quoted};

/// How many columns a message names.
const MOST_NAMED: usize = 12;

/// A table's header and its first rows, of which there is at least one.
pub(super) struct Columns<'a> {
    pub header: Option<&'a Record>,
    pub rows: &'a [Record],
    pub width: usize,
    /// The line of the header, or else of the first row.
    pub line: u64,
}

impl Columns<'_> {
    fn heading(&self, column: usize) -> &str {
        self.header.map_or("", |header| header.cell(column))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// The columns that have such a cell.
    fn with(&self, is_such: fn(&str) -> bool) -> BTreeSet<usize> {
        let cells = self.rows.iter().flat_map(|row| row.cells().take(self.width).enumerate());
        cells.filter(|(_, cell)| is_such(cell)).map(|(column, _)| column).collect()
    }

    /// The columns as a format names them: by heading, or else by place.
    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let name = |(count, column)| match self.heading(column) {
            _ if count == MOST_NAMED => "more".into(),
            "" => (column + 1).to_string(),
            heading => quoted(heading),
        };
        listed(columns.into_iter().enumerate().take(MOST_NAMED + 1).map(name), "and")
    }

    pub fn named(&self, name: &str) -> Result<usize> {
        let (all, shown) = (0..self.width, quoted(name));
        let is_so_named = |&column: &usize| is_named(self.heading(column), name);
        match (&Vec::from_iter(all.clone().filter(is_so_named))[..], column_at(name, self.width)) {
            (&[column], _) | ([], Some(column)) => Ok(column),
            ([], None) => {
                let cure = match closest(name, self.header.into_iter().flat_map(Record::cells)) {
                    Some(near) => format!("did you mean {}?", quoted(near)),
                    None => "give ‹column› one of them".into(),
                };
                refuse!(self.line, "there is no column {shown}, only {}; {cure}", self.names(all))
            }
            (several, _) => {
                let places = several.iter().take(MOST_NAMED).map(|column| column + 1);
                let cure = format!("give ‹column› the place of one: {}", listed(places, "or"));
                refuse!(self.line, "several columns are called {shown}; {cure}")
            }
        }
    }

    pub fn only_numeric(&self, notes: &mut Vec<String>) -> Result<usize> {
        let (line, first_counts_up) = (self.line, counts_up(self.cells(0)));
        let has_unnamed_index =
            self.header.is_some() && self.heading(0).is_empty() && first_counts_up;
        let column = match Vec::from_iter(self.with(is_value))[..] {
            [column] => column,
            [0, column] if has_unnamed_index => {
                let cure = "‹column› 1 reads it";
                note!(notes, line, "skipped the unnamed first column as an index; {cure}");
                return Ok(column);
            }
            [] => {
                let cure = "write the values like 5, -5 or 2.50";
                refuse!(line, "no column of this table holds numbers; {cure}")
            }
            ref several => {
                let names = self.names(several.to_vec());
                refuse!(line, "several columns hold numbers: {names}; choose one with ‹column›")
            }
        };
        // An index is the only numeric column just when the values themselves cannot be read.
        let is_index = is_among("# id index no no. nr row position year", self.heading(column));
        let mut others = self.with(is_malformed);
        others.extend((0..self.width).filter(|&other| is_index && !self.heading(other).is_empty()));
        others.remove(&column);
        if !others.is_empty() {
            let (name, others) = (self.names([column]), self.names(others));
            if is_index || column == 0 && first_counts_up {
                let doubt = "and it looks like an index";
                let cure = format!("put plain numbers in {others}, or choose it with ‹column›");
                refuse!(line, "only column {name} holds plain numbers, {doubt}; {cure}");
            }
            let reason = format!("the cells of {others} are not plain numbers");
            note!(notes, line, "read column {name}, since {reason}");
        }
        Ok(column)
    }

    /// Refuses commas between digits, as in `R$ 2,50`, where no header shows that they are delimiters.
    pub fn check_commas_divide(&self, column: usize) -> Result<()> {
        let divided = self.rows.iter().filter(|row| row.width() > 1).count();
        for other in column.checked_sub(1).into_iter().chain([column + 1]) {
            let join = |row: &Record| {
                let (left, right) = (row.cell(column.min(other)), row.cell(column.max(other)));
                let rest = right.split(|c| !is_digit(c) && c != '.').next().unwrap_or("");
                let may_join = left.ends_with(is_digit) && is_number(&format!("1,{rest}"));
                (may_join && !row.is_prose).then(|| (quoted(&format!("{left},{right}")), row.line))
            };
            let joined = Vec::from_iter(self.rows.iter().filter_map(join));
            if 2 * joined.len() > divided && !self.holds_labels(other, column) {
                let cure = "write it like 2.50, with no unit, or if it is two cells, use ‹column›";
                refuse!(joined[0].1, "the comma in {} may be inside a number; {cure}", joined[0].0);
            }
        }
        Ok(())
    }

    /// Whether the digits of a column are plainly no part of the values: dates, or `Player 1`, `Player 2`.
    fn holds_labels(&self, column: usize, values: usize) -> bool {
        let stem = self.rows[0].cell(column).trim_end_matches(is_digit);
        let numbers = self.cells(column).map(|cell| cell.strip_prefix(stem).unwrap_or(""));
        let is_word = stem.chars().all(|c| c.is_alphabetic() || " _#".contains(c));
        // A currency's code is short, and is set off by a space or followed by cents.
        let is_label = match (stem.trim_end().chars().count() > 3, stem.ends_with(' ')) {
            (true, false) => true,
            (true, true) => counts_up(numbers),
            (false, false) => counts_up(numbers) && self.cells(values).any(|cell| cell.len() != 2),
            (false, true) => false,
        };
        let is_dated = |cell: &str| is_date(cell) || cell.split([' ', '-', '/']).any(is_year);
        !stem.is_empty() && is_word && is_label || self.cells(column).all(is_dated)
    }
}
