//! Periods, and the rules for losing heaps.
//!
//! The published figures are from the tables in github.com/tczajka/octal-games and
//! github.com/aaron-siegel/cgsuite.

use proptest::prelude::*;
use turnwise_classics::heaps::{HeapRule, Measure};
use turnwise_core::solve::Order;

use crate::heaps::{any_rule, finite_rules, measure, pattern, pattern_of, values};
use crate::seeded;

fn proved(game: &str, last: Option<u64>) -> Option<(u64, u64)> {
    pattern(game, last).period.filter(|p| p.proved).map(|p| (p.start, p.length))
}

/// The least period, by trying each, that holds over the last half and comes three times there.
fn observed<T: PartialEq>(values: &[T]) -> Option<(u64, u64)> {
    let (len, half) = (values.len(), values.len() / 2);
    let holds_from = |start: usize, p: usize| values[start..len - p] == values[start + p..];
    let length = (1..=(len - half) / 3).find(|&p| holds_from(half, p))?;
    Some(((0..).find(|&start| holds_from(start, length))? as u64, length as u64))
}

#[test]
fn proves_published_periods() {
    for (game, start, length) in [
        ("octal:0.1", 2, 1),
        ("octal:0.4", 54, 34),
        ("kayles", 71, 12),
        ("dawson", 53, 34),
        ("octal:4.005", 31, 79),
        ("octal:0.156", 3479, 349),
        ("octal:0.127", 46_578, 4),
        ("octal:0.16", 105_351, 149_459),
    ] {
        assert_eq!(proved(game, None), Some((start, length)), "{game}");
    }
}

#[test]
fn finds_published_largest_values() {
    let largest = pattern("octal:0.56", Some(30_000)).largest.unwrap();
    assert_eq!((largest.value, largest.heap), (64, 22_778));
}

#[test]
fn a_proof_waits_for_the_last_heap_that_the_theorem_needs() {
    // 2·71 + 2·12 + 2 values.
    assert_eq!(proved("kayles", Some(167)), Some((71, 12)));
    assert_eq!(proved("kayles", Some(166)), None);
    // The first three values are 0, which would be a proof if heap 0 could take part.
    assert_eq!(proved("octal:0.4", Some(2)), None);
}

#[test]
fn a_false_period_is_only_observed() {
    let factorials = "subtract:1,2,6,24,120,720,5040";
    let early = pattern(factorials, Some(5000)).period.unwrap();
    assert_eq!((early.length, early.proved), (25, false));
    let values = values(factorials, 5100, Measure::NimValue, Order::Auto);
    assert_ne!(values[5025..5075], values[5050..5100]);
}

#[test]
fn says_who_loses_in_a_sentence() {
    for (game, misere, sentence) in [
        ("divisor", false, "The player to move loses exactly when n is odd, or n is 0."),
        ("subtract:1,2", false, "The player to move loses exactly when n is a multiple of 3."),
        ("subtract:1,3,4", false, "The player to move loses exactly when n mod 7 is 0 or 2."),
        ("nim", true, "The player to move loses only when n is 1."),
        (
            "divisor",
            true,
            "From n = 4 on, the player to move loses exactly when n is odd; before that, at 2.",
        ),
    ] {
        let text = pattern_of(game, measure(misere), Some(100)).to_string();
        assert_eq!(text.lines().next(), Some(sentence));
        assert!(text.contains("This is proved"), "{text}");
    }
    assert!(
        pattern("grundy", Some(5000))
            .to_string()
            .contains("observed up to n = 5,000, and not proved")
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_proved_goes_on_holding(game in finite_rules(), last in 0..150u64, misere: bool) {
        let misere = misere && !game.parse::<HeapRule>()?.splits();
        let found = pattern_of(&game, measure(misere), Some(last));
        let long = values(&game, 500, measure(misere), Order::BottomUp);
        if let Some(period) = found.period.filter(|period| period.proved) {
            let (start, length) = (period.start as usize, period.length as usize);
            prop_assert_eq!(&long[start..501 - length], &long[start + length..]);
            prop_assert!(length > 80 || observed(&long) == Some((period.start, period.length)));
        }
        if let Some(rule) = found.losing.filter(|rule| rule.proved) {
            for heap in rule.start..=500 {
                prop_assert_eq!(long[heap as usize] == 0, rule.residues.contains(&(heap % rule.modulus)));
            }
            let losses: Vec<bool> = long.iter().map(|&value| value == 0).collect();
            prop_assert!(rule.modulus > 80 || observed(&losses) == Some((rule.start, rule.modulus)));
        }
    }

    #[test]
    fn a_pattern_agrees_with_its_table(game in any_rule(), last in prop_oneof![0..40u64, 0..700u64]) {
        let found = pattern(&game, Some(last));
        let table = values(&game, last, Measure::NimValue, Order::BottomUp);
        let losses: Vec<bool> = table.iter().map(|&value| value == 0).collect();
        prop_assert_eq!(found.losing_count, losses.iter().filter(|&&loss| loss).count() as u64);
        let largest = found.largest.unwrap();
        prop_assert_eq!(table.iter().max(), Some(&largest.value));
        prop_assert_eq!(table.iter().position(|&v| v == largest.value), Some(largest.heap as usize));
        if found.period.is_none_or(|period| !period.proved) {
            prop_assert_eq!(found.period.map(|p| (p.start, p.length)), observed(&table));
        }
        if found.losing.as_ref().is_none_or(|rule| !rule.proved) {
            prop_assert_eq!(found.losing.map(|rule| (rule.start, rule.modulus)), observed(&losses));
        }
        let wins = values(&game, last, Measure::Wins, Order::Auto);
        prop_assert_eq!(Vec::from_iter(wins.iter().map(|&win| win == 0)), losses);
    }
}
