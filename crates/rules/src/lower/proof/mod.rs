//! Proves, where it can, that no position repeats, and that the positions fit an array.
//!
//! For an array, every cell must be a fair position, whether play reaches it or not: its rules have
//! no fault, and its moves stay inside. Every move must also go the same way in the order of the cells.

mod walk;

use walk::{Symbol, Walk};

use super::linear::Linear;
use crate::Rules;
use crate::check::{Meaning, Type};
use crate::syntax::Role;

const MOST_SIDES: usize = 3;
const MOST_TRIED: usize = 64;

/// The last place along one side of an array. Each names a statement, and perhaps adds a number.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Start(usize),
    Length(usize, i64),
    Input(usize, i64),
}

#[derive(Default)]
pub(super) struct Proof {
    pub(super) never_repeats: bool,
    /// For each of the state's numbers: its bound, and whether moves make it rise.
    pub(super) array: Option<Vec<(Bound, bool)>>,
    /// The inputs that the array needs to be at least 0, which is left to be checked.
    pub(super) unsigned: Vec<usize>,
}

/// What one move does to one number: it certainly does not fall, and not rise; it does rise, and fall.
type Change = [[bool; 2]; 2];

impl Proof {
    pub(super) fn of(rules: &Rules) -> Self {
        let (file, mut start) = (&*rules.0, Walk::at_start(&rules.0));
        let states = Vec::from_iter(
            file.syntax
                .declarations()
                .filter(|(_, one)| one.role == Role::State)
                .map(|(place, _)| place),
        );
        let numbers = Vec::from_iter(
            states
                .iter()
                .copied()
                .filter(|&place| file.facts.declared[place] == Type::NUMBER)
                .take(MOST_SIDES),
        );
        let never_repeats = order(&start.clone().moves(&states, &numbers, &[])).is_some();
        if numbers != states
            || states.is_empty()
            || states.len() + usize::from(file.facts.needs_turn) > MOST_SIDES
            || rules.starts_as_sum()
        {
            return Self { never_repeats, ..Self::default() };
        }
        let is_given =
            |&place: &usize| file.syntax.declaration(place).is_some_and(|one| one.value.is_none());
        let unsigned = Vec::from_iter(
            states
                .iter()
                .copied()
                .filter(is_given)
                .filter(|&place| !start.known.proves(&0.into(), &start.global(place))),
        );
        unsigned.iter().for_each(|&place| start.known.learn(&0.into(), &start.global(place)));
        let mut tries = vec![Vec::new()];
        for &place in &states {
            let inputs = rules.inputs().iter().filter(|input| !states.contains(&input.place));
            let others = [0, 1].into_iter().flat_map(|more| {
                inputs.clone().map(move |input| {
                    if input.shape.depth() > 0 {
                        Bound::Length(input.place, more)
                    } else {
                        Bound::Input(input.place, more)
                    }
                })
            });
            let first = start.global(place);
            let holds_start = |&bound: &Bound| {
                start.known.proves(&0.into(), &first)
                    && start.known.proves(&first, &start.bound(bound))
            };
            let bounds =
                Vec::from_iter([Bound::Start(place)].into_iter().chain(others).filter(holds_start));
            tries = tries
                .iter()
                .flat_map(|so_far| {
                    bounds.iter().map(move |&bound| [&so_far[..], &[bound]].concat())
                })
                .take(MOST_TRIED)
                .collect();
        }
        let array = tries.into_iter().find_map(|bounds: Vec<Bound>| {
            let lasts = Vec::from_iter(bounds.iter().map(|&bound| start.bound(bound)));
            let mut walk = start.clone();
            let rises = order(&walk.moves(&states, &states, &lasts))
                .filter(|_| walk.is_sound && start.clone().asks_within(&lasts))?;
            Some(bounds.into_iter().zip(rises).collect())
        });
        Self {
            never_repeats: never_repeats || array.is_some() && unsigned.is_empty(),
            array,
            unsigned,
        }
    }
}

/// A direction for each number, such that every move goes forward in the order of a dictionary.
fn order(moves: &[Vec<Change>]) -> Option<Vec<bool>> {
    let count = moves.first().map_or(MOST_SIDES, Vec::len);
    let advances = |changes: &Vec<Change>, rises: &[bool]| {
        let mut steps = changes
            .iter()
            .zip(rises)
            .map(|(change, &rises)| change.map(|way| way[usize::from(!rises)]));
        steps.find(|&[keeps_on, gains]| gains || !keeps_on).is_some_and(|[_, gains]| gains)
    };
    let mut choices =
        (0..1 << count).map(|bits| Vec::from_iter((0..count).map(|side| bits >> side & 1 == 1)));
    choices.find(|rises| moves.iter().all(|changes| advances(changes, rises)))
}

impl Walk<'_> {
    fn bound(&self, bound: Bound) -> Linear {
        match bound {
            Bound::Start(place) => self.global(place),
            Bound::Length(place, more) | Bound::Input(place, more) => {
                &self.global(place) + &more.into()
            }
        }
    }

    /// What each move does to each of the `numbers`, from any position within `lasts`, if those are given.
    fn moves(&mut self, states: &[usize], numbers: &[usize], lasts: &[Linear]) -> Vec<Vec<Change>> {
        let (file, mut changes) = (self.file, Vec::new());
        for (side, &place) in states.iter().enumerate() {
            let any = self.unknown();
            lasts.get(side).inspect(|last| self.learn_between(&0.into(), &any, last));
            self.symbols.insert(Symbol::Global(place), any);
        }
        self.is_sound = true;
        for rule in file.syntax.ends() {
            self.aside(|walk| {
                walk.assume(rule.condition, true);
                if let crate::syntax::Verdict::Score(own, other) = rule.verdict {
                    [Some(own), other]
                        .into_iter()
                        .flatten()
                        .for_each(|payment| drop(walk.measure(payment)));
                }
            });
            self.assume(rule.condition, false);
        }
        for (rule, part) in
            file.syntax.moves().flat_map(|rule| rule.parts.iter().map(move |part| (rule, part)))
        {
            self.aside(|walk| {
                walk.clauses(&[&rule.clauses[..], &part.clauses()].concat());
                rule.score
                    .into_iter()
                    .chain(rule.again)
                    .for_each(|extra| drop(walk.measure(extra)));
                let mut change = |(side, &place): (usize, &usize)| {
                    let update = part.updates.iter().find(|update| {
                        file.facts.meaning(update.target) == Some(Meaning::Global(place))
                    });
                    let before = walk.global(place);
                    let after = update.map_or(before.clone(), |update| walk.measure(update.value));
                    // A game that divides reaches few of the cells, and may start far too high for an array.
                    walk.is_sound &=
                        after.multiples.keys().all(|unknown| !walk.quotients.contains(unknown));
                    lasts.get(side).inspect(|last| walk.require_between(&0.into(), &after, last));
                    [0, 1].map(|gap| {
                        [(&before, &after), (&after, &before)]
                            .map(|(less, more)| walk.known.proves(&(less + &gap.into()), more))
                    })
                };
                changes.push(numbers.iter().enumerate().map(&mut change).collect());
            });
        }
        changes
    }

    /// Whether every position that a `print` asks about is within the array.
    fn asks_within(mut self, lasts: &[Linear]) -> bool {
        self.asked = Some((lasts.to_vec(), true));
        for rule in self.file.syntax.prints() {
            self.aside(|walk| {
                walk.clauses(&rule.clauses);
                rule.items.iter().for_each(|&item| drop(walk.measure(item)));
            });
        }
        self.asked.is_some_and(|(_, is_within)| is_within) && self.steps > 0
    }
}
