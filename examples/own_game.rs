//! A new game, solved: take one, two or three stones from the front of a row.

use turnwise::solve::{self, Goal, Solution};
use turnwise::{Budget, Flow, Game, Kind, Move, Visit};

struct Stones(Vec<i64>);

impl Game for Stones {
    type Position = usize; // How many are gone.
    type Label = usize; // How many to take.

    fn kind(&self) -> Kind {
        Kind::Scored
    }

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &gone: &usize, visit: &mut impl Visit<Self>) -> Flow {
        let rest = &self.0[gone..];
        (1..=rest.len().min(3)).try_for_each(|count| {
            visit(Move::new(count, gone + count).scoring(rest[..count].iter().sum()))
        })
    }
}

fn main() -> turnwise::Result<()> {
    let game = Stones(vec![1, 2, 3, -9, 4, 7]);
    let solved = solve::top_down(&game, Goal::Result, &Budget::default())?;
    println!("{:?}", solved.value(&game.start())?);
    println!("Best to take: {:?}", solved.best_moves(&game.start())?.labels);
    Ok(())
}
