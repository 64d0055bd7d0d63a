//! Games of one number: their values for 0, 1, 2, …, and the pattern of those.

use std::time::Duration;

use serde::Serialize;
use turnwise_classics::heaps::{Column, HeapRule, HeapTable, Measure, Pattern};
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Error, Outcome, Result, Value};
use turnwise_formula::Effort;

use crate::entry::Definition;
use crate::inquiry::{Inquiry, Run};
use crate::ranges::numbers_among;
use crate::rule_files::RuleFile;
use crate::{Method, Options, Position, heaps};

/// How far a pattern is sought when no last heap is given, and for how long.
const OPEN_ENDED_TO: u64 = 1 << 20;
const OPEN_ENDED_TIME: Duration = Duration::from_secs(10);

/// Which values of a game of one number are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Nim-values if the game has them, and otherwise who wins.
    #[default]
    NimValues,
    /// Only who wins, which can be far cheaper.
    Wins,
}

/// The values of a game for 0, 1, 2, ….
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sequence {
    /// The nim-values.
    Values(Vec<u64>),
    /// Whether the player to move wins. [`Position::each_value`] tells a draw from a loss.
    Wins(Vec<bool>),
}

/// These verbs are for a heap game with no heap, or a rule file with one number left unset.
///
/// ```
/// # mod turnwise { pub use turnwise_core::*; pub mod catalog { pub use {turnwise_analysis::*, turnwise_catalog::*, turnwise_codegen::Language}; } }
/// use turnwise::catalog::{Detail, Entry, Options, Sequence};
///
/// let (kayles, options) = (Entry::named("kayles")?, Options::default());
/// let values = kayles.unset().values(5, Detail::NimValues, &options)?;
/// assert_eq!(values, Sequence::Values(vec![0, 1, 2, 3, 1, 4]));
/// let period = kayles.unset().pattern(None, Detail::NimValues, &options)?.period.unwrap();
/// assert_eq!((period.start, period.length, period.proved), (71, 12, true));
/// # Ok::<(), turnwise::Error>(())
/// ```
impl Position<'_> {
    /// Shows the values for 0 to `last` as they are computed: all nim-values, or all outcomes.
    pub fn each_value(
        &self,
        last: u64,
        detail: Detail,
        options: &Options,
        mut visit: impl FnMut(Value) -> Result<()>,
    ) -> Result<()> {
        let Some(mut table) = self.table(Some(last), detail, options)? else {
            let plain =
                |value: Value| value.margin().map_or(value, |_| Value::Outcome(value.outcome()));
            return self
                .rule_file()?
                .each_value(last, detail, options, &mut |value| visit(plain(value)));
        };
        let budget = table_budget(&table, options);
        table.make_room(last, &budget)?;
        let pacer = budget.pacer("heaps", None);
        (0..=last).try_for_each(|heap| {
            if !table.knows(heap) {
                table.step(last, &budget)?;
            } else if heap >= table.len() {
                pacer.tick(1)?;
            }
            visit(table.measure().value(table.value(heap)?))
        })
    }

    /// What are the values for 0 to `last`?
    pub fn values(&self, last: u64, detail: Detail, options: &Options) -> Result<Sequence> {
        let budget = &options.budget;
        let (mut values, mut wins) = (MeteredVec::new(budget), MeteredVec::new(budget));
        drop(budget.lease(last)?);
        self.each_value(last, detail, options, |value| match value {
            Value::Nim(value) => values.push(value),
            _ => wins.push(value.outcome() == Outcome::Win),
        })?;
        Ok(match wins.is_empty() {
            true => Sequence::Values(values.into_vec()),
            false => Sequence::Wins(wins.into_vec()),
        })
    }

    /// What rule do the values for 0 to `last` follow, and is it proved?
    ///
    /// With no `last` it goes on until it has a proof, reaches 2^20, has run for ten seconds or
    /// meets a limit of the budget.
    pub fn pattern(&self, last: Option<u64>, detail: Detail, options: &Options) -> Result<Pattern> {
        self.survey(Inquiry { last, detail, ..Inquiry::DEFAULT }, options)
            .map(|(pattern, _)| pattern)
    }

    /// The [`pattern`](Self::pattern), and an SVG image that plots each value against its heap.
    pub fn pattern_with_plot(
        &self,
        last: Option<u64>,
        detail: Detail,
        options: &Options,
    ) -> Result<(Pattern, String)> {
        self.survey(Inquiry { last, detail, plots: true, ..Inquiry::DEFAULT }, options)
    }

    /// The same, with a test of the user's own formula, as for [`Grid::pattern`](super::Grid::pattern).
    pub fn pattern_with_guess(
        &self,
        guess: &str,
        last: Option<u64>,
        detail: Detail,
        options: &Options,
    ) -> Result<(Pattern, String)> {
        self.survey(Inquiry { last, detail, guess: Some(guess), plots: true }, options)
    }

    /// The pattern, and its plot if that is wanted.
    #[doc(hidden)]
    pub fn survey(&self, inquiry: Inquiry<'_>, options: &Options) -> Result<(Pattern, String)> {
        let Inquiry { last, detail, .. } = inquiry;
        let time = options.budget.time_limit().filter(|_| last.is_none());
        let time = time.map_or(OPEN_ENDED_TIME, |limit| limit.min(OPEN_ENDED_TIME));
        let open_ended = || options.clone().with_budget(options.budget.clone().with_timeout(time));
        // With no last heap, a limit is just where the search ends.
        let forgive = |outcome: Result<()>, done: usize| match outcome {
            Err(error) if last.is_none() && done > 0 && error.kind().is_limit() => Ok(()),
            outcome => outcome,
        };
        let name = self.entry.name();
        if let Some(mut table) = self.table(last, detail, options)? {
            let budget = table_budget(&table, options);
            let outcome = match last {
                Some(last) => table.compute_for_pattern(last, &budget),
                None => table.compute(OPEN_ENDED_TO, &open_ended().budget),
            };
            forgive(outcome, table.values().len())?;
            let (pattern, values) = table.into_pattern(name, last)?;
            // These tables take milliseconds, and those that have a formula show it at a glance.
            let run = Run { values: &values, margins: &[], effort: Effort::Glance, fixed: &[] };
            return run.finish(pattern, inquiry, &options.budget);
        }
        let (mut values, mut measure) = (Column::new(&options.budget), Measure::Wins);
        let (budget, mut margins) = (&options.budget, MeteredVec::new(&options.budget));
        let options = if last.is_some() { options.clone() } else { open_ended() };
        let file = self.rule_file()?;
        let outcome =
            file.each_value(last.unwrap_or(OPEN_ENDED_TO), detail, &options, &mut |value| {
                measure =
                    if value.nim_value().is_some() { Measure::NimValue } else { Measure::Wins };
                let margin = value.margin().filter(|_| detail != Detail::Wins);
                margin.map_or(Ok(()), |margin| margins.push(margin as i64))?;
                values.push(Measure::entry(value))
            });
        forgive(outcome, values.len())?;
        let variable = file.unset_number()?.name.clone();
        let mut pattern = Pattern::observed(name, &values, measure)?;
        pattern.variable = variable;
        let fixed = numbers_among(&file.named(budget)?.0);
        Run { values: &values, margins: &margins, effort: Effort::Full, fixed: &fixed }
            .finish(pattern, inquiry, budget)
    }

    /// An empty table of a heap game; `None` for a game that only the general solvers know.
    fn table(
        &self,
        last: Option<u64>,
        detail: Detail,
        options: &Options,
    ) -> Result<Option<HeapTable>> {
        let name = self.entry.name();
        if last.is_some_and(|last| last > HeapRule::MAX_HEAP) {
            return Err(Error::input("‹to› can be at most 2^63 − 1, the largest heap"));
        }
        self.info(options)?;
        let rule = match &self.entry.family {
            Definition::Heaps(rule) => rule,
            Definition::Rules(_) => return Ok(None),
            Definition::Board(_) => {
                return Err(Error::usage(format!(
                    "{name} is played on a list, and ‹to› and patterns are for games of one number, \
                     such as divisor; `turnwise table {name} POSITION` lists its positions"
                )));
            }
        };
        if self.numbers.is_some() || !self.inputs.is_empty() {
            return Err(Error::usage(format!(
                "this covers every heap of {name} from 0 up, so give no position; ‹to› sets the last"
            )));
        }
        let measure = match detail {
            _ if options.misere => Measure::MisereWins,
            Detail::Wins => Measure::Wins,
            Detail::NimValues => Measure::NimValue,
        };
        Ok(Some(match options.method {
            Method::Auto => HeapTable::new(rule.clone(), measure, &options.budget),
            _ => HeapTable::by_search(rule.clone(), measure, options.order(), &options.budget),
        }))
    }

    fn rule_file(&self) -> Result<RuleFile<'_>> {
        let rules = self.entry.rules().ok_or_else(|| Error::usage("not a game of one number"))?;
        Ok(RuleFile::new(rules, self))
    }
}

fn table_budget(table: &HeapTable, options: &Options) -> Budget {
    let is_search = options.method == Method::Auto && table.is_search();
    if is_search { heaps::for_misere_search(options).budget } else { options.budget.clone() }
}
