//! Which states are places in an input list, so that a file with no `show` still has a board.

use std::collections::BTreeMap;

use turnwise_language::{Expr, Id, Operator, Program, Role, Subscript, Type};

/// Each list of numbers, with the states that subscript it, by their places among the globals.
/// A state comes with whether it names an item, as in `xs[j]`, and not an edge, as in `xs[j - 1]`.
pub(crate) fn pointers(program: &Program) -> BTreeMap<usize, BTreeMap<usize, bool>> {
    let mut lists = BTreeMap::<_, BTreeMap<_, bool>>::new();
    for node in &program.nodes {
        let Expr::Access(list, ref subscripts) = node.expr else { continue };
        let Some(list) = global(program, list, Role::Input, Type::NUMBER.list()) else { continue };
        // Each end, with the shift at which it stands on an item.
        let ends = match subscripts[0].0 {
            Subscript::Index(at) => [(Some(at), Some(0)), (None, None)],
            Subscript::Slice { from, to } => [(from, None), (to, Some(1))],
        };
        for (end, on_item) in ends {
            if let Some((state, shift)) = end.and_then(|end| shifted_state(program, end)) {
                *lists.entry(list).or_default().entry(state).or_default() |=
                    shift.is_some() && shift == on_item;
            }
        }
    }
    lists
}

/// The state `i` of `i` or of `i + k`, with `k` if that is a constant.
fn shifted_state(program: &Program, id: Id) -> Option<(usize, Option<i64>)> {
    let Expr::Arithmetic(first, ref links) = program[id].expr else {
        return Some((global(program, id, Role::State, Type::NUMBER)?, Some(0)));
    };
    let (state, inner) = shifted_state(program, first)?;
    match links[..] {
        [(Operator::Add, shift)] if inner == Some(0) => Some((state, program.constant(shift))),
        _ if links.iter().all(|link| matches!(link.0, Operator::Add | Operator::Subtract)) => {
            Some((state, None))
        }
        _ => None,
    }
}

fn global(program: &Program, id: Id, role: Role, holds: Type) -> Option<usize> {
    let Expr::Global(place, _) = program[id].expr else { return None };
    (program.globals[place].role == role && program[id].holds == holds).then_some(place)
}
