//! How a heap game is taught and played by hand.

use super::rule::Family;
use super::{Heap, Take};
use crate::show::{Cost, Figure, Lesson, Show};
use crate::{Budget, MoveOf, Result};

impl Show for Heap {
    fn lesson(&self) -> Option<Lesson> {
        let (options, time) = match &self.rule().family {
            Family::Divisor => ("g(n − d) : d divides n, 0 < d < n".into(), "O(n log n)"),
            Family::Nim => ("g(n − k) : 1 ≤ k ≤ n".into(), "O(n²)"),
            Family::Squares => ("g(n − k²) : 1 ≤ k² ≤ n".into(), "O(n√n)"),
            Family::Primes => ("g(n − p) : p is prime, p ≤ n".into(), "O(n² / log n)"),
            Family::Subtract(amounts) => {
                let amounts = crate::words::listed(amounts, "or");
                (format!("g(n − k) : k is {amounts}, k ≤ n"), "O(n)")
            }
            Family::Grundy => ("g(a) xor g(n − a) : 0 < a < n − a".into(), "O(n²)"),
            Family::Octal(_) if self.rule().splits() => {
                ("g(a) xor g(b) : a move leaves heaps a and b, which may be empty".into(), "O(n²)")
            }
            Family::Octal(_) => ("g(a) : a move leaves a heap of a".into(), "O(n)"),
        };
        Some(Lesson {
            subproblem: format!(
                "g(n) is the nim-value of a heap of n, which is 0 exactly when the player to move \
                 loses. A move is to {}.",
                self.rule().move_in_words()
            ),
            recurrence: vec![
                format!("g(n) = mex {{ {options} }}"),
                "mex is the least of 0, 1, 2, … that is not in the set".into(),
                "g(n) = 0 when there is no move".into(),
            ],
            axes: [String::new(), "n".into()],
            plain: Cost::new("up to exponential in n", "O(n) for the stack"),
            top_down: Cost::new(time, "O(n) for the memo and the stack"),
            bottom_up: Cost::new(time, "O(n) for the table"),
        })
    }

    fn cell(&self, &heap: &u64) -> Option<(i64, i64)> {
        Some((0, heap.try_into().ok()?))
    }

    fn drawing(&self, &heap: &u64) -> Vec<Figure> {
        vec![Figure::Heap(heap)]
    }

    fn read_move(&self, &heap: &u64, text: &str, _: &Budget) -> Result<Option<MoveOf<Self>>> {
        Ok(Take::read(text).filter(|&take| self.allows(heap, take)).map(|take| take.made_in(heap)))
    }
}
