//! How a batch is divided into positions.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const SCORES: [&str; 4] = ["solve", "coins", "--answer", "score"];

/// The first player's scores with spaces between, the messages, and the exit status.
fn run(options: &str, input: &str) -> (String, String, i32) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_turnwise"));
    let output = command.args(SCORES).args(options.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let scores = text(output.stdout);
    let scores: Vec<&str> = scores.lines().filter(|line| line.parse::<f64>().is_ok()).collect();
    (scores.join(" "), text(output.stderr), output.status.code().unwrap())
}

#[test]
fn each_position_is_answered_in_order() {
    for (options, input, scores) in [
        ("--batch", "[1,5,2]\n\n# two more\n1 5 233 7\r\n4,4\rnums = [1.5]\n[]", "3 234 4 1.5 0"),
        ("--batch --counted", "3 1 5 2\n4\n1 5\n\n233 7 # so\n2 4 4\n0\n", "3 234 4"),
        ("--batch --counted", "3\n[1, 5, 2]\n2\n1,5;2,5", "3 2.5"),
        ("--batch --counted", "3\n[1,2,3];\n3\n1,2,3 # a; b", "4 4"),
        ("--batch --counted", "3\n[1,5,2]# a b", "3"),
        ("--cases", "2\n1 5 2\n7", "3 7"),
        ("--cases --counted", "3\n4\n1 2 3 4\n0\n\n2\n7 9\n", "6 0 9"),
    ] {
        assert_eq!(run(options, input), (scores.into(), String::new(), 0), "{input:?}");
    }
}

#[test]
fn a_bad_position_does_not_stop_the_others() {
    for (options, input, scores, status, message) in [
        ("--batch", "1 5 2\n1 x\n4 4\n", "3 4", 2, "line 2: `x`"),
        ("--batch", "1\n1,500 2\nOutput: 5\n4", "1 4", 2, "line 3"),
        ("--batch --counted", "3\n1\nx 2\n1 7", "7", 2, "line 3: `x`"),
        ("--batch --counted", "2 1 5 9\n1 7\n", "7", 2, "line 1: the length header 2"),
        ("--batch --counted", "1 7\n3\n1 5", "7", 2, "line 2: the length header 3"),
        ("--batch --counted", "2\n4\n1 2 3 4\n2\n7 9\n", "9", 2, "--cases"),
        ("--batch --counted", "2\n1\n5\n1\n7\n", "5 7", 0, "--cases"),
        ("--batch --counted", "1 7\n0\n1 8", "7", 0, "line 3: left out"),
        ("--batch --counted", "2 $1,000 $2,000", "2000", 0, "grouping thousands"),
        ("--batch", "2\n1 5\n7 3", "2 5 7", 0, "--cases"),
        ("--cases", "3\n1 5\n7 3", "5 7", 2, "opens with 3, but holds 2"),
        ("--cases", "1 5\n7 3", "", 2, "number of positions"),
        ("--batch", "\n", "", 2, "no numbers"),
    ] {
        let got = run(options, input);
        assert!(
            got.0 == scores && got.2 == status && got.1.contains(message),
            "{input:?}: {got:?}"
        );
    }
}

#[test]
fn a_long_batch_stays_in_step() {
    let long_row = "1 ".repeat(100_000);
    let rows: String = (1..=30_000).map(|value| format!("2\r\n0 {value}\r\n")).collect();
    let (scores, messages, _) = run("--batch --counted", &format!("{rows}100000\n{long_row}\n1 x"));
    assert!(
        scores
            .split(' ')
            .map(|score| score.parse::<u32>().unwrap())
            .eq((1..=30_000).chain([50_000]))
    );
    assert!(messages.contains("line 60003"), "{messages}");
}

#[test]
fn a_slow_pipe_gets_each_answer_at_once() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnwise"));
    let mut child = command
        .args(SCORES)
        .arg("--batch")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| send.send(line.unwrap()))
    });
    for (position, score) in [("9\n", "9"), ("1 5 2\r", "3"), ("\n4 4\n", "4")] {
        input.write_all(position.as_bytes()).unwrap();
        assert_eq!(answers.recv_timeout(std::time::Duration::from_secs(60)).unwrap(), score);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
