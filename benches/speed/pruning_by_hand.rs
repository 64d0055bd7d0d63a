//! Plain alpha-beta with a table of bounds, and the two games that it is written for.

trait Board: Copy {
    /// No two boards share one.
    fn key(self) -> u64;

    /// What the mover gets, if the game is over.
    fn ending(self) -> Option<i8>;

    /// The board after each move, its score, and whether the mover goes again.
    fn moves(self) -> impl Iterator<Item = (Self, i8, bool)>;
}

/// Each entry is a key and its least and greatest value.
type Table = [(u64, i8, i8)];

fn search(board: impl Board, floor: i8, ceiling: i8, table: &mut Table) -> i8 {
    if let Some(value) = board.ending() {
        return value;
    }
    let key = board.key();
    let place = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % table.len();
    let (_, low, high) =
        Some(table[place]).filter(|entry| entry.0 == key).unwrap_or((key, -99, 99));
    let (floor, ceiling, mut best) = (floor.max(low), ceiling.min(high), -99);
    if floor >= ceiling {
        return if low >= ceiling { low } else { high };
    }
    for (after, score, again) in board.moves() {
        let floor = floor.max(best);
        best = best.max(match again {
            true => score + search(after, floor - score, ceiling - score, table),
            false => score - search(after, score - ceiling, score - floor, table),
        });
        if best >= ceiling {
            break;
        }
    }
    table[place] =
        (key, if best > floor { best } else { low }, if best < ceiling { best } else { high });
    best
}

/// Like `solve`, it finds the value and then judges every first move.
fn solve(start: impl Board, most: i8) -> i64 {
    let table = &mut vec![(u64::MAX, 0, 0); 1 << 23];
    let value = search(start, -most, most, table);
    for (after, score, again) in start.moves().filter(|_| value > -most) {
        let goal = if again { value - score } else { score - value + 1 };
        divan::black_box(search(after, goal - 1, goal, table));
    }
    value.into()
}

#[derive(Clone, Copy)]
struct ConnectFour {
    mover: u64,
    waiter: u64,
    columns: u8,
    rows: u8,
}

impl ConnectFour {
    fn has_four(self, discs: u64) -> bool {
        [1, self.rows, self.rows + 1, self.rows + 2].iter().any(|step| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }
}

impl Board for ConnectFour {
    fn key(self) -> u64 {
        2 * self.mover + self.waiter
    }

    fn ending(self) -> Option<i8> {
        let is_full =
            (self.mover | self.waiter).count_ones() == u32::from(self.columns * self.rows);
        let wins_now = || self.moves().any(|(after, ..)| self.has_four(after.waiter));
        if self.has_four(self.waiter) {
            Some(-1)
        } else if is_full {
            Some(0)
        } else {
            wins_now().then_some(1)
        }
    }

    fn moves(self) -> impl Iterator<Item = (Self, i8, bool)> {
        (0..self.columns).filter_map(move |turn| {
            let middle = (self.columns - 1) / 2;
            let column = if turn % 2 == 0 { middle - turn / 2 } else { middle + 1 + turn / 2 };
            let lowest = 1 << (column * (self.rows + 1));
            let disc = ((self.mover | self.waiter) + lowest) & ((lowest << self.rows) - lowest);
            (disc != 0).then_some((
                Self { mover: self.waiter, waiter: self.mover | disc, ..self },
                0,
                false,
            ))
        })
    }
}

pub fn connect_four(&[columns, rows]: &[i64; 2]) -> i64 {
    solve(ConnectFour { mover: 0, waiter: 0, columns: columns as u8, rows: rows as u8 }, 1)
}

/// The mover's pits, the mover's store, and then the other row.
#[derive(Clone, Copy)]
struct Kalah {
    places: [u8; 13],
    pits: usize,
}

impl Board for Kalah {
    fn key(self) -> u64 {
        self.places.iter().fold(0, |key, seeds| (key << 1 | 1) << seeds)
    }

    fn ending(self) -> Option<i8> {
        let (own, other) = self.places.split_at(self.pits);
        let [own, other] = [own, other].map(|row| row.iter().sum::<u8>() as i8);
        (own == 0 || other == 0).then_some(own - other)
    }

    fn moves(self) -> impl Iterator<Item = (Self, i8, bool)> {
        let pits = self.pits;
        (0..pits).rev().filter(move |&pit| self.places[pit] > 0).map(move |mut at| {
            let mut places = self.places;
            for _ in 0..std::mem::take(&mut places[at]) {
                at = if at == 2 * pits { 0 } else { at + 1 };
                places[at] += 1;
            }
            if at < pits && places[at] == 1 {
                places[pits] +=
                    std::mem::take(&mut places[at]) + std::mem::take(&mut places[2 * pits - at]);
            }
            let score = std::mem::take(&mut places[pits]) as i8;
            if at != pits {
                let (own, other) = places.split_at_mut(pits + 1);
                own[..pits].swap_with_slice(&mut other[..pits]);
            }
            (Self { places, pits }, score, at == pits)
        })
    }
}

pub fn kalah(&[pits, each]: &[i64; 2]) -> i64 {
    let pits = pits as usize;
    let places =
        std::array::from_fn(
            |place| if place <= 2 * pits && place != pits { each as u8 } else { 0 },
        );
    solve(Kalah { places, pits }, 50)
}
