//! The values of heaps 0, 1, 2, …, written as they come.

use std::io::{self, Write};

use super::TableFormat;
use crate::{Outcome, Value};

/// A grid's columns are as wide as this many values need, and widen later if they must.
const SAMPLE: usize = 4000;
const COLUMNS: usize = 10;

/// Writes nothing until it has some values, so that an early error leaves no half of a table.
pub(crate) struct SequenceWriter<'a, W> {
    out: W,
    game: &'a str,
    format: TableFormat,
    last: u64,
    waiting: Vec<Value>,
    written: u64,
    width: usize,
}

impl<'a, W: Write> SequenceWriter<'a, W> {
    pub(crate) fn new(out: W, game: &'a str, last: u64, format: TableFormat) -> Self {
        Self { out, game, format, last, waiting: Vec::new(), written: 0, width: "+9".len() }
    }

    pub(crate) fn add(&mut self, value: Value) -> io::Result<()> {
        self.waiting.push(value);
        if self.waiting.len() < SAMPLE { Ok(()) } else { self.write_waiting() }
    }

    /// Ends the table, whether it is whole or an error has cut it short.
    pub(crate) fn finish(mut self, error: Option<String>) -> io::Result<()> {
        if error.is_some() && self.written == 0 {
            return Ok(());
        }
        self.write_waiting()?;
        self.format.close(self.out, error)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let (mut digits, mut heap_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        let is_grid = self.format == TableFormat::Text;
        let margin = heap_digits.format(self.last).len().max("heap".len());
        if is_grid {
            let widths = self.waiting.iter().map(|&value| text(value, true, &mut digits).len());
            self.width = widths.fold(self.width, usize::max);
        }
        if self.written == 0 {
            self.write_heading(margin)?;
        }
        let Self { out, width, .. } = self;
        for (heap, value) in (self.written..).zip(self.waiting.drain(..)) {
            let text = text(value, is_grid, &mut digits);
            match self.format {
                TableFormat::Json => write_all(out, [if heap == 0 { "" } else { "," }, text])?,
                TableFormat::Csv => write_all(out, [heap_digits.format(heap), ",", text, "\n"])?,
                TableFormat::Text => {
                    let column = heap as usize % COLUMNS;
                    if column == 0 {
                        write!(out, "{heap:>margin$} ")?;
                    }
                    let ends_row = column == COLUMNS - 1 || heap == self.last;
                    write!(out, " {text:>width$}{}", if ends_row { "\n" } else { "" })?;
                }
            }
            self.written += 1;
        }
        Ok(())
    }

    fn write_heading(&mut self, margin: usize) -> io::Result<()> {
        let Self { out, game, width, .. } = self;
        let is_nim = matches!(self.waiting.first(), Some(Value::Nim(_)));
        match self.format {
            TableFormat::Json => {
                let key = if is_nim { "values" } else { "wins" };
                write!(out, r#"{{"game":{},"{key}":["#, serde_json::to_string(game)?)
            }
            TableFormat::Csv => writeln!(out, "heap,value"),
            TableFormat::Text => {
                match is_nim {
                    true => {
                        writeln!(out, "Nim-values of {game}. The player to move loses at each 0.")?
                    }
                    false => writeln!(out, "Outcomes of {game}, for the player to move.")?,
                }
                write!(out, "{:>margin$} ", "heap")?;
                let mut columns = (0..=self.last).take(COLUMNS);
                columns.try_for_each(|column| write!(out, " {column:>+width$}"))?;
                writeln!(out)
            }
        }
    }
}

fn write_all<const N: usize>(out: &mut impl Write, pieces: [&str; N]) -> io::Result<()> {
    pieces.into_iter().try_for_each(|piece| out.write_all(piece.as_bytes()))
}

fn text(value: Value, for_people: bool, digits: &mut itoa::Buffer) -> &str {
    match (value.nim_value(), value.outcome(), for_people) {
        (Some(value), ..) => digits.format(value),
        (_, Outcome::Win, false) => "true",
        (.., false) => "false",
        (_, Outcome::Win, true) => "win",
        (_, Outcome::Draw, true) => "draw",
        (_, Outcome::Loss, true) => "loss",
    }
}
