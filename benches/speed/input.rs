//! The reader on text in memory, beside splitting and parsing with the standard library.

use std::fmt::Write;

use divan::{Bencher, counter::ItemsCount};
use turnwise::Budget;
use turnwise::input::{Format, read};

const COUNT: usize = 2_000_000;

/// `COUNT` random values, each written by `cell`, below a first line.
fn text(first_line: &str, cell: impl Fn(&mut String, i64) -> std::fmt::Result) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = first_line.to_string();
    (0..COUNT).try_for_each(|_| cell(&mut text, random.i64(0..10_000_000))).unwrap();
    text
}

fn lines() -> String {
    text("", |text, value| writeln!(text, "{value}"))
}

fn bench_reader(bencher: Bencher, text: &str) {
    let (format, budget) = (Format::default(), Budget::default());
    bencher
        .counter(ItemsCount::new(COUNT))
        .bench(|| read(text.as_bytes(), &format, &budget).unwrap());
}

#[divan::bench_group(sample_count = 7, sample_size = 1)]
mod one_position {
    use super::*;

    #[divan::bench]
    fn split_and_parse(bencher: Bencher) {
        let text = lines();
        let parse = |word: &str| word.parse::<i64>().unwrap();
        bencher
            .counter(ItemsCount::new(COUNT))
            .bench(|| Vec::from_iter(text.split_ascii_whitespace().map(parse)));
    }

    #[divan::bench]
    fn plain_lines(bencher: Bencher) {
        bench_reader(bencher, &lines());
    }

    #[divan::bench]
    fn commas(bencher: Bencher) {
        bench_reader(bencher, &text("", |text, value| write!(text, "{value},")));
    }

    #[divan::bench]
    fn heading_and_windows_lines(bencher: Bencher) {
        bench_reader(bencher, &text("value\r\n", |text, value| write!(text, "{value}\r\n")));
    }

    #[divan::bench]
    fn money(bencher: Bencher) {
        bench_reader(
            bencher,
            &text("", |text, value| writeln!(text, "${}.{:02}", value / 100, value % 100)),
        );
    }

    #[divan::bench]
    fn labelled_table(bencher: Bencher) {
        bench_reader(bencher, &text("coin,value\n", |text, value| writeln!(text, "penny,{value}")));
    }
}

/// A million short rows through the command line, from a file to no output.
#[cfg(feature = "cli")]
#[divan::bench(args = ["1 5 233 7", "[1,5,233,7]"], sample_count = 3, sample_size = 1)]
fn batch(bencher: Bencher, row: &str) {
    use std::process::{Command, Stdio};

    const ROWS: usize = 1_000_000;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{row}\n").repeat(ROWS)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwise"));
    command
        .args(["solve", "coins", "--batch", "--json", "--file"])
        .arg(file.path())
        .stdout(Stdio::null());
    bencher
        .counter(ItemsCount::new(ROWS))
        .bench_local(|| assert!(command.status().unwrap().success()));
}
