//! The positions of a batch, read one after another and answered on all cores.

use std::io::Read;

use turnwise_core::words::counted;
use turnwise_core::{Budget, Error, Result};
use turnwise_input as input;
use turnwise_input::{Format, Framing, refusal};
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
    #[doc(hidden)]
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
                let cause = "a table does not open with its number of rows";
                return Err(Error::usage(format!("{cause}; use ‹batch› with ‹column›")));
            }
            let (mut format, mut number) = (format.clone(), 0);
            (format.column, format.counted) = (None, format.counted.or(Some(false)));
            return input::each_cell(source, column, budget, |line, cell| {
                let mut output = O::default();
                number += 1;
                let supplied = cell
                    .and_then(|cell| self.read_from_line(cell.as_bytes(), line, &format, budget));
                answer(Case { line, number, supplied }, &mut output);
                emit(output)
            });
        }
        let is_counted = format.counted == Some(true);
        let needed =
            self.entry.rules().map_or(Vec::new(), |rules| RuleFile::new(rules, self).open_inputs());
        let width = needed.iter().filter(|input| input.default.is_none()).count();
        let is_bare = |rules: &Rules| !rules.prints() && RuleFile::new(rules, self).takes_numbers();
        let is_one_row = |rules: &&Rules| {
            let has_text = needed.iter().any(|input| input.shape.is_text());
            is_bare(rules) && (!rules.constrains_inputs() || is_counted && !has_text)
        };
        let Some(rules) = self.entry.rules().filter(|rules| !is_one_row(rules)) else {
            let answer = |line, numbers: Result<_>, output: &mut O| {
                let supplied = numbers.map(|numbers| self.numbers_read(numbers));
                answer(Case { line, number: 0, supplied }, output);
            };
            let framing = Framing { cases, width: width as u64 };
            return input::read_batch(source, format, framing, budget, answer, emit);
        };
        let mut reader = OrderedReader::new(rules, source, 1, budget)?;
        // With `cases` a line may hold several positions, since their number is checked.
        (reader.in_batch, reader.by_lines, reader.counted) = (true, !cases, is_counted);
        if !reader.cursor.has_more()? {
            return Err(input::no_numbers());
        }
        let first_line = reader.cursor.place.line;
        let hint = |why: &str| format!("{why} (‹cases› needs the number of positions first)");
        let declared = cases.then(|| reader.cursor.number()).transpose();
        let declared = declared.map_err(|error| error.reworded(hint))?;
        let line_format = (is_bare(rules) && !rules.has_end_mark() && !is_counted)
            .then(|| format.clone().with_counted(Some(false)));
        let mut stream = Stream { position: self, reader, line_format, width, count: 0, end: None };
        let work = |case| {
            let mut output = O::default();
            answer(case, &mut output);
            budget.check().map(|()| output)
        };
        input::in_order(|| stream.next(), work, emit)?;
        let Stream { count, end, mut reader, .. } = stream;
        let line = reader.cursor.has_more()?.then_some(reader.cursor.place.line);
        if let Some(declared) = declared.filter(|&cases| end.is_none() && cases != count as i64) {
            let found = counted(count, "position");
            let cause = format!("the batch opens with {declared}, but holds {found}");
            return Err(refusal(first_line, cause + "; correct the number"));
        }
        let note = |(line, why)| format!("line {line}: left out the rest, {why}");
        Ok(Vec::from_iter(line.zip(end).map(note)))
    }
}

/// A batch that only its rule file can divide into positions.
struct Stream<'a> {
    position: &'a Position<'a>,
    reader: OrderedReader<'a>,
    /// Set if a line is read as a whole position would be.
    line_format: Option<Format>,
    /// How many inputs a position needs.
    width: usize,
    count: u64,
    /// Why no more is read, though there may be more.
    end: Option<&'static str>,
}

impl Stream<'_> {
    fn next(&mut self) -> Result<Option<Case>> {
        let Self { position, reader, .. } = self;
        reader.cursor.forget()?;
        if self.end.is_some() || !reader.cursor.has_more()? {
            return Ok(None);
        }
        let (start, line) = (reader.cursor.place, reader.cursor.rest_of_line());
        let goes_on = self.width > 1 && line.trim().parse::<i64>().is_ok();
        let line_format = self.line_format.as_ref().filter(|_| !goes_on);
        let (is_one_line, length) = (line_format.is_some(), line.len());
        let supplied = if let Some(format) = line_format {
            let read = position.read_from_line(line.as_bytes(), start.line, format, &reader.budget);
            reader.cursor.skip(length);
            read
        } else if let Some(read) = position.read_in_order(reader).transpose() {
            read
        } else {
            self.end = Some("since `until` ends the batch");
            return Ok(None);
        };
        match &supplied {
            Err(error) if (is_one_line || is_violation(error)) && reader.cursor.place != start => {}
            // A position that reads nothing would repeat for ever.
            Ok(_) if reader.cursor.place != start => {}
            Ok(_) => {
                let cause = "every input is given, so there is nothing to read here";
                return Err(refusal(start.line, cause));
            }
            Err(_) if reader.ends_with_line => {
                reader.cursor.skip(reader.cursor.rest_of_line().len())
            }
            Err(_) => self.end = Some("since it is not known where the next position starts"),
        }
        self.count += 1;
        Ok(Some(Case { line: start.line, number: self.count, supplied }))
    }
}
