//! The verbs: plain functions of a [`Solver`](crate::Solver), which never know which game it is.
//!
//! Each result serialises to the command's JSON, and displays as its text. Each verb can fail as
//! any question to a solver can.

mod answer;
pub mod explain;
mod field;
mod line;
mod play;
mod players;
mod positions;
pub mod report;
mod review;
mod solver;

pub use answer::{Answer, solve};
pub use answer::{Opening, Wanted, answer};
pub use explain::{Explanation, explain};
pub use field::{Field, FieldValue};
pub use line::Line;
pub use play::Match;
pub use players::{Event, Seat, Session};
pub use positions::{PositionRow, PositionTable, each_position, positions};
pub use review::{Mistake, Review, ReviewedMove, review};
pub use solver::{AnyMove, AnyPosition, GameInfo, Method, MoveList, Options, RowInfo, Solver};

fn is_false(flag: &bool) -> bool {
    !flag
}
