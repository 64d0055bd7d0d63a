//! A grid as text, and as CSV.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};
use std::ops::RangeInclusive;

use turnwise_analysis::report::plain_value;
use turnwise_core::words::{counted, grouped};
use turnwise_core::{Outcome, Value};

use crate::tables::Axis;
use crate::{Grid, GridPattern};

/// Wins are most of a table, so they are only dots.
fn brief(value: Value) -> String {
    match value {
        Value::Outcome(Outcome::Win) => ".".into(),
        Value::Outcome(Outcome::Loss) => "L".into(),
        Value::Outcome(Outcome::Draw) => "D".into(),
        _ => plain_value(value),
    }
}

#[doc(hidden)]
impl Grid {
    /// What its values are called.
    pub fn noun(&self) -> &'static str {
        self.values.iter().flatten().copied().next().map_or("value", value_noun)
    }

    /// The numbers that the last name runs through.
    pub fn columns(&self) -> RangeInclusive<i64> {
        let axis = self.axes[self.axes.len() - 1];
        axis.first..=axis.last
    }

    /// A row for each combination of the first `down` names: its label, and its cells.
    pub fn rows(
        &self,
        down: usize,
    ) -> impl Iterator<Item = (String, impl Iterator<Item = Option<Value>>)> {
        let width = self.axes[down..].iter().map(|axis| axis.len() as usize).product();
        (0..self.values.len()).step_by(width).map(move |first| {
            let label = Vec::from_iter(self.point(first)[..down].iter().map(i64::to_string));
            (label.join(", "), (first..first + width).map(|place| self.get(&self.point(place))))
        })
    }

    /// A name is letters, digits and `_`, so nothing needs quotes.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},value", self.names.join(","))?;
        self.positions().try_for_each(|(at, value)| {
            at[..self.names.len()].iter().try_for_each(|at| write!(out, "{at},"))?;
            writeln!(out, "{}", plain_value(value))
        })
    }
}

/// The last name runs across, unless it is the only one, and the others down.
impl Display for Grid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (noun, down) = (self.noun(), (self.names.len() - 1).max(1));
        write!(f, "The {noun} of {} for the player to move.", self.game)?;
        if noun == "outcome" {
            f.write_str(" L is a loss, D a draw and a dot a win.")?;
        }
        f.write_str(&left_out(self.left_out()))?;
        let (corner, across) = (self.names[..down].join(", "), self.names.get(down));
        let corner = corner + &across.map_or(String::new(), |name| format!(" \\ {name}"));
        let digits = |axis: &Axis| axis.first.to_string().len().max(axis.last.to_string().len());
        let labels = self.axes[..down].iter().map(|axis| digits(axis) + ", ".len()).sum::<usize>();
        let margin = corner.chars().count().max(labels - ", ".len());
        let cells = self.values.iter().flatten().map(|&value| brief(value).len());
        let width = cells.fold(self.axes.get(down).map_or(noun.len(), digits), usize::max);

        write!(f, "\n{corner:>margin$} ")?;
        match across {
            Some(_) => self.columns().try_for_each(|at| write!(f, " {at:>width$}"))?,
            None => write!(f, " {noun:>width$}")?,
        }
        for (label, cells) in self.rows(down) {
            write!(f, "\n{label:>margin$}")?;
            // Spaces are held back until a value follows, so that no line ends in them.
            let mut spaces = 1;
            for cell in cells {
                spaces += 1 + width;
                if let Some(text) = cell.map(brief) {
                    (text.len()..std::mem::take(&mut spaces)).try_for_each(|_| f.write_str(" "))?;
                    f.write_str(&text)?;
                }
            }
        }
        Ok(())
    }
}

pub fn value_noun(value: Value) -> &'static str {
    match value {
        Value::Nim(_) => "nim-value",
        Value::Margin(_) => "margin",
        Value::Total(_) => "total",
        Value::Outcome(_) => "outcome",
    }
}

impl Display for GridPattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.guess.iter().try_for_each(|guess| writeln!(f, "{guess}"))?;
        match &self.formula {
            Some(formula) => writeln!(f, "{formula}")?,
            None => writeln!(f, "No short formula was found for {}.", self.range)?,
        }
        write!(f, "Solved {}", counted(self.checked, "position"))?;
        if self.losing_count > 0 {
            write!(f, "; the player to move loses at {} of them", grouped(self.losing_count))?;
        }
        write!(f, ".{}", left_out(self.left_out))
    }
}

fn left_out(count: u64) -> String {
    let combinations = counted(count, "combination");
    let remark = format!(" Left out, as the file allows no such inputs: {combinations}.");
    if count == 0 { String::new() } else { remark }
}
