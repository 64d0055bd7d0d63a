//! `turnwise solve`.

use std::io::{self, Write};

use clap::{Args, ValueEnum};

use super::arguments::{GameArguments, Request};
use super::limits::Solving;
use super::{Status, batch, output};
use crate::analysis::{Answer, Wanted};
use crate::catalog::{Entry, Options};
use crate::coins::Fusion;
use crate::input::{self, Reading};
use crate::{Amount, Error, Kind, Result};

/// Who wins, by how much, and with which first moves?
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise solve coins 1 5 233 7\n  \
                        turnwise solve divisor 12 --method top-down --line\n  \
                        turnwise solve chomp rows=4 columns=7 --json")]
pub(super) struct Solve {
    /// Also give a whole game of best moves
    #[arg(long)]
    line: bool,
    /// Print only this value
    #[arg(long, value_enum, conflicts_with_all = ["json", "line"])]
    answer: Option<AnswerField>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    /// Read one position a line; with --counted, one counted position after another
    #[arg(long)]
    batch: bool,
    /// Read a batch that opens with the number of positions
    #[arg(long)]
    cases: bool,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    solving: Solving,
}

/// The one value of an answer that a judge asks for.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum AnswerField {
    /// The first player's total minus the second's
    Margin,
    /// The first player's total
    Score,
    /// first, second or draw
    Winner,
}

impl AnswerField {
    pub(super) fn suit(self, entry: &Entry) -> Result<()> {
        if self == Self::Winner || entry.kind() == Kind::Scored {
            return Ok(());
        }
        Err(Error::usage(format!("{} has no scores; use --answer winner", entry.name())))
    }

    /// None, for the winner.
    pub(super) fn amount(self, answer: &Answer) -> Option<Amount> {
        match self {
            Self::Margin => answer.margin,
            Self::Score => answer.scores.map(|[first, _]| first),
            Self::Winner => None,
        }
    }
}

/// How answers are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerStyle {
    Lines,
    OneLine,
    Json,
    Only(AnswerField),
}

impl AnswerStyle {
    pub(super) fn wanted(self, options: &Options) -> Wanted {
        if matches!(self, Self::Only(_)) { Wanted::Result } else { Wanted::by(options) }
    }

    pub(super) fn write(
        self,
        out: &mut impl Write,
        answer: &Answer,
        echo: impl FnOnce() -> String,
    ) -> io::Result<()> {
        match self {
            Self::Json => output::write_json(out, answer),
            Self::Only(field) => match field.amount(answer) {
                Some(amount) => writeln!(out, "{}", amount.plain()),
                None => writeln!(out, "{}", answer.winner),
            },
            Self::OneLine => writeln!(out, "{answer:#} {}", echo()),
            Self::Lines => match echo().as_str() {
                "" => writeln!(out, "{answer}"),
                echo => writeln!(out, "{answer}\n{echo}"),
            },
        }
    }
}

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        let options = self.solving.options().with_line(self.line);
        let request = self.game.request(&options.budget)?;
        request.unset().info(&options)?;
        let is_batch = self.batch || self.cases;
        let layout = match self.answer {
            Some(field) => field.suit(&request.entry).map(|()| AnswerStyle::Only(field))?,
            None if self.json => AnswerStyle::Json,
            None if is_batch => AnswerStyle::OneLine,
            None => AnswerStyle::Lines,
        };
        if is_batch {
            return batch::run(&request, self.cases, layout, &options);
        }
        if request.words.is_empty() && request.unset().streams(&options) {
            solve_stream(&request, layout, &options)?;
        } else {
            let given = request.read(&options.budget)?;
            let answer = given.position().answer(&options, layout.wanted(&options))?;
            output::write(|out| layout.write(out, &answer, || given.position().echo()))?;
        }
        Ok(Status::Answered)
    }
}

/// Fuses a row as it is read, so that it is never held whole.
fn solve_stream(request: &Request, layout: AnswerStyle, options: &Options) -> Result<()> {
    let read = |source| input::read_folded::<Fusion>(source, &request.format, &options.budget);
    let Reading { values: row, unit, notes, .. } = request.read_stream(read)?;
    notes.iter().for_each(output::note);
    let position = request.unset().in_unit(unit);
    let answer = position.answer_fused(&row, options)?;
    output::write(|out| layout.write(out, &answer, || position.echo_of(Some(row.preview()))))
}
