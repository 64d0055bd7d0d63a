//! Random small games, solved from a rule file and by the plainest reading of their graph.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use turnwise::Winner;

use crate::{METHODS, common, entry, options, solve_entry};

const NODES: usize = 7;

/// Ways to keep a node's number in the state, which exercise each way of storing a position:
/// how it starts, how the node is read, and how it is set to `to`.
const STATES: [[&str; 3]; 5] = [
    ["n = 0", "n", "n = to"],
    ["low = 0, odd = false", "2 * low + (if odd then 1 else 0)", "low = to / 2, odd = to % 2 == 1"],
    ["a = 0, b = 0", "a / 1000000000000", "a = to * 1000000000000, b = -to * 1000000000007"],
    ["xs = []", "len(xs)", "xs = [k - 2 for k in 0..to]"],
    ["xs = [0 for k in 0..70]", "xs[69]", "xs[69] = to, xs[0] = to * to"],
];

#[derive(Clone, Copy, Debug)]
struct Edge {
    to: usize,
    score: i64,
    again: bool,
    /// The one player who may use it, or 0 for both.
    owner: i64,
}

fn graphs() -> impl Strategy<Value = Vec<Vec<Edge>>> {
    let edge = (0..NODES, -9..9i64, proptest::bool::weighted(0.2), -3..3i64);
    let edge =
        edge.prop_map(|(to, score, again, owner)| Edge { to, score, again, owner: owner.max(0) });
    vec(vec(edge, 0..4), NODES)
}

fn without_repeats(mut graph: Vec<Vec<Edge>>) -> Vec<Vec<Edge>> {
    graph.iter_mut().enumerate().for_each(|(from, edges)| edges.retain(|edge| edge.to > from));
    graph
}

/// `move go K` follows a node's Kth edge.
fn rule_file(graph: &[Vec<Edge>], [state, node, update]: [&str; 3], scored: bool) -> String {
    let numbers = |edge: &Edge| [edge.to as i64, edge.score, edge.again.into(), edge.owner];
    let edges: Vec<Vec<_>> =
        graph.iter().map(|edges| edges.iter().map(numbers).collect()).collect();
    let update = update.replace("to", "edges[node][e][0]");
    let score = if scored { "score edges[node][e][1]" } else { "" };
    format!(
        "let edges = {edges:?} + [[[0]]]\nstate {state}\nlet node = {node}\n\
         move go for e in 0..len(edges[node]) if edges[node][e][3] in [0, player]\n \
         -> {update} {score} again if edges[node][e][2] == 1\n"
    )
}

/// Values for the first player by node and mover, after as many rounds as there are such pairs.
/// What is still 0 by then in an unscored game is a draw.
fn relax(
    graph: &[Vec<Edge>],
    scored: bool,
    ending: impl Fn(usize, i64, bool) -> Option<i64>,
) -> (i64, Vec<String>) {
    let mut values = HashMap::new();
    let options = |values: &HashMap<_, i64>, node: usize, player: i64| -> Vec<(usize, i64)> {
        let sign = 3 - 2 * player;
        let usable =
            graph[node].iter().enumerate().filter(|(_, edge)| [0, player].contains(&edge.owner));
        let worth = |edge: &Edge| {
            let after = values.get(&(edge.to, if edge.again { player } else { 3 - player }));
            i64::from(scored) * edge.score + sign * after.unwrap_or(&0)
        };
        usable.map(|(place, edge)| (place, worth(edge))).collect()
    };
    for _ in 0..=2 * NODES {
        for (node, player) in (0..NODES).flat_map(|node| [(node, 1), (node, 2)]) {
            let best = options(&values, node, player).into_iter().map(|option| option.1).max();
            let value = ending(node, player, best.is_none()).or(best).unwrap();
            values.insert((node, player), (3 - 2 * player) * value);
        }
    }
    let value = values[&(0, 1)];
    let has_best = (scored || value >= 0) && ending(0, 1, false).is_none();
    let best = options(&values, 0, 1).into_iter().filter(|&(_, worth)| has_best && worth == value);
    (value, best.map(|(place, _)| format!("go {place}")).collect())
}

fn winner(value: i64) -> Winner {
    [Winner::Second, Winner::Draw, Winner::First][(value.signum() + 1) as usize]
}

