//! Answers and tables by every method, and the plot of a pattern.

use proptest::prelude::*;
use turnwise::Winner;
use turnwise::catalog::{Detail, Entry, Method, Options, Problem};

use crate::common::seeded;
use crate::options;

const RULES: &str =
    "octal:[04]\\.[0-7]{1,4}|subtract:[1-9](,1?[1-9]){0,3}|divisor|nim|squares|primes|grundy";

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_method_gives_the_same_answer(
        game in RULES, heaps in prop::collection::vec(0..9i64, 1..4), misere: bool,
    ) {
        let entry = Entry::named(&game)?;
        let plain = entry.at(&heaps).solve(&options(Method::BottomUp, misere))?;
        for method in [Method::Auto, Method::TopDown, Method::BottomUp] {
            let mut options = options(method, misere);
            options.line = true;
            let answer = entry.at(&heaps).solve(&options)?;
            prop_assert_eq!((answer.winner, &answer.best_moves), (plain.winner, &plain.best_moves));
            let first_moves_last = answer.line.unwrap().iter().count() % 2 == 1;
            prop_assert_eq!(first_moves_last != misere, answer.winner == Winner::First);
        }
    }

    #[test]
    fn every_method_gives_the_same_table(game in RULES, misere: bool, wins: bool) {
        let (entry, detail) = (Entry::named(&game)?, if wins { Detail::Wins } else { Detail::NimValues });
        let table = |method| entry.unset().values(12, detail, &options(method, misere));
        prop_assert_eq!(table(Method::Auto)?, table(Method::BottomUp)?);
    }
}

#[test]
fn a_plot_stays_small_and_shows_every_value() {
    let plot = |game: &str, last| {
        let game = Entry::named(game).unwrap();
        game.unset()
            .pattern_with_plot(Some(last), Detail::NimValues, &Options::default())
            .unwrap()
            .1
    };
    // Only the last heap has the value 20.
    let divisor = plot("divisor", 1 << 20);
    assert!(divisor.len() < 100_000 && divisor.contains("M299 20h1"), "{divisor}");
    assert!(plot("kayles", 1 << 60).contains("period 12 from heap 71, proved"));
}
