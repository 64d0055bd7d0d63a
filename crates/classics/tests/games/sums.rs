//! Winners and best moves of one heap or several.

use std::cell::RefCell;
use std::collections::HashMap;

use proptest::prelude::*;
use turnwise_classics::heaps::divisor::{game_bottomup, game_topdown};
use turnwise_classics::heaps::{Heap, LazyTable, Measure, MisereSum};
use turnwise_core::show::Show;
use turnwise_core::solve::{Goal, Memo, NimSum, Order, OwnedSum, Solution, Solved};
use turnwise_core::{Budget, Game, MoveOf, Outcome, Value};

use crate::heaps::{any_rule, finite_rules, measure, pattern, values};
use crate::seeded;

/// `Order::Auto` takes a shortcut, if there is one.
fn solve(
    game: &str,
    heaps: &[u64],
    misere: bool,
    order: Order,
) -> Box<dyn Solution<OwnedSum<Heap>>> {
    let largest = Heap::new(game.parse().unwrap(), *heaps.iter().max().unwrap());
    let (sum, budget) = (OwnedSum::holding(largest, heaps.to_vec()).unwrap(), &Budget::default());
    match (order, misere) {
        (Order::Auto, false) => {
            let table = LazyTable::new(sum.part_game(), Measure::NimValue, budget);
            Box::new(NimSum::new(sum, table, budget))
        }
        (_, false) => {
            let memo = Memo::for_goal(sum.part_game(), order, Goal::NimValue, budget).unwrap();
            Box::new(NimSum::new(sum, RefCell::new(memo), budget))
        }
        (Order::Auto, true) if MisereSum::suits(&sum) => {
            Box::new(MisereSum::new(sum.misere(), budget))
        }
        _ => Box::new(Solved::new(sum.misere(), order, Goal::Result, budget).unwrap()),
    }
}

/// The start's value, its best moves, and whether there may be more of them.
fn answer(solved: &dyn Solution<OwnedSum<Heap>>) -> (Value, Vec<String>, bool) {
    let (sum, start) = (solved.game(), solved.game().start());
    let best = solved.best_moves(&start).unwrap();
    let texts = best.labels.iter().map(|label| sum.move_text(&start, label)).collect();
    (solved.value(&start).unwrap(), texts, best.more)
}

/// A heap's moves and what each leaves, straight from the words of the rules.
fn moves(game: &str, heap: u64) -> Vec<(String, Vec<u64>)> {
    let (family, detail) = game.split_once(':').unwrap_or((game, ""));
    let digits: Vec<u32> = detail.chars().filter_map(|symbol| symbol.to_digit(8)).collect();
    let mut found = Vec::new();
    for take in 0..=heap {
        let (rest, digit) = (heap - take, digits.get(take as usize).copied().unwrap_or(0));
        let unsplit = match family {
            "divisor" => rest > 0 && heap.is_multiple_of(take),
            "nim" => true,
            "squares" => (0..=take).any(|root| root * root == take),
            "primes" => (1..=take).filter(|&d| take.is_multiple_of(d)).count() == 2,
            "subtract" => detail.split(',').any(|amount| amount == take.to_string()),
            _ => digit & if rest == 0 { 1 } else { 2 } != 0,
        };
        if take > 0 && unsplit {
            found.push((format!("take {take}"), vec![rest]));
        }
        for part in 1..=rest / 2 {
            if (family == "octal" && digit & 4 != 0)
                || (game == "grundy" && take == 0 && 2 * part != rest)
            {
                let taking = if take > 0 { format!("take {take} ") } else { String::new() };
                found.push((format!("{taking}split {part}"), vec![part, rest - part]));
            }
        }
    }
    found
}

/// Minimax on lists of heaps, which knows nothing of nim-values.
struct Minimax<'a>(&'a str, bool, HashMap<Vec<u64>, bool>);

