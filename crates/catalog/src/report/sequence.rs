//! The values of heaps 0, 1, 2, …, written as they come.

use std::io::{self, Write};

use turnwise_analysis::report::TableFormat;
use turnwise_core::{Outcome, Value};

/// A grid's columns are as wide as this many values need, and widen later if they must.
const SAMPLE: usize = 4000;
const COLUMNS: usize = 10;

/// Writes nothing until it has some values, so that an early error leaves no half of a table.
pub struct SequenceWriter<'a, W> {
    out: W,
    game: &'a str,
    format: TableFormat,
    last: u64,
    waiting: Vec<Value>,
    written: u64,
    width: usize,
    /// For JSON, whose `wins` cannot tell these from losses.
    draws: Vec<u64>,
}

impl<'a, W: Write> SequenceWriter<'a, W> {
    pub fn new(out: W, game: &'a str, last: u64, format: TableFormat) -> Self {
        Self {
            out,
            game,
            format,
            last,
            waiting: Vec::new(),
            written: 0,
            width: "+9".len(),
            draws: Vec::new(),
        }
    }

    pub fn add(&mut self, value: Value) -> io::Result<()> {
        self.waiting.push(value);
        if self.waiting.len() < SAMPLE { Ok(()) } else { self.write_waiting() }
    }

    /// Ends the table, whether it is whole or an error has cut it short.
    pub fn finish(mut self, error: Option<String>) -> io::Result<()> {
        if error.is_some() && self.written == 0 {
            return Ok(());
        }
        self.write_waiting()?;
        if !self.draws.is_empty() {
            let draws = serde_json::to_string(&self.draws)?;
            write!(self.out, r#"],"draws":{}"#, draws.trim_end_matches(']'))?;
        }
        self.format.close(self.out, error)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let (mut digits, mut heap_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        let is_grid = self.format == TableFormat::Text;
        let margin = heap_digits.format(self.last).len().max("heap".len());
        if is_grid {
            let widths =
                self.waiting.iter().map(|&value| text(value, self.format, &mut digits).len());
            self.width = widths.fold(self.width, usize::max);
        }
        if self.written == 0 {
            self.write_heading(margin)?;
        }
        let Self { out, width, .. } = self;
        for (heap, value) in (self.written..).zip(self.waiting.drain(..)) {
            let text = text(value, self.format, &mut digits);
            if self.format == TableFormat::Json && value == Value::Outcome(Outcome::Draw) {
                self.draws.push(heap);
            }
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

fn text(value: Value, format: TableFormat, digits: &mut itoa::Buffer) -> &str {
    match (value.nim_value(), value.outcome(), format) {
        (Some(value), ..) => digits.format(value),
        (_, Outcome::Draw, TableFormat::Text | TableFormat::Csv) => "draw",
        (_, Outcome::Win, TableFormat::Text) => "win",
        (_, Outcome::Loss, TableFormat::Text) => "loss",
        (_, Outcome::Win, _) => "true",
        _ => "false",
    }
}
