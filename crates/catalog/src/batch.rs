//! Many positions of one game, answered from the same table.

use std::cell::RefCell;
use std::fmt;
use std::sync::Mutex;

use turnwise_analysis as analysis;
use turnwise_analysis::{Answer, Field, FieldValue, Solver, Wanted};
use turnwise_classics::heaps::{HeapRule, LazyTable, Measure};
use turnwise_core::parallel::{lock, threads};
use turnwise_core::show::Show;
use turnwise_core::solve::{Goal, Memo, NimSum, OwnedSum, Solution, Solved, is_repeat};
use turnwise_core::{ErrorKind, Game, Result};
use turnwise_rules::{InputValue, RuleGame, Rules};

use crate::entry::Definition;
use crate::output::Printer;
use crate::rule_files::{Bound, RuleFile};
use crate::{Method, Options, Position, heaps};

/// Heaps below this are solved alone, in less time than threads would spend waiting for a table.
const SMALL_HEAP: u64 = 1 << 8;

/// Solves many positions, and keeps what it learns from each for the next.
///
/// Positions share a table if they are of the same heap game, or of the same rule file and differ
/// only in inputs that say where play starts. The time limit is for each position.
///
/// ```
/// # mod turnwise { pub use turnwise_core::*; pub mod catalog { pub use {turnwise_analysis::*, turnwise_catalog::*, turnwise_codegen::Language}; } }
/// use turnwise::catalog::{Batch, Entry, Options};
///
/// let (grundy, batch) = (Entry::named("grundy")?, Batch::new(&Options::default()));
/// for heap in 1200..=1230 {
///     let answer = batch.solve(&grundy.at(&[heap]))?;
///     assert_eq!(answer.nim_value == Some(0), heap == 1222);
/// }
/// # Ok::<(), turnwise::Error>(())
/// ```
pub struct Batch {
    options: Options,
    /// The tables that no thread is using, the most recent last. A thread never waits for one.
    idle: Mutex<Vec<Kept>>,
}

/// A table, with what it is a table of and the options whose clock it reads.
struct Kept {
    subject: Subject,
    options: Options,
    table: Option<Table>,
}

#[derive(PartialEq)]
enum Subject {
    Heaps(HeapRule),
    /// Each input that is given, with its value unless it varies.
    Rules {
        rules: Same,
        inputs: Vec<(String, Option<InputValue>)>,
        has_heaps: bool,
        prints: bool,
        by_nim_values: bool,
    },
}

struct Same(Rules);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

