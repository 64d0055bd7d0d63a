//! The front door: a name and a position become a game, solved by the fastest exact method.
//!
//! An [`Entry`] is a game found by its name. With numbers it becomes a [`Position`], which picks the
//! method and makes a [`Solver`]: there is a file for each family of games. The
//! methods of [`Problem`] make a solver and run one verb on it. A [`Batch`] solves many positions
//! from one table.

mod about;
mod arguments;
mod batch;
mod boards;
mod cases;
pub mod check;
mod entry;
mod formulas;
mod grid;
mod heaps;
mod inquiry;
mod lessons;
mod ordered;
mod output;
mod position;
mod problem;
mod ranges;
pub mod report;
mod rule_files;
mod rule_text;
mod sequence;
mod solution;
mod supplied;
mod sweep;

pub use about::About;
pub use arguments::separate_inputs;
pub use batch::Batch;
pub use cases::Case;
pub use entry::Entry;
pub use grid::{count, inputs_at};
pub use inquiry::Inquiry;
pub use position::Position;
pub use problem::LendsSolver;
pub use problem::{Custom, Problem};
pub use ranges::range;
pub(crate) use rule_files::read_value;
pub use sequence::{Detail, Sequence};
pub use solution::CodePlan;
pub use supplied::Supplied;

pub use grid::{Grid, GridPattern};
use turnwise_analysis::{GameInfo, Method, Options, Solver};
use turnwise_core::Result;
use turnwise_core::show::Show;
use turnwise_core::solve::Goal;

/// A solver for a game that has no shortcut, or whose user wants none.
fn searched<'g, G>(game: G, options: &Options, info: GameInfo) -> Result<Solver<'g>>
where
    G: Show<Position: Send> + Send + 'g,
{
    Ok(Solver::over(options.search::<G, G>(game, Goal::Result)?, Goal::Result, options, info))
}
