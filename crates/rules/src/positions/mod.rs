//! Every position is one 64-bit key: its fields packed together, or else its number in an arena.

mod arena;
mod layout;
mod sample;

use std::cell::RefCell;

pub(super) use arena::Arena;
use layout::Layout;
pub(super) use layout::Pair;
pub(super) use sample::FieldSample;

use turnwise_core::{Budget, Result};
use turnwise_language::Position;

use crate::bytecode::Field;
use crate::machine::{Machine, Register};

pub(super) struct Positions {
    fields: Vec<Field>,
    layout: Layout,
    arena: RefCell<Arena>,
    /// The keys below this are worth a place in an array.
    dense: usize,
}

impl Positions {
    /// Keeps every position in the arena.
    pub fn unpacked(fields: &[Field], budget: &Budget) -> Self {
        let arena = RefCell::new(Arena::new(budget));
        Self { fields: fields.to_vec(), layout: Layout::default(), arena, dense: 0 }
    }

    pub fn index_count(&self) -> usize {
        self.dense
    }

    #[inline]
    pub fn index(&self, position: Position) -> Option<usize> {
        usize::try_from(position.0).ok().filter(|&index| index < self.dense)
    }

    pub fn pair(&self, sources: &[Register]) -> Option<Pair> {
        self.layout.pair(sources)
    }

    /// The position whose fields are in these registers.
    pub fn store(&self, sources: &[Register], machine: &mut Machine) -> Result<Position> {
        match self.layout.pack(sources, machine) {
            Some(key) => Ok(Position(key as i64)),
            None => self.intern(sources, machine),
        }
    }

    fn intern(&self, sources: &[Register], machine: &mut Machine) -> Result<Position> {
        let number = self.arena.borrow_mut().intern(|arena| {
            self.fields.iter().zip(sources).try_for_each(|(field, &source)| {
                if !field.holds.is_list() {
                    return arena.push(machine.get(source));
                }
                let items = machine.heap.items(machine.get(source));
                machine.fuel.burn(items.len())?;
                arena.push(items.len() as i64)?;
                items.iter().try_for_each(|&item| arena.push(item))
            })
        })?;
        Ok(Position(self.layout.key_count as i64 + i64::from(number)))
    }

    /// Puts the fields in their registers.
    #[inline]
    pub fn load(&self, position: Position, machine: &mut Machine) -> Result<()> {
        match self.number_in_arena(position) {
            None => self.layout.load(position.0 as u64, &self.fields, machine),
            Some(number) => self.load_from_arena(number, machine),
        }
    }

    fn load_from_arena(&self, number: u32, machine: &mut Machine) -> Result<()> {
        let arena = self.arena.borrow();
        let mut numbers = arena.numbers(number);
        for field in &self.fields {
            let head = numbers.next().unwrap_or(0);
            machine.registers[field.register as usize] = match field.holds.is_list() {
                true => machine.keep_list(numbers.by_ref().take(head as usize))?,
                false => head,
            };
        }
        Ok(())
    }

    /// Shows each field with its value: one number, or a list's items.
    pub fn each_field<'a>(
        &'a self,
        position: Position,
        mut visit: impl FnMut(&'a Field, &mut dyn Iterator<Item = i64>),
    ) {
        let arena = self.arena.borrow();
        let numbers: &mut dyn Iterator<Item = i64> = match self.number_in_arena(position) {
            None => &mut self.layout.numbers(position.0 as u64).into_iter(),
            Some(number) => &mut arena.numbers(number),
        };
        for field in &self.fields {
            let count =
                if field.holds.is_list() { numbers.next().unwrap_or(0) as usize } else { 1 };
            let mut value = numbers.take(count);
            visit(field, &mut value);
            value.for_each(drop);
        }
    }

    /// Each field with its value, of which a list gives its first `most` items.
    pub fn read(&self, position: Position, most: usize) -> Vec<(&Field, Vec<i64>)> {
        let mut fields = Vec::new();
        self.each_field(position, |field, value| fields.push((field, value.take(most).collect())));
        fields
    }

    #[inline]
    fn number_in_arena(&self, position: Position) -> Option<u32> {
        u128::from(position.0 as u64).checked_sub(self.layout.key_count).map(|number| number as u32)
    }
}
