//! A table of positions, written a row at a time.

use std::fmt::{self, Display, Formatter};
use std::io::{self, Write};

use crate::{PositionRow, PositionTable};

/// Columns of text are as wide as this many first rows need.
const SAMPLE: usize = 1 << 12;
/// Or as many as fit in this.
const SAMPLE_BYTES: u64 = 1 << 21;
const WIDEST: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Text,
    Json,
    Csv,
}

impl TableFormat {
    /// Ends a table. One that an error has cut short can still be read, and says so.
    pub fn close(self, mut out: impl Write, error: Option<String>) -> io::Result<()> {
        match error.map(serde_json::Value::from) {
            _ if self != Self::Json => {}
            Some(message) => writeln!(out, r#"],"error":{message}}}"#)?,
            None => writeln!(out, "]}}")?,
        }
        out.flush()
    }
}

/// Writes nothing until it has a row, so that an error in solving leaves no half of a table.
pub struct PositionWriter<'a, W> {
    out: W,
    game: &'a str,
    format: TableFormat,
    waiting: Vec<PositionRow>,
    waiting_bytes: u64,
    /// Set once the heading is written.
    widths: Option<[usize; 2]>,
}

impl<'a, W: Write> PositionWriter<'a, W> {
    pub fn new(out: W, game: &'a str, format: TableFormat) -> Self {
        Self { out, game, format, waiting: Vec::new(), waiting_bytes: 0, widths: None }
    }

    pub fn add(&mut self, row: PositionRow) -> io::Result<()> {
        self.waiting_bytes += row.bytes();
        self.waiting.push(row);
        let has_room = self.waiting.len() < SAMPLE && self.waiting_bytes < SAMPLE_BYTES;
        if has_room { Ok(()) } else { self.write_waiting() }
    }

    /// Ends the table, whether it is whole or an error has cut it short.
    pub fn finish(mut self, error: Option<String>) -> io::Result<()> {
        if error.is_some() && self.widths.is_none() && self.waiting.is_empty() {
            return Ok(());
        }
        self.write_waiting()?;
        self.format.close(self.out, error)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let rows = std::mem::take(&mut self.waiting);
        self.waiting_bytes = 0;
        let is_first = self.widths.is_none();
        let widths = *self.widths.get_or_insert_with(|| widths(&rows));
        match self.format {
            TableFormat::Text => write!(self.out, "{}", text(&rows, widths, is_first)),
            TableFormat::Json => {
                if is_first {
                    let game = serde_json::to_string(self.game)?;
                    write!(self.out, r#"{{"game":{game},"positions":["#)?;
                }
                rows.iter().enumerate().try_for_each(|(k, row)| {
                    self.out.write_all(if is_first && k == 0 { b"" } else { b"," })?;
                    Ok(serde_json::to_writer(&mut self.out, row)?)
                })
            }
            TableFormat::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                if is_first {
                    csv.write_record(["position", "value", "best_moves"])?;
                }
                for row in &rows {
                    let plain = row.margin.map(|margin| margin.plain().to_string());
                    let value = plain.unwrap_or_else(|| value_text(row));
                    csv.write_record([&row.position, &value, &moves_text(row)])?;
                }
                self.out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
            }
        }
    }
}

fn value_heading(rows: &[PositionRow]) -> &'static str {
    match rows.first() {
        Some(PositionRow { margin: Some(_), .. }) => "mover's margin",
        Some(PositionRow { total: Some(_), .. }) => "total from here",
        Some(PositionRow { nim_value: Some(_), .. }) => "nim-value",
        _ => "for the mover",
    }
}

fn value_text(row: &PositionRow) -> String {
    match (row.margin, row.nim_value) {
        (Some(margin), _) => margin.to_string(),
        (_, Some(value)) => value.to_string(),
        _ if let Some(total) = row.total => total.to_string(),
        _ => row.outcome.map(|outcome| outcome.to_string()).unwrap_or_default(),
    }
}

fn moves_text(row: &PositionRow) -> String {
    row.best_moves.join(", ") + if row.more_moves { ", …" } else { "" }
}

fn widths(rows: &[PositionRow]) -> [usize; 2] {
    let widest = |heading: &str, text: fn(&PositionRow) -> String| {
        rows.iter().map(|row| text(row).chars().count()).fold(heading.len(), usize::max).min(WIDEST)
    };
    [widest("position", |row| row.position.clone()), widest(value_heading(rows), value_text)]
}

fn text(rows: &[PositionRow], [left, middle]: [usize; 2], has_heading: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let mut line = |position: &str, value: &str, moves: &str| {
            writeln!(f, "{}", format!("{position:left$}  {value:>middle$}  {moves}").trim_end())
        };
        if has_heading {
            line("position", value_heading(rows), "best moves")?;
        }
        rows.iter().try_for_each(|row| line(&row.position, &value_text(row), &moves_text(row)))
    })
}

impl Display for PositionTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        text(&self.positions, widths(&self.positions), true).fmt(f)
    }
}
