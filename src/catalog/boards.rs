//! The games played on a list of values, and the method for each.

use super::{Method, Options, Position, Study, Task};
use crate::analysis::{Answer, Opening, Subject};
use crate::coins::{End, Fusion, Pizza, Row, SolvedPizza, SolvedRow, SolvedTermites, Termites};
use crate::show::Show;
use crate::solve::Goal;
use crate::{Result, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Coins,
    PredictTheWinner,
    Pizza,
    Termites,
}

impl Board {
    pub(crate) const ALL: [Self; 4] =
        [Self::Coins, Self::PredictTheWinner, Self::Pizza, Self::Termites];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|board| board.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Coins => "coins",
            Self::PredictTheWinner => "predict-the-winner",
            Self::Pizza => "pizza",
            Self::Termites => "termites",
        }
    }

    /// What one of its numbers is called.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Coins => "coin",
            Self::PredictTheWinner => "number",
            Self::Pizza => "slice",
            Self::Termites => "value",
        }
    }

    pub(super) fn solved<T: Task>(
        self,
        position: &Position<'_>,
        options: &Options,
        task: T,
    ) -> Result<T::Output> {
        let (values, budget) = (position.only_numbers()?, &options.budget);
        match self {
            Self::Coins | Self::PredictTheWinner => {
                let row = Row::new(values);
                match options.method {
                    Method::Auto => task.run(&SolvedRow::by_fusion(row, budget)?),
                    Method::BottomUp => task.run(&SolvedRow::by_table(row, budget)?),
                    Method::TopDown => task.run(&options.solver(&row, Goal::Result)?),
                }
            }
            Self::Pizza => {
                let pizza = Pizza::new(values);
                match options.method {
                    Method::Auto => task.run(&SolvedPizza::by_fusion(pizza, budget)?),
                    Method::BottomUp => task.run(&SolvedPizza::by_table(pizza, budget)?),
                    Method::TopDown => task.run(&options.solver(&pizza, Goal::Result)?),
                }
            }
            Self::Termites => {
                let termites = Termites::new(values, position.unit)?;
                match options.method {
                    Method::Auto => task.run(&SolvedTermites::new(termites, budget)?),
                    _ => task.run(&options.solver(&termites, Goal::Result)?),
                }
            }
        }
    }

    pub(super) fn unsolved<S: Study>(self, position: &Position<'_>, study: S) -> Result<S::Output> {
        fn run<G: Show, S: Study>(game: G, study: S) -> Result<S::Output> {
            study.run(&game, &[game.start()], Goal::Result)
        }
        let values = position.only_numbers()?;
        match self {
            Self::Coins | Self::PredictTheWinner => run(Row::new(values), study),
            Self::Pizza => run(Pizza::new(values), study),
            Self::Termites => run(Termites::new(values, position.unit)?, study),
        }
    }

    pub(super) fn streams(self, options: &Options) -> bool {
        matches!(self, Self::Coins | Self::PredictTheWinner)
            && options.method == Method::Auto
            && !options.line
    }

    pub(super) fn answer_fused(row: &Fusion, subject: &Subject<'_>) -> Answer {
        let opening = |side: End| {
            let coin = row.glimpse().ends()?[side as usize];
            Some(Opening { coin, margin: row.margin_of(side)? })
        };
        let openings = opening(End::Left).zip(opening(End::Right)).map(<[_; 2]>::from);
        let margin = openings.map_or(0, |[left, right]| left.margin.max(right.margin));
        let best = End::BOTH.into_iter().zip(openings.into_iter().flatten());
        let best = best.filter(|(_, opening)| opening.margin == margin);
        Answer {
            scores: Some(row.scores_at(margin).map(|total| subject.unit.of(total))),
            best_moves: best.map(|(side, _)| side.name().into()).collect(),
            openings,
            ..Answer::new(subject, Value::Margin(margin), "linear")
        }
    }
}
