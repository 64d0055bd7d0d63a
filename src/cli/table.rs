//! `turnwise table`.

use clap::Args;

use super::arguments::{GameArguments, Request};
use super::limits::Solving;
use super::output;
use super::pattern::{detail, last_heap};
use crate::Result;
use crate::catalog::{Detail, Options, Problem};
use crate::report::{PositionWriter, SequenceWriter, TableFormat};

/// What is the value of every position?
#[derive(Args)]
#[command(
    after_help = "Examples:\n  turnwise table kayles --to 99\n  turnwise table coins 1 5 233 7"
)]
pub(super) struct Table {
    /// For a game of one number: list the values from 0 to this
    #[arg(long, value_name = "N", value_parser = last_heap)]
    to: Option<u64>,
    /// List only who wins, which can be far cheaper than nim-values
    #[arg(long, requires = "to")]
    wins: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print comma-separated values
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    solving: Solving,
}

impl Table {
    pub(super) fn run(self) -> Result<()> {
        let format = match (self.json, self.csv) {
            (true, _) => TableFormat::Json,
            (_, true) => TableFormat::Csv,
            _ => TableFormat::Text,
        };
        let options = self.solving.options();
        let request = self.game.request(&options.budget)?;
        match self.to {
            Some(last) => list_values(request, last, detail(self.wins), format, &options),
            None => list_positions(request, format, &options),
        }
    }
}

fn list_values(
    request: Request,
    last: u64,
    detail: Detail,
    format: TableFormat,
    options: &Options,
) -> Result<()> {
    let given = request.read_if_given(&options.budget)?;
    let mut table = SequenceWriter::new(output::stream(), given.request.entry.name(), last, format);
    let add = |value| table.add(value).map_err(output::unwritable);
    let listed = given.position().each_value(last, detail, options, add);
    let ended =
        table.finish(listed.as_ref().err().map(output::with_flags)).map_err(output::unwritable);
    listed.and(ended)
}

fn list_positions(request: Request, format: TableFormat, options: &Options) -> Result<()> {
    let wants_range = request.entry.takes_heaps() && request.reads_standard_input();
    let name = request.entry.name().to_owned();
    let given = request.read(&options.budget).map_err(|error| match wants_range {
        true => error.reworded(|why| format!("{why}; or try `turnwise table {name} --to 100`")),
        false => error,
    })?;
    let mut table = PositionWriter::new(output::stream(), given.request.entry.name(), format);
    let add = |row| table.add(row).map_err(output::unwritable);
    let listed = given.position().each_position(options, add);
    let ended =
        table.finish(listed.as_ref().err().map(output::with_flags)).map_err(output::unwritable);
    listed.and(ended)
}
