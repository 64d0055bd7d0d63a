//! The function that reads what `check` sends, and prints the answer.

use turnwise_codegen::apply;
use turnwise_codegen::sketch::Sketch;
use turnwise_codegen::tree::{Block, Expr, Statement, Type};
use turnwise_core::Result;

use super::{Lowering, unwritable};
use crate::check::{Query, Type as RuleType};
use crate::syntax::{self, Declaration, Length};
use crate::{Input, Shape};

impl Lowering<'_> {
    fn is_sent(&self, input: &Input) -> bool {
        input.default.is_none()
            || !(self.rules.states_lengths() || input.is_sized || input.shape.is_text())
    }

    fn is_numbered(&self) -> bool {
        self.rules.remark("Tests are written as") == Some("numbers")
    }

    /// Whether the input must be read a line at a time, because some list ends where its line does.
    fn reads_lines(&self) -> Result<bool> {
        let sent = || self.rules.inputs().iter().filter(|input| self.is_sent(input));
        let is_open = |input: &&Input| match input.shape {
            Shape::List => !input.is_sized,
            Shape::Text => self.is_numbered(),
            Shape::Lists | Shape::Texts => !input.is_whole_sized,
            _ => false,
        };
        let has_open_rows = |input: &&Input| {
            let lengths =
                self.file.syntax.declaration(input.place).map_or(&[][..], |one| &one.form.lengths);
            input.shape == Shape::Lists
                && input.is_whole_sized
                && lengths.get(1) == Some(&Length::Any)
        };
        let by_lines =
            sent().filter(is_open).any(|input| !self.brief.counted || input.shape.depth() == 2);
        let is_unreadable = |input: &&Input| {
            has_open_rows(input)
                || is_open(input)
                    && (input.shape == Shape::Texts || by_lines && self.rules.states_lengths())
        };
        match sent().find(is_unreadable) {
            Some(input) => Err(unwritable(
                self.rules,
                &format!("nothing says where `{}` ends; state its lengths", input.name),
            )),
            None if self.brief.counted && !sent().any(|input| is_open(&input)) => {
                Err(unwritable(self.rules, "‹counted› needs a list of no stated length"))
            }
            None => Ok(by_lines),
        }
    }

    pub(super) fn answer_input(&mut self) -> Result<()> {
        let by_lines = self.reads_lines()?;
        let number =
            Sketch::default().expr(if by_lines { "parse(read_line())" } else { "read_number()" });
        let function = self.function("answer_input", Type::Nothing, |this, _, out| {
            let mut case = Vec::new();
            for (place, statement) in this.file.syntax.statements.iter().enumerate() {
                match statement {
                    syntax::Statement::Declare(declaration) if declaration.is_input() => this.read(place, declaration, &number, by_lines, &mut case),
                    &syntax::Statement::Until(condition) if !this.brief.cases => {
                        let condition = this.value(condition, &mut case);
                        case.push(Statement::when(condition, vec![Statement::Break]));
                    }
                    _ => {}
                }
                case.extend(this.constants.iter().filter(|(own, _)| *own == place).map(|(_, constant)| constant.clone()));
            }
            this.write_answer(&mut case);
            out.extend(Sketch::default().with("number", number.clone()).with_block("case", case).block(match this.brief.cases {
                true => "let case_count = $number\nfor case_number in 1 through case_count\n  $case",
                false if this.rules.has_end_mark() => "let case_number = 1\nwhile true\n  $case\n  case_number = case_number + 1",
                false => "let case_number = 1\n$case",
            }));
        });
        self.functions.push(function);
        Ok(())
    }

    fn write_answer(&mut self, out: &mut Block) {
        let name = if self.brief.methods[1] { "game_bottomup" } else { "game_topdown" };
        let answer = Expr::call(name, self.inputs(), self.answer_type());
        let Some(query) = self.brief.answer else { return out.push(Statement::Do(answer)) };
        let answer = self.bind("answer", answer, out);
        let sketch = Sketch::default().with("answer", answer.clone());
        let word = match query {
            Query::Wins => self.word(answer, RuleType::TRUTH, out),
            Query::Total => self.choose(
                sketch.expr("$answer == UNSET"),
                Expr::str("endless"),
                sketch.expr("decimal($answer)"),
                out,
            ),
            _ if self.brief.names_winner => {
                let other = self.choose(
                    sketch.expr("$answer < 0"),
                    Expr::str("second"),
                    Expr::str("draw"),
                    out,
                );
                self.choose(sketch.expr("$answer > 0"), Expr::str("first"), other, out)
            }
            _ => sketch.expr("decimal($answer)"),
        };
        out.push(Statement::Do(apply("write_line", vec![word])));
    }

    fn read(
        &mut self,
        place: usize,
        declaration: &Declaration,
        number: &Expr,
        by_lines: bool,
        out: &mut Block,
    ) {
        let input =
            self.rules.inputs().iter().find(|input| input.place == place).expect("it is an input");
        let (variable, sketch, lengths) =
            (self.globals[&place].clone(), Sketch::default(), &declaration.form.lengths);
        let is_numbered = input.shape == Shape::Text && self.is_numbered();
        let row = |this: &mut Self, length: Length, out: &mut Block| {
            let is_counted = length == Length::Counted
                || length == Length::Any && this.brief.counted && !input.is_sized;
            let count = match length {
                Length::Stated(count) => Some(this.value(count, out)),
                _ => is_counted.then(|| this.bind("count", number.clone(), out)),
            };
            match count {
                _ if input.shape.is_text() && !is_numbered => {
                    sketch.expr(if by_lines { "codes(read_line())" } else { "codes(read_word())" })
                }
                Some(count) if !by_lines => apply("read_numbers", vec![count]),
                _ => sketch.expr("read_row()"),
            }
        };
        let value = match (&lengths[..], declaration.value) {
            (_, Some(default)) if !self.is_sent(input) => self.value(default, out),
            ([], _) if input.shape == Shape::Character => sketch.expr(if by_lines {
                "codes(read_line())[0]"
            } else {
                "codes(read_word())[0]"
            }),
            ([], _) if input.shape == Shape::Number => number.clone(),
            ([], _) if input.shape.depth() == 1 => row(self, Length::Any, out),
            (&[length], _)
                if let Some(allowed) = declaration.form.allowed.filter(|_| is_numbered) =>
            {
                let (places, allowed) = (row(self, length, out), self.value(allowed, out));
                let (place, places) = (
                    Expr::name(&self.names.local("place"), Type::Int),
                    self.bind("places", places, out),
                );
                let push = apply(
                    "push",
                    vec![variable.clone(), apply("index", vec![allowed, place.clone()])],
                );
                return out.extend([
                    Statement::Let(variable, Some(sketch.expr("empty int"))),
                    Statement::Each(place, places, vec![Statement::Do(push)]),
                ]);
            }
            (&[length], _) => row(self, length, out),
            (&[count @ (Length::Stated(_) | Length::Counted), width], _) => {
                let count = if let Length::Stated(count) = count {
                    self.value(count, out)
                } else {
                    self.bind("count", number.clone(), out)
                };
                let body = self.block(|this, out| {
                    let row = row(this, width, out);
                    out.push(Statement::Do(apply("push", vec![variable.clone(), row])));
                });
                let counter = Expr::name(&self.names.local("row"), Type::Int);
                out.push(Statement::Let(variable, Some(sketch.expr("empty [int]"))));
                return out.push(Statement::Count {
                    variable: counter,
                    ends: [Expr::int(0), count],
                    direction: "up",
                    body,
                });
            }
            _ => {
                self.brief.counted.then(|| self.bind("count", number.clone(), out));
                sketch.expr("read_rows()")
            }
        };
        out.push(Statement::Let(variable, Some(value)));
    }
}
