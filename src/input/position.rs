//! Reads one position: its opening decides the layout, and the rest streams by on all cores.

use std::io::Read;
use std::sync::Mutex;

use super::commas::ambiguity;
use super::layout::{self, Layout};
use super::number::{is_currency, is_number};
use super::plain::{self, Piece};
use super::row::Row;
use super::source::Source;
use super::table::Table;
use super::text::{decode, tidy};
use super::{Fold, Format, Reading, named, pipeline};
use crate::budget::MeteredVec;
use crate::parallel::lock;
use crate::{Budget, Result, Unit};

/// How the input is cut up, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// Enough to hold the titles or code before the numbers, and some rows of a table.
    pub opening: usize,
    /// Small enough to stay in a core's own cache from reading to folding.
    pub chunk: usize,
}

impl Sizes {
    pub(super) fn within(budget: &Budget) -> Self {
        let affordable = budget.memory_left() / 256;
        Self { opening: 1 << 16, chunk: affordable.clamp(1 << 12, 1 << 18) as usize }
    }
}

enum Reader<'a, F> {
    Row(Box<Row<'a, F>>),
    Table(Box<Table<'a, F>>),
}

impl<'a, F: Fold> Reader<'a, F> {
    fn open(
        opening: &[u8],
        first_line: u64,
        format: &'a Format,
        budget: &'a Budget,
    ) -> Result<Self> {
        let raw = decode(opening);
        let text = tidy(&raw);
        match layout::find(&raw, &text, first_line, format)? {
            Layout::Row(start) => {
                let numbers = &text[start.offset..];
                let mut row = Box::new(Row::new(start, format, budget)?);
                row.feed(numbers).map(|()| Self::Row(row))
            }
            Layout::Table(plan) => {
                let mut table = Box::new(Table::new(plan, first_line, format, budget));
                table.feed(&raw).map(|()| Self::Table(table))
            }
        }
    }

    /// Reads a chunk, by taking the fast lane's `piece` of it where that is sound.
    fn feed(&mut self, chunk: &[u8], piece: Option<Piece<F>>) -> Result<()> {
        let row = match self {
            Self::Row(row) => row,
            Self::Table(table) => return table.feed(&decode(chunk)),
        };
        let mut rest = chunk;
        if let Some(piece) = piece {
            row.feed(&decode(&chunk[..piece.span.start]))?;
            rest = &chunk[piece.span.start..];
            if row.agrees_with(&piece) {
                rest = &chunk[piece.span.end..];
                row.append(piece)?;
            }
        }
        row.feed(&tidy(&decode(rest)))
    }

    fn finish(self) -> Result<Reading<F>> {
        match self {
            Self::Row(row) => row.finish(),
            Self::Table(table) => table.finish(),
        }
    }
}

/// Reads a short position that starts on `first_line`, on this thread.
pub(super) fn read_bytes<F: Fold>(
    bytes: &[u8],
    first_line: u64,
    format: &Format,
    budget: &Budget,
) -> Result<Reading<F>> {
    if is_named(bytes, format) {
        let named::Named { values, notes } = named::read(&tidy(&decode(bytes)), first_line)?;
        return Ok(Reading { values: F::new(budget), unit: Unit::default(), named: values, notes });
    }
    Reader::open(unquoted(bytes, first_line)?, first_line, format, budget)?.finish()
}

fn is_named(bytes: &[u8], format: &Format) -> bool {
    !format.names.is_empty() && named::assigns_any(&tidy(&decode(bytes)), &format.names)
}

/// A whole position in one pair of quotes, as some shells and programs leave it, without them.
fn unquoted(bytes: &[u8], line: u64) -> Result<&[u8]> {
    match bytes.trim_ascii_end() {
        [quote @ (b'"' | b'\''), inner @ .., last] if last == quote && !inner.contains(quote) => {
            let text = decode(inner);
            let is_cell =
                text.contains([',', ' ']) && is_number(&text) && !text.contains(is_currency);
            if is_cell { Err(ambiguity(&text, line)) } else { Ok(inner) }
        }
        _ => Ok(bytes),
    }
}

pub(super) fn read_stream<F: Fold>(
    stream: impl Read + Send,
    first_line: u64,
    sizes: Sizes,
    format: &Format,
    budget: &Budget,
) -> Result<Reading<F>> {
    let mut source = Source::open(stream)?;
    let mut buffer = MeteredVec::new(budget);
    let length = source.next_chunk(&mut buffer, sizes.opening)?;
    if source.ended {
        return read_bytes(&buffer[..length], first_line, format, budget);
    }
    if !format.names.is_empty() {
        // A name may follow a long list, so the whole text is needed.
        let mut chunk = MeteredVec::new(budget);
        buffer.truncate(length);
        while let length @ 1.. = source.next_chunk(&mut chunk, sizes.chunk)? {
            budget.report("bytes", source.bytes_read, None)?;
            buffer.extend_from_slice(&chunk[..length])?;
        }
        if is_named(&buffer, format) {
            return read_bytes(&buffer, first_line, format, budget);
        }
        let format = Format { names: Vec::new(), ..format.clone() };
        return read_stream(&*buffer, first_line, sizes, &format, budget);
    }
    let mut reader = Reader::open(&buffer[..length], first_line, format, budget)?;
    let is_row = matches!(reader, Reader::Row(_));

    let spare = Mutex::new(vec![buffer]);
    let spare = || lock(&spare);
    let next = || {
        budget.report("bytes", source.bytes_read, None)?;
        let mut buffer = spare().pop().unwrap_or_else(|| MeteredVec::new(budget));
        let length = source.next_chunk(&mut buffer, sizes.chunk)?;
        Ok((length > 0).then_some((buffer, length)))
    };
    let work = |(buffer, length): (MeteredVec<u8>, usize)| {
        let piece = if is_row { plain::read(&buffer[..length], budget)? } else { None };
        Ok((buffer, length, piece))
    };
    let take = |(buffer, length, piece): (MeteredVec<u8>, usize, _)| {
        reader.feed(&buffer[..length], piece)?;
        spare().push(buffer);
        Ok(())
    };
    pipeline::in_order(next, work, take)?;
    reader.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPENING: usize = 600;

    /// Mostly plain numbers, with now and then something that the fast lane must leave alone.
    fn awkward_row(random: &mut fastrand::Rng) -> String {
        const GAPS: [&str; 10] = [" ", "\n", "\r\n", "\r", ",", ", ", ";", "\t", ",\n", "  \n\n"];
        const ODDITIES: [&str; 24] = [
            "0.5",
            "007",
            "1 000",
            "1,500",
            "1,5",
            "1,5;2",
            "1,,2",
            "1\t\t2",
            "1 ,2",
            "1\n,2",
            "-",
            "1-2",
            "--1",
            "-0",
            "$1",
            "x",
            "# 1",
            "/* 1",
            "*/",
            "]",
            "\"1\"",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
        ];
        let gaps = [GAPS[random.usize(..GAPS.len())], GAPS[random.usize(..GAPS.len())]];
        let (count, bits, signed) = (random.usize(100..1500), random.u32(1..64), random.bool());
        let rarity = random.usize(count / 3..3 * count);
        let mut text =
            ["", "", "[", "value\n", &format!("{count}\n")][random.usize(..5)].to_string();
        for _ in 0..count {
            let value = random.i64(..) >> random.u32(64 - bits..64);
            match random.usize(..rarity) {
                0 => text += ODDITIES[random.usize(..ODDITIES.len())],
                _ => text += &if signed { value } else { value.abs() }.to_string(),
            }
            text += gaps[usize::from(random.usize(..100) == 0)];
        }
        if text.starts_with('[') { text + "]" } else { text }
    }

    /// The same opening, then all the rest at once through the tolerant reader.
    fn without_chunks(
        bytes: &[u8],
        format: &Format,
        budget: &Budget,
    ) -> Result<Reading<MeteredVec<i64>>> {
        let length = Source::open(bytes)?.next_chunk(&mut MeteredVec::new(budget), OPENING)?;
        let mut reader = Reader::open(&bytes[..length], 1, format, budget)?;
        reader.feed(&bytes[length..], None)?;
        reader.finish()
    }

    #[test]
    fn neither_chunks_nor_the_fast_lane_change_a_reading() {
        let (format, budget) = (Format::default(), Budget::default());
        let outcome = |result: Result<Reading<MeteredVec<i64>>>| {
            result.map(Reading::into_vec).map_err(|error| error.to_string())
        };
        let mut read = 0;
        for seed in 0..600 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let text = awkward_row(random);
            let sizes = Sizes {
                opening: OPENING,
                chunk: 600 + (random.usize(..20_000) >> random.usize(..8)),
            };
            let expected = outcome(without_chunks(text.as_bytes(), &format, &budget));
            let got = outcome(read_stream(text.as_bytes(), 1, sizes, &format, &budget));
            let brief = |outcome: &Result<Reading, String>| {
                outcome.clone().map(|reading| (reading.values.len(), reading.notes))
            };
            assert!(got == expected, "seed {seed}: {:?}, not {:?}", brief(&got), brief(&expected));
            read += usize::from(got.is_ok());
        }
        assert!((300..570).contains(&read), "{read} of the rows were read");
    }
}
