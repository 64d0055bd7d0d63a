//! Numeric terms that fit the probes, made of one or two from a bank.

use rustc_hash::FxHashSet;

use crate::bank::{Bank, Entry, PROBES, Values, at_each, is_constant};
use crate::conditions::{atoms, mask};
use crate::term::{Binary, Term, Unary};

/// The most terms, and conditions, that are tried in an `if`.
const BRANCHES: usize = 400;
const CONDITIONS: usize = 4000;

pub(crate) fn fitting(bank: &Bank, wanted: &Values, offer: &mut dyn FnMut(Term)) {
    for Entry { term, values, .. } in
        bank.entries.iter().filter(|entry| !is_constant(&entry.values))
    {
        // Each operator is undone, to give the values that its other operand would need.
        let needed = |undo: Binary| at_each(|probe| undo.apply(wanted[probe], values[probe]));
        let (added, subtracted) = (needed(Binary::Subtract), needed(Binary::Add));
        if let Some(gap) = added.filter(is_constant) {
            offer(term.with_number(Binary::Add, gap[0]));
        }
        match subtracted.filter(is_constant) {
            Some([0, ..]) => offer(term.under(Unary::Negate)),
            Some([whole, ..]) => offer(Term::Number(whole).with(Binary::Subtract, term)),
            None => {}
        }
        let factor = |probe: usize| {
            wanted[probe]
                .checked_div(values[probe])
                .filter(|by| by * values[probe] == wanted[probe])
        };
        for (operator, operand) in [
            (Binary::Add, added),
            (Binary::Subtract, subtracted),
            (Binary::Xor, needed(Binary::Xor)),
            (Binary::Multiply, at_each(factor)),
        ] {
            bank.find(operand).inspect(|other| offer(other.term.with(operator, term)));
        }
    }
    branching(bank, wanted, offer);
}

fn branching(bank: &Bank, wanted: &Values, offer: &mut dyn FnMut(Term)) {
    let constants =
        [0, -1].map(|number| (Term::Number(number), mask(|probe| wanted[probe] == number)));
    let terms = bank
        .entries
        .iter()
        .map(|entry| (entry.term.clone(), mask(|probe| entry.values[probe] == wanted[probe])));
    let mut seen = FxHashSet::default();
    let is_useful = |(_, right): &(Term, u64)| {
        right.count_ones() as usize >= PROBES / 16 && seen.insert(*right)
    };
    let branches =
        Vec::from_iter(constants.into_iter().chain(terms).filter(is_useful).take(BRANCHES));
    let covering = |side: u64| {
        branches.iter().find(|(_, right)| side & !right == 0).map(|(term, _)| term.clone())
    };
    for atom in atoms(bank).into_iter().take(CONDITIONS) {
        if let Some((then, otherwise)) = covering(atom.holds).zip(covering(!atom.holds)) {
            offer(Term::If([atom.term, then, otherwise].into()));
        }
    }
}
