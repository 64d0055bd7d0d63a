//! Games that are very deep, or have no end.

use std::ops::ControlFlow;
use std::time::Duration;

use turnwise::solve::{self, Goal, Solution};
use turnwise::{Budget, ErrorKind, Flow, Game, Kind, Move, Result, Value, Visit};

/// Counts down to 0, one step a move. From a negative number it never gets there.
struct Countdown(i64);

impl Game for Countdown {
    type Position = i64;
    type Label = ();

    fn kind(&self) -> Kind {
        Kind::Impartial
    }

    fn start(&self) -> i64 {
        self.0
    }

    fn moves(&self, &count: &i64, visit: &mut impl Visit<Self>) -> Flow {
        if count == 0 { Ok(()) } else { visit(Move::new((), count - 1)) }
    }
}

fn values(start: i64, budget: &Budget) -> [Result<Value, ErrorKind>; 2] {
    let game = Countdown(start);
    [solve::top_down, solve::bottom_up].map(|solve| {
        let value = solve(&game, Goal::NimValue, budget).and_then(|solved| solved.value(&start));
        value.map_err(|error| error.kind())
    })
}

#[test]
fn depth_costs_no_stack() {
    assert_eq!(values(300_001, &Budget::default()), [Ok(Value::Nim(1)); 2]);
}

#[test]
fn an_endless_game_stops_at_each_limit() {
    let budget = Budget::default;
    assert_eq!(values(-1, &budget().with_memory(1 << 20)), [Err(ErrorKind::Memory); 2]);
    let brief = budget().with_timeout(Duration::from_millis(5));
    assert_eq!(values(-1, &brief), [Err(ErrorKind::Timeout); 2]);
    let cancelled = budget().with_watcher(|_| ControlFlow::Break(()));
    assert_eq!(values(-1, &cancelled), [Err(ErrorKind::Cancelled); 2]);
}
