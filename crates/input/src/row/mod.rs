//! Reads numbers that lie in a row or a list, a chunk of text at a time.
//!
//! [`Row`] walks over separators, comments and brackets, and `word` reads each number between
//! them. Before that, `grid` and `commas` look at the first lines as a whole.

mod commas;
mod grid;
mod word;

use commas::Commas;
pub(super) use commas::ambiguity;
pub(super) use grid::decimal_comma;

use crate::code::{self, List};
use crate::header::LineShape;
use crate::layout::Start;
use crate::marks::{DecimalMarks, MarkHint};
use crate::number::{Number, looks_numeric};
use crate::plain::PlainChunk;
use crate::text::{decode, first_line, is_blank, is_digit, may_be_cell, normalize, starts_comment};
use crate::values::Values;
use crate::{Error, Fold, Reading, Request, Result, no_numbers, quoted, refusal};

/// The most text that may follow a position.
const LONGEST_TAIL: usize = 1 << 20;

#[derive(Default)]
enum Mode {
    #[default]
    Numbers,
    LineComment,
    /// With the line on which it opened.
    BlockComment(u64),
    /// The position has ended, and this text follows it.
    Tail(String),
}

/// What has passed since the last number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Gap {
    /// There is no last number in this list or on this line.
    #[default]
    Start,
    Blank,
    Separator,
    EmptyCell,
}

/// What the reader remembers of the text so far.
#[derive(Default)]
struct Seen {
    /// The line of the last number, or zero.
    last_line: u64,
    last_was_money: bool,
    /// The refusal of `1 000`, which stands unless another number shows that zeros are padding.
    split_group: Option<Error>,
    padding: bool,
    /// Whether a note has warned of a cell that may have been passed over.
    doubtful_cell: bool,
}

pub(super) struct Row<'a, F> {
    start: Start,
    commas: Commas,
    hint: MarkHint,
    values: Values<'a, F>,
    shape: LineShape,
    mode: Mode,
    gap: Gap,
    line: u64,
    seen: Seen,
}

impl<'a, F: Fold> Row<'a, F> {
    /// Reads the opening `text` of a row, from its start.
    pub fn open(mut start: Start, text: &str, request: Request<'a>) -> Result<Self> {
        let lines = &start.first_lines(text);
        let hint = grid::check(lines, &mut start, request.format)?;
        let commas = Commas::of(lines, &mut start, request.format);
        let notes = std::mem::take(&mut start.notes);
        let mut values = Values::new(DecimalMarks::default(), notes, request);
        start.count.map_or(Ok(()), |(count, line)| values.push(count, line))?;
        let shape = LineShape { context: start.context, ..LineShape::default() };
        let (mode, gap, seen) = Default::default();
        let mut row =
            Self { line: start.line, start, commas, hint, values, shape, mode, gap, seen };
        row.feed(&text[row.start.offset..]).map(|()| row)
    }

