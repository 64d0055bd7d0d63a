//! The positions of a batch, read one after another and answered on all cores.

use std::io::Read;

use turnwise_core::words::counted;
use turnwise_core::{Budget, Error, Result};
use turnwise_input as input;
use turnwise_input::{Format, refusal};
use turnwise_rules::{Rules, is_violation};

use crate::ordered::OrderedReader;
use crate::rule_files::RuleFile;
use crate::{Position, Supplied};

/// One position of a batch.
pub struct Case {
    /// Its first line.
    pub line: u64,
    /// From 1. It is known only where a `print` may read it.
    pub number: u64,
    pub supplied: Result<Supplied>,
}

impl Position<'_> {
    /// Answers each position, and emits the answers in order. Returns the notes on the whole batch.
    ///
    /// `answer` adds to an output that neighbouring positions may share. With `cases`, the number of
    /// positions comes first.
    pub fn read_batch<O: Default + Send>(
        &self,
        source: impl Read + Send,
        (format, cases): (&Format, bool),
        budget: &Budget,
        answer: impl Fn(Case, &mut O) + Sync,
        mut emit: impl FnMut(O) -> Result<()> + Send,
    ) -> Result<Vec<String>> {
        if let Some(column) = &format.column {
            if cases {
                return Err(Error::usage(
                    "a table does not open with its number of rows; use ‹batch› with ‹column›",
                ));
            }
            let (format, mut number) = (format.for_one_value(), 0);
            return input::each_cell(source, column, budget, |line, cell| {
                let mut output = O::default();
                number += 1;
                let supplied = cell
                    .and_then(|cell| self.read_from_line(cell.as_bytes(), line, &format, budget));
                answer(Case { line, number, supplied }, &mut output);
                emit(output)
            });
        }
        let is_one_row = |&rules: &&Rules| {
            let is_plain = !rules.constrains_inputs() || format.counted == Some(true);
            !rules.prints() && is_plain && RuleFile::new(rules, self).takes_numbers()
        };
        let Some(rules) = self.entry.rules().filter(|rules| !is_one_row(rules)) else {
            let answer = |line, numbers: Result<_>, output: &mut O| {
                answer(
                    Case {
                        line,
                        number: 0,
                        supplied: numbers.map(|numbers| self.numbers_read(numbers)),
                    },
                    output,
                );
            };
            return input::read_batch(source, format, cases, budget, answer, emit);
        };
        let mut reader = OrderedReader::new(rules, source, 1, budget)?;
        (reader.in_batch, reader.counted) = (true, format.counted == Some(true));
        if !reader.cursor.has_more()? {
            return Err(input::no_numbers());
        }
        let first_line = reader.cursor.place.line;
        let hint = |why: &str| format!("{why} (‹cases› needs the number of positions first)");
        let declared = cases
            .then(|| reader.cursor.number().map_err(|error| error.reworded(hint)))
            .transpose()?;
        let format = format.clone().with_counted(Some(reader.counted));
        let mut stream = Stream { position: self, rules, reader, format, count: 0, end: None };
        let work = |case| {
            let mut output = O::default();
            answer(case, &mut output);
            budget.check().map(|()| output)
        };
        input::in_order(|| stream.next(), work, emit)?;
        let Stream { count, end, reader, .. } = &mut stream;
        let line = reader.cursor.has_more()?.then_some(reader.cursor.place.line);
        match (declared.filter(|&declared| declared != *count as i64), end) {
            (_, Some(why)) => Ok(Vec::from_iter(
                line.map(|line| format!("line {line}: left out the rest, {why}")),
            )),
            (Some(declared), _) => {
                let found = counted(*count, "position");
                Err(refusal(
                    first_line,
                    format_args!(
                        "the batch opens with {declared}, but holds {found}; correct the number"
                    ),
                ))
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// A batch that only its rule file can divide into positions.
struct Stream<'a> {
    position: &'a Position<'a>,
    rules: &'a Rules,
    reader: OrderedReader<'a>,
    format: Format,
    count: u64,
    /// Why no more is read, though there may be more.
    end: Option<&'static str>,
}

impl Stream<'_> {
    fn next(&mut self) -> Result<Option<Case>> {
        let Self { position, rules, reader, format, .. } = self;
        reader.cursor.forget()?;
        if self.end.is_some() || !reader.cursor.has_more()? {
            return Ok(None);
        }
        let (start, budget) = (reader.cursor.place, reader.budget().clone());
        let is_one_line = !rules.prints()
            && !rules.has_end_mark()
            && RuleFile::new(rules, position).takes_numbers();
        let supplied = if is_one_line {
            let text = reader.cursor.rest_of_line().as_bytes();
            let (supplied, length) =
                (position.read_either_way(rules, text, start.line, format, &budget), text.len());
            reader.cursor.pass(length);
            supplied
        } else {
            let Some(supplied) = position.read_in_order(reader).transpose() else {
                self.end = Some("since `until` ends the batch");
                return Ok(None);
            };
            supplied
        };
        match &supplied {
            Err(error) if (is_one_line || is_violation(error)) && reader.cursor.place != start => {}
            // A position that reads nothing would come round for ever.
            Ok(_) if reader.cursor.place != start => {}
            Ok(_) => {
                return Err(refusal(
                    start.line,
                    "every input is given, so there is nothing to read here",
                ));
            }
            Err(_) if reader.was_labelled => reader.cursor.pass(reader.cursor.rest_of_line().len()),
            Err(_) => self.end = Some("since it is not known where the next position starts"),
        }
        self.count += 1;
        Ok(Some(Case { line: start.line, number: self.count, supplied }))
    }
}
