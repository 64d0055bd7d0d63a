//! A new game, solved and played: take one, two or three stones from the front of a row.

use turnwise::show::Show;
use turnwise::solve::Goal;
use turnwise::{Flow, Game, Kind, Move, Options, Solver, Visit};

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

impl Show for Stones {}

/// Plays a whole game: perfect play goes first, against a bot that grabs the most.
fn play(stones: Vec<i64>) -> turnwise::Result<[i64; 2]> {
    let solver = Solver::new("stones", Stones(stones), Goal::Result, &Options::default())?;
    let (mut position, mut totals) = (solver.start()?, [0, 0]);
    println!("The start is worth {:?}.", solver.value(&position)?);
    for player in [0, 1].into_iter().cycle() {
        let choice = match player {
            0 => solver.perfect_move(&position)?,
            _ => solver.moves(&position)?.into_iter().max_by_key(|choice| choice.score),
        };
        let Some(choice) = choice else { break };
        println!("Player {} takes {}, for {}.", player + 1, choice.label, choice.score);
        totals[player] += choice.score;
        position = choice.to;
    }
    Ok(totals)
}

fn main() -> turnwise::Result<()> {
    println!("Totals: {:?}", play(vec![1, 2, 3, -9, 4, 7])?);
    Ok(())
}

#[test]
fn perfect_play_gets_its_margin() {
    assert_eq!(play(vec![1, 2, 3, -9, 4, 7]).unwrap(), [6, 2]);
}
