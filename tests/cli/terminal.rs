//! What happens only on a terminal, through a pseudo-terminal.

use std::process::Command;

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
    }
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
