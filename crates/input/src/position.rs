//! Reads one position: its opening decides the layout, and the rest streams by on all cores.

use std::io::Read;
use std::sync::Mutex;

use turnwise_core::Result;
use turnwise_core::budget::MeteredVec;
use turnwise_core::parallel::lock;

use crate::layout::{self, Layout};
use crate::number::{is_currency, is_number};
use crate::plain::{self, PlainChunk};
use crate::row::{Row, ambiguity};
use crate::source::Source;
use crate::table::Table;
use crate::text::{decode, normalize};
use crate::{Fold, Format, Reading, Request, named, pipeline};

/// Enough bytes to hold the titles or code before the numbers, and some rows of a table.
const OPENING: usize = 1 << 16;

enum Reader<'a, F> {
    Row(Box<Row<'a, F>>),
    Table(Box<Table<'a, F>>),
}

impl<'a, F: Fold> Reader<'a, F> {
    fn open(opening: &[u8], request: Request<'a>) -> Result<Self> {
        let raw = decode(opening);
        let text = normalize(&raw);
        match layout::find(&raw, &text, request)? {
            Layout::Row(start) => Ok(Self::Row(Box::new(Row::open(start, &text, request)?))),
            Layout::Table(plan) => {
                let mut table = Box::new(Table::new(plan, request));
                table.feed(&raw).map(|()| Self::Table(table))
            }
        }
    }

    /// Reads a chunk, by taking the fast path's `piece` of it where that is sound.
    fn feed(&mut self, chunk: &[u8], piece: Option<PlainChunk<F>>) -> Result<()> {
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
        row.feed(&normalize(&decode(rest)))
    }

    fn finish(self) -> Result<Reading<F>> {
        match self {
            Self::Row(row) => row.finish(),
            Self::Table(table) => table.finish(),
        }
    }
}

/// Reads a short position, on this thread.
pub(crate) fn read_bytes<F: Fold>(bytes: &[u8], request: Request) -> Result<Reading<F>> {
    match named::read(bytes, request)? {
        Some(reading) => Ok(reading),
        None => Reader::open(unquoted(bytes, request.line)?, request)?.finish(),
    }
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

pub(crate) fn read_stream<F: Fold>(
    stream: impl Read + Send,
    request: Request,
) -> Result<Reading<F>> {
    let Request { format, budget, .. } = request;
    // Small enough to stay in a core's own cache from reading to folding.
    let chunk_size = (budget.memory_left() / 256).clamp(1 << 12, 1 << 18) as usize;
    let mut source = Source::open(stream)?;
    let mut buffer = MeteredVec::new(budget);
    let length = source.next_chunk(&mut buffer, OPENING)?;
    if source.ended {
        return read_bytes(&buffer[..length], request);
    } else if !format.names.is_empty() {
        // A name may follow a long list, so the whole text is needed.
        let mut chunk = MeteredVec::new(budget);
        buffer.truncate(length);
        while let length @ 1.. = source.next_chunk(&mut chunk, chunk_size)? {
            budget.report("bytes", source.bytes_read, None)?;
            buffer.extend_from_slice(&chunk[..length])?;
        }
        if let Some(reading) = named::read(&buffer, request)? {
            return Ok(reading);
        }
        let format = &Format { names: Vec::new(), ..format.clone() };
        return read_stream(&*buffer, Request { format, ..request });
    }
    let mut reader = Reader::open(&buffer[..length], request)?;
    let is_row = matches!(reader, Reader::Row(_));

    let spare = Mutex::new(vec![buffer]);
    let next = || {
        budget.report("bytes", source.bytes_read, None)?;
        let mut buffer = lock(&spare).pop().unwrap_or_else(|| MeteredVec::new(budget));
        let length = source.next_chunk(&mut buffer, chunk_size)?;
        Ok((length > 0).then_some((buffer, length)))
    };
    let work = |(buffer, length): (MeteredVec<u8>, usize)| {
        let piece = if is_row { plain::read(&buffer[..length], budget)? } else { None };
        Ok((buffer, length, piece))
    };
    let take = |(buffer, length, piece): (MeteredVec<u8>, usize, _)| {
        reader.feed(&buffer[..length], piece).map(|()| lock(&spare).push(buffer))
    };
    pipeline::in_order(next, work, take)?;
    reader.finish()
}
