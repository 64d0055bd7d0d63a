//! Reads numbers that lie in a row or a list, a chunk of text at a time.

mod word;

use super::code;
use super::commas::Commas;
use super::header::{self, Shape};
use super::layout::Start;
use super::marks::Marks;
use super::number::{self, Number};
use super::plain::Piece;
use super::text::{is_blank, quoted, refusal, remark, starts_comment};
use super::values::Values;
use super::{Fold, Format, Reading};
use crate::{Budget, Error, Result};

/// The most text that may follow a position.
const LONGEST_TAIL: usize = 1 << 20;

enum Mode {
    Numbers,
    LineComment,
    /// With the line on which it opened.
    BlockComment(u64),
    /// The position has ended, on this line, and this text follows it.
    Tail(u64, String),
}

/// What has passed since the last number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    /// There is no last number in this list or on this line.
    Start,
    Blank,
    Separator,
    EmptyCell,
}

pub(super) struct Row<'a, F> {
    format: &'a Format,
    values: Values<'a, F>,
    /// The bracket that ends the list, and the line on which it opened.
    list: Option<(char, u64)>,
    in_code: bool,
    headed: bool,
    mode: Mode,
    gap: Gap,
    line: u64,
    /// The line of the last number, or zero.
    last_line: u64,
    last_was_money: bool,
    warned_of_tabs: bool,
    shape: Shape,
    commas: Commas,
    marks: Marks,
    notes: Vec<String>,
}

impl<'a, F: Fold> Row<'a, F> {
    pub(super) fn new(start: Start, format: &'a Format, budget: &'a Budget) -> Result<Self> {
        let mut values = Values::new(budget);
        if let Some((count, line)) = start.count {
            values.push(count, line)?;
        }
        Ok(Self {
            format,
            values,
            list: start.closer.map(|closer| (closer, start.line)),
            in_code: start.in_code,
            headed: start.offset > 0,
            mode: Mode::Numbers,
            gap: Gap::Start,
            line: start.line,
            last_line: 0,
            last_was_money: false,
            warned_of_tabs: false,
            shape: Shape { context: start.context, ..Shape::default() },
            commas: Commas::default(),
            marks: Marks::default(),
            notes: start.notes,
        })
    }