    /// Reads normalized text that stops between two numbers.
    pub fn feed(&mut self, text: &str) -> Result<()> {
        // `judged` is where the cluster that was last judged ends.
        let (mut at, mut judged) = (0, 0);
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            at += match (&mut self.mode, c) {
                (Mode::Tail(tail), _) => {
                    tail.push_str(rest);
                    if tail.len() > LONGEST_TAIL {
                        self.check_end()?;
                        refuse!(self.line, "over 1 MiB of text follows the position; remove it");
                    }
                    rest.len()
                }
                (_, '\n' | '\r') => self.end_line(rest),
                (Mode::BlockComment(_), _) if rest.starts_with("*/") => {
                    self.enter(Mode::Numbers, 2)
                }
                (Mode::LineComment | Mode::BlockComment(_), _) => c.len_utf8(),
                (_, '0'..='9') => self.word(text, at, &mut judged)?,
                (_, ',' | ';') => self.separator(c)?,
                (_, '\t') => self.tabs(rest),
                _ if is_blank(c) => c.len_utf8(),
                (_, '#' | '/') if starts_comment(rest) => self.comment(first_line(rest))?,
                (_, '/') if rest.starts_with("/*") => self.enter(Mode::BlockComment(self.line), 2),
                (_, '"' | '\'') => self.quoted_cell(rest, c)?,
                (_, '[' | ']' | '(' | ')' | '{' | '}') => self.bracket(rest, c)?,
                _ => self.word(text, at, &mut judged)?,
            };
        }
        Ok(())
    }

    /// Reads a chunk, by taking the fast path's `piece` of it where that is sound.
    pub fn feed_chunk(&mut self, chunk: &[u8], piece: Option<PlainChunk<F>>) -> Result<()> {
        let mut span = piece.as_ref().map_or(0..0, |piece| piece.span.clone());
        self.feed(&decode(&chunk[..span.start]))?;
        match piece.filter(|piece| self.agrees_with(piece)) {
            Some(piece) => self.append(piece)?,
            None => span.end = span.start,
        }
        self.feed(&normalize(&decode(&chunk[span.end..])))
    }

    /// Whether the fast path's reading of the next numbers is the one that [`Self::feed`] would give.
    fn agrees_with(&self, piece: &PlainChunk<F>) -> bool {
        matches!(self.mode, Mode::Numbers)
            && self.gap != Gap::EmptyCell
            && (self.commas == Commas::Separate || piece.seen.clusters == 0)
            && (self.commas != Commas::MarkDecimals || piece.seen.commas == 0)
            && !(self.seen.last_was_money && self.gap == Gap::Separator)
            && self.values.has_room_for(piece)
    }

    fn append(&mut self, piece: PlainChunk<F>) -> Result<()> {
        self.place_number()?;
        if self.shape.on_first_line == self.values.count + 1 && piece.seen.shared_lines != 0 {
            self.shape.on_first_line += piece.count - 1;
        }
        self.shape.several_later |= piece.seen.shared_lines != 0;
        self.line += piece.seen.line_ends;
        (self.seen.last_line, self.seen.last_was_money) = (self.line, false);
        self.values.append(piece)
    }

    pub fn finish(mut self) -> Result<Reading<F>> {
        self.check_end()?;
        let count = self.values.count - u64::from(self.start.count.is_some());
        match self.start.list {
            Some(list) => list.check(&self.values, count, self.start.line)?,
            None if count == 0 => return Err(no_numbers()),
            None => {}
        }
        self.seen.split_group.filter(|_| !self.seen.padding).map_or(Ok(()), Err)?;
        self.values.finish(self.shape)
    }

    fn check_end(&mut self) -> Result<()> {
        let (line, notes) = (self.line, &mut self.values.notes);
        match (&self.mode, &mut self.start.list) {
            (Mode::Tail(tail), Some(list)) => code::check_tail(tail, line, list, notes),
            (Mode::Tail(output), None) => code::skip_output(output, line, notes),
            (Mode::BlockComment(line), _) => refuse!(*line, "this comment never ends; add `*/`"),
            (_, Some(List { closer, .. })) => {
                let cure = "or check that the input is complete";
                refuse!(self.start.line, "this list is never closed; add `{closer}`, {cure}")
            }
            _ => Ok(()),
        }
    }

    // Each of the following reads one thing, and returns its length.

    fn enter(&mut self, mode: Mode, length: usize) -> usize {
        self.mode = mode;
        length
    }

    fn end_line(&mut self, rest: &str) -> usize {
        self.line += 1;
        if matches!(self.mode, Mode::LineComment) {
            self.mode = Mode::Numbers;
        }
        if self.start.list.is_none() {
            self.gap = Gap::Start;
        }
        1 + usize::from(rest.starts_with("\r\n"))
    }

    fn comment(&mut self, comment: &str) -> Result<usize> {
        let after = comment.strip_prefix("//").unwrap_or("").trim_start();
        let is_divisor = after.starts_with(is_digit)
            && after.trim_start_matches(is_digit).starts_with([',', ']', ')']);
        if self.gap == Gap::Blank && is_divisor {
            refuse!(self.line, "`//` may divide or start a comment; write the value alone");
        }
        if may_be_cell(comment) && self.start.list.is_none() && self.gap != Gap::Blank {
            let doubt = "may be a failed formula, or a value too wide for its column";
            if self.start.is_column() {
                refuse!(self.line, "{} {doubt}; put a number in its place", quoted(comment));
            } else if self.values.count > 0 || self.start.offset > 0 {
                self.doubt_once(&format!("skipped a comment that {doubt}"));
            }
        }
        Ok(self.enter(Mode::LineComment, comment.len()))
    }

    fn separator(&mut self, c: char) -> Result<usize> {
        if c == ',' && self.commas == Commas::MarkDecimals {
            refuse!(self.line, "this comma separates, and others mark decimals; write a `;` here");
        }
        self.gap = if self.gap == Gap::Blank { Gap::Separator } else { Gap::EmptyCell };
        Ok(1)
    }

    fn tabs(&mut self, rest: &str) -> usize {
        let after = rest.trim_start_matches('\t');
        let tabs = rest.len() - after.len();
        if tabs > 1 && self.gap == Gap::Blank && self.start.list.is_none() && looks_numeric(after) {
            self.doubt_once("took several tabs as one separator; if a cell is empty, fill it in");
        }
        tabs
    }

    fn bracket(&mut self, rest: &str, c: char) -> Result<usize> {
        let line = self.line;
        match self.start.list.as_ref().map(|list| list.closer) {
            Some(closer) if closer == c => Ok(self.enter(Mode::Tail(String::new()), 1)),
            Some(due) if ")]}".contains(c) => refuse!(line, "this list needs `{due}`, not `{c}`"),
            Some(_) => refuse!(line, "`{c}` opens a list inside the list; give one flat list"),
            None => self.money_cell(rest)?.ok_or_else(|| {
                let cause = "has a bracket amid the numbers; put brackets around them all, or none";
                refusal(line, format!("{} {cause}", quoted(rest)))
            }),
        }
    }

    fn doubt_once(&mut self, doubt: &str) {
        if !std::mem::replace(&mut self.seen.doubtful_cell, true) {
            note!(self.values.notes, self.line, "{doubt}");
        }
    }

    fn push(&mut self, number: Number) -> Result<()> {
        self.place_number()?;
        self.seen.last_was_money = number.currency.is_some();
        self.values.push(number, self.line)
    }

    /// Notes where the next number lies.
    fn place_number(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.gap, Gap::Blank) == Gap::EmptyCell {
            refuse!(self.line, "a cell is empty; put a number in it, or remove the separator");
        }
        let shares_line = std::mem::replace(&mut self.seen.last_line, self.line) == self.line;
        if self.values.count == 0 || self.shape.on_first_line == self.values.count && shares_line {
            self.shape.on_first_line += 1;
        } else {
            self.shape.several_later |= shares_line;
        }
        Ok(())
    }
}
