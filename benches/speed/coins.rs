//! Rows, rings and broken rows, each beside what one would write first.

use divan::{Bencher, counter::ItemsCount};
use turnwise::catalog::{Entry, Method, Options, Problem};

fn random(count: usize, below: i64) -> Vec<i64> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| random.i64(0..below)).collect()
}

fn solve(bencher: Bencher, game: &str, values: &[i64], method: Method, line: bool) {
    let (game, mut options) = (Entry::named(game).unwrap(), Options::default());
    (options.method, options.line) = (method, line);
    bencher
        .counter(ItemsCount::new(values.len()))
        .bench(|| game.at(values).solve(&options).unwrap());
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod linear {
    use super::*;

    const SIZES: [usize; 2] = [1_000_000, 10_000_000];

    #[divan::bench(args = SIZES)]
    fn random_row(bencher: Bencher, count: usize) {
        solve(bencher, "coins", &random(count, 10_000_000), Method::Auto, false);
    }

    #[divan::bench(args = SIZES)]
    fn sorted_row(bencher: Bencher, count: usize) {
        solve(bencher, "coins", &Vec::from_iter(0..count as i64), Method::Auto, false);
    }

    #[divan::bench(args = SIZES)]
    fn with_its_line(bencher: Bencher, count: usize) {
        solve(bencher, "coins", &random(count, 10_000_000), Method::Auto, true);
    }

    #[divan::bench(args = SIZES)]
    fn termites(bencher: Bencher, count: usize) {
        let with_gaps = |value| if value % 10 == 0 { 0 } else { value };
        let values = Vec::from_iter(random(count, 1_000_000).into_iter().map(with_gaps));
        solve(bencher, "termites", &values, Method::Auto, false);
    }

    #[divan::bench(args = [200_000, 2_000_000])]
    fn pizza(bencher: Bencher, count: usize) {
        solve(bencher, "pizza", &random(count, 1_000_000), Method::Auto, false);
    }
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod table_of_15000 {
    use super::*;

    #[divan::bench]
    fn turnwise(bencher: Bencher) {
        solve(bencher, "coins", &random(15_000, 100_000), Method::BottomUp, false);
    }

    #[divan::bench]
    fn textbook(bencher: Bencher) {
        let coins = Vec::from_iter(random(15_000, 100_000).into_iter().map(|coin| coin as i32));
        bencher.bench(|| {
            let mut margins = vec![vec![0; coins.len() + 1]; coins.len() + 1];
            for (i, left) in coins.iter().enumerate().rev() {
                for (last, right) in coins.iter().enumerate().skip(i) {
                    margins[i][last + 1] =
                        (left - margins[i + 1][last + 1]).max(right - margins[i][last]);
                }
            }
            margins[0][coins.len()]
        });
    }
}

#[divan::bench_group(sample_count = 5, sample_size = 1)]
mod search_of_4000 {
    use super::*;

    #[divan::bench]
    fn turnwise(bencher: Bencher) {
        solve(bencher, "coins", &random(4000, 10_000_000), Method::TopDown, false);
    }

    #[divan::bench]
    fn by_hand(bencher: Bencher) {
        fn margin(rest: &[i64], start: usize, memo: &mut [Vec<Option<i64>>]) -> i64 {
            let (Some(left), Some(right)) = (rest.first(), rest.last()) else { return 0 };
            memo[start][rest.len()].unwrap_or_else(|| {
                let by_left = left - margin(&rest[1..], start + 1, memo);
                let by_right = right - margin(&rest[..rest.len() - 1], start, memo);
                *memo[start][rest.len()].insert(by_left.max(by_right))
            })
        }
        let coins = random(4000, 10_000_000);
        bencher.bench(|| margin(&coins, 0, &mut vec![vec![None; coins.len() + 1]; coins.len()]));
    }
}
