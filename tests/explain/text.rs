//! What a terminal shows, for each kind of game.

use insta::assert_snapshot;
use turnwise::Unit;
use turnwise::catalog::{Options, Problem};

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
