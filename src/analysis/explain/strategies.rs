//! The shortcuts that people try on a row of coins, beside perfect play.

use serde::Serialize;

use crate::analysis::{Match, Robot, Subject};
use crate::show::Show;
use crate::solve::Solution;
use crate::{Amount, Result, coins};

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
    pub(super) fn all<G: Show>(
        solution: &dyn Solution<G>,
        subject: &Subject<'_>,
    ) -> Result<Vec<Self>> {
        let Some(row) = subject.row.filter(|row| !row.is_empty()) else { return Ok(Vec::new()) };
        let (unit, best) = (subject.unit, solution.value(&solution.game().start())?.rank());
        let strategy = |strategy, scores: Option<[i128; 2]>, plan: &str| Self {
            strategy,
            scores: scores.map(|scores| scores.map(|total| unit.of(total))),
            cost: scores.map(|[first, second]| unit.of(best - (first - second))),
            plan: plan.into(),
        };
        let perfect =
            strategy("perfect", solution.scores()?, "Perfect play follows the recurrence.");
        let plan = "Greedy takes the larger end, whatever that uncovers.";
        let greedy = match row.len() <= LONGEST_PLAYED {
            true => strategy("greedy", greedy_scores(solution)?, plan),
            false => {
                strategy("greedy", None, &format!("{plan} It was not played on so long a row."))
            }
        };
        let parity = match coins::parity(row) {
            Ok(parity) => {
                let [odd, even] = [parity.odd_sum, parity.even_sum].map(|sum| unit.of(sum));
                let plan = format!(
                    "Parity takes all the odd places ({odd}) or all the even ones ({even}), \
                     whichever are worth more. It never has the smaller total, but may fall short \
                     of the best."
                );
                strategy("parity", Some(parity.scores()), &plan)
            }
            Err(_) => strategy(
                "parity",
                None,
                "Parity takes all the odd places or all the even ones, which only an even row allows.",
            ),
        };
        Ok(vec![perfect, greedy, parity])
    }
}

fn greedy_scores<G: Show>(solution: &dyn Solution<G>) -> Result<Option<[i128; 2]>> {
    let mut game = Match::new(solution.game(), solution.budget());
    let (mut robots, pacer) =
        ([Robot::Greedy, Robot::Perfect], solution.budget().pacer("moves", None));
    while let Some(choice) = robots[game.mover as usize].choose(&game, solution)? {
        pacer.tick(1)?;
        game.play(choice)?;
    }
    game.scores()
}
