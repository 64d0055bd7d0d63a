//! `turnwise check`.

#[cfg(target_os = "linux")]
mod orphans;
mod processes;
mod program;

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use clap::{Args, ValueHint};
use program::UserProgram;
use turnwise_catalog::check::check;
use turnwise_core::Result;

use crate::limits::Solving;
use crate::plan::PlanArguments;
use crate::{Status, output};

/// For each run, unless `--timeout` says otherwise.
const PROGRAM_TIME: Duration = Duration::from_secs(5);

/// What is the smallest position that my program gets wrong?
#[derive(Args)]
#[command(
    after_help = "The program reads one position from standard input and prints its answer. \
                        It is stopped after --timeout seconds, or else 5.\n\nExamples:\n  \
                        turnwise check coins --answer margin -- python3 mine.py\n  \
                        turnwise check chomp rows=2 columns=1..9 --answer winner -- ./chomp"
)]
pub(super) struct Check {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How often to run the program [default: 500, or fewer if it is slow]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    tries: Option<u32>,
    #[command(flatten)]
    plan: PlanArguments,
    #[command(flatten)]
    solving: Solving,
    /// The program and its arguments; no shell reads them
    #[arg(last = true, required = true, help_heading = None, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        let options = self.solving.options();
        let (entry, mut plan) = self.plan.plan(&options.budget)?;
        plan.tries = self.tries.map(|tries| tries as usize);
        let program =
            UserProgram::new(self.command, options.budget.time_limit().unwrap_or(PROGRAM_TIME))?;
        let findings = check(&entry, &plan, &options, |test| program.run(test))?;
        let status =
            findings.counterexample.as_ref().map_or(Status::Answered, |_| Status::Counterexample);
        let written = output::write(|out| match self.json {
            true => output::write_json(out, &findings),
            false => writeln!(out, "{}", output::with_flags(&findings)),
        });
        match written {
            Err(error) if !output::is_closed_pipe(&error) => Err(error),
            _ => Ok(status),
        }
    }
}
