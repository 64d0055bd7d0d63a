//! Reads a rule file's inputs as a judge lays them out: in the order declared, each as long as stated.

mod labelled;
mod literal;

pub(super) use literal::read_named;
use literal::value_of;
use turnwise_core::budget::Lease;
use turnwise_core::words::counted;
use turnwise_core::{Budget, Error, ErrorKind, Result};
use turnwise_input::{Cursor, Literal, Written, quoted, refusal};
use turnwise_rules::{Extent, Input, InputValue, Intake, Lines, Rules, Shape};

/// Each input that was given, by its name.
pub(super) type Values = Vec<(String, InputValue)>;

pub(super) struct OrderedReader<'a> {
    rules: &'a Rules,
    intake: Intake<'a>,
    pub(super) cursor: Cursor<'a>,
    /// Whether each list that states no length has one written before it.
    pub(super) counted: bool,
    /// Whether another position may follow.
    pub(super) in_batch: bool,
    pub(super) notes: Vec<String>,
    /// Whether the last position opened with a name. In a batch, it then ends with its line.
    pub(super) was_labelled: bool,
    /// Where the items of the input being read lay.
    lines: Lines,
    held: Lease,
    budget: Budget,
}

impl<'a> OrderedReader<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        stream: impl std::io::Read + Send + 'a,
        line: u64,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self {
            rules,
            intake: Intake::new(rules, budget)?,
            cursor: Cursor::new(
                stream,
                line,
                rules.inputs().iter().any(|input| input.shape.is_text()),
                budget,
            )?,
            counted: false,
            in_batch: false,
            notes: Vec::new(),
            was_labelled: false,
            lines: Lines::default(),
            held: Lease::empty(budget),
            budget: budget.clone(),
        })
    }

    pub(super) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The inputs of the next position, with those that are `named`; `None` where `until` ends a batch.
    pub(super) fn position(&mut self, named: &[(&str, InputValue)]) -> Result<Option<Values>> {
        drop(self.intake.take());
        self.held.resize(0)?;
        named.iter().try_for_each(|(name, value)| {
            self.intake.give_named(name, value.clone(), Lines::default())
        })?;
        self.intake.infer_lengths()?;
        let goes_on = match self.labelled() {
            Ok(false) => self.in_order(),
            labelled => labelled,
        };
        // A length that is out of its range explains more than the list that it spoils.
        let goes_on = goes_on.map_err(|error| match self.intake.validate(None) {
            Err(violation) if error.kind() == ErrorKind::Input => {
                Error::new(violation.kind(), violation.to_string())
            }
            _ => error,
        });
        if !goes_on? || self.in_batch && self.intake.has_ended(None)? {
            return Ok(None);
        }
        let last =
            (0..self.rules.inputs().len()).rfind(|&number| self.intake.get(number).is_some());
        self.intake.validate(None)?;
        let values = self.intake.take().map(|(input, value)| (input.name.clone(), value)).collect();
        if !self.in_batch {
            self.check_end(last, named)?;
        }
        Ok(Some(values))
    }

    /// After the only position, there may be a judge's output or the mark that ends a batch.
    fn check_end(&mut self, last_input: Option<usize>, named: &[(&str, InputValue)]) -> Result<()> {
        let (has_more, place) = (self.cursor.has_more()?, self.cursor.place);
        if labelled::is_output(self.cursor.rest()) {
            self.notes.push(format!("line {}: left out the output and what follows", place.line));
        } else if has_more {
            let (rest, cure) = (
                quoted(self.cursor.rest()),
                "remove it, or for several positions use ‹cases› or ‹batch›",
            );
            self.in_batch = true;
            if self.rules.has_end_mark()
                && matches!(self.position(named), Ok(None))
                && !self.cursor.has_more()?
            {
                return Ok(());
            }
            let after = last_input.map_or(String::new(), |last| {
                format!(" after `{}`", self.rules.inputs()[last].name)
            });
            return Err(refusal(place.line, format_args!("{rest} is left over{after}; {cure}")));
        }
        Ok(())
    }

    /// Returns false if an `until` holds.
    fn in_order(&mut self) -> Result<bool> {
        let inputs = self.rules.inputs();
        let last_needed = (0..inputs.len()).rfind(|&number| self.is_needed(number));
        for (number, input) in inputs.iter().enumerate() {
            if self.in_batch && self.intake.has_ended(Some(number))? {
                return Ok(false);
            }
            let is_left_out = match input.default {
                _ if self.intake.get(number).is_some() => true,
                Some(_) if Some(number) < last_needed => true,
                Some(_) if self.in_batch => !self.cursor.has_more_on_line(),
                Some(_) if !self.cursor.has_more()? || labelled::is_output(self.cursor.rest()) => {
                    true
                }
                _ => self.rules.is_length(number) && self.leaves_out_lengths(number)?,
            };
            if !is_left_out {
                let is_last = !self.in_batch
                    && (number + 1..inputs.len()).all(|later| self.intake.get(later).is_some());
                let value = self.value(number, is_last).map_err(|error| in_input(input, error))?;
                self.intake.give(number, value, std::mem::take(&mut self.lines))?;
                self.intake.infer_lengths()?;
            }
        }
        Ok(true)
    }

    fn is_needed(&self, number: usize) -> bool {
        self.rules.inputs()[number].default.is_none() && self.intake.get(number).is_none()
    }

    /// Whether the numbers from this input on, without the lengths, lead to a list that shows its own.
    fn leaves_out_lengths(&mut self, first: usize) -> Result<bool> {
        let (inputs, start) = (self.rules.inputs(), self.cursor.place);
        let mut is_so = false;
        for (number, input) in inputs.iter().enumerate().skip(first) {
            if self.intake.get(number).is_some()
                || self.rules.is_length(number)
                || !self.cursor.has_more()?
            {
                continue;
            } else if input.shape.depth() > 0 {
                is_so = self.is_at_list(input.shape)
                    || input.shape.is_text() && !self.cursor.is_at_number();
                break;
            } else if input.default.is_none() {
                self.cursor.pass(self.cursor.peek_word(&[]).len());
            }
        }
        self.cursor.place = start;
        Ok(is_so)
    }

    /// Whether brackets that hold a whole value of this shape open here.
    fn is_at_list(&self, shape: Shape) -> bool {
        let Some(inside) = self.cursor.rest().strip_prefix(['[', '{', '(']) else { return false };
        let (is_square, inside) = (self.cursor.rest().starts_with('['), inside.trim_start());
        match shape {
            Shape::Lists => inside.is_empty() || inside.starts_with(['[', '{', '(', ']', '}']),
            // Brackets may also be the characters of a text.
            Shape::Text | Shape::Texts => {
                let inside = inside.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
                is_square
                    && (inside.starts_with(['"', '\'', '“', '‘'])
                        || inside.starts_with(|c: char| c.is_ascii_digit()))
                    || shape == Shape::Texts && self.cursor.rest_of_line().trim_end() == "["
            }
            _ => true,
        }
    }

    fn value(&mut self, number: usize, is_last: bool) -> Result<InputValue> {
        let shape = self.rules.inputs()[number].shape;
        let [outer, inner] = [self.intake.extent(number, 0)?, self.intake.extent(number, 1)?];
        let outer = if self.counted && outer == Extent::Any { Extent::Counted } else { outer };
        Ok(match shape {
            Shape::Number => self.number()?.into(),
            Shape::Character => self.text(shape, Extent::Any)?,
            Shape::List => self.numbers(outer, is_last)?.into(),
            Shape::Text => self.text(shape, outer)?,
            _ => {
                let count = self.length(outer)?;
                let is_whole = self.starts(count)?
                    && (self.is_at_list(shape)
                        || shape == Shape::Texts
                            && count != Some(1)
                            && self.cursor.peek_word(&[]).contains('|')
                            && !self.allows(number, '|'));
                match (is_whole, shape) {
                    (true, _) => self.literal(shape)?,
                    (_, Shape::Lists) => self
                        .repeat(count, is_last, "row", |reader| reader.numbers(inner, false))?
                        .into(),
                    _ => InputValue::Texts(self.repeat(count, is_last, "row", |reader| {
                        match reader.text(Shape::Text, inner)? {
                            InputValue::Text(text) => Ok(text),
                            _ => Err(refusal(reader.cursor.place.line, "a row should be text")),
                        }
                    })?),
                }
            }
        })
    }

    /// Whether the character is known to be among those of the input.
    fn allows(&mut self, number: usize, character: char) -> bool {
        let allowed = self.intake.allowed(number).unwrap_or_default();
        allowed.iter().any(|allowed| allowed.contains(u32::from(character).into()))
    }

    /// Goes on to where a list of this length starts, and returns whether anything is there. One that
    /// is empty need not be written, so the next line is not waited for.
    fn starts(&mut self, length: Option<u64>) -> Result<bool> {
        if length == Some(0) && self.in_batch {
            Ok(self.cursor.has_more_on_line())
        } else {
            self.cursor.has_more()
        }
    }

    fn length(&mut self, extent: Extent) -> Result<Option<u64>> {
        Ok(match extent {
            Extent::Any => None,
            Extent::Counted => Some(self.count()?),
            Extent::Exactly(length) => Some(length),
        })
    }

    fn count(&mut self) -> Result<u64> {
        self.expect_more()?;
        let (line, count) = (self.cursor.place.line, self.cursor.number()?);
        u64::try_from(count).map_err(|_| refusal(line, format_args!("a length cannot be {count}")))
    }

    fn expect_more(&mut self) -> Result<()> {
        if self.cursor.has_more()? { Ok(()) } else { Err(Error::input("the input ends before it")) }
    }

    fn number(&mut self) -> Result<i64> {
        self.expect_more()?;
        self.lines.add(1, self.cursor.place.line);
        self.cursor.number()
    }

    fn literal(&mut self, shape: Shape) -> Result<InputValue> {
        let value = value_of(self.cursor.literal(&[])?, shape, &mut self.lines)?;
        if self.cursor.rest().starts_with([',', ';']) {
            self.cursor.pass(1);
        }
        Ok(value)
    }

    fn numbers(&mut self, extent: Extent, takes_all: bool) -> Result<Vec<i64>> {
        let is_bracketed = |reader: &Self| reader.is_at_list(Shape::List);
        let length = match extent {
            Extent::Counted if self.cursor.has_more()? && is_bracketed(self) => None,
            _ => self.length(extent)?,
        };
        if self.starts(length)? && is_bracketed(self) {
            return Ok(self.literal(Shape::List)?.rows().concat());
        }
        self.repeat(length, takes_all, "number", Self::number)
    }

    fn text(&mut self, shape: Shape, extent: Extent) -> Result<InputValue> {
        let length = self.length(extent)?;
        let is_written = self.starts(length)?
            && (self.cursor.peek_quoted().is_some()
                || self.is_at_list(shape) && shape == Shape::Text);
        let (line, value) = match length {
            _ if is_written => (self.cursor.place.line, self.literal(shape)?),
            Some(0) => return Ok("".into()),
            _ => {
                self.expect_more()?;
                let (line, word) = (self.cursor.place.line, self.cursor.peek_word(&[]).to_owned());
                self.cursor.pass(word.len());
                self.held.grow(word.len() as u64)?;
                (
                    line,
                    value_of(
                        Literal { line, written: Written::Word(word) },
                        shape,
                        &mut self.lines,
                    )?,
                )
            }
        };
        match length.filter(|&length| extent == Extent::Counted && length != value.size() as u64) {
            Some(length) => {
                Err(refusal(line, format_args!("{length} does not count the characters after it")))
            }
            None => Ok(value),
        }
    }

    /// So many items; or with no count, all that are left, or else a line of them.
    fn repeat<T>(
        &mut self,
        count: Option<u64>,
        takes_all: bool,
        noun: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        loop {
            let found = items.len() as u64;
            let goes_on = match count {
                Some(count) => found < count,
                None if found == 0 => true,
                None if takes_all => {
                    self.cursor.has_more()? && !labelled::is_output(self.cursor.rest())
                }
                None => self.cursor.has_more_on_line(),
            };
            if !goes_on {
                return Ok(items);
            }
            self.held.grow(2 * size_of::<T>() as u64)?;
            match (item(self), count) {
                (Err(error), Some(count))
                    if error.kind() == ErrorKind::Input
                        && !self.cursor.has_more()?
                        && !error.to_string().starts_with("line ") =>
                {
                    return Err(Error::input(format!(
                        "the input ends after {found} of its {}",
                        counted(count, noun)
                    )));
                }
                (next, _) => items.push(next?),
            }
        }
    }
}

/// Names the input in an error, after any line.
fn in_input(input: &Input, error: Error) -> Error {
    if error.kind() != ErrorKind::Input {
        return error;
    }
    error.reworded(|why| match why.split_once(": ").filter(|_| why.starts_with("line ")) {
        Some((line, why)) => format!("{line}: in `{}`, {why}", input.name),
        None => format!("`{}` is missing or cut short: {why}", input.name),
    })
}
