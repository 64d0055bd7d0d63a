//! Moves as people write them: in full, or in any short form that fits just one.

use turnwise_core::words::listed;
use turnwise_core::{Error, Result, Stop};

use super::{AnyMove, AnyPosition, Solver};

/// A short form is held against this many moves at most: a huge heap has too many to list.
const MOST_COMPARED: usize = 1 << 16;

impl Solver<'_> {
    /// `text` has single spaces between its words.
    pub(super) fn read_move(&self, position: &AnyPosition, text: &str) -> Result<AnyMove> {
        if self.ending(position)?.is_some() {
            return Err(Error::input(format!("`{text}` comes after the end of the game")));
        }
        for spelling in [text, &text.to_lowercase()] {
            if let Some(choice) = self.backend().read_move(position, spelling)? {
                return Ok(choice);
            }
        }
        let (typed, mut compared, mut first) = (Notation::of(text), 0, None);
        // Those that have just the numbers typed come before those that have more.
        let mut fitting = [Vec::new(), Vec::new()];
        let compared_all = self.each_move(position, |choice| {
            let full = Notation::of(&choice.label);
            if typed.is_short_for(&full) {
                let rank = &mut fitting[usize::from(full.numbers.len() > typed.numbers.len())];
                rank.extend((rank.len() < 3).then_some(choice));
            }
            first.get_or_insert(full);
            compared += 1;
            if compared < MOST_COMPARED { Ok(()) } else { Err(Stop::Enough) }
        })?;
        if let Some(first) = first.filter(|_| !compared_all)
            && let Some(text) = typed.spelt_like(first)
            && let Some(choice) = self.backend().read_move(position, &text)?
        {
            return Ok(choice);
        }
        let mut fitting = fitting.into_iter().find(|rank| !rank.is_empty()).unwrap_or_default();
        Err(Error::input(match fitting.len() {
            1 if compared_all => return Ok(fitting.remove(0)),
            0 | 1 => {
                let legal = self.first_moves(position)?;
                format!("`{text}` is not a legal move here; the legal moves are: {legal}")
            }
            _ => {
                let moves = listed(fitting.iter().map(|choice| &choice.label), "and");
                format!("`{text}` fits more than one legal move here, such as {moves}")
            }
        }))
    }

    /// The first few legal moves, as a list for people.
    #[doc(hidden)]
    pub fn first_moves(&self, position: &AnyPosition) -> Result<String> {
        const LISTED: usize = 20;
        let mut texts = Vec::new();
        let all = self.each_move(position, |choice| {
            if texts.len() == LISTED {
                return Err(Stop::Enough);
            }
            texts.push(choice.label);
            Ok(())
        })?;
        Ok(texts.join(", ") + if all { "" } else { ", …" })
    }
}

/// A move's words in lower case, and its numbers.
struct Notation {
    words: Vec<String>,
    numbers: Vec<String>,
}

impl Notation {
    fn of(text: &str) -> Self {
        let is_numeral = |c: &char| c.is_ascii_digit() || matches!(c, '-' | '.');
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        let runs = letters.split(|c| c.is_whitespace() || "[]()=".contains(*c));
        let runs = runs.flat_map(|word| word.chunk_by(|a, b| is_numeral(a) == is_numeral(b)));
        let (numbers, words) =
            runs.map(String::from_iter).partition(|run| run.contains(char::is_numeric));
        Self { words, numbers }
    }

    /// Words may be cut short or left out, and so may the last numbers.
    fn is_short_for(&self, full: &Self) -> bool {
        let mut words = full.words.iter();
        self.words.len() + self.numbers.len() > 0
            && full.numbers.starts_with(&self.numbers)
            && self.words.iter().all(|short| words.any(|word| word.starts_with(short)))
    }

    /// These numbers in full, in the words of a move that has a word before each number.
    fn spelt_like(&self, model: Self) -> Option<String> {
        let full = Self { words: model.words, numbers: self.numbers.clone() };
        let fits = self.is_short_for(&full) && full.words.len() == full.numbers.len();
        let pairs = full.words.into_iter().zip(full.numbers).map(|(word, n)| format!("{word} {n}"));
        fits.then(|| Vec::from_iter(pairs).join(" "))
    }
}
