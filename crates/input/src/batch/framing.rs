//! Decides which lines of a batch make up each position, without reading their values.

use turnwise_core::words::counted;

use crate::number::{Mark, Number, is_currency, is_number, is_number_with, lone_currency};
use crate::text::{decode, normalize, without_comment, words};
use crate::{Error, Result, no_numbers, quoted, refusal};

/// What the caller knows of how a batch is laid out.
#[derive(Clone, Copy, Default)]
pub struct Framing {
    /// Whether the number of positions comes first.
    pub cases: bool,
    /// How many numbers a position needs. One that starts with a lone number goes on until it has them.
    pub width: u64,
}

/// What one line is to a batch.
pub(super) enum Step {
    /// It belongs to no position.
    Skip,
    /// It belongs to a position that goes on.
    Part,
    /// It ends a position, which may be all of it.
    End,
    /// It ends a position that cannot be read.
    Fault(Error),
}

/// As much of a line as framing needs.
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    text: &'a [u8],
    /// How many values it has, or words in their place.
    items: u64,
    /// The first of them, if it can be a count.
    count: Option<u64>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        if is_plain(text) {
            let items = text.split(|&byte| byte == b' ').filter(|item| !item.is_empty());
            let first = items.clone().next().and_then(|first| str::from_utf8(first).ok());
            let count = first.and_then(|first| first.parse().ok());
            return Self { text, items: items.count() as u64, count };
        }
        let line = decode(text);
        let line = normalize(&line);
        let line = without_comment(&line);
        let list = line.find(['[', '{']).filter(|&at| line[..at].contains(['=', ':'])).unwrap_or(0);
        let line = without_inner_commas(&line[list..].replace(['[', ']', '(', ')', '{', '}'], " "));
        let items = words(&line).filter(|word| lone_currency(word).is_none());
        let first = items.clone().next().and_then(|first| Number::parse(first, Mark::Point).ok());
        let count = first.and_then(Number::as_count);
        Self { text, items: items.count() as u64, count }
    }
}

pub(super) fn is_plain(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'-'))
}

/// Drops the commas that lie inside a number: decimal ones between semicolons, and those of `$1,000`.
fn without_inner_commas(line: &str) -> String {
    let by_semicolons = line.trim_end().trim_end_matches(';').contains(';');
    let join = |piece: &str| {
        let word = piece.trim_end_matches([' ', '\t', ';', ',']);
        let is_money = word.trim_start_matches('-').starts_with(is_currency);
        let is_grouped = is_money && is_number_with(word, Mark::Point);
        let is_one = by_semicolons && is_number(word) || is_grouped;
        if is_one { word.replace(',', "") + " " } else { piece.into() }
    };
    line.split_inclusive([' ', '\t', ';']).map(join).collect()
}

/// Whether a line has anything but separators and a comment.
pub(super) fn has_content(line: &[u8]) -> bool {
    matches!(line.first(), Some(b'0'..=b'9' | b'-' | b'['))
        || words(without_comment(&normalize(&decode(line)))).next().is_some()
}

/// A position that lacks some of its values.
#[derive(Clone, Copy)]
struct Open {
    line: u64,
    count: u64,
    found: u64,
}

/// One way to frame a batch.
#[derive(Default)]
pub(super) struct Framer {
    counted: bool,
    cases: bool,
    width: u64,
    /// The line of the first number.
    first_line: Option<u64>,
    /// That number, if it stood alone.
    declared: Option<u64>,
    open: Option<Open>,
    positions: u64,
    /// The line of the count of 0 that ended the batch.
    stopped_at: Option<u64>,
    ignored_from: Option<u64>,
}

impl Framer {
    pub fn new(counted: bool, Framing { cases, width }: Framing) -> Self {
        Self { counted, cases, width, ..Self::default() }
    }

    /// Whether [`Self::step`] looks at the outline of the next line.
    pub fn needs_outline(&self) -> bool {
        self.counted || self.width > 1 || self.first_line.is_none()
    }

