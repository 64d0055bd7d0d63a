//! Finds the one list in pasted code, JSON or a judge's example.
//!
//! No code is run, so a list is read only if all that touches it is known to leave it as it is
//! written. [`find_list`] passes over names and sizes to its bracket. `prefix` has the forms that may
//! stand before that, and `suffix` those that may follow the list.

mod prefix;
mod suffix;

pub(super) use suffix::{check_operator, check_tail, skip_output};

use crate::header::Context;
use crate::layout::Start;
use crate::number::{Mark, Number, is_number};
use crate::text::{closer_of, is_among, is_digit};
use crate::tokens::{Kind, Token, Tokens};
use crate::values::Values;
use crate::{Error, Fold, Result, quoted, refusal};

const WRITE_OUT: &str = "write the numbers out, as in [1, 5, 2]";

/// What the code around a list says of it.
#[derive(Default)]
pub(super) struct List {
    pub closer: char,
    /// Whether it is source code, where a leading zero may mean octal.
    pub in_code: bool,
    /// How many more brackets its value has, as `np.array([1])` has one.
    wrappers: usize,
    /// The names by which later statements may change it.
    names: Vec<String>,
    /// Its declared length, which some languages fill up with zeros.
    length: Option<u64>,
    /// Its declared type, if that holds only whole numbers.
    integer: Option<String>,
}

impl List {
    /// The list that the last of these tokens opens.
    fn new(tokens: &[Token]) -> Self {
        let (bracket, before) = (tokens[tokens.len() - 1], &tokens[..tokens.len() - 1]);
        let is_name = |pair: &&[Token]| pair[0].line + 1 >= bracket.line && pair[1].is("=:<[{");
        let names = tokens.windows(2).filter(is_name).map(|pair| pair[0].text.into()).collect();
        let in_code = bracket.is("{") || before.iter().any(|token| token.is("=!("));
        let closer = bracket.text.chars().next().and_then(closer_of).unwrap_or(']');
        Self { closer, in_code, names, ..Self::default() }
    }

    /// Refuses values that the declaration on `line` would change.
    pub fn check<F: Fold>(&self, values: &Values<F>, count: u64, line: u64) -> Result<()> {
        if let Some(length) = self.length.filter(|&length| length != count) {
            refuse!(line, "this list has {length} places, and fills {count}; {WRITE_OUT}");
        }
        let Some(name) = &self.integer else { return Ok(()) };
        let bits = name.trim_matches(|c| !is_digit(c)).parse().unwrap_or(64u32).clamp(1, 64);
        if !values.are_integers(bits, !name.starts_with(['u', 'U'])) {
            refuse!(line, "the type `{name}` would change some of these values; {WRITE_OUT}");
        }
        Ok(())
    }
}

/// Where the list's numbers start, if the text holds a list and no loose numbers before it.
pub(super) fn find_list(text: &str, first_line: u64) -> Result<Option<Start>> {
    let mut tokens = Tokens::new(text, first_line);
    let mut start = Start { context: Context::Value, ..Start::default() };
    let (mut seen, mut open) = (Vec::<Token>::new(), Vec::<Token>::new());
    let mut braces = None;
    let bracket = loop {
        let is_first = seen.is_empty();
        let is_output = |at: usize| !is_first && open.is_empty() && ends_example(&text[at..]);
        let Some(token) = tokens.next().filter(|token| !is_output(token.offset)) else {
            if !is_first && seen[0].is("[{") && braces.is_none() {
                refuse!(seen[0].line, "these brackets hold no list of numbers; {WRITE_OUT}");
            }
            break braces;
        };
        let before = seen.last().copied().filter(|before| before.line == token.line);
        seen.push(token);
        match token.kind {
            // An empty list, unless a better one follows.
            Kind::Open if token.is("{") && tokens.is_at("}") => braces = braces.or(Some(token)),
            Kind::Open if opens_list(token, before, tokens.clone())? => break Some(token),
            Kind::Close => drop(open.pop()),
            Kind::Number => {
                let is_item = before.is_some_and(|before| before.is(","))
                    && open.last().is_some_and(|open| open.is("["));
                let is_worded = before.is_some_and(|before| before.kind == Kind::Word);
                if is_first
                    && tokens.peek().is_some_and(|next| next.line > token.line)
                    && let Ok(count) = Number::parse(token.text, Mark::Point)
                {
                    (start.count, start.context) = (Some((count, token.line)), Context::AboveList);
                } else if tokens.is_at("])>") && !is_item || is_worded && tokens.is_at(":") {
                    // A size, or the number in a caption such as `Example 2:`.
                } else if is_worded || before.is_some_and(|before| before.is("=:")) {
                    start.notes.truncate(2);
                    note_left_out(token, &mut start.notes);
                } else {
                    // Reading the list that holds this number will name whatever spoils it.
                    break open.pop().filter(|bracket| bracket.is("[{"));
                }
            }
            _ => {}
        }
        open.extend((token.kind == Kind::Open).then_some(token));
    };
    let Some(bracket) = bracket else { return Ok(None) };
    seen.retain(|token| token.offset <= bracket.offset);
    start.list = Some(prefix::check(&seen, &open, &mut start.notes)?);
    Ok(Some(Start { offset: bracket.end(), line: bracket.line, ..start }))
}

