//! Takes a stream in chunks that can be read apart from one another.

use std::io::{self, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use crate::budget::MeteredVec;
use crate::{Error, Result};

/// A stream without its byte-order mark, in UTF-8 if the mark was UTF-16's.
pub(super) struct Source<'a> {
    stream: Box<dyn Read + Send + 'a>,
    /// What was read beyond the end of the last chunk.
    carried: Vec<u8>,
    pub ended: bool,
    pub bytes_read: u64,
}

fn unreadable(cause: io::Error) -> Error {
    Error::io("read the input", cause)
}

fn read_some(stream: &mut impl Read, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            result => return result.map_err(unreadable),
        }
    }
}

impl<'a> Source<'a> {
    pub(super) fn open(mut stream: impl Read + Send + 'a) -> Result<Self> {
        const UTF_8: &[u8] = b"\xef\xbb\xbf";
        const UTF_16: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
        // A byte at a time, since a person or a slow pipe may have sent no more than "2\n".
        let (mut start, mut ended) = (Vec::new(), false);
        while !ended
            && UTF_16
                .iter()
                .chain([&UTF_8])
                .any(|mark| mark.len() > start.len() && mark.starts_with(&start))
        {
            let mut byte = [0];
            ended = read_some(&mut stream, &mut byte)? == 0;
            start.extend(byte.iter().filter(|_| !ended));
        }
        if start == UTF_8 {
            start.clear();
        }
        let is_utf_16 = UTF_16.contains(&&start[..]);
        let stream = Cursor::new(start).chain(stream.take(if ended { 0 } else { u64::MAX }));
        let stream: Box<dyn Read + Send> = match is_utf_16 {
            true => Box::new(DecodeReaderBytes::new(stream)),
            false => Box::new(stream),
        };
        Ok(Self { stream, carried: Vec::new(), ended: false, bytes_read: 0 })
    }

    /// Reads whatever has arrived, waiting only if nothing has.
    pub(super) fn read_some(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = read_some(&mut self.stream, buffer)?;
        self.bytes_read += count as u64;
        self.ended = count == 0;
        Ok(count)
    }

    /// Fills `buffer` with a chunk of about `size` bytes that ends between numbers, and returns its length.
    pub(super) fn next_chunk(&mut self, buffer: &mut MeteredVec<u8>, size: usize) -> Result<usize> {
        const SMALL: usize = 1 << 9;
        let mut filled = self.carried.len();
        let full = filled + size;
        if buffer.len() < filled {
            buffer.resize(filled, 0)?;
        }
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
    if let Some(end) =
        memchr::memrchr2(b'\n', b'\r', &bytes[..known]).filter(|&end| end >= known / 2)
    {
        return after_byte(end);
    }
    let last_after = |separators: &[&[u8]], reach: usize| {
        let follows =
            |&at: &usize| separators.iter().any(|separator| bytes[..at].ends_with(separator));
        // A leading zero is judged by what comes before it.
        let starts_number =
            |&at: &usize| !matches!(bytes[at..], [b'0', b'0'..=b'9', ..] | [b'0'] | [b'\t', ..]);
        (known.saturating_sub(reach).max(1)..=known).rev().filter(follows).find(starts_number)
    };
    let wide = ["\u{a0}", "\u{3000}", "，", "；", "、"].map(str::as_bytes);
    last_after(&[b"\",", b"\";", b"\" ", b"\"\t"], NEAR)
        .or_else(|| last_after(&[b" ", b"\t", b";"], NEAR))
        .or_else(|| last_after(&[b","], NEAR))
        .or_else(|| last_after(&wide, NEAR))
        .or_else(|| {
            bytes[..known].iter().rposition(|byte| b" \t;,\n\r\xa0".contains(byte)).map(after_byte)
        })
        .unwrap_or(bytes.len())
}
