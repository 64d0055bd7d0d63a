//! Reads many positions from one stream: framed in order, then read and answered on all cores.

mod framing;

use std::io::Read;
use std::ops::Range;

pub use framing::Framing;
use framing::{Framer, Outline, Step};
use turnwise_core::budget::MeteredVec;

use crate::source::Source;
use crate::text::{COPY_BYTES, line_spans};
use crate::{Budget, Format, Reading, Request, Result, on_line, pipeline, position};

/// About the most that one job holds.
const CHUNK: usize = 1 << 16;

/// Answers each position of a batch, and emits the answers in order. Returns the notes on the whole batch.
///
/// `answer` gets a position's first line and its reading, whose errors and notes name their own lines.
/// It adds to an output that neighbouring positions share.
pub fn read_batch<O: Default + Send>(
    source: impl Read + Send,
    format: &Format,
    framing: Framing,
    budget: &Budget,
    answer: impl Fn(u64, Result<Reading>, &mut O) + Sync,
    emit: impl FnMut(O) -> Result<()> + Send,
) -> Result<Vec<String>> {
    let counted = format.counted == Some(true);
    let format = &format.clone().with_counted(Some(counted));
    let as_cases = Framer::new(counted, Framing { cases: true, ..framing });
    let mut jobs = Jobs {
        source: Source::open(source)?,
        budget,
        buffer: MeteredVec::new(budget),
        at: 0,
        line: 1,
        begun: None,
        framed: 0,
        framer: Framer::new(counted, framing),
        as_cases: (!framing.cases).then_some(as_cases),
    };
    let work = |job: Job| {
        budget.check()?;
        // Threads would contend for the reference count of a shared budget.
        let budget = &budget.renewed();
        let mut output = O::default();
        for (line, span) in job.positions {
            let request = Request { line, format, budget };
            answer(line, span.and_then(|span| read_one(&job.text[span], request)), &mut output);
        }
        Ok(output)
    };
    pipeline::in_order(|| jobs.next(), work, emit)?;
    jobs.framer.finish(jobs.as_cases)
}

fn read_one(text: &[u8], request: Request) -> Result<Reading> {
    if text.len() > CHUNK {
        return position::read_values(Source::open(text)?, request);
    } else if let Some(values) = short_row(text, request.format.counted == Some(true)) {
        return Ok(Reading { values, ..Reading::default() });
    }
    let placed = |why: &str| on_line(request.line, why);
    match position::read_bytes(text, request) {
        Err(error) if !error.to_string().starts_with("line ") => Err(error.reworded(placed)),
        read => read.map(Reading::into_vec),
    }
}

/// The values of the commonest positions: whole numbers between spaces, or in a list like `[1,5,2]`.
fn short_row(text: &[u8], counted: bool) -> Option<Vec<i64>> {
    if let ([b'[', list @ .., b']'], false) = (text, counted) {
        // With spaces after only some commas, the others may group thousands.
        let padding: &[u8] = if list.contains(&b' ') { b" " } else { b"" };
        let mut cells = list.split(|&byte| byte == b',');
        let first = std::iter::once(plain_number(cells.next()?));
        let rest = cells.map(|cell| plain_number(cell.strip_prefix(padding)?));
        return gather(first.chain(rest), false);
    }
    let words = text.split(|byte| matches!(byte, b' ' | b'\n' | b'\r'));
    gather(words.filter(|word| !word.is_empty()).map(plain_number), counted)
}

fn plain_number(word: &[u8]) -> Option<i64> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    if !matches!(digits, [b'0'] | [b'1'..=b'9', ..]) || digits.len() > 18 {
        return None;
    }
    let add =
        |value: i64, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0'));
    digits.iter().try_fold(0, add).map(|size| if digits.len() < word.len() { -size } else { size })
}

fn gather(mut numbers: impl Iterator<Item = Option<i64>>, counted: bool) -> Option<Vec<i64>> {
    let count = if counted { Some(numbers.next()??) } else { None };
    let mut values = Vec::with_capacity(16);
    numbers.try_for_each(|number| number.map(|number| values.push(number)))?;
    count.is_none_or(|count| count == values.len() as i64).then_some(values)
}

/// Some neighbouring positions: the first line of each, and where it lies in `text`.
struct Job {
    text: MeteredVec<u8>,
    positions: Vec<(u64, Result<Range<usize>>)>,
}

/// Divides a stream into jobs.
struct Jobs<'a> {
    source: Source<'a>,
    budget: &'a Budget,
    /// Whole lines, of which those before `at` have been framed.
    buffer: MeteredVec<u8>,
    at: usize,
    line: u64,
    /// The line and the place in `buffer` at which an unfinished position starts.
    begun: Option<(u64, usize)>,
    framed: usize,
    framer: Framer,
    as_cases: Option<Framer>,
}

