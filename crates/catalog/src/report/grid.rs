//! A grid as text, and as CSV.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use turnwise_core::words::{counted, grouped};
use turnwise_core::{Outcome, Value};

use crate::grid::{Grid, GridPattern, count, inputs_at};

pub fn plain_value(value: Value) -> String {
    match value {
        Value::Nim(value) => value.to_string(),
        Value::Margin(margin) => margin.to_string(),
        Value::Total(total) => total.to_string(),
        Value::Outcome(outcome) => outcome.to_string(),
    }
}

/// Wins are most of a table, so they are faint.
fn brief(value: Option<Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::Outcome(Outcome::Win)) => ".".into(),
        Some(Value::Outcome(Outcome::Loss)) => "L".into(),
        Some(Value::Outcome(Outcome::Draw)) => "D".into(),
        Some(value) => plain_value(value),
    }
}

impl Grid {
    pub(super) fn sample(&self) -> Value {
        *self.values.iter().flatten().next().expect("a grid has a position")
    }

    /// A name is letters, digits and `_`, so nothing needs quotes.
    #[doc(hidden)]
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{},value", self.names.join(","))?;
        self.cells().try_for_each(|(at, value)| {
            at.iter().try_for_each(|at| write!(out, "{at},"))?;
            writeln!(out, "{}", plain_value(value))
        })
    }
}

/// The last name runs across, unless it is the only one, and the others down.
impl Display for Grid {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (noun, down) = (value_noun(self.sample()), (self.names.len() - 1).max(1));
        write!(f, "The {noun} of {} for the player to move.", self.game)?;
        if let Value::Outcome(_) = self.sample() {
            f.write_str(" L is a loss, D a draw and a dot a win.")?;
        }
        f.write_str(&left_out(self.left_out()))?;
        let (corner, headings) = match (self.names.get(down), self.ranges.get(down)) {
            (Some(name), Some(range)) => {
                (format!(" \\ {name}"), range.clone().map(|at| at.to_string()).collect())
            }
            _ => (String::new(), vec![noun.to_owned()]),
        };
        let corner = self.names[..down].join(", ") + &corner;
        let across = self.ranges.get(down).map_or(1, count) as usize;
        let label = |row: usize| {
            Vec::from_iter(inputs_at(&self.ranges, row * across)[..down].iter().map(i64::to_string))
                .join(", ")
        };
        let margin = (0..self.values.len() / across)
            .map(|row| label(row).len())
            .fold(corner.chars().count(), usize::max);
        let width = self
            .values
            .iter()
            .map(|&value| brief(value).len())
            .chain(headings.iter().map(String::len))
            .fold(1, usize::max);
        let mut line = |label: String, cells: &mut dyn Iterator<Item = String>| {
            let cells: String = cells.map(|cell| format!(" {cell:>width$}")).collect();
            write!(f, "\n{}", format!("{label:>margin$} {cells}").trim_end())
        };
        line(corner, &mut headings.into_iter())?;
        self.values.chunks(across).enumerate().try_for_each(|(row, values)| {
            line(label(row), &mut values.iter().map(|&value| brief(value)))
        })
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
    match count {
        0 => String::new(),
        _ => format!(
            " Left out, as the file allows no such inputs: {}.",
            counted(count, "combination")
        ),
    }
}
