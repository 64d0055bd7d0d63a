//! Heap games through the front door, against brute force and published results.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod patterns;
mod sums;

use proptest::prelude::*;
use turnwise::Result;
use turnwise::catalog::{Detail, Entry, Method, Options, Sequence};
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

/// The nim-values, or 0 and 1 for losses and wins.
fn values(game: &str, last: u64, detail: Detail, options: &Options) -> Vec<u64> {
    match Entry::named(game).unwrap().unset().values(last, detail, options).unwrap() {
        Sequence::Values(values) => values,
        Sequence::Wins(wins) => wins.into_iter().map(u64::from).collect(),
        other => panic!("{other:?}"),
    }
}

/// The games in which a period can be proved.
fn finite_rules() -> impl Strategy<Value = String> {
    prop_oneof!["octal:[04]\\.[0-7]{1,4}", "octal:0\\.[0-3]{1,6}", "subtract:[1-9](,1?[1-9]){0,3}"]
}

fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![finite_rules(), "divisor|nim|squares|primes|grundy"]
}