impl Jobs<'_> {
    fn next(&mut self) -> Result<Option<Job>> {
        let mut job = Job { text: MeteredVec::new(self.budget), positions: Vec::new() };
        // Jobs start small, so that a few hard positions are shared out too.
        let share = 1 + self.framed / 64;
        while job.positions.len() < share && job.text.len() < CHUNK {
            let line = line_spans(&self.buffer[self.at..]).next();
            if let Some((span, next)) = line {
                self.frame(self.at..self.at + span.end, &mut job)?;
                self.at += next;
            } else if !job.positions.is_empty() {
                // What has arrived is answered before waiting for more.
                break;
            } else if !self.source.ended {
                self.refill()?;
            } else {
                let Some(fault) = self.framer.unfinished() else { return Ok(None) };
                job.positions.push((self.begun.map_or(self.line, |(line, _)| line), Err(fault)));
            }
        }
        self.framed += job.positions.len();
        Ok(Some(job))
    }

    fn frame(&mut self, span: Range<usize>, job: &mut Job) -> Result<()> {
        let (line, text) = (self.line, &self.buffer[span.clone()]);
        self.line += 1;
        let is_copied = text.len() > CHUNK
            && (!text.is_ascii() || self.framer.needs_outline() && !framing::is_plain(text));
        let _copies =
            is_copied.then(|| self.budget.lease(COPY_BYTES * text.len() as u64)).transpose()?;
        if !framing::has_content(text) {
            return Ok(());
        }
        let outline = self.framer.needs_outline().then(|| Outline::of(text));
        self.as_cases
            .take_if(|framer| matches!(framer.step(outline, line), Err(_) | Ok(Step::Fault(_))));
        let (line, start) = self.begun.take().unwrap_or((line, span.start));
        match self.framer.step(outline, self.line - 1)? {
            Step::Skip => {}
            Step::Part => self.begun = Some((line, start)),
            Step::End => {
                let place = job.text.len();
                job.text.extend_from_slice(&self.buffer[start..span.end])?;
                job.positions.push((line, Ok(place..job.text.len())));
            }
            Step::Fault(error) => job.positions.push((line, Err(error))),
        }
        Ok(())
    }

    /// Drops what has been framed, and waits for more.
    fn refill(&mut self) -> Result<()> {
        let keep = self.begun.as_mut().map_or(self.at, |(_, start)| std::mem::take(start));
        self.at -= keep;
        self.buffer.rotate_left(keep);
        self.buffer.truncate(self.at);
        self.source.next_lines(&mut self.buffer, self.budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands over a few bytes at a time, as a pipe may.
    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }

    fn transcript(source: Trickle, counted: bool, cases: bool) -> String {
        let format = Format { counted: counted.then_some(true), ..Format::default() };
        let mut transcript = String::new();
        let answer =
            |line, reading, output: &mut String| *output += &format!("{line}: {reading:?}\n");
        let emit = |output: String| {
            transcript += &output;
            Ok(())
        };
        let framing = Framing { cases, width: 0 };
        let outcome = read_batch(source, &format, framing, &Budget::default(), answer, emit);
        format!("{transcript}{outcome:?}")
    }

    #[test]
    fn a_short_row_is_read_as_the_tolerant_reader_reads_it() {
        const NUMBERS: [&str; 8] = ["0", "1", "2", "-5", "50", "233", "500", "007"];
        let random = &mut fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..5000 {
            let mut text = NUMBERS[random.usize(..8)].to_string();
            for _ in 0..random.usize(..4) {
                text = text + [" ", ",", ", "][random.usize(..3)] + NUMBERS[random.usize(..8)];
            }
            let text = if random.bool() { format!("[{text}]") } else { text };
            let counted = random.bool();
            let format =
                Format { counted: Some(counted), heaps: random.bool(), ..Format::default() };
            if let Some(values) = short_row(text.as_bytes(), counted) {
                let request = Request { line: 1, format: &format, budget: &Budget::default() };
                let reading = position::read_bytes(text.as_bytes(), request);
                assert_eq!(
                    reading.unwrap().into_vec(),
                    Reading { values, ..Reading::default() },
                    "{text}"
                );
                taken += 1;
            }
        }
        assert!(taken > 500, "{taken}");
    }

    #[test]
    fn the_pace_of_the_input_changes_nothing() {
        const PIECES: [&str; 16] = [
            "0", "1", "2", "2 ", "1 ", "3 ", "\n", "\n", "\r\n", "\r", ",", ";", "#", "[", "]", "€",
        ];
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let text: String =
                (0..random.usize(..40)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (counted, cases) = (random.bool(), random.bool());
            let at = |pace| transcript(Trickle(text.as_bytes(), pace), counted, cases);
            assert_eq!(at(random.usize(1..4)), at(usize::MAX), "{text:?}");
        }
    }
}
