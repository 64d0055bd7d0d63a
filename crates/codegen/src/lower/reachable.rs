//! Bottom-up where no array is known: the positions are listed, and then worked back from the ends.

use super::Lowering;
use super::methods::{REPEAT, Way, key};
use super::value::Scale;
use crate::apply;
use crate::sketch::Sketch;
use crate::tree::{Block, Expr, Statement, Type};

/// Lists the positions that have no value yet, with the moves that lead to each.
const EXPLORE: &str = "
if has($table, $start)
    return $table[$start]
let ids = $no_ids
ids[$start] = 0
$first
let parents = $no_parents
push(parents, $no_edges)
# How many of each position's moves lead to a value that is not known yet.
let waiting = empty int
let ready = empty int
while len(waiting) < len(parents)
    let current = len(waiting)
    $load
    push(waiting, 0)
    if $is_open
        $moves
    if waiting[current] == 0
        push(ready, current)
$solve
return $table[$start]";

const EDGE: &str = "
if not has(ids, $key)
    ids[$key] = len(parents)
    push(parents, $no_edges)
    $remember
push(parents[ids[$key]], $edge)
waiting[current] = waiting[current] + 1";

const ORDERED: &str = "
let done_count = 0
while done_count < len(ready)
    let current = ready[done_count]
    done_count = done_count + 1
    $load
    if not has($table, $key)
        let best = $value
        $table[$key] = best
    for edge_in in parents[current]
        waiting[edge_in] = waiting[edge_in] - 1
        if waiting[edge_in] == 0
            push(ready, edge_in)
if done_count < len(parents)
    fail($repeat)";

const OUTCOMES: &str = "
# One winning move decides a position, and so do all losing ones. The rest are draws.
let results = filled(len(parents), 0)
for current in ready
    $load
    results[current] = $known
let done_count = 0
while done_count < len(ready)
    let current = ready[done_count]
    done_count = done_count + 1
    for edge_in in parents[current]
        let best = edge_in[1] * results[current]
        if best != 0 and waiting[edge_in[0]] > 0
            waiting[edge_in[0]] = waiting[edge_in[0]] - 1
            if best == 1 or waiting[edge_in[0]] == 0
                waiting[edge_in[0]] = 0
                results[edge_in[0]] = best
                push(ready, edge_in[0])
for current in 0 up to len(parents)
    $load
    $table[$key] = results[current]";

const TOTALS: &str = "
# As in Dijkstra's algorithm, the least total is final. One that stays unset is endless.
let results = filled(len(parents), UNSET)
let greatest = filled(len(parents), UNSET)
let queue = empty [int]
for current in ready
    $load
    let best = $known
    if best != UNSET
        push(queue, [best, current])
        sift_up(queue)
while len(queue) > 0 and queue[0][1] >= 0
    let best = queue[0][0]
    let current = queue[0][1]
    queue[0] = [-(UNSET + 1), -1]
    sift_down(queue)
    if results[current] == UNSET
        results[current] = best
        for edge_in in parents[current]
            if edge_in[1] < 0
                fail($negative)
            greatest[edge_in[0]] = max(greatest[edge_in[0]], plus(best, edge_in[1]))
            waiting[edge_in[0]] = waiting[edge_in[0]] - 1
            if $players[edge_in[0]] != $maximiser
                push(queue, [plus(best, edge_in[1]), edge_in[0]])
                sift_up(queue)
            else
                if waiting[edge_in[0]] == 0
                    push(queue, [greatest[edge_in[0]], edge_in[0]])
                    sift_up(queue)
for current in 0 up to len(parents)
    $load
    $table[$key] = results[current]";

