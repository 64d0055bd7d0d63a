//! The counts that are reported, against the textbook's recursion, really run.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use serde_json::{Value as Json, json};
use turnwise::catalog::{Options, Problem};
use turnwise::coins::Row;
use turnwise::show::Show;
use turnwise::solve::Goal;
use turnwise::{Budget, Flow, Game, Kind, Move, MoveOf, Solver, Visit, analysis};

use crate::common::seeded;
use crate::{game, json};

/// Any small graph. Each move has the parts that it leaves, a score, and perhaps another turn.
#[derive(Clone, Debug)]
struct Graph(Kind, Vec<Vec<(Vec<usize>, i64, bool)>>);

impl Game for Graph {
    type Position = usize;
    type Label = usize;

    fn kind(&self) -> Kind {
        self.0
    }

    fn start(&self) -> usize {
        self.1.len() - 1
    }

    fn moves(&self, &from: &usize, visit: &mut impl Visit<Self>) -> Flow {
        self.1[from].iter().enumerate().try_for_each(|(label, (parts, score, again))| {
            let first = Move::new(label, parts[0]).scoring(*score).again_if(*again);
            visit(parts[1..].iter().fold(first, |choice, &part| choice.plus(part)))
        })
    }
}

impl Show for Graph {}

/// Only an unscored graph may have cycles.
fn graphs(kind: Kind) -> impl Strategy<Value = Graph> {
    let a_move = (0..8usize, -9..10i64, prop::bool::weighted(0.2), prop::bool::weighted(0.1));
    prop::collection::vec(prop::collection::vec(a_move, 0..4), 1..9).prop_map(move |positions| {
        let count = positions.len();
        let moves = positions.iter().enumerate().map(|(from, moves)| {
            let moves = moves.iter().filter(|_| from > 0).map(|&(to, score, again, anywhere)| {
                let to = to % if anywhere && kind == Kind::Unscored { count } else { from };
                let score = if kind == Kind::Scored { score } else { 0 };
                (vec![to], score, again && kind != Kind::Impartial)
            });
            moves.collect()
        });
        Graph(kind, moves.collect())
    })
}

/// The recurrence as a recursive function, with or without a memo.
struct Recursion<'g, G: Game> {
    game: &'g G,
    memo: Option<HashMap<G::Position, i64>>,
    visited: HashSet<G::Position>,
    stack: Vec<G::Position>,
    calls: u64,
    hits: u64,
    depth: usize,
}

impl<'g, G: Game> Recursion<'g, G> {
    /// None, if it would never end.
    fn counts(game: &'g G, roots: &[G::Position], remembers: bool) -> Option<Json> {
        let (memo, visited) = (remembers.then(HashMap::new), HashSet::new());
        let mut run = Self { game, memo, visited, stack: Vec::new(), calls: 0, hits: 0, depth: 0 };
        roots.iter().try_for_each(|root| run.call(root).map(drop))?;
        Some(json!([run.visited.len(), run.calls, run.hits, run.depth]))
    }

    fn call(&mut self, position: &G::Position) -> Option<i64> {
        if self.stack.contains(position) {
            return None;
        }
        self.calls += 1;
        self.depth = self.depth.max(self.stack.len() + 1);
        self.visited.insert(position.clone());
        if let Some(&value) = self.memo.as_ref().and_then(|memo| memo.get(position)) {
            self.hits += 1;
            return Some(value);
        }
        self.stack.push(position.clone());
        let value = self.solve(position)?;
        self.stack.pop();
        if let Some(memo) = &mut self.memo {
            memo.insert(position.clone(), value);
        }
        Some(value)
    }

