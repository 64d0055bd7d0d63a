//! `turnwise review`.

use clap::Args;
use turnwise_catalog::Problem;
use turnwise_core::Result;

use crate::arguments::Setup;
use crate::output;

/// Where did this line of play go wrong?
#[derive(Args)]
#[command(after_help = "Example:\n  turnwise review coins 1 5 233 7 --moves right,right")]
pub(crate) struct Review {
    /// The moves that were played, with commas between them
    #[arg(long, required = true, value_name = "MOVES")]
    moves: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Review {
    pub fn run(self) -> Result<()> {
        let (request, options) = self.setup.request()?;
        let given = request.read(&options.budget)?;
        output::result(&given.position().review(&self.moves, &options)?, self.json)
    }
}
