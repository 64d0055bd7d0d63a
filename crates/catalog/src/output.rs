//! What a rule file prints, and the tables that answer its questions.

use turnwise_core::budget::{MeteredMap, MeteredVec};
use turnwise_core::game::{find_move, game_over};
use turnwise_core::solve::{Goal, Memo, OwnedSum, is_repeat};
use turnwise_core::{Budget, Ending, Error, ErrorKind, Game, Result, Value};
use turnwise_rules as rules;
use turnwise_rules::{Query, RuleGame, Rules};

use crate::rule_files::RuleFile;
use crate::{Method, Options, Position};

impl Position<'_> {
    /// What the rule file's `print` writes. All its questions share one table.
    ///
    /// # Errors
    ///
    /// As for [`solve`](super::Problem::solve), or the game has no `print`.
    pub fn output(&self, options: &Options) -> Result<String> {
        let rules = self.printing_rules(options)?;
        let inputs = RuleFile::new(rules, self).bind(&options.budget)?.inputs;
        let output =
            Printer::new(rules, rules.game_varying(&inputs, &[], &options.budget)?, options)?
                .print(self.case);
        output.map_err(|error| self.with_way_round(error))
    }

    pub(crate) fn printing_rules(&self, options: &Options) -> Result<&Rules> {
        self.info(options)?;
        let rules = self.entry.rules().filter(|rules| rules.prints());
        rules.ok_or_else(|| Error::usage(format!("{} has no `print`", self.entry.name)))
    }
}

/// Refuses options under which a `print`'s questions have no answer.
pub(crate) fn check_options_suit_print(rules: &Rules, options: &Options) -> Result<()> {
    if options.misere && rules.asks(Query::Nim) {
        return Err(Error::usage(
            "under ‹misere› there are no nim-values, and the file asks for them",
        ));
    }
    // It asks about whoever is to move, so it cannot give a tie to one player.
    if options.ties.is_some() && (rules.asks(Query::Wins) || rules.asks(Query::Result)) {
        return Err(Error::usage(
            "‹ties› does not reach `wins` or `result` in a `print`; drop it, and print from `margin() >= 0`",
        ));
    }
    Ok(())
}

pub(crate) struct Printer {
    held: Held,
    tables: Tables,
}

enum Held {
    Whole(RuleGame),
    /// With no parts of its own: it only adds those that are asked about.
    Parts(OwnedSum<RuleGame>),
}

struct Tables {
    values: Memo<RuleGame>,
    nim_values: Option<Memo<RuleGame>>,
    /// For sums that have no nim-values.
    sums: Option<Memo<OwnedSum<RuleGame>>>,
    /// Whether wins are read from the nim-values.
    uses_nim: bool,
    /// What both players together gain from each position on, along the first best move at each turn.
    gains: MeteredMap<rules::Position, i128>,
    is_bottom_up: bool,
    moves_split: bool,
    budget: Budget,
}

impl Held {
    fn game(&self) -> &RuleGame {
        match self {
            Self::Whole(game) => game,
            Self::Parts(sum) => sum.part_game(),
        }
    }
}

impl Printer {
    pub(crate) fn new(rules: &Rules, game: RuleGame, options: &Options) -> Result<Self> {
        check_options_suit_print(rules, options)?;
        Self::keeping(rules, game, rules.asks(Query::Nim), options)
    }

    /// It keeps nim-values if they are wanted, or if the game splits.
    pub(crate) fn keeping(
        rules: &Rules,
        game: RuleGame,
        wants_nim: bool,
        options: &Options,
    ) -> Result<Self> {
        let (game, budget, has_nim) =
            (game.interpreted(options.interpret), &options.budget, rules.splits() || wants_nim);
        let held = match (rules.splits(), options.misere) {
            (true, true) => Held::Parts(OwnedSum::holding(game, Vec::new())?.misere()),
            (true, false) => Held::Parts(OwnedSum::holding(game, Vec::new())?),
            (false, true) => Held::Whole(game.misere()?),
            (false, false) => Held::Whole(game),
        };
        held.game().check_misere_applies([Ok(held.game().start())].into_iter())?;
        let table = |goal| Memo::for_goal(held.game(), options.search_order(), goal, budget);
        let tables = Tables {
            values: table(Goal::Result)?,
            nim_values: has_nim.then(|| table(Goal::NimValue)).transpose()?,
            sums: match &held {
                Held::Parts(sum) => {
                    Some(Memo::for_goal(sum, options.order(), Goal::Result, budget)?)
                }
                Held::Whole(_) => None,
            },
            uses_nim: has_nim && !options.misere,
            gains: MeteredMap::new(budget),
            is_bottom_up: options.method == Method::BottomUp,
            moves_split: rules.moves_split(),
            budget: budget.clone(),
        };
        Ok(Self { held, tables })
    }

