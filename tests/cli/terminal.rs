//! What happens only on a terminal, through a pseudo-terminal.

use std::process::Command;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::TURNWISE;

fn on_terminal(line: &str, no_color: &str) -> PtySession {
    let mut command = Command::new(TURNWISE);
    command.args(line.split(' ')).env("TERM", "xterm").env("NO_COLOR", no_color);
    spawn_command(command, Some(60_000)).unwrap()
}

#[test]
fn a_person_edits_a_line_asks_for_a_hint_and_wins() {
    let mut game = on_terminal("play coins 1 5 233 7", "");
    let (left_arrow, up_arrow) = ("\x1b[D", "\x1b[A");
    for (keys, reply) in [
        ("hint", "Try left. With perfect play you win by 222."),
        ("right", "The second player plays right, for 233."),
        ("undo", "Took back 2 moves."),
        (&format!("let{left_arrow}f"), "The first player plays left, for 1."),
        (up_arrow, "The first player wins, 234 to 12."),
    ] {
        game.exp_string("first> ").unwrap();
        game.send_line(keys).unwrap();
        game.exp_string(reply).unwrap();
    }
    game.exp_eof().unwrap();
}

#[test]
fn quit_and_ctrl_d_end_it_cleanly() {
    for keys in ["quit\n", "\x04"] {
        let mut game = on_terminal("play divisor 12", "");
        game.exp_string("first> ").unwrap();
        game.send(keys).and_then(|_| game.flush()).unwrap();
        game.exp_string("The game was left unfinished.").unwrap();
        game.exp_eof().unwrap();
        assert!(matches!(game.process().wait().unwrap(), WaitStatus::Exited(_, 0)));
    }
}

#[test]
fn json_stays_whole_on_a_dumb_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "TERM=dumb \"$0\" play divisor 2 --json >out", TURNWISE])
        .current_dir(&folder);
    let mut game = spawn_command(shell, Some(60_000)).unwrap();
    game.exp_string("first> ").and_then(|_| game.send_line("1")).unwrap();
    game.exp_eof().unwrap();
    let json = std::fs::read_to_string(folder.path().join("out")).unwrap();
    assert_eq!(json, "{\"game\":\"divisor\",\"winner\":\"first\",\"line\":[\"take 1\"]}\n");
}

#[test]
fn it_does_not_wait_for_a_position_and_obeys_no_color() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let said = on_terminal("solve coins", no_color).exp_eof().unwrap();
        assert!(said.contains("coins needs a position"), "{said}");
        assert_eq!(said.contains('\x1b'), is_coloured);
    }
}

#[test]
fn long_work_shows_its_progress() {
    let mut work = on_terminal("pattern octal:0.007 --to 100000000 --timeout 30", "");
    work.exp_regex(r"[\d,]+ heaps, [\d,]+ a second").unwrap();
}
