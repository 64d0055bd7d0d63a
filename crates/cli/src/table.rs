//! `turnwise table`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use turnwise_analysis::report::{PositionWriter, TableFormat};
use turnwise_analysis::{Options, each_position};
use turnwise_catalog::report::SequenceWriter;
use turnwise_catalog::{Grid, Partial};
use turnwise_core::words::counted;
use turnwise_core::{Error, Result};

use crate::arguments::{GameArguments, Request};
use crate::files::{MARKUP, OutputFile, Overwrite};
use crate::limits::Solving;
use crate::output;
use crate::pattern::{detail, last_heap, print_partial, refuse_last_heap};

/// What is the value of every position?
#[derive(Args)]
#[command(
    after_help = "Examples:\n  turnwise table kayles --to 99\n  turnwise table coins 1 5 233 7\n  turnwise table wythoff a=0..20 b=0..20"
)]
pub(crate) struct Table {
    /// For a game of one number: list the values from 0 to this
    #[arg(long, value_name = "N", value_parser = last_heap)]
    to: Option<u64>,
    /// With --to or ranges: list only who wins, which can be far cheaper than nim-values
    #[arg(long)]
    wins: bool,
    /// With one range or two: draw the values in this file, in place of the text
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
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
    pub fn run(self) -> Result<()> {
        let plain = if self.csv { TableFormat::Csv } else { TableFormat::Text };
        let format = if self.json { TableFormat::Json } else { plain };
        let options = self.solving.options();
        let svg = self.overwrite.file(self.svg, &self.game.files())?;
        let request = self.game.request(&options.budget)?;
        if request.unset().has_ranges() {
            refuse_last_heap(self.to)?;
            let given = request.read_if_given(&options.budget)?;
            let grid = given.position().solve_ranges(detail(self.wins), svg.is_some(), &options)?;
            return show_grid(grid, format, svg);
        }
        match self.to {
            _ if svg.is_some() => Err(Error::usage(
                "--svg draws ranges, as in a=0..50 b=0..50; `pattern --svg` plots a game of one number",
            )),
            None if self.wins => Err(Error::usage("--wins needs --to, or ranges")),
            Some(last) => {
                let given = request.read_if_given(&options.budget)?;
                let position = given.position();
                let mut table =
                    SequenceWriter::new(output::stream(), position.entry().name(), last, format);
                let mut left_out = last + 1;
                let listed =
                    position.each_value(last, detail(self.wins), &options, |heap, value| {
                        left_out -= 1;
                        table.add(heap, value).map_err(output::unwritable)
                    });
                let ended = table.finish(listed.as_ref().err().map(output::with_flags));
                if listed.is_ok() && left_out > 0 {
                    let numbers = counted(left_out, "number");
                    output::note(format_args!("left out {numbers} that the file does not allow"));
                }
                listed.and(ended.map_err(output::unwritable))
            }
            None => list_positions(request, format, &options),
        }
    }
}

fn show_grid(solved: Partial<Grid>, format: TableFormat, svg: Option<OutputFile>) -> Result<()> {
    let grid = &solved.done;
    svg.iter().try_for_each(|file| file.save_signed(&grid.svg()?, MARKUP))?;
    match (format, svg) {
        (TableFormat::Csv, _) => output::write(|out| grid.write_csv(out)),
        (TableFormat::Text, Some(file)) => output::line(format_args!("Wrote {}.", file.name())),
        _ => print_partial(grid, solved.limit.as_ref(), format == TableFormat::Json),
    }?;
    solved.whole().map(drop)
}

fn list_positions(request: Request, format: TableFormat, options: &Options) -> Result<()> {
    let wants_range = request.entry.takes_heaps() && request.reads_standard_input();
    let name = request.entry.name().to_owned();
    let advise = |why: &str| format!("{why}; or try `turnwise table {name} --to 100`");
    let given = request.read(&options.budget);
    let given = given.map_err(|error| if wants_range { error.reworded(advise) } else { error })?;
    let mut table = PositionWriter::new(output::stream(), given.request.entry.name(), format);
    let add = |row| table.add(row).map_err(output::unwritable);
    let listed = each_position(&given.position().lend_solver(options)?, add);
    let ended = table.finish(listed.as_ref().err().map(output::with_flags));
    listed.and(ended.map_err(output::unwritable))
}
