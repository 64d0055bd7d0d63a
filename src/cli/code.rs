//! `turnwise code`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::arguments::find_game;
use super::output;
use crate::analysis::Field;
use crate::catalog::{CodePlan, Language};
use crate::{Error, Method, Options, Player, Result};

/// Write a program that solves the game, top-down and bottom-up
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise code divisor --lang python\n  \
                        turnwise code predict-the-winner --answer wins --method bottom-up --out Main.java")]
pub(super) struct Code {
    /// A game's name, or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    game: String,
    /// python, java, cpp, go, typescript or rust [default: by the ending of --out]
    #[arg(long, value_name = "LANGUAGE", value_parser = |name: &str| name.parse::<Language>())]
    lang: Option<Language>,
    /// Write just this one: top-down or bottom-up
    #[arg(long, value_enum, hide_possible_values = true)]
    method: Option<Method>,
    /// What it prints [default: the rule file's `print`, or else margin, total or wins]
    #[arg(long, value_enum)]
    answer: Option<Field>,
    /// Write it to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Its input has each list's length before the list
    #[arg(long)]
    counted: bool,
    /// Its input has several positions, after their number
    #[arg(long)]
    cases: bool,
    /// Who wins a scored game when the totals are equal
    #[arg(long, value_enum)]
    ties: Option<Player>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
}

impl Code {
    pub(super) fn run(self) -> Result<()> {
        let Self { answer, counted, cases, ties, misere, .. } = self;
        let options =
            Options { method: self.method.unwrap_or_default(), ties, misere, ..Options::default() };
        let by_ending = || self.out.as_ref()?.extension()?.to_str()?.parse().ok();
        let language = self.lang.or_else(by_ending).ok_or_else(|| {
            Error::usage("say the language with --lang, or give --out a name such as solution.py")
        })?;
        let code = find_game(&self.game, &options.budget)?
            .code(&CodePlan { language, answer, counted, cases }, &options)?;
        let Some(path) = self.out else {
            return output::write(|out| out.write_all(code.as_bytes()));
        };
        output::save(&path, code.as_bytes())?;
        output::line(format_args!("Wrote {}.", path.display()))
    }
}
