//! The forms that may follow a list: the rest of its expression, and then the rest of the text.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::prefix::{CONSUMER, INTEGER, pattern};
use super::{List, ends_example, first_word_is, may_change, note_left_out};
use crate::text::{is_among, lines};
use crate::tokens::{Kind, Token, Tokens};
use crate::{Result, quoted};

/// A method, or a further argument of a wrapper, that keeps every value in order.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let known_type = format!(
        r#"["']? (?:\w+\.)? (?:(?<integer>{INTEGER})|float(?:32|64)?|double|object) \b["']?"#
    );
    let method = r"to_?(?:vec|owned|a|numpy|seq|vector|(?:mutable|int|long|typed)?(?:list|array))
        | into | (?:into_)?iter | cop(?:y|ied) | cloned? | collect | as_?(?:list|slice) | freeze";
    pattern(&format!(
        r#"^(?: \.(?:{method})\b (?:\(\))? | \.astype\({}\)
        | , \s* (?: (?:dtype\s*=\s*)? {known_type}
                  | (?:name|index|copy|device|requires_grad) \s*=\s* (?:\w+|'[^']*'|"[^"]*"|\[[^\]]*\]) )? )"#,
        known_type.replace("integer>", "cast>")
    ))
});

/// A statement that calls a function for its effect, which only a known one may have on the list.
static CALL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^(?:\w+(?:\.|::))*? (?: {CONSUMER} | for | if | while | len | (\w+) ) \("))
});

/// Checks the text after a list, in which nothing may change it or be more of it.
pub fn check_tail(tail: &str, line: u64, list: &mut List, notes: &mut Vec<String>) -> Result<()> {
    let (mut tokens, mut left_out) = (Tokens::new(tail, line), Vec::new());
    let end = finish_expression(&mut tokens, line, list)?;
    // The last token, and the first of its statement.
    let (mut previous, mut statement) = (None::<Token>, None);
    while let Some(token) = tokens.next() {
        let rest = &tail[token.offset..];
        if previous.map_or(token.line > end, |last| last.line < token.line || last.is(";{}")) {
            statement = Some(token);
        }
        let is_named = previous.replace(token).is_some_and(|last| last.is("=:"));
        match token.kind {
            Kind::Word if ends_example(rest) => return skip_output(rest, token.line, notes),
            Kind::Word if list.names.iter().any(|name| name == token.text) => {
                let Some(first) = statement.take() else { continue };
                let after = tokens.peek().filter(|after| after.line == token.line);
                let is_altered = after.is_some_and(|after| after.is("[.=+-*/<"));
                let code = &tail[first.offset..token.offset];
                let is_passed = || CALL.captures(code).is_some_and(|call| call.get(1).is_some());
                if code.is_empty() && is_altered || is_passed() {
                    return Err(may_change(first.line, &tail[first.offset..]));
                }
            }
            Kind::Open => check_not_list(Tokens::new(rest, token.line))?,
            Kind::Number if !is_named => {
                let cure = "move it inside, or remove it";
                refuse!(token.line, "{} follows the end of the list; {cure}", quoted(rest))
            }
            _ if !left_out.is_empty() => {}
            Kind::Number => note_left_out(token, &mut left_out),
            Kind::Word if !is_named && !tokens.is_at("=:") => {
                note!(left_out, token.line, "left out {}, which follows the list", quoted(rest));
            }
            _ => {}
        }
    }
    notes.append(&mut left_out);
    Ok(())
}

/// Passes the brackets, arguments and methods that end the list's expression, and returns their line.
fn finish_expression(tokens: &mut Tokens, mut line: u64, list: &mut List) -> Result<u64> {
    const MOST_STEPS: usize = 100;
    for _ in 0..MOST_STEPS {
        let Some(token) = tokens.peek() else { return Ok(line) };
        let (rest, is_inside) = (&tokens.text[token.offset..], list.wrappers > 0);
        let harmless = (token.is(".") || is_inside).then(|| HARMLESS.captures(rest)).flatten();
        let mut end = token.end();
        if is_inside && token.kind == Kind::Close {
            list.wrappers -= 1;
        } else if let Some(found) = harmless {
            let integer = found.name("integer").or(found.name("cast"));
            list.integer = integer.map(|name| name.as_str().into()).or(list.integer.take());
            end = token.offset + found[0].len();
        } else if is_inside {
            return check_not_list(tokens.clone()).and(Err(may_change(token.line, rest)));
        } else {
            return check_not_list(tokens.clone()).and(check_operator(tokens, line)).and(Ok(line));
        }
        while let Some(passed) = tokens.peek().filter(|next| next.offset < end) {
            (line, _) = (passed.line, tokens.next());
        }
    }
    Err(may_change(line, tokens.text))
}

/// Refuses an operator, a method or a condition that applies to the value that ended on `line`.
pub fn check_operator(tokens: &Tokens, line: u64) -> Result<()> {
    let Some(token) = tokens.peek() else { return Ok(()) };
    let rest = &tokens.text[token.offset..];
    let is_method = token.is(".") && rest[1..].starts_with(char::is_alphabetic);
    let is_operator = token.kind == Kind::Symbol && !token.is(",;:.?!\"'。=") || token.is("[");
    let applies = token.line == line && (is_operator || is_among("if unless for", token.text));
    if is_method || applies { Err(may_change(token.line, rest)) } else { Ok(()) }
}

fn check_not_list(mut tokens: Tokens) -> Result<()> {
    if let Some(open) = tokens.next().filter(|open| open.kind == Kind::Open)
        && tokens.next().is_some_and(Token::is_numeric)
        && !(open.is("{") && tokens.is_at(":"))
    {
        let cure = "keep one, or put each on a line of its own and use ‹batch›";
        refuse!(open.line, "{} is a second list; {cure}", quoted(&tokens.text[open.offset..]));
    }
    Ok(())
}

/// Skips a judge's output and explanation, unless another example follows.
pub fn skip_output(output: &str, line: u64, notes: &mut Vec<String>) -> Result<()> {
    for line in lines(output, line) {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        if first_word_is(text, "input 输入 sample example") && !ends_example(text) {
            refuse!(line.number, "{} starts a second example; keep one", quoted(line.text));
        }
    }
    note!(notes, line, "left out {} and what follows", quoted(output));
    Ok(())
}
