//! Reads one number of a row, and looks for signs that it is not what it seems.

use super::{Gap, Mode, Row};
use crate::Result;
use crate::input::commas::{Setting, ambiguity};
use crate::input::marks::Custom;
use crate::input::number::{self, Currency, Flaw, Number};
use crate::input::text::{HARD_SPACE, is_blank, quoted, refusal};
use crate::input::{Fold, code};

impl<F: Fold> Row<'_, F> {
    /// Reads the number in the quotes that `rest` opens, and returns their length.
    pub(super) fn quoted_cell(&mut self, rest: &str, quote: char) -> Result<usize> {
        let inner = &rest[1..];
        let Some(end) =
            inner.find([quote, '\n', '\r']).filter(|&end| inner[end..].starts_with(quote))
        else {
            return Err(refusal(
                self.line,
                format_args!("a {quote} is never closed; close it, or remove it"),
            ));
        };
        let (cell, after) = (inner[..end].trim(), &inner[end + 1..]);
        if after.starts_with(|c| !ends_word(c) || c == quote) {
            return Err(Flaw::NotANumber.refusal(&rest[..end + 2 + word_length(after)], self.line));
        }
        if cell.is_empty() {
            self.gap = Gap::EmptyCell;
        } else if cell.contains(' ')
            && !cell.contains(number::is_currency)
            && number::is_number(cell)
        {
            return Err(ambiguity(cell, self.line));
        } else {
            let by_semicolons = self.commas.seen_semicolon || after.starts_with(';');
            let custom = if by_semicolons { Custom::Commas } else { Custom::Points };
            let number = self.marks.read(cell, custom, self.line)?;
            self.push(number)?;
        }
        Ok(end + 2)
    }

    /// Reads the word at this place, and returns its length. Clusters up to `judged` are to be split.
    pub(super) fn word(&mut self, text: &str, at: usize, judged: &mut usize) -> Result<usize> {
        let (before, rest) = text.split_at(at);
        let (word, after) = rest.split_at(word_length(rest));
        if let Some(joint @ (',' | HARD_SPACE)) = after.chars().next()
            && at >= *judged
            && self.commas.is_unsettled(joint)
            && let (cluster, after) = rest.split_at(cluster_length(rest))
            && cluster.len() > word.len()
        {
            *judged = at + cluster.len();
            let setting = Setting { after, in_list: self.list.is_some(), line: self.line };
            if let Some(custom) = self.commas.judge(cluster, setting)? {
                let number = self.marks.read(cluster, custom, self.line)?;
                return self.push(number).map(|()| cluster.len());
            }
        }
        if !word.starts_with(|c: char| c.is_ascii_digit()) {
            if let Some(sign) = number::lone_currency(word) {
                let follows = self.gap == Gap::Blank;
                return self
                    .values
                    .set_currency(Currency { sign, follows }, self.line)
                    .map(|()| word.len());
            }
            if self.is_example_end(rest) {
                return Ok(self.enter(Mode::Tail(self.line, String::new()), 0));
            }
        }
        let number = self.number(word)?;
        self.check_neighbours(before, word, after, number)?;
        self.push(number).map(|()| word.len())
    }

    /// Whether a judge's `Output:` starts here. Below a caption it needs no colon.
    fn is_example_end(&self, rest: &str) -> bool {
        let has_colon = || rest.lines().next().is_some_and(|line| line.contains(':'));
        rest.starts_with(char::is_alphabetic)
            && self.list.is_none()
            && self.values.count() > 0
            && code::ends_example(rest)
            && (has_colon() || (self.headed && self.gap == Gap::Start))
    }

    fn number(&mut self, word: &str) -> Result<Number> {
        if self.format.heaps
            && word.matches('.').count() == 1
            && number::is_number_with(word, number::Mark::Comma)
        {
            let message = format!(
                "the point in {} may group thousands; write the heap with digits alone",
                quoted(word)
            );
            return Err(refusal(self.line, message));
        }
        let custom = if self.commas.seen_semicolon { Custom::Commas } else { Custom::Unknown };
        self.marks.read(word, custom, self.line).or_else(|error| {
            match self.list.map(|_| number::parse_literal(word)) {
                Some(Ok(number)) => Ok(number),
                Some(Err(flaw)) if flaw != Flaw::NotANumber => Err(flaw.refusal(word, self.line)),
                _ => Err(error),
            }
        })
    }

    /// Looks for signs that a number is only part of one, or is no value at all.
    fn check_neighbours(
        &mut self,
        before: &str,
        word: &str,
        after: &str,
        number: Number,
    ) -> Result<()> {
        if let [b'0', b'0'..=b'9', ..] = word.strip_prefix('-').unwrap_or(word).as_bytes() {
            self.commas.leading_zero(before, word, self.line);
            if self.in_code && number.units.unsigned_abs() > 7 {
                let cause = "is octal in some languages and decimal in others";
                return Err(refusal(
                    self.line,
                    format_args!(
                        "{} {cause}; write it in decimal, with no leading zero",
                        quoted(word)
                    ),
                ));
            }
        }
        if number.currency.is_some() != self.last_was_money
            && self.gap == Gap::Separator
            && let Some(previous) = before.strip_suffix(',')
            && previous.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            let start = previous.trim_end_matches(|c| !ends_word(c)).len();
            return Err(ambiguity(&format!("{}{word}", &before[start..]), self.line));
        }
        if word.ends_with('.')
            && self.list.is_none()
            && number::looks_numeric(after.trim_start_matches([' ', '\t']))
        {
            let cause = "looks like the number of an item, not a value";
            return Err(refusal(
                self.line,
                format_args!("{} {cause}; remove the numbering, or the point", quoted(word)),
            ));
        }
        Ok(())
    }
}

fn ends_word(c: char) -> bool {
    matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '#') || is_blank(c)
}

/// The length of the word that `text` starts with: at least its first character.
fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        !c.is_ascii_digit()
            && at > 0
            && (ends_word(c) || (c == '/' && text[at + 1..].starts_with(['/', '*'])))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The length of the words at the start of `text` that single commas or no-break spaces join.
fn cluster_length(text: &str) -> usize {
    let mut end = word_length(text);
    while let Some(next) = text[end..].strip_prefix([',', HARD_SPACE])
        && next.starts_with(|c| !ends_word(c))
        && (text[end..].starts_with(',') || !next.starts_with(number::is_currency))
    {
        end = text.len() - next.len() + word_length(next);
    }
    end
}
