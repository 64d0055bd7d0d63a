//! Cuts a rule file into words, numbers and symbols, and finds where each statement ends.

use crate::source::{Checked, Diagnostic, Span, quoted_length, without_comment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Number,
    Symbol,
    /// A character or a text, with its quotes.
    Quoted,
    /// The end of a statement. It has no width.
    Break,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// Each comes before any that is a prefix of it.
const SYMBOLS: [&str; 26] = [
    "..=", "..", "->", "==", "!=", "<=", ">=", "<<", ">>", "**", "<", ">", "=", "+", "-", "*", "/",
    "%", "&", "|", "^", "(", ")", "[", "]", ",",
];

/// Habits from other languages, with what to write here.
const FOREIGN: [(&[&str], &str); 10] = [
    (&["‘", "’", "“", "”"], "write straight quotes, as in `'a'` and `\"abc\"`"),
    (&["&&"], "write `and`"),
    (&["||"], "write `or`"),
    (&["//"], "`/` already rounds down, and a comment starts with `#`"),
    (&["+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="], "write it out, as in `n = n - 1`"),
    (&["=>", "→"], "write `->`"),
    (&["−", "–"], "write `-`"),
    (&[":"], "a slice is written `xs[a..b]`, and a choice `if C then A else B`"),
    (&[";"], "write one statement on each line, and commas between updates"),
    (&["{", "}"], "a list is written `[1, 2]`"),
];

/// The tokens of a file. Every statement is followed by a [`TokenKind::Break`].
pub(super) fn tokens(text: &str) -> Checked<Vec<Token>> {
    let mut tokens = Vec::new();
    // A file may be indented as a whole, as it is inside another program.
    let mut margin = None;
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let code = without_comment(line).trim_end();
        let mut rest = code.trim_start();
        if !rest.is_empty() {
            let indent = code[..code.len() - rest.len()].chars().count();
            if indent <= *margin.get_or_insert(indent) && !rest.starts_with([']', ')']) {
                end_statement(&mut tokens);
            }
        }
        while !rest.is_empty() {
            let start = line_start + code.len() - rest.len();
            let (kind, length) = first_token(rest, start)?;
            tokens.push(Token { kind, span: Span::new(start, start + length) });
            rest = rest[length..].trim_start();
        }
        line_start += line.len();
    }
    end_statement(&mut tokens);
    Ok(tokens)
}

fn end_statement(tokens: &mut Vec<Token>) {
    if let Some(&Token { span: Span { end, .. }, .. }) = tokens.last() {
        tokens.push(Token { kind: TokenKind::Break, span: Span { start: end, end } });
    }
}

/// The kind and length of the token that `rest` opens with, at `start` in the file.
fn first_token(rest: &str, start: usize) -> Checked<(TokenKind, usize)> {
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    if word > 0 {
        let is_number = rest.starts_with(|c: char| c.is_numeric());
        return Ok((if is_number { TokenKind::Number } else { TokenKind::Word }, word));
    }
    if rest.starts_with(['\'', '"']) {
        let unclosed = || {
            Diagnostic::new(Span::new(start, start + 1), "this quote is never closed on its line")
        };
        return quoted_length(rest).map(|length| (TokenKind::Quoted, length)).ok_or_else(unclosed);
    }
    let stray = |text: &str| {
        let message = format!("`{}` has no meaning in a rule file", text.escape_debug());
        Diagnostic::new(Span::new(start, start + text.len()), message)
    };
    for (habits, cure) in FOREIGN {
        if let Some(habit) = habits.iter().find(|&habit| rest.starts_with(habit)) {
            return Err(stray(habit).help(cure));
        }
    }
    if let Some(symbol) = SYMBOLS.iter().find(|&symbol| rest.starts_with(symbol)) {
        return Ok((TokenKind::Symbol, symbol.len()));
    }
    let character = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
    Err(stray(character).maybe_help(match character {
        "!" => Some("write `not`"),
        "." => Some("numbers are whole, a range is written `a..b`, and a length `len(xs)`"),
        _ => None,
    }))
}
