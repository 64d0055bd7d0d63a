//! Takes a stream in chunks that can be parsed independently.

use std::io::{Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use turnwise_core::budget::MeteredVec;

use crate::{Budget, Error, Result};

/// A stream without its byte-order mark, in UTF-8 if the mark was UTF-16's.
pub(crate) struct Source<'a> {
    stream: Box<dyn Read + Send + 'a>,
    /// What was read beyond the end of the last chunk.
    carried: Vec<u8>,
    /// Whether the last line ended in a CR, whose LF may still be on its way.
    after_return: bool,
    pub ended: bool,
    pub bytes_read: u64,
}

impl<'a> Source<'a> {
    pub fn open(stream: impl Read + Send + 'a) -> Result<Self> {
        let (stream, carried) = (Box::new(stream), Vec::new());
        let mut source = Self { stream, carried, after_return: false, ended: false, bytes_read: 0 };
        let mut first = [0];
        if source.read_some(&mut first)? > 0 {
            let stream = Cursor::new(first).chain(source.stream);
            // The decoder waits for three bytes, and a slow pipe may send no more than "2\n".
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.utf8_passthru(true).strip_bom(true);
            source.stream =
                if first.is_ascii() { Box::new(stream) } else { Box::new(decoder.build(stream)) };
        }
        Ok(Self { bytes_read: 0, ..source })
    }

    /// Reads whatever has arrived, waiting only if nothing has.
    fn read_some(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = loop {
            match self.stream.read(buffer) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|cause| Error::io("read the input", cause))?,
            }
        };
        self.bytes_read += count as u64;
        self.ended = count == 0;
        Ok(count)
    }

    /// Adds whole lines to `buffer`, and waits only until one has arrived.
    pub fn next_lines(&mut self, buffer: &mut MeteredVec<u8>, budget: &Budget) -> Result<()> {
        buffer.extend_from_slice(&std::mem::take(&mut self.carried))?;
        let mut chunk = vec![0; (8 * self.bytes_read).clamp(1 << 13, 1 << 16) as usize];
        while !self.ended {
            let count = budget.check().and_then(|()| self.read_some(&mut chunk))?;
            let is_due =
                std::mem::take(&mut self.after_return) && chunk[..count].starts_with(b"\n");
            let arrived = &chunk[is_due.into()..count];
            if let Some(end) = memchr::memrchr2(b'\n', b'\r', arrived) {
                (self.carried, self.after_return) =
                    (arrived[end + 1..].into(), arrived.ends_with(b"\r"));
                buffer.extend_from_slice(&arrived[..=end])?;
                // The LF is added now, and dropped if it comes.
                return buffer.extend_from_slice(if self.after_return { b"\n" } else { b"" });
            }
            buffer.extend_from_slice(arrived)?;
        }
        Ok(())
    }

    /// Fills `buffer` with a chunk of about `size` bytes that ends between numbers, and returns its length.
    pub fn next_chunk(&mut self, buffer: &mut MeteredVec<u8>, size: usize) -> Result<usize> {
        const SMALL: usize = 1 << 9;
        let mut filled = self.carried.len();
        let full = filled + size;
        buffer.resize(buffer.len().max(filled), 0)?;
        buffer[..filled].copy_from_slice(&self.carried);
        self.carried.clear();
        while filled < full && !self.ended {
            if filled == buffer.len() {
                // A short input never pays for a long buffer.
                buffer.resize(full.min(SMALL.max(8 * filled)), 0)?;
            }
            let end = full.min(buffer.len());
            filled += self.read_some(&mut buffer[filled..end])?;
        }
        let length = if self.ended { filled } else { cut(&buffer[..filled]) };
        self.carried.extend_from_slice(&buffer[length..filled]);
        Ok(length)
    }
}

/// The last place where `bytes` can be cut: after a line if possible, or else after a separator.
fn cut(bytes: &[u8]) -> usize {
    /// Longer than any number, so a comma with no better place this near cannot be inside one.
    const NEAR: usize = 256;
    // What follows the last byte is unknown: it may be the LF of a CRLF.
    let known = bytes.len() - 1;
    let after_byte = |at: usize| at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"));
    // An early line end would leave the opening without the numbers that its titles are judged by.
    let line_end = memchr::memrchr2(b'\n', b'\r', &bytes[..known]);
    if let Some(end) = line_end.filter(|&end| end >= known / 2) {
        return after_byte(end);
    }
    let last_after = |separators: &[&[u8]]| {
        let follows = |&at: &usize| separators.iter().any(|end| bytes[..at].ends_with(end));
        // A leading zero is judged by what comes before it.
        let starts_number =
            |&at: &usize| !matches!(bytes[at..], [b'0', b'0'..=b'9', ..] | [b'0'] | [b'\t', ..]);
        (known.saturating_sub(NEAR).max(1)..=known).rev().filter(follows).find(starts_number)
    };
    let wide = ["\u{a0}", "\u{3000}", "，", "；", "、"].map(str::as_bytes);
    let best_first =
        [&[&b"\","[..], b"\";", b"\" ", b"\"\t"][..], &[b" ", b"\t", b";"], &[b","], &wide];
    // After ASCII, 0xA0 can only be the no-break space of Windows-1252.
    let is_gap = |&at: &usize| bytes[at - 1].is_ascii() && b" \t;,\n\r\xa0".contains(&bytes[at]);
    (best_first.into_iter().find_map(last_after))
        .or_else(|| (1..known).rfind(is_gap).map(after_byte))
        .or_else(|| (1..=known).rfind(|&at| bytes[at] & 0xc0 != 0x80))
        .unwrap_or(bytes.len())
}
