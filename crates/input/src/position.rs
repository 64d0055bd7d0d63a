//! Reads one position: its opening decides the layout, and the rest streams by on all cores.

use std::sync::Mutex;

use turnwise_core::budget::MeteredVec;
use turnwise_core::parallel::lock;

use crate::layout::{self, Layout};
use crate::number::{is_currency, is_number};
use crate::row::{Row, ambiguity};
use crate::source::Source;
use crate::table::Table;
use crate::text::{decode, normalize};
use crate::{Budget, Fold, Format, Reading, Request, Result, named, pipeline, plain};

/// Enough bytes to hold the titles or code before the numbers, and some rows of a table.
const OPENING: usize = 1 << 16;

/// Reads a short position, on this thread.
pub(crate) fn read_bytes<F: Fold>(bytes: &[u8], request: Request) -> Result<Reading<F>> {
    let named = named::read(bytes, request)?;
    named.map_or_else(|| read_numbers(unquoted(bytes, request.line)?, None, request), Ok)
}

/// A whole position in one pair of quotes, as some shells and programs leave it, without them.
fn unquoted(bytes: &[u8], line: u64) -> Result<&[u8]> {
    match bytes.trim_ascii_end() {
        [quote @ (b'"' | b'\''), inner @ .., last] if last == quote && !inner.contains(quote) => {
            let text = decode(inner);
            let is_cell =
                is_number(&text) && text.contains([',', ' ']) && !text.contains(is_currency);
            if is_cell { Err(ambiguity(&text, line)) } else { Ok(inner) }
        }
        _ => Ok(bytes),
    }
}

/// It is not generic, so that the crates which call it do not each compile the reader again.
#[inline(never)]
pub(crate) fn read_values(source: Source, request: Request) -> Result<Reading> {
    read_stream(source, request).map(Reading::into_vec)
}

pub(crate) fn read_stream<F: Fold>(mut source: Source, request: Request) -> Result<Reading<F>> {
    let Request { format, budget, .. } = request;
    let mut buffer = MeteredVec::new(budget);
    let length = source.next_chunk(&mut buffer, OPENING)?;
    buffer.truncate(length);
    if source.ended {
        return read_bytes(&buffer, request);
    } else if format.names.is_empty() {
        return read_numbers(&buffer, Some(source), request);
    }
    // A name may follow a long list, so the whole text is needed.
    while !source.ended {
        budget.report("bytes", source.bytes_read, None)?;
        source.next_lines(&mut buffer, budget)?;
    }
    let format = &Format { names: Vec::new(), ..format.clone() };
    let named = named::read(&buffer, request)?;
    named.map_or_else(|| read_stream(Source::open(&*buffer)?, Request { format, ..request }), Ok)
}

fn read_numbers<F: Fold>(
    head: &[u8],
    rest: Option<Source>,
    request: Request,
) -> Result<Reading<F>> {
    let (raw, budget) = (decode(head), request.budget);
    let text = normalize(&raw);
    match layout::find(&raw, &text, request)? {
        Layout::Row(start) => {
            let mut row = Row::open(start, &text, request)?;
            let scan = |chunk: &[u8]| plain::read(chunk, budget);
            each_chunk(rest, budget, scan, |chunk, piece| row.feed_chunk(chunk, piece))?;
            row.finish()
        }
        Layout::Table(plan) => {
            let mut table = Table::new(plan, request);
            table.feed(&raw)?;
            each_chunk(rest, budget, |_| Ok(()), |chunk, ()| table.feed(&decode(chunk)))?;
            table.finish()
        }
    }
}

/// Scans the chunks on all cores, and feeds them on in order.
fn each_chunk<T: Send>(
    source: Option<Source>,
    budget: &Budget,
    scan: impl Fn(&[u8]) -> Result<T> + Sync,
    mut feed: impl FnMut(&[u8], T) -> Result<()> + Send,
) -> Result<()> {
    let Some(mut source) = source else { return Ok(()) };
    // Small enough to stay in a core's own cache from reading to folding.
    let chunk_size = (budget.memory_left() / 256).clamp(1 << 12, 1 << 18) as usize;
    let spare = Mutex::new(Vec::new());
    let next = || {
        budget.report("bytes", source.bytes_read, None)?;
        let mut buffer = lock(&spare).pop().unwrap_or_else(|| MeteredVec::new(budget));
        let length = source.next_chunk(&mut buffer, chunk_size)?;
        Ok((length > 0).then_some((buffer, length)))
    };
    let work = |(buffer, end): (MeteredVec<u8>, usize)| Ok((scan(&buffer[..end])?, buffer, end));
    pipeline::in_order(next, work, |(scanned, buffer, end)| {
        feed(&buffer[..end], scanned).map(|()| lock(&spare).push(buffer))
    })
}
