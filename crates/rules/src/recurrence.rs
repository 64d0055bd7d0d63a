//! The recurrence that a file's rules state, in the file's own words.

use turnwise_core::show::Lesson;
use turnwise_core::{Game, Kind, Player};

use crate::syntax::{
    Clause, Declaration, Expression, Id, MoveRule, Part, Role, Statement, Update, Verdict,
};
use crate::{Parsed, RuleGame};

/// Writes the rules as one function of the fields.
pub(crate) struct Recurrence<'a> {
    rules: &'a Parsed,
    pub function: &'static str,
    fields: &'a [&'a str],
}

impl<'a> Recurrence<'a> {
    pub fn new(game: &'a RuleGame, fields: &'a [&'a str]) -> Self {
        let function = match game.kind() {
            Kind::Scored => "margin",
            Kind::Total => "total",
            Kind::Impartial if game.is_sum || game.rules.splits() => "nim",
            _ => "result",
        };
        Self::of(&game.rules.0, function, fields)
    }

    pub fn of(rules: &'a Parsed, function: &'static str, fields: &'a [&'a str]) -> Self {
        Self { rules, function, fields }
    }

    pub fn lines(&self, misere: bool) -> Vec<String> {
        let f = self.entry(&[], None);
        let mut lines = Vec::new();
        for rule in self.rules.syntax.ends() {
            let value = match rule.verdict {
                Verdict::Outcome(outcome) if self.function == "wins" => {
                    (outcome as i8 > 0).to_string()
                }
                Verdict::Winner(winner) if self.function == "wins" => {
                    format!("(true for the {winner} player only)")
                }
                Verdict::Outcome(outcome) => (outcome as i8).to_string(),
                Verdict::Winner(winner) => format!("(1 for the {winner} player, -1 for the other)"),
                Verdict::Score(score, None) => self.quote(score),
                Verdict::Score(own, Some(other)) => {
                    format!("({}) - ({})", self.quote(own), self.quote(other))
                }
            };
            lines.push(format!("{f} = {value} if {}", self.quote(rule.condition)));
        }
        let (best, stuck) = match self.function {
            "margin" => ("the greatest of", 0),
            "total" => match self.rules.syntax.maximiser() {
                Some((Player::First, _)) => {
                    ("for player 1 the greatest, and for player 2 the least, of", 0)
                }
                _ => ("for player 1 the least, and for player 2 the greatest, of", 0),
            },
            "nim" => ("the least number from 0 up that is none of", 0),
            "wins" => ("whether any of these holds", 0),
            _ => ("the greatest of", if misere { 1 } else { -1 }),
        };
        let stuck = if self.function == "wins" { misere.to_string() } else { stuck.to_string() };
        if self.rules.end_when_stuck().is_none() {
            lines.push(format!("{f} = {stuck} if there is no move"));
        }
        lines.push(format!("{f} = {best}"));
        lines.extend(self.rules.syntax.moves().map(|rule| self.option(rule)));
        lines
    }

    /// What the other names and signs in these `lines` stand for. `value_of` gives an input's value.
    pub fn names(
        &self,
        lines: &[String],
        value_of: &dyn Fn(usize) -> Option<String>,
    ) -> Vec<String> {
        const MOST: usize = 30;
        let Parsed { source, syntax, .. } = self.rules;
        let is_root =
            |place| matches!(syntax.statements[place], Statement::Move(_) | Statement::End(_));
        let is_closed =
            |place| syntax.declaration(place).is_some_and(|named| named.role != Role::Helper);
        let is_read = self.rules.facts.read_from(is_root, is_closed);
        let define = |(place, declaration): (usize, &Declaration)| {
            let name = source.at(declaration.name);
            let parameters = declaration.parameters.as_ref().map_or(String::new(), |names| {
                format!(
                    "({})",
                    Vec::from_iter(names.iter().map(|&name| self.quote(name))).join(", ")
                )
            });
            match (declaration.role, declaration.value) {
                _ if !is_read[place] => None,
                (Role::Input, _) => Some(match value_of(place) {
                    Some(value) => format!("{name} = {value}, as given"),
                    None => format!("{name} is given"),
                }),
                (Role::Helper, Some(value)) => {
                    Some(format!("{name}{parameters} = {}", source.quote(syntax[value].span)))
                }
                _ => None,
            }
        };
        let mut names = Vec::from_iter(syntax.declarations().filter_map(define).take(MOST + 1));
        names.get_mut(MOST).into_iter().for_each(|last| *last = "… and more, in the rules".into());
        let text = lines.concat() + &names.concat();
        let signs = [
            ("player", "player is 1 or 2: whose turn it is"),
            ("stuck", "stuck is true when there is no legal move"),
            ("..", "a..b counts from a to b − 1, and a..=b from a to b"),
            (" xor ", Lesson::XOR),
        ];
        let used = signs.into_iter().filter(|(sign, _)| text.contains(sign));
        names.extend(used.map(|(_, meaning)| meaning.into()));
        names
    }

