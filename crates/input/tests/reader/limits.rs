//! Inputs whose size alone could make the reader slow or large.
//!
//! Each is long enough that work growing with the square of its length would never end.

use std::ops::ControlFlow;

use turnwise_input::read_lists;

use super::*;

const MANY: usize = 300_000;

fn naming(name: &str) -> Format {
    format(|format| format.names = vec![name.into()])
}

#[test]
fn vast_code_is_refused() {
    let cases = [
        ("[".repeat(MANY), "code"),
        (format!("{}1, 5{}", "(".repeat(1000), ")".repeat(1000)), "code"),
        (format!("[1, 5]{}", " + a".repeat(MANY)), "code"),
        (format!("[1, 5]{}", ".copy()".repeat(100_000)), "code"),
        (format!("[[1, 5]{}]", ",".repeat(MANY)), "code"),
        (format!("[1, 5]\n{} 7", "\\\"".repeat(MANY)), "follows"),
        (format!("[1, 5]\n{} 7", "#A".repeat(MANY)), "follows"),
        (format!("[1, 5]\n{}", "word ".repeat(MANY)), "1 MiB"),
        (format!("{}1", "1+".repeat(MANY)), "not a plain number"),
    ];
    for (input, cause) in &cases {
        check([(&**input, Refused(&[cause]))]);
    }
}

#[test]
fn a_wide_table_is_read() {
    let table = format!("value{}\n{}", ",x".repeat(20_000), "7,a\n".repeat(500));
    assert_eq!(reading(table, &Format::default()).unwrap().values, [7; 500]);
}

#[test]
fn names_are_limited() {
    let error = reading("a = 1\n".repeat(MANY), &naming("a")).unwrap_err();
    assert!(error.to_string().contains("1000 names"), "{error}");
    let quotes = format!("{} a = 1", "\\\"".repeat(MANY));
    assert_eq!(reading(quotes, &naming("a")).unwrap().named, [("a".into(), "1".into())]);
}

#[test]
fn long_work_can_be_stopped() {
    let stopping_at = |unit| {
        Budget::default().with_watcher(move |progress| match progress.unit == unit {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        })
    };
    let list = format!("[{}]", "1, ".repeat(MANY));
    let named = read(format!("a = {list}").as_bytes(), &naming("a"), &stopping_at("words"));
    assert_eq!(named.unwrap_err().kind(), ErrorKind::Cancelled);
    let lists = read_lists(&format!("[{list}]"), &stopping_at("words"));
    assert_eq!(lists.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn copies_of_the_text_count_as_memory() {
    let row = format!("coin,value\na,1\nb,5{}\n", ",".repeat(MANY));
    let named = format!("a = [{}]", "1，".repeat(MANY));
    for (input, format) in [(row, Format::default()), (named, naming("a"))] {
        assert!(reading(&input, &format).is_ok());
        let error = read(input.as_bytes(), &format, &Budget::default().with_memory(3 << 20));
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Memory);
    }
}
