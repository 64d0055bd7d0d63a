//! Goes through expressions with what is known there, and notes whether any might be a fault.

use rustc_hash::FxHashMap;

use crate::Parsed;
use crate::check::{Builtin, Meaning};
use crate::lower::linear::{Knowledge, Linear};
use crate::syntax::{Clause, Comparison, Expression, Id, Length, Operator, Role, Subscript};

/// Helpers are written out where they are called, which must end somewhere.
const MOST_STEPS: u32 = 3000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Global(usize),
    Local(u32),
}

/// A number is measured by its value, and a list by its length.
#[derive(Clone)]
pub(super) struct Walk<'a> {
    pub(super) file: &'a Parsed,
    pub(super) known: Knowledge,
    pub(super) symbols: FxHashMap<Symbol, Linear>,
    /// For a list that is an input or a row of one: its numbers' least and greatest, and its rows' length.
    stated: FxHashMap<Symbol, Stated>,
    unknowns: u32,
    /// The unknowns that come of a division.
    pub(super) quotients: Vec<u32>,
    /// Whether all that was required has been proved.
    pub(super) is_sound: bool,
    /// The last places of an array, and whether each question so far is within them.
    pub(super) asked: Option<(Vec<Linear>, bool)>,
    pub(super) steps: u32,
}

#[derive(Clone, Default)]
struct Stated {
    range: Option<[Linear; 2]>,
    width: Option<Linear>,
}

impl<'a> Walk<'a> {
    /// Knows the inputs as the file states them, the constants, and the first position.
    pub(super) fn at_start(file: &'a Parsed) -> Self {
        let (known, symbols, stated, quotients) = Default::default();
        let mut walk = Self {
            file,
            known,
            symbols,
            stated,
            unknowns: 0,
            quotients,
            is_sound: true,
            asked: None,
            steps: MOST_STEPS,
        };
        for (place, one) in file
            .syntax
            .declarations()
            .filter(|&(place, one)| one.role != Role::Helper || file.is_constant(place))
        {
            let mut length = |level: usize| {
                if let Some(&Length::Stated(id)) = one.form.lengths.get(level) {
                    Some(walk.measure(id))
                } else {
                    None
                }
            };
            let (length, width) = (length(0), length(1));
            let range = one.form.allowed.and_then(|allowed| walk.range(allowed));
            let is_worked_out = !one.is_input() && one.each.is_none();
            let value = length
                .or_else(|| Some(walk.measure(one.value.filter(|_| is_worked_out)?)))
                .unwrap_or_else(|| walk.unknown());
            match &range {
                _ if file.facts.declared[place].is_list() => walk.known.learn(&0.into(), &value),
                Some([least, most]) => walk.learn_between(least, &value, most),
                None => {}
            }
            walk.symbols.insert(Symbol::Global(place), value);
            // A state's list changes in play.
            walk.stated.extend(
                (one.role == Role::Input)
                    .then_some((Symbol::Global(place), Stated { range, width })),
            );
        }
        walk
    }

    pub(super) fn global(&self, place: usize) -> Linear {
        self.symbols[&Symbol::Global(place)].clone()
    }

    pub(super) fn unknown(&mut self) -> Linear {
        self.unknowns += 1;
        Linear::unknown(self.unknowns)
    }

    pub(super) fn learn_between(&mut self, least: &Linear, value: &Linear, most: &Linear) {
        self.known.learn(least, value);
        self.known.learn(value, most);
    }

    fn require(&mut self, less: &Linear, more: &Linear) {
        self.is_sound = self.is_sound && self.known.proves(less, more);
    }

    pub(super) fn require_between(&mut self, least: &Linear, value: &Linear, most: &Linear) {
        self.require(least, value);
        self.require(value, most);
    }

    /// Forgets afterwards what was learnt.
    pub(super) fn aside(&mut self, visit: impl FnOnce(&mut Self)) {
        let known = self.known.clone();
        visit(self);
        self.known = known;
    }

