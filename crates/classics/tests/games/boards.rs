//! Coins, pizza and termites by every method, against one plain search.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise_classics::coins::{
    Pizza, Row, Shortcut, SolvedPizza, SolvedRow, SolvedTermites, Termites,
};
use turnwise_core::show::Show;
use turnwise_core::solve::{self, Goal, Solution};
use turnwise_core::{Budget, Game, Unit, Value};

use crate::coins::rows;
use crate::seeded;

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

/// Checks the shortcuts and the general solvers at the start, along a perfect line, and along the
/// line that `picks` chooses.
fn check<G: Show>(name: &str, values: &[i64], shortcuts: &[&dyn Solution<G>], picks: &[usize]) {
    let (game, budget) = (shortcuts[0].game(), Budget::default());
    let mut plain = Plain { game: name, values, memo: HashMap::new() };
    let start = plain.start();
    let general = [solve::top_down, solve::bottom_up]
        .map(|solve| solve(game, Goal::Result, &budget).unwrap());
    for solved in
        general.iter().map(|solved| solved as &dyn Solution<G>).chain(shortcuts.iter().copied())
    {
        let (mut left, mut totals, mut turn) = (start, [0; 2], 0);
        let mut follow = |text: &str| {
            let best = plain.best_moves(left);
            let (_, place) = best.iter().find(|(best, _)| best == text).expect("a best move");
            totals[turn % 2] += i128::from(values[*place]);
            (left, turn) = (left ^ 1 << place, turn + 1);
            Ok(())
        };
        solved.line(&mut follow).unwrap();
        assert_eq!((left, Some(totals)), (0, solved.scores().unwrap()));

        let (mut left, mut position, mut picks) = (start, game.start(), picks.iter());
        loop {
            assert_eq!(solved.value(&position).unwrap(), Value::Margin(plain.margin(left)));
            let labels = solved.best_moves(&position).unwrap().labels;
            let found = labels.iter().map(|label| game.move_text(&position, label));
            assert!(found.eq(plain.best_moves(left).into_iter().map(|(text, _)| text)));
            let moves = plain.moves(left);
            let Some(pick) = picks.next().filter(|_| left != 0) else { break };
            let (text, place) = &moves[pick % moves.len()];
            position = game.read_move(&position, text, &budget).unwrap().expect("a legal move").to;
            left ^= 1 << place;
        }
    }
}

const SHORTCUTS: [Shortcut; 2] = [Shortcut::Fusion, Shortcut::Table];

fn picks() -> impl Strategy<Value = Vec<usize>> {
    vec(any::<usize>(), 0..25)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn coins(values in rows(0..25), picks in picks()) {
        let [fusion, table] = SHORTCUTS.map(|way| SolvedRow::new(Row::new(&values), way, &Budget::default()));
        check("coins", &values, &[&fusion, &table], &picks);
    }

    #[test]
    fn pizza(values in rows(0..16), picks in picks()) {
        let [fusion, table] = SHORTCUTS.map(|way| SolvedPizza::new(Pizza::new(&values), way, &Budget::default()));
        check("pizza", &values, &[&fusion?, &table?], &picks);
    }

    #[test]
    fn termites(mut values in rows(1..15), gaps in vec(any::<usize>(), 1..4), picks in picks()) {
        values.iter_mut().for_each(|value| *value = value.saturating_abs());
        for gap in gaps {
            let place = gap % values.len();
            values[place] = 0;
        }
        let fusion = SolvedTermites::new(Termites::new(&values, Unit::default())?, &Budget::default())?;
        check("termites", &values, &[&fusion], &picks);
    }
}

#[test]
fn a_long_broken_row_has_the_best_moves_that_keep_its_margin() {
    let (budget, mut random) = (Budget::default(), fastrand::Rng::with_seed(1));
    for largest in [40, 300, 1 << 40] {
        let value = |k| if k % 4 == 1 { 0 } else { random.i64(1..largest) };
        let values: Vec<i64> = (0..300).map(value).collect();
        let game = Termites::new(&values, Unit::default()).unwrap();
        let (solved, start) = (SolvedTermites::new(game, &budget).unwrap(), game.start());
        // This solves the position after each move afresh.
        let is_best = |index: &usize| {
            let choice = game.read_move(&start, &format!("take {}", index + 1), &budget);
            solved.value_of_move(&choice.unwrap().unwrap()).unwrap()
                == solved.value(&start).unwrap()
        };
        let best: Vec<usize> = (0..300).step_by(2).filter(is_best).collect();
        assert_eq!(solved.best_moves(&start).unwrap().labels, best);
    }
}
