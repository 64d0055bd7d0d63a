//! Which states are places in an input list, so that a file with no `show` still has a board.

use std::collections::BTreeMap;

use crate::Parsed;
use crate::check::{Meaning, Type};
use crate::syntax::{Expression, Id, Operator, Role, Subscript};

impl Parsed {
    /// Each list of numbers, with the states that subscript it, by the places of their statements.
    /// A state comes with whether it names an item, as in `xs[j]`, and not an edge, as in `xs[j - 1]`.
    pub(crate) fn pointers(&self) -> Vec<(usize, Vec<(usize, bool)>)> {
        let mut lists = BTreeMap::<_, BTreeMap<_, bool>>::new();
        for node in &self.syntax.nodes {
            let Expression::Access(list, subscripts) = &node.expression else { continue };
            let Some(list) = self.global(*list, Role::Input) else { continue };
            if self.facts.declared[list].item() != Type::NUMBER {
                continue;
            }
            let ends = match subscripts[0].0 {
                Subscript::Index(at) => [Some((at, true)), None],
                Subscript::Slice { from, to, inclusive } => {
                    [from.map(|from| (from, false)), to.map(|to| (to, inclusive))]
                }
            };
            for (end, is_item) in ends.into_iter().flatten() {
                if let Some((state, is_bare)) = self.shifted_state(end) {
                    *lists.entry(list).or_default().entry(state).or_default() |= is_item && is_bare;
                }
            }
        }
        lists.into_iter().map(|(list, states)| (list, Vec::from_iter(states))).collect()
    }

    /// The state `i` of `i` or of `i + k`, and whether it stands alone.
    fn shifted_state(&self, id: Id) -> Option<(usize, bool)> {
        let is_shift =
            |(operator, _): &(Operator, Id)| matches!(operator, Operator::Add | Operator::Subtract);
        let (name, is_bare) = match &self.syntax[id].expression {
            Expression::Arithmetic(first, rest) if rest.iter().all(is_shift) => (*first, false),
            _ => (id, true),
        };
        let state = self.global(name, Role::State)?;
        (self.facts.declared[state] == Type::NUMBER).then_some((state, is_bare))
    }

    fn global(&self, id: Id, role: Role) -> Option<usize> {
        let Meaning::Global(place) = self.facts.meaning(id)? else { return None };
        (self.syntax.declaration(place)?.role == role).then_some(place)
    }
}