enum Table {
    Heaps(Box<LazyTable>),
    Printer(Box<Printer>),
    Whole(Box<Solved<'static, RuleGame, RuleGame>>),
    Parts(Box<(RuleGame, RefCell<Memo<RuleGame>>)>),
}

impl Batch {
    /// A batch with nothing solved yet.
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), idle: Mutex::default() }
    }

    /// What [`Problem::solve`](super::Problem::solve) gives, though another method may have run.
    ///
    /// # Errors
    ///
    /// The same too. An error spoils no later position.
    pub fn solve(&self, position: &Position<'_>) -> Result<Answer> {
        self.answer(position, Wanted::by(&self.options))
    }

    /// What [`Position::field`] gives.
    ///
    /// # Errors
    ///
    /// The same too. An error spoils no later position.
    pub fn field(&self, position: &Position<'_>, field: Field) -> Result<FieldValue> {
        field.suit(&position.entry.name, position.entry.kind(), self.options.misere)?;
        field.of(&self.answer(position, Wanted::for_field(field))?)
    }

    /// What [`Position::output`] gives.
    ///
    /// # Errors
    ///
    /// The same too. An error spoils no later position.
    pub fn output(&self, position: &Position<'_>) -> Result<String> {
        let rules = position.printing_rules(&self.options)?;
        let shared = self.with_game(rules, position, true, |table, bound, varying, options| {
            let mut printer = match table.take() {
                Some(Table::Printer(printer)) => printer,
                _ => Printer::new(
                    rules,
                    rules.game_varying(&bound.inputs, varying, &options.budget)?,
                    options,
                )?
                .into(),
            };
            let output = printer
                .game_mut()
                .restart(&bound.inputs)
                .and_then(|()| printer.print(position.case));
            *table = Some(Table::Printer(printer));
            output.map(Some)
        });
        self.or_alone(position, shared, || position.output(&self.renewed()))
    }

    pub(crate) fn answer(&self, position: &Position<'_>, wanted: Wanted) -> Result<Answer> {
        let shared = match &position.entry.family {
            _ if self.options.misere => Ok(None),
            Definition::Board(_) => Ok(None),
            Definition::Heaps(rule) => self.of_heaps(rule, position, wanted),
            Definition::Rules(rules) => self.of_rules(rules, &position.for_answer(wanted), wanted),
        };
        self.or_alone(position, shared, || position.answer(&self.renewed(), wanted))
    }

    fn or_alone<T>(
        &self,
        position: &Position<'_>,
        shared: Result<Option<T>>,
        alone: impl Fn() -> Result<T>,
    ) -> Result<T> {
        match shared
            .map_err(|error| position.with_way_round(error))
            .transpose()
            .unwrap_or_else(&alone)
        {
            // What other positions left behind must not cost this one its answer.
            Err(error) if error.kind() == ErrorKind::Memory && self.forget() => alone(),
            answer => answer,
        }
    }

    /// Returns whether there was anything to forget.
    fn forget(&self) -> bool {
        !std::mem::take(&mut *lock(&self.idle)).is_empty()
    }

    fn renewed(&self) -> Options {
        self.options.clone().with_budget(self.options.budget.renewed())
    }

    /// Works with the subject's table, which is `None` at first, and keeps what is left there.
    fn with_table<T>(
        &self,
        subject: Subject,
        work: impl FnOnce(&mut Option<Table>, &Options) -> T,
    ) -> T {
        let mut idle = lock(&self.idle);
        let found = idle.iter().rposition(|kept| kept.subject == subject).map(|at| idle.remove(at));
        drop(idle);
        let mut kept =
            found.unwrap_or_else(|| Kept { subject, options: self.renewed(), table: None });
        kept.options.budget.restart_clock();
        let result = work(&mut kept.table, &kept.options);
        let mut idle = lock(&self.idle);
        idle.push(kept);
        let _oldest = (idle.len() > 8 * threads()).then(|| idle.remove(0));
        drop(idle);
        result
    }

    /// `None`, if the position is better solved alone.
    fn of_heaps(
        &self,
        rule: &HeapRule,
        position: &Position<'_>,
        wanted: Wanted,
    ) -> Result<Option<Answer>> {
        let is_small = |&heap: &i64| heap < SMALL_HEAP as i64;
        if self.options.method != Method::Auto || position.only_numbers()?.iter().all(is_small) {
            return Ok(None);
        }
        let sum = heaps::sum(rule, position, &self.options)?;
        if rule.is_better_searched(sum.given_parts()) {
            return Ok(None);
        }
        self.with_table(Subject::Heaps(rule.up_to(sum.part_game().start())), |table, options| {
            let values = match table.take() {
                Some(Table::Heaps(values)) => values.reused_for(sum.part_game()),
                _ => LazyTable::new(sum.part_game(), Measure::NimValue, &options.budget),
            };
            let solution = NimSum::new(sum, values, &options.budget);
            let answer = answer_from(&solution, Goal::NimValue, position, options, wanted);
            *table = Some(Table::Heaps(solution.dismantle().1.into()));
            answer.map(Some)
        })
    }

    /// Works with the table of a rule file, if any of the position's inputs may vary.
    fn with_game<T>(
        &self,
        rules: &Rules,
        position: &Position<'_>,
        prints: bool,
        work: impl FnOnce(&mut Option<Table>, &Bound<'_>, &[&str], &Options) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let bound = RuleFile::new(rules, position).bind(&self.options.budget)?;
        let varying = bound
            .heaps
            .map_or_else(|| rules.starting_inputs(&bound.inputs), |(heap, _)| vec![heap]);
        if varying.is_empty() || self.options.misere {
            return Ok(None);
        }
        let fixed = |(name, value): &(&str, InputValue)| {
            (name.to_string(), (!varying.contains(name)).then(|| value.clone()))
        };
        let (inputs, has_heaps) = (bound.inputs.iter().map(fixed).collect(), bound.heaps.is_some());
        let subject = Subject::Rules {
            rules: Same(rules.clone()),
            inputs,
            has_heaps,
            prints,
            by_nim_values: position.by_nim_values,
        };
        self.with_table(subject, |table, options| work(table, &bound, &varying, options))
    }

    /// `None`, if the position is better solved alone.
    fn of_rules(
        &self,
        rules: &Rules,
        position: &Position<'_>,
        wanted: Wanted,
    ) -> Result<Option<Answer>> {
        self.with_game(rules, position, false, |table, bound, varying, options| {
            let budget = &options.budget;
            let first = || {
                let game = rules
                    .game_varying(&bound.inputs, varying, budget)?
                    .interpreted(options.interpret);
                if bound.heaps.is_none() && !RuleFile::new(rules, position).needs_nim_values() {
                    return Ok(Table::Whole(options.search(game, Goal::Result)?.into()));
                }
                let memo = Memo::for_goal(&game, options.order(), Goal::NimValue, budget)?;
                Result::<_>::Ok(Table::Parts((game, memo.into()).into()))
            };
            let (answer, kept) = match table.take().map_or_else(first, Ok)? {
                Table::Whole(mut solved) => {
                    let restarted = solved.game_mut().restart(&bound.inputs);
                    let answer = restarted.and_then(|()| {
                        answer_from(&*solved, Goal::Result, position, options, wanted)
                    });
                    (answer, Table::Whole(solved))
                }
                Table::Parts(parts) => {
                    let (mut game, mut memo) = *parts;
                    game.restart(&bound.inputs)?;
                    let parts =
                        RuleFile::new(rules, position).parts(&mut game, bound)?.unwrap_or_default();
                    match memo.get_mut().fill(&game, &parts, None) {
                        Err(error) if is_repeat(&error) => return Ok(None),
                        filled => filled?,
                    }
                    let solution = NimSum::new(OwnedSum::holding(game, parts)?, memo, budget);
                    let answer = answer_from(&solution, Goal::NimValue, position, options, wanted);
                    (answer, Table::Parts(solution.dismantle().into()))
                }
                Table::Heaps(_) | Table::Printer(_) => return Ok(None),
            };
            *table = Some(kept);
            answer.map(Some)
        })
    }
}

fn answer_from<G: Show>(
    solution: &dyn Solution<G>,
    goal: Goal,
    position: &Position<'_>,
    options: &Options,
    wanted: Wanted,
) -> Result<Answer> {
    analysis::answer(&Solver::lent(solution, goal, options, position.info(options)?), wanted)
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("options", &self.options).finish_non_exhaustive()
    }
}
