//! The verbs: plain functions of a [`Solver`](crate::Solver), which never know which game it is.
//!
//! Each result serialises to the command's JSON, and displays as its text. Each verb can fail as
//! any question to a solver can.
//!
//! ```
//! use turnwise::{Options, analysis, catalog::Entry};
//!
//! let solver = Entry::named("kayles")?.at(&[11]).solver(&Options::default())?;
//! assert_eq!(analysis::solve(&solver)?.nim_value, Some(6));
//! assert!(analysis::review(&solver, &["take 1"])?.first_mistake.is_some());
//! # Ok::<(), turnwise::Error>(())
//! ```

mod answer;
pub(crate) mod explain;
mod field;
mod line;
mod play;
mod players;
mod positions;
mod review;

pub use answer::{Answer, solve};
pub(crate) use answer::{Opening, Wanted, answer};
pub use explain::{Explanation, explain};
pub use field::{Field, FieldValue};
pub use line::Line;
pub(crate) use play::Match;
pub(crate) use players::{Event, Seat, Session};
pub use positions::{PositionRow, PositionTable, each_position, positions};
pub use review::{Mistake, Review, ReviewedMove, review};

fn is_false(flag: &bool) -> bool {
    !flag
}
