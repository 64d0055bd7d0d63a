//! Reads a position whose values have names, as in `top = 10, target = 11` or a JSON object.

use turnwise_core::budget::Pacer;

use crate::code::{check_operator, ends_example};
use crate::text::{COPY_BYTES, decode, normalize};
use crate::tokens::{Kind, Token, Tokens};
use crate::{Fold, Format, Reading, Request, Result, Unit, quoted};

const MOST_NAMES: usize = 1000;

/// Every named value, if the text gives a value to one of `names`. No number may then lack a name.
pub(crate) fn read<F: Fold>(bytes: &[u8], request: Request) -> Result<Option<Reading<F>>> {
    let Request { line, format: Format { names, .. }, budget } = request;
    if names.is_empty() || memchr::memchr2(b'=', b':', bytes).is_none() && bytes.is_ascii() {
        return Ok(None);
    }
    let _copies = budget.lease(COPY_BYTES * bytes.len() as u64)?;
    let (text, pacer) = (decode(bytes), budget.pacer("words", None));
    let text = normalize(&text);
    let mut tokens = Tokens::new(&text, line);
    loop {
        pacer.tick(1)?;
        let Some(token) = tokens.next() else { return Ok(None) };
        let name = name_of(token, &tokens, names);
        if names.iter().any(|known| Some(&**known) == name) {
            break;
        }
    }
    let (mut tokens, mut named, mut notes) = (Tokens::new(&text, line), Vec::new(), Vec::new());
    while let Some(token) = tokens.next() {
        pacer.tick(1)?;
        if !named.is_empty() && ends_example(&text[token.offset..]) {
            note!(notes, token.line, "left out the output and what follows");
            break;
        } else if named.len() == MOST_NAMES {
            refuse!(token.line, "there are over {MOST_NAMES} names; give each input once");
        } else if let Some(name) = name_of(token, &tokens, names) {
            let start = tokens.next().map_or(token.end(), Token::end);
            let last = skip_value(&mut tokens, &pacer)?;
            check_operator(&tokens, last.map_or(0, |last| last.line))?;
            let value = &text[start..last.map_or(text.len(), Token::end)];
            named.push((name.into(), value.trim().into()));
        } else if token.is_numeric() && !tokens.is_at(":") {
            let cure = "give every value as name = value, with no arithmetic";
            refuse!(token.line, "{} has no name; {cure}", quoted(token.text));
        }
    }
    Ok(Some(Reading { values: F::new(budget), unit: Unit::default(), named, notes }))
}

/// The name that this token is, if `=` or `:` follows it. One that is not known needs numbers after that.
fn name_of<'a>(token: Token<'a>, after: &Tokens<'a>, known: &[String]) -> Option<&'a str> {
    let (name, mut after) = (token.text.trim_matches(['"', '\'']), after.clone());
    let is_assigned = matches!(token.kind, Kind::Word | Kind::Quoted) && after.next()?.is("=:");
    let value = is_assigned.then(|| after.next())??;
    let is_known = known.iter().any(|one| one == name);
    (value.is_numeric() || value.kind == Kind::Open || is_known).then_some(name)
}

/// Passes one pair of brackets, or else a run of numbers, and returns its last token if it has one.
fn skip_value<'a>(tokens: &mut Tokens<'a>, pacer: &Pacer) -> Result<Option<Token<'a>>> {
    let (mut last, mut depth) = (None, 0);
    let in_run = |next: Token| next.is_numeric() || next.is(",;");
    while let Some(token) =
        tokens.peek().filter(|&next| depth > 0 || last.is_none() || in_run(next))
    {
        pacer.tick(1)?;
        tokens.next();
        depth += i64::from(token.kind == Kind::Open) - i64::from(token.kind == Kind::Close);
        last = if token.is(",;") { last } else { Some(token) };
        if depth == 0 && token.kind == Kind::Close {
            break;
        }
    }
    Ok(last.filter(|_| depth == 0))
}
