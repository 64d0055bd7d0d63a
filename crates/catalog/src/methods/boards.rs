//! The games played on a list of values, and the method for each.

use turnwise_analysis::{Answer, GameInfo, Opening, RowInfo, Solver};
use turnwise_classics::coins::{
    self, End, Fusion, Pizza, Row, Shortcut, SolvedPizza, SolvedRow, SolvedTermites, Termites,
};
use turnwise_core::solve::Goal;
use turnwise_core::{Result, Value};

use super::searched;
use crate::{Method, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Coins,
    PredictTheWinner,
    Pizza,
    Termites,
}

impl Board {
    pub const ALL: [Self; 4] = [Self::Coins, Self::PredictTheWinner, Self::Pizza, Self::Termites];

    /// Its name, what one of its numbers is called, and a position.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Coins => ("coins", "coin", "1 5 233 7"),
            Self::PredictTheWinner => ("predict-the-winner", "number", "1 5 2"),
            Self::Pizza => ("pizza", "slice", "4 1 7 2 9"),
            Self::Termites => ("termites", "value", "1 2 0 3 7 4 0 9"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn solver<'a>(
        self,
        values: &'a [i64],
        options: &Options,
        mut info: GameInfo,
    ) -> Result<Solver<'a>> {
        let (budget, goal) = (&options.budget, Goal::Result);
        let shortcut = match options.method {
            Method::Auto => Some(Shortcut::Fusion),
            Method::BottomUp => Some(Shortcut::Table),
            _ => None,
        };
        Ok(match (self, shortcut) {
            (Self::Coins | Self::PredictTheWinner, _) => {
                let parity_sums = coins::parity(values).ok().map(|by| [by.odd_sum, by.even_sum]);
                info.row = Some(RowInfo { len: values.len(), parity_sums });
                let row = Row::new(values);
                let Some(shortcut) = shortcut else { return searched(row, options, info) };
                Solver::over(SolvedRow::new(row, shortcut, budget), goal, options, info)
            }
            (Self::Pizza, Some(shortcut)) => {
                let solved = SolvedPizza::new(Pizza::new(values), shortcut, budget)?;
                Solver::over(solved, goal, options, info)
            }
            (Self::Pizza, None) => searched(Pizza::new(values), options, info)?,
            (Self::Termites, Some(Shortcut::Fusion)) => {
                let solved = SolvedTermites::new(Termites::new(values, info.unit)?, budget)?;
                Solver::over(solved, goal, options, info)
            }
            (Self::Termites, _) => searched(Termites::new(values, info.unit)?, options, info)?,
        })
    }

    pub fn answer_fused(row: &Fusion, info: &GameInfo) -> Answer {
        let opening = |side: End| {
            let coin = row.preview().ends()?[side as usize];
            Some(Opening { coin, margin: row.margin_of(side)? })
        };
        let openings = opening(End::Left).zip(opening(End::Right)).map(<[_; 2]>::from);
        let margin = openings.map_or(0, |[left, right]| left.margin.max(right.margin));
        let best = End::BOTH.into_iter().zip(openings.into_iter().flatten());
        let best = best.filter(|(_, opening)| opening.margin == margin);
        let mut answer = Answer::new(info, Value::Margin(margin), "linear");
        answer.scores = Some(row.scores_at(margin).map(|total| info.unit.of(total)));
        answer.best_moves = best.map(|(side, _)| side.name().into()).collect();
        answer.openings = openings;
        answer
    }
}
