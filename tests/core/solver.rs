//! The `Solver` that a caller keeps.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use turnwise::catalog::Entry;
use turnwise::show::Show;
use turnwise::solve::Goal;
use turnwise::{Budget, ErrorKind, Game, Kind, Method, Options, Solver, Stop, Value};

use crate::common::seeded;
use crate::graph::{Graph, graphs};

impl Show for Graph {}

fn solver(game: &str, numbers: &[i64], options: &Options) -> Solver<'static> {
    Entry::named(game).unwrap().at(numbers).solver(options).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_random_walk_meets_the_values_of_minimax(graph in graphs(Kind::Scored, false, false), seed: u64) {
        let solver = Solver::new("graph", graph.clone(), Goal::Result, &Options::default()).unwrap();
        let (mut position, mut node) = (solver.start().unwrap(), graph.start());
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            assert_eq!(solver.value(&position).unwrap(), Value::Margin(graph.margin(node)));
            let (moves, edges) = (solver.moves(&position).unwrap(), graph.open_edges(node));
            assert_eq!(moves.len(), edges.len());
            assert_eq!(solver.ending(&position).unwrap().is_some(), edges.is_empty());
            let Some(which) = random.choice(0..edges.len()) else { break };
            let choice = solver.play(&position, &which.to_string()).unwrap();
            assert_eq!(choice, moves[which]);
            let worth = graph.margin_of(&edges[which]);
            assert_eq!(solver.value_of_move(&choice).unwrap(), Value::Margin(worth));
            let is_listed = solver.best_moves(&position).unwrap().moves.contains(&choice.label);
            assert_eq!(is_listed, worth == graph.margin(node));
            (position, node) = (choice.to, edges[which].to[0]);
        }
    }
}

#[test]
fn every_family_agrees_with_search_away_from_the_best_line() {
    let games: [(&str, &[i64], bool); 8] = [
        ("coins", &[6, 5, 2, 7, 3, 5, 9], false),
        ("pizza", &[4, 1, 7, 2, 9, 3], false),
        ("termites", &[1, 2, 0, 3, 7, 4, 0, 9], false),
        ("kayles", &[7, 5], false),
        ("kayles", &[5, 3], true),
        ("nim", &[3, 4, 5], true),
        ("divisor", &[30], true),
        ("chomp", &[3, 4], false),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (game, numbers, misere) in games.repeat(5) {
        let solvers = [Method::Auto, Method::TopDown, Method::BottomUp].map(|method| {
            solver(game, numbers, &Options::default().with_method(method).with_misere(misere))
        });
        let mut positions = solvers.each_ref().map(|solver| solver.start().unwrap());
        while let Some(choice) = random.choice(solvers[0].moves(&positions[0]).unwrap()) {
            let answers = [0, 1, 2].map(|k| {
                positions[k] = solvers[k].play(&positions[k], &choice.label).unwrap().to;
                (
                    solvers[k].value(&positions[k]).unwrap(),
                    solvers[k].best_moves(&positions[k]).unwrap(),
                )
            });
            assert!(answers.iter().all(|answer| *answer == answers[0]), "{game}: {answers:?}");
        }
    }
}

#[test]
fn it_works_only_when_asked_and_only_once() {
    let reports = Arc::new(AtomicU64::new(0));
    let counter = reports.clone();
    let budget = Budget::default().with_watcher(move |_| {
        counter.fetch_add(1, Relaxed);
        ControlFlow::Continue(())
    });
    let row: Vec<i64> = (0..300).map(|k| k * k % 17).collect();
    for (game, numbers, method) in [
        ("coins", &row[..], Method::TopDown),
        ("coins", &row, Method::BottomUp),
        ("grundy", &[3000], Method::Auto),
    ] {
        let options = Options::default().with_method(method).with_budget(budget.clone());
        let solver = solver(game, numbers, &options);
        let start = solver.start().unwrap();
        assert_eq!(reports.load(Relaxed), 0, "{game}");
        let value = solver.value(&start).unwrap();
        assert!(reports.swap(0, Relaxed) > 0, "{game}");
        assert_eq!((solver.value(&start).unwrap(), reports.load(Relaxed)), (value, 0), "{game}");
    }
}

#[test]
fn it_can_be_asked_again_after_it_is_cancelled() {
    let stop = Arc::new(AtomicBool::new(true));
    let stopped = stop.clone();
    let budget = Budget::default().with_watcher(move |_| match stopped.load(Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    });
    let options = Options::default().with_method(Method::TopDown).with_budget(budget);
    let solver = solver("kayles", &[200], &options);
    let start = solver.start().unwrap();
    assert_eq!(solver.value(&start).unwrap_err().kind(), ErrorKind::Cancelled);
    stop.store(false, Relaxed);
    solver.budget().restart();
    assert_eq!(solver.value(&start).unwrap(), Value::Nim(1));
}

#[test]
fn it_can_be_sent_to_another_thread() {
    for (game, numbers) in [("chomp", &[4, 7][..]), ("coins", &[1, 5, 233, 7])] {
        let solver = solver(game, numbers, &Options::default());
        let start = solver.start().unwrap();
        let best = std::thread::spawn(move || solver.best_moves(&start).unwrap().moves);
        assert_eq!(best.join().unwrap().len(), 1);
    }
}

#[test]
fn positions_are_equal_however_reached_and_belong_to_one_solver() {
    let [one, other] = [(); 2].map(|()| solver("coins", &[1, 5, 233, 7], &Options::default()));
    let after = |moves: [&str; 2]| {
        moves.iter().fold(one.start().unwrap(), |from, text| one.play(&from, text).unwrap().to)
    };
    assert_eq!(after(["left", "right"]), after(["right", "left"]));
    assert_ne!(after(["left", "right"]), after(["left", "left"]));
    assert_eq!(other.value(&one.start().unwrap()).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(one.play(&one.start().unwrap(), "up").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_huge_heap_can_be_played_but_not_listed() {
    let budget = Budget::default().with_memory(1 << 20);
    let solver = solver("nim", &[1 << 60], &Options::default().with_budget(budget));
    let start = solver.start().unwrap();
    assert!(solver.moves(&start).unwrap_err().kind().is_limit());
    assert!(!solver.each_move(&start, |_| Err(Stop::Enough)).unwrap());
    let rest = solver.play(&start, "take 1").unwrap().to;
    assert_eq!(solver.value(&rest).unwrap(), Value::Nim((1 << 60) - 1));
}