    fn solve(&mut self, position: &G::Position) -> Option<i64> {
        let (kind, mut moves, mut worths) = (self.game.kind(), Vec::new(), Vec::new());
        let mut keep = |choice: MoveOf<G>| {
            moves.push(choice);
            Ok(())
        };
        self.game.moves(position, &mut keep).unwrap();
        for choice in moves {
            let after = choice.parts().try_fold(0, |xor, part| Some(xor ^ self.call(part)?))?;
            let is_own = choice.again || kind == Kind::Impartial;
            worths.push(choice.score + if is_own { after } else { -after });
            if kind == Kind::Unscored && worths.contains(&1) {
                break;
            }
        }
        match kind {
            Kind::Impartial => (0..).find(|least| !worths.contains(least)),
            Kind::Scored => worths.into_iter().max().or(Some(0)),
            _ => worths.into_iter().max().or(Some(-1)),
        }
    }
}

fn assert_counts<G: Game>(explained: &Json, game: &G, roots: &[G::Position]) {
    let [plain, top_down] = [0, 1].map(|method| &explained["methods"][method]);
    for (run, remembers, basis) in [(plain, false, "computed"), (top_down, true, "measured")] {
        let counts = json!([run["positions"], run["calls"], run["cache_hits"], run["depth"]]);
        match Recursion::counts(game, roots, remembers) {
            Some(expected) => assert_eq!((counts, &run["basis"]), (expected, &json!(basis))),
            None if remembers => assert_eq!(run["basis"], "stopped-at-repeat"),
            None => assert_eq!((&run["basis"], &run["calls"]), (&json!("never-ends"), &Json::Null)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn match_recursion_on_any_graph(
        graph in prop_oneof![graphs(Kind::Scored), graphs(Kind::Unscored), graphs(Kind::Impartial)],
    ) {
        let goal = if graph.0 == Kind::Impartial { Goal::NimValue } else { Goal::Result };
        let solver = Solver::new("graph", graph.clone(), goal, &Options::default()).unwrap();
        let explained = serde_json::to_string(&analysis::explain(&solver).unwrap()).unwrap();
        let explained: Json = serde_json::from_str(&explained).unwrap();
        assert_counts(&explained, &graph, &[graph.start()]);

        let mut reached = HashSet::from([graph.start()]);
        for _ in &graph.1 {
            let moves = reached.iter().flat_map(|&from| &graph.1[from]);
            reached.extend(moves.map(|(parts, ..)| parts[0]).collect::<Vec<_>>());
        }
        prop_assert_eq!(&explained["methods"][2]["positions"], reached.len());
        prop_assert_eq!(explained["table"]["entries"].as_array().unwrap().len(), reached.len());
    }
}

#[test]
fn match_recursion_on_coins() {
    let coins = [3, 9, 1, 2, 8, 8, -4, 7, 0, 5];
    for coins in (0..=coins.len()).map(|length| &coins[..length]) {
        let row = Row::new(coins);
        assert_counts(&json(&game("coins").at(coins), &Options::default()), &row, &[row.start()]);
    }
}

#[test]
fn match_recursion_on_several_heaps_that_split() {
    let splits = |heap: usize| (1..heap.div_ceil(2)).map(move |a| (vec![a, heap - a], 0, false));
    let grundy = Graph(Kind::Impartial, (0..=13).map(|heap| splits(heap).collect()).collect());
    let explained = json(&game("grundy").at(&[7, 13, 7]), &Options::default());
    assert_counts(&explained, &grundy, &[7, 13, 7]);
}

#[test]
fn a_count_of_calls_is_exact_or_says_that_it_is_not() {
    let plain = |length| {
        let explanation = game("coins").at(&vec![1; length]).explain(&Options::default()).unwrap();
        serde_json::to_string(&explanation).unwrap()
    };
    assert!(plain(126).contains(&format!(r#""calls":{},"cache_hits""#, (1u128 << 127) - 1)));
    assert!(plain(130).contains(&format!(r#""calls":{},"more_calls":true"#, u128::MAX)));
}

#[test]
fn a_run_that_passes_the_memory_limit_is_not_measured() {
    let mut options = Options::default();
    options.budget = Budget::default().with_memory(1 << 18);
    let explained = json(&game("coins").at(&[1; 300]), &options);
    assert_eq!(explained["margin"], 0);
    assert_eq!(explained["methods"][1]["basis"], "not-measured");
    assert_eq!(explained["methods"][1]["calls"], Json::Null);
}
