//! The forms that may stand before a list, as patterns over an outline of the code. Case is ignored.

use std::cell::RefCell;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{List, may_change};
use crate::tokens::{Kind, Token};
use crate::{Result, quoted};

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
static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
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

/// What the patterns find before a list.
#[derive(Clone)]
struct Prefix {
    wrappers: usize,
    consumer: Option<String>,
    /// Whether the list is the value of a key, as in PHP's `['a' => [1, 2]]`.
    has_key: bool,
    integer: Option<String>,
    size: Option<String>,
}

impl Prefix {
    /// `None` if the code has no known form.
    fn of(code: &str) -> Option<Self> {
        let found = PREFIX.captures(code)?;
        let wrappers = &found["wrappers"];
        let before = code[..code.len() - wrappers.len()].trim_end_matches([' ', '\n']);
        let statement = &code[before.rfind(['\n', ';']).map_or(0, |end| end + 1)..];
        let typed = if found[0].contains('=') { statement } else { wrappers };
        let types = Vec::from_iter(TYPE.captures_iter(typed));
        let closed = wrappers.matches([']', ')']).count();
        types.iter().all(|found| found.name("unknown").is_none()).then(|| Self {
            wrappers: wrappers.matches(['[', '(', '{']).count().saturating_sub(closed + 1),
            consumer: found.name("consumer").map(|name| quoted(name.as_str())),
            has_key: found[0].starts_with("=>"),
            integer: types.iter().find_map(|found| Some(found.name("integer")?.as_str().into())),
            size: SIZE.captures(statement).map(|size| size[1].into()),
        })
    }
}

/// Checks the tokens up to the bracket of a list, inside the brackets that are `open`.
pub(super) fn check(seen: &[Token], open: &[Token], notes: &mut Vec<String>) -> Result<List> {
    const NEAR: usize = 100;
    thread_local! {
        /// The lines of a batch start alike, and matching takes far longer than reading one.
        static LAST: RefCell<(String, Option<Prefix>)> = RefCell::default();
    }
    let (line, near) = (seen[seen.len() - 1].line, &seen[seen.len().saturating_sub(NEAR)..]);
    if near.windows(2).all(|pair| pair[0].is("=:{") || pair[1].is("=:")) {
        // Names alone need no patterns.
        return Ok(List::new(near));
    }
    let code = outline(near);
    let prefix = LAST.with_borrow_mut(|last| {
        if last.0 != code {
            *last = (code.clone(), Prefix::of(&code));
        }
        last.1.clone()
    });
    // Beyond the wrappers there may be only a block, an object or an array with keys.
    let is_whole = |prefix: &Prefix| {
        let outer = open.iter().rev().nth(prefix.wrappers);
        outer.is_none_or(|outer| outer.is("{")) || prefix.has_key || prefix.consumer.is_some()
    };
    let Some(Prefix { wrappers, consumer, integer, size, .. }) = prefix.filter(is_whole) else {
        return Err(may_change(line, code.rsplit('\n').next().unwrap_or("")));
    };
    if let Some(name) = consumer {
        note!(notes, line, "read the list as it is written, without applying {name}");
    }
    let length = size.and_then(|size| {
        let named = seen.windows(3).rfind(|three| three[0].text == size && three[1].is("="));
        let length = named.map_or(&*size, |three| three[2].text).parse();
        length.map_err(|_| note!(notes, line, "took `{size}` to be the length of the list")).ok()
    });
    Ok(List { wrappers, length, integer, ..List::new(near) })
}

/// The code without its comments and the punctuation in its strings, and with single blanks.
fn outline(tokens: &[Token]) -> String {
    let mut code = String::new();
    for (previous, token) in tokens[..1].iter().chain(tokens).zip(tokens) {
        if previous.end() < token.offset {
            code.push(if previous.line < token.line { '\n' } else { ' ' });
        }
        let is_string = token.kind == Kind::Quoted;
        let kept = token.text.chars().take(40).filter(|c| !is_string || c.is_ascii_alphabetic());
        let quote = is_string.then_some('"');
        code.extend(quote.into_iter().chain(kept).chain(quote));
    }
    code
}
