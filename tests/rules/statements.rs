//! What each statement does, and how a file is laid out.

use turnwise::rules::{Rules, Shape};
use turnwise::show::{Figure, Show};
use turnwise::{Game, Kind, Winner};

use crate::{evaluate, game, listing, solve};

#[track_caller]
fn assert_moves(text: &str, expected: &[&str]) {
    assert_eq!(listing(text).unwrap_or_else(|error| panic!("{error}")), expected);
}

#[test]
fn layout() {
    for text in [
        "state n = 1\nmove go -> n = 0",
        "\u{feff}state n = 1\r\nmove go -> n = 0\r\n",
        "state n = 1\rmove go -> n = 0\r",
        "\n    state n = 1\n    move go\n        -> n = 0\n",
        "state n = 1 # one\nmove go\n\n# between\n\t-> n\u{a0}=\n 0",
        "state n = len([\n  7,\n])\nmove go->n=0",
    ] {
        assert_moves(text, &["go -> n = 0"]);
    }
}

#[test]
fn the_opening_comment_is_the_description() {
    let rules = Rules::parse("g", "\n# One,\n#  two.\n\n# Not this.\nmove pass ->").unwrap();
    assert_eq!(rules.description(), "One, two.");
}

#[test]
fn only_ten_words_are_reserved() {
    let words =
        "input let state move end score again plus win lose draw first second player stuck len";
    for word in words.split(' ') {
        let text =
            format!("state {word} = 1\nmove {word} -> {word} = {word} + 1 score {word} again");
        assert_moves(&text, &[&format!("{word} -> {word} = 2")]);
    }
    assert_moves("state score = [1]\nmove a -> score[0] = 2", &["a -> score = [2]"]);
    assert_moves("state score = 1\nmove a -> score [2][0]", &["a -> score = 1"]);
    for word in "and else false for if in not or then true".split(' ') {
        let error = game(&format!("state {word} = 1\nmove a ->")).unwrap_err();
        assert!(error.to_string().contains("reserved"), "{error}");
    }
}

#[test]
fn a_name_hides_a_built_in_from_there_on() {
    assert_eq!(evaluate("let sum = sum([1, 2])\nlet max(a) = -a", "max(sum)").unwrap(), "-3");
    assert_eq!(
        evaluate("state n = 5\nlet f(n) = n + 1", "[f(1), n] + [n for n in 0..1]").unwrap(),
        "[2 5 0]"
    );
    assert_eq!(game("state player = 1\nmove a if player > 1 ->").unwrap().kind(), Kind::Impartial);
}

#[test]
fn helpers() {
    let helpers = "state n = 2\nlet add(a, b) = a + b\nlet nth(xs, k) = xs[k]\nlet now() = n * 2";
    assert_eq!(evaluate(helpers, "add(add(1, n), add(now(), nth([4, 5], 1)))").unwrap(), "12");
    assert_eq!(evaluate("let join(a, b) = a + b", "join([1], [2])").unwrap(), "[1 2]");
    // A helper that would fail is an error only where it is needed.
    assert_eq!(evaluate("let bad = 1 / 0", "if true then 1 else bad").unwrap(), "1");
    assert!(evaluate("let bad = 1 / 0", "bad").is_err());
}

#[test]
fn a_helper_is_worked_out_once_at_a_position() {
    let doubling: String = (1..=60).map(|k| format!("let h{k} = h{0} + h{0}\n", k - 1)).collect();
    let text = format!("state h0 = 1\n{doubling}");
    assert_eq!(evaluate(&text, "h60 == 1 << 60").unwrap(), "true");
}

#[test]
fn inputs_and_their_defaults() {
    let text = "input n, half = n / 2, xs = [1], rows[][] = []\nstate m, ys[]\n\
                end score half + sum(xs) + len(rows) + m + len(ys) if true";
    let rules = Rules::parse("g", text).unwrap();
    let shapes: Vec<_> = rules.inputs().iter().map(|input| input.shape).collect();
    use Shape::{List, Lists, Number};
    assert_eq!(shapes, [Number, Number, List, Lists, Number, List]);
    let margin = |position| solve(text, position).unwrap().margin.unwrap().count;
    assert_eq!(margin("n=20 m=100 ys=[]"), 111);
    assert_eq!(margin("n=20 half=0 xs=2,3 rows=[[],[1]] m=0 ys=9"), 8);
}

#[test]
fn a_start_may_read_the_state_before_it() {
    let text = "state a = 3, on = a > 2\nlet twice = 2 * a\nstate xs = a..twice\nmove pass ->";
    assert_moves(text, &["pass -> a = 3, on = true, xs = [3, 4, 5]"]);
}

#[test]
fn every_update_sees_the_position_before_the_move() {
    assert_moves("state a = 1, b = 2\nmove swap -> a = b, b = a", &["swap -> a = 2, b = 1"]);
    assert_moves(
        "state xs = [1, 2]\nmove swap for k in 0..2 -> xs[0] = xs[k], xs[k] = xs[0]",
        &["swap 0 -> xs = [1, 2]", "swap 1 -> xs = [2, 1]"],
    );
    assert_moves(
        "state a = 5, b = 1\nmove cut -> a = 2 plus b = a plus a = 0, b = 0",
        &["cut -> a = 2, b = 1 plus a = 5, b = 5 plus a = 0, b = 0"],
    );
}

