//! A rule file's game for people: its positions in words, and the recurrence that its rules state.

use super::label::scalar_text;
use super::positions::Position;
use super::program::Field;
use super::syntax::{Clause, Expression, Id, MoveRule, Update, Verdict};
use super::{Parsed, RuleGame};
use crate::show::{Figure, Lesson, Show};
use crate::{Game, Kind, MoveOf};

impl RuleGame {
    /// The position, if it is just one number.
    pub(super) fn as_number(&self, position: Position) -> Option<i64> {
        match &self.positions.read(position, 1)[..] {
            [(field, value)] if is_number(field) => Some(value[0]),
            _ => None,
        }
    }

    /// The position for an error message, with long lists cut short.
    pub(super) fn brief_text(&self, position: Position) -> String {
        self.fields_text(position, 20)
    }

    pub(super) fn fields_text(&self, position: Position, most_items: usize) -> String {
        let mut text = String::new();
        self.positions.each_field(position, |field, value| {
            let [open, close] = if field.holds.is_list() { ["[", "]"] } else { ["", ""] };
            text.extend([if text.is_empty() { "" } else { ", " }, &field.name, " = ", open]);
            for (place, item) in value.take(most_items).enumerate() {
                text.extend([if place == 0 { "" } else { ", " }, &scalar_text(field.holds, item)]);
            }
            text.extend([if value.next().is_some() { ", …" } else { "" }, close]);
        });
        if text.is_empty() { "the only position".into() } else { text }
    }
}

/// Where a move leads, and what else it does.
pub(super) fn effect_text(game: &RuleGame, choice: &MoveOf<RuleGame>) -> String {
    let parts: Vec<_> = choice.parts().map(|&part| game.brief_text(part)).collect();
    let score = if choice.score == 0 { String::new() } else { format!(" score {}", choice.score) };
    format!("`{}{score}{}`", parts.join(" plus "), if choice.again { " again" } else { "" })
}

fn is_number(field: &Field) -> bool {
    !field.holds.is_list() && !field.holds.holds_truths()
}

impl Show for RuleGame {
    fn lesson(&self) -> Option<Lesson> {
        let names: Vec<_> = self.program.fields.iter().map(|field| field.name.as_str()).collect();
        let writer = Recurrence::new(self, &names);
        let (f, list) = (writer.entry(&[], None), crate::words::listed(&names, "and"));
        let subproblem = match writer.function {
            "margin" => format!(
                "{f} is the most that the player to move can finish ahead by, from the position given by {list}."
            ),
            "nim" => format!(
                "{f} is the nim-value of the position given by {list}: the player to move loses exactly when it is 0."
            ),
            _ => format!(
                "{f} is the result for the player to move, from the position given by {list}. In the recurrence a win counts 1, a draw 0 and a loss -1."
            ),
        };
        let subproblem = match self.rules.description().as_str() {
            "" => subproblem,
            rules => format!("{subproblem} The rules: {}", crate::words::clipped(rules, 600)),
        };
        let axes = match names[..] {
            [columns] => ["", columns],
            [rows, columns] => [rows, columns],
            _ => ["", ""],
        };
        let (recurrence, axes) = (writer.lines(self.misere), axes.map(String::from));
        Some(Lesson { subproblem, recurrence, axes, ..Lesson::default() })
    }

    fn cell(&self, &position: &Position) -> Option<(i64, i64)> {
        match &self.positions.read(position, 1)[..] {
            fields if fields.iter().any(|(field, _)| field.holds.is_list()) => None,
            [(_, column)] => Some((0, column[0])),
            [(_, row), (_, column)] => Some((row[0], column[0])),
            _ => None,
        }
    }

    fn drawing(&self, &position: &Position) -> Vec<Figure> {
        if self.rules.kind() == Kind::Impartial
            && let Some(Ok(heap)) = self.as_number(position).map(u64::try_from)
        {
            return vec![Figure::Heap(heap)];
        }
        let fields = self.positions.read(position, usize::MAX).into_iter();
        let figure = |(field, value): (&Field, Vec<i64>)| match field.holds.is_list() {
            true => Figure::List(field.name.clone(), value),
            false => Figure::Number(field.name.clone(), value[0]),
        };
        fields.map(figure).collect()
    }
}

/// Writes the rules as one function of the fields, in the file's own words.
struct Recurrence<'a> {
    rules: &'a Parsed,
    function: &'static str,
    fields: &'a [&'a str],
}

impl<'a> Recurrence<'a> {
    fn new(game: &'a RuleGame, fields: &'a [&'a str]) -> Self {
        let function = match game.kind() {
            Kind::Scored => "margin",
            Kind::Impartial if game.is_sum || game.rules.splits() => "nim",
            _ => "result",
        };
        Self { rules: &game.rules.0, function, fields }
    }

    fn lines(&self, misere: bool) -> Vec<String> {
        let f = self.entry(&[], None);
        let mut lines = Vec::new();
        for rule in self.rules.syntax.ends() {
            let value = match rule.verdict {
                Verdict::Outcome(outcome) => (outcome as i8).to_string(),
                Verdict::Winner(winner) => format!("(1 for the {winner} player, -1 for the other)"),
                Verdict::Score(score) => self.quote(score),
            };
            lines.push(format!("{f} = {value} if {}", self.quote(rule.condition)));
        }
        let (best, stuck) = match self.function {
            "margin" => ("the greatest of", 0),
            "nim" => ("the least number from 0 up that is none of", 0),
            _ => ("the greatest of", if misere { 1 } else { -1 }),
        };
        if self.rules.end_when_stuck().is_none() {
            lines.push(format!("{f} = {stuck} if there is no move"));
        }
        lines.push(format!("{f} = {best}"));
        lines.extend(self.rules.syntax.moves().map(|rule| self.option(rule)));
        lines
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
        let parts: Vec<_> = rule.parts.iter().map(|part| self.entry(part, Some(turn))).collect();
        let (after, score) = (parts.join(" xor "), rule.score.map(|score| self.quote(score)));
        // These operators, and `else`, would reach over the sign that follows.
        let is_loose =
            |score: &str| score.contains(['<', '>', '&', '|', '^']) || score.contains("else");
        let score = score.map(|score| if is_loose(&score) { format!("({score})") } else { score });
        let worth = match (score, rule.again) {
            _ if self.function == "nim" => after,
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
            Clause::If(condition) => format!(" if {}", self.quote(condition)),
        });
        format!("  {}: {worth}{}", self.rules.source.at(rule.name), clauses.collect::<String>())
    }

    /// The function at the position after some updates, with `turn` for the turn if it has changed.
    fn entry(&self, updates: &[Update], turn: Option<&str>) -> String {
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
    fn quote(&self, id: super::syntax::Id) -> String {
        let text = self.rules.source.quote(self.rules.syntax[id].span);
        if text.starts_with("if ") { format!("({text})") } else { text }
    }
}
