//! Tables of heap games, each beside the general solver trying every move.

use turnwise::catalog::{Detail, Entry, Method, Options};
use turnwise::heaps::Pattern;

fn pattern(game: &str, last: u64, detail: Detail, method: Method) -> Pattern {
    let mut options = Options::default();
    options.method = method;
    Entry::named(game).unwrap().unset().pattern(Some(last), detail, &options).unwrap()
}

const METHODS: [Method; 2] = [Method::Auto, Method::BottomUp];

#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod tables {
    use super::*;

    #[divan::bench(args = METHODS)]
    fn grundy_to_20_000(method: Method) -> Pattern {
        pattern("grundy", 20_000, Detail::NimValues, method)
    }

    #[divan::bench(args = METHODS)]
    fn primes_to_40_000(method: Method) -> Pattern {
        pattern("primes", 40_000, Detail::NimValues, method)
    }

    #[divan::bench(args = METHODS)]
    fn wins_of_squares_to_1_000_000(method: Method) -> Pattern {
        pattern("squares", 1_000_000, Detail::Wins, method)
    }

    /// Too long to try every move.
    #[divan::bench(args = [
        ("octal:0.16", 509_621),
        ("octal:0.56", 653_569),
        ("octal:0.127", 93_166),
        ("octal:0.376", 500_000),
        ("officers", 1_300_000),
    ])]
    fn sparse_space((game, last): (&str, u64)) -> Pattern {
        pattern(game, last, Detail::NimValues, Method::Auto)
    }
}

#[divan::bench_group(sample_count = 3, sample_size = 1)]
mod divisor_game {
    use turnwise::catalog::Problem;

    use super::*;

    const HEAP: usize = 500_000;

    #[divan::bench(args = [Method::TopDown, Method::BottomUp])]
    fn sieved(method: Method) -> Option<u64> {
        let mut options = Options::default();
        options.method = method;
        Entry::named("divisor").unwrap().at(&[HEAP as i64]).solve(&options).unwrap().nim_value
    }

    #[divan::bench]
    fn trial_division() -> u32 {
        let mut values = vec![0; divan::black_box(HEAP) + 1];
        for n in 2..values.len() {
            let small = (1..=n.isqrt()).filter(|&d| (n as u32).is_multiple_of(d as u32));
            let divisors = small.flat_map(|d| [d, n / d]).filter(|&d| d < n);
            values[n] = divisors.fold(0u64, |seen, d| seen | 1 << values[n - d]).trailing_ones();
        }
        values[HEAP]
    }
}