    pub(crate) fn game_mut(&mut self) -> &mut RuleGame {
        match &mut self.held {
            Held::Whole(game) => game,
            Held::Parts(sum) => sum.part_game_mut(),
        }
    }

    pub(crate) fn value_of_start(&mut self) -> Result<Value> {
        self.tables.value(&self.held, self.held.game().parts())
    }

    pub(crate) fn print(&mut self, case: u64) -> Result<String> {
        let (Self { held, tables }, mut is_prepared) = (self, false);
        let (game, mut out) = (held.game(), MeteredVec::new(&tables.budget));
        let mut oracle = |query, position: Option<rules::Position>| {
            if position.is_some()
                && (tables.is_bottom_up || tables.values.repeats())
                && !std::mem::replace(&mut is_prepared, true)
            {
                tables.prepare(game, case)?;
            }
            tables.answer(held, query, position.as_ref().map_or(game.parts(), std::slice::from_ref))
        };
        game.print(case, &mut oracle, Some(&mut out))?;
        Ok(String::from_utf8(out.into_vec()).expect("only characters are written"))
    }
}

impl Tables {
    /// Bottom-up and retrograde analysis start afresh for each position that they lack. So a dry run,
    /// with made-up answers, finds those that are likely to be asked about, to solve them at once.
    fn prepare(&mut self, game: &RuleGame, case: u64) -> Result<()> {
        let mut asked = MeteredVec::new(&self.budget);
        let mut note = |_, position: Option<_>| {
            position.map_or(Ok(()), |one| asked.push(one)).map(|()| Some(0))
        };
        let table = self.nim_values.as_mut().filter(|_| self.uses_nim).unwrap_or(&mut self.values);
        // The real run meets these faults again, if they are real.
        let fatal = |error: Error| {
            if matches!(error.kind(), ErrorKind::Rules | ErrorKind::Memory) {
                Ok(())
            } else {
                Err(error)
            }
        };
        game.print(case, &mut note, None).or_else(fatal)?;
        table.fill(game, &asked, None).or_else(fatal)
    }

    fn answer(
        &mut self,
        held: &Held,
        query: Query,
        parts: &[rules::Position],
    ) -> Result<Option<i128>> {
        let game = held.game();
        if query == Query::Nim {
            return self.nim_value(game, parts).map(|value| Some(value.into()));
        }
        let value = self.value(held, parts)?;
        let total = value.total().map(|total| total.count());
        Ok(match query {
            Query::Wins => Some((value.rank() > 0).into()),
            Query::Result => Some(value.rank().signum()),
            Query::Score => Some((value.rank() + self.gain(game, parts[0])?) / 2),
            Query::Endless => Some((total == Some(None)).into()),
            _ => total.unwrap_or(Some(value.rank())),
        })
    }

    fn nim_value(&mut self, game: &RuleGame, parts: &[rules::Position]) -> Result<u64> {
        let table =
            self.nim_values.as_mut().expect("a file that needs nim-values has a table of them");
        if parts.len() > 1 {
            table.fill(game, parts, None)?;
        }
        parts
            .iter()
            .try_fold(0, |sum, part| Ok(sum ^ table.value(game, part)?.nim_value().unwrap_or(0)))
    }

    fn value(&mut self, held: &Held, parts: &[rules::Position]) -> Result<Value> {
        if self.uses_nim {
            match self.nim_value(held.game(), parts) {
                Err(error) if is_repeat(&error) && !self.moves_split => self.uses_nim = false,
                value => return value.map(Value::Nim),
            }
        }
        match (held, &mut self.sums) {
            (Held::Parts(sum), Some(table)) => table.value(sum, &sum.position_of(parts)?),
            _ => self.values.value(held.game(), &parts[0]),
        }
    }

    fn gain(&mut self, game: &RuleGame, mut position: rules::Position) -> Result<i128> {
        let (mut path, pacer) = (MeteredVec::new(&self.budget), self.budget.pacer("moves", None));
        let mut gain = loop {
            if let Some(&gain) = self.gains.get(&position) {
                break gain;
            }
            let best = self.values.value(game, &position)?;
            let choice = find_move(game, &position, |choice| {
                pacer.tick(1)?;
                Ok(self.values.value(game, &choice.to)?.before(choice.score.into(), choice.again)
                    == best)
            })?;
            let Some(choice) = choice else {
                break game_over(game, &position)?.map_or([0, 0], Ending::payments).iter().sum();
            };
            path.push((std::mem::replace(&mut position, choice.to), choice.score))?;
        };
        for &(position, score) in path.iter().rev() {
            gain += i128::from(score);
            self.gains.insert(position, gain)?;
        }
        Ok(gain)
    }
}
