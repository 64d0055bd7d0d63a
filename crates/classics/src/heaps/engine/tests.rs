//! Each engine against the plain one.

use super::*;
use crate::heaps::HeapTable;

/// Compares an engine, run in a table's own steps, with the definition.
fn agrees(name: &str, measure: Measure, heaps: usize, budget: &Budget) {
    let rule: HeapRule = name.parse().unwrap();
    let mut expected = Column::new(&Budget::default());
    let task = Task { rule: &rule, measure, end: heaps, total: None, budget };
    plain::extend(&mut expected, &task).unwrap();
    let mut table = HeapTable::new(rule, measure, budget);
    while table.values.len() < heaps {
        table.step(heaps as u64 - 1, budget).unwrap();
    }
    let value = |column: &Column, heap| measure.value(column.get(heap) as u64);
    let differs = (0..heaps).find(|&heap| value(&table.values, heap) != value(&expected, heap));
    assert_eq!(differs, None, "{name}, {measure:?}");
}

#[test]
fn sparse_space_agrees_on_random_codes() {
    let mut random = fastrand::Rng::with_seed(477);
    for _ in 0..150 {
        let digits: String = (0..random.usize(1..6)).map(|_| random.digit(8)).collect();
        let name = format!("octal:{}.{digits}", if random.u8(..3) == 0 { 4 } else { 0 });
        agrees(&name, Measure::NimValue, random.usize(600..1500), &Budget::default());
    }
}

#[test]
fn sparse_space_agrees_in_each_of_its_ways() {
    let long = format!("octal:0.1{}6", "0".repeat(70));
    // With a mask alone; with parity; with unequal parts; with a lag of more than a tile.
    for name in ["octal:0.16", "octal:0.127", "octal:0.104", "grundy", "officers", &long] {
        agrees(name, Measure::NimValue, 6000, &Budget::default());
    }
    // Many rare heaps, scanned on all cores, and values past a byte.
    agrees("octal:0.0070707070713", Measure::NimValue, 4000, &Budget::default());
    // No room for planes.
    agrees("octal:0.16", Measure::NimValue, 5000, &Budget::default().with_memory(9000));
}

#[test]
fn subtraction_agrees_on_random_sets() {
    let mut random = fastrand::Rng::with_seed(477);
    let mut names = vec!["squares".to_string(), "primes".into()];
    // The last two need several words for a set of values, and then more planes than there are.
    let sets = (0..40).map(|_| Vec::from_iter((0..random.usize(1..9)).map(|_| random.u32(1..200))));
    for set in sets.chain([Vec::from_iter(1..200), Vec::from_iter(1..400)]) {
        let amounts: Vec<String> = set.iter().map(u32::to_string).collect();
        names.push(format!("subtract:{}", amounts.join(",")));
    }
    for name in &names {
        for measure in [Measure::NimValue, Measure::Wins, Measure::MisereWins] {
            agrees(name, measure, 3000, &Budget::default());
        }
    }
}

#[test]
fn the_sieve_agrees_across_segments() {
    agrees("subtract:2,77,9001,140000,300000", Measure::Wins, 1_000_000, &Budget::default());
}
