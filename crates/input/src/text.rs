//! From bytes to lines and words, with one form for each character that can be typed in several.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, WINDOWS_1252};

/// What [`normalize`] makes of every space that may also group the digits of one number.
pub(crate) const HARD_SPACE: char = '\u{a0}';

/// About the most memory that the copies of a text take, for each of its bytes.
pub(crate) const COPY_BYTES: u64 = 4;

/// Text in UTF-8 or Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Cow::from)
}

/// A whole file, which may open with a byte-order mark.
pub fn decode_file(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::for_bom(bytes).map_or_else(|| decode(bytes), |(marked, _)| marked.decode(bytes).0)
}

/// Replaces typographic and full-width characters by their plain forms, and drops invisible ones.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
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
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '`' | '\x1a' | '\x04')
}

pub(crate) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The bracket that closes this one.
pub(crate) fn closer_of(bracket: char) -> Option<char> {
    "])}".chars().nth("[({".find(bracket)?)
}

/// Whether `word` is one of the words of `list`, in any case.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn parts_words(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';')
}

/// The words and numbers of a line, without their quotes.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let words = line.split(parts_words).map(|word| word.trim_matches(['"', '\'']));
    words.filter(|word| !word.is_empty())
}

pub(crate) fn without_comment(line: &str) -> &str {
    let may_precede = |c| parts_words(c) || is_digit(c) || ")]}".contains(c);
    let starts = memchr::memchr2_iter(b'#', b'/', line.as_bytes());
    let mut starts = starts.filter(|&at| at == 0 || line[..at].ends_with(may_precede));
    &line[..starts.find(|&at| starts_comment(&line[at..])).unwrap_or(line.len())]
}

/// Whether `text` starts a comment that runs to the end of its line.
///
/// A spreadsheet writes a failed formula with a `#` too. In every language that is one word, in
/// capitals or ending in `!` or `?`, so a comment is whatever reads as ordinary writing.
pub(crate) fn starts_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    const LONGEST_FAILURE: usize = 32;
    let in_word = rest.chars().take(LONGEST_FAILURE).take_while(|&c| !parts_words(c) && c != '"');
    let (word, after) = rest.split_at(in_word.map(char::len_utf8).sum());
    let in_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let opens_sentence = word.ends_with(':')
        || after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphabetic));
    word.starts_with(char::is_lowercase)
        || !word.contains(char::is_alphabetic)
        || !word.ends_with(['!', '?']) && (!in_capitals || opens_sentence && !word.contains('/'))
}

/// Whether a comment could as well be a cell: `#Error`, or the `#####` of a column that is too narrow.
pub(crate) fn may_be_cell(comment: &str) -> bool {
    let word = comment.trim().strip_prefix('#').unwrap_or("");
    let is_capital = |c: char| c.is_alphabetic() && !c.is_lowercase();
    !word.contains(is_blank) && word.starts_with(|c| c == '#' || is_capital(c))
}

/// Where each line lies in `bytes`, and where the next starts. LF, CRLF and CR all end a line.
pub(crate) fn line_spans(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, usize)> + Clone {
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
pub(crate) struct Line<'a> {
    pub number: u64,
    pub offset: usize,
    pub text: &'a str,
}

pub(crate) fn lines(text: &str, first: u64) -> impl Iterator<Item = Line<'_>> + Clone {
    let spans = (first..).zip(line_spans(text.as_bytes()));
    spans.map(|(number, (span, _))| Line { number, offset: span.start, text: &text[span] })
}

/// The lines that hold some word, without their comments.
pub(crate) fn content(text: &str, first: u64) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = lines(text, first).map(|line| Line { text: without_comment(line.text), ..line });
    lines.filter(|line| words(line.text).next().is_some())
}

pub(crate) fn first_line(text: &str) -> &str {
    lines(text, 0).next().map_or("", |line| line.text)
}

/// How many lines end in `text`.
pub(crate) fn line_ends(text: &str) -> u64 {
    line_spans(text.as_bytes()).filter(|(span, next)| span.end < *next).count() as u64
}
