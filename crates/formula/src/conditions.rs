//! Conditions on a bank's terms, and those among them that fit the probes.

use rustc_hash::FxHashMap;

use crate::bank::{Bank, Entry, PROBES, Values, hash, is_constant};
use crate::term::{Binary::*, Term, Unary};

/// A truth value at each probe.
pub(crate) type Mask = u64;

/// The most conditions that are tried in pairs.
const PAIRED: usize = 300;

pub(crate) fn mask(holds: impl Fn(usize) -> bool) -> Mask {
    (0..PROBES).fold(0, |mask, probe| mask | Mask::from(holds(probe)) << probe)
}

/// A condition on one small term or two, with where it holds.
pub(crate) struct Atom {
    pub(crate) term: Term,
    pub(crate) holds: Mask,
}

/// One for each way of behaving, the smallest first.
pub(crate) fn atoms(bank: &Bank) -> Vec<Atom> {
    let small = &bank.entries[..bank.entries.len().min(2 * bank.entries.len().isqrt())];
    let mut found: FxHashMap<Mask, (u32, usize, Term)> = FxHashMap::default();
    let mut add = |holds: Mask, size: u32, term: &dyn Fn() -> Term| {
        if found.get(&holds).is_none_or(|(least, ..)| size < *least) {
            let turn = found.len();
            found.insert(holds, (size, turn, term()));
            found.insert(!holds, (size, turn + 1, term().negated()));
        }
    };
    for (place, entry @ Entry { term, size, values }) in small.iter().enumerate() {
        add(mask(|probe| values[probe] == 0), size + 2, &|| term.with_number(Equal, 0));
        if *size <= 3 && values.iter().all(|&value| (0..1 << 32).contains(&value)) {
            for test in [Unary::IsFibonacci, Unary::IsPrime, Unary::IsSquare] {
                let holds = mask(|probe| test.apply(values[probe]) == Some(1));
                add(holds, size + 2, &|| term.under(test));
            }
        }
        for other in &small[..place] {
            let [own, other] =
                if is_constant(&other.values) { [entry, other] } else { [other, entry] };
            let [a, b] = [own, other].map(|entry| &entry.values);
            let equal = mask(|probe| a[probe] == b[probe]);
            let less = mask(|probe| a[probe] < b[probe]);
            for (holds, relation) in [(equal, Equal), (less | equal, AtMost), (less, Less)] {
                add(holds, own.size + other.size + 1, &|| own.term.with(relation, &other.term));
            }
        }
    }
    let mut atoms = Vec::from_iter(found.into_iter().filter(|(holds, _)| ![0, !0].contains(holds)));
    atoms.sort_unstable_by_key(|&(holds, (size, turn, _))| (size, turn, holds));
    atoms.into_iter().map(|(holds, (.., term))| Atom { term, holds }).collect()
}

/// Shows conditions that hold at just the `wanted` probes.
pub(crate) fn fitting(bank: &Bank, wanted: Mask, offer: &mut dyn FnMut(Term)) {
    for (side, is_negated) in [(wanted, false), (!wanted, true)] {
        let offer = &mut |term: Term| offer(if is_negated { term.negated() } else { term });
        against_numbers(bank, side, offer);
        equations(bank, side, offer);
    }
    let atoms = atoms(bank);
    atoms.iter().filter(|atom| atom.holds == wanted).for_each(|atom| offer(atom.term.clone()));
    for joint in [And, Or] {
        let join = |a: Mask, b: Mask| if joint == And { a & b } else { a | b };
        let is_useful = |atom: &&Atom| join(atom.holds, wanted) == wanted && atom.holds != wanted;
        let useful = Vec::from_iter(atoms.iter().filter(is_useful));
        for (place, a) in useful.iter().enumerate().take(PAIRED) {
            if let Some(b) = useful[place..].iter().find(|b| join(a.holds, b.holds) == wanted) {
                offer(a.term.with(joint, &b.term));
            }
        }
    }
}

fn inside(values: &Values, side: Mask) -> impl Iterator<Item = i64> {
    (0..PROBES).filter(move |probe| side >> probe & 1 == 1).map(|probe| values[probe])
}

/// `term == 3` and `term <= 3`.
fn against_numbers(bank: &Bank, side: Mask, offer: &mut dyn FnMut(Term)) {
    for Entry { term, values, .. } in bank.entries.iter() {
        let Some(most) = inside(values, side).max() else { return };
        if mask(|probe| values[probe] == most) == side {
            offer(term.with_number(Equal, most));
        }
        if mask(|probe| values[probe] <= most) == side {
            offer(term.with_number(AtMost, most));
        }
    }
}

/// Two terms that agree on one side, which a hash finds without trying each pair.
fn equations(bank: &Bank, side: Mask, offer: &mut dyn FnMut(Term)) {
    let (mut smallest, mut seen) = (FxHashMap::default(), Vec::new());
    for entry in bank.entries.iter() {
        seen.clear();
        seen.extend(inside(&entry.values, side));
        let first: &Entry = smallest.entry(hash(&seen)).or_insert(entry);
        let agree = |probe: usize| first.values[probe] == entry.values[probe];
        if !is_constant(&first.values) && mask(agree) == side {
            offer(first.term.with(Equal, &entry.term));
        }
    }
}
