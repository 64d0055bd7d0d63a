//! Reads one number of a row, and looks for signs that it is not what it seems.

use super::{Commas, Gap, Mode, Row, ambiguity};
use crate::marks::MarkHint;
use crate::number::{self, Currency, Mark, Number, NumberError, is_currency, is_number};
use crate::text::{HARD_SPACE, first_line, is_blank, is_digit};
use crate::{Fold, Result, code, quoted};

impl<F: Fold> Row<'_, F> {
    /// Reads the number in the quotes that `rest` opens, and returns their length.
    pub(super) fn quoted_cell(&mut self, rest: &str, quote: char) -> Result<usize> {
        let inner = &rest[1..];
        let end = inner.find([quote, '\n', '\r']).unwrap_or(inner.len());
        let Some(after) = inner[end..].strip_prefix(quote) else {
            refuse!(self.line, "a {quote} is never closed; close it, or remove it");
        };
        let cell = inner[..end].trim();
        if after.starts_with(|c| !ends_word(c) || c == quote) {
            let word = &rest[..end + 2 + word_length(after)];
            return Err(NumberError::NotANumber.refusal(word, self.line));
        } else if cell.is_empty() {
            self.gap = Gap::EmptyCell;
        } else if cell.contains(' ') && !cell.contains(is_currency) && is_number(cell) {
            return Err(ambiguity(cell, self.line));
        } else {
            let groups = cell.contains(',') && self.hint != MarkHint::Commas;
            self.read(cell, if groups { MarkHint::Points } else { self.hint })?;
        }
        Ok(end + 2)
    }

    /// Reads a cell such as `$ -`, `-€ 5` or `($5)` if `rest` starts with one, and returns its length.
    pub(super) fn money_cell(&mut self, rest: &str) -> Result<Option<usize>> {
        const LONGEST: usize = 64;
        let end =
            rest.bytes().chain([b'\n']).take(LONGEST).position(|byte| b"\t;\n\r".contains(&byte));
        let cell = rest[..end.unwrap_or(0)].trim_end_matches(is_blank);
        if !cell.contains(['-', '(']) || !is_number(cell) {
            return Ok(None);
        }
        let hint = if cell.contains(['$', '£']) { MarkHint::Points } else { self.hint };
        self.read(cell, hint).map(|()| end)
    }

    /// Reads the word at this place, and returns its length. Clusters up to `judged` are to be split.
    pub(super) fn word(&mut self, text: &str, at: usize, judged: &mut usize) -> Result<usize> {
        let (before, rest) = text.split_at(at);
        let (word, after) = rest.split_at(word_length(rest));
        let has_digit = word.bytes().any(|byte| byte.is_ascii_digit());
        let may_be_money = !has_digit && self.start.list.is_none();
        if may_be_money && let Some(length) = self.money_cell(rest)? {
            return Ok(length);
        }
        if let Some(joint @ (',' | HARD_SPACE)) = after.chars().next()
            && at >= *judged
            && (joint == HARD_SPACE || self.commas != Commas::Separate)
            && let (cluster, after) = rest.split_at(cluster_length(rest))
            && cluster.len() > word.len()
        {
            *judged = at + cluster.len();
            if let Some(hint) = self.commas.judge([before, cluster, after], self.line)? {
                return self.read(cluster, hint).map(|()| cluster.len());
            }
        }
        if has_digit {
            let number = self.number(word)?;
            self.check_neighbours([before, word, after], number)?;
            self.push(number)?;
        } else if let Some(sign) = number::lone_currency(word) {
            self.values
                .set_currency(Currency { sign, follows: self.gap == Gap::Blank }, self.line)?;
        } else if self.is_example_end(rest) {
            return Ok(self.enter(Mode::Tail(String::new()), 0));
        } else {
            return Err(NumberError::NotANumber.refusal(word, self.line));
        }
        Ok(word.len())
    }

    fn read(&mut self, text: &str, hint: MarkHint) -> Result<()> {
        let number = self.values.marks.read(text, hint, self.line)?;
        self.push(number)
    }

    /// Whether a judge's `Output:` starts here. Below a caption it needs no colon.
    fn is_example_end(&self, rest: &str) -> bool {
        self.start.list.is_none()
            && self.values.count > 0
            && code::ends_example(rest)
            && (first_line(rest).contains(':') || (self.start.offset > 0 && self.gap == Gap::Start))
    }

    fn number(&mut self, word: &str) -> Result<Number> {
        let has_one_point = self.values.request.format.heaps && word.matches('.').count() == 1;
        if has_one_point && number::is_number_with(word, Mark::Comma) {
            let cure = "write the heap with digits alone";
            refuse!(self.line, "the point in {} may group thousands; {cure}", quoted(word));
        }
        self.values.marks.read(word, self.hint, self.line).or_else(|error| {
            match self.start.list.as_ref().map(|_| number::parse_literal(word)) {
                None | Some(Err(NumberError::NotANumber)) => Err(error),
                Some(literal) => literal.map_err(|error| error.refusal(word, self.line)),
            }
        })
    }

    /// Looks for signs that a number is only part of one, or is no value at all.
    fn check_neighbours(&mut self, [before, word, after]: [&str; 3], number: Number) -> Result<()> {
        let line = self.line;
        let follows_digit = |joints: &[char]| {
            word.starts_with(is_digit)
                && before.strip_suffix(joints).is_some_and(|last| last.ends_with(is_digit))
        };
        let joined = || {
            let earlier = before.trim_end_matches(ends_word).trim_end_matches(|c| !ends_word(c));
            ambiguity(&format!("{}{word}", &before[earlier.len()..]), line)
        };
        if number::has_leading_zero(word.strip_prefix('-').unwrap_or(word)) {
            let in_code = self.start.list.as_ref().is_some_and(|list| list.in_code);
            if in_code && number.units.unsigned_abs() > 7 {
                refuse!(line, "{} may be octal; write it with no leading zero", quoted(word));
            }
            let is_group = word.bytes().take_while(u8::is_ascii_digit).count() == 3;
            if follows_digit(&[',']) || is_group && follows_digit(&[' ', HARD_SPACE]) {
                self.seen.split_group.get_or_insert_with(joined);
            } else {
                self.seen.padding = true;
            }
        }
        if number.currency.is_some() != self.seen.last_was_money && follows_digit(&[',']) {
            return Err(joined());
        }
        let is_followed = || number::looks_numeric(after.trim_start_matches([' ', '\t']));
        if word.ends_with('.') && self.start.list.is_none() && is_followed() {
            refuse!(line, "{} looks like numbering; remove it, or its point", quoted(word));
        }
        Ok(())
    }
}

fn ends_word(c: char) -> bool {
    matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '#') || is_blank(c)
}

/// The length of the word that `text` starts with: at least its first character.
fn word_length(text: &str) -> usize {
    let is_comment = |at: usize| text[at + 1..].starts_with(['/', '*']);
    let ends = |at, c| !is_digit(c) && (ends_word(c) || c == '/' && is_comment(at));
    text.char_indices().skip(1).find(|&(at, c)| ends(at, c)).map_or(text.len(), |(at, _)| at)
}

/// The length of the words at the start of `text` that single commas or no-break spaces join.
fn cluster_length(text: &str) -> usize {
    let mut end = word_length(text);
    while let Some(next) = text[end..].strip_prefix([',', HARD_SPACE])
        && next.starts_with(|c| !ends_word(c))
        && (text[end..].starts_with(',') || !next.starts_with(is_currency))
    {
        end = text.len() - next.len() + word_length(next);
    }
    end
}
