//! Holds the numbers of a position to one decimal mark, and warns of digits that may be lost.

use crate::number::{Mark, Number, is_currency, is_number_with};
use crate::text::{Line, is_digit};
use crate::{Error, Result, quoted, refusal};

/// Where a number stands, which decides `1,500` and `1.500` while no other number shows the mark.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkHint {
    /// In a list or a typed line, where a point marks decimals.
    Typed,
    /// In a spreadsheet's cell, with no hint of its country.
    Cell,
    /// In quotes or after a `$`, where a comma groups thousands.
    Points,
    /// Between semicolons, which separate where the decimal mark is a comma.
    Commas,
}

/// The text of a number, and its line.
type Example = (String, u64);

#[derive(Default)]
pub(crate) struct DecimalMarks {
    /// The mark in use, and the first number that was read with it.
    mark: Option<(Mark, Example)>,
    /// Whether some number could have no other mark.
    proved: bool,
    /// A number whose mark was assumed, and which deserves a note unless that is proved.
    assumed: Option<Example>,
    /// A number taken for a decimal between semicolons, though it is likelier to be thousands.
    suspect: Option<Example>,
    seen_unmarked: bool,
    rounded: Option<Example>,
}

impl DecimalMarks {
    pub fn read(&mut self, text: &str, hint: MarkHint, line: u64) -> Result<Number> {
        let is_marked = text.bytes().any(|byte| matches!(byte, b'.' | b','));
        self.seen_unmarked |= !is_marked;
        if is_marked && !self.proved && !self.learn(text, line)? {
            self.assume(text, hint, line)?;
        }
        let number = Number::parse(text, self.mark.as_ref().map_or(Mark::Point, |known| known.0));
        if number.is_err() {
            // It may be a number with the other mark.
            self.learn(text, line)?;
        }
        if text.len() > 4 && text.as_bytes()[text.len() - 3] == b'+' && may_be_rounded(text, hint) {
            self.rounded.get_or_insert_with(|| (text.into(), line));
        }
        number.map_err(|error| error.refusal(text, line))
    }

    /// Learns the mark from a number that can have only one. Returns false if it could have either.
    pub fn learn(&mut self, text: &str, line: u64) -> Result<bool> {
        let mark = match (is_number_with(text, Mark::Point), is_number_with(text, Mark::Comma)) {
            (true, false) => Mark::Point,
            (false, true) => Mark::Comma,
            (either, _) => return Ok(!either),
        };
        let (known, (first, first_line)) =
            self.mark.get_or_insert_with(|| (mark, (text.into(), line)));
        if *known != mark {
            let both = format!("{} and {} (line {first_line})", quoted(text), quoted(first));
            let cure = "write every decimal with a point, and no thousands separators";
            refuse!(line, "{both} use the comma and the point in different ways; {cure}");
        }
        self.proved = true;
        Ok(true)
    }

    fn assume(&mut self, text: &str, hint: MarkHint, line: u64) -> Result<()> {
        let example = || (text.to_string(), line);
        if hint == MarkHint::Commas && (text.contains('.') || text.ends_with('0')) {
            self.suspect.get_or_insert_with(example);
        }
        if self.mark.is_none() {
            let mark = match (text.contains(','), hint) {
                (true, MarkHint::Typed | MarkHint::Cell) => return Err(two_readings(text, line)),
                (true, MarkHint::Commas) => Mark::Comma,
                _ => Mark::Point,
            };
            self.mark = Some((mark, example()));
            self.assumed = (hint != MarkHint::Typed || text.contains(is_currency)).then(example);
        }
        Ok(())
    }

    /// Refuses a column such as `1.250` and `5`: a spreadsheet gives all its cells three decimals, or none.
    pub fn check_column(&self) -> Result<()> {
        let suspect = self.suspect.as_ref().filter(|_| self.seen_unmarked && !self.proved);
        suspect.map_or(Ok(()), |(text, line)| Err(two_readings(text, *line)))
    }

    pub fn finish(self, notes: &mut Vec<String>) {
        if let (Some((text, line)), false) = (self.assumed, self.proved) {
            let has_points = matches!(self.mark, Some((Mark::Point, _)));
            let reading = match (text.contains(','), has_points) {
                (true, true) => "comma as grouping thousands; for decimals, write a point",
                (true, false) => "comma as marking decimals; if it groups thousands, remove it",
                (false, _) => "point as marking decimals; if it groups thousands, remove it",
            };
            note!(notes, line, "in {}, took the {reading}", quoted(&text));
        }
        if let Some((text, line)) = self.rounded {
            let cure = "if a spreadsheet has rounded it, save it with all its digits";
            note!(notes, line, "took {} as exact; {cure}", quoted(&text));
        }
    }
}

/// Whether the exponent supplies digits, as when a spreadsheet saves a long number as `1.23457E+11`.
fn may_be_rounded(text: &str, hint: MarkHint) -> bool {
    let (digits, exponent) = text.rsplit_once('+').unwrap_or_default();
    let (shown, exponent) = (digits.matches(is_digit).count(), exponent.parse().unwrap_or(0));
    let is_saved = digits.ends_with('E') || hint != MarkHint::Typed;
    is_saved && shown <= exponent && (shown > 1 || exponent > 10)
}

fn two_readings(text: &str, line: u64) -> Error {
    let (name, shown) = (if text.contains(',') { "comma" } else { "point" }, quoted(text));
    let cure = "remove it for thousands, or add a 0 after the three digits for decimals";
    refusal(line, format!("the {name} in {shown} may group thousands or mark decimals; {cure}"))
}

/// Warns of a column whose long numbers all turn to zeros after the 15 digits that a spreadsheet keeps.
pub(crate) fn check_long_numbers(cells: &[Line], notes: &mut Vec<String>) {
    const KEPT: usize = 15;
    let cells = cells.iter().map(|cell| (cell.text.trim_start_matches('-'), cell.number));
    let mut long = cells.filter(|(cell, _)| cell.len() > KEPT && cell.chars().all(is_digit));
    let significant = |cell: &str| cell.trim_end_matches('0').len();
    let all_are_cut = long.clone().all(|(cell, _)| significant(cell) <= KEPT);
    if all_are_cut && let Some((cell, line)) = long.find(|one| significant(one.0) > KEPT - 3) {
        note!(notes, line, "took {} as exact; a spreadsheet keeps only 15 digits", quoted(cell));
    }
}
