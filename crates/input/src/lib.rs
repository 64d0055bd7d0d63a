//! The reader: bytes in, exact numbers out.
//!
//! It takes a position as people bring it: bare numbers, a list pasted from code or from a judge's
//! example, or a spreadsheet's column. It gives the clean result, or an error that names the cause,
//! the line and the fix. Where it had to choose, it says so in a note.
//!
//! - [`read`] takes one position and a [`Format`], which is what the caller knows, and gives a [`Reading`].
//! - [`read_batch`] divides a stream into positions by its [`Framing`], and reads them on all cores.
//! - A [`Cursor`] hands out words one at a time, to a caller that knows from a rule file what comes
//!   next. An [`Alphabet`] tells it which characters are a text's data.
//!
//! Inside, `position` takes chunks from a `source`, and asks `layout` which form the first has: a
//! `table`, a `row` below its `titles`, or a list amid `code`. A row or a table parses each `number`,
//! holds it to one decimal mark with `marks`, and gathers it into `values`. Then `header` decides
//! whether the first was a count. `plain` is the vectorised fast path for chunks of whole numbers,
//! and runs on the threads of `pipeline`.

#[macro_use]
mod message;

mod alphabet;
mod batch;
mod code;
mod column;
mod cursor;
mod header;
mod layout;
mod marks;
mod named;
mod number;
mod pipeline;
mod plain;
mod position;
mod row;
mod source;
mod table;
mod text;
mod titles;
mod tokens;
mod values;

use std::io::Read;

pub use alphabet::{Alphabet, QUOTES, starts_with_quote};
pub use batch::{Framing, read_batch};
pub use column::each_cell;
pub use cursor::{Cursor, Literal, LiteralKind, is_name, read_lists, whole_number};
pub use message::{no_numbers, quoted, refusal};
pub use pipeline::in_order;
use source::Source;
pub use text::decode_file;

use message::{NOT_TEXT, on_line};
use turnwise_core::budget::MeteredVec;
use turnwise_core::fold::Fold;
use turnwise_core::{Amount, Budget, Error, ErrorKind, Result, Unit};

/// What the caller knows about the input. The default works everything out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// Whether a length header is required or forbidden.
    pub counted: Option<bool>,
    /// The column to read from a table, by its heading in any case or its place from 1.
    pub column: Option<String>,
    /// Whether the numbers are heap sizes, so that `100,200,300` may be one number.
    pub heaps: bool,
    /// Names that the text may give values to. If it does so for any, every value in it must have a
    /// name, and they are all returned as [`Reading::named`].
    pub names: Vec<String>,
}

#[doc(hidden)]
impl Format {
    pub fn with_counted(self, counted: Option<bool>) -> Self {
        Self { counted, ..self }
    }
}

/// What the parts of the reader need to know of one position.
#[derive(Clone, Copy)]
struct Request<'a> {
    /// The line on which it starts.
    line: u64,
    format: &'a Format,
    budget: &'a Budget,
}

/// A position as it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T = Vec<i64>> {
    /// The numbers, as whole counts of the unit.
    pub values: T,
    /// What they count.
    pub unit: Unit,
    /// In place of the numbers: each name that was given a value, with the text of that.
    pub named: Vec<(String, String)>,
    /// Notes and warnings for whoever gave the input.
    pub notes: Vec<String>,
}

impl Reading<MeteredVec<i64>> {
    fn into_vec(self) -> Reading {
        let Self { values, unit, named, notes } = self;
        Reading { values: values.into_vec(), unit, named, notes }
    }
}

/// Reads one position. A long one is read on all cores.
pub fn read(source: impl Read + Send, format: &Format, budget: &Budget) -> Result<Reading> {
    position::read_values(Source::open(source)?, Request { line: 1, format, budget })
}

/// The same, for a text that starts on a later line.
pub fn read_from_line(text: &[u8], line: u64, format: &Format, budget: &Budget) -> Result<Reading> {
    position::read_values(Source::open(text)?, Request { line, format, budget })
}

/// Reads one position from command-line arguments, as if they were typed on one line.
pub fn read_words(words: &[impl AsRef<str>], format: &Format, budget: &Budget) -> Result<Reading> {
    let text = words.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" ");
    let reading = read(text.as_bytes(), format, budget);
    let mut reading = reading.map_err(|error| error.reworded(|why| unplaced(why, &text)))?;
    reading.notes.iter_mut().for_each(|note| *note = unplaced(note, &text));
    Ok(reading)
}

/// Reads one position into a summary, in memory that does not grow with the input.
pub fn read_folded<F: Fold>(
    source: impl Read + Send,
    format: &Format,
    budget: &Budget,
) -> Result<Reading<F>> {
    position::read_stream(Source::open(source)?, Request { line: 1, format, budget })
}

/// A message about an argument has no use for "line 1".
pub fn unplaced(message: &str, text: &str) -> String {
    let rest = message.strip_prefix("line 1: ").filter(|_| !text.contains(['\n', '\r']));
    rest.unwrap_or(message).into()
}
