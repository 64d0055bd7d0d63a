//! `check`, on small programs in awk and sh.
#![cfg(unix)]

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{Run, TURNWISE, run, run_with};

const GREEDY: &str =
    "{ j = NF; for (i = s = 1; i <= j; s = -s) m += s * ($i < $j ? $(j--) : $(i++)); print m }";

fn check(line: &str, awk: &str) -> Run {
    run_with(&format!("check {line} -- awk"), &[awk], "")
}

fn found(run: &Run) -> Value {
    assert_eq!(run.status, 1, "{}{}", run.out, run.err);
    run.json()["counterexample"].take()
}

#[test]
fn greed_is_caught_at_four_coins() {
    assert_snapshot!(check("coins --answer margin", GREEDY).out);
}

#[test]
fn a_right_program_passes() {
    let ourselves = [TURNWISE, "solve", "termites", "--counted", "--answer", "score"];
    let passed =
        run_with("check termites --answer score --counted --tries 60 --json --", &ourselves, "");
    assert_eq!((passed.status, &passed.json()["counterexample"]), (0, &json!(null)));
    assert!(passed.json()["tried"].as_u64().unwrap() > 10);
}

#[test]
fn bounds_and_ties_apply() {
    let always = "{ print \"Alice\" }";
    assert_eq!(check("coins --answer winner --even --ties first --tries 80", always).status, 0);
    let odd =
        check("predict-the-winner --answer winner --values 1..9 --length 2..5 --json", always);
    assert_eq!(found(&odd)["position"], json!([1, 3, 1]));
}

#[test]
fn each_input_of_a_rule_file_is_a_line() {
    let wrong_at_seven = "NR == 2 { print ($1 != 7) }";
    let chomp = check("chomp rows=2 columns=3..9 --answer winner --json", wrong_at_seven);
    assert_eq!(found(&chomp)["position"], json!([2, 7]));
    assert_eq!(found(&chomp)["input"], "2\n7\n");
}

#[test]
fn a_crash_a_hang_and_nonsense_are_counterexamples() {
    for (script, failure) in [
        ("echo 0; exit 3", "crashed"),
        ("sleep 600; echo 0", "no answer within"),
        ("echo maybe", "no readable answer"),
        ("yes", "printed more than 64 KiB"),
    ] {
        let failed =
            run_with("check coins --answer margin --timeout 1 --json -- sh -c", &[script], "");
        assert!(found(&failed)["failure"].as_str().unwrap().contains(failure), "{script}");
        assert_eq!(found(&failed)["position"], json!([0]));
    }
    run("check coins --answer margin -- ./absent").refuses(2, "./absent");
}

#[test]
fn a_program_may_open_its_output_again() {
    let script = "echo >/dev/stdout 0; echo >/dev/stdout";
    let run =
        run_with("check coins --answer margin --values 0..0 --tries 2 -- sh -c", &[script], "");
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn a_crash_is_told_before_the_answer_and_without_the_moves() {
    let crash = "echo first >&2; echo second >/dev/stderr; exit 1";
    let run = run_with("check divisor --answer wins --values 400..400 -- sh -c", &[crash], "");
    let wanted =
        "400\nOn standard error it said:\n  first\n  second\nThe right answer is true.\nThis is";
    assert!(run.out.contains(wanted), "{}", run.out);
}