    fn symbol(&self, id: Id) -> Option<Symbol> {
        match (&self.file.syntax[id].expression, self.file.facts.meaning(id)?) {
            (Expression::Name(_), Meaning::Global(place)) => Some(Symbol::Global(place)),
            (Expression::Name(_), Meaning::Local(name)) => Some(Symbol::Local(name.0)),
            _ => None,
        }
    }

    fn stated(&self, list: Id) -> Stated {
        self.symbol(list).and_then(|symbol| self.stated.get(&symbol)).cloned().unwrap_or_default()
    }

    /// What no item of a list of numbers is below, and above.
    fn range(&mut self, list: Id) -> Option<[Linear; 2]> {
        match (&self.file.syntax[list].expression, self.file.facts.meaning(list)) {
            (&Expression::Range { from, to, inclusive }, _) => {
                Some([self.measure(from), &self.measure(to) - &i64::from(!inclusive).into()])
            }
            (Expression::List(items), _) => {
                let number = |item: &Id| {
                    if let Expression::Number(number) = self.file.syntax[*item].expression {
                        Some(number)
                    } else {
                        None
                    }
                };
                let numbers = items.iter().map(number).collect::<Option<Vec<_>>>()?;
                Some([*numbers.iter().min()?, *numbers.iter().max()?].map(Linear::from))
            }
            (
                Expression::Call(_, of),
                Some(Meaning::Builtin(Builtin::Reversed | Builtin::Sorted)),
            ) => self.range(of[0]),
            (
                Expression::Call(_, of),
                Some(Meaning::Builtin(
                    Builtin::Divisors | Builtin::Squares | Builtin::Primes | Builtin::Fibonacci,
                )),
            ) => Some([1.into(), self.measure(of[0])]),
            _ => self.stated(list).range,
        }
    }

    /// Any one item of a list of this type.
    fn item(&mut self, stated: &Stated, is_row: bool) -> Linear {
        let item = stated.width.clone().filter(|_| is_row).unwrap_or_else(|| self.unknown());
        match &stated.range {
            Some([least, most]) if !is_row => self.learn_between(least, &item, most),
            _ => {}
        }
        item
    }

    pub(super) fn clauses(&mut self, clauses: &[Clause]) {
        for &clause in clauses {
            match clause {
                Clause::If(condition) => self.assume(condition, true),
                Clause::Let { name, value } => {
                    let value = self.measure(value);
                    self.symbols.insert(Symbol::Local(name.0), value);
                }
                Clause::For { name, list } => {
                    if !matches!(self.file.syntax[list].expression, Expression::Range { .. }) {
                        self.measure(list);
                    }
                    let stated = Stated { range: self.range(list), ..self.stated(list) };
                    let item = self.item(&stated, self.file.facts.type_of(list).depth > 1);
                    self.symbols.insert(Symbol::Local(name.0), item);
                    self.stated.insert(Symbol::Local(name.0), Stated { width: None, ..stated });
                }
            }
        }
    }

    /// Goes through a condition, and learns what follows from its having this value.
    pub(super) fn assume(&mut self, condition: Id, truth: bool) {
        match (&self.file.syntax[condition].expression, truth) {
            (&Expression::Not(inner), _) => self.assume(inner, !truth),
            (Expression::And(operands), true) | (Expression::Or(operands), false) => {
                operands.iter().for_each(|&operand| self.assume(operand, truth))
            }
            (Expression::Compare(first, rest), _) if truth || rest.len() == 1 => {
                let (mut left, mut is_number) =
                    (self.measure(*first), !self.file.facts.type_of(*first).is_list());
                for &(comparison, right) in rest {
                    let (right, one) = (self.measure(right), Linear::from(1));
                    match if truth { comparison } else { comparison.negated() } {
                        _ if !is_number => {}
                        Comparison::Less => self.known.learn(&(&left + &one), &right),
                        Comparison::AtMost => self.known.learn(&left, &right),
                        Comparison::Greater => self.known.learn(&(&right + &one), &left),
                        Comparison::AtLeast => self.known.learn(&right, &left),
                        Comparison::Equal => self.learn_between(&right, &left, &right),
                        Comparison::Unequal => self
                            .known
                            .learn_either([&(&left - &right) - &one, &(&right - &left) - &one]),
                        Comparison::In | Comparison::NotIn => is_number = false,
                    }
                    left = right;
                }
            }
            _ => drop(self.measure(condition)),
        }
    }

