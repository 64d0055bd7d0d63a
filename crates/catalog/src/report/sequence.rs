//! The values of heaps 0, 1, 2, …, written as they come.

use std::io::{self, Write};

use turnwise_analysis::report::TableFormat;
use turnwise_core::{Outcome, Value};

/// A grid's columns are as wide as this many values need, and widen later if they must.
const SAMPLE: usize = 4000;
const COLUMNS: u64 = 10;

/// Writes nothing until it has some values, so that an early error leaves no half of a table.
pub struct SequenceWriter<'a, W> {
    out: W,
    game: &'a str,
    format: TableFormat,
    last: u64,
    waiting: Vec<(u64, Value)>,
    /// The heap after the last that was written, or 0 before the heading.
    next: u64,
    width: usize,
    /// For JSON, whose `wins` cannot tell these from losses.
    draws: Vec<u64>,
}

impl<'a, W: Write> SequenceWriter<'a, W> {
    pub fn new(out: W, game: &'a str, last: u64, format: TableFormat) -> Self {
        let (waiting, draws) = Default::default();
        Self { out, game, format, last, waiting, next: 0, width: "+9".len(), draws }
    }

    /// The heaps must rise. One that is passed over is blank in the text, and null in the JSON.
    pub fn add(&mut self, heap: u64, value: Value) -> io::Result<()> {
        self.waiting.push((heap, value));
        if self.waiting.len() < SAMPLE { Ok(()) } else { self.write_waiting() }
    }

    /// Ends the table, whether it is whole or an error has cut it short.
    pub fn finish(mut self, error: Option<String>) -> io::Result<()> {
        if self.next == 0 && self.waiting.is_empty() {
            return Ok(());
        }
        self.write_waiting()?;
        if self.format == TableFormat::Text {
            writeln!(self.out)?;
        }
        if !self.draws.is_empty() {
            let draws = serde_json::to_string(&self.draws)?;
            write!(self.out, r#"],"draws":{}"#, draws.trim_end_matches(']'))?;
        }
        self.format.close(self.out, error)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let (mut digits, mut heap_digits) = (itoa::Buffer::new(), itoa::Buffer::new());
        let margin = heap_digits.format(self.last).len().max("heap".len());
        if self.format == TableFormat::Text {
            let widths =
                self.waiting.iter().map(|&(_, value)| text(value, self.format, &mut digits).len());
            self.width = widths.fold(self.width, usize::max);
        }
        if self.next == 0 {
            self.write_heading(margin)?;
        }
        let Self { out, width, .. } = self;
        for (heap, value) in self.waiting.drain(..) {
            let next = std::mem::replace(&mut self.next, heap + 1);
            let text = text(value, self.format, &mut digits);
            match self.format {
                TableFormat::Json => {
                    write_all(out, [if next == 0 { "" } else { "," }])?;
                    (next..heap).try_for_each(|_| write_all(out, ["null,"]))?;
                    write_all(out, [text])?;
                    self.draws.extend((value == Value::Outcome(Outcome::Draw)).then_some(heap));
                }
                TableFormat::Csv => write_all(out, [heap_digits.format(heap), ",", text, "\n"])?,
                TableFormat::Text => {
                    let row = heap - heap % COLUMNS;
                    if next <= row {
                        write!(out, "\n{row:>margin$} ")?;
                    }
                    let room = (heap + 1 - next.max(row)) as usize * (1 + *width);
                    write!(out, "{text:>room$}")?;
                }
            }
        }
        Ok(())
    }

    fn write_heading(&mut self, margin: usize) -> io::Result<()> {
        let Self { out, game, width, .. } = self;
        let is_nim = matches!(self.waiting.first(), Some((_, Value::Nim(_))));
        match self.format {
            TableFormat::Json => {
                let key = if is_nim { "values" } else { "wins" };
                write!(out, r#"{{"game":{},"{key}":["#, serde_json::to_string(game)?)
            }
            TableFormat::Csv => writeln!(out, "heap,value"),
            TableFormat::Text => {
                let (noun, key) = match is_nim {
                    true => ("Nim-values", ". The player to move loses at each 0."),
                    false => ("Outcomes", ", for the player to move."),
                };
                write!(out, "{noun} of {game}{key}\n{:>margin$} ", "heap")?;
                (0..=self.last.min(COLUMNS - 1)).try_for_each(|at| write!(out, " {at:>+width$}"))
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
