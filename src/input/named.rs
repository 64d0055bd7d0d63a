//! Reads a position whose values have names, as in `top = 10, target = 11` or a JSON object.

use super::code::ends_example;
use super::text::{quoted, refusal, remark};
use super::tokens::{Kind, Token, Tokens};
use crate::Result;

#[derive(Default)]
pub(super) struct Named {
    /// Each name, with the text of its value.
    pub values: Vec<(String, String)>,
    pub notes: Vec<String>,
}

/// Whether the text gives a value to one of these names.
pub(super) fn assigns_any(text: &str, names: &[String]) -> bool {
    let mut tokens = Tokens::new(text, 0);
    while let Some(token) = tokens.next() {
        if name_of(token, &tokens).is_some_and(|name| names.iter().any(|known| known == name)) {
            return true;
        }
    }
    false
}

/// Every named value. No number may be left without a name.
pub(super) fn read(text: &str, first_line: u64) -> Result<Named> {
    let (mut tokens, mut named) = (Tokens::new(text, first_line), Named::default());
    while let Some(token) = tokens.next() {
        if !named.values.is_empty() && ends_example(&text[token.offset..]) {
            named.notes.push(remark(token.line, "left out the output and what follows"));
            break;
        } else if let Some(name) = name_of(token, &tokens) {
            let start = tokens.next().map_or(token.end(), Token::end);
            let end = skip_value(&mut tokens).unwrap_or(text.len());
            named.values.push((name.into(), text[start..end].trim().into()));
        } else if token.is_numeric() && !tokens.peek().is_some_and(|next| next.is(":")) {
            let cure = "give every value as name = value, with no arithmetic";
            let shown = quoted(token.text);
            return Err(refusal(token.line, format_args!("{shown} has no name; {cure}")));
        }
    }
    Ok(named)
}

/// The name that this token is, if `=` or `:` and then a value follow it.
fn name_of<'a>(token: Token<'a>, after: &Tokens<'a>) -> Option<&'a str> {
    let mut after = after.clone();
    let is_assigned = matches!(token.kind, Kind::Word | Kind::Quoted)
        && after.next()?.is("=:")
        && after.next().is_some_and(|value| value.is_numeric() || value.kind == Kind::Open);
    is_assigned.then(|| token.text.trim_matches(['"', '\'']))
}

/// Passes one pair of brackets, or else a run of numbers, and returns where that ends.
fn skip_value(tokens: &mut Tokens<'_>) -> Option<usize> {
    let mut last = tokens.next()?;
    if last.kind == Kind::Open {
        let mut depth = 1usize;
        while depth > 0 {
            last = tokens.next()?;
            depth = depth + usize::from(last.kind == Kind::Open)
                - usize::from(last.kind == Kind::Close);
        }
        return Some(last.end());
    }
    while let Some(next) = tokens.peek().filter(|next| next.is_numeric() || next.is(",;")) {
        tokens.next();
        last = if next.is_numeric() { next } else { last };
    }
    Some(last.end())
}