impl Lowering<'_> {
    pub fn settle(&mut self) {
        let is_ordered = self.way == Way::Ordered;
        let (starts, lists) =
            (self.each_variable("start", |holds| holds), self.each_variable("all", Type::list));
        let edge = if is_ordered { Type::Int } else { Type::Int.list() };
        let (ids, current) = (self.map_of("ids", Type::Int), Expr::name("current", Type::Int));
        let counts = ["waiting", "ready"].map(|name| Expr::name(name, Type::Int.list()));
        let remember = |position: &[Expr]| {
            Vec::from_iter(lists.iter().zip(position).map(|(list, value)| {
                Statement::Do(apply("push", vec![list.clone(), value.clone()]))
            }))
        };
        let load = self.state.iter().zip(&lists).map(|(one, list)| {
            Statement::Let(one.clone(), Some(apply("index", vec![list.clone(), current.clone()])))
        });
        let first = lists.iter().map(|list| {
            Statement::Let(list.clone(), Some(Expr::list(Vec::new(), list.holds.item())))
        });
        let sketch = Sketch::default()
            .knowing(&[
                ids.clone(),
                current.clone(),
                Expr::name("parents", edge.clone().list().list()),
            ])
            .knowing(&counts)
            .with("table", self.table())
            .with("start", key(&starts))
            .with("key", key(&self.state))
            .with("no_ids", Expr::call("map", Vec::new(), ids.holds))
            .with("no_parents", Expr::list(Vec::new(), edge.clone().list()))
            .with("no_edges", Expr::list(Vec::new(), edge))
            .with_block("first", first.chain(remember(&starts)).collect())
            .with_block("load", load.collect());
        let is_over = self.is_over().map(|function| self.functions.push(function));
        let sketch = sketch.with("is_over", Expr::call("is_over", Vec::new(), Type::Bool));
        let goes_on = is_over.map_or("", |()| " and not $is_over");
        let is_open = sketch.expr(&format!("not has($table, $key){goes_on}"));
        let solve = self.settling(sketch.clone(), lists.last().expect("there is a state"));
        let function = self.function("settle", self.scale.holds(), |this, parameters, out| {
            parameters.extend(starts.clone());
            let mut moves = Vec::new();
            this.each_move(&mut moves, &mut |this, rule, out| {
                let again = this.again(rule, out);
                let edge = match this.scale {
                    _ if is_ordered => current.clone(),
                    Scale::Total => {
                        Expr::list(vec![current.clone(), this.score(rule, out)], Type::Int)
                    }
                    _ => {
                        let sign = this.choose(again.clone(), Expr::int(1), Expr::int(-1), out);
                        Expr::list(vec![current.clone(), sign], Type::Int)
                    }
                };
                this.each_part(rule, &again, out, &mut |this, after, out| {
                    let named = |value: Expr| {
                        let is_new = value.holds.is_list() && !value.arguments().is_empty();
                        if is_new { this.bind("after", value, out) } else { value }
                    };
                    let after = Vec::from_iter(after.into_iter().map(named));
                    let next = this.bind("next", key(&after), out);
                    let sketch = sketch.clone().with("key", next).with("edge", edge.clone());
                    out.extend(sketch.with_block("remember", remember(&after)).block(EDGE));
                });
            });
            let sketch = sketch.clone().with("is_open", is_open).with_block("moves", moves);
            out.extend(sketch.with_block("solve", solve).block(EXPLORE));
        });
        self.functions.push(function.with_comment("Adds to the table every position that play can reach from this one, and gives its value."));
    }

    /// What follows the listing of the positions.
    fn settling(&mut self, sketch: Sketch, players: &Expr) -> Block {
        if self.way == Way::Ordered {
            let sketch = sketch.with("value", self.value_at());
            return sketch.with("repeat", Expr::str(REPEAT)).block(ORDERED);
        }
        let ending = self.function("ending", Type::Int, |this, _, out| {
            out.extend(sketch.clone().block("if has($table, $key)\n  return $table[$key]"));
            this.ends(out);
            out.push(Statement::Return(this.scale.stuck()));
        });
        self.functions.push(ending.with_comment(
            "The value of a position that is solved already, or where the game is over.",
        ));
        let sketch = sketch.with("known", Expr::call("ending", Vec::new(), Type::Int));
        let Some(maximiser) = self.program.maximiser else {
            return sketch.block(OUTCOMES);
        };
        let negative = Expr::str("a score is negative, which this program does not allow for");
        let sketch = sketch.with("players", players.clone()).with("negative", negative);
        sketch.with("maximiser", Expr::int(maximiser as i64 + 1)).block(TOTALS)
    }
}
