//! The shapes that a list may state: `distinct`, `sorted`, `tree`, `dag` and `graph`.

use turnwise_core::budget::{MeteredMap, MeteredVec};
use turnwise_core::{Budget, Result};
use turnwise_language::Structure;

use super::validate::Fault;
use super::{InputValue, Shape};

/// Each row, after how many items come before it.
fn placed(rows: &[Vec<i64>]) -> impl Iterator<Item = (usize, &[i64])> {
    rows.iter()
        .scan(0, |before, row| Some((std::mem::replace(before, *before + row.len()), &row[..])))
}

/// `distinct` or `sorted`: of the rows as wholes, or else within each.
pub(super) fn order(
    value: &InputValue,
    structure: Structure,
    by_rows: bool,
    budget: &Budget,
) -> Result<Option<Fault>> {
    let (rows, is_text) = (value.rows(), value.shape().is_text());
    let shape = [[Shape::Number, Shape::List], [Shape::Character, Shape::Text]]
        [usize::from(is_text)][usize::from(by_rows)];
    let shown = |item: &[i64]| InputValue::of_rows(shape, vec![item.into()]).brief(60);
    let first_fault = |items: &mut dyn Iterator<Item = (usize, &[i64])>| {
        let (mut seen, mut last) = (MeteredMap::new(budget), None);
        for (place, item) in items {
            if structure == Structure::Distinct && seen.insert(item, ())?.is_some() {
                let fault = format!("should be distinct, and has {} twice", shown(item));
                return Ok(Some((fault, place)));
            } else if let Some(last) =
                last.replace(item).filter(|&last| structure == Structure::Sorted && last > item)
            {
                let fault =
                    format!("should be sorted, and has {} after {}", shown(item), shown(last));
                return Ok(Some((fault, place)));
            }
        }
        Ok(None)
    };
    if by_rows {
        return first_fault(&mut placed(&rows));
    }
    placed(&rows)
        .find_map(|(before, row)| first_fault(&mut (before..).zip(row.chunks(1))).transpose())
        .transpose()
}

/// `tree`, `dag` or `graph`, of rows that start with the two ends of an edge.
pub(super) fn graph(
    rows: &[Vec<i64>],
    structure: Structure,
    budget: &Budget,
) -> Result<Option<Fault>> {
    let (mut numbers, mut count, mut edges) = (MeteredMap::new(budget), 0, MeteredVec::new(budget));
    for (before, row) in placed(rows) {
        let [from, to, ..] = *row else {
            return Ok(Some(("has a row without the two ends of an edge".into(), before)));
        };
        let mut number = |node: i64| {
            let number = numbers.get(&node).copied().unwrap_or(count);
            count = count.max(number + 1);
            numbers.insert(node, number).map(|_| number)
        };
        edges.push([number(from)?, number(to)?])?;
    }
    let (name, found) = match structure {
        Structure::Tree => ("a tree", tree(&edges, count, budget)?),
        Structure::Dag => ("a dag", dag(&edges, count, budget)?),
        _ => ("a graph", simple(&edges, budget)?),
    };
    Ok(found.and_then(|(edge, why)| {
        let (before, row) = placed(rows).nth(edge)?;
        Some((format!("should be {name}, and the edge {} {} {why}", row[0], row[1]), before))
    }))
}

/// An edge that is at fault, and how.
type Culprit = Result<Option<(usize, &'static str)>>;

fn simple(edges: &[[usize; 2]], budget: &Budget) -> Culprit {
    let mut seen = MeteredMap::new(budget);
    for (number, &edge) in edges.iter().enumerate() {
        if edge[0] == edge[1] || seen.insert(edge, ())?.is_some() {
            let fault = if edge[0] == edge[1] { "is a loop" } else { "comes twice" };
            return Ok(Some((number, fault)));
        }
    }
    Ok(None)
}

fn tree(edges: &[[usize; 2]], nodes: usize, budget: &Budget) -> Culprit {
    fn root(parents: &mut [usize], mut node: usize) -> usize {
        while parents[node] != node {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        node
    }
    let mut parents = MeteredVec::collect(0..nodes, budget)?;
    for (number, edge) in edges.iter().enumerate() {
        let [from, to] = edge.map(|node| root(&mut parents, node));
        if from == to {
            return Ok(Some((number, "closes a cycle")));
        }
        parents[from] = to;
    }
    let apart = edges.iter().position(|edge| root(&mut parents, edge[0]) != root(&mut parents, 0));
    Ok(apart.map(|number| (number, "is not joined to the first")))
}

/// Takes away nodes that nothing leads to (Kahn). From any that is left, going backwards finds a cycle.
fn dag(edges: &[[usize; 2]], nodes: usize, budget: &Budget) -> Culprit {
    let mut arrivals = MeteredVec::<usize>::zeroed(nodes, budget)?;
    let mut leaving = MeteredVec::collect(edges.iter().copied(), budget)?;
    leaving.sort_unstable();
    edges.iter().for_each(|&[_, to]| arrivals[to] += 1);
    let mut free = MeteredVec::collect((0..nodes).filter(|&node| arrivals[node] == 0), budget)?;
    while let Some(node) = free.pop() {
        let first = leaving.partition_point(|edge| edge[0] < node);
        for &[_, to] in leaving[first..].iter().take_while(|edge| edge[0] == node) {
            arrivals[to] -= 1;
            if arrivals[to] == 0 {
                free.push(to)?;
            }
        }
    }
    let (mut way_in, mut any) = (MeteredVec::<usize>::zeroed(nodes, budget)?, None);
    for (number, &[_, to]) in edges.iter().enumerate().filter(|(_, edge)| arrivals[edge[0]] > 0) {
        (way_in[to], any) = (number, Some(number));
    }
    Ok(any.map(|edge| ((0..nodes).fold(edge, |edge, _| way_in[edges[edge][0]]), "lies on a cycle")))
}
