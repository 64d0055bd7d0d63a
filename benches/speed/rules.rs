//! Games solved from a rule file, each beside the same memoised search written by hand.

use divan::Bencher;
use rustc_hash::FxHashMap;
use turnwise::catalog::{Entry, Options, Problem};

/// The time includes compiling the rules.
fn from_rules(bencher: Bencher, game: &str, numbers: &[i64]) {
    let game = Entry::named(game).unwrap();
    bencher.bench(|| game.at(numbers).solve(&Options::default()).unwrap());
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod coins {
    use super::*;

    fn row() -> Vec<i64> {
        (0..1500).map(|k| k * k * 7919 % 10007).collect()
    }

    #[divan::bench]
    fn rule_file(bencher: Bencher) {
        from_rules(bencher, "stone-game-1", &row());
    }

    #[divan::bench]
    fn by_hand(bencher: Bencher) {
        const UNKNOWN: i64 = i64::MIN;
        fn margin(row: &[i64], i: usize, j: usize, memo: &mut [i64]) -> i64 {
            if i == j {
                return 0;
            }
            let cell = i * (row.len() + 1) + j;
            if memo[cell] == UNKNOWN {
                let left = row[i] - margin(row, i + 1, j, memo);
                memo[cell] = left.max(row[j - 1] - margin(row, i, j - 1, memo));
            }
            memo[cell]
        }
        let row = row();
        bencher
            .bench(|| margin(&row, 0, row.len(), &mut vec![UNKNOWN; row.len() * (row.len() + 1)]));
    }
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod chomp {
    use super::*;

    const SIDE: usize = 10;
    type Bar = [u8; SIDE];

    #[divan::bench]
    fn rule_file(bencher: Bencher) {
        from_rules(bencher, "chomp", &[SIDE as i64; 2]);
    }

    fn bites(bar: Bar) -> impl Iterator<Item = Bar> {
        let bite = move |row, column: u8| {
            std::array::from_fn(|k| if k < row { bar[k] } else { bar[k].min(column) })
        };
        (0..SIDE).flat_map(move |row| (u8::from(row == 0)..bar[row]).map(move |c| bite(row, c)))
    }

    fn wins(bar: Bar, memo: &mut FxHashMap<Bar, bool>) -> bool {
        if let Some(&known) = memo.get(&bar) {
            return known;
        }
        let found = bites(bar).any(|after| !wins(after, memo));
        memo.insert(bar, found);
        found
    }

    /// Like `solve`, it judges every first move.
    #[divan::bench]
    fn by_hand() -> usize {
        let mut memo = FxHashMap::default();
        bites(divan::black_box([SIDE as u8; SIDE])).filter(|&after| !wins(after, &mut memo)).count()
    }
}
