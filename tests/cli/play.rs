//! `play`, between strategies and with moves from a pipe.

use insta::assert_snapshot;
use serde_json::json;

use crate::{run, run_with};

#[test]
fn parity_says_its_plan_and_who_took_what() {
    assert_snapshot!(run("play coins 6 5 2 7 3 5 --first parity --second perfect").out);
    run("play coins 1 5 2 --first parity").refuses(2, "even");
    run("play coins 1 5 --second parity").refuses(2, "first player");
}

#[test]
fn a_person_can_ask_slip_and_take_back() {
    let typed = "undo\nmiddle\nhint\nRight\nundo\nleft\nright\n";
    assert_snapshot!(run_with("play coins 1 5 233 7", &[], typed).out);
}

#[test]
fn the_end_of_input_leaves_the_game_unfinished() {
    let left = run_with("play kayles 5 --json", &[], "take 1 split 1\n");
    assert_eq!((left.status, &left.json()["winner"]), (0, &json!(null)));
    assert_eq!(left.json()["line"][0], "take 1 split 1");
}

#[test]
fn a_seed_fixes_random_play() {
    let line = |seed| {
        run(&format!("play nim 9 8 7 --first random --second random --seed {seed} --json")).out
    };
    assert_eq!(line(1), line(1));
    assert_ne!(line(1), line(2));
}

#[test]
fn endless_play_is_a_draw_unless_it_is_scored() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ring.game");
    let play = |rules: &str, first: &str| {
        std::fs::write(&path, rules).unwrap();
        run_with(&format!("play --json --first {first}"), &[path.to_str().unwrap()], "")
    };
    let ring = "state n = 0\nmove step -> n = (n + 1) % 3";
    for first in ["perfect", "greedy", "random"] {
        assert_eq!(play(ring, first).json()["winner"], "draw");
        play(&format!("{ring} score 1"), first).refuses(2, "repeats");
    }
}
