//! Fusion and parity, on rows long enough to use every fast path.

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise_classics::coins::{End, Fusion, Row, Shortcut, SolvedRow, parity, predict_the_winner};
use turnwise_core::solve::{self, Goal, Solution};
use turnwise_core::{Budget, ErrorKind, Game, Value};

use crate::seeded;

/// Rows with many ties, with few, with the largest coins, and nearly sorted.
pub fn rows(length: std::ops::Range<usize>) -> impl Strategy<Value = Vec<i64>> {
    let extreme = prop_oneof![Just(i64::MIN), Just(i64::MAX), any::<i64>()];
    prop_oneof![
        vec(0..3i64, length.clone()),
        vec(-20..20i64, length.clone()),
        vec(-(1i64 << 40)..1 << 40, length.clone()),
        vec(extreme, length.clone()),
        vec(0..4i64, length).prop_map(|noise| (0..).zip(noise).map(|(k, n)| k + n).collect()),
    ]
}

/// The first player's margin after each opening, by the textbook's table.
fn textbook(coins: &[i64]) -> [i128; 2] {
    let (n, coin) = (coins.len(), |k: usize| i128::from(coins[k]));
    let mut margins = vec![0; n + 1];
    for length in 1..n {
        for i in 0..=n - length {
            margins[i] = (coin(i) - margins[i + 1]).max(coin(i + length - 1) - margins[i]);
        }
    }
    [coin(0) - margins[1], coin(n - 1) - margins[0]]
}

fn openings(row: &Fusion) -> [i128; 2] {
    [End::Left, End::Right].map(|side| row.margin_of(side).unwrap())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_split_fuses_to_the_textbook_margins(
        coins in prop_oneof![rows(1..8), rows(1..400)],
        cuts in vec((any::<usize>(), any::<bool>()), 0..6),
    ) {
        let budget = Budget::default();
        let (mut row, mut rest) = (Fusion::new(&budget), &coins[..]);
        for (cut, separately) in cuts {
            let piece = rest.split_off(..cut % (rest.len() + 1)).unwrap();
            match separately {
                true => row.append(Fusion::of(piece, &budget).unwrap()).unwrap(),
                false => row.extend(piece).unwrap(),
            }
        }
        row.extend(rest).unwrap();
        let [left, right] = textbook(&coins);
        assert_eq!(openings(&row), [left, right]);
        assert_eq!(row.scores().iter().sum::<i128>(), coins.iter().map(|&c| i128::from(c)).sum());
        assert_eq!(predict_the_winner(&coins).unwrap(), left.max(right) >= 0);
    }

    #[test]
    fn parity_never_loses(mut coins in rows(0..40), opponent: u32) {
        coins.truncate(coins.len() / 2 * 2);
        let plan = parity(&coins).unwrap();
        let (mut rest, mut totals, mut side) = (&coins[..], [0; 2], plan.opening());
        for turn in 0..coins.len() {
            side = match turn {
                0 => side,
                _ if turn % 2 == 0 => plan.reply(side),
                _ => [End::Left, End::Right][(opponent >> (turn / 2) & 1) as usize],
            };
            let coin = if side == End::Left { rest.split_off_first() } else { rest.split_off_last() };
            totals[turn % 2] += i128::from(*coin.unwrap());
        }
        assert_eq!(totals, plan.scores());
        assert!(totals[0] >= totals[1]);
    }
}

#[test]
fn long_rows_agree_across_blocks_tiles_threads_and_lanes() {
    let (budget, mut random) = (Budget::default(), fastrand::Rng::with_seed(1));
    for (length, largest) in [(8500, 1000), (2600, 1 << 40), (2600, i64::MAX)] {
        let row: Vec<i64> = (0..length).map(|_| random.i64(-largest..largest)).collect();
        let [left, right] = textbook(&row);
        assert_eq!(openings(&Fusion::of(&row, &budget).unwrap()), [left, right]);
        let (game, margin) = (Row::new(&row), Value::Margin(left.max(right)));
        let table = SolvedRow::new(game, Shortcut::Table, &budget);
        assert_eq!(table.value(&game.start()).unwrap(), margin);
    }
}

#[test]
fn top_down_agrees_on_rows_long_enough_for_its_own_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for largest in [1000, i64::MAX / 500, i64::MAX] {
        let row: Vec<i64> = (0..500).map(|_| random.i64(-largest..largest)).collect();
        let (game, [left, right]) = (Row::new(&row), textbook(&row));
        let solved = solve::top_down(&game, Goal::Result, &Budget::default()).unwrap();
        let [first, second] = solved.scores().unwrap().unwrap();
        assert_eq!(solved.value(&game.start()).unwrap(), Value::Margin(left.max(right)));
        assert_eq!(first - second, left.max(right));
    }
}

#[test]
fn a_sorted_row_needs_memory_and_a_random_one_does_not() {
    let budget = Budget::default().with_memory(1 << 16);
    let mut random = fastrand::Rng::with_seed(1);
    let mut coins: Vec<i64> = (0..100_000).map(|_| random.i64(0..1 << 30)).collect();
    assert!(Fusion::of(&coins, &budget).is_ok());
    coins.sort_unstable();
    assert_eq!(Fusion::of(&coins, &budget).err().unwrap().kind(), ErrorKind::Memory);
}
