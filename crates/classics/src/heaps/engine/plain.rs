//! The definitions, applied to the game's own moves. Every other engine is tested against these.
//!
//! The general bottom-up solver cannot extend a table, and so runs five times the instructions.

use turnwise_core::Result;
use turnwise_core::game::visit_moves;
use turnwise_core::solve::{Goal, Order, OwnedSum, Solution, Solved};

use super::Task;
use crate::heaps::{Column, Heap, Measure};

/// The moves between two reports of progress.
const STRIDE: usize = 1 << 18;

/// Tries every move of every heap. Under misère play no move may split.
pub(super) fn extend(values: &mut Column, task: &Task<'_>) -> Result<()> {
    let Task { rule, measure, end, .. } = *task;
    let game = Heap::new(rule.clone(), end as u64);
    // For each value, the last heap that had a move to it.
    let mut reached_from = Vec::new();
    let mut unreported = 0;
    for heap in values.len()..end {
        let mut moves = 0;
        visit_moves(&game, &(heap as u64), |choice| {
            let value = choice.parts().fold(0, |sum, &part| sum ^ values.get(part as usize));
            if value >= reached_from.len() {
                reached_from.resize(value + 1, None);
            }
            reached_from[value] = Some(heap);
            moves += 1;
            Ok(())
        })?;
        let mex = reached_from.iter().take_while(|&&from| from == Some(heap)).count();
        values.push(match measure {
            Measure::MisereWins => usize::from(mex > 0 || moves == 0),
            Measure::Wins if !rule.splits() => mex.min(1),
            _ => mex,
        })?;
        unreported += moves + 1;
        if unreported > STRIDE {
            unreported = 0;
            task.report(heap)?;
        }
    }
    Ok(())
}

/// Asks a general solver. Misère play does not follow from nim-values, so it searches lists of heaps.
pub(super) fn search(order: Order, values: &mut Column, task: &Task<'_>) -> Result<()> {
    let Task { rule, measure, end, budget, .. } = *task;
    let (game, mut heaps) = (Heap::new(rule.clone(), end as u64), values.len() as u64..end as u64);
    if measure != Measure::MisereWins {
        let wins_suffice = measure == Measure::Wins && !rule.splits();
        let goal = if wins_suffice { Goal::Result } else { Goal::NimValue };
        let solved = Solved::<Heap>::on_demand(&game, order, goal, budget)?;
        return heaps.try_for_each(|heap| values.push(Measure::entry(solved.value(&heap)?)));
    }
    let lists = OwnedSum::holding(game, Vec::new())?.misere();
    let solved = Solved::<OwnedSum<Heap>>::on_demand(&lists, order, Goal::Result, budget)?;
    let alone = |heap| lists.position_of(&[heap]);
    if order == Order::BottomUp && !rule.splits() {
        // Asked one at a time, it would list every position below each heap afresh.
        let _roots = budget.lease(end as u64 * 2 * size_of::<Vec<u64>>() as u64)?;
        solved.solve_all(&heaps.clone().map(alone).collect::<Result<Vec<_>>>()?)?;
    }
    heaps.try_for_each(|heap| values.push(Measure::entry(solved.value(&alone(heap)?)?)))
}
