//! Inputs that come with names, as in `Input: rows = 2, grid = ["..", ".#"]` or a JSON object.

use turnwise_core::Result;
use turnwise_core::words::listed;
use turnwise_input::{Literal, Written, refusal};
use turnwise_rules::Lines;

use super::{OrderedReader, in_input, value_of};

const MOST_NAMES: usize = 1000;

/// Whether a judge's output starts here.
pub(super) fn is_output(rest: &str) -> bool {
    ["Output", "Explanation", "Sample Output"]
        .iter()
        .any(|word| rest.strip_prefix(word).is_some_and(|after| after.starts_with([':', '\n'])))
}

impl OrderedReader<'_> {
    /// Reads the position if its values have names, and returns whether they had.
    pub(super) fn labelled(&mut self) -> Result<bool> {
        self.was_labelled = false;
        self.skip_captions()?;
        let (start, is_object) = (self.cursor.place, self.cursor.rest().starts_with('{'));
        self.cursor.pass(is_object.into());
        let mut values = Vec::new();
        while if self.in_batch && !is_object {
            self.cursor.has_more_on_line()
        } else {
            self.cursor.has_more()?
        } {
            if is_output(self.cursor.rest()) || values.len() == MOST_NAMES {
                break;
            } else if is_object && self.cursor.rest().starts_with('}') {
                self.cursor.pass(1);
                break;
            }
            let Some(name) = self.cursor.label() else { break };
            self.was_labelled = true;
            self.expect_more()?;
            values.push((name, self.labelled_value()?));
        }
        if values.is_empty() {
            self.cursor.place = start;
            return Ok(false);
        }
        let (own, foreign): (Vec<_>, Vec<_>) =
            values.into_iter().partition(|(name, _)| self.rules.input(name).is_ok());
        for (name, literal) in own {
            let (input, mut lines) = (self.rules.input(&name)?, Lines::default());
            let value = value_of(literal, input.shape, &mut lines)
                .map_err(|error| in_input(input, error))?;
            self.intake.give_named(&name, value, lines)?;
        }
        self.bind_in_order(foreign).map(|()| true)
    }

    fn skip_captions(&mut self) -> Result<()> {
        while self.cursor.has_more()? {
            let rest = self.cursor.rest();
            let after = ["Example", "Sample Input", "Input"]
                .iter()
                .find_map(|word| rest.strip_prefix(word));
            let after = after
                .map(|after| after.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()));
            match after.filter(|after| after.starts_with([':', '\n'])) {
                Some(after) => {
                    self.cursor.pass(rest.len() - after.len() + usize::from(after.starts_with(':')))
                }
                None => break,
            }
        }
        Ok(())
    }

    /// Bare numbers with spaces between them are one list.
    fn labelled_value(&mut self) -> Result<Literal> {
        let mut items = Vec::new();
        while items.is_empty() || self.cursor.has_more_on_line() && self.cursor.is_at_number() {
            items.push(self.cursor.literal(&[',', ';', '}'])?);
            if self.cursor.has_more_on_line() && self.cursor.rest().starts_with([',', ';']) {
                self.cursor.pass(1);
            }
        }
        Ok(if items.len() == 1 {
            items.remove(0)
        } else {
            Literal { line: items[0].line, written: Written::List(items) }
        })
    }

    /// Names that are not the file's go to the inputs that are left, without the lengths if they are few.
    fn bind_in_order(&mut self, values: Vec<(String, Literal)>) -> Result<()> {
        let inputs = self.rules.inputs();
        let mut open = Vec::from_iter((0..inputs.len()).filter(|&number| self.is_needed(number)));
        if values.len() < open.len() {
            open.retain(|&number| !self.rules.is_length(number));
        }
        open.extend((0..inputs.len()).filter(|&number| {
            inputs[number].default.is_some() && self.intake.get(number).is_none()
        }));
        let (mut open, mut pairs, line) =
            (open.into_iter(), Vec::new(), values.first().map(|(_, first)| first.line));
        for (name, literal) in values {
            let Some(number) = open.next() else {
                return Err(refusal(
                    literal.line,
                    self.rules
                        .input(&name)
                        .err()
                        .map(|error| error.to_string())
                        .unwrap_or_default(),
                ));
            };
            let (input, mut lines) = (&inputs[number], Lines::default());
            let value = value_of(literal, input.shape, &mut lines)
                .map_err(|error| in_input(input, error))?;
            self.intake.give(number, value, lines)?;
            pairs.push(format!("`{name}` as `{}`", input.name));
        }
        self.notes.extend(
            line.map(|line| format!("line {line}: took {}, by their order", listed(&pairs, "and"))),
        );
        self.intake.infer_lengths()
    }
}
