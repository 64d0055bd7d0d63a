//! Signals, child processes and output files, as a shell meets them.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output};

use crate::TURNWISE;

/// Runs a script in a folder of its own, in which `$0` is the command.
fn bash(script: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    Command::new("bash").args(["-c", script, TURNWISE]).current_dir(&folder).output().unwrap()
}

fn prints(script: &str, wanted: &str) {
    let Output { stdout, stderr, .. } = bash(script);
    let [out, err] = [&stdout, &stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert_eq!(out.trim(), wanted, "{script}\n{err}");
}

const CHECK: &str = r#""$0" check coins --answer margin --values 0..0 --tries 1"#;

#[test]
fn a_signal_stops_the_program_and_then_takes_its_course() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // Whoever runs the tests may be ignoring the signal. The program keeps the test's own pipe,
        // so this returns only once the program is gone.
        let heeding = format!(r#"perl -e '$SIG{{{name}}} = "DEFAULT"; exec @ARGV'"#);
        let program = format!("sh -c 'kill -{name} $PPID; sleep 30; echo left >&3' 3>&1");
        let run = bash(&format!("exec {heeding} {CHECK} -- {program}"));
        assert_eq!((run.status.signal(), &run.stdout[..]), (Some(number), &b""[..]));
    }
}

#[test]
fn ignored_signals_do_no_harm() {
    for name in ["HUP", "CHLD"] {
        let script =
            format!("trap '' {name}; exec {CHECK} -- sh -c 'kill -{name} $PPID; sleep .1; echo 0'");
        assert_eq!(bash(&script).status.code(), Some(0), "{name}");
    }
}

#[test]
fn a_stray_process_and_a_pause_are_not_held_against_the_program() {
    prints(&format!("{CHECK} -- bash -c 'set -m; sleep 5 & echo 0' >/dev/null; echo $?"), "0");
    let pause = "kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; sleep .1; echo 0";
    prints(&format!("{CHECK} --timeout 1 -- sh -c '{pause}' >/dev/null; echo $?"), "0");
}

#[test]
fn the_status_tells_of_a_closed_or_full_output() {
    prints(&format!("{CHECK} -- sh -c 'sleep .1; echo 5' | true; echo ${{PIPESTATUS[0]}}"), "1");
    if Path::new("/dev/full").exists() {
        prints(r#""$0" --help >/dev/full; echo $?"#, "2");
    }
}

#[test]
fn an_output_file_is_written_through_or_refused() {
    let plot = r#""$0" pattern kayles --svg"#;
    prints(
        &format!("echo old >log; {plot} /dev/stdout >>log; head -1 log; grep -c '<svg' log"),
        "old\n1",
    );
    prints(
        &format!("ln -s new link; {plot} link >/dev/null; test -L link && head -c 4 new"),
        "<svg",
    );
    prints(&format!("touch one; ln one two; {plot} one >/dev/null; head -c 4 two"), "<svg");
    prints(
        &format!("echo old >kept; chmod a-w kept; {plot} kept >/dev/null; echo $?; cat kept"),
        "2\nold",
    );
    prints(&format!("{plot} -1.svg >/dev/null; ls"), "-1.svg");
}

#[test]
fn an_input_is_never_replaced() {
    let files = "printf 'state n\nmove t if n > 0 -> n = 0' >1.in; echo 1 5 >row; ln -s row link";
    for command in [
        "code 1.in --lang go --out ./1.in",
        "pattern 1.in --to 9 --svg 1.in",
        "table 1.in n=0..9 --svg 1.in",
        "generate 1.in --answer wins --out .",
        "explain coins --file row --html link",
        "explain coins --html row <row",
    ] {
        let script = format!(
            r#"{files}; old=$(cat 1.in row); "$0" {command} --force 2>&1 | grep -c 'is an input'
               test "$old" = "$(cat 1.in row)" && echo kept"#
        );
        prints(&script, "1\nkept");
    }
}

#[test]
fn another_file_is_replaced_only_as_turnwise_left_it_or_by_force() {
    for command in [
        "code coins --lang python --out",
        "code coins --lang go --out",
        "explain coins 1 5 --html",
        "pattern kayles --svg",
        "table wythoff a=0..3 b=0..3 --svg",
    ] {
        let script = format!(
            r#"write() {{ "$0" {command} out "$@" >/dev/null; echo $? $(grep -c '^mine' out); }}
               echo mine >out; write; write --force; write
               (echo mine; cat out) >edited; mv edited out; write"#
        );
        prints(&script, "2 1\n0 0\n0 0\n2 1");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn what_leaves_the_process_group_is_stopped_and_an_older_child_is_not() {
    // Whatever survives keeps the test's own pipe, and writes to it.
    let stray = "set -m; (sleep 30; echo left >&3) & echo 0";
    let older = "exec 4> >(cat; echo older);";
    prints(&format!("{older} exec {CHECK} -- bash -c '{stray}' 3>&1 >/dev/null"), "older");
}

#[test]
fn a_name_cannot_spoil_a_plot() {
    let game = "'a\u{ffff}<.game'";
    let rules = "state n\nmove t if n > 0 -> n = 0";
    let run = bash(&format!(
        r#"echo '{rules}' >{game}; "$0" pattern {game} --to 9 --svg out >/dev/null; cat out"#
    ));
    assert!(String::from_utf8(run.stdout).unwrap().contains("of a\u{fffd}&lt;.game"));
}
