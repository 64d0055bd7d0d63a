//! What a terminal shows, for each kind of game.

use insta::assert_snapshot;
use turnwise::catalog::{CodePlan, Language, Options, Problem};
use turnwise::show::Figure;
use turnwise::{Player, Unit};

use crate::{game, misere};

fn text(name_or_rules: &str, numbers: &[i64]) -> String {
    game(name_or_rules).at(numbers).explain(&Options::default()).unwrap().to_string()
}

/// Leaves out the comparison of methods, which reads much the same for every game.
fn opening(text: &str) -> &str {
    text.split_once("\n\nThree ways").unwrap().0
}

#[test]
fn coins() {
    assert_snapshot!(text("coins", &[1, 5, 233, 7]));
}

#[test]
fn divisor() {
    assert_snapshot!(text("divisor", &[12]));
}

#[test]
fn money() {
    let mut dollars = Unit::with_decimals(2);
    dollars.currency = Some('$');
    let pizza = game("pizza");
    let explanation = pizza.at(&[150, -5, 700]).in_unit(dollars).explain(&Options::default());
    assert_snapshot!(opening(&explanation.unwrap().to_string()));
}

#[test]
fn several_heaps_that_split() {
    assert_snapshot!(opening(&text("kayles", &[3, 5, 3])));
}

#[test]
fn several_heaps_of_a_rule_file() {
    let rules = "state n\nmove take for k in 1..=2 if k <= n -> n = n - k\n";
    assert_snapshot!(opening(&text(rules, &[2, 4])));
}

#[test]
fn misere_play() {
    let explanation = game("nim").at(&[2, 3]).explain(&misere());
    assert_snapshot!(opening(&explanation.unwrap().to_string()));
}

#[test]
fn extra_turns() {
    let rules = "# Take one or two. Two earns a point and another turn.\nstate n\n\
                 move one if n > 0 -> n = n - 1\nmove two if n > 1 -> n = n - 2 score 1 again\n";
    assert_snapshot!(opening(&text(rules, &[5])));
}

#[test]
fn repeats() {
    let rules = "state n\nmove stay if n > 2 -> n = n\nmove take if n > 0 -> n = n - 1\n";
    assert_snapshot!(text(rules, &[5]));
}

#[test]
fn a_table_too_large_to_print() {
    let row: Vec<i64> = (0..40).map(|k| k * k % 97).collect();
    assert_snapshot!(opening(&text("coins", &row)));
}

#[test]
fn huge_heaps() {
    assert_snapshot!(text("divisor", &[1_000_000_000_000_000_000]));
    assert_snapshot!(opening(&text("nim", &[1 << 40, 12])));
}

#[test]
fn a_long_row_gets_a_summary() {
    let row: Vec<i64> = (0..200_000).map(|k| k * k % 97).collect();
    let text = text("coins", &row);
    assert!(text.lines().count() < 60 && text.contains("not measured"), "{text}");
    assert!(text.contains("f(i = 1, j = 200000)"), "{text}");
}

#[test]
fn a_rule_file_cannot_steer_the_terminal() {
    let text = text("# Red \x1b[31m text.\nstate n\nmove take if n > 0 -> n = n - 1\n", &[2]);
    assert!(text.contains("[31m text") && !text.contains('\x1b'), "{text}");
}

#[test]
fn every_name_that_a_recurrence_reads_is_defined() {
    let rules = "input most, xs[]\nlet unread = 3\nstate i = 0\nlet rest = len(xs) - i\n\
                 move take for k in 1..=most if k <= rest -> i = i + k score xs[i]\n";
    let explanation = game(rules).at(&[2, 7, 8, 9]).explain(&Options::default()).unwrap();
    assert_eq!(
        explanation.names,
        [
            "most = 2, as given",
            "xs = [7, 8, 9], as given",
            "rest = len(xs) - i",
            "a..b counts from a to b − 1, and a..=b from a to b"
        ]
    );
}

#[test]
fn misere_play_is_stated_in_place_of_normal_play() {
    for name in ["divisor", "kayles", "wythoff"] {
        let numbers: &[i64] = if name == "wythoff" { &[2, 3] } else { &[6] };
        let rules = game(name).at(numbers).explain(&misere()).unwrap().rules;
        assert!(rules.ends_with("whoever cannot move wins."), "{rules}");
        assert!(!rules.contains("loses"), "{rules}");
    }
    let program = game("nim").code(&CodePlan::new(Language::Python), &misere()).unwrap();
    assert!(program.contains("Play is misere") && !program.contains("cannot move loses"));
}

#[test]
fn a_file_with_no_board_is_drawn_as_its_list_with_marks() {
    let rules = "input xs[]\nstate i = 0, j = len(xs), bonus = 5\n\
                 move left if i < j -> i = i + 1 score xs[i] + bonus\n\
                 move right if i < j -> j = j - 1 score xs[j - 1]\n";
    let solver = game(rules).at(&[7, 8, 9]).solver(&Options::default()).unwrap();
    let figures = solver.drawing(&solver.start().unwrap(), Player::First).unwrap();
    let [Figure::Marked(name, items, marks), bonus] = &figures[..] else { panic!("{figures:?}") };
    assert_eq!((name.as_str(), &items[..]), ("xs", &[7, 8, 9][..]));
    let marks = Vec::from_iter(marks.iter().map(|mark| (mark.name.as_str(), mark.at)));
    assert_eq!(marks, [("i", 0), ("j", 3)]);
    assert_eq!(*bonus, Figure::Number("bonus".into(), 5));
}
