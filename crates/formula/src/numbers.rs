//! Numeric terms that fit the probes, made of one or two from a bank.

use rustc_hash::FxHashSet;

use crate::bank::{Bank, Entry, PROBES, Values, at_each, is_constant};
use crate::conditions::{Atom, atoms, mask};
use crate::term::Binary::{self, *};
use crate::term::{Term, Unary};

/// The most terms, and conditions, that are tried in an `if`.
const BRANCHES: usize = 400;
const CONDITIONS: usize = 4000;

pub(crate) fn fitting(bank: &Bank, wanted: &Values, offer: &mut dyn FnMut(Term)) {
    for Entry { term, values, .. } in bank.varying() {
        // Each operator is undone, to give the values that its other operand would need.
        let needed = |undo: Binary| at_each(|probe| undo.apply(wanted[probe], values[probe]));
        let (added, subtracted) = (needed(Subtract), needed(Add));
        if let Some(gap) = added.filter(is_constant) {
            offer(term.with_number(Add, gap[0]));
        }
        match subtracted.filter(is_constant) {
            Some([0, ..]) => offer(term.under(Unary::Negate)),
            Some([whole, ..]) => offer(Term::Number(whole).with(Subtract, term)),
            None => {}
        }
        let factor = |probe: usize| {
            let quotient = wanted[probe].checked_div(values[probe]);
            quotient.filter(|by| by * values[probe] == wanted[probe])
        };
        let operands = [added, subtracted, needed(Xor), at_each(factor)];
        for (operator, operand) in [Add, Subtract, Xor, Multiply].into_iter().zip(operands) {
            bank.find(operand).inspect(|other| offer(other.term.with(operator, term)));
        }
    }
    branching(bank, wanted, offer);
}

fn branching(bank: &Bank, wanted: &Values, offer: &mut dyn FnMut(Term)) {
    let branch = |term, values: &Values| (term, mask(|probe| values[probe] == wanted[probe]));
    let constants = [0, -1].map(|number| branch(Term::Number(number), &[number; PROBES]));
    let terms = bank.entries.iter().map(|entry| branch(entry.term.clone(), &entry.values));
    let mut seen = FxHashSet::default();
    let mut is_useful =
        |right: u64| right.count_ones() as usize >= PROBES / 16 && seen.insert(right);
    let branches = constants.into_iter().chain(terms).filter(|&(_, right)| is_useful(right));
    let branches = Vec::from_iter(branches.take(BRANCHES));
    let covering = |side: u64| branches.iter().find(|(_, right)| side & !right == 0);
    for Atom { term, holds } in atoms(bank).into_iter().take(CONDITIONS) {
        if let Some(((then, _), (otherwise, _))) = covering(holds).zip(covering(!holds)) {
            offer(Term::If([term, then.clone(), otherwise.clone()].into()));
        }
    }
}
