//! Finds the one list in pasted code, JSON or a judge's example, and vets what surrounds it.

use super::header::Context;
use super::layout::Start;
use super::number::{Mark, Number};
use super::text::{lines, quoted, refusal, remark};
use super::tokens::{Kind, Token, Tokens};
use crate::{Error, Result};

const ONE_LIST: &str = "keep one, or put each on a line of its own and use ‹batch›";

/// Where the list's numbers start, if the text holds a list and no loose numbers before it.
pub(super) fn find_list(text: &str, first_line: u64) -> Result<Option<Start>> {
    let mut tokens = Tokens::new(text, first_line);
    let Some(first) = tokens.peek() else { return Ok(None) };
    let mut start = Start { context: Context::Value, ..Start::default() };
    // The brackets that are open, each with the token before it.
    let mut open: Vec<(Token, Option<Token>)> = Vec::new();
    let mut previous: Option<Token> = None;
    let mut empty_braces = None;
    let bracket = loop {
        let next = tokens.next().filter(|token| {
            token.offset == first.offset || !open.is_empty() || !ends_example(&text[token.offset..])
        });
        let Some(token) = next else {
            match empty_braces {
                Some(bracket) => break bracket,
                None if first.is("[{") => return Err(no_list(first.line)),
                None => return Ok(None),
            }
        };
        let before = previous.filter(|previous| previous.line == token.line);
        match token.kind {
            Kind::Open => match role(token, before, &tokens, text)? {
                Role::List => break token,
                Role::EmptyBraces => empty_braces = empty_braces.or(Some(token)),
                Role::Other => {}
            },
            Kind::Close => drop(open.pop()),
            Kind::Number => {
                let after = tokens.peek();
                let alone =
                    previous.is_none() && after.is_some_and(|after| after.line > token.line);
                let is_size = after.is_some_and(|after| after.is("])>"))
                    && !before.is_some_and(|before| {
                        before.is(",") && open.last().is_some_and(|(open, _)| open.is("["))
                    });
                let is_caption = before.is_some_and(|before| before.kind == Kind::Word)
                    && after.is_some_and(|after| after.is(":"));
                if alone && let Ok(count) = Number::parse(token.text, Mark::Point) {
                    (start.count, start.context) = (Some((count, token.line)), Context::AboveList);
                } else if is_size || is_caption {
                } else if before.is_some_and(|before| before.is("=:") || before.kind == Kind::Word)
                {
                    start.notes.truncate(2);
                    start.notes.push(left_out(token));
                } else {
                    // Reading the list that holds this number will name whatever spoils it.
                    let Some(&(bracket, _)) = open.last().filter(|(bracket, _)| bracket.is("[{"))
                    else {
                        return Ok(None);
                    };
                    break bracket;
                }
            }
            _ => {}
        }
        if token.kind == Kind::Open {
            open.push((token, before));
        }
        previous = Some(token);
    };
    let mut callers =
        open.iter().filter(|(open, _)| open.is("(")).filter_map(|(_, before)| *before);
    if let Some(call) = callers.find(|&name| {
        name.kind == Kind::Word && !builds_list(name.text) && !is_declared(name, text)
    }) {
        let message =
            format!("read the list as it is written, without applying {}", quoted(call.text));
        start.notes.push(remark(call.line, message));
    }
    let in_code = bracket.is("{") || text[..bracket.offset].contains(['=', '!', '(']);
    Ok(Some(Start {
        offset: bracket.end(),
        line: bracket.line,
        closer: bracket.closer(),
        in_code,
        ..start
    }))
}

enum Role {
    List,
    /// An empty list, unless a better one follows.
    EmptyBraces,
    /// A size, a type, a block or an outer list.
    Other,
}

/// What an opening bracket is for, given the token before it on its line and those after it.
fn role(bracket: Token, before: Option<Token>, tokens: &Tokens, text: &str) -> Result<Role> {
    let mut ahead = tokens.clone();
    let Some(first) = ahead.next() else { return Ok(Role::List) };
    let empty = first.kind == Kind::Close;
    if !empty && !first.is_numeric() {
        return Ok(Role::Other);
    }
    let second = if empty { Some(first) } else { ahead.next() };
    if first.kind == Kind::Quoted && second.is_some_and(|second| second.is(":")) {
        return Ok(Role::Other);
    }
    let lead = text[..bracket.offset].trim_end();
    let assigned = lead.ends_with("<-") || lead.ends_with("=>") || lead.ends_with(">>>");
    let called = before
        .filter(|name| bracket.is("(") && !assigned && (name.kind == Kind::Word || name.is(">")));
    let not_written_out = |what: &str| {
        let shown = quoted(
            lines(&text[before.unwrap_or(bracket).offset..], 0).next().map_or("", |line| line.text),
        );
        Err(refusal(
            bracket.line,
            format_args!("{shown} {what}; write the numbers out, as in [1, 5, 2]"),
        ))
    };
    if before.is_some_and(|before| before.is("*+-/")) && !assigned {
        return not_written_out("is arithmetic on a list");
    }
    if let Some(close) = second.filter(|second| second.kind == Kind::Close) {
        // With at most one number, `[4]` in `int a[4]` or `[4]int` looks just like a list.
        let declares = ahead.next().is_some_and(|next| {
            next.line == close.line
                && (next.is("={[:")
                    || (next.kind == Kind::Word && !ends_example(&text[next.offset..])))
        });
        let is_value = assigned
            || before.is_none_or(|before| before.is("=:!@&'[({") || before.text == "return");
        // `new Array(4)` has four places, where `listOf(4)` holds a four.
        let is_built = called.is_some_and(|name| {
            builds_list(name.text) && !["Array", "vector"].contains(&name.text)
        });
        return Ok(match bracket.text {
            "{" if empty => Role::EmptyBraces,
            "{" => Role::List,
            _ if !declares && (is_value || is_built) => Role::List,
            _ => Role::Other,
        });
    }
    if let Some(name) = called
        && !builds_list(name.text)
        && (name.end() == bracket.offset || is_declared(name, text))
    {
        return not_written_out("is a call, whose arguments may not be the values");
    }
    let repeats = bracket.is("[")
        && second.is_some_and(|second| second.is(";"))
        && ahead.nth(1).is_some_and(|fourth| fourth.is("]"));
    if repeats && before.is_some() {
        return not_written_out("may be two values, or one value repeated");
    }
    Ok(Role::List)
}