/// Whether a bracket opens a list of numbers, given the token before it on its line and those after it.
fn opens_list(bracket: Token, before: Option<Token>, mut ahead: Tokens) -> Result<bool> {
    let text = ahead.text;
    let Some(first) = ahead.next() else { return Ok(true) };
    let second = if first.kind == Kind::Close { Some(first) } else { ahead.next() };
    let is_key = first.kind == Kind::Quoted && second.is_some_and(|second| second.is(":"));
    let end = text[bracket.offset..].bytes().take(64).position(|byte| byte == b')');
    let is_debt = end.is_some_and(|end| is_number(&text[bracket.offset..][..=end]));
    if first.kind != Kind::Close && !first.is_numeric() || is_key || is_debt {
        return Ok(false);
    }
    if let Some(close) = second.filter(|second| second.kind == Kind::Close && !bracket.is("{")) {
        // With at most one number, `[4]` in `int a[4]` or `[4]int` looks just like a list.
        let declares = ahead.next().filter(|next| next.line == close.line).is_some_and(|next| {
            next.is("={[:") || next.kind == Kind::Word && !ends_example(&text[next.offset..])
        });
        // `new Array(4)` has four places, where `listOf(4)` holds a four.
        const BUILDERS: [&str; 8] = ["c", "of", "asList", "List", "list", "array", "Seq", "Vector"];
        let builds = |name: &str| name.ends_with("Of") || BUILDERS.contains(&name);
        let lead = text[..bracket.offset].trim_end();
        let is_assigned = ["<-", "=>", ">>>", "return"].iter().any(|end| lead.ends_with(end));
        let is_value = before
            .is_none_or(|before| before.is("=:!@&'[({") || bracket.is("(") && builds(before.text));
        return Ok((is_assigned || is_value) && !declares);
    }
    let may_repeat = second.is_some_and(|second| second.is(";"));
    let repeat = before.filter(|_| may_repeat && ahead.nth(1).is_some_and(|end| end.is("]")));
    repeat.map_or(Ok(true), |before| Err(may_change(before.line, &text[before.offset..])))
}

fn may_change(line: u64, code: &str) -> Error {
    refusal(line, format!("{} is code that may change the values; {WRITE_OUT}", quoted(code)))
}

fn note_left_out(number: Token, notes: &mut Vec<String>) {
    note!(notes, number.line, "left out {}, which is outside the list", quoted(number.text));
}

fn first_word_is(text: &str, words: &str) -> bool {
    let word = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    word.len() > 4 && is_among(words, word)
}

/// Whether `text` starts the part of a judge's example that follows the input.
pub(super) fn ends_example(text: &str) -> bool {
    let text = text.trim_start();
    let has_caption = first_word_is(text, "sample example");
    let text = text.trim_start_matches(|c: char| has_caption && c.is_alphabetic()).trim_start();
    first_word_is(text, "output explanation expected constraints 输出 解释")
}
