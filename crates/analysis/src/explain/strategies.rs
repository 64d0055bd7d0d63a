//! The shortcuts that people try on a row of coins, beside perfect play.

use serde::Serialize;
use turnwise_core::{Amount, Result};

use crate::{Event, Seat, Session, Solver};

/// Greedy is not played out on a longer row: each of the perfect replies takes time.
const LONGEST_PLAYED: usize = 2_000_000;

/// How the first player fares with one plan, against a perfect opponent.
#[derive(Debug, Serialize)]
pub(crate) struct Strategy {
    pub(crate) strategy: &'static str,
    /// None, if the plan does not suit the row or was not played.
    pub(crate) scores: Option<[Amount; 2]>,
    /// The margin that it gives away.
    pub(crate) cost: Option<Amount>,
    /// What the plan is, and why it has no scores if it has none.
    pub(crate) plan: String,
}

impl Strategy {
    /// None, unless the game is coins in a row.
    pub(super) fn all(solver: &Solver<'_>) -> Result<Vec<Self>> {
        let Some(row) = solver.info.row.filter(|row| row.len > 0) else { return Ok(Vec::new()) };
        let (unit, best) = (solver.unit(), solver.value(&solver.start()?)?.rank());
        let strategy = |strategy, scores: Option<[i128; 2]>, plan: &str| Self {
            strategy,
            scores: scores.map(|scores| scores.map(|total| unit.of(total))),
            cost: scores.map(|[first, second]| unit.of(best - (first - second))),
            plan: plan.into(),
        };
        let plan = "Perfect play follows the recurrence.";
        let perfect = strategy("perfect", solver.backend().scores()?, plan);
        let plan = "Greedy takes the larger end, whatever that uncovers.";
        let unplayed = format!("{plan} It was not played on so long a row.");
        let greedy = match row.len <= LONGEST_PLAYED {
            true => strategy("greedy", greedy_scores(solver)?, plan),
            false => strategy("greedy", None, &unplayed),
        };
        let plan =
            "Parity takes all the odd places or all the even ones, which only an even row allows.";
        let parity = match row.parity_sums {
            Some([odd, even]) => {
                let scores = [odd.max(even), odd.min(even)];
                let [odd, even] = [odd, even].map(|sum| unit.of(sum));
                let plan = format!(
                    "Parity takes all the odd places ({odd}) or all the even ones ({even}), \
                     whichever are worth more; c[0] is the first, and so odd. It never has the \
                     smaller total, but may fall short of the best."
                );
                strategy("parity", Some(scores), &plan)
            }
            None => strategy("parity", None, plan),
        };
        Ok(vec![perfect, greedy, parity])
    }
}

fn greedy_scores(solver: &Solver<'_>) -> Result<Option<[i128; 2]>> {
    let mut session = Session::new(solver, [Seat::Greedy, Seat::Perfect], 0)?;
    while let Event::Played(..) = session.step()? {}
    session.game.scores()
}