    pub(super) fn measure(&mut self, id: Id) -> Linear {
        self.steps = self.steps.saturating_sub(1);
        self.is_sound &= self.steps > 0;
        let measure = (self.steps > 0).then(|| self.exactly(id)).flatten().filter(Linear::is_small);
        measure.unwrap_or_else(|| self.unknown())
    }

    fn exactly(&mut self, id: Id) -> Option<Linear> {
        match &self.file.syntax[id].expression {
            &Expression::Number(number) | &Expression::Character(number) => {
                return Some(number.into());
            }
            Expression::Truth(_) => {}
            Expression::Text(items) | Expression::List(items) => {
                items.iter().for_each(|&item| drop(self.measure(item)));
                return Some((items.len() as i64).into());
            }
            &Expression::Turn(inner) | &Expression::Not(inner) => drop(self.measure(inner)),
            &Expression::Negate(inner) => return Some(self.measure(inner).times(-1)),
            Expression::Name(_) => return self.call(id, &[]),
            Expression::Call(_, arguments) => return self.call(id, arguments),
            Expression::Comprehension(item, clauses) => self.aside(|walk| {
                walk.clauses(clauses);
                walk.measure(*item);
            }),
            &Expression::Range { from, to, .. } => drop([from, to].map(|end| self.measure(end))),
            Expression::Access(list, subscripts) => {
                return Some(
                    self.access(*list, subscripts.iter().map(|&(subscript, _)| subscript)),
                );
            }
            Expression::Arithmetic(first, rest) => {
                let first = self.measure(*first);
                return Some(rest.iter().fold(first, |left, &(operator, right)| {
                    let right = self.measure(right);
                    self.arithmetic(&left, operator, &right)
                        .filter(Linear::is_small)
                        .unwrap_or_else(|| self.unknown())
                }));
            }
            Expression::Compare(..) | Expression::And(_) => {
                self.aside(|walk| walk.assume(id, true))
            }
            Expression::Or(_) => self.aside(|walk| walk.assume(id, false)),
            Expression::If(branches, last) => self.aside(|walk| {
                for &(condition, then) in branches {
                    walk.aside(|walk| {
                        walk.assume(condition, true);
                        walk.measure(then);
                    });
                    walk.assume(condition, false);
                }
                walk.measure(*last);
            }),
        }
        None
    }

    fn access(&mut self, list: Id, subscripts: impl Iterator<Item = Subscript>) -> Linear {
        let (mut measure, stated, mut depth) =
            (self.measure(list), self.stated(list), self.file.facts.type_of(list).depth);
        for subscript in subscripts {
            measure = match subscript {
                Subscript::Index(place) => {
                    let place = self.measure(place);
                    self.require_between(&0.into(), &place, &(&measure - &1.into()));
                    depth -= 1;
                    self.item(&stated, depth > 0)
                }
                Subscript::Slice { from, to, inclusive } => {
                    let start = from.map_or(0.into(), |from| self.measure(from));
                    let stop = to.map_or(measure.clone(), |to| {
                        &self.measure(to) + &i64::from(inclusive).into()
                    });
                    [&start, &stop]
                        .into_iter()
                        .for_each(|end| self.require_between(&0.into(), end, &measure));
                    if self.known.proves(&start, &stop) { &stop - &start } else { self.unknown() }
                }
            };
        }
        measure
    }

