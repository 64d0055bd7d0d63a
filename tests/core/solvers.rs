//! The general solvers on random graphs.

use std::cell::Cell;

use proptest::prelude::*;
use turnwise::solve::{self, Goal, Solution, Solved, Sum};
use turnwise::{Budget, ErrorKind, Flow, Game, Kind, Move, Outcome, Value, Visit};

use crate::common::seeded;
use crate::graph::{Edge, Graph, Indexing, SumMemo, graphs};

fn each_way<G: Game>(game: &G, goal: Goal) -> Vec<Solved<'_, G>> {
    let budget = Budget::default();
    let pruned = (goal == Goal::Result).then(|| solve::alpha_beta(game, &budget));
    let whole = [solve::top_down, solve::bottom_up].map(|solve| solve(game, goal, &budget));
    whole.into_iter().chain(pruned).map(Result::unwrap).collect()
}

fn labels_where(graph: &Graph, is_best: impl Fn(&Edge) -> bool) -> Vec<usize> {
    let edges = graph.open_edges(graph.start());
    (0..edges.len()).filter(|&label| is_best(&edges[label])).collect()
}

fn check_outcomes(graph: &Graph) {
    let (plain, start) = (graph.outcomes(), graph.start());
    let (outcome, length) = plain[start];
    let keeps = |edge: &Edge| edge.seen_by_mover(plain[edge.to[0]].0) == outcome;
    for solved in each_way(graph, Goal::Result) {
        assert_eq!(solved.value(&start).unwrap(), Value::Outcome(outcome));
        let best = labels_where(graph, |edge| outcome != Outcome::Loss && keeps(edge));
        assert_eq!(solved.best_moves(&start).unwrap().labels, best);
        let mut played = 0;
        solved
            .play_out(&mut |&from, choice| {
                let edge = &graph.edges[from][choice.label];
                assert_eq!(edge.seen_by_mover(plain[choice.to].0), plain[from].0);
                played += 1;
                Ok(())
            })
            .unwrap();
        assert!(outcome == Outcome::Draw || played == length, "{played} moves, not {length}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn margins_match_minimax(graph in graphs(Kind::Scored, false, false)) {
        let (start, margin) = (graph.start(), graph.margin(graph.start()));
        for solved in each_way(&graph, Goal::Result) {
            assert_eq!(solved.value(&start).unwrap(), Value::Margin(margin));
            let best = labels_where(&graph, |edge| graph.margin_of(edge) == margin);
            assert_eq!(solved.best_moves(&start).unwrap().labels, best);
            let [first, second] = solved.scores().unwrap().unwrap();
            assert_eq!(first - second, margin);
        }
    }

    #[test]
    fn wins_are_fastest_and_losses_slowest(graph in graphs(Kind::Unscored, false, false)) {
        check_outcomes(&graph);
    }

    #[test]
    fn repeats_give_true_draws(graph in graphs(Kind::Unscored, true, false)) {
        check_outcomes(&graph);
    }

    #[test]
    fn nim_values_match_their_definition(graph in graphs(Kind::Impartial, false, true)) {
        let value = Value::Nim(graph.nim_value(graph.start()));
        for solved in each_way(&graph, Goal::NimValue) {
            assert_eq!(solved.value(&graph.start()).unwrap(), value);
        }
        for solved in each_way(&graph, Goal::Result) {
            assert_eq!(solved.value(&graph.start()).unwrap().outcome(), value.outcome());
        }
    }

    #[test]
    fn sums_match_plain_search(
        graph in graphs(Kind::Impartial, false, true),
        parts in proptest::collection::vec(0..7usize, 0..4),
        misere: bool,
    ) {
        let parts: Vec<usize> = parts.iter().map(|part| part % graph.edges.len()).collect();
        let wins = graph.wins_sum(&parts, misere, &mut SumMemo::new());
        let sum = Sum::new(&graph, parts).unwrap();
        let sum = if misere { sum.misere() } else { sum };
        for solved in each_way(&sum, Goal::Result) {
            assert_eq!(solved.value(&sum.start()).unwrap().outcome() == Outcome::Win, wins);
        }
    }
}

#[test]
fn a_scored_repeat_is_refused_with_its_cycle() {
    let step = |to| vec![Edge { to: vec![to], score: 1, again: false }];
    let edges = vec![step(1), step(0), step(0)];
    let graph =
        Graph { kind: Kind::Scored, edges, endings: vec![None; 3], indexing: Indexing::None };
    for solve in [solve::top_down, solve::bottom_up] {
        let error = solve(&graph, Goal::Result, &Budget::default()).err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Rules);
        assert!(error.to_string().contains("at 0\n  `0` leads to 1\n  `0` leads to 0"), "{error}");
    }
}

/// Its start leads to itself the first so many times that it is asked, and then to `later`.
struct Changing {
    honest_for: Cell<i32>,
    later: &'static [u8],
}

impl Game for Changing {
    type Position = u8;
    type Label = ();

    fn kind(&self) -> Kind {
        Kind::Unscored
    }

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, &from: &u8, visit: &mut impl Visit<Self>) -> Flow {
        let targets = if self.honest_for.get() > 0 { &[0] } else { self.later };
        self.honest_for.set(self.honest_for.get() - 1);
        targets.iter().filter(|_| from == 0).try_for_each(|&to| visit(Move::new((), to)))
    }
}

#[test]
fn moves_that_change_during_retrograde_analysis_are_refused() {
    for later in [&[][..], &[1], &[0, 0], &[0, 1]] {
        // Bottom-up lists the moves once to find the repeat, and the analysis once to count them.
        let game = Changing { honest_for: 2.into(), later };
        let error = solve::bottom_up(&game, Goal::Result, &Budget::default()).unwrap_err();
        assert!(error.to_string().contains("listed other moves"), "{later:?}: {error}");
    }
}