    /// Takes the next line that has content.
    pub fn step(&mut self, outline: Option<Outline>, line: u64) -> Result<Step> {
        if let (None, Some(Outline { text, items, count })) = (self.first_line, outline) {
            (self.first_line, self.declared) = (Some(line), count.filter(|_| items == 1));
            if self.cases && self.declared.is_none() {
                let shown = quoted(&decode(text));
                let cure = "put it alone on the first line, or use ‹batch›";
                refuse!(line, "‹cases› needs the number of positions, not {shown}; {cure}");
            } else if self.cases {
                return Ok(Step::Skip);
            }
        }
        let goes_on = |one: Outline| self.open.is_some() || one.items == 1 && is_plain(one.text);
        let step = match outline {
            Some(outline) if self.counted => self.step_counted(outline, line),
            Some(outline) if goes_on(outline) => {
                let open = self.open.unwrap_or(Open { line, count: self.width, found: 0 });
                self.advance(open, outline.items, line)
            }
            _ => Step::End,
        };
        self.positions += u64::from(matches!(step, Step::End | Step::Fault(_)));
        Ok(step)
    }

    fn step_counted(&mut self, Outline { text, items, count }: Outline, line: u64) -> Step {
        if self.stopped_at.is_some() {
            self.ignored_from.get_or_insert(line);
            return Step::Skip;
        }
        let expects_more = self.cases && Some(self.positions) < self.declared;
        let (open, items) = match (self.open.take(), count) {
            (Some(open), _) => (open, items),
            (None, _) if items == 0 => return Step::Skip,
            (None, Some(0)) if items == 1 && !expects_more => {
                self.stopped_at = Some(line);
                return Step::Skip;
            }
            (None, Some(count)) => (Open { line, count, found: 0 }, items - 1),
            (None, None) => {
                let cure = "start each position with its length, or drop ‹counted›";
                let message = format!("{} has no length header; {cure}", quoted(&decode(text)));
                return Step::Fault(refusal(line, message));
            }
        };
        self.advance(open, items, line)
    }

    /// Adds the items of a line to a position.
    fn advance(&mut self, mut open: Open, items: u64, line: u64) -> Step {
        open.found += items;
        self.open = (open.found < open.count).then_some(open);
        if self.counted && open.found > open.count {
            return Step::Fault(self.miscount(open, &format!("up to the end of line {line}")));
        }
        if self.open.is_some() { Step::Part } else { Step::End }
    }

    fn miscount(&self, Open { line, count, found }: Open, place: &str) -> Error {
        let may_be_cases = !self.cases && self.declared.is_some();
        let hint = ", or use ‹cases› if the batch opens with the number of positions";
        let (found, hint) = (counted(found, "number"), if may_be_cases { hint } else { "" });
        let cause = format!("the length header {count} does not count the {found} {place}");
        refusal(line, format!("{cause}; correct it{hint}"))
    }

    /// The fault of a last position that the input left unfinished.
    pub fn unfinished(&mut self) -> Option<Error> {
        let open = self.open.take()?;
        self.positions += 1;
        let (found, all) = (open.found, counted(open.count, "number"));
        Some(match self.counted {
            true => self.miscount(open, "that the input has left"),
            false => refusal(open.line, format_args!("the input ends after {found} of its {all}")),
        })
    }

    /// Whether a batch that opens with the number of its positions fits all the input.
    fn fits_cases(&self) -> bool {
        self.open.is_none() && self.positions > 0 && self.declared == Some(self.positions)
    }

    /// Checks the batch as a whole, and returns the notes on it. `as_cases` is its framing as cases.
    pub fn finish(self, as_cases: Option<Self>) -> Result<Vec<String>> {
        let (line, mut notes) = (self.first_line.ok_or_else(no_numbers)?, Vec::new());
        if let Some(cases) = self.declared.filter(|&cases| self.cases && cases != self.positions) {
            let found = counted(self.positions, "position");
            let hint =
                if self.counted { "" } else { " (‹counted›, if each has a length header)" };
            let cure = "correct the number, or the options";
            refuse!(line, "the batch opens with {cases}, but holds {found}; {cure}{hint}");
        }
        if let Some(cases) = as_cases.filter(Self::fits_cases).and(self.declared) {
            let doubt = "though it counts the positions after it; ‹cases› skips it";
            note!(notes, line, "took {cases} as part of the batch, {doubt}");
        }
        if let (Some(stop), Some(line)) = (self.stopped_at, self.ignored_from) {
            let reason = format!("the count of 0 on line {stop} ends the batch");
            note!(notes, line, "left out the rest, since {reason}");
        }
        Ok(notes)
    }
}
