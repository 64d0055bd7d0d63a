//! Project Euler 477: a row of a hundred million coins, solved as it is generated.
//!
//! `cargo run --release --example euler_477` prints 25044905874565165.

use turnwise::Budget;
use turnwise::coins::Fusion;

fn first_players_total(length: usize) -> turnwise::Result<i128> {
    let sequence = std::iter::successors(Some(0), |s| Some((s * s + 45) % 1_000_000_007));
    let (mut coins, mut row) = (sequence.take(length).peekable(), Fusion::new(&Budget::default()));
    while coins.peek().is_some() {
        row.extend(&Vec::from_iter(coins.by_ref().take(1 << 14)))?;
    }
    Ok(row.scores()[0])
}

fn main() -> turnwise::Result<()> {
    println!("{}", first_players_total(100_000_000)?);
    Ok(())
}

#[test]
fn gives_the_totals_that_the_problem_states() {
    let totals = [2, 4, 100, 10_000].map(|length| first_players_total(length).unwrap());
    assert_eq!(totals, [45, 4_284_990, 26_365_463_243, 2_495_838_522_951]);
}
