//! `turnwise table`.

use clap::Args;

use super::arguments::{GameArguments, Request};
use super::limits::Solving;
use super::output;
use crate::Result;
use crate::catalog::{Options, Problem};
use crate::report::{PositionFormat, PositionWriter};

/// What is the value of every position?
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise table coins 1 5 233 7")]
pub(super) struct Table {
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
            (true, _) => PositionFormat::Json,
            (_, true) => PositionFormat::Csv,
            _ => PositionFormat::Text,
        };
        list_positions(self.game.request()?, format, &self.solving.options())
    }
}

fn list_positions(request: Request, format: PositionFormat, options: &Options) -> Result<()> {
    let given = request.read(&options.budget)?;
    let mut table = PositionWriter::new(output::stream(), given.request.entry.name(), format);
    given.position().each_position(options, |row| table.add(row).map_err(output::unwritable))?;
    table.finish().map_err(output::unwritable)
}
