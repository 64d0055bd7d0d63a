//! A named game with its position: where each family of games is hooked in.

use std::fmt::Write;

use super::boards::Board;
use super::entry::Family;
use super::rule_files::RuleFile;
use super::{Entry, Open, Options, Problem, Study, Task, heaps};
use crate::analysis::{Answer, Subject};
use crate::coins::Fusion;
use crate::glimpse::Glimpse;
use crate::input::Format;
use crate::rules::Input;
use crate::words::{clipped, counted};
use crate::{Error, Player, Result, Unit};

/// An [`Entry`] with the numbers that it is played on. Its verbs are those of [`Problem`].
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub(super) entry: &'a Entry,
    pub(super) numbers: Option<&'a [i64]>,
    pub(super) unit: Unit,
    pub(super) inputs: &'a [(String, String)],
}

impl<'a> Position<'a> {
    /// Says what the numbers count, if they were decimals or money.
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// Sets a rule file's inputs by name, each to a text such as `4`, `1,2,3` or `[[1],[0,2]]`.
    pub fn with_inputs(self, inputs: &'a [(String, String)]) -> Self {
        Self { inputs, ..self }
    }

    /// The game.
    pub fn entry(&self) -> &'a Entry {
        self.entry
    }

    /// What the [reader](crate::input) should know, to read the rest of this position from a text.
    pub fn format(&self) -> Format {
        let names = self.entry.rules().map(|rules| RuleFile::new(rules, self).named_only());
        let (heaps, names) = (self.entry.takes_heaps(), names.unwrap_or_default());
        Format { heaps, names, ..Format::default() }
    }

    /// Whether the game cannot start without bare numbers.
    pub(crate) fn needs_numbers(&self) -> bool {
        self.numbers.is_none()
            && match &self.entry.family {
                Family::Board(_) | Family::Heaps(_) => true,
                Family::Rules(_) => self.awaited_input().is_some(),
            }
    }

    /// The input of a rule file that still has no value, if bare numbers would supply it.
    pub(crate) fn awaited_input(&self) -> Option<&Input> {
        RuleFile::new(self.entry.rules()?, self).awaited()
    }

    /// The numbers of a built-in game, which has no other input.
    pub(super) fn only_numbers(&self) -> Result<&'a [i64]> {
        let game = &self.entry.name;
        if let Some((name, _)) = self.inputs.first() {
            return Err(Error::usage(format!("{game} has no input called `{name}`")));
        }
        self.numbers.ok_or_else(|| Error::input(format!("{game} needs a position")))
    }

    /// Whether [`Self::answer_fused`] gives what [`Problem::solve`] would, so that the numbers can
    /// be fused as they are read.
    pub(crate) fn streams(&self, options: &Options) -> bool {
        matches!(self.entry.family, Family::Board(board) if board.streams(options))
    }

    pub(crate) fn answer_fused(&self, row: &Fusion, options: &Options) -> Result<Answer> {
        Ok(Board::answer_fused(row, &self.subject(options)?))
    }

    /// Says what was read, so that a misreading is seen.
    pub(crate) fn echo(&self) -> String {
        self.echo_of(self.numbers.map(Glimpse::of).as_ref())
    }

    /// The same, for numbers that were not kept.
    pub(crate) fn echo_of(&self, numbers: Option<&Glimpse>) -> String {
        let noun = match &self.entry.family {
            Family::Board(board) => board.noun(),
            _ if self.entry.takes_heaps() => "heap",
            _ => "number",
        };
        // A batch makes a million of these, so there is one string. Writing to it cannot fail.
        let mut echo = String::with_capacity(80);
        if let Some(numbers) = numbers {
            let colon = if numbers.count() == 0 { "" } else { ": " };
            let _ = write!(echo, "Read {}{colon}", counted(numbers.count(), noun));
            let _ = numbers.write(self.unit, &mut echo);
        }
        for (name, value) in self.inputs {
            let joint = if echo.is_empty() { "Read " } else { "; " };
            let _ = write!(echo, "{joint}{name} = {}", clipped(value, 60));
        }
        echo
    }
}

impl Open for Position<'_> {
    fn subject(&self, options: &Options) -> Result<Subject<'_>> {
        let Entry { name, family } = self.entry;
        options.suit(name, self.entry.kind())?;
        let predicts = matches!(family, Family::Board(Board::PredictTheWinner));
        let is_row = predicts || matches!(family, Family::Board(Board::Coins));
        Ok(Subject {
            name,
            unit: self.unit,
            ties: options.ties.or(predicts.then_some(Player::First)),
            true_or_false: predicts || name == "divisor",
            always_ends: self.entry.rules().is_none(),
            row: self.numbers.filter(|_| is_row),
        })
    }

    fn solved<T: Task>(&self, options: &Options, task: T) -> Result<T::Output> {
        match &self.entry.family {
            Family::Board(board) => board.solved(self, options, task),
            Family::Heaps(rule) => heaps::solved(rule, self, options, task),
            Family::Rules(rules) => RuleFile::new(rules, self).solved(options, task),
        }
    }

    fn unsolved<S: Study>(&self, options: &Options, study: S) -> Result<S::Output> {
        match &self.entry.family {
            Family::Board(board) => board.unsolved(self, study),
            Family::Heaps(rule) => heaps::unsolved(rule, self, options, study),
            Family::Rules(rules) => RuleFile::new(rules, self).unsolved(options, study),
        }
    }

    fn given(&self) -> String {
        const LONGEST: usize = 600;
        let numbers = self.numbers.filter(|_| self.entry.rules().is_some()).unwrap_or_default();
        let numbers = numbers.iter().take(LONGEST).map(i64::to_string);
        let inputs = self.inputs.iter().map(|(name, value)| format!("{name}={value}"));
        clipped(&numbers.chain(inputs).collect::<Vec<_>>().join(" "), LONGEST)
    }

    fn shortcut(&self, options: &Options) -> Result<Option<Answer>> {
        if !self.streams(options) {
            return Ok(None);
        }
        self.answer_fused(&Fusion::of(self.only_numbers()?, &options.budget)?, options).map(Some)
    }
}

impl Problem for Position<'_> {}
