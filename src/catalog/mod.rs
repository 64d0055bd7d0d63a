//! The front door: a name and a position become a game, solved by the fastest exact method.
//!
//! The command line and the Python package are thin layers over this module.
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
mod boards;
mod custom;
mod entry;
mod heaps;
mod options;
mod position;
mod problem;
mod rule_files;
mod sequence;

pub use about::About;
pub use custom::Custom;
pub use entry::Entry;
pub use options::{Method, Options};
pub use position::Position;
pub use problem::Problem;
pub(crate) use problem::{Open, Study, Task};
pub(crate) use rule_files::read_value;
pub use sequence::{Detail, Sequence};
