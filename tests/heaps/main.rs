//! Heap games through the catalog. Their shortcuts are tested in `crates/classics`.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod methods;

use turnwise::Result;
use turnwise::catalog::{Detail, Entry, Method, Options};
use turnwise::heaps::Pattern;

fn options(method: Method, misere: bool) -> Options {
    let mut options = Options::default();
    (options.method, options.misere) = (method, misere);
    options
}

fn pattern_with(game: &str, last: Option<u64>, options: &Options) -> Result<Pattern> {
    Entry::named(game)?.unset().pattern(last, Detail::NimValues, options)
}

fn pattern(game: &str, last: Option<u64>) -> Pattern {
    pattern_with(game, last, &Options::default()).unwrap()
}
