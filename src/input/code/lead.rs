//! The forms that may stand before a list, as patterns over an outline of the code. Case is ignored.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{List, may_change};
use crate::Result;
use crate::input::message::{note, quoted};
use crate::input::tokens::{Kind, Token};

/// Types, and functions of one list, that keep every value in order.
const SEQUENCE: &str = r"(?: (?:array|linked|(?:im)?mutable|unmodifiable|i|ireadonly|q)?list
    | (?:as|to_|val|readonly|(?:big|u)?int\d+|float64)?array | q?vector | vec | seq | tuple | dict
    | (?:vec|array)?deque | (?:as_|long)?tensor | constant | series | (?:readonly)?span | box
    | initializer_list | ienumerable | iterable | collection | (?:int|long)?stream )";
/// Functions whose arguments are the values.
const BUILDER: &str = "(?: c | (?:as|newarray)?list | array | seq | vector | tuple
    | (?:mutable|array|int|long|double|float)?(?:list|array|sequence)of )";
/// Functions that take a position to solve or show it.
pub(super) const CONSUMER: &str = r"(?: solve | predict_?the_?winner | (?:stone|nim)_?game
    | optimal_?strategy | first_?will_?win | can_?win | max_?coins | maximum_?amount
    | print | console\.log | assert ) \w*";
pub(super) const INTEGER: &str =
    r"(?: u?int\d*(?:_t)? | [iu](?:8|16|32|64|128) | integer | long | short | unsigned | ll )";

pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?xi){text}")).expect("every pattern is a constant that a test runs")
}

/// All that may lead up to a list's numbers: where its value starts, and then its wrappers.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    let path = r"(?:new\s)? (?:\w+(?:\.|::))*";
    let declarator = format!(r"\(?[\w:.<>,\[\]\ ]* (?:[\]>]|\b(?:{SEQUENCE}|vi|vll)\b) [\w\ ]*");
    let opener = format!(
        r"(?: [&@']? [\[({{]                                       # a bare bracket
        | {path} {BUILDER} \s?\(                                  # listOf(
        | {path} {SEQUENCE} (?:\.|::) (?:<\w+>)? (?:of|from) \(   # List.of(
        | (?: vec! | {path} (?:{SEQUENCE}|{INTEGER}|float\d*|r_) ) \s?\[
        | {declarator} (?:\(?\))? \s?\{{                          # int a[4]{{
        )"
    );
    let converter = format!(r"{path} {SEQUENCE} (?:<[\w\ :<>,]*>\s?\w*)? \s?\(");
    let wrapper = format!(r#"(?:{opener}|{converter}) \s? (?: \w+\s?= | "\w*", )? \s?"#);
    // A word in lower case may be a function, as in `reverse [1, 2]`.
    let sentence = r"(?:(?-i:[A-Z])|[[:^ascii:]]) (?:[\w\ '()[:^ascii:]]|[,.?]\ )* [\ [:^ascii:]]
        | [\w\ ]*\b (?:is|are|input|data|row|arr|nums|numbers|values|coins|piles|heaps) | >";
    pattern(&format!(
        r#"(?: (?:^ | [^-+*/\\]\n | [-*]{{2}}\n | [^:]:) \s? (?:{sentence})?   # a line or a label
        | [;{{}}] | \b(?:return|default|echo)                                # a statement
        | [\w\s\])>:"]= | <- | [-=>]> | →                                    # an assignment
        | \b (?<consumer>{CONSUMER}) \( (?:\w+\s?=)?
        ) \s? (?<wrappers> (?:{wrapper})* {opener} ) $"#
    ))
});

/// A type with parameters, which must be a sequence, or a type of whole numbers.
static TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"\b (?: {SEQUENCE}\s?< | (?<unknown>\w+)<\w | (?<integer>{INTEGER}) (?:array|tensor)? (?:[^\w\ =:]|\ [^=]) )"
    ))
});

/// The last size in a declaration such as `int a[4] = {`, `[4]int{` or `array<int, 4> a{`.
static SIZE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?: \[ | array<[^,]*, ) \s?(\w+)\s? [\]>] [\w\s=]* [{\s]+ $"));

/// Vets the tokens up to the bracket of a list, inside the brackets that are `open`.
pub(super) fn check(seen: &[Token], open: &[Token], notes: &mut Vec<String>) -> Result<List> {
    const NEAR: usize = 100;
    let (bracket, near) = (seen[seen.len() - 1], &seen[seen.len().saturating_sub(NEAR)..]);
    let mut list = List::new(near);
    if near.windows(2).all(|pair| pair[0].is("=:{") || pair[1].is("=:")) {
        // Names alone, as on each line of a batch, need no patterns.
        return Ok(list);
    }
    let code = outline(near);
    let last_line = || may_change(bracket.line, code.rsplit('\n').next().unwrap_or(""));
    let lead = LEAD.captures(&code).ok_or_else(last_line)?;
    let wrappers = &lead["wrappers"];
    let closed = wrappers.matches([']', ')']).count();
    list.wrappers = wrappers.matches(['[', '(', '{']).count().saturating_sub(closed + 1);
    // Beyond the wrappers there may be only a block, an object or an array with keys.
    let outer = open.iter().rev().nth(list.wrappers);
    if let Some(name) = lead.name("consumer").map(|name| quoted(name.as_str())) {
        note!(notes, bracket.line, "read the list as it is written, without applying {name}");
    } else if outer.is_some_and(|outer| !outer.is("{")) && !lead[0].starts_with("=>") {
        return Err(last_line());
    }
    let before = code[..code.len() - wrappers.len()].trim_end_matches([' ', '\n']);
    let start = before.rfind(['\n', ';']).map_or(0, |end| end + 1);
    let typed = if lead[0].contains('=') { &code[start..] } else { wrappers };
    for found in TYPE.captures_iter(typed) {
        if found.name("unknown").is_some() {
            return Err(last_line());
        }
        list.integer = list.integer.or(found.name("integer").map(|name| name.as_str().into()));
    }
    if let Some(size) = SIZE.captures(&code[start..]) {
        let named = seen.windows(3).rfind(|three| *three[0].text == size[1] && three[1].is("="));
        list.length = named.map_or(&size[1], |three| three[2].text).parse().ok();
        if list.length.is_none() {
            note!(notes, bracket.line, "took {} to be the length of the list", quoted(&size[1]));
        }
    }
    Ok(list)
}

/// The code without its comments and the punctuation in its strings, and with single blanks.
fn outline(tokens: &[Token]) -> String {
    let mut code = String::new();
    for (previous, token) in tokens[..1].iter().chain(tokens).zip(tokens) {
        if previous.end() < token.offset {
            code.push(if previous.line < token.line { '\n' } else { ' ' });
        }
        let text = format!("{:.40}", token.text);
        code += &match token.kind {
            Kind::Quoted => format!("\"{}\"", text.replace(|c: char| !c.is_ascii_alphabetic(), "")),
            _ => text,
        };
    }
    code
}
