//! A small imperative program, and six ways to write it down. It knows nothing of games.
//!
//! `tree` is the program's form. `sketch` reads a short notation for it, in which the `library` of
//! helpers is written once for every language. `tidy` passes each function what it reads, and drops
//! what nothing does. The `printer` then follows one of the `languages`: a table of spellings.

mod languages;
mod library;
mod printer;
pub mod sketch;
mod tidy;
pub mod tree;

pub use languages::Language;
pub use library::{apply, is_library_name};
pub use printer::print;
pub use tidy::tidy;
