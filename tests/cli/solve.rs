//! `solve`, `table` and `review`, and what all verbs share.

use std::process::{Command, Stdio};

use insta::assert_snapshot;
use serde_json::json;

use crate::{TURNWISE, run, run_with};

fn transcript(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("$ {line}\n{}\n", run(line).out)).collect()
}

#[test]
fn answers_in_words() {
    assert_snapshot!(transcript(&[
        "solve coins 1 5 233 7 --line",
        "solve coins 1 5 2",
        "solve coins 5 10 3 2 4",
        "solve coins $0.50 -$1 $2.25 $3",
        "solve coins []",
        "solve predict-the-winner 1 1",
        "solve divisor 3",
        "solve divisor 36",
        "solve pizza 2 1 0 10 14 2 0 6 29 1 1 1 1 1",
        "solve termites 1 2 0 3 7 4 0 9 --line",
        "solve nim 3 4 5",
        "solve chomp rows=4 columns=7",
    ]));
}

#[test]
fn tables_and_reviews_in_words() {
    assert_snapshot!(transcript(&[
        "table coins 1 5 2",
        "table pizza 1.5 2 --csv",
        "table coins 7 --json",
        "table nim 1 2",
        "table kayles 3",
        "review coins 1 5 233 7 --moves right,right",
        "review coins 1 5 233 7 --moves left,right,right,left",
    ]));
}

#[test]
fn a_streamed_row_gets_the_same_answer() {
    for flags in ["", " --json", " --answer score", " --ties second"] {
        let streamed = run_with(&format!("solve coins{flags}"), &[], "€1.5 €4 €-2\n€7\n");
        assert_eq!(streamed.out, run(&format!("solve coins €1.5 €4 €-2 €7{flags}")).out);
        assert_eq!(streamed.status, 0);
    }
}

#[test]
fn negative_numbers_are_not_options() {
    assert_eq!(run("solve coins [-1, -3] --json").json()["scores"], json!([-1, -3]));
    assert_eq!(run("solve coins --json -1,-3").json()["scores"], json!([-1, -3]));
}

#[test]
fn a_name_in_the_text_chooses_its_input() {
    let wanted = run("solve chomp rows=4 columns=7 --json").out;
    let padded = format!("rows = 4 {} columns = 7", " ".repeat(100_000));
    for text in [
        "columns=7 rows=4",
        "Example 1:\nInput: columns = 7, rows = 4\nOutput: 1",
        r#"{"columns": 7, "rows": 4}"#,
        &padded,
    ] {
        assert_eq!(run_with("solve chomp --json", &[], text).out, wanted);
        assert_eq!(run_with("solve chomp --json", &[text], "").out, wanted);
    }
    assert_eq!(
        run_with("solve chomp rows=4 --batch --json", &[], "columns=7\n7").out,
        wanted.repeat(2)
    );
    assert!(
        run_with("solve twenty-one --file -", &[], "most = 5").out.ends_with("Read most = 5\n")
    );
    let graph =
        run_with("solve cat-and-mouse --file - --json", &[], "graph = [[1,3],[0],[3],[0,2]]");
    assert_eq!(graph.json()["winner"], "first");
    run_with("solve chomp", &[], "4 columns=7").refuses(2, "`4` has no name");
    let misspelt = run_with("solve chomp", &[], "columns=7 rwos=4");
    assert!(misspelt.err.contains("took `rwos` as `rows`"));
    assert!(misspelt.out.ends_with("Read rows = 4; columns = 7\n"));
    run_with("solve chomp", &[], "rows=4 columns=5+2").refuses(2, "5+2");
}

#[test]
fn a_bad_position_keeps_a_batch_in_step() {
    let batch = run_with("solve termites --batch --answer margin", &[], "0 5\n1 x\n1 2\n0 1 2\n");
    assert_eq!((batch.status, &*batch.out), (2, "5\nerror\nerror\n-1\n"));
    assert!(batch.err.contains("line 2") && batch.err.contains("line 3"), "{}", batch.err);
}

#[test]
fn refusals_name_the_cause() {
    run("solve coinz 1").refuses(2, "did you mean `coins`");
    run("slove coins 1").refuses(2, "solve");
    run("solve coins --file absent.txt").refuses(2, "absent.txt");
    run("solve coins 1 --file row.txt").refuses(2, "not both");
    run("solve coins 1 2 --misere").refuses(2, "won on score");
    run("solve divisor 2 --answer margin").refuses(2, "--answer winner");
    run("solve termites 0 -1").refuses(2, "negative");
    run("solve coins 1 --max-memory lots").refuses(2, "256MiB");
    run_with("review divisor 6 --moves", &["take 4"], "").refuses(2, "take 1, take 2, take 3");
    run("review coins 1 --moves left,left").refuses(2, "turn 2");
    let long = "1 7 ".repeat(200_000);
    run_with("solve coins --method top-down", &[], &long).refuses(3, "--max-memory");
    run_with("solve coins --method bottom-up --timeout 0.05", &[], &long).refuses(3, "--timeout");
    let sorted: String = (0..100_000).map(|slice| format!("{slice} ")).collect();
    run_with("solve pizza --timeout 0.05", &[], &sorted).refuses(3, "--timeout");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(TURNWISE);
    command.args(["table", "nim", "--to", "100000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
}

#[test]
fn every_verb_has_help_with_an_example_and_is_completed() {
    let script = run("completions bash").out;
    for verb in ["solve", "table", "pattern", "explain", "review", "play", "check", "games"] {
        assert!(run(&format!("{verb} --help")).out.contains(&format!("\n  turnwise {verb}")));
        assert!(script.contains(&format!("turnwise,{verb})")), "{verb}");
    }
}
