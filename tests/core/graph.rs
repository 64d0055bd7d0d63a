//! Random games written out as graphs, and the slow, obvious ways to solve them.

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise::{Ending, Flow, Game, Kind, Move, Outcome, Result, Visit};

#[derive(Clone, Debug)]
pub struct Edge {
    pub to: Vec<usize>,
    pub score: i64,
    pub again: bool,
}

/// How much a game tells the solvers about where to keep its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indexing {
    None,
    Half,
    All,
    Ordered,
}

/// Play starts at the last node.
#[derive(Clone, Debug)]
pub struct Graph {
    pub kind: Kind,
    pub edges: Vec<Vec<Edge>>,
    pub endings: Vec<Option<Ending>>,
    pub indexing: Indexing,
}

impl Game for Graph {
    type Position = usize;
    type Label = usize;

    fn kind(&self) -> Kind {
        self.kind
    }

    fn start(&self) -> usize {
        self.edges.len() - 1
    }

    fn moves(&self, &node: &usize, visit: &mut impl Visit<Self>) -> Flow {
        assert_eq!(self.endings[node], None, "asked for moves after the end");
        self.edges[node].iter().enumerate().try_for_each(|(label, edge)| {
            let first = Move::new(label, edge.to[0]).scoring(edge.score).again_if(edge.again);
            visit(edge.to[1..].iter().fold(first, |choice, &part| choice.plus(part)))
        })
    }

    fn ending(&self, &node: &usize) -> Result<Option<Ending>> {
        Ok(self.endings[node])
    }

    fn index_count(&self) -> usize {
        if self.indexing == Indexing::None { 0 } else { self.edges.len() }
    }

    fn index(&self, &node: &usize) -> Option<usize> {
        (self.indexing != Indexing::Half || node % 2 == 0).then_some(node)
    }

    fn position_at(&self, index: usize) -> Option<usize> {
        (self.indexing == Indexing::Ordered).then_some(index)
    }
}

pub fn graphs(kind: Kind, cycles: bool, splits: bool) -> impl Strategy<Value = Graph> {
    let score = prop_oneof![4 => -9..10i64, 1 => -40_000..40_000i64, 1 => any::<i64>()];
    let edge = (vec(any::<usize>(), 1..=if splits { 2 } else { 1 }), score.clone(), 0..5);
    let node = (vec(edge, 0..5), 0..15usize, score);
    (vec(node, 1..11), 0..if cycles { 3 } else { 4usize }).prop_map(move |(nodes, indexing)| {
        let (count, mut edges, mut endings) = (nodes.len(), Vec::new(), Vec::new());
        for (from, (moves, end, payment)) in nodes.into_iter().enumerate() {
            let below = if cycles { count } else { from };
            let moves = moves.into_iter().filter(|_| below > 0).map(|(to, score, again)| Edge {
                to: to.iter().map(|to| to % below).collect(),
                score: if kind == Kind::Scored { score } else { 0 },
                again: again == 0 && kind != Kind::Impartial,
            });
            edges.push(moves.collect());
            let outcome = [Outcome::Win, Outcome::Loss, Outcome::Draw].get(end);
            endings.push(outcome.and_then(|&outcome| match kind {
                Kind::Scored => Some(Ending::Score(payment)),
                Kind::Unscored => Some(Ending::Outcome(outcome)),
                _ => None,
            }));
        }
        let indexing = [Indexing::None, Indexing::Half, Indexing::All, Indexing::Ordered][indexing];
        Graph { kind, edges, endings, indexing }
    })
}

impl Graph {
    pub fn open_edges(&self, node: usize) -> &[Edge] {
        if self.endings[node].is_some() { &[] } else { &self.edges[node] }
    }

    pub fn margin(&self, node: usize) -> i128 {
        if let Some(Ending::Score(payment)) = self.endings[node] {
            return payment.into();
        }
        self.edges[node].iter().map(|edge| self.margin_of(edge)).max().unwrap_or(0)
    }

    pub fn margin_of(&self, edge: &Edge) -> i128 {
        i128::from(edge.score) + self.margin(edge.to[0]) * if edge.again { 1 } else { -1 }
    }

    /// Each node's outcome with how many moves it takes, by looking one move further each round.
    pub fn outcomes(&self) -> Vec<(Outcome, usize)> {
        let mut known: Vec<Option<(Outcome, usize)>> = vec![None; self.edges.len()];
        for round in 0..=self.edges.len() {
            let before = known.clone();
            for node in (0..known.len()).filter(|&node| before[node].is_none()) {
                let mut results = self.edges[node]
                    .iter()
                    .map(|edge| before[edge.to[0]].map(|(after, _)| edge.seen_by_mover(after)));
                known[node] = match self.endings[node] {
                    Some(Ending::Outcome(outcome)) => Some(outcome),
                    _ if results.clone().any(|r| r == Some(Outcome::Win)) => Some(Outcome::Win),
                    _ => results.all(|r| r == Some(Outcome::Loss)).then_some(Outcome::Loss),
                }
                .map(|outcome| (outcome, round));
            }
        }
        known.into_iter().map(|known| known.unwrap_or((Outcome::Draw, 0))).collect()
    }

    pub fn nim_value(&self, node: usize) -> u64 {
        let after = |edge: &Edge| edge.to.iter().fold(0, |sum, &part| sum ^ self.nim_value(part));
        let reached: Vec<u64> = self.edges[node].iter().map(after).collect();
        (0..).find(|value| !reached.contains(value)).unwrap()
    }

    /// Whether the player to move wins the sum of these nodes, with no theory at all.
    pub fn wins_sum(&self, parts: &[usize], misere: bool, memo: &mut SumMemo) -> bool {
        let mut parts = parts.to_vec();
        parts.retain(|&part| !self.edges[part].is_empty());
        parts.sort_unstable();
        if let Some(&wins) = memo.get(&parts) {
            return wins;
        }
        let wins = (parts.is_empty() && misere)
            || (0..parts.len()).any(|k| {
                self.edges[parts[k]].iter().any(|edge| {
                    !self.wins_sum(&[&parts[..k], &edge.to, &parts[k + 1..]].concat(), misere, memo)
                })
            });
        memo.insert(parts, wins);
        wins
    }
}

pub type SumMemo = std::collections::HashMap<Vec<usize>, bool>;

impl Edge {
    pub fn seen_by_mover(&self, after: Outcome) -> Outcome {
        if self.again { after } else { after.reversed() }
    }
}