/// Whether the mover wins a sum of heaps, each of which becomes the heaps of one of its options.
fn wins_sum(options: &[Vec<Vec<usize>>], heaps: &[usize], misere: bool) -> bool {
    let mut afters = (0..heaps.len()).flat_map(|place| {
        options[heaps[place]]
            .iter()
            .map(move |parts| [&heaps[..place], parts, &heaps[place + 1..]].concat())
    });
    let is_stuck = heaps.iter().all(|&heap| options[heap].is_empty());
    if is_stuck { misere } else { afters.any(|after| !wins_sum(options, &after, misere)) }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn scored_games(graph in graphs(), state in 0..STATES.len(), bonus in -5..5i64) {
        let graph = without_repeats(graph);
        let text = rule_file(&graph, STATES[state], true) + &format!("end score {bonus} * node if stuck");
        let (margin, best) = relax(&graph, true, |node, _, stuck| stuck.then_some(bonus * node as i64));
        for method in METHODS {
            let answer = solve_entry(&entry(&text)?, "", &options(method, false))?;
            prop_assert_eq!((answer.margin.unwrap().count, &answer.best_moves), (margin.into(), &best));
        }
    }

    #[test]
    fn unscored_games(
        graph in graphs(),
        repeats: bool,
        misere: bool,
        state in 0..STATES.len(),
        verdicts in vec(0..15usize, NODES),
    ) {
        let graph = if repeats { graph } else { without_repeats(graph) };
        let mut text = rule_file(&graph, STATES[state], false);
        for (node, &verdict) in verdicts.iter().enumerate() {
            if let Some(word) = ["lose", "draw", "win", "first", "second"].get(verdict) {
                text += &format!("end {word} if node == {node}\n");
            }
        }
        let (value, best) = relax(&graph, false, |node, player, stuck| {
            let by_rule = [-1, 0, 1, 3 - 2 * player, 2 * player - 3].get(verdicts[node]).copied();
            by_rule.or(stuck.then_some(if misere { 1 } else { -1 }))
        });
        for method in METHODS {
            let answer = match solve_entry(&entry(&text)?, "", &options(method, misere)) {
                // Then normal play must give the answer of misère play.
                Err(error) if error.to_string().contains("would change nothing") => {
                    solve_entry(&entry(&text)?, "", &options(method, false))?
                }
                answer => answer?,
            };
            prop_assert_eq!((answer.winner, &answer.best_moves), (winner(value), &best), "{}", text);
        }
    }

    #[test]
    fn sums_and_splits(
        seeds in vec(vec(vec(0..12usize, 1..3), 0..3), 5),
        heaps in vec(0..5usize, 1..3),
        misere: bool,
    ) {
        let below = |heap: usize, parts: &Vec<usize>| parts.iter().map(|part| part % heap).collect();
        let moves: Vec<Vec<Vec<usize>>> = seeds.iter().enumerate()
            .map(|(heap, seeds)| seeds.iter().filter(|_| heap > 0).map(|s| below(heap, s)).collect())
            .collect();
        let mut text = String::from("state n\nmove never if false ->\n");
        for (heap, choices) in moves.iter().enumerate() {
            for (number, parts) in choices.iter().enumerate() {
                let parts: Vec<_> = parts.iter().map(|part| format!("n = {part}")).collect();
                text += &format!("move m{number} if n == {heap} -> {}\n", parts.join(" plus "));
            }
        }
        let position: Vec<_> = heaps.iter().map(usize::to_string).collect();
        for method in METHODS {
            let answer = solve_entry(&entry(&text)?, &position.join(" "), &options(method, misere))?;
            prop_assert_eq!(answer.winner == Winner::First, wins_sum(&moves, &heaps, misere), "{}", text);
        }
    }
}

/// Most of these positions lie far outside anything that a sample of play could have seen.
#[test]
fn positions_that_outgrow_the_sample() {
    let text = "state n = 5000, drift = 0, trail = []\n\
                move on if n > 0 -> n = n - 1, drift = if n < 40 then drift * -2 + 1 else 0,\n \
                  trail = if n < 90 then trail + [drift] else []\n\
                end score drift + len(trail) if n == 0";
    let drift = (0..39).fold(0, |drift, _| drift * -2 + 1);
    for method in METHODS {
        let answer = solve_entry(&entry(text).unwrap(), "", &options(method, false)).unwrap();
        assert_eq!(answer.margin.unwrap().count, drift + 89);
    }
}
