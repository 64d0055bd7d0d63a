//! `turnwise check`.

mod program;
mod signals;
mod verdict;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::{Args, ValueHint};
use program::UserProgram;
use verdict::{Counterexample, Findings, Reply};

use super::arguments::find_game;
use super::limits::Solving;
use super::solve::AnswerField;
use super::{Status, output};
use crate::analysis::{Answer, Wanted};
use crate::catalog::{Entry, Options, separate_inputs};
use crate::check::{Bounds, Case, Hunt, Inputs, Trial, range};
use crate::{Error, ErrorKind, Result, Winner};

/// For each position, unless `--timeout` says otherwise.
const PROGRAM_TIME: Duration = Duration::from_secs(5);
const SOLVER_TIME: Duration = Duration::from_secs(1);

/// What is the smallest position that my program gets wrong?
#[derive(Args)]
#[command(after_help = "The program reads one position from standard input and prints one value. \
                        It is stopped after --timeout seconds, or else 5.\n\nExamples:\n  \
                        turnwise check coins --answer margin -- python3 mine.py\n  \
                        turnwise check chomp rows=2 columns=1..9 --answer winner -- ./chomp")]
pub(super) struct Check {
    /// A game's name, or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    game: String,
    /// For a rule file: name=value fixes an input, and name=1..20 bounds it
    inputs: Vec<String>,
    /// What the program prints
    #[arg(long, value_enum)]
    answer: AnswerField,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
    /// How many positions to try [default: 500, or fewer if the program is slow]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    tries: Option<u32>,
    /// Chooses the random positions
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    bounds: BoundArguments,
    #[command(flatten)]
    solving: Solving,
}

#[derive(Args)]
#[command(next_help_heading = "Positions to try")]
struct BoundArguments {
    /// How many coins or heaps, such as 2..8 with both ends included, or just 8
    #[arg(long, value_name = "RANGE", value_parser = range)]
    length: Option<RangeInclusive<i64>>,
    /// How large they are, such as 1..100 or -5..5
    #[arg(long, value_name = "RANGE", value_parser = range)]
    values: Option<RangeInclusive<i64>>,
    /// Only rows of even length
    #[arg(long)]
    even: bool,
    /// Put each list's length on a line above it
    #[arg(long)]
    counted: bool,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let options = self.solving.options();
        let entry = find_game(&self.game, &options.budget)?;
        entry.unset().info(&options)?;
        self.answer.suit(&entry)?;
        let (given, bare) = separate_inputs(self.inputs);
        if !bare.is_empty() || (entry.rules().is_none() && !given.is_empty()) {
            return Err(Error::usage(
                "check makes up the positions; bound them with --length and --values, or a rule \
                 file's inputs as name=1..20",
            ));
        }
        let BoundArguments { length, values, even, counted } = self.bounds;
        let inputs = Inputs::new(
            &entry,
            &given,
            &Bounds { length, values, even, counted },
            &options.budget,
        )?;
        let (time_limit, budget) = (options.budget.time_limit(), options.budget.clone());
        let mut judge = Judge {
            entry: &entry,
            field: self.answer,
            program: UserProgram::new(self.command, time_limit.unwrap_or(PROGRAM_TIME))?,
            solver_time: time_limit.unwrap_or(SOLVER_TIME),
            options,
            runs: 0,
            skipped: 0,
            first_refusal: None,
        };
        let mut search =
            Hunt::new(&inputs.space, &budget, |candidate| judge.try_on(inputs.case(candidate)));
        let counterexample = search.run(self.tries.map(|tries| tries as usize), self.seed)?;
        if let Some(refusal) = judge.first_refusal.filter(|_| judge.runs == 0) {
            return Err(refusal.reworded(|why| format!("no position could be tried: {why}")));
        }
        let status =
            if counterexample.is_some() { Status::Counterexample } else { Status::Answered };
        let Judge { runs: tried, skipped, .. } = judge;
        let findings = Findings { game: entry.name(), counterexample, tried, skipped };
        match output::result(&findings, self.json) {
            Err(error) if !output::is_closed_pipe(&error) => Err(error),
            _ => Ok(status),
        }
    }
}

/// Sets the program's answer beside the exact one.
struct Judge<'a> {
    entry: &'a Entry,
    field: AnswerField,
    program: UserProgram,
    options: Options,
    solver_time: Duration,
    runs: u64,
    skipped: u64,
    first_refusal: Option<Error>,
}

impl Judge<'_> {
    fn solve(&self, case: &Case, wanted: Wanted) -> Result<Answer> {
        let budget = self.options.budget.clone().with_timeout(self.solver_time);
        let options = Options { budget, line: wanted == Wanted::Line, ..self.options };
        let position = case.numbers.as_ref().map_or(self.entry.unset(), |row| self.entry.at(row));
        position.with_inputs(&case.named).answer(&options, wanted)
    }

    fn try_on(&mut self, case: Case) -> Result<Trial<Counterexample>> {
        self.options.budget.untimed().report("positions", self.runs, None)?;
        let answer = match self.solve(&case, Wanted::Result) {
            Ok(answer) => answer,
            Err(refusal) => {
                let kind = refusal.kind();
                self.skipped += u64::from(kind != ErrorKind::Input);
                self.first_refusal.get_or_insert(refusal);
                return Ok(if kind.is_limit() { Trial::TooLarge } else { Trial::Illegal });
            }
        };
        let run = self.program.run(&case.text)?;
        self.runs += 1;
        let expected = Reply::expected(self.field, &answer);
        let got = Reply::read(self.field, &run.output).filter(|_| run.failure.is_none());
        if got == Some(expected) {
            return Ok(Trial::Passed);
        }
        let unreadable = || got.is_none().then(|| "printed no readable answer".into());
        Ok(Trial::Failed(Counterexample {
            line: self.solve(&case, Wanted::Line).ok().and_then(|answer| answer.line),
            is_tie: expected == Reply::Winner(Winner::Draw) && answer.margin.is_some(),
            position: case.json,
            expected,
            got,
            failure: run.failure.or_else(unreadable),
            input: case.text,
            output: run.output,
            complaint: run.complaint,
        }))
    }
}
