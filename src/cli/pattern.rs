//! `turnwise pattern`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::arguments::GameArguments;
use super::limits::Solving;
use super::output;
use crate::catalog::Detail;
use crate::input::{self, Format};
use crate::{Budget, Result};

/// What rule do a game's values follow, and is it proved?
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise pattern divisor\n  \
                        turnwise pattern octal:0.16 --svg plot.svg\n  \
                        turnwise pattern squares --wins --to 1000000")]
pub(super) struct Pattern {
    /// The last heap [default: until a proof, heap 2^20 or ten seconds]
    #[arg(long, value_name = "N", value_parser = last_heap)]
    to: Option<u64>,
    /// Find only who wins, which can be far cheaper than nim-values
    #[arg(long)]
    wins: bool,
    /// Plot value against heap in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    solving: Solving,
}

impl Pattern {
    pub(super) fn run(self) -> Result<()> {
        let (options, detail) = (self.solving.options(), detail(self.wins));
        let given = self.game.request(&options.budget)?.read_if_given(&options.budget)?;
        let Some(path) = self.svg else {
            return output::result(
                &given.position().pattern(self.to, detail, &options)?,
                self.json,
            );
        };
        let (pattern, plot) = given.position().pattern_with_plot(self.to, detail, &options)?;
        // Neither failure should cost the other result.
        let printed = output::result(&pattern, self.json);
        output::save(&path, plot.as_bytes()).and(printed)
    }
}

pub(super) fn detail(wins: bool) -> Detail {
    if wins { Detail::Wins } else { Detail::NimValues }
}

/// Reads `--to` as a heap is read, so that `1e6` and `1_000_000` serve.
pub(super) fn last_heap(text: &str) -> Result<u64, &'static str> {
    let format = Format { heaps: true, counted: Some(false), ..Format::default() };
    let reading = input::read_words(&[text.trim()], &format, &Budget::default()).ok();
    let whole = reading.filter(|reading| reading.unit.decimals == 0 && reading.values.len() == 1);
    let heap = whole.and_then(|reading| reading.values[0].try_into().ok());
    heap.ok_or("expected a whole number from 0 to 2^63 − 1, with no commas")
}
