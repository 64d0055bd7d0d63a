//! A rule file's texts and lists in arguments and in batches.

use crate::{Run, run, run_with};

fn solve(inputs: &str, items: &str, arguments: &[&str], input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.game");
    let file = format!("{inputs}\nstate over = 0\nmove none if false ->\nprint {items}");
    std::fs::write(&path, file).unwrap();
    run_with("solve", &[&[path.to_str().unwrap()], arguments].concat(), input)
}

#[test]
fn an_argument_may_hold_any_allowed_character() {
    for text in ["a=b", "[[", "a,", "\"a\"", "[1]", "a b"] {
        let run = solve("input s[] in ' '..='~', k", "s, k", &[&format!("s={text}"), "3"], "");
        assert_eq!(run.out, format!("{text} 3\n"), "{}", run.err);
    }
    assert_eq!(solve("input s[] in \"a=b\"", "s", &["a=b"], "").out, "a=b\n");
}

#[test]
fn a_judges_name_needs_no_spaces_but_a_misspelt_name_is_refused() {
    assert_eq!(run("solve stone-game-3 stoneValue=[1,2,3,6] --answer margin").out, "0\n");
    assert_eq!(run("solve stone-game-3 stoneValue=[1, 2] --answer margin").out, "3\n");
    run("solve stone-game-3 valeus=[1,2]").refuses(2, "did you mean `values`");
}

#[test]
fn a_named_value_that_is_no_number_does_not_leave_the_default() {
    for input in [r#"{"xs": [1, 2], "k": null}"#, "xs = [1, 2], k = many"] {
        solve("input xs[], k = 3", "k", &[], input).refuses(2, "k");
    }
}

#[test]
fn a_position_of_a_batch_ends_its_line() {
    let run = solve("input s[] in \"ab\"", "s", &["--batch"], "ab ba\nbb\n");
    assert_eq!((run.status, &*run.out), (2, "error\nbb\n"));
    assert!(run.err.contains("line 1: `ba` is left over"), "{}", run.err);
    let run = solve("input a, b", "a + b", &["--batch"], "1 2 3\n4\n5\n");
    assert_eq!((run.status, &*run.out), (2, "error\n9\n"));
    assert_eq!(solve("input n", "n", &["--cases"], "3\n4 5 6\n").out, "4\n5\n6\n");
}

#[test]
fn the_numbers_of_a_position_may_have_a_line_each() {
    let run = run_with("solve wythoff --batch --answer wins", &[], "1\n2\n2 2\n3\n");
    assert_eq!((run.status, &*run.out), (2, "false\ntrue\nerror\n"));
    assert!(run.err.contains("line 4: the input ends after 1 of its 2"), "{}", run.err);
}
