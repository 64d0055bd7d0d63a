//! The front door: a name and a position become a game, solved by the fastest exact method.
//!
//! An [`Entry`] is a game found by its name. With numbers it becomes a [`Position`], which picks the
//! method and makes a [`Solver`]: there is a file for each family of games. The
//! methods of [`Problem`] make a solver and run one verb on it. A [`Batch`] solves many positions
//! from one table.
//!
//! ```
//! use turnwise::catalog::{Entry, Options, Problem};
//!
//! let coins = Entry::named("coins")?;
//! let answer = coins.at(&[1, 5, 233, 7]).solve(&Options::default())?;
//! assert_eq!(answer.best_moves, ["left"]);
//! assert_eq!(answer.margin.map(|margin| margin.count), Some(222));
//! # Ok::<(), turnwise::Error>(())
//! ```

mod about;
mod arguments;
mod batch;
mod boards;
mod cases;
mod entry;
mod formulas;
mod heaps;
mod inquiry;
mod lessons;
mod ordered;
mod output;
mod position;
mod problem;
mod ranges;
mod rule_files;
mod rule_text;
mod sequence;
mod solution;
mod supplied;
mod sweep;

pub use about::About;
pub(crate) use arguments::separate_inputs;
pub use batch::Batch;
pub(crate) use cases::Case;
pub use entry::Entry;
#[cfg(any(feature = "cli", feature = "playground"))]
pub(crate) use inquiry::Inquiry;
pub use position::Position;
pub(crate) use problem::LendsSolver;
pub use problem::{Custom, Problem};
pub(crate) use ranges::range;
pub(crate) use rule_files::read_value;
pub use sequence::{Detail, Sequence};
pub use solution::CodePlan;
pub use supplied::Supplied;

pub use crate::code::Language;
pub use crate::grid::{Grid, GridPattern};
pub use crate::pattern::{Claim, Formula, Guess, Miss};
pub use crate::solver::{Method, Options};

use crate::show::Show;
use crate::solve::Goal;
use crate::solver::GameInfo;
use crate::{Result, Solver};

/// A solver for a game that has no shortcut, or whose user wants none.
fn searched<'g, G>(game: G, options: &Options, info: GameInfo) -> Result<Solver<'g>>
where
    G: Show<Position: Send> + Send + 'g,
{
    Ok(Solver::over(options.search::<G, G>(game, Goal::Result)?, Goal::Result, options, info))
}
