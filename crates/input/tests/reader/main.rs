//! The reader: every input gives the clean result, or a message with the cause, the line and the cure.

mod chunks;
mod limits;
mod lists;
mod locales;
mod properties;
mod rows;
mod tables;

use proptest::test_runner::{Config, RngSeed};
use turnwise_core::{Budget, ErrorKind, Result};
use turnwise_input::{Format, Reading, read};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(477), failure_persistence: None, ..Config::default() }
}

fn format(change: impl FnOnce(&mut Format)) -> Format {
    let mut format = Format::default();
    change(&mut format);
    format
}

fn reading(input: impl AsRef<[u8]>, format: &Format) -> Result<Reading> {
    read(input.as_ref(), format, &Budget::default())
}

/// The values as they would be shown, with spaces between.
fn shown(reading: &Reading) -> String {
    let amounts: Vec<String> =
        reading.values.iter().map(|&value| reading.unit.of(value).to_string()).collect();
    amounts.join(" ")
}

/// What some input should come to.
#[derive(Clone, Copy, Debug)]
enum Expect<'a> {
    /// These values, and no note.
    Clean(&'a str),
    /// These values, and a note that says this.
    Noted(&'a str, &'a str),
    /// A refusal that says all of this.
    Refused(&'a [&'a str]),
}

use Expect::{Clean, Noted, Refused};

const ROW: &str = "1 5 233 7";

/// Checks every case before failing, so that one run shows all that are wrong.
#[track_caller]
fn check_with<'a>(format: &Format, cases: impl IntoIterator<Item = (&'a str, Expect<'a>)>) {
    let mut faults = String::new();
    for (input, expect) in cases {
        let got = reading(input, format);
        let is_right = match (&got, expect) {
            (Ok(got), Clean(values)) => shown(got) == values && got.notes.is_empty(),
            (Ok(got), Noted(values, note)) => {
                shown(got) == values && got.notes.concat().contains(note)
            }
            (Err(error), Refused(parts)) => {
                error.kind() == ErrorKind::Input
                    && parts.iter().all(|part| error.to_string().contains(part))
            }
            _ => false,
        };
        if !is_right {
            let got = got.map(|got| (shown(&got), got.notes));
            faults += &format!("{input:.200?}\n  expected {expect:?}\n  got {got:.300?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[track_caller]
fn check<'a>(cases: impl IntoIterator<Item = (&'a str, Expect<'a>)>) {
    check_with(&Format::default(), cases);
}

#[track_caller]
fn check_all<'a>(expect: Expect<'a>, inputs: &[&'a str]) {
    check(inputs.iter().map(|&input| (input, expect)));
}
