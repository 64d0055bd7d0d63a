//! Games of one total, against value iteration.

use crate::{printed, solve};

const CHASE: &str = "input n, m
input edges[m][3]
first minimises
let out = group(n, [edge[0] for edge in edges])
state at = 0
move go for k in out[at] -> at = edges[k][1] score edges[k][2]
print if endless(v, player = p) then -1 else total(v, player = p) for p in 1..=2 for v in 0..n";

/// Each player's totals from each node, with -1 for endless play. They fall from infinity until they settle.
fn by_iteration(nodes: usize, edges: &[[usize; 3]]) -> Vec<i64> {
    let mut totals = [vec![i64::MAX; nodes], vec![i64::MAX; nodes]];
    for _ in 0..4 * nodes {
        for (player, node) in (0..2).flat_map(|player| (0..nodes).map(move |node| (player, node))) {
            let out = edges.iter().filter(|edge| edge[0] == node);
            let after = out.map(|edge| totals[1 - player][edge[1]].saturating_add(edge[2] as i64));
            totals[player][node] = if player == 0 { after.min() } else { after.max() }.unwrap_or(0);
        }
    }
    totals.concat().into_iter().map(|total| if total == i64::MAX { -1 } else { total }).collect()
}

#[test]
fn totals_with_repeats_match_value_iteration() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(1), [0, 0]);
    for _ in 0..300 {
        let nodes = random.usize(1..8);
        let edges =
            (0..random.usize(..12)).map(|_| [nodes, nodes, 4].map(|end| random.usize(..end)));
        let edges = Vec::from_iter(edges);
        let lines =
            Vec::from_iter(edges.iter().map(|[from, to, cost]| format!("{from} {to} {cost}")));
        let input = format!("{nodes} {}\n{}", edges.len(), lines.join("\n"));
        let found = Vec::from_iter(
            printed(CHASE, &input).unwrap().lines().map(|line| line.parse::<i64>().unwrap()),
        );
        assert_eq!(found, by_iteration(nodes, &edges), "{input}");
        found.iter().for_each(|&total| seen[usize::from(total < 0)] += 1);
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn the_answer_has_a_total_and_no_winner() {
    let json = |file: &str| serde_json::to_value(solve(file, "3").unwrap()).unwrap();
    let finite =
        json("first maximizes\nstate n\nmove take for k in 1..=min(2, n) -> n = n - k score k * k");
    assert_eq!((&finite["total"], &finite["endless"]), (&5.into(), &false.into()));
    assert!(finite["winner"].is_null() && finite.get("margin").is_none());
    let endless = json(
        "first maximises\nstate n\nmove wait -> score 1\nmove stop if player == 1 -> n = 0\nend score 0 if n == 0",
    );
    assert!(endless["total"].is_null() && endless["endless"] == true);
}

#[test]
fn a_repeat_with_a_negative_score_is_refused() {
    let error = solve("first minimises\nstate n\nmove wait -> score -1", "3").unwrap_err();
    assert!(error.to_string().contains("negative"), "{error}");
}
