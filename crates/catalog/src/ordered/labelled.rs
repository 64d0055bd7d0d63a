//! Inputs that come with names, as in `Input: rows = 2, grid = ["..", ".#"]` or a JSON object.

use turnwise_core::Result;
use turnwise_core::words::listed;
use turnwise_input::{Alphabet, Literal, LiteralKind, refusal, starts_with_quote};
use turnwise_rules::{Input, InputValue, Lines};

use super::literal::value_of;
use super::{OrderedReader, in_input};

const MOST_NAMES: usize = 1000;

/// Whether a judge's output starts here.
pub(super) fn is_output(rest: &str) -> bool {
    let ends_caption = |after: &str| after.starts_with([':', '\n']);
    let captions = ["Output", "Explanation", "Sample Output"];
    captions.iter().filter_map(|word| rest.strip_prefix(word)).any(ends_caption)
}

impl OrderedReader<'_> {
    /// Reads the position if its values have names, and returns whether they had.
    pub(super) fn labelled(&mut self) -> Result<bool> {
        self.ends_with_line = false;
        let inputs = self.rules.inputs();
        let first = self.needed().find(|&number| !self.rules.is_length(number));
        let expects_text = first.is_none_or(|first| inputs[first].shape.is_text());
        self.skip_captions(expects_text)?;
        let (start, is_object) = (self.cursor.place, self.cursor.rest().starts_with('{'));
        let opening = self.cursor.peek_label().map_or(self.cursor.peek_word(&[]), |(_, all)| all);
        if expects_text && self.is_all_text(opening) {
            return Ok(false);
        }
        self.cursor.skip(is_object.into());
        let (mut values, is_one_line) = (Vec::new(), self.in_batch && !is_object);
        while if is_one_line { self.cursor.has_more_on_line() } else { self.cursor.has_more()? } {
            if is_output(self.cursor.rest()) || values.len() == MOST_NAMES {
                break;
            } else if is_object && self.cursor.rest().starts_with('}') {
                self.cursor.skip(1);
                break;
            }
            let Some((name, label)) = self.cursor.peek_label() else { break };
            self.cursor.skip(label.len());
            self.ends_with_line = true;
            self.expect_more()?;
            let text = if is_object { None } else { self.bare_text(&name) };
            values.push((name, text.map_or_else(|| self.labelled_value(), Ok)?));
        }
        if values.is_empty() {
            self.cursor.place = start;
            return Ok(false);
        }
        let (own, foreign): (Vec<_>, Vec<_>) =
            values.into_iter().partition(|(name, _)| self.rules.input(name).is_ok());
        for (name, literal) in own {
            let (value, lines) = value_for(self.rules.input(&name)?, literal)?;
            self.intake.give_named(&name, value, lines)?;
        }
        self.bind_in_order(foreign).map(|()| true)
    }

    /// Whether each of these words could be a text or a number.
    fn is_all_text(&self, words: &str) -> bool {
        words.split_whitespace().all(|word| self.cursor.spells(word) || word.parse::<u64>().is_ok())
    }

    fn skip_captions(&mut self, expects_text: bool) -> Result<()> {
        while self.cursor.has_more()? {
            let (rest, captions) = (self.cursor.rest(), ["Example", "Sample Input", "Input"]);
            let after = captions.iter().find_map(|word| rest.strip_prefix(word));
            let Some(after) = after else { break };
            let after = after.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
            let caption = &rest[..rest.len() - after.len() + usize::from(after.starts_with(':'))];
            if !after.starts_with([':', '\n']) || expects_text && self.is_all_text(caption) {
                break;
            }
            self.cursor.skip(caption.len());
        }
        Ok(())
    }

    /// Takes the word after this name, if it has no quotes and is a text as it stands.
    fn bare_text(&mut self, name: &str) -> Option<Literal> {
        let alphabet = match self.rules.inputs().iter().position(|input| input.name == name) {
            Some(number) => self.alphabets[number].clone(),
            None if self.cursor.is_at_number() => return None,
            None => Alphabet::union(&self.alphabets),
        };
        let ends = Vec::from_iter([',', ';'].into_iter().filter(|&end| !alphabet.contains(end)));
        let word = self.cursor.peek_word(&ends).to_owned();
        if !alphabet.spells(&word) || starts_with_quote(word.trim_start_matches('[')) {
            return None;
        }
        self.cursor.skip_item(word.len());
        Some(Literal { line: self.cursor.place.line, kind: LiteralKind::Word(word) })
    }

    /// Bare numbers with spaces between them are one list.
    fn labelled_value(&mut self) -> Result<Literal> {
        let mut items = Vec::new();
        while items.is_empty() || self.cursor.has_more_on_line() && self.cursor.is_at_number() {
            items.push(self.cursor.literal(&[',', ';', '}'])?);
            self.cursor.has_more_on_line();
            self.cursor.skip_item(0);
        }
        let line = items[0].line;
        let list = |items| Literal { line, kind: LiteralKind::List(items) };
        Ok(if items.len() == 1 { items.remove(0) } else { list(items) })
    }

    /// Names that are not the file's go to the inputs that are left, without the lengths if they are few.
    fn bind_in_order(&mut self, values: Vec<(String, Literal)>) -> Result<()> {
        let inputs = self.rules.inputs();
        let mut open = Vec::from_iter(self.needed());
        if values.len() < open.len() {
            open.retain(|&number| !self.rules.is_length(number));
        }
        open.extend(self.open().filter(|&number| inputs[number].default.is_some()));
        let (mut pairs, line) = (Vec::new(), values.first().map(|(_, first)| first.line));
        for (place, (name, literal)) in values.into_iter().enumerate() {
            let unknown = self.rules.input(&name).err().map(|error| error.to_string());
            let unknown = || refusal(literal.line, unknown.unwrap_or_default());
            let &number = open.get(place).ok_or_else(unknown)?;
            let (value, lines) = value_for(&inputs[number], literal)?;
            self.intake.give(number, value, lines)?;
            pairs.push(format!("`{name}` as `{}`", inputs[number].name));
        }
        if let Some(line) = line {
            self.notes.push(format!("line {line}: took {}, by their order", listed(&pairs, "and")));
        }
        self.intake.infer_lengths()
    }
}

fn value_for(input: &Input, literal: Literal) -> Result<(InputValue, Lines)> {
    let mut lines = Lines::default();
    let value = value_of(literal, input.shape, &mut lines);
    Ok((value.map_err(|error| in_input(input, error))?, lines))
}
