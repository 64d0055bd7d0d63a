//! Tells a table's values from the rows that are worked out from them.
//!
//! A label such as `Total` or `Max` only raises the question, since a film or a dog may be called
//! so too. Arithmetic on the rows above answers it, together with the row's place.

use super::records::Record;
use crate::number::Number;
use crate::values::Values;
use crate::{Fold, Result, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Summary {
    Total,
    /// `Total` with other words, as in `Total cost` or `Total Recall`.
    TotalOf,
    Average,
    Largest,
    Smallest,
    Count,
}

fn summary(label: &str) -> Option<Summary> {
    // Every cell comes this way, so none is copied to the heap.
    let mut buffer = [0; 64];
    let lower = buffer.get_mut(..label.len()).filter(|_| label.starts_with(char::is_alphabetic))?;
    lower.copy_from_slice(label.as_bytes());
    lower.make_ascii_lowercase();
    Some(match str::from_utf8(lower).ok()?.trim_end_matches([':', ' ']) {
        "total" | "totals" | "subtotal" | "grand total" | "sum" => Summary::Total,
        "summe" | "gesamt" | "somme" | "totale" | "totaal" => Summary::Total,
        "合计" | "合計" | "Итого" => Summary::Total,
        "average" | "avg" | "mean" | "median" | "mittelwert" => Summary::Average,
        "max" | "maximum" => Summary::Largest,
        "min" | "minimum" => Summary::Smallest,
        "count" => Summary::Count,
        label if label.starts_with("total ") || label.ends_with(" total") => Summary::TotalOf,
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Totals {
    /// The last row, if its label is a summary's: that label, its value and its line.
    held: Option<(Summary, String, Number, u64)>,
    /// Whether arithmetic has shown that this table has totals.
    has_totals: bool,
    /// The line of the last value, if it is the sum of those above.
    unlabelled: Option<u64>,
    /// The sum, the least and the greatest of the values so far, with so many decimals.
    figures: [i128; 3],
    decimals: u32,
}

impl Totals {
    pub fn add(
        &mut self,
        row: &Record,
        number: Number,
        values: &mut Values<impl Fold>,
    ) -> Result<()> {
        self.settle(false, values)?;
        let label = |cell| Some((summary(cell)?, quoted(cell), number, row.line));
        self.held = row.cells().find_map(label);
        if self.held.is_some() { Ok(()) } else { self.keep(number, row.line, values) }
    }

    pub fn finish(mut self, values: &mut Values<impl Fold>) -> Result<()> {
        self.settle(true, values)?;
        if let Some(line) = self.unlabelled {
            let doubt = "though it is the sum of those above; if it is their total, remove it";
            note!(values.notes, line, "kept this value, {doubt}");
        }
        Ok(())
    }

    fn settle(&mut self, at_foot: bool, values: &mut Values<impl Fold>) -> Result<()> {
        let Some((kind, label, number, line)) = self.held.take() else { return Ok(()) };
        let (value, [sum, least, greatest]) = (self.in_unit(number), self.figures);
        let (is_first, is_bare) = (values.count == 0, kind == Summary::Total);
        let is_borne_out = match kind {
            Summary::Total | Summary::TotalOf => value == sum,
            Summary::Average => (least..=greatest).contains(&value),
            Summary::Largest => value == greatest,
            Summary::Smallest => value == least,
            Summary::Count => value == scaled(values.count.into(), self.decimals),
        };
        let (adds_up, is_total) = (is_borne_out && !is_first, is_bare || kind == Summary::TotalOf);
        let is_expected = self.has_totals || is_bare && (at_foot || is_first);
        self.has_totals |= is_total && adds_up;
        values.notes.truncate(20);
        if is_total && adds_up && (is_bare || at_foot) {
            note!(values.notes, line, "skipped the row {label}, which is the sum of those above");
            return Ok(());
        } else if is_total && is_expected || adds_up && at_foot {
            let cure = "remove the row, or rename it if it is a value";
            refuse!(line, "{label} may be a summary of other rows; {cure}");
        } else if is_total || adds_up {
            note!(values.notes, line, "kept the row {label}; if it is a summary, remove it");
        }
        self.keep(number, line, values)
    }

    fn keep(&mut self, number: Number, line: u64, values: &mut Values<impl Fold>) -> Result<()> {
        let (value, [sum, least, greatest]) = (self.in_unit(number), self.figures);
        self.unlabelled = (value == sum && value != 0 && values.count > 2).then_some(line);
        self.figures = match values.count {
            0 => [value; 3],
            _ => [sum.saturating_add(value), least.min(value), greatest.max(value)],
        };
        values.push(number, line)
    }

    /// The number in the unit of the figures, which is first made fine enough.
    fn in_unit(&mut self, number: Number) -> i128 {
        if number.decimals > self.decimals {
            self.figures = self.figures.map(|value| scaled(value, number.decimals - self.decimals));
            self.decimals = number.decimals;
        }
        scaled(number.units.into(), self.decimals - number.decimals)
    }
}

/// Saturates only for values that are then refused as too fine for their size.
fn scaled(value: i128, places: u32) -> i128 {
    if places == 0 { value } else { value.saturating_mul(10i128.saturating_pow(places)) }
}
