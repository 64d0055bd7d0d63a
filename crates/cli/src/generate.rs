//! `turnwise generate`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use turnwise_analysis::Field;
use turnwise_catalog::check::generate;
use turnwise_core::words::counted;
use turnwise_core::{Error, Kind, Result};
use turnwise_rules::Rules;

use crate::arguments::rule_file;
use crate::files::OutputFile;
use crate::limits::Solving;
use crate::output;
use crate::plan::PlanArguments;

const COUNT: u32 = 10;

/// Write a problem's test files, from the smallest to the largest
#[derive(Args)]
#[command(after_help = "Examples:\n  \
                        turnwise generate coins --answer score --counted --count 20 --out tests\n  \
                        turnwise generate chomp rows=1..5")]
pub(crate) struct Generate {
    /// The folder for 1.in, 1.out and so on. Without it, one input is printed
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// How many tests to write [default: 10]
    #[arg(long, value_name = "COUNT", requires = "out", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Replace files that are there already
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    plan: PlanArguments,
    #[command(flatten)]
    solving: Solving,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let options = self.solving.options();
        let rule_file = rule_file(&self.plan.game);
        let (entry, mut plan) = self.plan.plan(&options.budget)?;
        let Some(folder) = self.out else {
            // No answer is printed, so any will do.
            let any = if entry.kind() == Kind::Total { Field::Total } else { Field::Winner };
            let prints = entry.rules().is_some_and(Rules::prints);
            plan.answer = plan.answer.or((!prints).then_some(any));
            generate(&entry, &plan, 1, &options, |test| output::text(&test.input))?;
            return Ok(());
        };
        let count = self.count.unwrap_or(COUNT);
        // A test has no room for a signature, so only --force replaces one.
        let file = |number: u32, ending| {
            let path = folder.join(format!("{number}.{ending}"));
            OutputFile::new(path, rule_file.as_slice(), self.force)
        };
        (1..=count).try_for_each(|number| file(number, "in").and(file(number, "out")).map(drop))?;
        let mut number = 0;
        let notes = generate(&entry, &plan, count as usize, &options, |test| {
            number += 1;
            std::fs::create_dir_all(&folder)
                .map_err(|cause| Error::io(format_args!("make {}", folder.display()), cause))?;
            let (input, output) = (file(number, "in")?, file(number, "out")?);
            input.save(&test.input).and_then(|()| output.save(&test.output))
        })?;
        notes.iter().for_each(output::note);
        let tests = counted(count.into(), "test");
        output::line(format_args!("Wrote {tests} to {}.", folder.display()))
    }
}
