//! A named game with its position, and the verbs on it.

mod batch;
mod explain;
mod problem;

use std::fmt::Write;

use turnwise_analysis as analysis;
use turnwise_analysis::{Answer, Field, FieldValue, GameInfo, Solver, Wanted};
use turnwise_classics::coins::Fusion;
use turnwise_classics::heaps::HeapRule;
use turnwise_core::budget::MeteredVec;
use turnwise_core::preview::Preview;
use turnwise_core::words::{clipped, counted};
use turnwise_core::{Error, Player, Result, Unit};
use turnwise_input::Format;
use turnwise_rules::{Input, InputValue, Shape};

pub use batch::Batch;
pub use problem::Problem;

use crate::entry::Family;
use crate::methods::boards::Board;
use crate::methods::heaps;
use crate::methods::rule_table::RuleTable;
use crate::rule_files::RuleFile;
use crate::{Entry, Options};

/// An [`Entry`] with the numbers that it is played on. Its verbs are those of [`Problem`].
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    pub(crate) entry: &'a Entry,
    pub(crate) numbers: Option<&'a [i64]>,
    pub(crate) unit: Unit,
    pub(crate) inputs: &'a [(String, String)],
    /// A rule file's inputs, if they have been read already.
    pub(crate) values: &'a [(String, InputValue)],
    /// Its number in a batch, from 1.
    pub(crate) case: u64,
}

impl<'a> Position<'a> {
    /// Says what the numbers count, if they were decimals or money.
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// Sets a rule file's inputs by name, each to a text such as `4`, `1,2,3`, `[[1],[0,2]]` or `ab|ba`.
    pub fn with_inputs(self, inputs: &'a [(String, String)]) -> Self {
        Self { inputs, ..self }
    }

    #[doc(hidden)]
    pub fn with_values(self, values: &'a [(String, InputValue)]) -> Self {
        Self { values, ..self }
    }

    /// Sets what `case` is in a rule file's `print`. It is 1 unless given.
    pub fn as_case(self, case: u64) -> Self {
        Self { case, ..self }
    }

