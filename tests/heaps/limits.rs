//! Bad heaps, and work that is out of reach.

use std::ops::ControlFlow;
use std::time::Duration;

use turnwise::catalog::{Detail, Entry, Method, Options, Problem};
use turnwise::{Budget, Error, ErrorKind};

use crate::{options, pattern, pattern_with};

fn within(budget: Budget) -> Options {
    let mut options = Options::default();
    options.budget = budget;
    options
}

fn refusal(game: &str, heap: i64, options: &Options) -> Error {
    Entry::named(game).unwrap().at(&[heap]).solve(options).unwrap_err()
}

#[test]
fn a_negative_heap_is_named() {
    assert!(refusal("nim", -4, &Options::default()).to_string().contains("-4"));
}

#[test]
fn a_heap_out_of_reach_is_told_what_is_feasible() {
    let error = refusal("grundy", i64::MAX, &Options::default());
    assert!(error.kind().is_limit() && error.to_string().contains("feasible"), "{error}");
    let short = within(Budget::default().with_timeout(Duration::from_millis(100)));
    let error = refusal("officers", i64::MAX, &short);
    assert!(error.kind().is_limit() && error.to_string().contains("heaps up to"), "{error}");
}

#[test]
fn endless_lines_and_searches_are_refused_before_they_start() {
    let mut with_line = Options::default();
    with_line.line = true;
    assert_eq!(refusal("kayles", i64::MAX, &with_line).kind(), ErrorKind::Limit);
    assert_eq!(refusal("kayles", i64::MAX, &options(Method::Auto, true)).kind(), ErrorKind::Memory);
    let error = pattern_with("divisor", Some(1 << 60), &Options::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Memory);
}

#[test]
fn an_open_ended_pattern_stops_at_a_limit_and_keeps_what_it_has() {
    let short = within(Budget::default().with_timeout(Duration::from_millis(100)));
    let stopped = pattern_with("octal:0.007", None, &short).unwrap();
    assert!(stopped.checked_to < 1 << 20);
    assert_eq!(stopped, pattern("octal:0.007", Some(stopped.checked_to)));
}

#[test]
fn every_engine_can_be_cancelled() {
    for (game, detail) in [
        ("grundy", Detail::NimValues),
        ("divisor", Detail::NimValues),
        ("primes", Detail::NimValues),
        ("squares", Detail::Wins),
    ] {
        let watcher = |progress: turnwise::Progress| match progress.done {
            ..2000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let options = within(Budget::default().with_watcher(watcher));
        let error =
            Entry::named(game).unwrap().unset().pattern(None, detail, &options).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Cancelled, "{game}");
    }
}
