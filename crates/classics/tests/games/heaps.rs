//! The names of heap games, and the tables that the other tests of them share.

use proptest::prelude::*;
use turnwise_classics::heaps::{HeapRule, HeapTable, Measure, Pattern};
use turnwise_core::Budget;
use turnwise_core::solve::Order;

/// The games in which a period can be proved.
pub fn finite_rules() -> impl Strategy<Value = String> {
    prop_oneof!["octal:[04]\\.[0-7]{1,4}", "octal:0\\.[0-3]{1,6}", "subtract:[1-9](,1?[1-9]){0,3}"]
}

pub fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![finite_rules(), "divisor|nim|squares|primes|grundy"]
}

/// Nim-values, which misère play does not have.
pub fn measure(misere: bool) -> Measure {
    if misere { Measure::MisereWins } else { Measure::NimValue }
}

/// With no `last`, it goes on until a period is proved.
pub fn pattern_of(game: &str, measure: Measure, last: Option<u64>) -> Pattern {
    let budget = Budget::default();
    let mut table = HeapTable::new(game.parse().unwrap(), measure, &budget);
    table.compute_for_pattern(last.unwrap_or(1 << 20), &budget).unwrap();
    table.into_pattern(game, last).unwrap().0
}

pub fn pattern(game: &str, last: Option<u64>) -> Pattern {
    pattern_of(game, Measure::NimValue, last)
}

/// The nim-values, or 0 and 1 for losses and wins. `Order::Auto` takes every shortcut.
pub fn values(game: &str, last: u64, measure: Measure, order: Order) -> Vec<u64> {
    let (rule, budget) = (game.parse().unwrap(), Budget::default());
    let mut table = match order {
        Order::Auto => HeapTable::new(rule, measure, &budget),
        _ => HeapTable::by_search(rule, measure, order, &budget),
    };
    while !table.knows(last) {
        table.step(last, &budget).unwrap();
    }
    let most = if measure == Measure::NimValue { u64::MAX } else { 1 };
    (0..=last).map(|heap| table.value(heap).unwrap().min(most)).collect()
}

#[test]
fn a_bad_rule_names_its_fault() {
    for (name, says) in [
        ("octal:0.19", "`9`"),
        ("octal:1.7", "`0.` or `4.`"),
        ("octal", "needs a code"),
        ("subtract:0,2", "take 0"),
        ("subtract:1,-2", "`-2`"),
        ("subtract:9223372036854775808", "2^63"),
        ("subtract:", "needs the amounts"),
    ] {
        let message = name.parse::<HeapRule>().unwrap_err().to_string();
        assert!(message.contains(says), "{name}: {message}");
    }
}