    /// The game.
    pub fn entry(&self) -> &'a Entry {
        self.entry
    }

    /// A solver for the game at this position, by the method that the options ask for. It keeps a
    /// copy of the numbers, and so outlives them.
    ///
    /// # Errors
    ///
    /// The numbers or the inputs do not suit the game, or an option does not.
    pub fn solver(&self, options: &Options) -> Result<Solver<'static>> {
        let copying = |board: Board, numbers: &[i64], info| {
            let copy = MeteredVec::collect(numbers.iter().copied(), &options.budget)?;
            Solver::owning(copy, |numbers| board.solver(numbers, options, info))
        };
        self.solver_with(copying, Wanted::Result, options).map(|solver| self.described(solver))
    }

    /// A solver for one call, which borrows the numbers.
    #[doc(hidden)]
    pub fn lend_solver(&self, options: &Options) -> Result<Solver<'a>> {
        self.borrowing_solver(Wanted::Result, options)
    }

    fn borrowing_solver(&self, wanted: Wanted, options: &Options) -> Result<Solver<'a>> {
        self.solver_with(
            |board, numbers, info| board.solver(numbers, options, info),
            wanted,
            options,
        )
    }

    /// Only a board's solver needs its numbers, so the caller chooses how that one holds them.
    fn solver_with<'g>(
        &self,
        of_board: impl FnOnce(Board, &'a [i64], GameInfo) -> Result<Solver<'g>>,
        wanted: Wanted,
        options: &Options,
    ) -> Result<Solver<'g>> {
        let info = self.info(options)?;
        match &self.entry.family {
            Family::Board(board) => of_board(*board, self.only_numbers()?, info),
            Family::Heaps(rule) => heaps::solver(rule, self, options, info),
            Family::Rules(rules) => {
                RuleTable::open(&RuleFile::new(rules, self), wanted, options)?.into_solver(info)
            }
        }
    }

    /// Adds the words that only an explanation needs, and that would slow a batch.
    fn described<'g>(&self, mut solver: Solver<'g>) -> Solver<'g> {
        solver.info.rules = self.entry.rules_in_words(solver.options.misere);
        solver.info.given = self.entry.rules().map(|_| self.as_typed()).unwrap_or_default();
        solver
    }

    /// What the [reader](turnwise_input) should know, to read the rest of this position from a text.
    pub fn format(&self) -> Format {
        let names = self.entry.rules().map(|rules| RuleFile::new(rules, self).named_only());
        let (heaps, names) = (self.entry.takes_heaps(), names.unwrap_or_default());
        let mut format = Format::default();
        (format.heaps, format.names) = (heaps, names);
        format
    }

    /// Whether several bare numbers would be a sum of heaps.
    pub(crate) fn takes_heaps(&self) -> bool {
        self.entry
            .rules()
            .map_or(self.entry.takes_heaps(), |rules| RuleFile::new(rules, self).takes_heaps())
    }

    /// Whether the game cannot start without bare numbers.
    #[doc(hidden)]
    pub fn needs_numbers(&self) -> bool {
        self.numbers.is_none()
            && match &self.entry.family {
                Family::Board(_) | Family::Heaps(_) => true,
                Family::Rules(_) => self.awaited_input().is_some(),
            }
    }

    /// The input of a rule file that still has no value, if bare numbers would supply it.
    #[doc(hidden)]
    pub fn awaited_input(&self) -> Option<&Input> {
        RuleFile::new(self.entry.rules()?, self).awaited()
    }

    /// The inputs that so many bare numbers fill, if that leaves one for a file to fill.
    #[doc(hidden)]
    pub fn numbers_beside_a_file(&self, count: usize) -> Option<Vec<String>> {
        let open = RuleFile::new(self.entry.rules()?, self).open_inputs();
        let numbers = open.iter().filter(|input| input.shape == Shape::Number).take(count);
        let names: Vec<_> = numbers.map(|input| input.name.clone()).collect();
        (names.len() == count && open.len() > count).then_some(names)
    }

    /// The value that each of a rule file's inputs is given, by its name.
    #[doc(hidden)]
    pub fn input_values(
        &self,
        budget: &turnwise_core::Budget,
    ) -> Result<Vec<(String, InputValue)>> {
        let Some(rules) = self.entry.rules() else { return Ok(Vec::new()) };
        let inputs = RuleFile::new(rules, self).bind(budget)?.inputs;
        Ok(inputs.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// The numbers of a built-in game, which has no other input.
    pub(crate) fn only_numbers(&self) -> Result<&'a [i64]> {
        let game = &self.entry.name;
        if let Some((name, _)) = self.inputs.first() {
            return Err(Error::usage(format!("{game} has no input called `{name}`")));
        }
        self.numbers.ok_or_else(|| Error::input(format!("{game} needs a position")))
    }

    /// Whether [`Self::answer_fused`] gives what [`Problem::solve`] would, so that the numbers can
    /// be fused as they are read.
    #[doc(hidden)]
    pub fn streams(&self, options: &Options) -> bool {
        matches!(self.entry.family, Family::Board(board) if board.streams(options))
    }

    #[doc(hidden)]
    pub fn answer_fused(&self, row: &Fusion, options: &Options) -> Result<Answer> {
        Ok(Board::answer_fused(row, &self.info(options)?))
    }

    /// Says what was read, so that a misreading is seen.
    #[doc(hidden)]
    pub fn echo(&self) -> String {
        self.echo_of(self.numbers.map(Preview::of).as_ref())
    }

    /// The same, for numbers that were not kept.
    #[doc(hidden)]
    pub fn echo_of(&self, numbers: Option<&Preview>) -> String {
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
        for (name, value) in self.named_briefly(60) {
            let joint = if echo.is_empty() { "Read " } else { "; " };
            let _ = write!(echo, "{joint}{name} = {value}");
        }
        echo
    }

    fn named_briefly(&self, most: usize) -> impl Iterator<Item = (&String, String)> {
        let texts = self.inputs.iter().map(move |(name, text)| (name, clipped(text, most)));
        texts.chain(self.values.iter().map(move |(name, value)| (name, value.brief(most))))
    }

    /// Adds to a limit's message the rule file's advice for larger positions.
    #[doc(hidden)]
    pub fn with_advice(&self, error: Error) -> Error {
        match self.entry.rules().and_then(|rules| rules.remark("For larger positions")) {
            Some(way) if error.kind().is_limit() => {
                error.reworded(|why| format!("{why}\nfor larger positions, {way}"))
            }
            _ => error,
        }
    }

    /// Every verb asks this first: it also refuses options that do not suit the game.
    #[doc(hidden)]
    pub fn info(&self, options: &Options) -> Result<GameInfo> {
        let Entry { name, family } = self.entry;
        let predicts = matches!(family, Family::Board(Board::PredictTheWinner));
        let is_divisor = matches!(family, Family::Heaps(rule) if *rule == HeapRule::divisor());
        Ok(GameInfo {
            unit: self.unit,
            ties: options.ties.or(predicts.then_some(Player::First)),
            true_or_false: predicts || is_divisor,
            always_ends: self.entry.rules().is_none(),
            ..GameInfo::new(name, self.entry.kind(), options)?
        })
    }

    fn as_typed(&self) -> String {
        const LONGEST: usize = 600;
        let numbers = self.numbers.unwrap_or_default().iter().take(LONGEST).map(i64::to_string);
        let inputs = self.named_briefly(LONGEST).map(|(name, value)| format!("{name}={value}"));
        clipped(&numbers.chain(inputs).collect::<Vec<_>>().join(" "), LONGEST)
    }

    /// Just one value of the answer, which may take less work than all of it.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Problem::solve), or the game has no such value.
    pub fn field(&self, field: Field, options: &Options) -> Result<FieldValue> {
        field.suit(&self.entry.name, self.entry.kind(), options.misere)?;
        field.of(&self.answer(options, Wanted::for_field(field))?)
    }

    /// As much of the answer as is wanted. A row of coins needs no solver for that.
    pub(crate) fn answer(&self, options: &Options, wanted: Wanted) -> Result<Answer> {
        if self.streams(options) {
            return self.answer_fused(&Fusion::of(self.only_numbers()?, &options.budget)?, options);
        }
        let answer = self.borrowing_solver(wanted, options);
        let answer = answer.and_then(|solver| analysis::answer(&solver, wanted));
        answer.map_err(|error| self.with_advice(error))
    }
}
