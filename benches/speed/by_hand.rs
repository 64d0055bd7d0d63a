//! What a good contestant would write for each game. Each gives the margin, or else 1, 0 or −1.

use rustc_hash::FxHashMap;

fn sign(wins: bool) -> i64 {
    if wins { 1 } else { -1 }
}

pub fn coins(row: &[i64]) -> i64 {
    let width = row.len() + 1;
    let mut margins = vec![0; width * width];
    for (i, left) in row.iter().enumerate().rev() {
        for (last, right) in row.iter().enumerate().skip(i) {
            let cell = i * width + last + 1;
            margins[cell] = (left - margins[cell + width]).max(right - margins[cell - 1]);
        }
    }
    margins[row.len()]
}

pub fn stone_game_2(piles: &[i64]) -> i64 {
    fn margin(rest: &[i64], most: usize, memo: &mut [Vec<Option<i64>>]) -> i64 {
        memo[rest.len()][most].unwrap_or_else(|| {
            let mut taken = 0;
            let worths = (1..=rest.len().min(2 * most)).map(|count| {
                taken += rest[count - 1];
                taken - margin(&rest[count..], most.max(count), memo)
            });
            let best = worths.max().unwrap_or(0);
            *memo[rest.len()][most].insert(best)
        })
    }
    margin(piles, 1, &mut vec![vec![None; piles.len() + 2]; piles.len() + 1])
}

pub fn chomp(&[rows, columns]: &[i64; 2]) -> i64 {
    type Bar = [u8; 16];
    fn bites(bar: Bar) -> impl Iterator<Item = Bar> {
        let bite = move |row, column: u8| {
            std::array::from_fn(|k| if k < row { bar[k] } else { bar[k].min(column) })
        };
        (0..bar.len())
            .flat_map(move |row| (u8::from(row == 0)..bar[row]).map(move |c| bite(row, c)))
    }
    fn wins(bar: Bar, memo: &mut FxHashMap<Bar, bool>) -> bool {
        memo.get(&bar).copied().unwrap_or_else(|| {
            let found = bites(bar).any(|after| !wins(after, memo));
            *memo.entry(bar).or_insert(found)
        })
    }
    let bar = std::array::from_fn(|row| if row < rows as usize { columns as u8 } else { 0 });
    // Like `solve`, it judges every first move.
    let mut memo = FxHashMap::default();
    sign(bites(bar).filter(|&after| !wins(after, &mut memo)).count() > 0)
}

pub fn can_i_win(&[top, target]: &[i64; 2]) -> i64 {
    fn wins(free: usize, short: i64, memo: &mut [Option<bool>]) -> bool {
        let known = if short <= 0 { Some(false) } else { memo[free] };
        known.unwrap_or_else(|| {
            let mut bits =
                (0..usize::BITS - free.leading_zeros()).filter(|bit| free >> bit & 1 == 1);
            let found = bits.any(|bit| !wins(free ^ 1 << bit, short - 1 - i64::from(bit), memo));
            *memo[free].insert(found)
        })
    }
    sign(wins((1 << top) - 1, target, &mut vec![None; 1 << top]))
}

pub fn wythoff(heaps: &[i64; 2]) -> i64 {
    let [rows, width] = heaps.map(|heap| heap as usize + 1);
    let mut loses = vec![false; rows * width];
    for cell in 0..loses.len() {
        let (a, b) = (cell / width, cell % width);
        let ways = [(a, width), (b, 1), (a.min(b), width + 1)];
        loses[cell] =
            !ways.iter().any(|&(most, step)| (1..most + 1).any(|k| loses[cell - k * step]));
    }
    sign(!loses[loses.len() - 1])
}

pub fn dots_and_boxes(size: &[i64; 2]) -> i64 {
    let [rows, columns] = size.map(|side| side as usize);
    let flat = (rows + 1) * columns;
    let mut beside = vec![[usize::MAX; 2]; flat + rows * (columns + 1)];
    for top in 0..rows * columns {
        let left = flat + top + top / columns;
        let sides = [top, left, top + columns, left + 1];
        let all = sides.iter().map(|side| 1 << side).sum();
        sides.iter().enumerate().for_each(|(place, &side)| beside[side][place / 2] = all);
    }
    let mut margins = vec![0i8; 1 << beside.len()];
    for drawn in (0..margins.len() - 1).rev() {
        let open = beside.iter().enumerate().filter(|(line, _)| drawn >> line & 1 == 0);
        let worths = open.map(|(line, boxes)| {
            let after = drawn | 1 << line;
            match boxes.iter().filter(|&&sides| after & sides == sides).count() {
                0 => -margins[after],
                closed => closed as i8 + margins[after],
            }
        });
        margins[drawn] = worths.max().unwrap();
    }
    margins[0].into()
}

/// Backwards from each capture, by moves that it can undo, so that it stores none.
pub fn ring_chase(&[fields]: &[i64; 1]) -> i64 {
    let n = fields as usize;
    let (mut is_caught, mut ways_out) = (vec![false; n * n], vec![3u8; n * n]);
    let mut queue = std::collections::VecDeque::new();
    for field in 0..n {
        (is_caught[field * n + field], ways_out[field * n + field]) = (true, 0);
        queue.extend([(field, field, true), (field, field, false)]);
    }
    while let Some((hunter, hare, hunter_moves)) = queue.pop_front() {
        for step in 1..if hunter_moves { 4 } else { 5 } {
            let [hunter_was, hare_was] = [hunter, hare].map(|field| (field + n - step) % n);
            if hunter_moves && ways_out[hunter * n + hare_was] > 0 {
                ways_out[hunter * n + hare_was] -= 1;
                queue.extend(
                    (ways_out[hunter * n + hare_was] == 0).then_some((hunter, hare_was, false)),
                );
            } else if !hunter_moves
                && !std::mem::replace(&mut is_caught[hunter_was * n + hare], true)
            {
                queue.push_back((hunter_was, hare, true));
            }
        }
    }
    is_caught[n / 2].into()
}