/// Whether this is the name in a declaration such as `vector<int> name(…)`.
fn is_declared(name: Token, text: &str) -> bool {
    let before = text[..name.offset].trim_end();
    before.ends_with('>') && before.contains('<')
}

/// Whether a call of this function is a list of its arguments.
fn builds_list(name: &str) -> bool {
    const BUILDERS: &str =
        "c of asList list List array Array asarray Seq vector Vector tuple tensor Series from";
    name.ends_with("Of") || BUILDERS.split(' ').any(|builder| builder == name)
}

fn no_list(line: u64) -> Error {
    refusal(line, "these brackets hold no list of numbers; give one flat list, as in [1, 5, 2]")
}

fn left_out(number: Token) -> String {
    remark(number.line, format_args!("left out {}, which is outside the list", quoted(number.text)))
}

fn first_word_is(text: &str, words: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `text` starts the part of a judge's example that follows the input.
pub(super) fn ends_example(text: &str) -> bool {
    let text = if first_word_is(text, "sample example") {
        text.trim_start_matches(char::is_alphabetic).trim_start()
    } else {
        text
    };
    first_word_is(text, "output explanation expected constraints 输出 解释")
}

/// Vets the text after a position, in which nothing may be more of it. Returns a note on what was left out.
pub(super) fn check_tail(tail: &str, first_line: u64) -> Result<Option<String>> {
    let mut tokens = Tokens::new(tail, first_line);
    let mut previous: Option<Token> = None;
    let mut note = None;
    // Whether only closing brackets have passed, so that an operator would apply to the list.
    let mut adjoins = true;
    while let Some(token) = tokens.next() {
        let rest = &tail[token.offset..];
        let shown = || quoted(lines(rest, 0).next().map_or("", |line| line.text));
        let refuse =
            |message: &str| Err(refusal(token.line, format_args!("{} {message}", shown())));
        let after = tokens.peek();
        let named = previous.is_some_and(|previous| previous.is("=:"));
        adjoins &= token.line == first_line || token.is(".");
        match token.kind {
            Kind::Word if ends_example(rest) => return check_example_end(rest, token.line),
            Kind::Open
                if after.is_some_and(|after| after.is_numeric())
                    && !(token.is("{")
                        && tokens.clone().nth(1).is_some_and(|colon| colon.is(":"))) =>
            {
                return refuse(&format!("is a second list; {ONE_LIST}"));
            }
            Kind::Number if named => drop(note.get_or_insert_with(|| left_out(token))),
            Kind::Number => {
                return refuse("follows the end of the list; move it inside, or remove it");
            }
            Kind::Open | Kind::Symbol
                if adjoins && token.is("*+-/[.") && !only_converts(token, after) =>
            {
                return refuse("would change the list; write the numbers out, as in [1, 5, 2]");
            }
            Kind::Word
                if !named
                    && !after.is_some_and(|after| after.is("=:"))
                    && !previous.is_some_and(|previous| previous.is(".")) =>
            {
                note.get_or_insert_with(|| {
                    remark(token.line, format_args!("left out {}, which follows the list", shown()))
                });
            }
            _ => {}
        }
        adjoins &= token.kind == Kind::Close;
        previous = Some(token);
    }
    Ok(note)
}

/// Whether this is a full stop, or the point of a method such as `.to_vec()`.
fn only_converts(point: Token, after: Option<Token>) -> bool {
    let method = after.filter(|method| method.offset == point.end());
    let converts = |method: Token| {
        ["to", "To", "into", "as"].iter().any(|verb| method.text.starts_with(verb))
            && !method.text.ends_with("ed")
    };
    point.is(".") && method.is_none_or(converts)
}

/// Skips a judge's output and explanation, unless another example follows.
fn check_example_end(rest: &str, first_line: u64) -> Result<Option<String>> {
    let opens_example = |line: &str| {
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        first_word_is(line, "input 输入")
            || (first_word_is(line, "sample example") && !ends_example(line))
    };
    if let Some(line) = lines(rest, first_line).find(|line| opens_example(line.text)) {
        return Err(refusal(
            line.number,
            format_args!("{} starts a second example; keep one", quoted(line.text)),
        ));
    }
    let shown = quoted(lines(rest, 0).next().map_or("", |line| line.text));
    Ok(Some(remark(first_line, format_args!("left out {shown} and what follows"))))
}
