//! Packs a position into one number, as the digits of a numeral with a base for each place.
//!
//! The bases come from a sample of play. They are only a guess: a position that does not fit is
//! kept in the arena instead, so a bad guess costs time and never an answer.

use turnwise_core::Result;
use turnwise_language::{Extent, ListHeap, Position};

use crate::bytecode::Field;
use crate::machine::{Machine, Register};

/// The most keys that a layout may use. The arena's come after them.
const MOST_KEYS: u128 = 1 << 62;

/// How many values a field may have.
fn count(extent: Extent) -> Option<u128> {
    match extent {
        Extent::Number(bounds) => Some(bounds.count()),
        Extent::List { len, items } => {
            // At least a bit an item, which keeps long lists of zeros out.
            let lists = items.count().max(2).checked_pow(len.greatest.try_into().ok()?)?;
            lists.checked_mul(len.count())
        }
    }
}

/// How many keys these extents need, if that is not too many.
pub(crate) fn key_count(extents: &[Extent]) -> Option<u64> {
    let count = extents.iter().try_fold(1u128, |keys, &extent| keys.checked_mul(count(extent)?));
    count.filter(|&count| count <= MOST_KEYS).map(|count| count as u64)
}

/// Spends the spare bits of a key on room for values that the sample missed.
pub(crate) fn widen(extents: &mut [Extent]) {
    for place in (0..extents.len()).cycle().take(extents.len().min(64) * 63) {
        let before = extents[place];
        extents[place] = before.doubled();
        if key_count(extents).is_none() {
            extents[place] = before;
        }
    }
}

#[derive(Clone, Copy)]
struct Digit {
    least: i64,
    /// The greatest digit.
    top: u64,
    weight: u64,
}

impl Digit {
    #[inline]
    fn pack(&self, number: i64) -> Option<u64> {
        let digit = number.wrapping_sub(self.least) as u64;
        (digit <= self.top).then(|| digit * self.weight)
    }

    /// Takes this digit, the highest that is left, off the key.
    #[inline]
    fn take(&self, key: &mut u64) -> i64 {
        let (digit, rest) = match self.weight {
            1 => (*key, 0),
            weight => (*key / weight, *key % weight),
        };
        *key = rest;
        self.least.wrapping_add(digit as i64)
    }
}

/// Two registers, each with its digit: the commonest position, with no loop and nothing to look up.
#[derive(Clone, Copy)]
pub(crate) struct Pair([(Register, Digit); 2]);

impl Pair {
    #[inline(always)]
    pub fn pack(&self, machine: &Machine) -> Option<Position> {
        let [(a, high), (b, low)] = &self.0;
        Some(Position((high.pack(machine.get(*a))? + low.pack(machine.get(*b))?) as i64))
    }
}

struct Slot {
    /// A number, or the length of a list.
    head: Digit,
    items: Option<Box<[Digit]>>,
}

/// The first field is the most significant, so keys sort as the fields do.
#[derive(Default)]
pub(crate) struct Layout {
    slots: Vec<Slot>,
    /// Every key below this is a packed position. With 0, nothing packs.
    pub key_count: u128,
}

impl Layout {
    /// For a position that is one number: the key is that number, whatever it is.
    pub fn one_number() -> Self {
        let head = Digit { least: 0, top: u64::MAX, weight: 1 };
        Self { slots: vec![Slot { head, items: None }], key_count: 1 << 64 }
    }

    pub fn new(extents: &[Extent]) -> Self {
        let Some(count) = key_count(extents) else { return Self::default() };
        let mut weight = count;
        let mut digit = |least: i64, count: u128| {
            weight /= count as u64;
            Digit { least, top: count as u64 - 1, weight }
        };
        let slots = extents.iter().map(|extent| match *extent {
            Extent::Number(bounds) => {
                Slot { head: digit(bounds.least, bounds.count()), items: None }
            }
            Extent::List { len, items } => {
                let head = digit(len.least, len.count());
                let items = (0..len.greatest).map(|_| digit(items.least, items.count().max(2)));
                Slot { head, items: Some(items.collect()) }
            }
        });
        Self { slots: slots.collect(), key_count: count.into() }
    }

    /// A quicker way to [`pack`](Self::pack) these registers, if the fields are one number or two.
    pub fn pair(&self, sources: &[Register]) -> Option<Pair> {
        let weightless = Digit { least: 0, top: u64::MAX, weight: 0 };
        match (&self.slots[..], sources) {
            ([Slot { head, items: None }], &[a]) => Some(Pair([(a, *head), (a, weightless)])),
            ([Slot { head, items: None }, Slot { head: low, items: None }], &[a, b]) => {
                Some(Pair([(a, *head), (b, *low)]))
            }
            _ => None,
        }
    }

    /// The key of the position whose fields are in these registers, if it fits.
    #[inline]
    pub fn pack(&self, sources: &[Register], machine: &Machine) -> Option<u64> {
        let (registers, mut key) = (&machine.registers[..], 0);
        for (slot, &source) in self.slots.iter().zip(sources) {
            let value = registers[source as usize];
            key += match &slot.items {
                None => slot.head.pack(value)?,
                Some(digits) => pack_list(&slot.head, digits, value, &machine.heap)?,
            };
        }
        (self.key_count > 0).then_some(key)
    }

    /// Puts the fields of a packed position in their registers.
    #[inline]
    pub fn load(&self, mut key: u64, fields: &[Field], machine: &mut Machine) -> Result<()> {
        for (Slot { head, items }, field) in self.slots.iter().zip(fields) {
            let head = head.take(&mut key);
            machine.registers[field.register as usize] = match items {
                Some(digits) => {
                    machine.keep_list(digits[..head as usize].iter().map(|d| d.take(&mut key)))?
                }
                None => head,
            };
        }
        Ok(())
    }

    /// A packed position as the arena would keep it: a list is its length, then its items.
    pub fn numbers(&self, mut key: u64) -> Vec<i64> {
        let mut numbers = Vec::new();
        for Slot { head, items } in &self.slots {
            let head = head.take(&mut key);
            numbers.push(head);
            let items = items.iter().flat_map(|digits| &digits[..head as usize]);
            numbers.extend(items.map(|digit| digit.take(&mut key)));
        }
        numbers
    }
}

#[inline(never)]
fn pack_list(len: &Digit, digits: &[Digit], list: i64, heap: &ListHeap) -> Option<u64> {
    let items = heap.items(list);
    let start = len.pack(items.len() as i64)?;
    digits.iter().zip(items).try_fold(start, |key, (digit, &item)| Some(key + digit.pack(item)?))
}