    /// Each family of moves, by win and loss alone.
    pub fn winning_options(self) -> Vec<String> {
        let writer = Self { function: "wins", ..self };
        self.rules.syntax.moves().map(|rule| writer.option(rule)).collect()
    }

    /// What one family of moves is worth, and when it may be played.
    fn option(&self, rule: &MoveRule) -> String {
        let is_certain =
            |id: Id| matches!(self.rules.syntax[id].expression, Expression::Truth(true));
        let turn = match rule.again {
            None => "3 - player",
            Some(again) if is_certain(again) => "player",
            Some(_) => "the next player",
        };
        let part = |part: &Part| match (self.entry(&part.updates, Some(turn)), part.each) {
            (entry, Some(each)) => {
                format!("xor([{entry} for {} in {}])", self.quote(each.name), self.quote(each.list))
            }
            (entry, None) => entry,
        };
        let parts: Vec<_> = rule.parts.iter().map(part).collect();
        let (after, score) = (parts.join(" xor "), rule.score.map(|score| self.quote(score)));
        // These operators, and `else`, would reach over the sign that follows.
        let is_loose =
            |score: &str| score.contains(['<', '>', '&', '|', '^']) || score.contains("else");
        let score = score.map(|score| if is_loose(&score) { format!("({score})") } else { score });
        let worth = match (score, rule.again) {
            _ if self.function == "nim" => after,
            (_, None) if self.function == "wins" => format!("not {after}"),
            (_, Some(again)) if self.function == "wins" => {
                format!("{after} == ({})", self.quote(again))
            }
            (score, _) if self.function == "total" => {
                score.map_or(String::new(), |score| score + " + ") + &after
            }
            (None, None) => format!("-{after}"),
            (Some(score), None) => format!("{score} - {after}"),
            (None, Some(again)) if is_certain(again) => after,
            (Some(score), Some(again)) if is_certain(again) => format!("{score} + {after}"),
            (score, Some(again)) => {
                let (score, again) = (score.as_deref().unwrap_or("0"), self.quote(again));
                format!("{score} ± {after} (+ when {again})")
            }
        };
        let clauses = rule.clauses.iter().map(|&clause| match clause {
            Clause::For { name, list } => {
                format!(" for {} in {}", self.quote(name), self.quote(list))
            }
            Clause::Let { name, value } => {
                format!(" let {} = {}", self.quote(name), self.quote(value))
            }
            Clause::If(condition) => format!(" if {}", self.quote(condition)),
        });
        format!("  {}: {worth}{}", self.rules.source.at(rule.name), clauses.collect::<String>())
    }

    /// The function at the position after some updates, with `turn` for the turn if it has changed.
    pub fn entry(&self, updates: &[Update], turn: Option<&str>) -> String {
        let Parsed { source, syntax, facts, .. } = self.rules;
        let arguments = self.fields.iter().enumerate().map(|(place, &name)| {
            if facts.needs_turn && place + 1 == self.fields.len() {
                return turn.unwrap_or(name).into();
            }
            let own = updates.iter().filter(|update| source.at(syntax[update.target].span) == name);
            own.fold(name.to_string(), |text, update| match update.index {
                None => self.quote(update.value),
                Some(_) => {
                    format!(
                        "{text} with {} = {}",
                        source.quote(update.place),
                        self.quote(update.value)
                    )
                }
            })
        });
        format!("{}({})", self.function, arguments.collect::<Vec<_>>().join(", "))
    }

    /// An expression's text, in parentheses if it would swallow what follows.
    fn quote(&self, id: Id) -> String {
        let text = self.rules.source.quote(self.rules.syntax[id].span);
        if text.starts_with("if ") { format!("({text})") } else { text }
    }
}