    fn arithmetic(&mut self, a: &Linear, operator: Operator, b: &Linear) -> Option<Linear> {
        match operator {
            Operator::Add => Some(a + b),
            Operator::Subtract => Some(a - b),
            Operator::Multiply => b
                .as_constant()
                .map(|factor| a.times(factor))
                .or(a.as_constant().map(|factor| b.times(factor))),
            Operator::Divide | Operator::Remainder => {
                self.require(&1.into(), b);
                let (result, is_positive) = (self.unknown(), self.known.proves(&1.into(), b));
                self.quotients.extend((operator == Operator::Divide).then_some(self.unknowns));
                let rest = if operator == Operator::Divide {
                    b.as_constant().map(|by| a - &result.times(by))
                } else {
                    Some(result.clone())
                };
                rest.filter(|_| is_positive)
                    .inspect(|rest| self.learn_between(&0.into(), rest, &(b - &1.into())));
                Some(result)
            }
            Operator::ShiftLeft | Operator::ShiftRight => {
                self.require_between(&0.into(), b, &62.into());
                None
            }
            Operator::And | Operator::Xor | Operator::Or => None,
        }
    }

    fn call(&mut self, id: Id, arguments: &[Id]) -> Option<Linear> {
        let given = Vec::from_iter(arguments.iter().map(|&argument| self.measure(argument)));
        match (self.file.facts.meaning(id)?, &given[..]) {
            (Meaning::Local(name), _) => return self.symbols.get(&Symbol::Local(name.0)).cloned(),
            (Meaning::Global(place), _)
                if let Some(value) = self.symbols.get(&Symbol::Global(place)) =>
            {
                return Some(value.clone());
            }
            (Meaning::Global(place), _) => {
                let helper = self.file.syntax.declaration(place)?;
                self.symbols.extend(
                    helper.parameters.iter().flatten().map(|name| Symbol::Local(name.0)).zip(given),
                );
                return Some(self.measure(helper.value?));
            }
            (Meaning::Player, _) => {
                return Some(
                    self.item(&Stated { range: Some([1.into(), 2.into()]), width: None }, false),
                );
            }
            (Meaning::Query(_), _) => {
                let (lasts, is_within) = self.asked.as_mut()?;
                let is_state = |(_, id): &(&Linear, &Id)| {
                    !matches!(self.file.syntax[**id].expression, Expression::Turn(_))
                };
                let mut places = given.iter().zip(arguments).filter(is_state).zip(&*lasts);
                *is_within &= places.all(|((place, _), last)| {
                    self.known.proves(&0.into(), place) && self.known.proves(place, last)
                });
            }
            (Meaning::Builtin(Builtin::Len | Builtin::Sorted | Builtin::Reversed), [length]) => {
                return Some(length.clone());
            }
            (Meaning::Builtin(Builtin::Min | Builtin::Max), [length]) => {
                self.require(&1.into(), length)
            }
            (Meaning::Builtin(extreme @ (Builtin::Min | Builtin::Max)), _) => {
                let sign = if extreme == Builtin::Max { 1 } else { -1 };
                return given.into_iter().reduce(|a, b| {
                    let result = self.unknown();
                    let gaps = [&a, &b].map(|operand| (&result - operand).times(sign));
                    gaps.iter().for_each(|gap| self.known.learn(&0.into(), gap));
                    self.known.learn_either(gaps.map(|gap| gap.times(-1)));
                    result
                });
            }
            (Meaning::Builtin(Builtin::Isqrt | Builtin::Divisors), [number]) => {
                self.require(&0.into(), number)
            }
            // `stuck` lists the moves before later ends have ruled a position out.
            (Meaning::Builtin(Builtin::Group | Builtin::Regions) | Meaning::Stuck, _) => {
                self.is_sound = false
            }
            _ => {}
        }
        None
    }
}
