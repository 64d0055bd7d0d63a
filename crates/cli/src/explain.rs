//! `turnwise explain`.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use clap::Args;
use turnwise_analysis::report::{self, Styled};
use turnwise_core::Result;

use crate::arguments::Setup;
use crate::files::{MARKUP, Overwrite};
use crate::pattern::detail;
use crate::{output, progress};

/// Why? The subproblem, the recurrence, the table, and top-down beside bottom-up
#[derive(Args)]
#[command(after_help = "Examples:\n  turnwise explain coins 1 5 233 7\n  \
                        turnwise explain divisor 12 --html divisor.html")]
pub(crate) struct Explain {
    /// Write a page to step through and play on, for up to 6,000 positions and 30,000 moves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Teach an impartial game by win and loss alone, with no nim-values
    #[arg(long)]
    wins: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        let page = self.overwrite.file(self.html, &self.setup.game.files())?;
        let (request, options) = self.setup.request()?;
        let given = request.read(&options.budget)?;
        let position = given.position();
        let solver = position.solver_to_explain(detail(self.wins), &options)?;
        page.iter().try_for_each(|page| page.save_signed(&report::page(&solver)?, MARKUP))?;
        if let Some(page) = page.filter(|_| !self.json) {
            let answer = turnwise_analysis::solve(&solver)?;
            return output::line(format_args!("{answer}\nWrote {}.", page.name()));
        }
        let explanation = turnwise_analysis::explain(&solver)?;
        if self.json {
            return output::json(&explanation);
        }
        let paint = |style: Style| move |text: &str| format!("{style}{text}{style:#}");
        let heading = &paint(Style::new().bold());
        let marked = &paint(AnsiColor::Green.on_default().bold());
        let text = Styled { explanation: &explanation, echo: &position.echo(), heading, marked };
        progress::clear();
        anstream::stdout().write_all(format!("{text}\n").as_bytes()).map_err(output::unwritable)
    }
}
