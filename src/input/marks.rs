//! Whether a position writes its decimals with a point or with a comma.

use super::number::{Flaw, Mark, Number};
use super::text::{quoted, refusal, remark};
use crate::{Error, Result};

/// How to take a number such as `1,500` or `1.500` while no other number shows which mark is in use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Custom {
    /// Nothing hints at decimal commas, or against them.
    Unknown,
    /// The number stands where a comma would group thousands: in quotes, or after a `$`.
    Points,
    /// Semicolons separate, as they do where the decimal mark is a comma.
    Commas,
}

/// The first number that was read with some mark.
struct Precedent {
    mark: Mark,
    text: String,
    line: u64,
}

/// Holds all the numbers of a position to one decimal mark.
#[derive(Default)]
pub(super) struct Marks {
    precedent: Option<Precedent>,
    proved: bool,
    warning: Option<String>,
    /// A number taken for a decimal beside semicolons, though it is likelier to be thousands.
    suspect: Option<(String, u64)>,
    seen_unmarked: bool,
}

impl Marks {
    pub(super) fn read(&mut self, text: &str, custom: Custom, line: u64) -> Result<Number> {
        let refuse = |flaw: Flaw| flaw.refusal(text, line);
        let with_point = Number::parse(text, Mark::Point);
        if !text.bytes().any(|byte| matches!(byte, b'.' | b',')) {
            self.seen_unmarked = true;
            return with_point.map_err(refuse);
        }
        let known = self.precedent.as_ref().map(|precedent| precedent.mark);
        if let (Ok(number), Some(Mark::Point), true) = (with_point, known, self.proved) {
            return Ok(number);
        }
        let with_comma = Number::parse(text, Mark::Comma);
        let mark = match (with_point, with_comma) {
            (Err(Flaw::NotANumber), Err(Flaw::NotANumber)) => return Err(refuse(Flaw::NotANumber)),
            (_, Err(Flaw::NotANumber)) => self.prove(Mark::Point, text, line)?,
            (Err(Flaw::NotANumber), _) => self.prove(Mark::Comma, text, line)?,
            _ => {
                if custom == Custom::Commas && (text.contains('.') || text.ends_with('0')) {
                    self.suspect.get_or_insert_with(|| (text.into(), line));
                }
                known.map_or_else(|| self.assume(text, custom, line), Ok)?
            }
        };
        if mark == Mark::Point { with_point } else { with_comma }.map_err(refuse)
    }

    /// Learns the mark from a number further on, if that shows it.
    pub(super) fn preview(&mut self, text: &str, line: u64) {
        let fits = |mark| Number::parse(text, mark).is_ok();
        if !self.proved && fits(Mark::Point) != fits(Mark::Comma) {
            let mark = if fits(Mark::Point) { Mark::Point } else { Mark::Comma };
            self.precedent = Some(Precedent { mark, text: text.into(), line });
            self.proved = true;
        }
    }

    fn prove(&mut self, mark: Mark, text: &str, line: u64) -> Result<Mark> {
        let first =
            self.precedent.get_or_insert_with(|| Precedent { mark, text: text.into(), line });
        if first.mark != mark {
            let (this, that) = (quoted(text), quoted(&first.text));
            let message = format!(
                "{this} and {that} (line {}) use the comma and the point in different ways; \
                 write every decimal with a point, and no thousands separators",
                first.line
            );
            return Err(refusal(line, message));
        }
        self.proved = true;
        Ok(mark)
    }

    fn assume(&mut self, text: &str, custom: Custom, line: u64) -> Result<Mark> {
        let shown = quoted(text);
        let (mark, reading) = match (text.contains(','), custom) {
            (true, Custom::Unknown) => return Err(two_readings(text, line)),
            (true, Custom::Points) => {
                (Mark::Point, "comma as grouping thousands; for decimals, write a point")
            }
            (true, Custom::Commas) => {
                (Mark::Comma, "comma as marking decimals; if it groups thousands, remove it")
            }
            (false, _) => {
                (Mark::Point, "point as marking decimals; if it groups thousands, remove it")
            }
        };
        if text.contains([',', '€']) || custom == Custom::Commas {
            self.warning = Some(remark(line, format_args!("in {shown}, took the {reading}")));
        }
        self.precedent = Some(Precedent { mark, text: text.into(), line });
        Ok(mark)
    }

    /// Refuses a column such as `1.250` and `5`: a spreadsheet gives all its cells three decimals, or none.
    pub(super) fn check_column(&self) -> Result<()> {
        match &self.suspect {
            Some((text, line)) if self.seen_unmarked && !self.proved => {
                Err(two_readings(text, *line))
            }
            _ => Ok(()),
        }
    }

    /// What was assumed and never borne out.
    pub(super) fn warning(self) -> Option<String> {
        self.warning.filter(|_| !self.proved)
    }
}

fn two_readings(text: &str, line: u64) -> Error {
    let name = if text.contains(',') { "comma" } else { "point" };
    let message = format!(
        "the {name} in {} may group thousands or mark decimals; \
         remove it for thousands, or add a 0 after the three digits for decimals",
        quoted(text)
    );
    refusal(line, message)
}
