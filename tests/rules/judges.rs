//! Problems as judges state them: text, stated inputs, splits, `print` and `show`.

use turnwise::catalog::{CodePlan, Entry, Language, Options};
use turnwise::rules::Rules;
use turnwise::{ErrorKind, Player, report};

use crate::{evaluate, listing, printed, solve};

/// What these inputs hold, once read. The game is beside the point.
fn read(inputs: &str, items: &str, input: &str) -> Result<String, String> {
    let file = format!("{inputs}\nstate over = 0\nmove none if false ->\nprint {items}");
    printed(&file, input).map(|output| output.trim_end().into()).map_err(|error| {
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        error.to_string()
    })
}

#[track_caller]
fn assert_refused(inputs: &str, input: &str, words: &[&str]) {
    let message = read(inputs, "0", input).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn characters_and_new_builtins() {
    for (expression, value) in [
        ("'c' - 'a'", "2"),
        ("'a' + 2 == 'c'", "true"),
        ("len('a'..='e')", "5"),
        ("len(\"a\\\\\\\"#\")", "4"),
        ("\"abc\"[1..] + \"d\" == \"bcd\"", "true"),
        ("text(-12) == \"-12\"", "true"),
        ("group(3, [2, 0, 2])", "[[1] [] [0 2]]"),
        ("regions(0b101_001, 3)", "[9 32]"),
        ("regions(0b001_100, 3)", "[4 8]"),
        ("[trailing_zeros(40), trailing_zeros(0), bit_length(40), bit_length(0)]", "[3 0 6 0]"),
        ("fibonacci(13)", "[1 2 3 5 8 13]"),
        ("[square for k in 1..4 let square = k * k if square > 1]", "[4 9]"),
    ] {
        assert_eq!(evaluate("", expression).unwrap(), value, "{expression}");
    }
    for mixed in ["'a' + 'b'", "'a' == 97", "\"ab\" + [1]"] {
        assert_eq!(evaluate("", mixed).unwrap_err().kind(), ErrorKind::Rules, "{mixed}");
    }
}

#[test]
fn the_new_words_are_not_reserved() {
    let file = "input print, show\nlet each = 1\nlet assume = 2\nlet until(tree) = tree\n\
                state total = print, against = show, case = 0\n\
                move let for counted in [each, assume] if counted <= total -> total = total - until(counted)";
    assert_eq!(solve(file, "4 0").unwrap().best_moves, ["let 1"]);
}

#[test]
fn inputs_are_read_in_order_in_any_layout() {
    let inputs = "input n, k\ninput xs[n]\ninput grid[k][n] in \".#\"";
    for input in [
        "2 1\n5 7\n#.\n",
        "2\r\n1\r\n5\r\n7\r\n#.",
        "\u{feff}2 1 5 7 #.",
        "2 1 [5,7] [\"#.\"]",
        "xs = [5,7], grid = [\"#.\"]",
    ] {
        assert_eq!(read(inputs, "n, k, xs, grid[0]", input).unwrap(), "2 1 5 7 #.", "{input}");
    }
    assert_eq!(read("input rows[2][counted]", "rows[1]", "1 9\n2 4 5").unwrap(), "4 5");
    assert_eq!(read("input xs[], k", "sum(xs), k", "1 2 3\n4").unwrap(), "6 4");
}

#[test]
fn input_that_breaks_its_statement_is_refused() {
    assert_refused("input n\ninput xs[n] in 1..=9", "2\n4\n10", &["`xs", "10", "line 3"]);
    assert_refused("input n\ninput xs[n]", "3\n4 5", &["`xs`"]);
    assert_refused("input n\ninput xs[n]", "1\n4 5", &["5"]);
    assert_refused("input xs[3] distinct", "4 5 4", &["`xs", "4"]);
    assert_refused("input xs[3] sorted", "4 6 5", &["`xs", "5"]);
    assert_refused("input s[] in \"ab\"", "abca", &["`s", "c"]);
    assert_refused("input a, b\nassume a < b", "3 3", &["a < b"]);
    assert_refused("input edges[3][2] in 1..=4 tree", "1 2\n2 3\n3 1", &["`edges", "line 3"]);
    assert_refused("input edges[2][2] dag", "1 2\n2 1", &["`edges"]);
    assert_refused("input edges[2][2] graph", "1 2\n1 2", &["`edges", "line 2"]);
    assert_refused("input rows[1][2] in [1..=2, 5..=6]", "1 2", &["`rows", "5..=6"]);
}

#[test]
fn a_move_splits_into_a_part_for_each_item() {
    let file = "state n = 9\nmove cut for k in 2..=3 let part = n / k -> n = part + extra for each extra in 0..k";
    assert_eq!(
        listing(file).unwrap(),
        ["cut 2 -> n = 4 plus n = 5", "cut 3 -> n = 3 plus n = 4 plus n = 5"]
    );
    let nothing = "state n\nmove clear if n > 0 -> n = k for each k in 0..0\nprint nim(), wins(0)";
    assert_eq!(printed(nothing, "5").unwrap(), "1 false\n");
}

#[test]
fn a_game_may_start_as_a_sum() {
    let nim = "input n\ninput heaps[n]\nstate h = heaps[k] for each k in 0..n\n\
               move take for t in 1..=h -> h = h - t\nprint nim(), nim(6)";
    assert_eq!(printed(nim, "3\n5 9 2").unwrap(), format!("{} 6\n", 5 ^ 9 ^ 2));
    assert_eq!(printed(nim, "0").unwrap(), "0 6\n");
}

#[test]
fn questions_agree_with_solving_each_position() {
    let rules = "input row[]\nstate i = 0, j = len(row)\n\
                 move left if i < j -> i = i + 1 score row[i]\nmove right if i < j -> j = j - 1 score row[j - 1]";
    let mut random = fastrand::Rng::with_seed(3);
    let row = Vec::from_iter((0..9).map(|_| random.i64(-20..50).to_string()));
    let mut expected = String::new();
    for (i, j) in (0..9).flat_map(|i| (i + 1..=9).map(move |j| (i, j))) {
        let answer = solve(rules, &row[i..j].join(" ")).unwrap();
        let (margin, [score, _]) = (answer.margin.unwrap(), answer.scores.unwrap());
        expected += &format!("{margin} {score} {}\n", margin.count.signum());
    }
    let file = format!(
        "{rules}\nprint margin(a, b), score(a, b), result(a, b) for a in 0..9 for b in a + 1..=9"
    );
    assert_eq!(printed(&file, &row.join(" ")).unwrap(), expected);
}

#[test]
fn an_ending_may_pay_both_players() {
    let file = "state n\nend score 5 against 2 if n == 0\nmove take -> n = n - 1 score 1\nprint score(), margin()";
    assert_eq!(printed(file, "1").unwrap(), "3 -2\n");
}

#[test]
fn a_page_draws_what_show_gives() {
    let (game, inputs) =
        (Entry::named("toads-and-frogs").unwrap(), [("strip".into(), "TT.FF".into())]);
    let solver = game.unset().with_inputs(&inputs).solver(&Options::default()).unwrap();
    assert!(report::page(&solver).unwrap().contains(r#"["T","T",".","F","F"]"#));
}

#[test]
fn ties_are_refused_where_a_print_would_ignore_them() {
    let entry = |items: &str| {
        let file = format!("state n\nmove take if n > 0 -> n = n - 1 score 1\nprint {items}\n");
        Entry::from(Rules::parse("my.game", &file).unwrap())
    };
    let (options, plan) =
        (Options::default().with_ties(Player::First), CodePlan::new(Language::Go));
    for items in ["wins()", "result(1)"] {
        assert_eq!(entry(items).at(&[2]).output(&options).unwrap_err().kind(), ErrorKind::Usage);
        assert_eq!(entry(items).code(&plan, &options).unwrap_err().kind(), ErrorKind::Usage);
    }
    assert_eq!(entry("margin() >= 0").at(&[2]).output(&options).unwrap(), "true\n");
}

#[test]
fn a_statement_that_is_indented_below_a_move_is_told_so() {
    let file = "state n\nmove take if n > 0\n    -> n = n - 1\n    show [n]\n";
    let message = Rules::parse("my.game", file).unwrap_err().to_string();
    assert!(message.contains("a new statement is not indented"), "{message}");
}

#[test]
fn no_program_prints_nim_values_under_misere_play() {
    let file = "state n\nmove take if n > 0 -> n = n - 1\nprint nim()\n";
    let entry = Entry::from(Rules::parse("my.game", file).unwrap());
    let refused = entry.code(&CodePlan::new(Language::Go), &Options::default().with_misere(true));
    assert!(refused.unwrap_err().to_string().contains("there are no nim-values"));
}
