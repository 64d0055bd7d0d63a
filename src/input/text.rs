//! From bytes to text, and from the many ways to type a character to one.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::WINDOWS_1252;

use crate::Error;
use crate::words::clipped;

/// What [`tidy`] makes of every space that may also group the digits of one number.
pub(super) const HARD_SPACE: char = '\u{a0}';

/// UTF-8, with any bytes that are not taken as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for run in bytes.utf8_chunks() {
        text += run.valid();
        text += &WINDOWS_1252.decode_without_bom_handling(run.invalid()).0;
    }
    text.into()
}

/// Replaces typographic and full-width characters by their plain forms, and drops invisible ones.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(plain_form).collect() }
}

fn plain_form(c: char) -> Option<char> {
    Some(match c {
        '\0'..='\x7f' => c,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => HARD_SPACE,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '−' | '–' | '‐' | '‑' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '、' | '﹐' | '،' => ',',
        '【' => '[',
        '】' => ']',
        '￥' => '¥',
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32)?,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// Whether `c` parts two words. Backticks fence pasted code; Ctrl-Z and Ctrl-D mark the end of a file.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '`' | '\x1a' | '\x04')
}

/// The words and numbers of a line, up to its comment and without their quotes.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_blank(c) || matches!(c, ',' | ';'))
        .take_while(|word| !word.starts_with("//") && !starts_comment(word))
        .map(|word| word.trim_matches(['"', '\'']))
        .filter(|word| !word.is_empty())
}

/// Whether this is a `#` comment, and not what a spreadsheet writes for a formula that failed.
pub(super) fn starts_comment(text: &str) -> bool {
    // In every language, a failure is `#N/A` or the like, or a word in capitals that ends in `!` or `?`.
    let is_failure = |rest: &str| {
        let word = rest.split(|c| is_blank(c) || matches!(c, ',' | ';' | '"')).next().unwrap_or("");
        let shouts = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
        shouts && (word.ends_with(['!', '?']) || word.contains('/') || word == "NV")
    };
    text.strip_prefix('#').is_some_and(|rest| !is_failure(rest))
}

/// Where each line lies in `bytes`, and where the next starts. LF, CRLF and CR all end a line.
pub(super) fn line_spans(
    bytes: &[u8],
) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        next = bytes.len().min(end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")));
        Some((start..end, next))
    })
}

/// A line of the input, without its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub offset: usize,
    pub text: &'a str,
}

pub(super) fn lines(text: &str, first: u64) -> impl Iterator<Item = Line<'_>> + Clone {
    let line = |(number, (span, _)): (u64, (std::ops::Range<usize>, usize))| Line {
        number,
        offset: span.start,
        text: &text[span],
    };
    (first..).zip(line_spans(text.as_bytes())).map(line)
}

/// How many lines end in `text`.
pub(super) fn line_ends(text: &str) -> u64 {
    line_spans(text.as_bytes()).filter(|(span, next)| span.end < *next).count() as u64
}

/// Some of the input, made short and safe to print.
pub(super) fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for c in clipped(text.trim(), 40).chars() {
        match c {
            '\t' => shown.push(' '),
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    format!("`{shown}`")
}

/// A note about a line.
pub(super) fn remark(line: u64, message: impl Display) -> String {
    format!("line {line}: {message}")
}

/// A refusal of a line.
#[cold]
pub(super) fn refusal(line: u64, message: impl Display) -> Error {
    Error::input(remark(line, message))
}
