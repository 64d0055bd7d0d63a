//! Makes a program fit to print: no free variable, nothing unused, nothing after a `return`.

use crate::tree::{Block, Expr, Form, Function, Program, Statement, any, declares, reads, visit};

/// Any of the `shared` variables that a function reads becomes a parameter, in this order, and its
/// callers pass it. Only `kept` functions and those that they call remain.
pub fn tidy(program: &mut Program, shared: &[Expr], kept: &[&str]) {
    for place in 0..program.functions.len() {
        let function = &mut program.functions[place];
        prune(&mut function.body);
        merge_conditions(&mut function.body);
        finish_in_branches(&mut function.body);
        let is_own = |variable: &&Expr| {
            function.parameters.contains(variable) || declares(&function.body, variable.head())
        };
        let free = shared
            .iter()
            .filter(|variable| !is_own(variable) && reads(&function.body, variable.head()));
        let (free, name) = (Vec::from_iter(free.cloned()), function.name.clone());
        function.parameters.splice(..0, free.clone());
        for caller in &mut program.functions[place..] {
            visit(&mut caller.body, &mut |expr| match &mut expr.form {
                Form::Apply(called, arguments) if *called == name => {
                    drop(arguments.splice(..0, free.clone()))
                }
                _ => {}
            });
        }
    }
    for place in (0..program.functions.len()).rev() {
        let name = &program.functions[place].name;
        let calls = |caller: &Function| {
            any(&caller.body, |expr| matches!(&expr.form, Form::Apply(called, _) if called == name))
        };
        if !kept.contains(&&**name) && !program.functions[place + 1..].iter().any(calls) {
            program.functions.remove(place);
        }
    }
}

/// Joins an `if` to one that is all it holds, and to the next if that tests the same unchanged numbers.
fn merge_conditions(block: &mut Block) {
    block.iter_mut().flat_map(Statement::blocks_mut).for_each(merge_conditions);
    block.dedup_by(|next, first| match (first, next) {
        (Statement::If(test, then, none), Statement::If(same, more, nothing)) if test == same && none.is_empty() && nothing.is_empty() => {
            let is_plain = |statement: &Statement| matches!(statement, Statement::Set(target, _) if !test.reads(target.head()));
            then.iter().all(is_plain).then(|| then.append(more)).is_some()
        }
        _ => false,
    });
    for statement in block {
        if let Statement::If(outer, then, none) = statement
            && let [Statement::If(inner, body, nothing)] = &then[..]
            && none.is_empty()
            && nothing.is_empty()
        {
            let both = super::apply("and", vec![outer.clone(), inner.clone()]);
            *statement = Statement::when(both, body.clone());
        }
    }
}

/// Where an `if` only chooses what a block then returns or writes, each branch does that itself.
fn finish_in_branches(block: &mut Block) {
    if let [.., Statement::Let(chosen, None), Statement::If(_, then, otherwise), last] =
        &mut block[..]
        && matches!(last, Statement::Return(_) | Statement::Do(_))
        && reads(std::slice::from_ref(last), chosen.head())
    {
        for branch in [then, otherwise] {
            let Some(Statement::Set(_, value)) = branch.pop() else {
                unreachable!("a branch ends by choosing")
            };
            let mut last = [last.clone()];
            visit(&mut last, &mut |expr| {
                if expr == chosen {
                    *expr = value.clone();
                }
            });
            branch.extend(last);
        }
        block.pop();
        block.remove(block.len() - 2);
    }
    block.iter_mut().flat_map(Statement::blocks_mut).for_each(finish_in_branches);
}

/// Drops what is never reached, and each variable that is never read, with all that sets it.
fn prune(block: &mut Block) {
    if let Some(last) = block
        .iter()
        .position(|statement| matches!(statement, Statement::Return(_) | Statement::Break))
    {
        block.truncate(last + 1);
    }
    let mut place = block.len();
    while let Some(before) = place.checked_sub(1) {
        place = before;
        block[place].blocks_mut().into_iter().for_each(prune);
        match &block[place] {
            Statement::If(_, then, otherwise) if then.is_empty() && otherwise.is_empty() => {
                drop(block.remove(place))
            }
            Statement::Count { body, .. } | Statement::Each(.., body) if body.is_empty() => {
                drop(block.remove(place))
            }
            Statement::Let(variable, Some(value))
                if any(&block[place..=place], |expr| expr.head().starts_with("read_"))
                    && !reads(&block[place + 1..], variable.head()) =>
            {
                block[place] = Statement::Do(value.clone());
            }
            Statement::Let(variable, _) => {
                let mut rest = block[place + 1..].to_vec();
                forget(&mut rest, variable);
                if !reads(&rest, variable.head()) {
                    prune(&mut rest);
                    block.splice(place.., rest);
                }
            }
            _ => {}
        }
    }
}

fn forget(block: &mut Block, variable: &Expr) {
    block.retain(|statement| match statement {
        Statement::Set(target, _) => target != variable,
        Statement::Do(change) => {
            !["push", "store"].contains(&change.head()) || change.arguments()[0] != *variable
        }
        _ => true,
    });
    block.iter_mut().flat_map(Statement::blocks_mut).for_each(|block| forget(block, variable));
}
