//! Splits pasted source code into tokens: just enough of most languages to find a list in it.

use crate::number::{is_currency, is_number};
use crate::text::{first_line, is_blank, line_ends, starts_comment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    Number,
    Quoted,
    Open,
    Close,
    Symbol,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub line: u64,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    /// Whether this is one of these brackets or symbols.
    pub fn is(self, symbols: &str) -> bool {
        matches!(self.kind, Kind::Open | Kind::Close | Kind::Symbol) && symbols.contains(self.text)
    }

    /// Whether a value starts here.
    pub fn is_numeric(self) -> bool {
        self.kind == Kind::Number
            || self.kind == Kind::Symbol && self.text.starts_with(is_currency)
            || self.kind == Kind::Quoted && is_number(self.text.trim_matches(['"', '\'']).trim())
    }
}

/// The tokens of some text, without its comments.
#[derive(Clone)]
pub(crate) struct Tokens<'a> {
    pub text: &'a str,
    at: usize,
    line: u64,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, line: u64) -> Self {
        Self { text, at: 0, line }
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// Whether one of these brackets or symbols is next.
    pub fn is_at(&self, symbols: &str) -> bool {
        self.peek().is_some_and(|next| next.is(symbols))
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            let length = if starts_comment(rest) {
                first_line(rest).len()
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").map_or(rest.len(), |end| end + 4)
            } else {
                rest.find(|c| !is_blank(c)).unwrap_or(rest.len())
            };
            if length == 0 {
                return;
            }
            self.line += line_ends(&rest[..length]);
            self.at += length;
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        let (before, rest) = self.text.split_at(self.at);
        let first = rest.chars().next()?;
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let (kind, length) = match first {
            '[' | '(' | '{' => (Kind::Open, 1),
            ']' | ')' | '}' => (Kind::Close, 1),
            // An escaped quote opens nothing, or each of many would be followed to the line's end.
            '"' | '\'' if !before.ends_with(|c| in_word(c) || c == '\\') => {
                quoted_length(rest).map_or((Kind::Symbol, 1), |length| (Kind::Quoted, length))
            }
            _ => match (number_length(rest), in_word(first)) {
                (Some(length), _) => (Kind::Number, length),
                (_, true) => (Kind::Word, rest.find(|c| !in_word(c)).unwrap_or(rest.len())),
                (_, false) => (Kind::Symbol, first.len_utf8()),
            },
        };
        let token = Token { kind, text: &rest[..length], offset: self.at, line: self.line };
        self.at += length;
        Some(token)
    }
}

/// The length of a string that closes on its own line.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    loop {
        match *bytes.get(at)? {
            b'\n' | b'\r' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The length of whatever starts like a number: `-5`, `1e-3`, `7LL`, but also `1..4` and a date.
fn number_length(text: &str) -> Option<usize> {
    let lead = |c| matches!(c, '-' | '+' | '.') || is_currency(c);
    let (start, first) = text.char_indices().take(4).find(|&(_, c)| !lead(c))?;
    let bytes = text.as_bytes();
    let goes_on = |&at: &usize| match bytes[at] {
        b'-' | b'+' | b'/' | b':' | b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    first.is_ascii_digit().then(|| start + (start..bytes.len()).take_while(goes_on).count())
}
