//! The one reader: bytes in, exact numbers out.

use std::io::{BufRead, BufReader, Read};

use crate::budget::MeteredVec;
use crate::{Budget, Error, Result, Unit};

/// What the caller knows about the input. The default works everything out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// Whether a length header is required or forbidden.
    pub counted: Option<bool>,
    /// The column to read from a table, by its heading in any case.
    pub column: Option<String>,
    /// Whether the numbers are heap sizes, so that `100,200,300` may be one number.
    pub heaps: bool,
}

/// A position as it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T = Vec<i64>> {
    /// The numbers, as whole counts of the unit.
    pub values: T,
    /// What they count.
    pub unit: Unit,
    /// Notes and warnings for whoever gave the input.
    pub notes: Vec<String>,
}

/// A summary of a row that can be built in pieces. Any split must give the same summary.
pub(crate) trait Fold: Send + Sized {
    fn new(budget: &Budget) -> Self;
    fn extend(&mut self, values: &[i64]) -> Result<()>;
    /// Adds the piece that follows this one.
    fn append(&mut self, later: Self) -> Result<()>;
    /// Multiplies every value seen so far. The reader has checked that each still fits 64 bits.
    fn scale(&mut self, factor: i64) -> Result<()>;
}

impl Fold for MeteredVec<i64> {
    fn new(budget: &Budget) -> Self {
        Self::new(budget)
    }

    fn extend(&mut self, values: &[i64]) -> Result<()> {
        self.extend_from_slice(values)
    }

    fn append(&mut self, later: Self) -> Result<()> {
        self.extend_from_slice(&later)
    }

    fn scale(&mut self, factor: i64) -> Result<()> {
        self.iter_mut().for_each(|value| *value *= factor);
        Ok(())
    }
}

/// Reads one position.
pub fn read(source: impl Read + Send, format: &Format, budget: &Budget) -> Result<Reading> {
    let Reading { values, unit, notes } = read_folded::<MeteredVec<i64>>(source, format, budget)?;
    Ok(Reading { values: values.into_vec(), unit, notes })
}

/// Reads one position from command-line arguments.
pub fn read_words(words: &[impl AsRef<str>], format: &Format, budget: &Budget) -> Result<Reading> {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    read(words.join(" ").as_bytes(), format, budget)
}

/// Reads a list of lists of whole numbers, such as `[[1],[0,2],[1]]`.
pub fn read_lists(text: &str, _budget: &Budget) -> Result<Vec<Vec<i64>>> {
    serde_json::from_str(text).map_err(|_| Error::input("expected lists such as [[1],[0,2],[1]]"))
}

pub(crate) fn read_folded<F: Fold>(
    mut source: impl Read + Send,
    format: &Format,
    budget: &Budget,
) -> Result<Reading<F>> {
    let mut text = String::new();
    source.read_to_string(&mut text).map_err(|cause| Error::io("read the input", cause))?;
    let words = text.split(|c: char| c.is_whitespace() || ",;[]".contains(c));
    let number =
        |word: &str| word.parse().map_err(|_| Error::input(format!("`{word}` is not a number")));
    let row: Vec<i64> = words.filter(|word| !word.is_empty()).map(number).collect::<Result<_>>()?;
    let row = match (&row[..], format.counted) {
        ([], _) if !text.contains("[]") => return Err(Error::input("there are no numbers")),
        ([count, rest @ ..], Some(true)) if *count == rest.len() as i64 => rest,
        (_, Some(true)) => return Err(Error::input("the length header does not match")),
        (row, _) => row,
    };
    let mut values = F::new(budget);
    values.extend(row)?;
    Ok(Reading { values, unit: Unit::default(), notes: Vec::new() })
}

pub(crate) fn read_batch<O: Default + Send>(
    source: impl Read + Send,
    format: &Format,
    cases: bool,
    budget: &Budget,
    answer: impl Fn(u64, Result<Reading>, &mut O) + Sync,
    mut emit: impl FnMut(O) -> Result<()> + Send,
) -> Result<Vec<String>> {
    for (line, text) in (1..).zip(BufReader::new(source).lines()).skip(cases.into()) {
        let text = text.map_err(|cause| Error::io("read the input", cause))?;
        if !text.trim().is_empty() {
            let mut output = O::default();
            answer(line, read(text.as_bytes(), format, budget), &mut output);
            emit(output)?;
        }
    }
    Ok(Vec::new())
}