#[test]
fn a_move_is_spelt_with_its_for_values() {
    let text = "state n = 0\nmove m for a in [-1] for b in [true] for c in [[1, 2]] ->\n\
                move m for a in [1] for b in [2] for c in [3] for d in [4] ->";
    assert_moves(text, &["m -1 true [1 2] -> n = 0", "m 1 2 3 4 -> n = 0"]);
}

#[test]
fn identical_moves_count_once() {
    let once = ["take 2 -> n = 3", "take 1 -> n = 4"];
    assert_moves("state n = 5\nmove take for k in [2, 1, 2] -> n = n - k", &once);
    assert_moves("state n = 5\nmove take for k in [2 - j % 2 for j in 0..n] -> n = n - k", &once);
    assert_moves(
        "input g = [[2, 2, 1]]\nstate n = 5\nmove take for k in g[n - 5] -> n = n - k",
        &once,
    );
    assert_moves(
        "state n = 5\nmove take for k in [2] -> n = 3\nmove take for k in 1..=2 -> n = n - k",
        &once,
    );
    assert_moves(
        "state n = 5\nmove cut -> n = 1 plus n = 2\nmove cut -> n = 2 plus n = 1",
        &["cut -> n = 1 plus n = 2"],
    );
    let many = listing("state n = 0\nmove to for k in (0..50) + (0..60) -> n = k").unwrap();
    assert_eq!(many.len(), 60);
}

#[test]
fn ends_are_tried_in_order_before_any_move() {
    let winner = |ends: &str, position| {
        solve(&format!("state n\nmove take if n > 0 -> n = n - 1\n{ends}"), position)
            .unwrap()
            .winner
    };
    assert_eq!(winner("", "0"), Winner::Second);
    assert_eq!(winner("end draw if n == 3\nend win if n == 3", "3"), Winner::Draw);
    assert_eq!(winner("end win if stuck\nend draw if n == 0", "0"), Winner::First);
    assert_eq!(winner("end draw if n == 0\nend win if stuck", "0"), Winner::Draw);
    assert_eq!(winner("end draw if not stuck", "1"), Winner::Draw);
    assert_eq!(winner("end draw if stuck and n < 0", "0"), Winner::Second);
    for n in ["1", "2"] {
        assert_eq!(winner("end first if stuck", n), Winner::First);
        assert_eq!(winner("end second if n == 0", n), Winner::Second);
    }
}

#[test]
fn the_last_score_goes_to_the_player_to_move() {
    let text =
        "state n\nmove take if n > 0 -> n = n - 1 score 1 again if n == 3\nend score 10 if stuck";
    let scores = |position| solve(text, position).unwrap().scores.unwrap().map(|total| total.count);
    assert_eq!([scores("1"), scores("2"), scores("3")], [[1, 10], [11, 1], [12, 1]]);
}

#[test]
fn totals_may_pass_64_bits() {
    let text = "state n = 3\nmove take if n > 0 -> n = n - 1 score 9223372036854775807 again";
    assert_eq!(solve(text, "").unwrap().margin.unwrap().count, 3 * i128::from(i64::MAX));
}

#[test]
fn the_kind_follows_from_the_words_used() {
    for (rest, kind) in [
        ("move a ->", Kind::Impartial),
        ("move a -> again", Kind::Unscored),
        ("move a if player == 1 ->", Kind::Unscored),
        ("end lose if stuck", Kind::Unscored),
        ("move a -> score 0", Kind::Scored),
        ("end score 0 if true", Kind::Scored),
    ] {
        assert_eq!(Rules::parse("g", &format!("state n\n{rest}")).unwrap().kind(), kind, "{rest}");
    }
}

#[test]
fn the_rules_are_shown_as_a_recurrence() {
    let game = game(
        "let coins = [4, 7]\nstate i = 0, j = len(coins)\n\
         move left if i < j -> i = i + 1 score coins[i]\n\
         move skip for k in 1..j - i # comment\n  -> j = j - k score 0 again",
    )
    .unwrap();
    let lesson = game.lesson().unwrap();
    assert_eq!(
        lesson.recurrence,
        [
            "margin(i, j) = 0 if there is no move",
            "margin(i, j) = the greatest of",
            "  left: coins[i] - margin(i + 1, j) if i < j",
            "  skip: 0 + margin(i, j - k) for k in 1..j - i",
        ]
    );
    assert_eq!(lesson.axes, ["i", "j"]);
    assert_eq!(game.cell(&game.start()), Some((0, 2)));
    assert_eq!(game.drawing(&game.start())[1], Figure::Number("j".into(), 2));
}

#[test]
fn a_recurrence_means_what_the_rules_do() {
    use turnwise::show::Show;
    let text = "# A \x1b[31mgame\nstate n = 3\nlet again = n > 1\n\
                move m if n > 0 -> n = n - 1 score 1 << n again if again";
    let rules = turnwise::rules::Rules::parse("g.game", text).unwrap();
    assert_eq!(rules.description(), "A  [31mgame");
    let lesson = rules.game(&[], &Default::default()).unwrap().lesson().unwrap();
    let shown = lesson.recurrence.join("\n");
    assert!(shown.contains("(1 << n) ± margin(n - 1) (+ when again)"), "{shown}");
}
