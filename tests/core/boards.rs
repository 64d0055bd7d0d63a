//! Coins, pizza and termites through the catalog, by every method, against one plain search.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise::catalog::{Entry, Method, Options, Problem};

use crate::coins::rows;
use crate::common::seeded;

/// The three games' rules as people state them, on a set of the places that are left.
struct Plain<'a> {
    game: &'a str,
    values: &'a [i64],
    memo: HashMap<u32, i128>,
}

impl Plain<'_> {
    fn start(&self) -> u32 {
        let is_there = |&k: &usize| self.game != "termites" || self.values[k] != 0;
        (0..self.values.len()).filter(is_there).map(|k| 1 << k).sum()
    }

    fn moves(&self, left: u32) -> Vec<(String, usize)> {
        let (n, is_left) = (self.values.len(), |k: usize| left >> k & 1 == 1);
        let places = (0..n).filter(|&k| is_left(k));
        let is_open = |&k: &usize| match self.game {
            "pizza" => left == self.start() || !is_left((k + 1) % n) || !is_left((k + n - 1) % n),
            _ => k > 0 && !is_left(k - 1) || k + 1 < n && !is_left(k + 1),
        };
        if self.game == "coins" {
            let ends = [("left", places.clone().min()), ("right", places.max())];
            return ends.into_iter().filter_map(|(side, k)| Some((side.into(), k?))).collect();
        }
        places.filter(is_open).map(|k| (format!("take {}", k + 1), k)).collect()
    }

    fn margin_of(&mut self, left: u32, place: usize) -> i128 {
        i128::from(self.values[place]) - self.margin(left ^ 1 << place)
    }

    fn margin(&mut self, left: u32) -> i128 {
        if let Some(&margin) = self.memo.get(&left) {
            return margin;
        }
        let best = self.moves(left).iter().map(|&(_, k)| self.margin_of(left, k)).max();
        *self.memo.entry(left).or_insert(best.unwrap_or(0))
    }

    fn best_moves(&mut self, left: u32) -> Vec<(String, usize)> {
        let (mut moves, margin) = (self.moves(left), self.margin(left));
        moves.retain(|&(_, k)| self.margin_of(left, k) == margin);
        moves
    }
}

fn check(game: &str, values: &[i64], whims: &[usize]) {
    let (entry, mut options) = (Entry::named(game).unwrap(), Options::default());
    let mut plain = Plain { game, values, memo: HashMap::new() };
    let start = plain.start();
    for method in [Method::Auto, Method::TopDown, Method::BottomUp] {
        (options.method, options.line) = (method, true);
        let answer = entry.at(values).solve(&options).unwrap();
        assert_eq!(answer.margin.unwrap().count, plain.margin(start), "{method:?}");
        let best: Vec<String> = plain.best_moves(start).into_iter().map(|(text, _)| text).collect();
        assert_eq!(answer.best_moves, best, "{method:?}");

        let (mut left, mut totals) = (start, [0; 2]);
        for (turn, text) in answer.line.unwrap().iter().enumerate() {
            let best = plain.best_moves(left);
            let (_, place) = best.iter().find(|(best, _)| best == text).expect("a best move");
            totals[turn % 2] += i128::from(values[*place]);
            left ^= 1 << place;
        }
        assert_eq!((left, totals), (0, answer.scores.unwrap().map(|total| total.count)));

        let (mut left, mut played, mut costs) = (start, Vec::new(), Vec::new());
        for whim in whims.iter().take(start.count_ones() as usize) {
            let moves = plain.moves(left);
            let (text, place) = moves[whim % moves.len()].clone();
            costs.push(plain.margin(left) - plain.margin_of(left, place));
            played.push(text);
            left ^= 1 << place;
        }
        let review = entry.at(values).review(&played, &options).unwrap();
        assert_eq!(Vec::from_iter(review.moves.iter().map(|step| step.cost.unwrap().count)), costs);
        let first = costs.iter().position(|&cost| cost > 0).map(|before| before + 1);
        assert_eq!(review.first_mistake.map(|mistake| mistake.turn), first);
    }
}

fn whims() -> impl Strategy<Value = Vec<usize>> {
    vec(any::<usize>(), 0..25)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn coins(values in rows(0..25), whims in whims()) {
        check("coins", &values, &whims);
    }

    #[test]
    fn pizza(values in rows(0..16), whims in whims()) {
        check("pizza", &values, &whims);
    }

    #[test]
    fn termites(mut values in rows(1..15), gaps in vec(any::<usize>(), 1..4), whims in whims()) {
        values.iter_mut().for_each(|value| *value = value.saturating_abs());
        for gap in gaps {
            let place = gap % values.len();
            values[place] = 0;
        }
        check("termites", &values, &whims);
    }
}

#[test]
fn a_long_broken_row_has_the_best_moves_that_a_review_accepts() {
    let (entry, options) = (Entry::named("termites").unwrap(), Options::default());
    let mut random = fastrand::Rng::with_seed(1);
    for largest in [40, 300, 1 << 40] {
        let value = |k| if k % 4 == 1 { 0 } else { random.i64(1..largest) };
        let values: Vec<i64> = (0..300).map(value).collect();
        // A review solves the position after each move afresh.
        let is_best =
            |text: &String| entry.at(&values).review(&[text], &options).unwrap().moves[0].best;
        let legal = (0..300).step_by(2).map(|k| format!("take {}", k + 1));
        let best: Vec<String> = legal.filter(is_best).collect();
        assert_eq!(entry.at(&values).solve(&options).unwrap().best_moves, best);
    }
}