impl Minimax<'_> {
    fn winning_moves(&mut self, heaps: &[u64]) -> Vec<String> {
        let mut winning = Vec::new();
        for (place, &heap) in
            heaps.iter().enumerate().filter(|(k, heap)| !heaps[..*k].contains(heap))
        {
            for (text, left) in moves(self.0, heap) {
                if !self.wins([&heaps[..place], &left, &heaps[place + 1..]].concat()) {
                    winning.push(if heaps.len() > 1 {
                        format!("{text} from {heap}")
                    } else {
                        text
                    });
                }
            }
        }
        winning
    }

    fn wins(&mut self, mut heaps: Vec<u64>) -> bool {
        heaps.retain(|&heap| !moves(self.0, heap).is_empty());
        heaps.sort_unstable();
        if let Some(&known) = self.2.get(&heaps) {
            return known;
        }
        let wins = if heaps.is_empty() { self.1 } else { !self.winning_moves(&heaps).is_empty() };
        self.2.insert(heaps, wins);
        wins
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_method_agrees_with_minimax(
        game in any_rule(), mut heaps in prop::collection::vec(0..9u64, 1..4), misere: bool,
    ) {
        let given = heaps.clone();
        heaps.sort_unstable();
        let mut minimax = Minimax(&game, misere, HashMap::new());
        let (wins, best) = (minimax.wins(heaps.clone()), minimax.winning_moves(&heaps));
        for order in [Order::Auto, Order::TopDown, Order::BottomUp] {
            let (solved, mut first_moves_last) = (solve(&game, &given, misere, order), false);
            let (value, found, _) = answer(&*solved);
            prop_assert_eq!((value.outcome() == Outcome::Win, &found), (wins, &best));
            solved.line(&mut |_| {
                first_moves_last = !first_moves_last;
                Ok(())
            })?;
            prop_assert_eq!(first_moves_last != misere, wins);
        }
    }

    #[test]
    fn a_misere_table_agrees_with_minimax(game in any_rule()) {
        let mut minimax = Minimax(&game, true, HashMap::new());
        let expected: Vec<u64> = (0..=12).map(|heap| minimax.wins(vec![heap]).into()).collect();
        prop_assert_eq!(values(&game, 12, Measure::MisereWins, Order::Auto), expected);
    }

    #[test]
    fn exactly_the_legal_moves_are_read(game in any_rule(), heap in 0..12u64) {
        let (legal, rules) = (moves(&game, heap), Heap::new(game.parse()?, heap));
        let takes = (0..14).map(|take| format!("take {take}"));
        let splits = (0..14 * 14).map(|k| match (k / 14, k % 14) {
            (0, part) => format!("split {part}"),
            (take, part) => format!("take {take} split {part}"),
        });
        for text in takes.chain(splits) {
            let read = rules.read_move(&heap, &text, &Budget::default())?;
            let left = read.map(|choice| choice.parts().copied().collect::<Vec<_>>());
            prop_assert_eq!(left.as_ref(), legal.iter().find(|(t, _)| *t == text).map(|(_, left)| left));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_period_gives_the_moves_that_search_finds(
        game in finite_rules(), heaps in prop::collection::vec(300..1200u64, 1..3),
    ) {
        let [fast, plain] = [Order::Auto, Order::BottomUp].map(|order| solve(&game, &heaps, false, order));
        prop_assert_eq!(answer(&*fast), answer(&*plain));
    }
}

#[test]
fn the_moves_of_a_huge_heap_are_legal_and_win() {
    for game in ["kayles", "dawson", "octal:4.005", "subtract:2,3,7"] {
        let period = pattern(game, None).period.unwrap();
        let known = values(game, period.start + period.length, Measure::NimValue, Order::Auto);
        let value = |&heap: &u64| match heap.checked_sub(period.start) {
            Some(past) => known[(period.start + past % period.length) as usize],
            None => known[heap as usize],
        };
        for heap in (i64::MAX as u64 - 4..).take(5) {
            let (found, best, _) = answer(&*solve(game, &[heap], false, Order::Auto));
            assert_eq!(found, Value::Nim(value(&heap)));
            assert_eq!(best.is_empty(), value(&heap) == 0);
            let rules = Heap::new(game.parse().unwrap(), heap);
            for text in &best {
                let choice = rules.read_move(&heap, text, &Budget::default()).unwrap().unwrap();
                assert_eq!(
                    choice.parts().map(value).fold(0, |sum, value| sum ^ value),
                    0,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn the_divisor_formulas_agree_with_the_recurrence() {
    for misere in [false, true] {
        let table = |order| values("divisor", 5000, measure(misere), order);
        assert_eq!(table(Order::Auto), table(Order::BottomUp));
        assert_eq!(table(Order::Auto), table(Order::TopDown));
    }
    for n in (0..200).chain([300_000, 300_001]) {
        let even = n > 0 && n % 2 == 0;
        assert_eq!((game_topdown(n).unwrap(), game_bottomup(n).unwrap()), (even, even), "{n}");
    }
}

#[test]
fn primes_go_on_past_those_that_are_listed() {
    let (game, mut largest) = (Heap::new("primes".parse().unwrap(), 4_194_330), Vec::new());
    let listing = game.moves(&game.start(), &mut |choice: MoveOf<Heap>| {
        largest.extend(Some(choice.label.stones).filter(|&prime| prime > 4_194_290));
        Ok(())
    });
    assert!(listing.is_ok());
    assert_eq!(largest, [4_194_301, 4_194_319, 4_194_329]);
}
