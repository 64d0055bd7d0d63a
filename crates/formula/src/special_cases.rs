//! Corrects a formula that is wrong only at the table's lower edges.

use crate::term::{Binary, Term};
use crate::{Sample, Target};

const MOST_CASES: usize = 2;

/// A condition, and the value where it holds.
pub(crate) type Case = (Term, Term);

/// The fewest special cases that put `term` right on all the samples.
pub(crate) fn find(
    term: &Term,
    samples: &[Sample],
    names: usize,
    target: Target,
) -> Option<Vec<Case>> {
    let samples = Vec::from_iter(samples);
    (0..=MOST_CASES).find_map(|count| at_most(count, term, &samples, names, target))
}

fn at_most(
    count: usize,
    term: &Term,
    samples: &[&Sample],
    names: usize,
    target: Target,
) -> Option<Vec<Case>> {
    let Some(wrong) = samples.iter().find(|sample| !sample.fits(term)) else {
        return Some(Vec::new());
    };
    let (count, name) = (count.checked_sub(1)?, Term::Name);
    let is_at = |place: usize| name(place).with_number(Binary::Equal, wrong.at[place]);
    let mut conditions = Vec::from_iter((0..names).map(is_at));
    if names == 1 {
        let alike = samples.iter().take_while(|sample| sample.value == wrong.value);
        let last = alike.filter(|sample| !sample.fits(term)).last();
        conditions.extend(last.map(|last| name(0).with_number(Binary::AtMost, last.at[0])));
    } else {
        conditions.extend((0..names).map(is_at).reduce(|all, one| all.with(Binary::And, &one)));
    }
    let numbers = [Term::Number(wrong.value)].into_iter().chain((0..names).map(name));
    let truth = Term::Truth(wrong.value == 1);
    let values = if target == Target::Truth { vec![truth] } else { numbers.collect() };
    conditions.into_iter().find_map(|condition| {
        let (covered, rest): (Vec<&Sample>, _) =
            samples.iter().partition(|sample| condition.value(&sample.at) == Some(1));
        let value = values.iter().find(|value| covered.iter().all(|sample| sample.fits(value)))?;
        let later = at_most(count, term, &rest, names, target)?;
        Some([(condition, value.clone())].into_iter().chain(later).collect())
    })
}

/// The cases come first, so that they guard a term that would fail there.
pub(crate) fn apply(term: &Term, cases: &[Case]) -> Term {
    cases.iter().rev().fold(term.clone(), |rest, (condition, value)| match (value, &rest) {
        (Term::Truth(true), Term::Truth(false)) => condition.clone(),
        (Term::Truth(false), Term::Truth(true)) => condition.negated(),
        (Term::Truth(true), _) => joined(Binary::Or, condition, &rest),
        (Term::Truth(false), _) => joined(Binary::And, &condition.negated(), &rest),
        _ => Term::If([condition.clone(), value.clone(), rest].into()),
    })
}

/// A run of one operator leans left, so that it needs no brackets.
fn joined(joint: Binary, first: &Term, rest: &Term) -> Term {
    match rest {
        Term::Binary(inner, a, b) if *inner == joint => joined(joint, first, a).with(joint, b),
        _ => first.with(joint, rest),
    }
}
