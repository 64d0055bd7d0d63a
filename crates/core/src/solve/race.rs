//! Whether pruning pays in a game, found by a race near its end.
//!
//! Alpha-beta may skip nearly every position, or need them all and visit each many times. So a
//! random game is played, and each search solves its positions from the last backwards until a small
//! allowance of moves is spent. Savings grow with depth: what wins there wins by more at the start.

use rustc_hash::FxHashMap;

use super::Scale;
use super::alpha_beta::{AlphaBeta, DEEPEST};
use super::tree::{Attempt, Edges, Setback, Tree};
use crate::Budget;
use crate::budget::{Lease, Pacer};

const ALLOWANCE: u64 = 1 << 16;
const HEATS: usize = 3;

/// Where the plain search would keep its values, with about how many of its moves cost as much as one
/// of alpha-beta's.
#[derive(Clone, Copy)]
pub enum Rival {
    HashTable = 3,
    Array = 12,
}

pub fn pruning_pays<T: Tree>(
    tree: &mut T,
    start: &T::Key,
    scale: Scale,
    rival: Rival,
    budget: &Budget,
) -> Attempt<bool> {
    let (mut random, mut won, handicap) = (fastrand::Rng::with_seed(0), 0, rival as u64);
    for heat in 1..=HEATS {
        let Some(line) = random_line(tree, start, &mut random, budget)? else { return Ok(false) };
        let mut plain = PlainSearch::new(scale, budget);
        let (reach, cost) =
            climb(&line, |key| plain.value(tree, key, 0).map(|_| plain.pacer.done()))?;
        drop(plain);
        let mut pruning = AlphaBeta::new(scale, tree.owned_bytes(start), budget)?;
        pruning.most_moves = ALLOWANCE / handicap;
        let (pruned_reach, pruned_cost) =
            climb(&line, |key| pruning.value(tree, key).map(|_| pruning.moves_listed()))?;
        won += usize::from((pruned_reach, cost) > (reach, handicap * pruned_cost));
        if won.max(heat - won) > HEATS / 2 {
            break;
        }
    }
    Ok(won > HEATS / 2)
}

/// The positions of a random game; `None` if it is too long for alpha-beta.
fn random_line<T: Tree>(
    tree: &mut T,
    start: &T::Key,
    random: &mut fastrand::Rng,
    budget: &Budget,
) -> Attempt<Option<Vec<T::Key>>> {
    let (mut line, mut edges, mut held) =
        (vec![start.clone()], Edges::new(budget), Lease::empty(budget));
    let pacer = budget.pacer("moves", None);
    while line.len() < DEEPEST && pacer.done() < ALLOWANCE {
        edges.len = 0;
        if tree.expand(&line[line.len() - 1], &mut edges)?.is_some() {
            return Ok(Some(line));
        }
        pacer.tick(edges.len as u64)?;
        line.push(edges.room[random.usize(..edges.len)].to.clone());
        held.grow(tree.owned_bytes(&line[line.len() - 1]))?;
    }
    Ok(None)
}

/// How many positions from the end of the line a search solves, and in how many moves.
fn climb<K>(line: &[K], mut solve: impl FnMut(&K) -> Attempt<u64>) -> Attempt<(usize, u64)> {
    let mut cost = 0;
    for (reach, key) in line.iter().rev().enumerate() {
        match solve(key) {
            Ok(so_far) => cost = so_far,
            Err(Setback::Unsuited) => return Ok((reach, cost)),
            Err(setback) => return Err(setback),
        }
    }
    Ok((line.len(), cost))
}

/// Memoised search, with top-down's one saving: it stops at a winning move, trying known ones first.
struct PlainSearch<K> {
    scale: Scale,
    known: FxHashMap<K, i64>,
    edges: Edges<K>,
    held: Lease,
    pacer: Pacer,
}

impl<K: Clone + Eq + std::hash::Hash> PlainSearch<K> {
    fn new(scale: Scale, budget: &Budget) -> Self {
        let (edges, held, pacer) =
            (Edges::new(budget), Lease::empty(budget), budget.pacer("moves", None));
        Self { scale, known: FxHashMap::default(), edges, held, pacer }
    }

    fn value(&mut self, tree: &mut impl Tree<Key = K>, key: &K, depth: usize) -> Attempt<i64> {
        if let Some(&value) = self.known.get(key) {
            return Ok(value);
        } else if depth == DEEPEST || self.pacer.done() > ALLOWANCE {
            return Err(Setback::Unsuited);
        }
        let (first, scale) = (self.edges.len, self.scale);
        if let Some(ending) = tree.expand(key, &mut self.edges)? {
            return Ok(scale.of_ending(ending));
        }
        self.pacer.tick((self.edges.len - first) as u64)?;
        let edges = self.edges.room[first..self.edges.len].iter();
        let known = edges.filter_map(|edge| Some(scale.of_move(edge, *self.known.get(&edge.to)?)));
        let mut best = known.max().unwrap_or(i64::MIN);
        for place in first..self.edges.len {
            if scale == Scale::WinOrLoss && best == 1 {
                break;
            }
            let edge = self.edges.room[place].clone();
            best = best.max(scale.of_move(&edge, self.value(tree, &edge.to, depth + 1)?));
        }
        if i32::try_from(best).is_err() {
            return Err(Setback::Unsuited);
        }
        self.edges.len = first;
        self.held.grow(tree.owned_bytes(key) + 2 * size_of::<(K, i64)>() as u64)?;
        self.known.insert(key.clone(), best);
        Ok(best)
    }
}