    /// Reads tidied text that stops between two numbers.
    pub(super) fn feed(&mut self, text: &str) -> Result<()> {
        let mut at = 0;
        // Where the cluster that was last judged ends.
        let mut judged = 0;
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            at += match (&mut self.mode, c) {
                (Mode::Tail(_, tail), _) => {
                    tail.push_str(rest);
                    return if tail.len() > LONGEST_TAIL {
                        self.refuse_long_tail()
                    } else {
                        Ok(())
                    };
                }
                (_, '\n' | '\r') => self.end_line(rest),
                (Mode::BlockComment(_), '*') if rest.starts_with("*/") => {
                    self.enter(Mode::Numbers, 2)
                }
                (Mode::LineComment | Mode::BlockComment(_), _) => c.len_utf8(),
                (_, '0'..='9') => self.word(text, at, &mut judged)?,
                (_, ',' | ';') => self.separator(c),
                (_, '\t') => self.tab(rest),
                _ if is_blank(c) => c.len_utf8(),
                (_, '/') if self.gap == Gap::Blank && is_division(rest) => {
                    return Err(refusal(
                        self.line,
                        "`//` may divide or start a comment; work out the value, or remove the comment",
                    ));
                }
                _ if starts_comment(rest) || rest.starts_with("//") => {
                    self.enter(Mode::LineComment, 1)
                }
                _ if rest.starts_with("/*") => self.enter(Mode::BlockComment(self.line), 2),
                (_, '"' | '\'') => self.quoted_cell(rest, c)?,
                (_, '[' | ']' | '(' | ')' | '{' | '}') => self.bracket(rest, c)?,
                _ => self.word(text, at, &mut judged)?,
            };
        }
        Ok(())
    }

    /// Whether the fast lane's reading of the next numbers is the one that [`Self::feed`] would give.
    pub(super) fn agrees_with(&self, piece: &Piece<F>) -> bool {
        matches!(self.mode, Mode::Numbers)
            && self.gap != Gap::EmptyCell
            && (self.commas.separate || !piece.has.cluster)
            && !(self.last_was_money && self.gap == Gap::Separator)
            && self.values.has_room_for(piece)
    }

    pub(super) fn append(&mut self, piece: Piece<F>) -> Result<()> {
        self.place_number()?;
        if self.shape.on_first_line == self.values.count() + 1 {
            self.shape.on_first_line += u64::from(piece.has.shared_line) * (piece.count - 1);
        }
        self.shape.several_later |= piece.has.shared_line;
        self.commas.seen_separating |= piece.has.comma;
        self.commas.seen_semicolon |= piece.has.semicolon;
        self.line += piece.line_ends;
        (self.last_line, self.last_was_money) = (self.line, false);
        self.values.append(piece)
    }

    pub(super) fn finish(mut self) -> Result<Reading<F>> {
        match (&self.mode, self.list) {
            (Mode::Tail(line, tail), _) => self.notes.extend(code::check_tail(tail, *line)?),
            (Mode::BlockComment(line), _) => {
                return Err(refusal(*line, "this comment never ends; add `*/`"));
            }
            (_, Some((closer, line))) => {
                let cure = format!("add `{closer}`, or check that the input is complete");
                return Err(refusal(line, format_args!("this list is never closed; {cure}")));
            }
            _ => {}
        }
        if self.values.count() == 0 && self.list.is_none() {
            return Err(Error::input(super::NO_NUMBERS));
        }
        let header =
            header::is_present(&self.values, self.shape, self.format.counted, &mut self.notes);
        let lone_cluster_is_list = !self.format.heaps || self.list.is_some();
        let counted = matches!(header, Ok(true));
        self.notes.extend(self.commas.settle(
            self.values.count(),
            lone_cluster_is_list,
            counted,
        )?);
        self.notes.extend(self.marks.warning());
        self.values.finish(!header?, self.notes)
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
        if self.list.is_none() {
            self.gap = Gap::Start;
        }
        1 + usize::from(rest.starts_with("\r\n"))
    }

    fn separator(&mut self, c: char) -> usize {
        self.commas.seen_semicolon |= c == ';';
        self.commas.seen_separating |= c == ',';
        self.gap = if self.gap == Gap::Blank { Gap::Separator } else { Gap::EmptyCell };
        1
    }

    fn tab(&mut self, rest: &str) -> usize {
        let after = rest.trim_start_matches('\t');
        let tabs = rest.len() - after.len();
        let amid = self.gap == Gap::Blank && self.list.is_none() && number::looks_numeric(after);
        if tabs > 1 && amid && !std::mem::replace(&mut self.warned_of_tabs, true) {
            let message =
                "took several tabs as one separator; if a cell is empty there, fill it in";
            self.notes.push(remark(self.line, message));
        }
        tabs
    }

    fn bracket(&mut self, rest: &str, c: char) -> Result<usize> {
        let message = match self.list {
            Some((closer, _)) if closer == c => {
                return Ok(self.enter(Mode::Tail(self.line, String::new()), 1));
            }
            Some((closer, _)) if ")]}".contains(c) => {
                format!("`{c}` cannot close this list; write `{closer}`")
            }
            Some(_) => format!("`{c}` opens a list inside the list; give one flat list of numbers"),
            None => {
                let text = quoted(rest.lines().next().unwrap_or(rest));
                format!(
                    "{text} has a bracket amid the numbers; put brackets around them all, or remove it"
                )
            }
        };
        Err(refusal(self.line, message))
    }

    fn push(&mut self, number: Number) -> Result<()> {
        self.place_number()?;
        self.last_was_money = number.currency.is_some();
        self.values.push(number, self.line)
    }

    /// Notes where the next number lies.
    fn place_number(&mut self) -> Result<()> {
        if self.gap == Gap::EmptyCell {
            return Err(refusal(
                self.line,
                "a cell is empty; put a number in it, or remove the extra separator",
            ));
        }
        let shares_line = self.last_line == self.line;
        if self.shape.on_first_line == self.values.count() && (shares_line || self.last_line == 0) {
            self.shape.on_first_line += 1;
        } else {
            self.shape.several_later |= shares_line;
        }
        (self.gap, self.last_line) = (Gap::Blank, self.line);
        Ok(())
    }

    fn refuse_long_tail(&self) -> Result<()> {
        let Mode::Tail(line, tail) = &self.mode else { return Ok(()) };
        code::check_tail(tail, *line)?;
        Err(refusal(*line, "more than 1 MiB of text follows the position; remove it"))
    }
}

/// Whether this could be Python's `// 2` as well as a comment.
fn is_division(text: &str) -> bool {
    text.strip_prefix("//").is_some_and(|rest| {
        let rest = rest.trim_start_matches(' ');
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after.len() < rest.len() && after.starts_with([',', ']', ')'])
    })
}
