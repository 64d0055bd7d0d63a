//! Games of one number: their values for 0, 1, 2, ….

use serde::Serialize;
use turnwise_classics::heaps::{HeapRule, HeapTable, Measure};
use turnwise_core::budget::MeteredVec;
use turnwise_core::{Budget, Error, Outcome, Result, Value};

use super::Detail;
use crate::entry::Family;
use crate::methods::heaps;
use crate::rule_files::RuleFile;
use crate::{Method, Options, Position};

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

/// Where the values of a game of one number come from.
pub(super) enum Source<'a> {
    /// An empty table, and the limits on filling it.
    Heaps(Box<HeapTable>, Budget),
    Rules(RuleFile<'a>),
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
    /// Shows each number from 0 to `last` with its value: all nim-values, or all outcomes. Numbers
    /// that break a rule file's ranges or its `assume` lines are left out. If a limit is met, what was
    /// found by then is shown first.
    pub fn each_value(
        &self,
        last: u64,
        detail: Detail,
        options: &Options,
        mut visit: impl FnMut(u64, Value) -> Result<()>,
    ) -> Result<()> {
        let (mut table, budget) = match self.source(last, detail, options)? {
            Source::Heaps(table, budget) => (table, budget),
            Source::Rules(file) => {
                let sweep = file.sweep(last, detail, options)?;
                for number in 0..sweep.len() {
                    let Some(value) = sweep.get(number) else { continue };
                    let outcome = Value::Outcome(value.outcome());
                    visit(number, value.nim_value().map_or(outcome, Value::Nim))?;
                }
                return sweep.limit.map_or(Ok(()), Err);
            }
        };
        let mut outcome = match table.make_room(last, &budget) {
            // Work that is seen not to fit is refused before anything is shown.
            Err(error) if !table.is_search() && budget.check().is_ok() => return Err(error),
            outcome => outcome,
        };
        let pacer = budget.pacer("heaps", None);
        for heap in 0..=last {
            if !table.knows(heap) && outcome.is_ok() {
                outcome = table.step(last, &budget);
            }
            if heap >= table.len() {
                std::mem::replace(&mut outcome, Ok(()))?;
                pacer.tick(1)?;
            }
            visit(heap, table.measure().value(table.value(heap)?))?;
        }
        outcome
    }

    /// What are the values for 0 to `last`? It is an error if a number before the last value is left out.
    pub fn values(&self, last: u64, detail: Detail, options: &Options) -> Result<Sequence> {
        let budget = &options.budget;
        let (mut values, mut wins) = (MeteredVec::new(budget), MeteredVec::new(budget));
        drop(budget.lease(last)?);
        self.each_value(last, detail, options, |number, value| match value {
            _ if number > (values.len() + wins.len()) as u64 => {
                let (game, missing) = (self.entry.name(), number - 1);
                Err(Error::input(format!("{game} does not allow {missing}; use `each_value`")))
            }
            Value::Nim(value) => values.push(value),
            _ => wins.push(value.outcome() == Outcome::Win),
        })?;
        let (values, wins) = (values.into_vec(), wins.into_vec());
        Ok(if wins.is_empty() { Sequence::Values(values) } else { Sequence::Wins(wins) })
    }

    pub(super) fn source(&self, to: u64, detail: Detail, options: &Options) -> Result<Source<'_>> {
        let name = self.entry.name();
        if to > HeapRule::MAX_HEAP {
            return Err(Error::input("‹to› can be at most 2^63 − 1, the largest heap"));
        }
        self.info(options)?;
        let rule = match &self.entry.family {
            Family::Heaps(rule) => rule,
            Family::Rules(rules) => return Ok(Source::Rules(RuleFile::new(rules, self))),
            Family::Board(_) => {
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
        let table = match options.method {
            Method::Auto => HeapTable::new(rule.clone(), measure, &options.budget),
            _ => HeapTable::by_search(rule.clone(), measure, options.order(), &options.budget),
        };
        let is_slow = options.method == Method::Auto && table.is_search();
        let options = if is_slow { heaps::for_misere_search(options) } else { options.clone() };
        Ok(Source::Heaps(table.into(), options.budget))
    }
}
